//! What the player sees of a game. With one line of news and the prompt it fits 80 by 24.

use super::saved_game::SavedGame;
use crate::board::{Color, Move, Position};
use crate::explain::{Diagram, Judgement, Language, padded};
use crate::record::{GameResult, Notation};
use crate::rules::Game;

const BOARD_COLUMN: usize = 43;
const MOVE_COLUMN: usize = 10;
/// The lines of the drawing beside which the two players and the latest moves stand.
const TOP_PLAYER_LINE: usize = 1;
const FIRST_MOVE_LINE: usize = 4;
const RECENT_MOVES: usize = 13;
const BOTTOM_PLAYER_LINE: usize = 19;

/// How things are shown.
#[derive(Clone, Copy)]
pub(crate) struct Screen {
    pub language: Language,
    pub notation: Notation,
    /// The language in which the pieces are drawn.
    pub pieces: Language,
    pub is_coloured: bool,
}

impl Screen {
    /// The board, with the players and the latest moves beside it.
    pub(super) fn board(self, saved: &SavedGame, bottom: Color) -> String {
        let (game, moves) = (saved.game(), self.moves(saved.game()));
        let recent = &moves[moves.len().saturating_sub(RECENT_MOVES)..];
        let beside = |line: usize| match line {
            TOP_PLAYER_LINE => Some(self.player(saved, !bottom)),
            BOTTOM_PLAYER_LINE => Some(self.player(saved, bottom)),
            _ => recent.get(line.checked_sub(FIRST_MOVE_LINE)?).cloned(),
        };
        let last_move = game.moves().next_back();
        let diagram = Diagram { pieces: self.pieces, bottom, last_move, ..Diagram::default() };
        let [plain, shown] = [false, self.is_coloured]
            .map(|is_coloured| Diagram { is_coloured, ..diagram }.draw(game.position()));
        let join = |(line, (plain, shown)): (usize, (&str, &str))| match beside(line) {
            Some(text) => [shown, &padded(plain, BOARD_COLUMN)[plain.len()..], &text].concat(),
            None => shown.to_owned(),
        };
        plain.lines().zip(shown.lines()).enumerate().map(join).collect::<Vec<_>>().join("\n")
    }

    /// A line to each full move.
    pub(super) fn moves(self, game: &Game) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for (ply, mv) in game.moves().enumerate() {
            let position = game.position_at(ply);
            let text = padded(&self.notation.write(position, mv), MOVE_COLUMN);
            let number = position.move_number();
            match (position.turn(), lines.last_mut()) {
                (Color::Red, _) => lines.push(format!("{number:3}. {text}")),
                (Color::Black, Some(line)) => *line += &text,
                (Color::Black, None) => {
                    lines.push(format!("{number:3}. {:MOVE_COLUMN$}{text}", "..."))
                }
            }
        }
        lines.iter().map(|line| line.trim_end().to_owned()).collect()
    }

    /// "h2e2 (C2.5)", "炮二平五 (h2e2)": the coordinates match the board's, whatever the notation.
    pub(super) fn spell(self, position: &Position, mv: Move) -> String {
        let is_iccs = matches!(self.notation, Notation::Iccs | Notation::IccsUpper);
        let other = if is_iccs { Notation::Wxf } else { Notation::Iccs };
        format!("{} ({})", self.notation.write(position, mv), other.write(position, mv))
    }

    /// The last move, and a check or the end of the game.
    pub(super) fn status_lines(self, saved: &SavedGame) -> Vec<String> {
        let (game, language) = (saved.game(), self.language);
        let mut lines = Vec::new();
        if let Some(mv) = game.moves().next_back() {
            let before = game.position_at(game.plies() - 1);
            let (side, text) = (language.side(before.turn()), self.spell(before, mv));
            let is_check = game.position().in_check() && !saved.is_over();
            let check = if is_check { language.pick(" Check!", "将军！") } else { "" };
            lines.push(
                language.pick(format!("{side} plays {text}."), format!("{side}走 {text}。"))
                    + check,
            );
        }
        lines.extend(self.ending(saved));
        lines
    }

    pub(super) fn ending(self, saved: &SavedGame) -> Option<String> {
        let (language, result) = (self.language, saved.result());
        let resigns =
            |color| format!("{}{}", language.side(color), language.pick(" resigns", "认输"));
        let verdict = match (result, saved.game().outcome()) {
            (GameResult::Unknown, _) => return None,
            (_, Some(outcome)) => language.outcome(outcome),
            (GameResult::RedWins, None) => resigns(Color::Black),
            (GameResult::BlackWins, None) => resigns(Color::Red),
            (GameResult::Draw, None) => language.pick("draw by agreement", "双方同意和棋").into(),
        };
        let mut text = language.pick(
            format!("Game over, {result}: {verdict}."),
            format!("对局结束，{result}：{verdict}。"),
        );
        if saved.game().outcome().is_some() {
            text.extend(["\n", &Judgement::new(saved.game().clone(), language).explanation()]);
        }
        Some(text)
    }

    fn player(self, saved: &SavedGame, color: Color) -> String {
        let (side, player) =
            (self.language.side(color), saved.player(color).describe(self.language));
        format!("{side}{}{player}", self.language.pick(": ", "："))
    }
}
