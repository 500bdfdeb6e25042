//! A verdict as a referee would announce it.

use super::Language;
use crate::board::{Color, Piece};
use crate::rules::{
    Class, Game, Grounds, Means, Outcome, PerpetualChase, Reason, RuleSet, SideConduct,
};

impl Language {
    /// "Red loses by perpetual check", "红方长将，判负".
    pub(crate) fn outcome(self, outcome: Outcome) -> String {
        let reason = match outcome.reason {
            Reason::Checkmate => "被将死",
            Reason::Stalemate => "被困毙",
            Reason::PerpetualCheck => "长将",
            Reason::PerpetualChase => "长捉",
            Reason::PerpetualMateThreat => "长杀",
            Reason::PerpetualAttack => "长打",
            Reason::Repetition => "局面重复",
            Reason::MoveLimit => "达到自然限着",
            Reason::NoAttackers => "双方均无进攻子力",
        };
        let chinese = match outcome.loser {
            Some(loser) => format!("{}{reason}，判负", self.side(loser)),
            None => format!("{reason}，判和"),
        };
        self.pick(outcome.to_string(), chinese)
    }
}

/// One sentence that gives the grounds for the verdict, or for there being none.
pub(super) fn explanation(language: Language, game: &Game, grounds: &Grounds) -> String {
    let Some(outcome) = grounds.outcome else { return no_verdict(language, grounds) };
    let loser = outcome.loser.map_or("", |loser| language.side(loser));
    let limit = game.rules().move_limit;
    let (english, chinese) = match outcome.reason {
        Reason::Checkmate => (
            format!("{loser} is in check and has no legal move."),
            format!("{loser}被将军，无法应将。"),
        ),
        Reason::Stalemate => {
            (format!("{loser} has no legal move, which loses."), format!("{loser}无子可动。"))
        }
        Reason::MoveLimit => (
            format!("Each side has made {limit} moves without a capture."),
            format!("连续{limit}回合双方均未吃子。"),
        ),
        Reason::NoAttackers => (
            "Neither side has a piece that can cross the river.".to_owned(),
            "双方都没有能过河的棋子。".to_owned(),
        ),
        _ if game.rules().set == RuleSet::Lenient => {
            return count(language, game, grounds, outcome);
        }
        _ => return repetition(language, game.rules().set, grounds, outcome),
    };
    language.pick(english, chinese)
}

fn no_verdict(language: Language, grounds: &Grounds) -> String {
    match grounds.next_lap.map(|outcome| language.outcome(outcome)) {
        Some(outcome) => language.pick(
            format!("The position has stood twice. If the same moves are played again: {outcome}."),
            format!("同一局面已出现两次。若再循环一次：{outcome}。"),
        ),
        None => language.pick("No verdict is due.", "尚无需裁决。").to_owned(),
    }
}

fn count(language: Language, game: &Game, grounds: &Grounds, outcome: Outcome) -> String {
    let color = outcome.loser.unwrap_or(Color::Red);
    let is_check = outcome.reason == Reason::PerpetualCheck;
    let class = if is_check { Class::Check } else { Class::Chase };
    let classes = &grounds.sides[color.index()].classes;
    let (count, window) = (classes.iter().filter(|&&it| it == class).count(), classes.len());
    let (side, class) = (language.side(color), language.class(class));
    let threshold = game.rules().lenient_threshold;
    language.pick(
        format!("{count} of {side}'s last {window} moves were {class}s, and {threshold} lose."),
        format!("{side}最近{window}着中有{count}着是{class}，达到{threshold}着即判负。"),
    )
}

fn repetition(language: Language, set: RuleSet, grounds: &Grounds, outcome: Outcome) -> String {
    let first = outcome.loser.unwrap_or(Color::Red);
    let [one, mut other] = [first, !first]
        .map(|color| side_conduct(language, set, color, &grounds.sides[color.index()]));
    let both_offend = grounds.sides.iter().all(|side_conduct| side_conduct.offends);
    // Of two Asian chases, one is the lighter only by being passive.
    if set == RuleSet::Asian && both_offend && outcome.reason == Reason::PerpetualChase {
        other += language.pick(
            " (but only by spoiling its protection, which weighs less)",
            "（仅以断根成捉，情节较轻）",
        );
    }
    let side = language.side(first);
    let (english, chinese) = match (outcome.loser, both_offend) {
        (Some(_), false) => (format!("{side} must vary"), format!("{side}变着，不变作负")),
        (Some(_), true) => (
            format!("{side}'s offence is the heavier, so {side} must vary"),
            format!("{side}犯例较重，应由{side}变着，不变作负"),
        ),
        (None, false) => {
            ("neither side is at fault".to_owned(), "双方均为允许着法，不变作和".to_owned())
        }
        (None, true) => {
            ("the offences weigh the same".to_owned(), "双方犯例相当，不变作和".to_owned())
        }
    };
    language.pick(format!("{one}; {other}; {english}."), format!("{one}；{other}；{chinese}。"))
}

/// What one side did throughout the cycle.
fn side_conduct(
    language: Language,
    set: RuleSet,
    color: Color,
    side_conduct: &SideConduct,
) -> String {
    let side = language.side(color);
    let classes = [Class::Check, Class::MateThreat, Class::Chase, Class::Idle];
    let classes: Vec<_> =
        classes.into_iter().filter(|it| side_conduct.classes.contains(it)).collect();
    let (english, chinese) = match (classes.as_slice(), side_conduct.perpetual_chase) {
        ([Class::Idle], _) => (format!("{side}'s moves are idle"), format!("{side}均为闲着")),
        ([Class::Check], _) => (format!("{side} checks on every move"), format!("{side}长将")),
        ([Class::MateThreat], _) => {
            (format!("{side} threatens mate on every move"), format!("{side}长杀"))
        }
        ([Class::Chase], Some(it)) => perpetual_chase(language, color, it),
        ([Class::Chase], None) => {
            (format!("{side} chases different pieces in turn"), format!("{side}轮流捉不同的子"))
        }
        _ => {
            let names: Vec<_> = classes.iter().map(|&class| language.class(class)).collect();
            (
                format!("{side} alternates {}", names.join(" and ")),
                format!("{side}一{}", names.join("一")),
            )
        }
    };
    let remark = if side_conduct.is_partly_joint && side_conduct.offends {
        language.pick(" (with a joint chase, which weighs less)", "（含联合捉子，情节较轻）")
    } else if set == RuleSet::Asian && !side_conduct.offends && !classes.contains(&Class::Idle) {
        language.pick(", which is allowed", "，属允许着法")
    } else {
        ""
    };
    language.pick(english, chinese) + remark
}

fn perpetual_chase(
    language: Language,
    color: Color,
    perpetual_chase: PerpetualChase,
) -> (String, String) {
    let side = language.side(color);
    let victim = language.piece(Piece::new(!color, perpetual_chase.victim));
    let is_unprotected = perpetual_chase.means == Some(Means::Unprotected);
    let root = if is_unprotected { language.pick("unprotected ", "无根") } else { "" };
    match perpetual_chase.attacker.map(|kind| language.piece(Piece::new(color, kind))) {
        Some(attacker) => (
            format!("{side}'s {attacker} chases the {root}{victim} on every move"),
            format!("{side}用{attacker}长捉{root}{victim}"),
        ),
        None => (
            format!("{side} chases the {root}{victim} on every move"),
            format!("{side}长捉{root}{victim}"),
        ),
    }
}
