//! A side, as the value of a flag.

use crate::board::Color;

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
pub enum Side {
    #[value(aliases = ["红", "红方", "紅", "紅方"])]
    Red,
    #[value(aliases = ["黑", "黑方"])]
    Black,
}

impl Side {
    pub fn color(self) -> Color {
        match self {
            Self::Red => Color::Red,
            Self::Black => Color::Black,
        }
    }
}
