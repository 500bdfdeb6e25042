//! What `chuhe solve` tells a composer beyond the mate: the record's own solution, duals and cooks.

use serde_json::{Value, json};

use super::Args;
use super::task::texts;
use crate::board::{Move, Position};
use crate::mate::{Audit, Dual, LineVerdict, Solution};

#[derive(Default)]
pub struct Findings {
    verdict: Option<LineVerdict>,
    others: Option<OtherSolutions>,
}

struct OtherSolutions {
    /// The line that the duals are on: the record's if that holds, and otherwise ours.
    line: Vec<Move>,
    duals: Vec<Dual>,
    are_all_duals: bool,
    slower_cooks: Vec<Vec<Move>>,
}

impl Findings {
    pub fn new(audit: &mut Audit, own: &[Move], solution: &Solution, wants_duals: bool) -> Self {
        let verdict = (!own.is_empty()).then(|| audit.verdict(own, solution));
        let others = (wants_duals && solution.moves().is_some()).then(|| {
            let line = if verdict == Some(LineVerdict::Mates) { own } else { &solution.line };
            let (duals, are_all_duals) = audit.duals(line);
            let first = duals.first().filter(|dual| dual.ply == 0).map_or(&[][..], |it| &it.moves);
            let slower_cooks = audit.cooks(&[first, &line[..1]].concat());
            OtherSolutions { line: line.into(), duals, are_all_duals, slower_cooks }
        });
        Self { verdict, others }
    }

    /// Whether the record has a solution, and each of its moves keeps the mate.
    pub fn is_sound(&self) -> bool {
        matches!(self.verdict, Some(LineVerdict::Mates | LineVerdict::Unfinished))
    }

    pub fn add_to_json(&self, object: &mut Value) {
        let verdict = |verdict| match verdict {
            LineVerdict::Mates => json!({ "verdict": "holds", "ply": null }),
            LineVerdict::Unfinished => json!({ "verdict": "unfinished", "ply": null }),
            LineVerdict::Refuted(ply) => json!({ "verdict": "fails", "ply": ply + 1 }),
            LineVerdict::Unproved(ply) => json!({ "verdict": "unproven", "ply": ply + 1 }),
        };
        object["own_solution"] = self.verdict.map(verdict).into();
        if let Some(OtherSolutions { duals, are_all_duals, slower_cooks, .. }) = &self.others {
            let dual = |it: &Dual| json!({ "ply": it.ply + 1, "moves": texts(&it.moves) });
            let cook =
                |line: &Vec<Move>| json!({ "moves": line.len().div_ceil(2), "pv": texts(line) });
            object["duals"] = duals.iter().map(dual).collect();
            object["duals_complete"] = (*are_all_duals).into();
            object["cooks"] = slower_cooks.iter().map(cook).collect();
        }
    }

    pub fn lines(
        &self,
        start: &Position,
        own: &[Move],
        solution: &Solution,
        args: &Args,
    ) -> Vec<String> {
        let (language, notation) = (args.wording.language(), args.wording.notation());
        let at =
            |line: &[Move], ply: usize| line[..ply].iter().fold(*start, |at, &mv| at.after(mv));
        let numbered = |line: &[Move], ply| {
            format!("{}. {}", ply / 2 + 1, notation.write(&at(line, ply), line[ply]))
        };
        let verdict = |it| language.line_verdict(it, own, solution, |ply| numbered(own, ply));
        let mut lines = Vec::from_iter(self.verdict.map(verdict));
        let Some(OtherSolutions { line, duals, are_all_duals, slower_cooks }) = &self.others else {
            return lines;
        };
        for Dual { ply, moves } in duals {
            let others: Vec<_> =
                moves.iter().map(|&mv| notation.write(&at(line, *ply), mv)).collect();
            let (own, others) = (numbered(line, *ply), others.join(" "));
            lines.push(match ply {
                0 => language.pick(
                    format!("cook: {others} in place of {own}"),
                    format!("另解：{own} 也可走 {others}"),
                ),
                _ => language.pick(
                    format!("dual: {others} in place of {own}"),
                    format!("岔着：{own} 也可走 {others}"),
                ),
            });
        }
        lines.push(
            match (duals.is_empty(), are_all_duals) {
                (true, true) => language.pick("no duals", "没有岔着"),
                (false, true) => language.pick("no other duals", "别无岔着"),
                (_, false) => {
                    language.pick("there may be duals that were not found", "可能还有未找到的岔着")
                }
            }
            .into(),
        );
        for cook in slower_cooks {
            let (moves, text) =
                (cook.len().div_ceil(2), notation.write_line(start, cook).join(" "));
            lines.push(language.pick(
                format!("slower cook, mate in at most {moves}: {text}"),
                format!("较慢的另解，至多{moves}步杀：{text}"),
            ));
        }
        lines
    }
}
