//! Another UCI or UCCI engine as the analyst of a review.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow};

use crate::board::{Move, Position};
use crate::client::{BestMove, ClientSettings, Failure, Limit, MATE, Profile, RunningEngine};
use crate::nnue::Network;
use crate::review::{Analyst, Engines};
use crate::rules::{Game, Rules};
use crate::search::{Limits, Line, Request, Score, Searcher, Signals};

/// Red lacks a horse. Both engines score these, which gives the ratio of their scales.
const CALIBRATION: [&str; 2] = [
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w",
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR b",
];
const CALIBRATION_NODES: u64 = 30_000;
const LONGEST_MATE_PLIES: i32 = 1000;

pub struct OtherEngine<'a> {
    profile: &'a Profile,
    settings: &'a ClientSettings,
    /// A process ends with the thread that started it, so these are started beforehand.
    idle: Mutex<Vec<RunningEngine<'a>>>,
    /// Our units for one of its own.
    scale: f64,
    failure: Mutex<Option<Failure>>,
}

impl<'a> OtherEngine<'a> {
    pub fn start(
        profile: &'a Profile,
        settings: &'a ClientSettings,
        processes: usize,
    ) -> Result<Self> {
        let start = || -> Result<Self> {
            let idle = (0..processes).map(|_| RunningEngine::start(profile, settings));
            let mut idle = idle.collect::<Result<Vec<_>, _>>()?;
            let scale = calibrate(&mut idle[0], &profile.spec.limit)?;
            Ok(Self { profile, settings, idle: idle.into(), scale, failure: None.into() })
        };
        start().with_context(|| profile.name.clone())
    }

    /// Fails if the engine did, and so ended the review.
    pub fn finish(self) -> Result<()> {
        lock(&self.idle).drain(..).for_each(RunningEngine::quit);
        lock(&self.failure)
            .take()
            .map_or(Ok(()), |it| Err(anyhow!("{} failed twice: {it}", self.profile.name)))
    }

    fn score(&self, theirs: i32) -> Score {
        match MATE - theirs.abs() {
            plies @ ..LONGEST_MATE_PLIES if theirs > 0 => Score::mating(plies as u32),
            plies @ ..LONGEST_MATE_PLIES => -Score::mating(plies as u32),
            _ => Score::of_net((f64::from(theirs) * self.scale).round() as i32),
        }
    }
}

fn calibrate(engine: &mut RunningEngine, limit: &Limit) -> Result<f64> {
    let (mut searcher, mut ours, mut theirs) = (Searcher::new(Network::embedded(), 1)?, 0, 0);
    for (fen, sign) in CALIBRATION.into_iter().zip([-1, 1]) {
        let game = Game::new(fen.parse::<Position>()?, Rules::default());
        let report =
            searcher.search(&game, &Limits::nodes(CALIBRATION_NODES).into(), &Signals::new());
        ours += sign * report.lines[0].score.raw();
        theirs +=
            sign * engine.analyse(&game, limit, 1)?.info.score.context("it gives no scores")?;
    }
    let scale = Some(f64::from(ours) / f64::from(theirs)).filter(|_| theirs > 0);
    scale.context("its scores do not favour the side that is a horse up")
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Engines for OtherEngine<'_> {
    fn name(&self) -> &str {
        &self.profile.name
    }

    fn analyst(&self) -> Box<dyn Analyst + '_> {
        let mut process = lock(&self.idle).pop();
        process.take_if(|process| process.new_game().is_err());
        Box::new(Loan { is_borrowed: process.is_some(), process, engine: self })
    }
}

/// One process, for one task.
struct Loan<'a, 'b> {
    engine: &'b OtherEngine<'a>,
    process: Option<RunningEngine<'a>>,
    /// False for one that was started here, in place of one that failed.
    is_borrowed: bool,
}

impl Loan<'_, '_> {
    /// After a failure the engine is started once more.
    fn lines(&mut self, game: &Game, limit: &Limit, count: usize) -> Result<Vec<Line>, Failure> {
        self.try_lines(game, limit, count).or_else(|failure| {
            (self.process, self.is_borrowed) = (None, false);
            if let Failure::Stopped = failure {
                return Err(failure);
            }
            log::warn!("starting {} again: {failure}", self.engine.profile.name);
            self.try_lines(game, limit, count)
        })
    }

