//! The requests that take time: searches, proofs, reviews and the judging of puzzles.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use super::request::{Request, items, texts};
use super::{puzzles, records};
use crate::engine::{DEFAULT_HASH, Engine, GoParams, MAX_THREADS};
use crate::explain::RedScore;
use crate::mate::{MAX_LENGTH, Problem, Scope, Solution, Solver};
use crate::puzzles::Coach;
use crate::review::Reviewer;
use crate::review::report::{ReviewReport, strip_annotations};
use crate::search::{Limits, Line, Phase, Report, Signals, Skill};
use crate::tables::{Findings, Tables};

const SOLVER_MEBIBYTES: usize = 64;

type Progress<'a> = &'a (dyn Fn(String) + Sync);

/// An engine with its hash table, which does one job at a time.
pub struct Service {
    engine: Engine,
    tables: Arc<Tables>,
    threads: usize,
}

impl Service {
    /// `settings` may have `hash`, `threads`, `use_tables` and `table_folders`.
    pub fn new(settings: &str) -> Result<Self> {
        let (settings, mut engine) = (Request::parse(settings)?, Engine::new()?);
        let threads = settings.get("threads")?.unwrap_or(1);
        ensure!((1..=MAX_THREADS).contains(&threads), "threads must be from 1 to {MAX_THREADS}");
        let threads = usize::from(threads);
        engine.set_hash(settings.get("hash")?.unwrap_or(DEFAULT_HASH))?;
        engine.set_threads(threads)?;
        engine.options.uses_tables = settings.get("use_tables")?.unwrap_or(true);
        let folders = items(&settings.fields["table_folders"]).filter_map(Value::as_str);
        let folders = Vec::from_iter(folders);
        if let Some(folder) = folders.iter().find(|it| !Path::new(it).is_dir()) {
            bail!("there is no folder {folder:?}");
        }
        let tables =
            if engine.options.uses_tables { Tables::open(folders) } else { Tables::none() };
        if let Some((path, error)) = tables.take_faults().pop_first() {
            bail!("cannot use {}: {error}", path.display());
        }
        let mut service = Self { engine, tables: Tables::built_in(), threads };
        service.set_tables(tables.into());
        Ok(service)
    }

    /// Changes the endgame tables.
    pub fn set_tables(&mut self, tables: Arc<Tables>) {
        self.engine.set_tables(Arc::clone(&tables));
        self.tables = tables;
    }

    /// Whether `request` may reach the built-in tables.
    pub fn is_near_tables(&self, request: &str) -> bool {
        let game = |request: Request| match request.ask() {
            "review" => Ok(records::from_json(&request)?.to_game(request.rules()?)),
            _ => request.game(),
        };
        let game = Request::parse(request).and_then(game);
        self.engine.options.uses_tables
            && game.is_ok_and(|it| Tables::is_near_built_in(it.position()))
    }

    /// After a stop, the answer is what was found by then.
    pub fn run(&mut self, request: &str, signals: &Signals, progress: Progress) -> Result<String> {
        let request = &Request::parse(request)?;
        let answer = match request.ask() {
            "search" | "play" => self.search(request, signals, progress)?,
            "forget" => {
                self.engine.forget();
                Value::Null
            }
            "solve" => self.solve(request, signals, progress)?,
            "probe" => {
                request.game().map(|it| Findings::of(&it, &self.tables).to_json(it.position()))?
            }
            "review" => self.review(request, signals, progress)?,
            "set_puzzle" => self
                .coach()?
                .set(*request.game()?.position())
                .map(|it| puzzles::to_json(&it, request.language))
                .into(),
            "answer_puzzle" => puzzles::answer(&mut self.coach()?, request)?,
            other => bail!("nothing is known as {other:?}"),
        };
        Ok(answer.to_string())
    }

