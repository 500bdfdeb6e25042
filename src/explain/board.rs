//! The board as text, for a terminal.
//!
//! Only ASCII and Chinese characters are used. Box-drawing characters take one column in a Western
//! terminal and two in a Chinese one, so no drawing with them lines up in both.

use super::Language;
use crate::board::{Color, Move, Piece, Point, Position, Ranks};

/// The columns from one file to the next.
const PITCH: usize = 4;
const MARGIN: &str = "   ";
/// By [`Piece::index`]. No two are alike, so that the sides differ without colour.
const CHARACTERS: [char; Piece::COUNT] =
    ['帥', '將', '仕', '士', '相', '象', '傌', '馬', '俥', '車', '炮', '砲', '兵', '卒'];
/// The files from a side's own right.
const RED_FILES: [char; Point::FILES as usize] =
    ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

const RED: &str = "\x1b[1;31m";
/// The terminal's own colour, which shows on a dark ground as on a light one.
const BLACK: &str = "\x1b[1m";
const FAINT: &str = "\x1b[2m";
const REVERSED: &str = "\x1b[7m";
const RESET: &str = "\x1b[0m";

/// How to draw a board. The default is plain ASCII from Red's side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Diagram {
    /// English draws FEN letters, and Chinese the characters.
    pub pieces: Language,
    /// Whether to use ANSI colours. The text is the same either way.
    pub is_coloured: bool,
    pub bottom: Color,
    /// Its origin is drawn as `*`, and its piece as `>C<`.
    pub last_move: Option<Move>,
    pub ranks: Ranks,
}

impl Default for Diagram {
    fn default() -> Self {
        Self {
            pieces: Language::English,
            is_coloured: false,
            bottom: Color::Red,
            last_move: None,
            ranks: Ranks::default(),
        }
    }
}

impl Diagram {
    /// The board, with each side's own file numbers and the coordinates. Every line ends in `\n`.
    pub fn draw(&self, position: &Position) -> String {
        let mut lines = vec![self.file_numbers(!self.bottom)];
        for row in 0..Point::RANKS {
            if row > 0 {
                lines.push(MARGIN.to_owned() + &self.paint(FAINT, self.gap_above(row)));
            }
            let rank = self.point(0, row).rank() + self.ranks.first();
            let cells = (0..Point::FILES).map(|column| self.cell(position, column, row));
            lines.push(format!("{rank:2} {}", cells.collect::<String>()));
        }
        lines.push(self.file_numbers(self.bottom));
        lines.push(self.labels(|point| point.file_letter()));
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }

    /// Columns and rows count from the top left of the drawing.
    fn point(&self, column: u8, row: u8) -> Point {
        let point = Point::new(column, row).expect("the drawing is as large as the board");
        if self.bottom == Color::Red { point.flipped() } else { point.mirrored() }
    }

    fn cell(&self, position: &Position, column: u8, row: u8) -> String {
        let point = self.point(column, row);
        let left = if column == 0 { " " } else { "-" };
        let right = |columns| if column + 1 == Point::FILES { "" } else { &"--"[..columns] };
        let Some(piece) = position.piece_at(point) else {
            if self.last_move.is_some_and(|mv| mv.from() == point) {
                let [left, right] = [left, right(2)].map(|line| self.paint(FAINT, line));
                return left + &self.paint(REVERSED, "*") + &right;
            }
            return self.paint(FAINT, &format!("{left}+{}", right(2)));
        };
        let face = self.pieces.pick(piece.letter(), CHARACTERS[piece.index()]);
        let colour = if piece.color() == Color::Red { RED } else { BLACK };
        let disc = match piece.color() {
            _ if self.last_move.is_some_and(|mv| mv.to() == point) => {
                self.paint(&[colour, REVERSED].concat(), &format!(">{face}<"))
            }
            Color::Red => self.paint(colour, &format!("({face})")),
            Color::Black => self.paint(colour, &format!("[{face}]")),
        };
        disc + &self.paint(FAINT, right(usize::from(face.is_ascii())))
    }

