//! A net's shape and its quantised weights.

use std::fmt;
use std::sync::Arc;

use bytemuck::Pod;
use once_cell::sync::Lazy;

use super::features::{BANK_ROWS, BANKS_BEFORE_ENDING, INPUTS, MOST_MAJOR_PIECES};
use super::kernels::{Block, LANES, NarrowBlock};
use super::policy::Policy;
use super::{NetError, threats};
use crate::sys;

/// The integer that stands for 1.0 in the hidden layer, where the activation is clipped.
pub const HIDDEN_ONE: i16 = 255;
/// The integer that stands for 1.0 in an output weight.
pub const OUTPUT_ONE: i16 = 64;
/// A score is this many times the logit of the expected result.
pub const SCORE_SCALE: i32 = 400;
/// The integer that stands for 1.0 in a sum of weighted squares.
const SUM_ONE: i64 = HIDDEN_ONE as i64 * HIDDEN_ONE as i64 * OUTPUT_ONE as i64;
/// An activation times an output weight has to fit 16 bits.
const MAX_OUTPUT_WEIGHT: u16 = (i16::MAX / HIDDEN_ONE) as u16;

static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
    Arc::new(Network::read_embedded().expect("the embedded net is checked by a test"))
});

/// The size of a net.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    banks: usize,
    width: usize,
    buckets: usize,
    has_threats: bool,
}

impl Shape {
    pub(super) const MAX_BANKS: usize = 2 * BANKS_BEFORE_ENDING;
    pub(super) const MAX_WIDTH: usize = 2048;
    /// One for each count of major pieces.
    pub(super) const MAX_BUCKETS: usize = MOST_MAJOR_PIECES + 1;

    /// A shape, if the kernels can run it.
    pub fn new(banks: usize, width: usize, buckets: usize) -> Result<Self, NetError> {
        let fits = banks.is_power_of_two()
            && banks <= Self::MAX_BANKS
            && (1..=Self::MAX_WIDTH).contains(&width)
            && width.is_multiple_of(LANES)
            && (1..=Self::MAX_BUCKETS).contains(&buckets);
        let shape = fits.then_some(Self { banks, width, buckets, has_threats: true });
        shape.ok_or(NetError::Shape { banks, width, buckets })
    }

    /// The sets of hidden weights, among which the material chooses.
    pub fn banks(self) -> usize {
        self.banks
    }

    /// The rows of hidden weights and biases in all banks.
    pub fn hidden_rows(self) -> usize {
        self.banks * BANK_ROWS
    }

    /// Whether a net of `larger` shape can evaluate just as one of this shape does.
    pub fn fits_in(self, larger: Self) -> bool {
        let splits_buckets =
            larger.buckets.is_multiple_of(self.buckets) || larger.buckets == Self::MAX_BUCKETS;
        larger.banks >= self.banks && larger.width >= self.width && splits_buckets
    }

    /// Whether the net has threat inputs and two outputs, as all have but those of formats 1 and 2.
    pub fn has_threats(self) -> bool {
        self.has_threats
    }

    pub fn without_threats(self) -> Self {
        Self { has_threats: false, ..self }
    }

    pub fn threat_rows(self) -> usize {
        if self.has_threats { threats::ROWS } else { 0 }
    }

    /// The outputs of all buckets.
    pub fn outputs(self) -> usize {
        if self.has_threats { 2 * self.buckets } else { self.buckets }
    }

    /// The hidden units in each side's perspective.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of outputs, among which the material chooses.
    pub fn buckets(self) -> usize {
        self.buckets
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { banks, width, buckets, has_threats } = self;
        let threats = if *has_threats { " with threats" } else { "" };
        write!(f, "({banks}x{INPUTS}x{width})x2x{buckets}{threats}")
    }
}

/// The numbers of a net as a file or the trainer has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// For each bank, a row of `width` for each input, then a row of biases.
    pub hidden: Vec<i16>,
    /// A row of `width` for each threat input.
    pub threats: Vec<i8>,
    /// For each output of each bucket, a row for the mover's perspective and a row for the other.
    pub output: Vec<i16>,
    /// One for each output, in units of 1 / (`HIDDEN_ONE` × `OUTPUT_ONE`).
    pub output_biases: Vec<i32>,
}

/// The neural net with which a search evaluates positions. Searchers can share one in an [`Arc`].
///
/// ```
/// use chuhe::search::{Network, Searcher};
///
/// let network = Network::load("nets/chuhe.nnue")?;
/// assert_eq!(network.name(), Network::embedded().name());
/// let searcher = Searcher::new(network, 16)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Network {
    shape: Shape,
    hidden: Box<[Block]>,
    /// For each threat input as Red sees it, the row for Red's perspective and then that for Black's.
    threats: Box<[Block]>,
    output: Box<[Block]>,
    output_biases: Box<[i32]>,
    policy: Option<Policy>,
}

impl Network {
    /// The net inside the executable.
    pub fn embedded() -> Arc<Self> {
        Arc::clone(&EMBEDDED)
    }

    /// A fresh copy of that net, or what is wrong with the executable's bytes.
    pub(crate) fn read_embedded() -> Result<Self, NetError> {
        Self::from_bytes(include_bytes!("../../nets/chuhe.nnue"))
    }

