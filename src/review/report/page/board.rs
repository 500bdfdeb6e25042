//! The board as SVG. A point is 100 units from the next, and the centre of the board is the origin.

use std::fmt::Write;

use maud::{Markup, html};

use crate::board::{Color, Piece, PieceKind, Point, Position};
use crate::record::Notation;

const PITCH: i32 = 100;
/// From the centre to the outermost lines.
const HALF_WIDTH: i32 = 4 * PITCH;
const HALF_HEIGHT: i32 = 9 * PITCH / 2;
const BANK: i32 = PITCH / 2;
/// From the outermost lines to the coordinates.
const MARGIN: i32 = 68;
const PALACES: &str = "M-100-450l200 200m0-200l-200 200M-100 450l200-200m0 200l-200-200";

/// By side, in the order of [`PieceKind`].
const FACES: [[char; PieceKind::COUNT]; 2] =
    [['帥', '仕', '相', '馬', '車', '炮', '兵'], ['將', '士', '象', '馬', '車', '砲', '卒']];
const LETTERS: [char; PieceKind::COUNT] = ['K', 'A', 'E', 'H', 'R', 'C', 'P'];
const NUMERALS: [char; Point::FILES as usize] =
    ['九', '八', '七', '六', '五', '四', '三', '二', '一'];

pub fn draw(position: &Position, notation: Notation, label: &str) -> Markup {
    html! {
        svg.board viewBox="-490 -540 980 1080" role="img" aria-label=(label) {
            rect.frame x="-410" y="-460" width="820" height="920" {}
            path.grid d={ (grid()) (PALACES) (start_marks()) } {}
            g.river lang="zh-Hant" {
                (text_at(-2 * PITCH, 0, "楚\u{3000}河"))
                (text_at(2 * PITCH, 0, "漢\u{3000}界"))
            }
            g.coordinates { (coordinates(notation)) }
            circle.origin r="15" {}
            circle.target r="52" {}
            g lang="zh-Hant" {
                @for (point, piece) in position.pieces() { (disc(point, piece)) }
            }
            path.arrow {}
            g.badge { g.upright { circle cx="34" cy="-34" r="22" {} text x="34" y="-34" {} } }
        }
    }
}

fn place(point: Point) -> (i32, i32) {
    (i32::from(point.file()) * PITCH - HALF_WIDTH, HALF_HEIGHT - i32::from(point.rank()) * PITCH)
}

fn disc(point: Point, piece: Piece) -> Markup {
    let ((x, y), kind) = (place(point), piece.kind().index());
    let side = if piece.color() == Color::Red { "red" } else { "black" };
    html! {
        g.piece.(side) data-start=(point) style={ "transform:translate(" (x) "px," (y) "px)" } {
            g.upright {
                circle.shadow cy="4" r="45" {}
                circle.disc r="44" {}
                circle.ring r="36" {}
                text.face { (FACES[piece.color().index()][kind]) }
                text.letter { (LETTERS[kind]) }
            }
        }
    }
}

/// Text that stays upright when the board is turned round.
fn text_at(x: i32, y: i32, text: impl maud::Render) -> Markup {
    html! { g transform={ "translate(" (x) " " (y) ")" } { text.upright { (text) } } }
}

/// Those that the notation uses: letters and ranks, or each side's own file numbers.
fn coordinates(notation: Notation) -> Markup {
    let is_iccs = matches!(notation, Notation::Iccs | Notation::IccsUpper);
    let label = |point: Point, side| match (side, notation) {
        _ if is_iccs => point.file_letter(),
        (Color::Black, _) => char::from(b'1' + point.file()),
        (Color::Red, Notation::Wxf) => char::from(b'9' - point.file()),
        (Color::Red, _) => NUMERALS[usize::from(point.file())],
    };
    html! {
        @for point in Point::all() {
            @let (x, y) = place(point);
            @if y.abs() == HALF_HEIGHT {
                @let side = if y > 0 { Color::Red } else { Color::Black };
                (text_at(x, y + y.signum() * MARGIN, label(point, side)))
            }
            @if x.abs() == HALF_WIDTH && is_iccs {
                (text_at(x + x.signum() * MARGIN, y, point.rank()))
            }
        }
    }
}

fn grid() -> String {
    let mut path = String::new();
    for y in (-HALF_HEIGHT..=HALF_HEIGHT).step_by(PITCH as usize) {
        let _ = write!(path, "M-{HALF_WIDTH} {y}H{HALF_WIDTH}");
    }
    for x in (-HALF_WIDTH..=HALF_WIDTH).step_by(PITCH as usize) {
        // Only the edges cross the river.
        let bank = if x.abs() == HALF_WIDTH { 0 } else { BANK };
        let _ = write!(path, "M{x}-{HALF_HEIGHT}V-{bank}M{x} {bank}V{HALF_HEIGHT}");
    }
    path
}

/// The small corners around the starting points of cannons and pawns.
fn start_marks() -> String {
    const GAP: i32 = 8;
    const ARM: i32 = 16;
    let mut path = String::new();
    let start = Position::start();
    for point in start.kind(PieceKind::Cannon) | start.kind(PieceKind::Pawn) {
        let (x, y) = place(point);
        for (across, down) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let (corner_x, corner_y) = (x + across * GAP, y + down * GAP);
            if corner_x.abs() < HALF_WIDTH {
                let tip_x = corner_x + across * ARM;
                let _ = write!(path, "M{tip_x} {corner_y}H{corner_x}v{}", down * ARM);
            }
        }
    }
    path
}
