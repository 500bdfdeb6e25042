//! Runs the commands, one after another.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::command::Command;
use super::go::Go;
use super::inbox::{EndsBy, Inbox, RunningGo};
use super::input::LineTooLong;
use super::position::PositionCommand;
use super::state::{NO_POSITION, SessionState};
use super::style::Protocol;
use super::thinking::{best_move_line, think};
use super::{options, perft};
use crate::board::Ranks;
use crate::engine::Answer;
use crate::explain::{Judgement, Language};
use crate::record::Notation;
use crate::search::Signals;
use crate::sys::Instant;

const HELP: &str = "\
Chuhe is a xiangqi engine, meant to be loaded into a GUI. To drive it by hand:
  uci, or ucci                    choose the protocol and list the options
  setoption name NAME value X     set an option
  position startpos moves h2e2    set the position; also: position fen FEN
  go movetime 3000                think; also: depth N, nodes N, mate N, infinite, perft N
  stop                            answer now
  d                               show the board
  judge                           rule on the game so far; `judge all` under every rule set
  quit
Run `chuhe --help` for the other tools.";

pub struct Session {
    pub state: SessionState,
    inbox: Arc<Inbox>,
    /// What a `go` has found, until it may be answered.
    unanswered: Option<GoResult>,
    /// When the last `go` was answered.
    answered: Option<Instant>,
    /// Whether no `stop` has come since the last `go`.
    expects_stop: bool,
    /// For the [`Signals`] of each `go`.
    pub poll: Option<fn(&Signals)>,
}

enum GoResult {
    Count(String),
    Search(Option<Answer>),
}

impl Session {
    pub fn new(state: SessionState, inbox: Arc<Inbox>) -> Self {
        Self { state, inbox, unanswered: None, answered: None, expects_stop: false, poll: None }
    }

    /// Fails if a reply could not be sent.
    pub fn run(mut self) -> io::Result<()> {
        while !self.state.output.is_closed() && self.step().is_continue() {}
        self.state.output.close()
    }

    /// Whether a [`step`](Self::step) would wait for input.
    pub fn needs_input(&self) -> bool {
        if self.unanswered.is_some() { self.inbox.is_held() } else { self.inbox.is_empty() }
    }

    /// Answers the last `go`, or else obeys the next command.
    pub fn step(&mut self) -> ControlFlow<()> {
        match self.unanswered.take() {
            Some(result) => self.answer(result),
            None => self.obey(self.inbox.pop())?,
        }
        if self.unanswered.is_none() {
            // A GUI shows its user nothing of stderr.
            if let Some(error) = self.state.output.take_log_failure() {
                self.state.note(format_args!("the log file ends here: {error}"));
            }
            // Most UCCI clients never send `isready`.
            if self.inbox.is_empty() {
                self.state.engine.warm_up();
            }
        }
        ControlFlow::Continue(())
    }

