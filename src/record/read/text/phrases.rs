//! Words by which prose shows that the moves beside it were not played.

use crate::record::has_chinese_move;

/// Whether prose ends in a clause such as 如改走 or "better is", so that the next move was not played.
pub fn introduces_alternative(text: &str) -> bool {
    const CHINESE: &str = "另 变着 變著 變着 改走 也可 亦可 还可 還可 又如 如果 如走 若 应走 應走 不如 或 参考 參考 伏 准备 準備 \
                           通常 一般 常见 常見 多走 以往";
    const LATIN: &str = "alternative alternatively alternatives another also better could if instead might or \
                         threatening threatens variation usually normally often commonly typically theory \
                         biến hoặc khác nếu thường";
    const PLAYED: [&str; 4] = ["实战", "實戰", "game", "thực"];
    const LATIN_WORDS: usize = 5;
    let text = text.trim_end_matches([':', '：', ',', '，', ' ']).to_lowercase();
    let clause =
        text.rsplit(['。', '，', '；', '！', '.', ',', ';', '!']).next().unwrap_or_default();
    let mut last_words = clause.rsplit(|c: char| !c.is_alphabetic()).take(LATIN_WORDS);
    let is_named = CHINESE.split(' ').any(|word| clause.contains(word))
        || last_words.any(|word| LATIN.split(' ').any(|known| known == word));
    is_named && !PLAYED.iter().any(|word| clause.contains(word))
}

/// Whether a line of prose says that the moves on the next line were not played.
pub fn is_lead_in(text: &str) -> bool {
    const ENDINGS: &str = ": ： 走法 着法 著法 变着 變著 变化 變化 走 下 是 为 為 played play plays continues continue goes is alternatively instead variation";
    let text = text.trim().to_lowercase();
    ENDINGS.split(' ').any(|end| text.ends_with(end))
        && introduces_alternative(&text)
        && !is_heading(&text)
}

/// Whether prose goes on a sentence whose subject is the move before it: 也很常见, "is sharper".
pub fn is_predicate(text: &str) -> bool {
    const CHINESE: [char; 9] = ['是', '也', '亦', '则', '則', '较', '較', '更', '的'];
    const LATIN: [&str; 10] =
        ["would", "could", "might", "may", "can", "will", "should", "had", "là", "cũng"];
    let word = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_verb = word.ends_with('s') && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let goes_on = text[word.len()..].contains(char::is_alphanumeric);
    // In 也可卒7进1, the move that was not played is the second.
    let clause = text.split(['。', '，', '；']).next().unwrap_or_default();
    let names_other_move = introduces_alternative(clause) && has_chinese_move(clause);
    (text.starts_with(CHINESE) && !names_other_move)
        || ((is_verb || LATIN.contains(&word)) && goes_on)
}

/// Whether a line heads a game: 第二局, "Game 2".
pub fn is_heading(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let is_numbered = |rest: &str| rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
    text.strip_prefix('第')
        .is_some_and(|rest| rest.chars().take(5).any(|c| matches!(c, '局' | '盘' | '盤')))
        || ["game", "ván"].iter().filter_map(|word| text.strip_prefix(word)).any(is_numbered)
}
