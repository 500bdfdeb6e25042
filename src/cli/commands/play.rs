//! `chuhe play`.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::board::Color;
use crate::cli::args::data_folder;
use crate::cli::args::position::{FenArg, Side};
use crate::cli::args::rules::RulesArgs;
use crate::cli::args::screen::ScreenArgs;
use crate::cli::args::tables::{TablesArg, name_faults};
use crate::cli::args::wording::EncodingArg;
use crate::cli::io::keyboard::{Keyboard, converse};
use crate::cli::io::streams::{Stdout, print};
use crate::explain::Language;
use crate::play::{
    Folder, GameSettings, Opponent, Player, Screen, TerminalGame, list_games, list_results,
};
use crate::rules::{Game, Rules};
use crate::search::Skill;

const DEFAULT_LEVEL: &str = "amateur";

/// Play in the terminal, against the engine or another person
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  chuhe play --level novice\n  \
    chuhe play evening --side black --level 高手\n  chuhe play --player Lin --opponent Wang")]
pub struct Args {
    /// The game to resume, or to begin under this name [default: the latest unfinished one]
    name: Option<String>,
    /// List the saved games, and play none
    #[arg(long, conflicts_with_all = ["name", "stats"])]
    list: bool,
    /// Show wins, draws and losses by player and level, and play no game
    #[arg(long, conflicts_with = "name")]
    stats: bool,
    /// The folder of saved games [default: chuhe/games in your data folder]
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten, next_help_heading = "A new game")]
    settings: NewGameArgs,
    #[command(flatten, next_help_heading = "The engine")]
    engine: EngineArgs,
    #[command(flatten, next_help_heading = "The screen")]
    screen: ScreenArgs,
}

#[derive(clap::Args)]
struct NewGameArgs {
    /// 0 to 20, or beginner, novice, amateur, club, expert or master [default: amateur]
    #[arg(long, conflicts_with_all = ["two_players", "opponent"])]
    level: Option<Skill>,
    /// Your side [default: red]
    #[arg(long, ignore_case = true)]
    side: Option<Side>,
    /// Your name, under which the result is counted [default: your user name]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Two people play at this keyboard
    #[arg(long)]
    two_players: bool,
    /// The second person's name; it implies --two-players
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
    #[command(flatten)]
    start: FenArg,
    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(clap::Args)]
struct EngineArgs {
    /// The longest that it thinks about a move
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u32,
    /// Makes its choices repeatable, below level 20
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// An opening book to play from, at any level, instead of the built-in one
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    #[command(flatten)]
    tables: TablesArg,
}

pub fn run(args: &Args) -> Result<()> {
    let screen = args.screen.screen();
    let path = args.dir.clone().or_else(|| Some(data_folder()?.join("games")));
    let path = path.context("cannot find your data folder; name one with --dir")?;
    let folder = Folder { path, language: screen.language };
    if args.list || args.stats {
        let table = if args.list { list_games(&folder)? } else { list_results(&folder)? };
        return Ok(print(table)?);
    }
    converse(args.encoding.given, |keyboard| play(args, folder, screen, keyboard))
}

fn play(args: &Args, folder: Folder, screen: Screen, keyboard: &mut Keyboard) -> Result<()> {
    let EngineArgs { movetime, seed, book, tables } = &args.engine;
    let tables = tables.open()?;
    let opponent = Opponent::new(
        Duration::from_millis((*movetime).into()),
        *seed,
        book.as_deref(),
        tables.clone(),
    )?;
    let settings = args.settings.settings(screen.language)?;
    let name = args.name.as_deref();
    let settings = (settings, args.settings.are_chosen()?);
    let mut session = TerminalGame::start(folder, name, settings, opponent, screen, Stdout)?;
    keyboard.each_line(&mut session, TerminalGame::prompt, TerminalGame::handle_line)?;
    name_faults(&tables);
    session.finish()
}

impl NewGameArgs {
    fn settings(&self, language: Language) -> Result<GameSettings> {
        let person = |name: Option<String>, otherwise: &str| {
            let name = name.map(|name| name.replace(char::is_control, " ").trim().to_owned());
            Player::Person(name.filter(|name| !name.is_empty()).unwrap_or(otherwise.into()))
        };
        let user = || ["USER", "USERNAME"].iter().find_map(|variable| env::var(variable).ok());
        let own = person(self.player.clone().or_else(user), "Player");
        let other = match self.two_players || self.opponent.is_some() {
            true => person(self.opponent.clone(), "Guest"),
            false => Player::Engine(self.level.map_or_else(|| DEFAULT_LEVEL.parse(), Ok)?),
        };
        let is_red = self.side.is_none_or(|side| side.color() == Color::Red);
        let players = if is_red { [own, other] } else { [other, own] };

        let start = self.start.position(language)?;
        let rules = self.rules.rules()?;
        if let Some(outcome) = Game::new(start, rules).outcome() {
            let over = language.pick("the game is over in that position: ", "该局面已是终局：");
            bail!("{over}{}", language.outcome(outcome));
        }
        Ok(GameSettings { players, start, rules })
    }

    fn are_chosen(&self) -> Result<bool> {
        Ok(self.level.is_some()
            || self.side.is_some()
            || self.two_players
            || self.player.is_some()
            || self.opponent.is_some()
            || self.start.is_given()
            || self.rules.rules()? != Rules::default())
    }
}
