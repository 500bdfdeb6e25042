//! The flags that decide the games of self-play.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use super::resources::NetArg;
use super::rules::RulesArgs;
use super::share;
use super::tables::open_folder;
use super::wording::EncodingArg;
use crate::cli::io::input::Games;
use crate::tables::Tables;
use crate::train::selfplay::{Recipe, Starts};

#[derive(clap::Args)]
pub struct RecipeArgs {
    /// Decides the games; give each job its own
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Nodes after which a move's search starts no new iteration
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    /// Games whose early positions and endings the new ones begin in
    #[arg(long, value_name = "FILE")]
    starts: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    /// The last ply of those games that counts as early
    #[arg(long, value_name = "N", default_value_t = 30)]
    start_plies: usize,
    /// The share of starts that are endings: those of --starts, and random ones
    #[arg(long, value_name = "SHARE", default_value_t = 0.15, value_parser = share)]
    endings: f32,
    /// A folder of endgame tables to end games by, beside the built-in ones
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    net: NetArg,
    #[command(flatten)]
    rules: RulesArgs,
}

impl RecipeArgs {
    pub fn recipe(&self) -> Result<Recipe> {
        Ok(Recipe {
            network: self.net.load()?,
            tables: self.tables.as_deref().map_or_else(|| Ok(Tables::built_in()), open_folder)?,
            rules: self.rules.rules()?,
            starts: self.read_starts()?,
            soft_nodes: self.nodes,
            seed: self.seed,
        })
    }

    fn read_starts(&self) -> Result<Starts> {
        let mut starts = Starts::new(self.endings);
        if !self.starts.is_empty() {
            let mut games = Games::new(&self.starts).in_encoding(self.encoding.given);
            for (_, record) in &mut games {
                starts.add(*record.start(), record.moves().collect(), self.start_plies);
            }
            games.finish()?;
        }
        Ok(starts)
    }
}