    fn search(
        &mut self,
        request: &Request,
        signals: &Signals,
        progress: Progress,
    ) -> Result<Value> {
        let (game, skill) = (request.game()?, request.get("level")?.unwrap_or(Skill::FULL));
        let Limits { depth, nodes, move_time, .. } = request.limits()?;
        let (turn, phase) = (game.position().turn(), Phase::of(game.position()));
        let only = items(&request.fields["only"]).map(|it| request.read_move(game.position(), it));
        let only = Some(only.collect::<Result<Vec<_>>>()?).filter(|it| !it.is_empty());
        let allows_book = request.ask() == "play" && game.plies() < skill.book_plies();
        let options = &mut self.engine.options;
        (options.rules, options.skill, options.seed) = (game.rules(), skill, request.get("seed")?);
        options.multi_pv = request.get("lines")?.unwrap_or(1).max(1);
        self.engine.set_game(game);

        let line = |line: &Line| {
            let score = RedScore::new(line, turn, phase).to_json(request.language);
            json!({ "move": line.moves[0].to_string(), "pv": texts(&line.moves), "depth": line.depth, "score": score })
        };
        let mut found = json!({ "lines": [], "nodes": 0, "time": 0 });
        let listener = |report: &Report| {
            let lines = Vec::from_iter(report.lines.iter().map(line));
            found = json!({ "lines": lines, "nodes": report.nodes, "time": report.elapsed.as_millis() as u64 });
            progress(found.to_string());
        };
        let params = GoParams { depth, nodes, move_time, only, allows_book, ..GoParams::default() };
        let answer = self.engine.go(&params, signals, listener).ok();
        found["move"] = answer.map(|it| it.best.to_string()).into();
        found["ponder"] = answer.and_then(|it| it.reply).map(|mv| mv.to_string()).into();
        found["book"] = answer.is_some_and(|it| it.is_from_book).into();
        Ok(found)
    }

    fn solve(&self, request: &Request, signals: &Signals, progress: Progress) -> Result<Value> {
        let (game, mut solver) = (request.game()?, Solver::new(SOLVER_MEBIBYTES)?);
        solver.set_tables(Arc::clone(&self.tables));
        let problem = Problem {
            scope: if request.is_set("checks_only") { Scope::Checks } else { Scope::All },
            max_moves: request.get("max_moves")?.unwrap_or(MAX_LENGTH),
            wants_keys: request.is_set("keys"),
            limits: request.limits()?,
            ..Problem::new(&game)
        };
        let to_json = |solution: &Solution| {
            let mut object = solution.to_json(problem.wants_keys);
            object["text"] = request.language.mate_claim(solution).into();
            object
        };
        Ok(to_json(&solver.solve_with(&problem, signals, |it| progress(to_json(it).to_string()))))
    }

    fn review(&self, request: &Request, signals: &Signals, progress: Progress) -> Result<Value> {
        let record = strip_annotations(&records::from_json(request)?)?;
        let (done, total) = (AtomicUsize::new(0), record.moves().count());
        ensure!(total > 0, request.language.pick("the game has no moves", "棋谱中没有着法"));
        let reviewer = Reviewer {
            tables: Arc::clone(&self.tables),
            rules: request.rules_of(&record)?,
            limits: request.limits()?,
            threads: self.threads,
            ..Reviewer::default()
        };
        let on_step = || {
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            progress(json!({ "done": done, "total": total }).to_string());
        };
        let review = &reviewer.review_all(vec![record], None, signals, on_step)?[0];
        let (language, notation) = (request.language, request.notation);
        let report = ReviewReport { review, file: None, number: 1, language, notation };
        let mut object = report.json_with_remarks();
        let wanted = ["complete", "opening", "plies", "summary", "turning_point", "remark"];
        let mut object = Value::from_iter(wanted.map(|name| (name, object[name].take())));
        object["annotated"] = records::to_json(&report.annotated()).to_string().into();
        Ok(object)
    }

    fn coach(&self) -> Result<Coach> {
        let mut coach = Coach::new()?;
        coach.set_tables(Arc::clone(&self.tables));
        Ok(coach)
    }
}
