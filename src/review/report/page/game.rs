//! One game on the page: its heading and summary, and for a browser without scripts its moves.

use maud::{Markup, html};

use crate::board::Color;
use crate::review::move_review::Mark;
use crate::review::report::{ANNOTATOR, ReviewReport};

impl ReviewReport<'_> {
    pub(super) fn article(&self) -> Markup {
        let (review, language) = (self.review, self.language);
        let file = self.file.map(|file| file.to_string_lossy());
        html! {
            article.position[review.is_position()] hidden data-file=[file] data-label=(self.label())
                data-game=(self.packed_data()) {
                header {
                    h1 { (self.title()) }
                    p { (self.details().join(" · ")) }
                }
                noscript { p { (self.score_sheet()) } }
                @if !review.is_position() { (self.summary()) }
                footer {
                    (ANNOTATOR) " · " (language.rule_set(review.game.rules().set)) " · "
                    (language.pick("Scores are in pawns, from Red's side", "局面分以兵为单位，正数为红优"))
                    @if let Some(note) = self.engine_note() { " · " (note) }
                }
            }
        }
    }

    /// In the list of games. The number is the one that the terminal gives.
    fn label(&self) -> String {
        let occasion = ["Event", "Date"].into_iter().filter_map(|name| self.review.tag(name));
        let title = format!("{}. {}", self.number, self.title());
        [title.as_str()].into_iter().chain(occasion).collect::<Vec<_>>().join(" · ")
    }

    fn score_sheet(&self) -> String {
        let mut words = Vec::from_iter(
            self.review.is_position().then(|| self.review.record.start().to_string()),
        );
        for turn in self.review.main_line() {
            let (position, mark) = (turn.position(), turn.move_review.and_then(|it| it.mark()));
            words.extend((position.turn() == Color::Red).then(|| Self::number(position)));
            words.push(self.notation.write(position, turn.mv) + mark.map_or("", Mark::sign));
        }
        words.join(" ")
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
