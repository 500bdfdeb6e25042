//! A root that is in the tables. They narrow the moves down to those that keep the best result, and
//! give the scores. The search, which then does not probe, looks among those moves for a mate, or
//! in a draw for the one that keeps most pressure.

use std::cmp::Reverse;

use crate::board::{Move, Position};
use crate::rules::{Game, chased_by};
use crate::search::score::{DRAW, HORSE, TABLE_WIN, Value};
use crate::search::{Bound, Line, Report, Request, Score, score};
use crate::tables::{ProbedMove, TableResult, Tables};

/// A win that the move limit will cut short against the best defence.
const LATE_WIN: Value = HORSE / 8;
/// A win of unknown length, with the whole move limit ahead.
const UNMEASURED_WIN: Value = 4 * HORSE;
/// A table's line is as long as the search is deep, so that it costs little time, up to this.
const LINE_PLIES: usize = 32;

pub struct RootTables<'a> {
    tables: &'a Tables,
    game: Game,
    /// Best first.
    moves: Vec<RankedMove>,
    line_count: usize,
}

struct RankedMove {
    /// The move, then as much of the best play after it as has been asked for.
    line: Vec<Move>,
    value: Value,
}

impl<'a> RootTables<'a> {
    /// None unless the tables know every move.
    pub fn probe(tables: &'a Tables, game: &Game, request: &Request) -> Option<Self> {
        let probe = tables.probe(game)?;
        let unproved = match probe.value.distance() {
            Some(_) => LATE_WIN,
            None => {
                let limit = 2 * Value::from(game.rules().move_limit.max(1));
                let left = game.plies_to_move_limit().min(limit as u32) as Value;
                LATE_WIN.max(UNMEASURED_WIN * left / limit)
            }
        };
        let ranked = |&ProbedMove { mv, value }: &ProbedMove| {
            let value = value?;
            let win = match tables.is_within_move_limit(game, value) {
                true => score::table_win(value.distance().map_or(u32::MAX, u32::from)),
                false => unproved,
            };
            Some(RankedMove { line: vec![mv], value: [-win, DRAW, win][value.result as usize] })
        };
        let is_allowed =
            |it: &&ProbedMove| request.only.as_ref().is_none_or(|only| only.contains(&it.mv));
        let moves: Vec<_> =
            probe.moves.iter().filter(is_allowed).map(ranked).collect::<Option<_>>()?;
        let line_count = request.multi_pv.max(1).min(moves.len());
        (line_count > 0).then(|| Self { tables, game: game.clone(), moves, line_count })
    }

    /// The moves that the search is to choose among.
    pub fn candidates(&mut self) -> Vec<Move> {
        let class = |value: Value| (value.signum(), score::is_decisive(value));
        let last = self.moves[self.line_count - 1].value;
        let kept = self.moves.iter().filter(|it| class(it.value) == class(last) || it.value > last);
        let mut kept: Vec<_> = kept.map(|it| it.line[0]).collect();
        if self.line_count == 1 && last > DRAW && self.game.is_repeated() {
            // A mate that is found and lost again must not keep us going round.
            kept.truncate(1);
        } else if self.line_count == 1 && last == DRAW {
            self.stop_offending(&mut kept);
            self.keep_testing_moves(&mut kept);
        }
        kept
    }

    /// A table knows no history. So after two checks or chases in a row, only moves that are neither
    /// are kept, while there still are some.
    fn stop_offending(&self, moves: &mut Vec<Move>) {
        let offends = |position: &Position, mv| {
            !position.is_capture(mv)
                && (position.gives_check(mv) || !chased_by(position, mv).is_empty())
        };
        let played: Vec<_> = self.game.moves().collect();
        let has_offended = |back| {
            let ply = played.len().checked_sub(back);
            ply.is_some_and(|ply| offends(self.game.position_at(ply), played[ply]))
        };
        let is_clean = |&mv: &Move| !offends(self.game.position(), mv);
        if has_offended(2) && has_offended(4) && moves.iter().any(is_clean) {
            moves.retain(is_clean);
        }
    }