    fn obey(&mut self, command: Command) -> ControlFlow<()> {
        match command {
            Command::Greeting(protocol) => self.greet(protocol),
            Command::IsReady => {
                self.state.engine.warm_up();
                self.state.output.send("readyok");
            }
            Command::SetOption(assignment) => assignment.apply(&mut self.state),
            Command::NewGame => self.state.engine.forget(),
            Command::Position(command) => self.set_position(&command),
            Command::BanMoves(text) => {
                let moves = self.state.read_moves("banmoves", &text);
                moves.into_iter().for_each(|mv| self.state.engine.ban(mv));
            }
            Command::Go(go) => {
                self.expects_stop = true;
                self.unanswered = Some(self.go(*go));
            }
            Command::Stop => self.stop(),
            Command::PonderHit { .. } => {}
            Command::Probe(command) => self.state.prober().answer(&command, &self.state.output),
            Command::Display => match self.state.engine.game() {
                Some(game) => self.state.output.send(&self.state.style.diagram(game)),
                None => self.state.note(NO_POSITION),
            },
            Command::Judge { all_rules } => self.judge(all_rules),
            Command::Help => self.state.output.send(HELP),
            Command::TooLong => self.state.note(format_args!("command refused: {LineTooLong}")),
            Command::Unknown => self.state.note("unknown command; try help"),
            Command::Quit if self.state.style.protocol == Protocol::Ucci => {
                self.state.output.send("bye");
                return ControlFlow::Break(());
            }
            Command::Quit | Command::EndOfInput => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    fn greet(&mut self, protocol: Protocol) {
        self.state.style.protocol = protocol;
        let version = env!("CARGO_PKG_VERSION");
        let listing = options::listing(protocol);
        let ok = if protocol == Protocol::Uci { "uciok" } else { "ucciok" };
        let identity = format!("id name Chuhe {version}\nid author the Chuhe project");
        self.state.output.send(&format!("{identity}\n{listing}{ok}"));
    }

    fn set_position(&mut self, command: &PositionCommand) {
        self.choose_ranks(command);
        let previous = self.state.engine.take_game();
        match command.to_game(previous, self.state.engine.options.rules, self.state.style.ranks) {
            Ok(game) => self.state.engine.set_game(game),
            Err(error) => self.state.note(format_args!("position refused: {error}")),
        }
    }

    /// LiGround counts ranks from 1 and cannot say so. It is known by two habits together: it sets
    /// `UCI_Chess960` though that is not listed, and it sends a FEN with no moves.
    fn choose_ranks(&mut self, command: &PositionCommand) {
        if self.state.settings.ranks.is_some() {
            return;
        }
        let is_liground = self.state.settings.was_sent_chess960
            && self.state.style.protocol == Protocol::Uci
            && command.is_bare_fen();
        if is_liground && self.state.style.ranks != Ranks::FromOne {
            self.state
                .note("counting ranks 1-10, as LiGround does; the option Ranks overrides this");
        }
        self.state.style.ranks = if is_liground { Ranks::FromOne } else { Ranks::FromZero };
    }

    fn go(&mut self, go: Go) -> GoResult {
        go.faults.iter().for_each(|fault| self.state.note(fault));
        let mut params = go.params(self.state.settings.uses_milliseconds);
        if !go.search_moves.is_empty() {
            params.only = Some(self.state.read_moves("searchmoves", &go.search_moves));
        }
        let perft_depth = go.perft_depth();
        let ends_by = match perft_depth {
            Some(_) => EndsBy::Count,
            None if go.is_infinite => EndsBy::Stop,
            None if params.is_bounded() => EndsBy::Limit,
            None => EndsBy::MaxDepth,
        };
        let uses_book =
            self.state.settings.uses_book.unwrap_or(self.state.style.protocol == Protocol::Ucci);
        params.allows_book =
            uses_book && ends_by == EndsBy::Limit && !self.state.settings.is_analysing;
        let mut signals = self.renewed_if_late(go.signals);
        signals.poll = self.poll;
        let signals = Arc::new(signals);
        if ends_by == EndsBy::Count {
            signals.ponder_hit();
        }
        let mut running = RunningGo::new(Arc::clone(&signals), ends_by, self.state.prober());
        running.is_batch = self.state.settings.is_batch;
        running.is_offered_draw = go.offers_draw;
        self.inbox.begin(running);

        match perft_depth {
            Some(depth) => GoResult::Count(perft::run(&mut self.state, depth, &signals)),
            None => GoResult::Search(think(&mut self.state, &params, &signals)),
        }
    }

    fn answer(&mut self, result: GoResult) {
        let is_offered_draw = self.inbox.finish();
        let text = match result {
            GoResult::Count(text) => text,
            GoResult::Search(answer) => best_move_line(&self.state, answer, is_offered_draw),
        };
        self.answered = Some(Instant::now());
        self.state.output.send(&text);
    }

    /// In a piped script a `go` waits for the one before it, and that time is not its own.
    fn renewed_if_late(&self, signals: Signals) -> Signals {
        let has_waited = self.answered.is_some_and(|time| time.elapsed() < signals.elapsed());
        match (has_waited, signals.is_pondering()) {
            (false, _) => signals,
            (true, false) => Signals::new(),
            (true, true) => Signals::pondering(),
        }
    }

    /// The report is in English, because the protocols carry ASCII alone.
    fn judge(&mut self, all_rules: bool) {
        let Some(game) = self.state.engine.game() else { return self.state.note(NO_POSITION) };
        let lines = if all_rules {
            let judgements = Judgement::under_every_set(game, Language::English);
            Judgement::side_by_side(&judgements, Notation::Iccs)
        } else {
            Judgement::new(game.clone(), Language::English).lines(Notation::Iccs)
        };
        if self.state.style.ranks != Ranks::FromZero {
            self.state.note("this report counts ranks 0-9");
        }
        lines.iter().filter(|line| !line.is_empty()).for_each(|line| self.state.note(line));
    }

    /// UCCI answers a `stop` that has no search. The first one after a `go` is not such a one: it
    /// may have crossed the answer on its way, and a second answer would be taken for the next.
    fn stop(&mut self) {
        if !std::mem::take(&mut self.expects_stop) && self.state.style.protocol == Protocol::Ucci {
            self.state.output.send(Protocol::Ucci.no_move());
        }
    }
}
