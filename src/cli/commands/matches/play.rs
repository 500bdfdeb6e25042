//! `chuhe match` with no further command: plays.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;

use super::live::Live;
use super::{ResultArgs, engines, open_to_append, pgn};
use crate::arena::{
    Adjudication, DrawRule, Header, Match, MatchFile, Openings, Part, ResignRule, Schedule, Sprt,
    Standings, Summary,
};
use crate::cli::args::rules::RulesArgs;
use crate::cli::args::tables::{name_faults, open_folder};
use crate::cli::args::wording::EncodingArg;
use crate::cli::io::input::Games;
use crate::cli::io::interruption::Interruption;
use crate::cli::io::streams::print_note;
use crate::client::{ClientSettings, Profile, Transcript};
use crate::rules::Rules;
use crate::tables::Tables;

const DEFAULT_GAMES: u32 = 100;
const MAX_CONCURRENCY: i64 = 1024;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    engines: engines::Args,
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten, next_help_heading = "Rules")]
    rules: RulesArgs,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
    #[command(flatten)]
    results: ResultArgs,
    /// Keep the games in a match file, to resume or add up later
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Go on with the match file if it exists
    #[arg(long, requires = "output")]
    resume: bool,
    #[command(flatten)]
    pgn: pgn::Args,
    /// Append every line to and from the engines to a file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Games")]
struct GameArgs {
    /// Games for each pairing, rounded up to even [default: 100; with --sprt, until it ends]
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Games played at the same time
    #[arg(short = 'j', long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=MAX_CONCURRENCY))]
    concurrency: u16,
    /// The first engine plays each of the others, instead of all playing all
    #[arg(long)]
    gauntlet: bool,
    /// Game records, EPD, or a FEN or moves on each line [default: the built-in set]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    /// Cut each opening to this many plies
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    /// Decides the order of the openings; 0 keeps the file's order
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Play only the Kth of N shares of the match, which have no round in common
    #[arg(long, value_name = "K/N", default_value = "1/1", hide_default_value = true)]
    part: Part,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Adjudication")]
struct AdjudicationArgs {
    /// A side loses when both engines see it this far behind
    #[arg(long, value_name = "SCORE", value_parser = value_parser!(u16).range(1..))]
    resign_score: Option<u16>,
    /// ... for this many moves each
    #[arg(long, value_name = "MOVES", default_value_t = 3, requires = "resign_score")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    resign_moves: u16,
    /// A game is drawn when both engines score within this of zero
    #[arg(long, value_name = "SCORE")]
    draw_score: Option<u16>,
    /// ... for this many moves each
    #[arg(long, value_name = "MOVES", default_value_t = 8, requires = "draw_score")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    draw_moves: u16,
    /// ... once they have played this many
    #[arg(long, value_name = "MOVES", default_value_t = 30, requires = "draw_score")]
    draw_after: u16,
    /// A game is drawn when the engines have played this many moves each
    #[arg(long, value_name = "MOVES", default_value_t = Adjudication::MAX_MOVES)]
    #[arg(value_parser = value_parser!(u16).range(1..=Adjudication::MAX_MOVES.into()))]
    max_moves: u16,
    /// A game ends when the built-in endgame tables, or those in DIR, know its result
    #[arg(long, value_name = "DIR")]
    tables: Option<Option<PathBuf>>,
}

impl GameArgs {
    fn schedule(&self, is_test: bool) -> Schedule {
        let games = self.games.or((!is_test).then_some(DEFAULT_GAMES));
        let rounds = games.map(|games| games.div_ceil(2).into());
        Schedule { gauntlet: self.gauntlet, rounds, part: self.part }
    }

    fn openings(&self, rules: Rules) -> Result<Openings> {
        let mut openings = match &self.openings {
            Some(path) => self
                .read_openings(path, rules)
                .with_context(|| format!("cannot read {}", path.display()))?,
            None => Openings::built_in(self.plies, rules)?,
        };
        if self.seed != 0 {
            openings.shuffle(self.seed);
        }
        Ok(openings)
    }

