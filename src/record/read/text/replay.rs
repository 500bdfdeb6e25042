//! Validates the moves of a raw game, and builds the tree.

use super::raw_game::{RawGame, legal_length, main_line};
use super::token::{Token, is_damaged_move};
use super::{numbering, unnumbered, wxf};
use crate::board::{Color, Position, Ranks, Setup};
use crate::record::notation::{Convention, Written};
use crate::record::read::fault::excerpt;
use crate::record::read::{Cause, Entry, Fault};
use crate::record::{Cursor, NotationError, Record, TreeError};

/// So many legal moves show that the ranks count from 1; fewer may be a mistyped game.
const PLIES_THAT_PROVE_RANKS: usize = 4;

pub fn read(mut game: RawGame) -> Entry {
    let start = start(&mut game);
    let black_starts = start.as_ref().is_ok_and(|start| start.turn() == Color::Black);
    game.tokens = wxf::inline_variations(game.tokens);
    game.tokens = numbering::apply(game.tokens, black_starts, &mut game.warnings);
    if let (Ok(start), false) = (&start, game.is_numbered) {
        unnumbered::cut_at_doubtful_line(&mut game.tokens, start);
    }
    let mut entry = match start {
        Ok(start) => replay_in_best_convention(&game, start),
        Err(fault) if fault.is_harmless() => Entry {
            sound_part: replay_in_best_convention(&game, Position::start()).record.ok(),
            ..Entry::failed(fault)
        }
        .without_blank_part(),
        Err(fault) => Entry::failed(fault),
    };
    entry.warnings.append(&mut game.warnings);
    entry.left_out = game.left_out.map(|line| Fault::on_line(line, Cause::TextOutsideGames));
    if game.is_foreign {
        entry.left_out = Some(Cause::UnwritableFormat.into());
    }
    if let Some(record) = entry.record.as_mut().ok().or(entry.sound_part.as_mut()) {
        (record.tags, record.result) = (game.tags, game.result);
    }
    entry
}

/// Files often misstate the side to move, so the first move's number decides.
fn start(game: &mut RawGame) -> Result<Position, Fault> {
    let stated = game.stated_start()?;
    if stated.turn() == Color::Red
        && black_begins(&game.tokens)
        && let Ok(start) = (Setup { turn: Color::Black, ..stated.to_setup() }).to_position()
        && legal_length(&start, &Vec::from_iter(main_line(&game.tokens).take(1))) > 0
    {
        game.warnings.push(Cause::BlackBegins.into());
        return Ok(start);
    }
    Ok(stated)
}

/// XBoard counts ranks from 0, PyChess and Fairy-Stockfish from 1, and no file says which.
fn replay_in_best_convention(game: &RawGame, start: Position) -> Entry {
    let moves = || {
        game.tokens.iter().filter_map(|(_, token)| match token {
            Token::Move(written, text) => Some((written, text)),
            _ => None,
        })
    };
    let mut convention = Convention::of(moves().map(|(written, _)| *written));
    convention.vietnamese |= game.is_vietnamese;
    let algebraic = convention.algebraic;
    let play = |ranks| {
        Entry::reading(|warnings| {
            Replay::new(start, Convention { ranks, ..convention }, warnings).play(&game.tokens)
        })
    };
    let is_pychess = game.tags.get("Site").is_some_and(|site| site.contains("pychess"));
    let (likely, other) = match is_pychess && algebraic {
        true => (Ranks::FromOne, Ranks::FromZero),
        false => (Ranks::FromZero, Ranks::FromOne),
    };

    let failed_at = |entry: &Entry| Some(entry.record.as_ref().err()?.at.as_ref()?.ply);
    let first = play(likely);
    let Some(first_failure) = failed_at(&first) else { return first };
    let second = play(other);
    let is_better = match failed_at(&second) {
        Some(ply) => ply >= first_failure + PLIES_THAT_PROVE_RANKS,
        None => {
            algebraic
                || game.plies >= PLIES_THAT_PROVE_RANKS
                || moves().any(|(_, text)| text.contains("10"))
        }
    };
    if is_better { second } else { first }
}

/// Where play stands in one line.
#[derive(Clone, Copy)]
struct LineState {
    /// None after a bad move, while the rest of the variation is skipped.
    at: Option<Cursor>,
    /// Where a variation to the last move would start.
    before: Option<Cursor>,
}

struct Replay<'a> {
    record: Record,
    convention: Convention,
    line_state: LineState,
    /// The enclosing lines, each with the line of text on which its variation opens.
    suspended: Vec<(usize, LineState)>,
    /// A comment before a variation's first move, which it is kept with.
    preface: String,
    warnings: &'a mut Vec<Fault>,
}

impl<'a> Replay<'a> {
    fn new(start: Position, convention: Convention, warnings: &'a mut Vec<Fault>) -> Self {
        let record = Record::new(start);
        let line_state = LineState { at: Some(record.root()), before: None };
        Self {
            record,
            convention,
            line_state,
            suspended: Vec::new(),
            preface: String::new(),
            warnings,
        }
    }

