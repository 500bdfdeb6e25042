//! One problem of `chuhe solve`, before and after the attempt on it.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::Args;
use super::composition::Findings;
use crate::board::{Move, Position};
use crate::cli::io::input::Source;
use crate::mate::{Audit, Flaw, Problem, Scope, Solution, Solver, Status, Win};
use crate::record::{GameResult, Record};
use crate::rules::{Game, Outcome, Rules};
use crate::search::{Limits, Signals};
use crate::tables::TableResult;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The tags that may name a problem, best first.
const NAME_TAGS: [&str; 4] = ["id", "name", "title", "event"];

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Place {
    Start,
    End,
}

pub struct Task {
    /// None for the position on the command line.
    pub name: Option<String>,
    record: Record,
    history: Vec<Move>,
    /// The solution that the record gives.
    own_line: Vec<Move>,
}

impl Task {
    pub fn of_game(game: &Game) -> Self {
        let (record, history) = (Record::new(*game.position_at(0)), game.moves().collect());
        Self { name: None, record, history, own_line: Vec::new() }
    }

    /// The moves of a composition are its solution, while those of a game lead to the problem.
    pub fn of_record(source: &Source, record: Record, at: Option<Place>) -> Self {
        let is_game = record.start().key() == Position::start().key();
        let is_at_end = at.map_or(is_game, |place| place == Place::End);
        let name =
            NAME_TAGS.iter().find_map(|tag| record.tags.get(tag)).filter(|&name| name != "?");
        Self {
            name: Some(name.map_or_else(|| source.to_string(), String::from)),
            history: record.moves().filter(|_| is_at_end).collect(),
            own_line: record.moves().filter(|_| !is_at_end).collect(),
            record,
        }
    }

    /// Gives a `tree` that follows the record's solution the author's comments and marks on it.
    fn annotate(&self, tree: &mut Record) {
        let nodes = |record: &Record| -> Vec<_> {
            let later = record.main_line().map(|(_, after)| after.node());
            [record.root().node()].into_iter().chain(later).collect()
        };
        for (own, node) in nodes(&self.record).into_iter().zip(nodes(tree)) {
            tree.add_comment(node, self.record.comment(own));
            self.record.glyphs(own).iter().for_each(|&glyph| tree.add_glyph(node, glyph));
        }
    }
}

pub struct Attempt<'a> {
    pub task: &'a Task,
    pub position: Position,
    /// How the game had ended before the first move, if it had.
    pub outcome: Option<Outcome>,
    pub solution: Solution,
    pub time: Duration,
    /// The moves that the checker played, if it was asked.
    pub check: Option<Result<u64, Flaw>>,
    /// With `--classical`, in place of a mate.
    pub win: Option<Win>,
    /// The proof against every defence, if it is to be written.
    pub tree: Option<Record>,
    composition: Findings,
}

impl<'a> Attempt<'a> {
    pub fn new(
        task: &'a Task,
        args: &Args,
        rules: Rules,
        solver: &mut Solver,
        signals: &Signals,
        listener: impl FnMut(&Solution),
    ) -> Self {
        let started = Instant::now();
        let mut game = Game::new(*task.record.start(), rules);
        task.history.iter().for_each(|&mv| game.push(mv));
        // All problems share one clock, which has run since the first began.
        let limits = |shares: usize| {
            let time = args.time.or(args.nodes.is_none().then_some(DEFAULT_TIME));
            let move_time = time.map(|time| signals.elapsed().saturating_add(time / shares as u32));
            Limits {
                nodes: args.nodes.map(|nodes| nodes / shares as u64),
                move_time,
                ..Limits::default()
            }
        };
        let problem = Problem {
            scope: if args.checks_only { Scope::Checks } else { Scope::All },
            max_moves: args.max_moves,
            wants_keys: args.keys,
            limits: limits(1),
            ..Problem::new(&game)
        };
        let solution = solver.solve_with(&problem, signals, listener);
        let time = started.elapsed();
        let check = (args.verify && solution.moves().is_some())
            .then(|| solver.verify(&problem, &solution, signals))
            .filter(|check| check.is_ok() || !signals.is_stopped());
        let (position, words) = (*game.position(), args.wording.language().tree_words());
        let wants_tree = args.destination.output.is_some();
        let mut tree = (wants_tree && solution.moves().is_some())
            .then(|| solver.tree(&problem, &solution, &words, signals));
        let may_win = solution.moves().is_none()
            && solution.table_result.is_none_or(|it| it == TableResult::Win);
        let win = (args.classical && may_win)
            .then(|| solver.prove_win(&Problem { limits: limits(1), ..problem }, signals))
            .flatten();
        tree = tree.or_else(|| Some(win.as_ref().filter(|_| wants_tree)?.tree(&position, &words)));
        // A line that wins by the rules is beyond the check for a mate.
        let own_line = if win.is_some() { &[][..] } else { &task.own_line };
        let mut audit = Audit { solver, problem: &problem, signals, limits: &limits };
        let composition = Findings::new(&mut audit, own_line, &solution, args.duals);
        if let Some(tree) = &mut tree {
            if composition.is_sound() {
                *tree = audit.tree(own_line, &words);
                task.annotate(tree);
            }
            tree.tags = task.record.tags.clone();
            tree.result = GameResult::lost_by(!position.turn());
        }
        Self {
            task,
            position,
            outcome: game.outcome(),
            solution,
            time,
            check,
            win,
            tree,
            composition,
        }
    }

    /// Its fields are promised: add to them, but change none.
    pub fn to_json(&self, has_keys: bool) -> Value {
        let mut object = self.solution.to_json(has_keys);
        object["id"] = self.task.name.clone().into();
        object["fen"] = self.position.to_string().into();
        object["game_over"] = self.outcome.is_some().into();
        object["verified"] = self.check.as_ref().map(Result::is_ok).into();
        object["seconds"] = (self.time.as_millis() as f64 / 1000.0).into();
        if let Some(win) = &self.win {
            (object["status"], object["pv"]) = ("win".into(), texts(&win.line).into());
        }
        self.composition.add_to_json(&mut object);
        object
    }

    pub fn describe(&self, args: &Args) -> String {
        let language = args.wording.language();
        let notation = args.wording.notation();
        let name = self.task.name.as_ref().map_or_else(String::new, |name| format!("{name}: "));
        if let Some(win) = &self.win {
            let line = notation.write_line(&self.position, &win.line).join(" ");
            let no_mate = (self.solution.status() == Status::NoMate)
                .then(|| format!("\n  {}", language.mate_claim(&self.solution)));
            return format!(
                "{name}{}\n  {line}{}",
                language.win_claim(),
                no_mate.unwrap_or_default()
            );
        }
        let mut lines = vec![name + &language.mate_claim(&self.solution)];
        lines.extend(self.outcome.map(|outcome| language.outcome(outcome)));
        if self.solution.moves().is_some() {
            lines.push(notation.write_line(&self.position, &self.solution.line).join(" "));
            if args.keys {
                lines.push(
                    language.mate_keys(&self.solution, |key| notation.write(&self.position, key)),
                );
            }
        }
        lines.extend(self.check.as_ref().map(|check| language.mate_check(check)));
        lines.extend(self.composition.lines(
            &self.position,
            &self.task.own_line,
            &self.solution,
            args,
        ));
        lines.join("\n  ")
    }
}

pub fn texts(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