    /// Of drawing moves, keeps the captures and those after which many replies lose.
    fn keep_testing_moves(&mut self, moves: &mut Vec<Move>) {
        let position = *self.game.position();
        let shares: Vec<_> = moves.iter().map(|&mv| self.share_of_losing_replies(mv)).collect();
        let most = shares.iter().copied().fold(0.0, f64::max);
        let mut shares = shares.into_iter();
        moves.retain(|&mv| shares.next() >= Some(most / 2.0) || position.is_capture(mv));
    }

    /// A move that repeats, or lets a piece be taken for a draw, sets no problem. Nor does a check,
    /// whose few answers are easy to compare.
    fn share_of_losing_replies(&mut self, mv: Move) -> f64 {
        self.game.push(mv);
        let (position, is_repeated) = (*self.game.position(), self.game.is_repeated());
        self.game.undo();
        let (replies, mut losing) = (position.legal_moves(), 0);
        for &reply in replies.iter().filter(|_| !is_repeated && !position.in_check()) {
            let result =
                self.tables.result_after_capture(&position.after(reply), self.game.rules());
            if result == Some(TableResult::Win) {
                losing += 1;
            } else if position.is_capture(reply) {
                return 0.0;
            }
        }
        f64::from(losing) / replies.len().max(1) as f64
    }

    /// Puts the tables' scores and lines in place of the search's, unless that has found a mate.
    pub fn correct(&mut self, mut report: Report) -> Report {
        let (Some(first), Some(last)) = (report.lines.first(), report.lines.last()) else {
            return report;
        };
        // No move that the search has ranked lower can hold out longer.
        let ceiling = Some(last.score.0).filter(|&it| it < -TABLE_WIN).unwrap_or(Value::MAX);
        let mut ranked = Vec::new();
        for (index, RankedMove { line, value }) in self.moves.iter().enumerate() {
            let place = report.lines.iter().position(|it| it.moves[0] == line[0]);
            let searched = place.map(|place| &report.lines[place]);
            let is_proof = |it: &&Line| {
                let found = it.score.0;
                let is_sound = it.bound != if found > DRAW { Bound::Upper } else { Bound::Lower };
                is_sound
                    && if score::is_decisive(*value) {
                        score::is_mate(found)
                    } else {
                        score::is_decisive(found)
                    }
            };
            let line = searched.filter(is_proof).cloned().unwrap_or_else(|| Line {
                moves: searched
                    .filter(|_| *value == DRAW)
                    .map_or(&line[..1], |it| &it.moves)
                    .to_vec(),
                score: Score(ceiling.min(*value)),
                bound: Bound::Exact,
                ruling: None,
                is_table_draw: *value == DRAW && ceiling > DRAW,
                ..*first
            });
            let is_table_order = *value != DRAW && ceiling > DRAW;
            ranked.push((line, place.filter(|_| !is_table_order).unwrap_or(usize::MAX), index));
        }
        ranked.sort_by_key(|(line, place, _)| (Reverse(line.score), *place));
        ranked.truncate(self.line_count);
        let finish = |(mut line, _, index): (Line, usize, usize)| {
            if line.score.0 != DRAW && line.score.0 == self.moves[index].value {
                line.moves = self.line(index, (line.depth as usize).min(LINE_PLIES));
            }
            line
        };
        report.lines = ranked.into_iter().map(finish).collect();
        report.table_hits += self.moves.len() as u64;
        report
    }

    fn line(&mut self, index: usize, plies: usize) -> Vec<Move> {
        let (line, mut game) = (&mut self.moves[index].line, self.game.clone());
        line.iter().for_each(|&mv| game.push(mv));
        line.extend(self.tables.line(&game, plies.saturating_sub(line.len())));
        line.clone()
    }
}
