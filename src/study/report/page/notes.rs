//! What the page says about each position. The script shows one note at a time.

use std::iter::successors;

use maud::{Markup, html};

use crate::board::{Color, Move, Position};
use crate::explain::Standing;
use crate::record::NodeId;
use crate::study::analysis::Turn;
use crate::study::assessment::Mark;
use crate::study::report::Report;

const PLIES_IN_A_LINE: usize = 8;

impl Report<'_> {
    pub(super) fn notes(&self) -> Markup {
        html! {
            div.notes aria-live="polite" {
                (self.first_note())
                @for turn in self.analysis.turns() { (self.note(&turn)) }
            }
        }
    }

    fn first_note(&self) -> Markup {
        let analysis = self.analysis;
        html! {
            div.note {
                (self.headline(&self.side_to_move(), None, analysis.opening_standing()))
                @if let Some((ply, _)) = analysis.turning_point() {
                    button.turning data-jump=(ply + 1) { (self.turning_point().unwrap_or_default()) }
                }
                @if let Some(shortfall) = self.shortfall() { p { (shortfall) } }
                @if analysis.is_position() { (self.verdict_paragraph()) }
                @for line in &analysis.lines {
                    @let label = self.standing(analysis.standing_of(line));
                    (self.variation(&label, 0, analysis.record.start(), &line.moves))
                }
                (self.comment(NodeId::ROOT))
            }
        }
    }

    fn note(&self, turn: &Turn) -> Markup {
        let (position, language) = (turn.position(), self.language);
        let mark = turn.assessment.and_then(|it| it.mark());
        let text = self.notation.write(position, turn.mv);
        let title = format!("{} {text}{}", Self::number(position), mark.map_or("", Mark::sign));
        html! {
            div.note hidden {
                (self.headline(&title, mark, turn.assessment.map(|it| it.after())))
                @if let Some(class) = turn.class { p { (self.repetition(class)) } }
                @if turn.ply + 1 == self.analysis.game.plies() { (self.verdict_paragraph()) }
                @if let Some(it) = turn.assessment {
                    @for fault in self.fault(it).into_iter().chain(self.missed_mate(it)) {
                        p.(mark.map_or("", Mark::code)) { (fault) }
                    }
                    @let best = language.pick("Best", "最佳");
                    @let label = if it.is_best() { best.to_owned() } else { format!("{best} {}", it.before()) };
                    (self.variation(&label, turn.ply, position, shortened(&it.best.moves)))
                    @if it.is_faulted() && it.played.moves.len() > 1 {
                        @let (label, replies) = (language.pick("Now follows", "此后"), &it.played.moves[1..]);
                        (self.variation(label, turn.ply + 1, turn.after.position(), shortened(replies)))
                    }
                }
                (self.comment(turn.after.node()))
                (self.own_variations(turn))
            }
        }
    }

    fn headline(&self, title: &str, mark: Option<Mark>, standing: Option<Standing>) -> Markup {
        html! {
            h2 {
                span.(mark.map_or("", Mark::code)) { (title) }
                @if let Some(standing) = standing {
                    span.standing { (standing.words(self.language)) " " b { (standing) } }
                }
            }
            @if let Some(standing) = standing {
                @let (chances, label) = (standing.chances(), self.chances(standing).join(" · "));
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
        let comment = self.analysis.record.comment(node);
        html! { @if !comment.is_empty() { blockquote { (comment) } } }
    }

    /// The record's own alternatives to a move, without their further branches.
    fn own_variations(&self, turn: &Turn) -> Markup {
        let record = &self.analysis.record;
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
