//! `chuhe judge`.

mod json;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::input::{Games, Source};
use super::language_args::LanguageArgs;
use super::rules_args::RulesArgs;
use crate::board::START_FEN;
use crate::explain::{Judgement, Language, unplayable_move};
use crate::record::{Notation, read_move};
use crate::rules::Game;

const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// Rule on the position after the last move, and say why
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe judge --fen \"4k4/9/1c7/9/9/R8/9/9/9/3K5 w\" \
    --moves \"a4b4 b7a7 b4a4 a7b7 a4b4 b7a7 b4a4 a7b7\" --all-rules")]
pub struct Args {
    /// Record files or folders, or - for standard input
    #[arg(value_name = "FILE", conflicts_with = "fen")]
    files: Vec<PathBuf>,
    /// The position in which the moves begin [default: the start]
    #[arg(long, default_value = START_FEN, hide_default_value = true)]
    fen: String,
    /// The moves, in any notation, with spaces between them; they follow those of FILE
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,
    #[command(flatten)]
    rules: RulesArgs,
    /// Show the three rule sets side by side
    #[arg(long, conflicts_with = "set")]
    all_rules: bool,
    #[command(flatten)]
    language: LanguageArgs,
    /// How moves are written: iccs, wxf, chinese or traditional [default: by language]
    #[arg(long)]
    notation: Option<Notation>,
    /// Print one JSON object for each game and rule set
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (rules, language) = (args.rules.rules()?, args.language.language());
    let mut out = BufWriter::new(io::stdout().lock());
    let moves = args.moves.join(" ");
    if args.files.is_empty() {
        let start = args.fen.parse().map_err(|error| anyhow!(language.bad_fen(error)))?;
        let mut game = Game::new(start, rules);
        play(&mut game, &moves, language)?;
        return report(&mut out, args, game, None);
    }
    let mut games = Games::new(&args.files).in_language(language);
    while let Some((source, record)) = games.next() {
        let mut game = record.to_game(args.rules.rules_of(&record)?);
        match play(&mut game, &moves, language) {
            Ok(()) => report(&mut out, args, game, Some(&source))?,
            Err(error) => games.fail(source, error),
        }
    }
    games.finish()
}

fn report(out: &mut impl Write, args: &Args, game: Game, source: Option<&Source>) -> Result<()> {
    let language = args.language.language();
    let judgements = if args.all_rules {
        Judgement::under_every_set(&game, language)
    } else {
        vec![Judgement::new(game, language)]
    };
    let notation = args.notation.unwrap_or(language.notation());
    let lines: Vec<_> = match judgements.as_slice() {
        all if args.json => {
            all.iter().map(|it| json::of(it, source, notation).to_string()).collect()
        }
        [only] => only.lines(notation),
        all => Judgement::side_by_side(all, notation),
    };
    match source.filter(|_| !args.json) {
        Some(source) => writeln!(out, "{source}\n{}\n", lines.join("\n"))?,
        None => writeln!(out, "{}", lines.join("\n"))?,
    }
    Ok(out.flush()?)
}

/// Move numbers, commas and the result, as in a pasted score, are passed over.
pub(super) fn play(game: &mut Game, moves: &str, language: Language) -> Result<()> {
    for word in moves.split(|c: char| c.is_whitespace() || matches!(c, ',' | '，')) {
        let after_number = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let text = after_number
            .strip_prefix(['.', '、'])
            .map_or(word, |rest| rest.trim_start_matches('.'));
        if !text.is_empty() && !RESULTS.contains(&text) {
            let mv = read_move(game.position(), text).map_err(|error| {
                anyhow!(unplayable_move(language, game.position(), text, error))
            })?;
            game.play(mv)?;
        }
    }
    Ok(())
}
