//! Results as people write them: `1-0`, 红先胜, 黑方超时判负, `Black resigns`.

use crate::board::Color;
use crate::record::GameResult;
use crate::record::notation::narrow;

/// In bytes. Longer text is a sentence, whatever its words.
pub const LONGEST: usize = 60;

#[derive(Clone, Copy)]
enum Meaning {
    Side(Color),
    /// 先: Red, unless a side has been named, as in 黑先胜.
    FirstPlayer,
    Wins,
    Loses,
    /// Names the loser, unless the winner is named as well.
    Forfeit,
    Draw,
    Cause,
    Nothing,
}

/// A word comes before any other that it begins with.
const WORDS: [(&str, Meaning); 9] = [
    (
        "bytimeout bytime ontime byresignation bycheckmate bymate byforfeit byagreement byrepetition \
      长将 长捉 违例 犯规 绝杀 同意 协议 自然限着 余着从略",
        Meaning::Cause,
    ),
    ("红 red white đỏ", Meaning::Side(Color::Red)),
    ("黑 black đen", Meaning::Side(Color::Black)),
    ("先手 先", Meaning::FirstPlayer),
    ("胜出 胜利 胜 赢 wins win won thắng", Meaning::Wins),
    (
        "认输 认负 投子 超时 弃权 被将死 被困毙 resigns resigned forfeits timedout ischeckmated \
      checkmated ismated xinthua",
        Meaning::Forfeit,
    ),
    ("负 输 败 loses lost thua", Meaning::Loses),
    ("和局 和 平局 drawn draw hòa hoà", Meaning::Draw),
    (
        "双方 方 棋 判 获 告 取 作 议 言 成 因 中盘 至此 结果 最终 终局 thegame game agreed",
        Meaning::Nothing,
    ),
];

/// The result that the whole of `text` states.
pub fn result_for(text: &str) -> Option<GameResult> {
    read(text).map(|(result, _)| result)
}

/// Whether `text` says no more than a result, so that nothing is lost with it.
pub fn is_bare_result(text: &str) -> bool {
    read(text).is_some_and(|(_, has_cause)| !has_cause)
}

/// The result, and whether a cause is given.
fn read(text: &str) -> Option<(GameResult, bool)> {
    if text.len() > LONGEST {
        return None;
    }
    let text = text.trim_end_matches(['.', '!', '！', '。', ' ']).to_lowercase();
    let text: String = text.chars().filter(|c| !" ,，()（）".contains(*c)).map(simplify).collect();
    let code = match text.as_str() {
        "1-0" | "2-0" => GameResult::RedWins,
        "0-1" | "0-2" => GameResult::BlackWins,
        "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" => GameResult::Draw,
        "*" | "未知" => GameResult::Unknown,
        words => return read_words(words),
    };
    Some((code, false))
}

fn read_words(mut text: &str) -> Option<(GameResult, bool)> {
    let (mut side, mut stated, mut forfeit, mut has_cause) = (None, None, None, false);
    while !text.is_empty() {
        let (meaning, rest) = WORDS.iter().find_map(|&(words, meaning)| {
            Some((meaning, words.split(' ').find_map(|word| text.strip_prefix(word))?))
        })?;
        let result = match meaning {
            Meaning::Wins => Some(GameResult::lost_by(!side?)),
            Meaning::Loses => Some(GameResult::lost_by(side?)),
            Meaning::Draw => Some(GameResult::Draw),
            _ => None,
        };
        if result.is_some_and(|result| *stated.get_or_insert(result) != result) {
            return None;
        }
        match meaning {
            Meaning::Side(color) => side = Some(color),
            Meaning::FirstPlayer => side = side.or(Some(Color::Red)),
            Meaning::Forfeit => (forfeit, has_cause) = (side.map(GameResult::lost_by), true),
            Meaning::Cause => has_cause = true,
            _ => {}
        }
        text = rest;
    }
    Some((stated.or(forfeit)?, has_cause))
}

fn simplify(c: char) -> char {
    const TRADITIONAL: &str = "紅勝負認輸時棄權將斃敗贏雙獲議盤結終長違規絕殺協:";
    const SIMPLIFIED: &str = "红胜负认输时弃权将毙败赢双获议盘结终长违规绝杀协-";
    let c = narrow(c);
    TRADITIONAL.chars().zip(SIMPLIFIED.chars()).find(|pair| pair.0 == c).map_or(c, |pair| pair.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_give_the_winner() {
        let cases = [
            (
                Some(GameResult::RedWins),
                "红先胜|先胜|黑先负|黑方超时判负|黑方認輸|紅方超時勝|黑方超时，红方获胜|Red wins.|Black resigns|Red wins on time|Đỏ thắng",
            ),
            (
                Some(GameResult::BlackWins),
                "红先黑胜|先负|黑先胜|红方长将判负|红超时|Black won by resignation|0:1",
            ),
            (Some(GameResult::Draw), "和|红先和|双方同意和棋|Draw agreed|½-½"),
            (None, "红方|红胜势|胜|红胜黑胜|Red wins a horse|drawing|"),
        ];
        for (result, phrases) in cases {
            phrases.split('|').for_each(|text| assert_eq!(result_for(text), result, "{text}"));
        }
    }
}
