//! The phrases that the reports share.

use super::ReviewReport;
use crate::board::{Color, Move, Position};
use crate::book::OpeningName;
use crate::explain::{Language, RedScore, printable};
use crate::record::GameResult;
use crate::review::move_review::{Mark, MoveReview};
use crate::review::summary::SideSummary;
use crate::rules::Class;

/// The tags that say where a game was played, in the order in which they are shown.
const EVENT_TAGS: [&str; 4] = ["Event", "Round", "Site", "Date"];

/// A line of the summary: what is counted, and the figures for Red and Black.
pub struct SummaryRow {
    pub label: &'static str,
    pub mark: Option<Mark>,
    pub figures: [String; 2],
}

impl ReviewReport<'_> {
    fn tag(&self, name: &str) -> Option<&str> {
        self.review.tag(name)
    }

    pub(super) fn player_or_side(&self, side: Color) -> &str {
        self.review.player(side).unwrap_or(self.language.side(side))
    }

    /// The players and the result; failing those the title, or else the file.
    pub(super) fn title(&self) -> String {
        let language = self.language;
        if self.has_players() {
            let [red, black] = Color::ALL.map(|side| self.player_or_side(side));
            let between = match self.review.record.result {
                GameResult::RedWins => language.pick("1-0", "胜"),
                GameResult::BlackWins => language.pick("0-1", "负"),
                GameResult::Draw => language.pick("1/2-1/2", "和"),
                GameResult::Unknown => language.pick("vs", "对"),
            };
            return format!("{red} {between} {black}");
        }
        let untitled = if self.review.is_position() {
            language.pick("Position", "局面分析")
        } else {
            language.pick("Game", "对局分析")
        };
        let stem = self.file.and_then(|file| file.file_stem()?.to_str()).map(printable);
        let stem = stem.as_deref();
        self.tag("Title").or(stem).unwrap_or(untitled).to_owned()
    }

    fn has_players(&self) -> bool {
        Color::ALL.into_iter().any(|side| self.review.player(side).is_some())
    }

    /// The event, the date, the opening and the like.
    pub(super) fn details(&self) -> Vec<String> {
        let title = self.tag("Title").filter(|_| self.has_players());
        let result = self.review.record.result;
        let result =
            (!self.has_players() && result != GameResult::Unknown).then(|| result.as_str());
        let tags =
            title.into_iter().chain(EVENT_TAGS.into_iter().filter_map(|name| self.tag(name)));
        tags.chain(result).map(String::from).chain(self.opening()).collect()
    }

    pub(super) fn opening(&self) -> Option<String> {
        let named = OpeningName::of_game(&self.review.game);
        let name = named.map(|it| self.language.pick(&it.english, &it.chinese).as_str());
        name.or(self.tag("Opening")).map(String::from)
    }

    pub(super) fn mark(&self, mark: Mark) -> &'static str {
        match mark {
            Mark::Inaccuracy => self.language.pick("Inaccuracy", "软着"),
            Mark::Mistake => self.language.pick("Mistake", "错着"),
            Mark::Blunder => self.language.pick("Blunder", "败着"),
        }
    }

    /// "+0.35 level".
    pub(super) fn red_score(&self, red_score: RedScore) -> String {
        format!("{red_score} {}", red_score.words(self.language))
    }

    /// "12." or "12...", for the move that is to be made in `position`.
    pub(super) fn number(position: &Position) -> String {
        let dots = if position.turn() == Color::Red { "." } else { "..." };
        format!("{}{dots}", position.move_number())
    }

    pub(super) fn line(&self, position: &Position, moves: &[Move], most: usize) -> String {
        self.notation.write_line(position, &moves[..moves.len().min(most)]).join(" ")
    }

    /// "Blunder: Red's chances fall from 62% to 20%.", if the move has a mark.
    pub(super) fn fault(&self, move_review: &MoveReview) -> Option<String> {
        let (mark, side) = (self.mark(move_review.mark()?), self.language.side(move_review.mover));
        let fall = self.fall(move_review);
        Some(
            self.language
                .pick(format!("{mark}: {side}'s {fall}."), format!("{mark}：{side}{fall}。")),
        )
    }

    fn fall(&self, move_review: &MoveReview) -> String {
        let [before, after] = [move_review.before(), move_review.after()]
            .map(|red_score| percent(red_score.expectation(move_review.mover)));
        self.language.pick(
            format!("chances fall from {before} to {after}"),
            format!("得分率由 {before} 降至 {after}"),
        )
    }

    pub(super) fn missed_mate(&self, move_review: &MoveReview) -> Option<String> {
        let moves = move_review.missed_mate()?;
        Some(self.language.pick(format!("Missed mate in {moves}."), format!("错过{moves}步杀。")))
    }

    pub(super) fn repetition(&self, class: Class) -> String {
        let class = self.language.class(class);
        self.language.pick(format!("Repetition: {class}."), format!("循环着法：{class}。"))
    }

    /// Where the game was lost, or that no one move lost it.
    pub(super) fn turning_point(&self) -> Option<String> {
        let Some((ply, move_review)) = self.review.turning_point() else {
            return self.no_turning_point();
        };
        let position = self.review.game.position_at(ply);
        let [played, best] = [move_review.played_move(), move_review.best_move()]
            .map(|mv| self.notation.write(position, mv));
        let (turn, fall) = (self.language.turn(position), self.fall(move_review));
        Some(self.language.pick(
            format!("The game turned on {turn}, {played}: {fall}. Better was {best}."),
            format!("胜负关键：{turn}{played}，{fall}，应走{best}。"),
        ))
    }

    fn no_turning_point(&self) -> Option<String> {
        let (loser, stood_badly) = self.review.loser_without_turning_point()?;
        let side = self.language.side(loser);
        let [english, chinese] = match stood_badly {
            true => {
                [format!("no one move of {side}'s lost it"), format!("{side}并非因某一着而输棋")]
            }
            false => [
                format!("{side} did not stand badly at the end"),
                format!("终局时{side}形势并不差"),
            ],
        };
        Some(self.language.pick(
            format!("The game has no single turning point: {english}."),
            format!("本局没有单一的胜负关键：{chinese}。"),
        ))
    }

    /// Names the engine that searched, if it was not ours.
    pub(super) fn engine_note(&self) -> Option<String> {
        let name = self.review.engine.as_ref()?.replace('[', "(").replace(']', ")");
        Some(self.language.pick(format!("Searched by {name}."), format!("由 {name} 搜索。")))
    }

    pub(super) fn book(&self) -> &'static str {
        self.language.pick("Book", "谱着")
    }

    /// How the rules end the game at its last move, if they do.
    pub(super) fn verdict(&self) -> Option<String> {
        let outcome = self.language.outcome(self.review.grounds.outcome?);
        let set = self.language.rule_set(self.review.game.rules().set);
        Some(self.language.pick(format!("{set}: {outcome}."), format!("{set}：{outcome}。")))
    }

    /// Says so if the analysis was stopped early.
    pub(super) fn incomplete_note(&self) -> Option<String> {
        let (done, plies) = (self.review.moves().count(), self.review.game.plies());
        (done < plies).then(|| {
            self.language.pick(
                format!("Stopped early: {done} of {plies} moves were analysed."),
                format!("分析中断：共{plies}着，已分析{done}着。"),
            )
        })
    }

    pub(super) fn summary_rows(&self) -> Vec<SummaryRow> {
        let language = self.language;
        let summaries = Color::ALL.map(|side| SideSummary::of(self.review, side));
        let row = |label, mark, figure: &dyn Fn(&SideSummary) -> String| SummaryRow {
            label,
            mark,
            figures: summaries.each_ref().map(figure),
        };
        let accuracy = |it: &SideSummary| it.accuracy().map_or("-".to_owned(), percent);
        let best_moves = |it: &SideSummary| format!("{}/{}", it.best_moves, it.moves);
        let mut summary_rows = vec![
            row(language.pick("Accuracy", "准确率"), None, &accuracy),
            row(language.pick("Best moves", "最佳着法"), None, &best_moves),
        ];
        for mark in Mark::ALL {
            let label = self.marks(mark);
            summary_rows.push(row(label, Some(mark), &|it| it.count(mark).to_string()));
        }
        let missed_mates = |it: &SideSummary| it.missed_mates.to_string();
        summary_rows.push(row(language.pick("Missed mates", "漏杀"), None, &missed_mates));
        summary_rows
    }

    fn marks(&self, mark: Mark) -> &'static str {
        match (self.language, mark) {
            (Language::English, Mark::Inaccuracy) => "Inaccuracies",
            (Language::English, Mark::Mistake) => "Mistakes",
            (Language::English, Mark::Blunder) => "Blunders",
            _ => self.mark(mark),
        }
    }

    /// "Red wins 40%", "draw 35%" and "Black wins 25%".
    pub(super) fn chances(&self, red_score: RedScore) -> [String; 3] {
        let chances = red_score.wdl();
        let [win, draw, loss] = [chances.win, chances.draw, chances.loss].map(percent);
        self.language.pick(
            [format!("Red wins {win}"), format!("draw {draw}"), format!("Black wins {loss}")],
            [format!("红胜 {win}"), format!("和 {draw}"), format!("黑胜 {loss}")],
        )
    }

    pub(super) fn side_to_move(&self) -> String {
        let side = self.language.side(self.review.record.start().turn());
        self.language.pick(format!("{side} to move"), format!("{side}走棋"))
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
