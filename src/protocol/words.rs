//! Words, numbers and names, read loosely.

/// The most characters of input that a message quotes.
const MAX_QUOTED: usize = 24;

/// The words of some text. Any blank or control character parts them.
#[derive(Clone, Copy)]
pub struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text)
    }

    /// The text that is still unread.
    pub fn rest(self) -> &'a str {
        self.0.trim_start_matches(is_gap)
    }

    /// Reads the next word if it passes `test`.
    pub fn next_if(&mut self, test: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        let mut ahead = *self;
        ahead.next().filter(|word| test(word)).inspect(|_| *self = ahead)
    }

    /// Reads the next word if it is `keyword`.
    pub fn accept(&mut self, keyword: &str) -> bool {
        self.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some()
    }

    /// The text before `keyword` and the text after it.
    pub fn around(mut self, keyword: &str) -> Option<(&'a str, &'a str)> {
        let whole = self.rest();
        let word = self.find(|word| word.eq_ignore_ascii_case(keyword))?;
        Some((&whole[..whole.len() - self.0.len() - word.len()], self.rest()))
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest();
        let word;
        (word, self.0) = text.split_at(text.find(is_gap).unwrap_or(text.len()));
        (!word.is_empty()).then_some(word)
    }
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || letter == '\u{feff}'
}

/// A number of any size, perhaps with a fraction.
pub fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|_| word.bytes().any(|byte| byte.is_ascii_digit()))
}

pub fn truth(word: &str) -> Option<bool> {
    match word.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// Whether two names differ only in case, blanks and underscores.
pub fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|&c| c != '_' && !is_gap(c)).map(|c| c.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// A little of the input, for a message. Some GUIs look for their keywords anywhere in a line, so
/// text that holds one is not repeated.
pub fn quoted(text: &str) -> String {
    const KEYWORDS: [&str; 6] = ["bestmove", "uciok", "ucciok", "readyok", "depth", "pophash"];
    let shown: String = Words::new(text).flat_map(str::chars).take(MAX_QUOTED).collect();
    let is_safe = !KEYWORDS.iter().any(|keyword| shown.contains(keyword));
    format!("'{}'", if is_safe { &shown } else { "..." })
}