    /// Refuses weights with which the kernels' sums could overflow.
    pub(crate) fn new(shape: Shape, weights: &Weights) -> Result<Self, NetError> {
        assert_eq!(weights.hidden.len(), shape.hidden_rows() * shape.width);
        assert_eq!(weights.threats.len(), shape.threat_rows() * shape.width);
        assert_eq!(weights.output.len(), 2 * shape.outputs() * shape.width);
        assert_eq!(weights.output_biases.len(), shape.outputs());

        let largest_sum = i32::MAX / i32::from(HIDDEN_ONE).pow(2);
        let sum_fits = |bucket: &[i16], sign: i32| {
            bucket.iter().map(|&weight| (sign * i32::from(weight)).max(0)).sum::<i32>()
                <= largest_sum
        };
        let fits = weights.output.iter().all(|weight| weight.unsigned_abs() <= MAX_OUTPUT_WEIGHT)
            && weights
                .output
                .chunks(2 * shape.width)
                .all(|row| sum_fits(row, 1) && sum_fits(row, -1));
        if !fits {
            return Err(NetError::Overflow);
        }
        let rows: Vec<_> = weights.threats.chunks(shape.width).collect();
        let both_rows = rows.iter().zip(threats::flipped_rows());
        let threats = both_rows.flat_map(|(&row, flipped)| [row, rows[usize::from(flipped)]]);
        let blocks = |values: &[i16]| aligned(size_of_val(values), [values]);
        Ok(Self {
            shape,
            hidden: blocks(&weights.hidden),
            threats: aligned(2 * weights.threats.len(), threats),
            output: blocks(&weights.output),
            output_biases: weights.output_biases.as_slice().into(),
            policy: None,
        })
    }

    pub(crate) fn with_policy(self, policy: Option<Policy>) -> Self {
        Self { policy, ..self }
    }

    /// What rates moves, if this net has learnt to.
    #[inline]
    pub(crate) fn policy(&self) -> Option<&Policy> {
        self.policy.as_ref()
    }

    pub(crate) fn weights(&self) -> Weights {
        let both_rows = bytemuck::cast_slice::<_, i8>(&self.threats).chunks(self.shape.width);
        Weights {
            hidden: bytemuck::cast_slice(&self.hidden).to_vec(),
            threats: both_rows.step_by(2).collect::<Vec<_>>().concat(),
            output: bytemuck::cast_slice(&self.output).to_vec(),
            output_biases: self.output_biases.to_vec(),
        }
    }

    /// The size of this net.
    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    /// The blocks in one row.
    #[inline]
    pub(super) fn row_length(&self) -> usize {
        self.shape.width / LANES
    }

    /// The hidden and the output weights, in the rows that [`Weights`] describes.
    #[inline]
    pub(super) fn layers(&self) -> (&[Block], &[Block]) {
        (&self.hidden, &self.output)
    }

    /// Each row is as long as both perspectives.
    #[inline]
    pub(super) fn threat_weights(&self) -> &[NarrowBlock] {
        bytemuck::cast_slice(&self.threats)
    }

    /// Turns the kernels' sum of weighted squares into a score, where a bucket has one output.
    #[inline]
    pub(super) fn score(&self, bucket: usize, sum: i32) -> i32 {
        (self.with_bias(bucket, sum) * i64::from(SCORE_SCALE) / SUM_ONE) as i32
    }

    /// The same with two outputs. Where neither side has chances, the score is near 0 however the
    /// material stands. These operations on floats give the same result on every CPU.
    #[inline]
    pub(super) fn score_of_two(&self, bucket: usize, [own, other]: [i32; 2]) -> i32 {
        let logit = |output, sum| self.with_bias(output, sum) as f32 * (SUM_ONE as f32).recip();
        let lead = soft_plus(logit(2 * bucket, own)) - soft_plus(logit(2 * bucket + 1, other));
        (lead * SCORE_SCALE as f32) as i32
    }

    #[inline]
    fn with_bias(&self, output: usize, sum: i32) -> i64 {
        i64::from(sum) + i64::from(self.output_biases[output]) * i64::from(HIDDEN_ONE)
    }
}

/// A smooth `max(x, 0)`, known as squareplus. Less its value at `-x`, it is `x`.
#[inline(always)]
pub fn soft_plus(x: f32) -> f32 {
    const ROUNDNESS: f32 = 0.25;
    (x + (x * x + ROUNDNESS).sqrt()) / 2.0
}

/// The `parts`, of so many `bytes` in all, on huge pages where the system has them.
fn aligned<'a, T: Pod>(bytes: usize, parts: impl IntoIterator<Item = &'a [T]>) -> Box<[Block]> {
    let length = bytes / size_of::<Block>();
    let mut blocks = Vec::with_capacity(length);
    sys::advise_huge_pages(blocks.spare_capacity_mut());
    blocks.resize(length, Block::ZERO);
    let mut rest: &mut [T] = bytemuck::cast_slice_mut(&mut blocks);
    for part in parts {
        let filled;
        (filled, rest) = rest.split_at_mut(part.len());
        filled.copy_from_slice(part);
    }
    blocks.into()
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}
