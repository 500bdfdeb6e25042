//! Teaching a net to score positions.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::{Args, describe, on_threads, read_games};
use crate::cli::args::tables::{name_faults, open_folder};
use crate::cli::io::output::Output;
use crate::cli::io::progress::Progress;
use crate::cli::io::streams::StdoutFailure;
use crate::nnue::policy::Policy;
use crate::nnue::{Network, Shape};
use crate::search::WdlModel;
use crate::sys::FreeMemory;
use crate::tables::Tables;
use crate::train::trainer::{Dataset, Model, TableSampling, Trainer, horse_value};

const DEFAULT_BANKS: usize = 1;
const DEFAULT_WIDTH: usize = 128;
const DEFAULT_BUCKETS: usize = 1;

/// The policy of the `parent` is passed on as it is.
pub fn run(args: &Args, parent: Option<&Arc<Network>>) -> Result<()> {
    let shape = shape(args, parent.map(|it| it.shape()))?;
    let policy = parent.and_then(|it| it.policy());
    let tables = args.tables.as_deref().map(open_folder).transpose()?;
    let data = (!args.material).then(|| read_games(args)).transpose()?;
    let batch_size = data.as_ref().map_or(0, |it| it.training.len().min(args.batch as usize));
    let free_memory = FreeMemory::now().check(Trainer::mebibytes(shape, batch_size));
    free_memory.with_context(|| format!("a net of {shape}, in batches of {batch_size}"))?;
    let Some(mut data) = data else {
        return save(&Model::material(shape, args.seed), policy, args).map(drop);
    };
    let model = match parent {
        Some(parent) => Model::grown_from(parent, shape, args.seed),
        None => Model::random(shape, args.seed),
    };
    on_threads(args.threads.count(), || {
        let mut description = describe(&data);
        if let Some((tables, parent)) = tables.as_deref().zip(parent) {
            let samples = table_sampling(tables, parent, args).samples();
            name_faults(tables);
            let (count, loss) = (samples.len(), model.loss(&samples));
            description += &format!("\ntables: {count} more to train on, with a loss of {loss:.6}");
            data.add_for_training(&samples)?;
        }
        train(model, policy, &mut data, &description, args)
    })
}

fn table_sampling<'a>(tables: &'a Tables, parent: &Arc<Network>, args: &Args) -> TableSampling<'a> {
    TableSampling {
        tables,
        network: Arc::clone(parent),
        most_positions: args.table_positions as usize,
        discount: args.ending_discount,
        seed: args.seed,
    }
}

fn shape(args: &Args, inherited: Option<Shape>) -> Result<Shape> {
    let shape = Shape::new(
        args.banks.unwrap_or(inherited.map_or(DEFAULT_BANKS, Shape::banks)),
        args.width.unwrap_or(inherited.map_or(DEFAULT_WIDTH, Shape::width)),
        args.buckets.unwrap_or(inherited.map_or(DEFAULT_BUCKETS, Shape::buckets)),
    )?;
    if let Some(inherited) = inherited {
        ensure!(
            inherited.fits_in(shape),
            "a net of {inherited} cannot become one of {shape}: it can grow but not shrink, and each \
             bucket can only be split evenly"
        );
    }
    Ok(shape)
}

fn train(
    model: Model,
    policy: Option<&Policy>,
    data: &mut Dataset,
    description: &str,
    args: &Args,
) -> Result<()> {
    let Args { epochs, seed, .. } = *args;
    let mut progress = Progress::new(Some(data.training.len() as u64 * u64::from(epochs)));
    let mut stdout_failure = StdoutFailure::default();
    stdout_failure.tolerate(progress.print(description))?;
    let WdlModel { winning_lead, spread, drawishness: [bare, full] } = data.results.fit();
    let wdl_model = format!(
        "results fit a winning lead of {winning_lead}, a spread of {spread} and a drawishness of {bare:.2} to {full:.2}"
    );
    stdout_failure.tolerate(progress.print(&wdl_model))?;
    let first_loss = model.loss(&data.held_out);
    stdout_failure.tolerate(progress.print(&format!("start: held-out loss {first_loss:.6}")))?;

    let mut trainer = Trainer::new(model, args.hyperparameters());
    for epoch in 1..=epochs {
        let started = Instant::now();
        let label = format!("epoch {epoch}/{epochs}");
        let loss = trainer.run_epoch(&mut data.training, |samples| {
            progress.advance(samples as u64, label.clone())
        });
        let speed = data.training.len() as f64 / started.elapsed().as_secs_f64();
        let held_out = trainer.model.loss(&data.held_out);
        let network = Arc::new(save(&trainer.model, policy, args)?);
        let mut progress_line =
            format!("{label}: loss {loss:.6}, held-out loss {held_out:.6}, {speed:.0} samples/s");
        if epoch == epochs {
            let rounded = Model::grown_from(&network, network.shape(), seed).loss(&data.held_out);
            if let Some(worth) = horse_value(&network, &data.held_out) {
                progress_line += &format!("\na horse is worth {worth}");
            }
            progress_line += &format!("\nwrote net {}: held-out loss {rounded:.6}", network.name());
        }
        stdout_failure.tolerate(progress.print(&progress_line))?;
    }
    stdout_failure.finish()
}

fn save(model: &Model, policy: Option<&Policy>, args: &Args) -> Result<Network> {
    let network = model.quantise().context("try a higher --weight-decay")?;
    let network = network.with_policy(policy.cloned());
    Output::replace(&args.output, &network.to_bytes())?;
    Ok(network)
}
