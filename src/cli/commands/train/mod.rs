//! `chuhe train`.

mod policy;
mod scores;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::value_parser;

use crate::cli::args::resources::{ThreadsArg, load_net};
use crate::cli::args::share;
use crate::cli::io::output::Output;
use crate::cli::io::streams::print_error;
use crate::explain::Language;
use crate::nnue::Network;
use crate::train::trainer::{Dataset, HELD_OUT_PERIOD, Hyperparameters, TargetSettings};

/// The flags that only bear on how a net scores positions.
const SCORE_FLAGS: [&str; 12] = [
    "material",
    "width",
    "banks",
    "buckets",
    "anchor",
    "lookahead",
    "ending_lookahead",
    "draw_lookahead",
    "ending_discount",
    "result_weight",
    "ending_result_weight",
    "tables",
];

/// Train a net on the games of `chuhe selfplay`
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  chuhe train round1.games -o new.nnue --from-embedded --epochs 1 --learning-rate 0.000015\n  \
                        chuhe train round1.games -o newer.nnue --from new.nnue --policy --epochs 2\n  \
                        chuhe train --material --width 32 -o first.nnue"
)]
pub struct Args {
    /// Files of training games
    #[arg(value_name = "GAMES", required_unless_present = "material")]
    files: Vec<PathBuf>,
    /// The net to write; it is saved after every epoch
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Overwrite the output if it exists
    #[arg(short, long)]
    force: bool,
    /// Start from this net instead of from random weights
    #[arg(long, value_name = "NET", group = "start")]
    from: Option<PathBuf>,
    /// Start from the embedded net
    #[arg(long, group = "start")]
    from_embedded: bool,
    /// Train nothing: write a net that counts material, to play the first games with
    #[arg(long, group = "start", conflicts_with = "files")]
    material: bool,
    /// Teach the starting net which moves the search chooses, and leave its scores as they are
    #[arg(long, requires = "start", conflicts_with_all = SCORE_FLAGS)]
    policy: bool,
    /// Hidden units in each perspective, a multiple of 32 [default: as in the starting net, or 128]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Sets of hidden weights, among which the material chooses: 1, 2, 4, 8 or 16 [default: as
    /// in the starting net, or 1]
    #[arg(long, value_name = "N")]
    banks: Option<usize>,
    /// Outputs, among which the material chooses [default: as in the starting net, or 1]
    #[arg(long, value_name = "N")]
    buckets: Option<usize>,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 15, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,
    /// Positions in each step
    #[arg(long, value_name = "N", default_value_t = 4096, value_parser = value_parser!(u32).range(1..))]
    batch: u32,
    /// The learning rate at its height
    #[arg(long, value_name = "RATE", default_value_t = 0.002, value_parser = share)]
    learning_rate: f32,
    /// How strongly weights are pulled towards zero
    #[arg(long, value_name = "RATE", default_value_t = 0.02, value_parser = share)]
    weight_decay: f32,
    /// How strongly weights are pulled back to the starting net, which keeps what that learnt from
    /// games that are not given
    #[arg(long, value_name = "RATE", default_value_t = 0.0, value_parser = anchor, requires = "start")]
    anchor: f32,
    /// The share of a position's target that comes from the next ply's target, not its own score
    #[arg(long, value_name = "SHARE", default_value_t = 0.75, value_parser = share)]
    lookahead: f32,
    /// The same for an ending: at most three rooks, horses and cannons. From four to six it is
    /// in between [default: --lookahead]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    ending_lookahead: Option<f32>,
    /// The same after the last capture of an ending that was drawn [default: --ending-lookahead]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    draw_lookahead: Option<f32>,
    /// The share of a lead that a target loses for each ply of such an ending that is still to come
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
    ending_discount: f32,
    /// The share of a position's target that comes from the game's result
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
    result_weight: f32,
    /// The same for an ending [default: --result-weight]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    ending_result_weight: Option<f32>,
    /// A folder of endgame tables to learn from, with the built-in ones, where the starting net errs
    #[arg(long, value_name = "DIR", requires = "start", conflicts_with = "material")]
    tables: Option<PathBuf>,
    /// About the most positions to take from one table
    #[arg(long, value_name = "N", default_value_t = 40_000, requires = "tables")]
    table_positions: u32,
    /// Decides the starting weights and the order of the data
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsArg,
}

fn anchor(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|rate: &f32| rate.is_finite() && *rate >= 0.0)
        .ok_or("expected a number from 0 up")
}

pub fn run(args: &Args) -> Result<()> {
    let output = args.output.canonicalize().ok();
    ensure!(
        output.is_none() || args.files.iter().all(|file| file.canonicalize().ok() != output),
        "{} is an input itself; name another output",
        args.output.display()
    );
    // An output that cannot be written should show before the work, not after it.
    drop(Output::open(Some(&args.output), args.force, Language::English)?);
    let parent = args.from.as_deref().map(load_net).transpose()?;
    match parent.or_else(|| args.from_embedded.then(Network::embedded)) {
        Some(parent) if args.policy => policy::run(args, &parent),
        parent => scores::run(args, parent.as_ref()),
    }
}

impl Args {
    fn hyperparameters(&self) -> Hyperparameters {
        let Self { epochs, learning_rate, weight_decay, anchor, seed, .. } = *self;
        let batch_size = self.batch as usize;
        Hyperparameters { epochs, batch_size, learning_rate, weight_decay, anchor, seed }
    }
}

pub(super) fn on_threads(threads: usize, work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| anyhow!("cannot start {threads} threads: {error}"))?.install(work)
}

fn describe(data: &Dataset) -> String {
    let (games, training, held_out) = (data.games(), data.training.len(), data.held_out.len());
    format!("{games} games: {training} positions to train on, {held_out} held out")
}

fn read_games(args: &Args) -> Result<Dataset> {
    let Args { lookahead, ending_discount, result_weight, .. } = *args;
    let ending_lookahead = args.ending_lookahead.unwrap_or(lookahead);
    let ending_result_weight = args.ending_result_weight.unwrap_or(result_weight);
    let mut data = Dataset::new(TargetSettings {
        lookahead,
        ending_lookahead,
        draw_lookahead: args.draw_lookahead.unwrap_or(ending_lookahead),
        ending_discount,
        result_weight,
        ending_result_weight,
    });
    for path in &args.files {
        let stray_bytes = data.add_file(path)?;
        if stray_bytes > 0 {
            let path = path.display();
            print_error(format_args!(
                "{path}: skipped {stray_bytes} bytes of torn or damaged games"
            ));
        }
    }
    ensure!(
        data.has_both_sets(),
        "{} games are too few: one in {HELD_OUT_PERIOD} is held out to measure the loss",
        data.games()
    );
    Ok(data)
}
