//! The layout of one game: heading, board, graph, moves and summary.

use maud::{Markup, html};

use super::board;
use crate::board::Color;
use crate::review::game_review::MainLineMove;
use crate::review::move_review::Mark;
use crate::review::report::{ANNOTATOR, ReviewReport};

impl ReviewReport<'_> {
    pub(super) fn article(&self) -> Markup {
        let (review, language) = (self.review, self.language);
        html! {
            article.game.position[review.is_position()] {
                header {
                    h1 { (self.title()) }
                    p { (self.details().join(" · ")) }
                }
                div.table {
                    (board::draw(review.record.start(), self.notation, language.pick("Board", "棋盘")))
                    (self.controls())
                }
                div.board-and-moves {
                    @if !review.is_position() { (self.graph()) }
                    (self.notes())
                    @if !review.is_position() {
                        div.score.line data-from="0" {
                            @for turn in review.main_line() { (self.entry(&turn)) }
                        }
                    }
                }
                @if !review.is_position() { (self.summary()) }
                footer {
                    (ANNOTATOR) " · " (language.rule_set(review.game.rules().set)) " · "
                    (language.pick("Scores are in pawns, from Red's side", "局面分以兵为单位，正数为红优"))
                }
            }
        }
    }

    fn controls(&self) -> Markup {
        let language = self.language;
        let buttons = [
            ("first", language.pick("Start (Home)", "开局 (Home)"), "M7 5v14M18 5l-7 7 7 7"),
            ("back", language.pick("Back (←)", "上一着 (←)"), "M15 5l-7 7 7 7"),
            ("forward", language.pick("Forward (→)", "下一着 (→)"), "M9 5l7 7-7 7"),
            ("last", language.pick("End (End)", "终局 (End)"), "M17 5v14M6 5l7 7-7 7"),
            (
                "fault",
                language.pick("Next marked move (N)", "下一处失误 (N)"),
                "M8 9a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3M12 19.5v.01",
            ),
            ("flip", language.pick("Flip (F)", "翻转棋盘 (F)"), "M8 19V5L4 9M16 5v14l4-4"),
            ("letters", language.pick("Letters (L)", "字母棋子 (L)"), "M6 19l6-14 6 14M8 14h8"),
        ];
        html! {
            nav.controls {
                @for (action, label, icon) in buttons {
                    button data-action=(action) title=(label) aria-label=(label) {
                        svg viewBox="0 0 24 24" { path d=(icon) {} }
                    }
                }
            }
        }
    }

    /// A move in the score sheet, after its number if it begins a row.
    fn entry(&self, turn: &MainLineMove) -> Markup {
        let position = turn.position();
        let mark = turn.move_review.and_then(|it| it.mark());
        let fault = turn.move_review.filter(|it| it.is_criticised());
        let has_comment = !self.review.record.comment(turn.after.node()).is_empty();
        html! {
            @if position.turn() == Color::Red || turn.ply == 0 {
                span.number { (position.move_number()) }
                @if position.turn() == Color::Black { span {} }
            }
            button.(mark.map_or("", Mark::code)).commented[has_comment] data-move=(turn.mv)
                data-mark=[mark.map(Mark::code)] data-sign=[mark.map(Mark::sign)]
                data-better=[fault.map(|it| it.best_move())] {
                span {
                    (self.notation.write(position, turn.mv)) (mark.map_or("", Mark::sign))
                    @if let Some(class) = turn.class { " " i.tag { (self.language.class(class)) } }
                    @if fault.is_some_and(|it| it.missed_mate().is_some()) {
                        " " i.tag { (self.language.pick("missed mate", "漏杀")) }
                    }
                }
                @if let Some(it) = turn.move_review { small { (it.after()) } }
            }
        }
    }

    fn summary(&self) -> Markup {
        let summary_rows = self.summary_rows();
        html! {
            section.summary {
                @for (side, class) in Color::ALL.into_iter().zip(["red", "black"]) {
                    div.player.(class) {
                        h2 { (self.player_or_side(side)) }
                        dl {
                            @for row in &summary_rows {
                                div.(row.mark.map_or("", Mark::code)) {
                                    dt { (row.label) }
                                    dd { (row.figures[side.index()]) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
