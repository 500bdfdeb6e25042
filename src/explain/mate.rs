//! Says what the mate solver has proved, and no more.

use super::Language;
use crate::board::Move;
use crate::mate::{Flaw, LineVerdict, Scope, Solution, Status, TreeWords};
use crate::tables::TableResult;

impl Language {
    /// "mate in 7, the shortest by checks; there is no mate of any kind in 4 or fewer".
    pub(crate) fn mate_claim(self, solution: &Solution) -> String {
        let (scope, max_moves) = (solution.asked_scope, solution.asked_length);
        let Some(moves) = solution.moves() else {
            let claim = match solution.status() {
                Status::NoMate => self.no_mate(scope, max_moves),
                _ => self.with_bounds(self.pick("unknown", "未能确定").into(), solution),
            };
            return match solution.table_result {
                None => claim,
                Some(TableResult::Win) => {
                    claim + self.pick("; the tables show a win", "；残局库判先走方胜")
                }
                Some(TableResult::Draw) => {
                    self.pick("no mate: the tables show a draw", "无杀：残局库判和").into()
                }
                Some(TableResult::Loss) => {
                    self.pick("no mate: the tables show a loss", "无杀：残局库判先走方负").into()
                }
            };
        };
        match solution.shortest_among() {
            Some(Scope::All) => self.pick(
                format!("mate in {moves}, the shortest of all"),
                format!("{moves}步杀，已证明为最短"),
            ),
            Some(Scope::Checks) => {
                let claim = self.pick(
                    format!("mate in {moves}, the shortest by checks"),
                    format!("{moves}步杀，已证明为最短的连将杀"),
                );
                self.with_bounds(claim, solution)
            }
            None => {
                let claim = self.pick(
                    format!("mate in {moves}, not proved the shortest"),
                    format!("{moves}步杀，未证明为最短"),
                );
                self.with_bounds(claim, solution)
            }
        }
    }

    /// Adds the lengths that are ruled out, unless `claim` has said so already.
    fn with_bounds(self, claim: String, solution: &Solution) -> String {
        let [by_checks, by_any] = [Scope::Checks, Scope::All].map(|it| solution.no_mate_within(it));
        let mut parts = vec![claim];
        if by_any > 0 {
            parts.push(self.no_mate(Scope::All, by_any));
        }
        if by_checks > by_any && solution.shortest_among().is_none() {
            parts.push(self.no_mate(Scope::Checks, by_checks));
        }
        parts.join(self.pick("; ", "；"))
    }

    fn no_mate(self, scope: Scope, moves: u8) -> String {
        let (english, chinese) = match scope {
            Scope::All => ("no mate", "杀"),
            Scope::Checks => ("no mate by checks", "连将杀"),
        };
        self.pick(format!("{english} within {moves}"), format!("{moves}步内无{chinese}"))
    }

    /// "key moves: d8e6 d8f7 (no others)".
    pub(crate) fn mate_keys(self, solution: &Solution, write: impl Fn(Move) -> String) -> String {
        let keys = solution.keys().into_iter().map(write).collect::<Vec<_>>().join(" ");
        let others = match solution.keys_among {
            Some(Scope::All) => self.pick("no others", "别无他着"),
            Some(Scope::Checks) => self.pick("no others by checks alone", "连将杀别无他着"),
            None => self.pick("there may be others", "可能另有他着"),
        };
        self.pick(format!("key moves: {keys} ({others})"), format!("首着：{keys}（{others}）"))
    }