    fn read_openings(&self, path: &Path, rules: Rules) -> Result<Openings> {
        let games = Games::new(&[path.into()]).in_encoding(self.encoding.given);
        let mut games = games.of_openings(self.plies);
        let openings = Openings::new((&mut games).map(|(_, record)| record), self.plies, rules);
        games.finish().and(openings)
    }
}

impl AdjudicationArgs {
    fn adjudication(&self) -> Result<Adjudication> {
        let resign = |score| ResignRule { score, moves: self.resign_moves };
        let draw = |score| DrawRule { score, moves: self.draw_moves, after: self.draw_after };
        let (resign, draw) = (self.resign_score.map(resign), self.draw_score.map(draw));
        let open = |dir: &Option<PathBuf>| {
            dir.as_deref().map_or_else(|| Ok(Tables::built_in()), open_folder)
        };
        let tables = self.tables.as_ref().map(open).transpose()?;
        Ok(Adjudication { resign, draw, max_moves: self.max_moves, tables })
    }
}

pub fn run(args: &Args) -> Result<()> {
    let specs = args.engines.specs()?;
    let sprt = args.results.sprt(specs.len())?;
    let rules = args.rules.rules()?;
    let openings = args.games.openings(rules)?;
    let adjudication = args.adjudication.adjudication()?;
    let log = args.log.as_ref().map(|path| open_to_append(path, args.output.as_slice()));
    let settings = ClientSettings {
        stop: Default::default(),
        timeout: args.engines.timeout,
        margin: Duration::from_millis(args.engines.margin.into()),
        transcript: log.transpose()?.map(Transcript::new),
    };
    let interruption = Interruption::catch(&settings.stop)?;
    let result = Profile::of_all(specs, rules, &settings).and_then(|profiles| {
        let schedule = args.games.schedule(sprt.is_some());
        play(&Match { profiles, openings, rules, adjudication, schedule, settings }, sprt, args)
    });
    if interruption.has_come() {
        let advice = if args.output.is_some() { " Add --resume to go on." } else { "" };
        print_note(format_args!("Interrupted.{advice}"));
    }
    interruption.pass_on()?;
    result
}

fn play(matchup: &Match, sprt: Option<Sprt>, args: &Args) -> Result<()> {
    let mut pgn = args.pgn.open(args.output.as_slice())?;
    let header = Header::new(matchup, args.games.seed);
    let stored = args.output.as_ref().map(|path| MatchFile::open(path, &header, args.resume));
    let (mut file, done) = stored.transpose()?.unzip();
    let done = done.unwrap_or_default();
    pgn.iter_mut().try_for_each(|pgn| pgn.catch_up(&done, &header))?;
    let mut standings = Standings::default();
    for Profile { name, remarks, .. } in &matchup.profiles {
        standings.enter(name);
        remarks.iter().for_each(|text| print_note(format_args!("{name}: {text}")));
    }
    done.iter().for_each(|game| standings.add(0, game));

    let mut summary = Summary::new(&standings, sprt);
    let mut result = Ok(());
    if !summary.is_decided() {
        let mut live = Live::new(matchup.schedule.games(matchup.profiles.len()), &summary);
        result = matchup.run(args.games.concurrency.into(), &done, |game| {
            file.iter_mut().try_for_each(|file| file.append(&game))?;
            standings.add(0, &game);
            summary = Summary::new(&standings, sprt);
            pgn.iter_mut().try_for_each(|pgn| pgn.append(&game, &header))?;
            live.show(&game, &summary);
            Ok(if summary.is_decided() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        });
    }
    matchup.adjudication.tables.as_deref().map(name_faults);
    // What was played before an error is still worth seeing.
    let printed = args.results.print(&summary);
    result.and(printed)
}
