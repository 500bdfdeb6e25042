//! What one move does, in words.

use super::Language;
use crate::board::Position;
use crate::record::Notation;
use crate::rules::{Class, Conduct, Excuse, Exemption, Means, Threat};

/// The grounds for the class of the move that led to `after`; empty for a plain waiting move.
pub(super) fn explanation(
    language: Language,
    notation: Notation,
    after: &Position,
    conduct: &Conduct,
) -> String {
    let threats =
        conduct.threats.iter().map(|it| threat(language, notation, after, conduct.class, it));
    let exemptions = conduct.exemptions.iter().map(|it| exemption(language, after, it));
    threats.chain(exemptions).collect::<Vec<_>>().join(language.pick("; ", "；"))
}

fn threat(
    language: Language,
    notation: Notation,
    after: &Position,
    class: Class,
    threat: &Threat,
) -> String {
    let [piece, victim] = [threat.attacker, threat.victim].map(|at| language.piece_on(after, at));
    let mut passed = *after;
    passed.pass();
    let first = notation.write(&passed, threat.first);
    let (english, chinese) = match threat.means {
        Means::King if class == Class::Check => {
            (format!("the {piece} checks the {victim}"), format!("{piece}将军"))
        }
        Means::King => (
            format!("the {piece} threatens mate, beginning with {first}"),
            format!("{piece}要杀，下一着{first}"),
        ),
        Means::Unprotected => (
            format!("the {piece} chases the unprotected {victim}"),
            format!("{piece}捉无根的{victim}"),
        ),
        Means::Outweighs => (
            format!("the {piece} chases the {victim}, which is worth more"),
            format!("{piece}捉价值更高的{victim}"),
        ),
        Means::Joint => (
            format!(
                "the {piece} chases the {victim} with other pieces' help, beginning with {first}"
            ),
            format!("{piece}与他子联合捉{victim}，下一着{first}"),
        ),
        Means::Checks => (
            format!("the {piece} would win the {victim} by checks, beginning with {first}"),
            format!("{piece}可照将抽吃{victim}，下一着{first}"),
        ),
        Means::JointChecks => (
            format!(
                "the {piece} and other pieces would win the {victim} by checks, beginning with {first}"
            ),
            format!("{piece}与他子联合，可照将抽吃{victim}，下一着{first}"),
        ),
    };
    language.pick(english, chinese)
}

fn exemption(language: Language, after: &Position, exemption: &Exemption) -> String {
    let [piece, enemy] = [exemption.piece, exemption.enemy].map(|at| language.piece_on(after, at));
    let (english, chinese) = match exemption.excuse {
        Excuse::Block => {
            let english = format!("a block: the {piece} stands in the way of the {enemy}");
            return language.pick(english, format!("拦：{piece}拦{enemy}"));
        }
        Excuse::ExchangeOffer => {
            let english = format!("an exchange offer: the {enemy} may take the {piece} first");
            return language.pick(english, format!("兑：{piece}邀兑{enemy}"));
        }
        Excuse::Protected => ("which is protected", "但该子有根"),
        Excuse::Costly => {
            ("but taking it would lose material or allow mate", "但吃子后会失子或被杀")
        }
        Excuse::Standing => {
            ("which could be won before the move too", "但走子前已可得子，不是新的捉")
        }
        Excuse::KingOrPawn => ("but a king or pawn may chase", "但帅（将）、兵（卒）允许长捉"),
        Excuse::HomePawn => ("which has not crossed the river", "但未过河的兵（卒）不算子力"),
        Excuse::LoneDefender => ("but only in defending against mate", "但属单子占据防守要点"),
        Excuse::KingEvasion => ("but only as the king leaves check", "但属帅（将）应将"),
        Excuse::Capture => ("but a capture is no chase", "但吃子不算捉"),
    };
    language.pick(
        format!("the {piece} attacks the {enemy}, {english}"),
        format!("{piece}攻击{enemy}，{chinese}"),
    )
}