    /// What is proved when there is a [`Win`](crate::mate::Win) but no mate.
    pub(crate) fn win_claim(self) -> &'static str {
        self.pick(
            "a win: the defender is mated unless he checks for ever, which loses; the move limit is left aside",
            "必胜：守方若不长将即被将死，而长将判负；未计自然限着",
        )
    }

    pub(crate) fn tree_words(self) -> TreeWords<'static> {
        TreeWords {
            transposition: self.pick("as in another line", "同另一路变化"),
            cut: self.pick("wins too; the rest is left out", "同样成杀，后略"),
        }
    }

    /// Of a record's own `line`, whose moves `write` gives with their numbers.
    pub(crate) fn line_verdict(
        self,
        verdict: LineVerdict,
        line: &[Move],
        solution: &Solution,
        write: impl Fn(usize) -> String,
    ) -> String {
        let moves = line.len().div_ceil(2);
        let text = match verdict {
            LineVerdict::Refuted(_) if solution.moves().is_none() => {
                self.pick("fails, as there is no mate", "不成立：此局无杀").into()
            }
            LineVerdict::Refuted(ply) => self.pick(
                format!("fails: after {} there is no mate", write(ply)),
                format!("不成立：{}之后无杀", write(ply)),
            ),
            LineVerdict::Unproved(ply) => self.pick(
                format!("is in doubt: no mate was found after {}", write(ply)),
                format!("存疑：{}之后未找到杀法", write(ply)),
            ),
            LineVerdict::Unfinished => self
                .pick(
                    "keeps the mate at every move, but stops short of it",
                    "每着都保持杀势，但未走到将死",
                )
                .into(),
            LineVerdict::Mates if solution.moves().is_some_and(|it| usize::from(it) < moves) => {
                self.pick(format!("holds, but takes {moves} moves"), format!("成立，但要{moves}步"))
            }
            LineVerdict::Mates if usize::from(solution.no_mate_within(solution.scope)) >= moves => {
                self.pick(
                    format!("holds, but its mate in {moves} is against a weak defence"),
                    format!("成立，但{moves}步成杀是因为守方未走最顽强的应着"),
                )
            }
            LineVerdict::Mates => self.pick("holds", "成立").into(),
        };
        self.pick("the record's solution ", "原谱解法").to_owned() + &text
    }

    /// What the checker made of a mate.
    pub(crate) fn mate_check(self, check: &Result<u64, Flaw>) -> String {
        match check {
            Ok(moves) => self.pick(
                format!("verified against every defence; moves replayed: {moves}"),
                format!("已对所有应着验证，共复演{moves}着"),
            ),
            Err(flaw) => format!("{}{flaw}", self.pick("NOT verified: ", "未通过验证：")),
        }
    }
}

/// How a run of problems has come out.
#[derive(Default)]
pub(crate) struct SolveCounts {
    overall: usize,
    among_checks: usize,
    unproven: usize,
    no_mate: usize,
    unknown: usize,
    wins: usize,
}

impl SolveCounts {
    pub fn add(&mut self, solution: &Solution, is_win: bool) {
        *match (solution.status(), solution.shortest_among()) {
            _ if is_win => &mut self.wins,
            (Status::Mate, Some(Scope::All)) => &mut self.overall,
            (Status::Mate, Some(Scope::Checks)) => &mut self.among_checks,
            (Status::Mate, None) => &mut self.unproven,
            (Status::NoMate, _) => &mut self.no_mate,
            (Status::Unknown, _) => &mut self.unknown,
        } += 1;
    }

    pub fn describe(&self, language: Language) -> String {
        let Self { overall, among_checks, unproven, no_mate, unknown, wins } = self;
        let mates = overall + among_checks + unproven;
        let total = mates + wins + no_mate + unknown;
        let won = language.pick(format!(" {wins} won otherwise,"), format!("{wins}题依棋规胜，"));
        let won = if *wins > 0 { &won } else { "" };
        language.pick(
            format!(
                "{mates} of {total} mate ({overall} shortest of all, {among_checks} shortest by \
                 checks),{won} {no_mate} no mate, {unknown} unknown"
            ),
            format!(
                "{total}题中{mates}题成杀（{overall}题最短，{among_checks}题为最短连将杀），\
                 {won}{no_mate}题无杀，{unknown}题未能确定"
            ),
        )
    }
}
