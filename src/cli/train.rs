//! `chuhe train`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use clap::value_parser;

use super::output::Output;
use super::progress::Progress;
use super::resources::{ThreadsArg, load_net};
use super::streams::{Commentary, complain};
use crate::explain::Language;
use crate::lab::train::{Blend, Dataset, HELD_OUT_PERIOD, Model, Schedule, Trainer};
use crate::memory::Room;
use crate::nnue::{Network, Shape};
use crate::search::Odds;

const DEFAULT_BANKS: usize = 1;
const DEFAULT_WIDTH: usize = 128;
const DEFAULT_BUCKETS: usize = 1;

/// Train a net on the games of `chuhe selfplay`
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  chuhe train round1.games -o new.nnue --from-embedded\n  \
                        chuhe train --material --width 32 -o first.nnue")]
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
    /// Hidden units in each side's view, a multiple of 32 [default: as in the starting net, or 128]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Sets of hidden weights, among which the opponent's material chooses: 1, 2, 4 or 8 [default:
    /// as in the starting net, or 1]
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
    /// The same for a position with at most three rooks, horses and cannons [default: --lookahead]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    ending_lookahead: Option<f32>,
    /// The share of a lead that a target loses for each ply of such an ending that is still to come
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
    ending_discount: f32,
    /// The share of a position's target that comes from the game's result
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
    result_weight: f32,
    /// Decides the starting weights and the order of the data
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsArg,
}

pub(super) fn share(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1")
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
    let model = starting_model(args)?;
    if args.material {
        return save(&model, args).map(drop);
    }
    let mut data = read_games(args)?;
    let threads = args.threads.count();
    let room = Room::now().check(Trainer::mebibytes(&model, threads));
    room.with_context(|| format!("--threads {threads} with a net of {}", model.shape()))?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| anyhow!("cannot start {threads} threads: {error}"))?;
    pool.install(|| train(model, &mut data, args))
}

fn starting_model(args: &Args) -> Result<Model> {
    let parent = args
        .from
        .as_deref()
        .map(load_net)
        .transpose()?
        .or_else(|| args.from_embedded.then(Network::embedded));
    let inherited = parent.as_ref().map(|parent| parent.shape());
    let shape = Shape::new(
        args.banks.unwrap_or(inherited.map_or(DEFAULT_BANKS, Shape::banks)),
        args.width.unwrap_or(inherited.map_or(DEFAULT_WIDTH, Shape::width)),
        args.buckets.unwrap_or(inherited.map_or(DEFAULT_BUCKETS, Shape::buckets)),
    )?;
    Ok(match parent {
        Some(parent) => {
            ensure!(
                parent.shape().fits_in(shape),
                "a net of {} cannot become one of {shape}: it can grow but not shrink, and each \
                 bucket can only be split evenly",
                parent.shape()
            );
            Model::grown_from(&parent, shape, args.seed)
        }
        None if args.material => Model::material(shape, args.seed),
        None => Model::random(shape, args.seed),
    })
}

fn read_games(args: &Args) -> Result<Dataset> {
    let Args { lookahead, ending_discount, result_weight, .. } = *args;
    let ending_lookahead = args.ending_lookahead.unwrap_or(lookahead);
    let mut data =
        Dataset::new(Blend { lookahead, ending_lookahead, ending_discount, result_weight });
    for path in &args.files {
        let stray_bytes = data.add_file(path)?;
        if stray_bytes > 0 {
            let path = path.display();
            complain(format_args!("{path}: skipped {stray_bytes} bytes of torn or damaged games"));
        }
    }
    ensure!(
        !data.training.is_empty() && !data.held_out.is_empty(),
        "{} games are too few: one in {HELD_OUT_PERIOD} is held out to measure the loss",
        data.games()
    );
    Ok(data)
}

fn describe(data: &Dataset) -> String {
    let (games, training, held_out) = (data.games(), data.training.len(), data.held_out.len());
    let Odds { winning_lead, spread } = data.results.fit();
    format!(
        "{games} games: {training} positions to train on, {held_out} held out\n\
         results fit a winning lead of {winning_lead} and a spread of {spread}"
    )
}

fn train(model: Model, data: &mut Dataset, args: &Args) -> Result<()> {
    let Args { epochs, learning_rate, weight_decay, anchor, seed, .. } = *args;
    let mut progress = Progress::new(Some(data.training.len() as u64 * u64::from(epochs)));
    let mut commentary = Commentary::default();
    commentary.tolerate(progress.print(&describe(data)))?;
    let first_loss = model.loss(&data.held_out);
    commentary.tolerate(progress.print(&format!("start: held-out loss {first_loss:.6}")))?;

    let batch_size = args.batch as usize;
    let schedule = Schedule { epochs, batch_size, learning_rate, weight_decay, anchor, seed };
    let mut trainer = Trainer::new(model, schedule);
    for epoch in 1..=epochs {
        let started = Instant::now();
        let label = format!("epoch {epoch}/{epochs}");
        let loss = trainer.run_epoch(&mut data.training, |samples| {
            progress.advance(samples as u64, label.clone())
        });
        let speed = data.training.len() as f64 / started.elapsed().as_secs_f64();
        let held_out = trainer.model.loss(&data.held_out);
        let network = save(&trainer.model, args)?;
        let mut news =
            format!("{label}: loss {loss:.6}, held-out loss {held_out:.6}, {speed:.0} samples/s");
        if epoch == epochs {
            let rounded = Model::grown_from(&network, network.shape(), seed).loss(&data.held_out);
            news += &format!("\nwrote net {}: held-out loss {rounded:.6}", network.name());
        }
        commentary.tolerate(progress.print(&news))?;
    }
    commentary.finish()
}

fn save(model: &Model, args: &Args) -> Result<Network> {
    let network = model.quantise().context("try a higher --weight-decay")?;
    Output::replace(&args.output, &network.to_bytes())?;
    Ok(network)
}
