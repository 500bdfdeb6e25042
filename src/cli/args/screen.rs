//! The flags for how a board in the terminal looks.

use clap::{ColorChoice, ValueEnum};

use super::wording::WordingArgs;
use crate::explain::Language;
use crate::play::Screen;

#[derive(clap::Args)]
pub struct ScreenArgs {
    #[command(flatten)]
    wording: WordingArgs,
    /// How pieces are drawn [default: by language]
    #[arg(long)]
    pieces: Option<Pieces>,
    /// Whether to use colour
    #[arg(long, alias = "colour", value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pieces {
    Chinese,
    Latin,
}

impl ScreenArgs {
    pub fn screen(&self) -> Screen {
        let language = self.wording.language();
        Screen {
            language,
            notation: self.wording.notation(),
            pieces: match self.pieces {
                Some(Pieces::Chinese) => Language::Chinese,
                Some(Pieces::Latin) => Language::English,
                None => language,
            },
            is_coloured: match self.color {
                ColorChoice::Auto => console::colors_enabled(),
                ColorChoice::Always => true,
                ColorChoice::Never => false,
            },
        }
    }
}
