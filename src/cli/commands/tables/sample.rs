//! `chuhe tables sample`.

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::cli::io::streams::print;
use crate::tables::{Material, random_positions};

/// Print random positions of some materials, a FEN to a line, as for `chuhe mine`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe tables sample KN-KA KR-KAABB --count 500")]
pub struct Args {
    /// Each side's pieces, as in KR-KAABB
    #[arg(value_name = "MATERIAL", required = true)]
    materials: Vec<Material>,
    /// How many of each
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// Decides the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let stream = |&material: &Material| {
        let positions = random_positions(material, ChaCha8Rng::seed_from_u64(args.seed));
        positions.with_context(|| format!("{material} is far too large for a table"))
    };
    let mut streams = args.materials.iter().map(stream).collect::<Result<Vec<_>>>()?;
    for _ in 0..args.count {
        streams.iter_mut().filter_map(Iterator::next).try_for_each(print)?;
    }
    Ok(())
}