    fn play(mut self, tokens: &[(usize, Token)]) -> Result<Record, Fault> {
        let is_word = |token: &Token| matches!(token, Token::Word(_));
        let mut after_number = false;
        for run in tokens.chunk_by(|a, b| a.0 == b.0 && is_word(&a.1) && is_word(&b.1)) {
            let (line, token) = (run[0].0, &run[0].1);
            match token {
                Token::Number(..) => {}
                // Earlier steps have replaced these, but for those in a variation that is never closed.
                Token::Passage(passage) => self.comment(&passage.text),
                Token::VariationMark(_) | Token::VariationBlock(_) => {}
                Token::Misnumbered(why) => {
                    self.line_state = LineState { at: None, before: None };
                    self.warnings.push(Fault::on_line(line, Cause::Misnumbered(*why)).cutting());
                }
                Token::Move(written, text) => self.play_move(line, Some(*written), text)?,
                Token::Word(_) => self.take_words(run, after_number)?,
                Token::Result(result) => self.comment(result.as_str()),
                Token::Comment(text) => self.comment(text),
                Token::DoubtfulComment(text) => {
                    self.warnings.push(Fault::on_line(line, Cause::NestedComment));
                    self.comment(text);
                }
                Token::UnclosedComment => {
                    self.warnings.push(Fault::on_line(line, Cause::OpenComment).cutting());
                    return Ok(self.record);
                }
                Token::Glyph(glyph) => {
                    if let (Some(at), Some(_)) = (&self.line_state.at, &self.line_state.before) {
                        self.record.add_glyph(at.node(), *glyph);
                    }
                }
                Token::Open => self.open(line)?,
                Token::Close => self.close(line),
            }
            after_number = matches!(token, Token::Number(..));
        }
        let unclosed =
            self.suspended.first().map(|(line, _)| Fault::on_line(*line, Cause::OpenVariation));
        self.warnings.extend(unclosed.map(Fault::cutting));
        Ok(self.record)
    }

    fn play_move(&mut self, line: usize, mv: Option<Written>, text: &str) -> Result<(), Fault> {
        let Some(at) = &self.line_state.at else {
            self.line_state.before = None;
            return Ok(());
        };
        let mv = mv
            .map_or(Err(NotationError::NotAMove), |mv| mv.resolve(at.position(), self.convention));
        match mv.map_err(Cause::from).and_then(|mv| Ok(self.record.play(at, mv)?)) {
            Ok(next) => {
                if !self.preface.is_empty() {
                    self.record.add_comment(next.node(), &std::mem::take(&mut self.preface));
                }
                self.line_state.before = self.line_state.at.replace(next);
                Ok(())
            }
            Err(cause) => {
                let fault = Fault::in_move(at, text, !self.suspended.is_empty(), cause);
                // The variations that replace the bad move are sound.
                self.line_state = LineState { at: None, before: self.line_state.at };
                Fault { line: Some(line), ..fault }.or_warn(self.warnings)
            }
        }
    }

    /// Words among the moves are a damaged move, or a comment without its braces.
    fn take_words(&mut self, run: &[(usize, Token)], after_number: bool) -> Result<(), Fault> {
        let words: Vec<&str> = run
            .iter()
            .filter_map(
                |(_, token)| if let Token::Word(word) = token { Some(&**word) } else { None },
            )
            .collect();
        let line = run[0].0;
        if self.line_state.at.is_none() {
            return Ok(());
        }
        if after_number || is_damaged_move(words[0]) || (words.len() == 1 && words[0].is_ascii()) {
            return self.play_move(line, None, words[0]);
        }
        let text = words.join(" ");
        self.warnings.push(Fault::on_line(line, Cause::TextAmongMoves(excerpt(&text))));
        self.comment(&text);
        Ok(())
    }

    fn comment(&mut self, text: &str) {
        match &self.line_state.at {
            Some(_) if self.line_state.before.is_none() && !self.suspended.is_empty() => {
                self.preface.extend([text, "\n"]);
            }
            Some(at) => self.record.add_comment(at.node(), text),
            None => {}
        }
    }

    fn open(&mut self, line: usize) -> Result<(), Fault> {
        if self.suspended.len() >= Record::MAX_NESTING {
            return Err(Fault::on_line(line, TreeError::TooDeep));
        }
        if self.line_state.at.is_some() && self.line_state.before.is_none() {
            self.warnings.push(Fault::on_line(line, Cause::LooseVariation));
        }
        self.suspended.push((line, self.line_state));
        self.line_state = LineState { at: self.line_state.before, before: None };
        Ok(())
    }

    fn close(&mut self, line: usize) {
        match self.suspended.pop() {
            Some((_, line_state)) => self.line_state = line_state,
            None => self.warnings.push(Fault::on_line(line, Cause::StrayClose)),
        }
        let preface = std::mem::take(&mut self.preface);
        self.comment(&preface);
    }
}

/// Whether the moves begin as `1... 马８进７` does.
pub fn black_begins(tokens: &[(usize, Token)]) -> bool {
    let is_telling = |token: &&Token| matches!(token, Token::Number(..) | Token::Move(..));
    matches!(tokens.iter().map(|(_, token)| token).find(is_telling), Some(Token::Number(_, true)))
}
