//! Red's expected result from move to move.

use maud::{Markup, html};

use crate::board::Color;
use crate::explain::RedScore;
use crate::review::report::ReviewReport;

/// A ply is one unit wide, and a level game runs along zero.
const HALF_HEIGHT: f64 = 50.0;

impl ReviewReport<'_> {
    pub(super) fn graph(&self) -> Markup {
        let (review, language) = (self.review, self.language);
        let start = review.first_score().map(|red_score| (0, height(red_score)));
        let later = review.moves().map(|(ply, it)| (ply + 1, height(it.after())));
        let points: Vec<_> = start.into_iter().chain(later).collect();
        // Moves that were not analysed leave gaps.
        let runs = || points.chunk_by(|one, next| one.0 + 1 == next.0);
        let area: String =
            runs().map(|run| format!("M{} 0L{}V0z", run[0].0, polyline(run))).collect();
        let curve: String = runs().map(|run| format!("M{}", polyline(run))).collect();

        let plies = review.game.plies();
        html! {
            svg.graph viewBox={ "0 -54 " (plies) " 108" } preserveAspectRatio="none" role="img"
                aria-label=(language.pick("Score graph", "局势图")) {
                @for (side, top) in [("red", -HALF_HEIGHT), ("black", 0.0)] {
                    // An inner picture cuts the area off at the level line.
                    svg y=(top) width=(plies) height=(HALF_HEIGHT) preserveAspectRatio="none"
                        viewBox={ "0 " (top) " " (plies) " " (HALF_HEIGHT) } {
                        path.area.(side) d=(area) {}
                    }
                }
                path.level d={ "M0 0H" (plies) } {}
                path.curve d=(curve) {}
                path.cursor d="M0-54V54" {}
                @for (ply, it) in review.moves() {
                    @if let Some(mark) = it.mark() {
                        @let dot = format!("M{} {:.1}h0", ply + 1, height(it.after()));
                        path.halo d=(dot) {}
                        path.dot.(mark.code()) d=(dot) {}
                    }
                }
            }
        }
    }
}

fn height(red_score: RedScore) -> f64 {
    HALF_HEIGHT * (red_score.expectation(Color::Black) - red_score.expectation(Color::Red))
}

fn polyline(points: &[(usize, f64)]) -> String {
    points.iter().map(|(x, y)| format!("{x} {y:.1}")).collect::<Vec<_>>().join("L")
}
