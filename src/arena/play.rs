//! Plays one game after another, and keeps the engines running between them.

use anyhow::{Result, anyhow};

use super::Match;
use super::played_game::{Forfeit, PlayedGame, Termination};
use super::schedule::Pairing;
use crate::board::Color;
use crate::client::{BestMove, Clocks, Failure, GameClock, RunningEngine};
use crate::rules::Game;

/// Keeps engines running from game to game, for as long as they are needed and behave.
pub struct GameRunner<'a> {
    matchup: &'a Match,
    /// By engine.
    players: Vec<Option<RunningEngine<'a>>>,
}

/// What the engines reported, a ply to an entry.
#[derive(Default)]
struct MoveLog {
    scores: Vec<Option<i32>>,
    depths: Vec<Option<u32>>,
    milliseconds: Vec<u64>,
}

/// An engine's failure to answer.
struct Abort {
    color: Color,
    failure: Failure,
    on_the_clock: bool,
}

impl<'a> GameRunner<'a> {
    pub fn new(matchup: &'a Match) -> Self {
        Self { matchup, players: matchup.profiles.iter().map(|_| None).collect() }
    }

    /// Plays a game to its end, unless the match is stopped first.
    pub fn play(&mut self, pairing: Pairing) -> Result<Option<PlayedGame>> {
        self.quit_all_but(&pairing.engines_by_color);
        let name = |color: Color| {
            self.matchup.profiles[pairing.engines_by_color[color.index()]].name.clone()
        };
        let [red, black] = Color::ALL.map(name);
        let mut game = self.matchup.openings.game(pairing.round, self.matchup.rules);
        let mut notes = MoveLog::default();
        let ending = match self.conduct(pairing.engines_by_color, &mut game, &mut notes) {
            Ok(ending) => ending,
            Err(Abort { color, failure, on_the_clock }) => {
                let fault = match failure {
                    Failure::Stopped => return Ok(None),
                    Failure::Launch(_) => {
                        return Err(anyhow!("{} {failure}", [red, black][color.index()]));
                    }
                    Failure::Crashed(_) => Forfeit::Crash,
                    Failure::Flooded => Forfeit::Flood,
                    Failure::Silent { .. } if on_the_clock => Forfeit::Time,
                    Failure::Silent { .. } => Forfeit::Hang,
                };
                Termination::forfeit(color, fault, failure.to_string())
            }
        };
        if let (Some(loser), Some(_)) = (ending.result.loser(), ending.fault()) {
            self.players[pairing.engines_by_color[loser.index()]] = None;
        }
        let MoveLog { scores, depths, milliseconds } = notes;
        let fen = game.position_at(0).to_string();
        let moves = game.moves().map(|mv| mv.to_string()).collect();
        let (round, ended) = (pairing.round, format!("{:.0}", jiff::Timestamp::now()));
        Ok(Some(PlayedGame {
            round,
            red,
            black,
            ending,
            ended,
            fen,
            moves,
            scores,
            depths,
            milliseconds,
        }))
    }

    pub fn quit_all_but(&mut self, kept: &[usize]) {
        for (profile, engine) in self.players.iter_mut().enumerate() {
            if let Some(player) = engine.take_if(|_| !kept.contains(&profile)) {
                player.quit();
            }
        }
    }

    fn player(&mut self, profile: usize) -> Result<&mut RunningEngine<'a>, Failure> {
        let Match { profiles, settings, .. } = self.matchup;
        match &mut self.players[profile] {
            Some(player) => Ok(player),
            empty => Ok(empty.insert(RunningEngine::start(&profiles[profile], settings)?)),
        }
    }

    /// An engine that died after its last game has spoilt no game, and is simply replaced.
    fn prepare(&mut self, profile: usize) -> Result<(), Failure> {
        match self.players[profile].as_mut().map(RunningEngine::new_game) {
            None => {}
            Some(Err(failure)) if !matches!(failure, Failure::Stopped) => {
                let name = &self.matchup.profiles[profile].name;
                log::warn!("starting {name} again between games: {failure}");
            }
            Some(settled) => return settled,
        }
        self.players[profile] = None;
        self.player(profile)?.new_game()
    }

    fn conduct(
        &mut self,
        engines_by_color: [usize; 2],
        game: &mut Game,
        notes: &mut MoveLog,
    ) -> Result<Termination, Abort> {
        let blame = |color, on_the_clock| move |failure| Abort { color, failure, on_the_clock };
        for color in Color::ALL {
            self.prepare(engines_by_color[color.index()]).map_err(blame(color, false))?;
        }
        let Match { profiles, adjudication, .. } = self.matchup;
        let mut clocks: Clocks =
            engines_by_color.map(|engine| profiles[engine].spec.limit.clock.map(GameClock::new));
        loop {
            let ruling = game
                .outcome()
                .map(Termination::by_rule)
                .or_else(|| adjudication.judge_by_tables(game));
            if let Some(ending) = ruling.or_else(|| adjudication.judge(&notes.scores)) {
                return Ok(ending);
            }
            let color = game.position().turn();
            let player =
                self.player(engines_by_color[color.index()]).map_err(blame(color, false))?;
            let is_timed = player.allowance(game, &clocks).is_some();
            let turn = player.think(game, &clocks).map_err(blame(color, is_timed))?;
            let BestMove::Move { best, reply } = turn.answer else {
                return Ok(Termination::resigned(color));
            };
            if let Err(detail) = player.apply(&best, game) {
                return Ok(Termination::forfeit(color, Forfeit::IllegalMove, detail));
            }
            if let Some(clock) = &mut clocks[color.index()] {
                clock.press(turn.time);
            }
            let sign = if color == Color::Red { 1 } else { -1 };
            notes.scores.push(turn.info.score.map(|score| sign * score));
            notes.depths.push(turn.info.depth);
            notes.milliseconds.push(turn.time.as_millis() as u64);
            if let Some(reply) = reply {
                player.ponder(&reply, game, &clocks).map_err(blame(color, false))?;
            }
        }
    }
}