    fn gap_above(&self, row: u8) -> &'static str {
        const RIVER: u8 = Point::RANKS / 2;
        match row {
            1 | 8 => r" |   |   |   | \ | / |   |   |   |",
            2 | 9 => r" |   |   |   | / | \ |   |   |   |",
            RIVER => self
                .pieces
                .pick(" | ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ |", " |     楚 河           汉 界     |"),
            _ => " |   |   |   |   |   |   |   |   |",
        }
    }

    /// As in 炮二平五 and C2.5.
    fn file_numbers(&self, side: Color) -> String {
        self.labels(|point| {
            let from_right = if side == Color::Red { point.mirrored() } else { point }.file();
            match (self.pieces, side) {
                (Language::Chinese, Color::Red) => RED_FILES[usize::from(from_right)],
                _ => char::from(b'1' + from_right),
            }
        })
    }

    fn labels(&self, label: impl Fn(Point) -> char) -> String {
        let labels = (0..Point::FILES).map(|column| label(self.point(column, 0)).to_string());
        let cells: String = labels.map(|label| super::words::padded(&label, PITCH)).collect();
        format!("{MARGIN} {cells}")
    }

    fn paint(&self, style: &str, text: &str) -> String {
        if self.is_coloured && !text.is_empty() {
            [style, text, RESET].concat()
        } else {
            text.into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_the_central_cannon(diagram: Diagram) -> String {
        let mv = "h2e2".parse().unwrap();
        Diagram { last_move: Some(mv), ..diagram }.draw(&Position::start().after(mv))
    }

    fn ranks(drawing: &str) -> Vec<&str> {
        drawing.lines().filter(|line| !line.contains('|')).collect()
    }

    #[test]
    fn latin_pieces_from_the_red_side() {
        let expected = [
            "    1   2   3   4   5   6   7   8   9",
            " 9 [r]-[n]-[b]-[a]-[k]-[a]-[b]-[n]-[r]",
            " 8  +---+---+---+---+---+---+---+---+",
            " 7  +--[c]--+---+---+---+---+--[c]--+",
            " 6 [p]--+--[p]--+--[p]--+--[p]--+--[p]",
            " 5  +---+---+---+---+---+---+---+---+",
            " 4  +---+---+---+---+---+---+---+---+",
            " 3 (P)--+--(P)--+--(P)--+--(P)--+--(P)",
            " 2  +--(C)--+---+-->C<--+---+---*---+",
            " 1  +---+---+---+---+---+---+---+---+",
            " 0 (R)-(N)-(B)-(A)-(K)-(A)-(B)-(N)-(R)",
            "    9   8   7   6   5   4   3   2   1",
            "    a   b   c   d   e   f   g   h   i",
        ];
        assert_eq!(ranks(&after_the_central_cannon(Diagram::default())), expected);
    }

    #[test]
    fn chinese_pieces_from_the_black_side() {
        let diagram =
            Diagram { pieces: Language::Chinese, bottom: Color::Black, ..Diagram::default() };
        let drawing = after_the_central_cannon(diagram);
        let ranks = ranks(&drawing);
        assert_eq!(ranks[0], "    一  二  三  四  五  六  七  八  九");
        assert_eq!(ranks[1], " 0 (俥)(傌)(相)(仕)(帥)(仕)(相)(傌)(俥)");
        assert_eq!(ranks[3], " 2  +---*---+---+-->炮<-+---+--(炮)-+");
        assert_eq!(ranks[10], " 9 [車][馬][象][士][將][士][象][馬][車]");
        assert_eq!(ranks[11], "    9   8   7   6   5   4   3   2   1");
        assert_eq!(ranks[12], "    i   h   g   f   e   d   c   b   a");
        assert!(drawing.chars().all(|c| c.is_ascii() || ('一'..='龥').contains(&c)));
    }

    #[test]
    fn colour_changes_no_text() {
        let coloured =
            after_the_central_cannon(Diagram { is_coloured: true, ..Diagram::default() });
        assert!(coloured.contains(&format!("{RED}(K){RESET}")));
        let codes = [RED, BLACK, FAINT, REVERSED, RESET];
        let bare = codes.iter().fold(coloured, |text, code| text.replace(code, ""));
        assert_eq!(bare, after_the_central_cannon(Diagram::default()));
    }
}