    fn try_lines(
        &mut self,
        game: &Game,
        limit: &Limit,
        count: usize,
    ) -> Result<Vec<Line>, Failure> {
        let process = match &mut self.process {
            Some(process) => process,
            empty => empty.insert(RunningEngine::start(self.engine.profile, self.engine.settings)?),
        };
        let found = process.analyse(game, limit, count)?;
        let line = |text: &str, score| {
            let mut after = game.clone();
            let _ =
                text.split_ascii_whitespace().try_for_each(|word| process.apply(word, &mut after));
            let moves: Vec<_> = after.moves().skip(game.plies()).collect();
            (!moves.is_empty())
                .then(|| Line::new(moves, self.engine.score(score), found.info.depth.unwrap_or(1)))
        };
        let mut lines: Vec<_> =
            found.info.lines.iter().filter_map(|it| line(&it.text, it.score)).collect();
        if let (BestMove::Move { best, .. }, true) = (&found.answer, lines.is_empty()) {
            // Some engines play a forced move without a word. What it is worth shows in the next position.
            let forced = line(best, found.info.score.unwrap_or(0));
            match forced {
                Some(it)
                    if found.info.score.is_none() && game.position().legal_moves().len() == 1 =>
                {
                    lines.push(self.line_after(game, it.moves[0], limit)?);
                }
                _ => lines.extend(forced.filter(|_| found.info.score.is_some())),
            }
        }
        lines.truncate(count);
        Some(lines)
            .filter(|it| !it.is_empty())
            .ok_or(Failure::Crashed("gave no legal move with a score".into()))
    }

    /// Not every engine heeds `searchmoves`, so it is asked about the position after the move.
    fn line_after(&mut self, game: &Game, mv: Move, limit: &Limit) -> Result<Line, Failure> {
        let mut after = game.clone();
        after.push(mv);
        if after.outcome().is_some() {
            let request = Request { only: Some(vec![mv]), ..Limits::depth(1).into() };
            let searcher = Searcher::new(Network::embedded(), 1);
            let mut searcher = searcher.map_err(|error| Failure::Crashed(error.to_string()))?;
            return Ok(searcher.search(game, &request, &Signals::new()).lines.remove(0));
        }
        let reply = self.lines(&after, limit, 1)?.remove(0);
        let moves = [mv].into_iter().chain(reply.moves).collect();
        Ok(Line::new(moves, (-reply.score).one_ply_earlier(), reply.depth + 1))
    }

    fn answer(&mut self, game: &Game, request: &Request) -> Result<Vec<Line>, Failure> {
        let Limits { move_time, nodes, depth, .. } = request.limits;
        // A depth that only matches another search's is no limit of the user's.
        let is_matched = request.only.is_some() && (nodes.is_some() || move_time.is_some());
        let limit =
            Limit { movetime: move_time, nodes, depth: depth.filter(|_| !is_matched), clock: None };
        let Some(only) = &request.only else {
            return self.lines(game, &limit, request.multi_pv.max(1));
        };
        let share = Limit { nodes: nodes.map(|it| it.div_ceil(only.len() as u64)), ..limit };
        let lines = only.iter().map(|&mv| self.line_after(game, mv, &share));
        let best = lines.collect::<Result<Vec<_>, _>>()?.into_iter().max_by_key(|it| it.score);
        Ok(best
            .map(|best| Line { depth: depth.unwrap_or(best.depth), ..best })
            .into_iter()
            .collect())
    }
}

impl Analyst for Loan<'_, '_> {
    fn iterations(&mut self, game: &Game, request: &Request, signals: &Signals) -> Vec<Vec<Line>> {
        match self.answer(game, request) {
            Ok(lines) => return vec![lines],
            Err(Failure::Stopped) => {}
            Err(failure) => *lock(&self.engine.failure) = Some(failure),
        }
        signals.stop();
        Vec::new()
    }
}

impl Drop for Loan<'_, '_> {
    fn drop(&mut self) {
        lock(&self.engine.idle).extend(self.process.take().filter(|_| self.is_borrowed));
    }
}
