//! Teaching a net to rate moves.

use std::time::Instant;

use anyhow::{Context, Result};

use super::{Args, describe, on_threads, read_games};
use crate::cli::io::output::Output;
use crate::cli::io::progress::Progress;
use crate::cli::io::streams::StdoutFailure;
use crate::nnue::Network;
use crate::sys::FreeMemory;
use crate::train::trainer::{Dataset, Fit, PolicyModel, PolicyTrainer};

pub fn run(args: &Args, parent: &Network) -> Result<()> {
    let mut data = read_games(args)?;
    let threads = args.threads.count();
    let free_memory = FreeMemory::now().check(PolicyTrainer::mebibytes(threads));
    free_memory.with_context(|| format!("--threads {threads}"))?;
    on_threads(threads, || train(parent, &mut data, args))
}

fn train(parent: &Network, data: &mut Dataset, args: &Args) -> Result<()> {
    let Args { epochs, seed, .. } = *args;
    let model = parent.policy().map_or_else(|| PolicyModel::random(seed), PolicyModel::of);
    let mut progress = Progress::new(Some(data.training.len() as u64 * u64::from(epochs)));
    let mut stdout_failure = StdoutFailure::default();
    stdout_failure.tolerate(progress.print(&describe(data)))?;
    let first = held_out(model.fit(&data.held_out));
    stdout_failure.tolerate(progress.print(&format!("start: {first}")))?;

    let mut trainer = PolicyTrainer::new(model, args.hyperparameters());
    for epoch in 1..=epochs {
        let started = Instant::now();
        let label = format!("epoch {epoch}/{epochs}");
        let fit = trainer.run_epoch(&mut data.training, |samples| {
            progress.advance(samples as u64, label.clone())
        });
        let speed = data.training.len() as f64 / started.elapsed().as_secs_f64();
        let (loss, held_out) = (fit.loss(), held_out(trainer.model.fit(&data.held_out)));
        let network = parent.clone().with_policy(Some(trainer.model.quantise()));
        Output::replace(&args.output, &network.to_bytes())?;
        let mut progress_line =
            format!("{label}: loss {loss:.4}, {held_out}, {speed:.0} samples/s");
        if epoch == epochs {
            progress_line += &format!("\nwrote net {}", network.name());
        }
        stdout_failure.tolerate(progress.print(&progress_line))?;
    }
    stdout_failure.finish()
}

fn held_out(fit: Fit) -> String {
    format!("held-out loss {:.4}, {:.1}% of moves foreseen", fit.loss(), 100.0 * fit.accuracy())
}
