//! The flags for text: its language, notation and encoding, or JSON in its place.

use crate::explain::Language;
use crate::record::{Encoding, Notation};

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct LanguageArgs {
    /// The language of explanations, en or zh [default: that of the system]
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<Language>,
}

impl LanguageArgs {
    pub fn language(&self) -> Language {
        self.lang.unwrap_or_else(system_language)
    }
}

#[derive(clap::Args)]
pub struct WordingArgs {
    #[command(flatten)]
    language: LanguageArgs,
    /// How moves are written: iccs, wxf, chinese, traditional or vietnamese [default: by language]
    #[arg(long)]
    pub notation: Option<Notation>,
}

impl WordingArgs {
    pub fn language(&self) -> Language {
        self.language.language()
    }

    pub fn notation(&self) -> Notation {
        self.notation.unwrap_or_else(|| self.language().notation())
    }
}

#[derive(clap::Args)]
pub struct JsonArg {
    /// Print JSON, one object a line
    #[arg(id = "json", long = "json")]
    pub is_wanted: bool,
}

#[derive(clap::Args, Clone, Copy)]
pub struct EncodingArg {
    /// The encoding of the input, such as gbk, big5 or utf-16le [default: told from its content]
    #[arg(id = "input_encoding", long = "input-encoding", value_name = "NAME")]
    pub given: Option<Encoding>,
}

pub fn system_language() -> Language {
    sys_locale::get_locale().and_then(|locale| locale.parse().ok()).unwrap_or_default()
}
