//! The choice of language.

use std::str::FromStr;

use thiserror::Error;

use crate::record::Notation;

/// A language in which things are explained.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// `en`
    #[default]
    English,
    /// `zh`, in simplified characters.
    Chinese,
}

/// A name that is no [`Language`]'s.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("unknown language; choose en or zh")]
#[non_exhaustive]
pub struct UnknownLanguage;

impl Language {
    /// The one of two wordings that is in this language.
    pub(crate) fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }

    /// How its readers expect moves to be written.
    pub(crate) fn notation(self) -> Notation {
        self.pick(Notation::Iccs, Notation::Chinese)
    }
}

/// Reads a code or a name, or a whole locale such as `zh_CN.UTF-8` or `en-GB`.
impl FromStr for Language {
    type Err = UnknownLanguage;

    fn from_str(name: &str) -> Result<Self, UnknownLanguage> {
        let code = name.split(['-', '_', '.', '@']).next().unwrap_or(name);
        match code.to_ascii_lowercase().as_str() {
            "en" | "english" => Ok(Self::English),
            "zh" | "cn" | "chinese" | "中文" => Ok(Self::Chinese),
            _ => Err(UnknownLanguage),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_locales_of_unix_and_windows() {
        for name in ["zh", "ZH", "zh_CN.UTF-8", "zh-Hant-TW", "中文"] {
            assert_eq!(name.parse(), Ok(Language::Chinese), "{name}");
        }
        assert_eq!("en-GB".parse(), Ok(Language::English));
        assert_eq!("zu_ZA".parse::<Language>(), Err(UnknownLanguage));
    }
}
