//! The flag that chooses the language, shared by every command that explains something.

use crate::explain::Language;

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

pub fn system_language() -> Language {
    sys_locale::get_locale().and_then(|locale| locale.parse().ok()).unwrap_or_default()
}
