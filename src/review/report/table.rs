//! The report for a terminal.

use super::ReviewReport;
use super::wording::percent;
use crate::board::Color;
use crate::explain::{Diagram, columns, padded};
use crate::record::Notation;
use crate::review::game_review::MainLineMove;
use crate::review::move_review::Mark;

const NUMBER_COLUMN: usize = 6;
const MOVE_COLUMN: usize = 11;
const SCORE_COLUMN: usize = 6;
const MARK_COLUMN: usize = 17;
const CHINESE_MARK_COLUMN: usize = 11;
const LABEL_COLUMN: usize = 14;
/// So many plies of a line fit beside a move, in letters and in Chinese characters.
const PLIES_IN_A_ROW: usize = 6;
const CHINESE_PLIES_IN_A_ROW: usize = 4;
const PLIES_OF_A_POSITION: usize = 16;
const GAP: &str = "  ";

impl ReviewReport<'_> {
    /// A game as a row for each move and a summary, or a position as a board and its best lines.
    pub fn table(&self, is_coloured: bool) -> String {
        let mut lines = Vec::new();
        lines.extend(self.file.map(|it| self.language.game_in(&it.to_string_lossy(), self.number)));
        lines.push(self.title());
        let details = self.details();
        lines.extend((!details.is_empty()).then(|| details.join(" | ")));
        lines.push(String::new());
        if self.review.is_position() {
            lines.extend(self.position_lines(is_coloured));
        } else {
            lines.push(self.headings());
            lines.extend(self.review.main_line().map(|turn| self.rows(&turn, is_coloured)));
            lines.push(String::new());
            lines.extend(self.summary_lines());
        }
        let closing: Vec<_> =
            [self.verdict(), self.turning_point(), self.incomplete_note(), self.engine_note()]
                .into_iter()
                .flatten()
                .collect();
        lines.extend((!closing.is_empty()).then(|| format!("\n{}", closing.join("\n"))));
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).chain(["\n"]).collect()
    }

    fn position_lines(&self, is_coloured: bool) -> Vec<String> {
        let (language, position) = (self.language, self.review.record.start());
        let board = Diagram { pieces: language, is_coloured, ..Diagram::default() }.draw(position);
        let mut lines = vec![format!("{board}\nFEN: {position}"), self.side_to_move()];
        for (index, line) in self.review.lines.iter().enumerate() {
            let red_score = self.review.red_score_of(line);
            let depth = format!("{} {}", language.pick("depth", "深度"), line.depth);
            let details = self.chances(red_score).join(", ");
            lines.push(format!(
                "\n{:2}. {}  ({details}; {depth})",
                index + 1,
                self.red_score(red_score)
            ));
            let moves = self.notation.write_line(position, &line.moves);
            let shown = &moves[..moves.len().min(PLIES_OF_A_POSITION)];
            let rows = shown.chunks(2 * self.plies_in_a_row());
            lines.extend(rows.map(|row| format!("    {}", row.join(" "))));
        }
        lines
    }

    fn headings(&self) -> String {
        let [mv, score, mark, best] = self.language.pick(
            ["Move", "Score", "Chances lost", "Best line"],
            ["着法", "局面分", "得分率损失", "最佳着法"],
        );
        self.row("", mv, score, mark, best)
    }

    fn row(&self, number: &str, mv: &str, score: &str, mark: &str, best: &str) -> String {
        let (number, mv) = (padded(number, NUMBER_COLUMN), padded(mv, MOVE_COLUMN));
        let score = " ".repeat(SCORE_COLUMN.saturating_sub(columns(score))) + score;
        let mark = padded(mark, self.language.pick(MARK_COLUMN, CHINESE_MARK_COLUMN));
        format!("{number} {mv}{score}{GAP}{mark}{best}").trim_end().to_owned()
    }

    /// The move's row, and another below it if there is more to say.
    fn rows(&self, turn: &MainLineMove, is_coloured: bool) -> String {
        let position = turn.position();
        let (number, text) = (Self::number(position), self.notation.write(position, turn.mv));
        let mut rows = match turn.move_review {
            None => self.row(&number, &text, "", "", ""),
            Some(it) => {
                let mark = it
                    .mark()
                    .map(|mark| format!("{} {}", percent(lost(it.loss())), self.mark(mark)));
                let mark = mark.or(it.is_book.then(|| self.book().into()));
                let alternative =
                    if it.is_best() { "=".to_owned() } else { it.before().to_string() };
                let line = self.line(position, &it.best.moves, self.plies_in_a_row());
                let row = self.row(
                    &number,
                    &(text + it.mark().map_or("", Mark::sign)),
                    &it.after().to_string(),
                    &mark.unwrap_or_default(),
                    &format!("{alternative:>SCORE_COLUMN$} {line}"),
                );
                it.mark().filter(|_| is_coloured).map_or(row.clone(), |mark| painted(mark, &row))
            }
        };
        let missed_mate = turn.move_review.and_then(|it| self.missed_mate(it));
        for remark in missed_mate.into_iter().chain(turn.class.map(|it| self.repetition(it))) {
            rows += &format!("\n{:NUMBER_COLUMN$} {GAP}{remark}", "");
        }
        rows
    }

    fn plies_in_a_row(&self) -> usize {
        let is_wide = matches!(self.notation, Notation::Chinese | Notation::Traditional);
        if is_wide { CHINESE_PLIES_IN_A_ROW } else { PLIES_IN_A_ROW }
    }

    fn summary_lines(&self) -> Vec<String> {
        let [red, black] = Color::ALL.map(|side| self.player_or_side(side));
        let width = columns(red).max(SCORE_COLUMN + 1);
        let row = |label: &str, red: &str, black: &str| {
            format!("{}{}{GAP}{black}", padded(label, LABEL_COLUMN), padded(red, width))
        };
        let summary_rows = self.summary_rows();
        let rows = summary_rows.iter().map(|it| row(it.label, &it.figures[0], &it.figures[1]));
        std::iter::once(row("", red, black)).chain(rows).collect()
    }
}

/// Rounded down, so that no loss seems to reach a heavier mark than it has.
fn lost(share: f64) -> f64 {
    (100.0 * share).floor() / 100.0
}

fn painted(mark: Mark, text: &str) -> String {
    const RESET: &str = "\x1b[0m";
    let [cyan, yellow, bold_red] = ["\x1b[36m", "\x1b[33m", "\x1b[1;31m"];
    let colour = match mark {
        Mark::Inaccuracy => cyan,
        Mark::Mistake => yellow,
        Mark::Blunder => bold_red,
    };
    [colour, text, RESET].concat()
}
