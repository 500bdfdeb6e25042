//! What the page says about each position. The script shows one note at a time.

use std::iter::successors;

use maud::{Markup, html};

use crate::board::{Color, Move, Position};
use crate::explain::RedScore;
use crate::record::NodeId;
use crate::review::game_review::MainLineMove;
use crate::review::move_review::Mark;
use crate::review::report::ReviewReport;

const PLIES_IN_A_LINE: usize = 8;

impl ReviewReport<'_> {
    pub(super) fn notes(&self) -> Markup {
        html! {
            div.notes aria-live="polite" {
                (self.first_note())
                @for turn in self.review.main_line() { (self.note(&turn)) }
            }
        }
    }

    fn first_note(&self) -> Markup {
        let review = self.review;
        html! {
            div.note {
                (self.headline(&self.side_to_move(), None, review.first_score()))
                @if let Some((ply, _)) = review.turning_point() {
                    button.turning data-jump=(ply + 1) { (self.turning_point().unwrap_or_default()) }
                }
                @if let Some(incomplete_note) = self.incomplete_note() { p { (incomplete_note) } }
                @if review.is_position() { (self.verdict_paragraph()) }
                @for line in &review.lines {
                    @let label = self.red_score(review.red_score_of(line));
                    (self.variation(&label, 0, review.record.start(), &line.moves))
                }
                (self.comment(NodeId::ROOT))
            }
        }
    }

    fn note(&self, turn: &MainLineMove) -> Markup {
        let (position, language) = (turn.position(), self.language);
        let mark = turn.move_review.and_then(|it| it.mark());
        let text = self.notation.write(position, turn.mv);
        let title = format!("{} {text}{}", Self::number(position), mark.map_or("", Mark::sign));
        html! {
            div.note hidden {
                (self.headline(&title, mark, turn.move_review.map(|it| it.after())))
                @if let Some(class) = turn.class { p { (self.repetition(class)) } }
                @if turn.ply + 1 == self.review.game.plies() { (self.verdict_paragraph()) }
                @if let Some(it) = turn.move_review {
                    @for fault in self.fault(it).into_iter().chain(self.missed_mate(it)) {
                        p.(mark.map_or("", Mark::code)) { (fault) }
                    }
                    @let best = language.pick("Best", "最佳");
                    @let label = if it.is_best() { best.to_owned() } else { format!("{best} {}", it.before()) };
                    (self.variation(&label, turn.ply, position, shortened(&it.best.moves)))
                    @if it.is_criticised() && it.played.moves.len() > 1 {
                        @let (label, replies) = (language.pick("Now follows", "此后"), &it.played.moves[1..]);
                        (self.variation(label, turn.ply + 1, turn.after.position(), shortened(replies)))
                    }
                }
                (self.comment(turn.after.node()))
                (self.own_variations(turn))
            }
        }
    }

    fn headline(&self, title: &str, mark: Option<Mark>, red_score: Option<RedScore>) -> Markup {
        html! {
            h2 {
                span.(mark.map_or("", Mark::code)) { (title) }
                @if let Some(red_score) = red_score {
                    span.red_score { (red_score.words(self.language)) " " b { (red_score) } }
                }
            }
            @if let Some(red_score) = red_score {
                @let (chances, label) = (red_score.wdl(), self.chances(red_score).join(" · "));
                div.chances role="img" title=(label) aria-label=(label) {
                    @for share in [chances.win, chances.draw, chances.loss] {
                        i style=(format!("flex:{share:.3}")) {}
                    }
                }
            }
        }
    }

    fn verdict_paragraph(&self) -> Markup {
        html! { @if let Some(verdict) = self.verdict() { p { (verdict) } } }
    }

    fn comment(&self, node: NodeId) -> Markup {
        let comment = self.review.record.comment(node);
        html! { @if !comment.is_empty() { blockquote { (comment) } } }
    }

    /// The record's own alternatives to a move, without their further branches.
    fn own_variations(&self, turn: &MainLineMove) -> Markup {
        let record = &self.review.record;
        html! {
            @for first in record.children(turn.before).skip(1) {
                @let line = successors(Some(first), |&(_, at)| record.children(at).next());
                @let (moves, places): (Vec<_>, Vec<_>) = line.unzip();
                (self.variation(self.language.pick("Variation", "变着"), turn.ply, turn.position(), &moves))
                @for place in places { (self.comment(place.node())) }
            }
        }
    }

    /// Moves to click through, which begin after `from` plies of the game.
    fn variation(&self, label: &str, from: usize, start: &Position, moves: &[Move]) -> Markup {
        let texts = self.notation.write_line(start, moves);
        let is_red = |index: usize| index.is_multiple_of(2) == (start.turn() == Color::Red);
        html! {
            p.line data-from=(from) {
                b { (label) }
                @for (index, (mv, text)) in moves.iter().zip(texts).enumerate() {
                    button.red[is_red(index)] data-move=(mv) { (text) }
                }
            }
        }
    }
}

fn shortened(moves: &[Move]) -> &[Move] {
    &moves[..moves.len().min(PLIES_IN_A_LINE)]
}
