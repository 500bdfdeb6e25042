//! The flags that choose whose moves in a game count.

use super::position::Side;
use crate::board::Color;
use crate::explain::{Language, printable};
use crate::library::plain;
use crate::record::Record;

#[derive(clap::Args)]
pub struct PlayerArgs {
    /// Take only this side's moves
    #[arg(long)]
    side: Option<Side>,
    /// Take only the moves of a player whose name contains this
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

impl PlayerArgs {
    /// What to say if no game had a side to take.
    pub fn absence(&self, language: Language) -> Option<String> {
        let name = printable(self.player.as_deref()?);
        let (english, chinese) =
            if self.side.is_some() { (" on that side", "该方") } else { ("", "") };
        Some(language.pick(
            format!("no game has a player{english} whose name contains \"{name}\""),
            format!("没有一局的{chinese}棋手姓名含有“{name}”"),
        ))
    }

    pub fn sides_in(&self, record: &Record) -> Vec<Color> {
        let is_wanted = |&color: &Color| {
            let name = || record.tags.get(&color.to_string()).map(plain).unwrap_or_default();
            self.side.is_none_or(|side| side.color() == color)
                && self.player.as_ref().is_none_or(|player| name().contains(&plain(player)))
        };
        Color::ALL.into_iter().filter(is_wanted).collect()
    }
}
