//! The net file, whose layout is in `docs/formats.md`.

use std::fs::File;
use std::io;
use std::io::Read;
use std::path::Path;

use thiserror::Error;

use super::features::INPUTS;
use super::kernels::LANES;
use super::policy::Policy;
use super::{Network, Shape, Weights};

const MAGIC: &[u8; 8] = b"CHUHENET";
/// A net is written in the earliest format that holds it, so that it keeps its name.
const VERSION_WITHOUT_POLICY: u16 = 1;
const VERSION_WITHOUT_THREATS: u16 = 2;
const VERSION: u16 = 3;
/// More than the largest shape, so that a wrong file is not read whole.
const MAX_BYTES: u64 = 96 << 20;

/// Why a net cannot be used.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum NetError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file does not begin as a net of ours does.
    #[error("not a Chuhe net (the nets of other engines cannot be used)")]
    Foreign,
    /// The file is in a format of this version, which is unknown.
    #[error("the net is in format {0}, and this version of Chuhe reads formats up to {VERSION}")]
    Version(u16),
    /// The kernels cannot run a net of this size.
    #[error(
        "a net of width {width} with {banks} banks and {buckets} buckets cannot be used: the width \
         must be a multiple of {LANES} up to {}, the banks a power of two up to {}, and the buckets \
         1 to {}",
        Shape::MAX_WIDTH,
        Shape::MAX_BANKS,
        Shape::MAX_BUCKETS
    )]
    #[non_exhaustive]
    Shape {
        /// The sets of hidden weights asked for.
        banks: usize,
        /// The hidden units asked for.
        width: usize,
        /// The outputs asked for.
        buckets: usize,
    },
    /// The file is not as long as its header says.
    #[error("the net is cut short or has the wrong length for its shape")]
    Length,
    /// The contents do not match their checksum.
    #[error("the net is damaged: its checksum does not match")]
    Checksum,
    /// The output could exceed the kernels' integers.
    #[error("the net's output weights are too large")]
    Overflow,
}

impl Network {
    /// Reads a net file, as `chuhe train` writes it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads the contents of a net file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(NetError::Foreign)?;
        let version = take(&mut rest, 1, u16::from_le_bytes)?[0];
        if !(VERSION_WITHOUT_POLICY..=VERSION).contains(&version) {
            return Err(NetError::Version(version));
        }
        let sizes = take(&mut rest, 3, |bytes| usize::from(u16::from_le_bytes(bytes)))?;
        let (inputs, width, buckets) = (sizes[0], sizes[1], sizes[2]);
        let shape = Shape::new(inputs / INPUTS, width, buckets)?;
        let (shape, has_policy) = match version {
            VERSION => match take(&mut rest, 1, u8::from_le_bytes)?[0] {
                policies @ 0..=1 => (shape, policies == 1),
                _ => return Err(NetError::Length),
            },
            _ => (shape.without_threats(), version == VERSION_WITHOUT_THREATS),
        };
        let weights = Weights {
            hidden: match version {
                VERSION => take_planes(&mut rest, shape.hidden_rows() * width)?,
                _ => take(&mut rest, shape.hidden_rows() * width, i16::from_le_bytes)?,
            },
            threats: take(&mut rest, shape.threat_rows() * width, i8::from_le_bytes)?,
            output: take(&mut rest, 2 * shape.outputs() * width, i16::from_le_bytes)?,
            output_biases: take(&mut rest, shape.outputs(), i32::from_le_bytes)?,
        };
        let policy = has_policy.then(|| take(&mut rest, Policy::SIZE, i16::from_le_bytes));
        let policy = policy.transpose()?.map(|weights| Policy::new(&weights));
        let checksum = take(&mut rest, 1, u32::from_le_bytes)?[0];
        if !inputs.is_multiple_of(INPUTS) || !rest.is_empty() {
            return Err(NetError::Length);
        }
        if checksum != crc32fast::hash(&bytes[..bytes.len() - size_of::<u32>()]) {
            return Err(NetError::Checksum);
        }
        Ok(Self::new(shape, &weights)?.with_policy(policy))
    }

    /// The contents of a net file.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.checked_bytes();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The checksum in this net's file, by which it is known.
    pub(crate) fn checksum(&self) -> u32 {
        crc32fast::hash(&self.checked_bytes())
    }

    /// The checksum and the shape, in ASCII.
    pub fn name(&self) -> String {
        let policy = match (self.policy(), self.shape().has_threats()) {
            (None, _) => "",
            (Some(_), true) => " and a policy",
            (Some(_), false) => " with a policy",
        };
        format!("{:08x} {}{policy}", self.checksum(), self.shape())
    }

    fn checked_bytes(&self) -> Vec<u8> {
        let (shape, weights) = (self.shape(), self.weights());
        let sizes =
            [shape.banks() * INPUTS, shape.width(), shape.buckets()].map(|size| size as u16);
        let has_policy = self.policy().is_some();
        let version = match (shape.has_threats(), has_policy) {
            (true, _) => VERSION,
            (false, true) => VERSION_WITHOUT_THREATS,
            (false, false) => VERSION_WITHOUT_POLICY,
        };
        let mut bytes = MAGIC.to_vec();
        bytes.extend([version].into_iter().chain(sizes).flat_map(u16::to_le_bytes));
        if version == VERSION {
            bytes.push(has_policy.into());
            bytes.extend(planes(&weights.hidden));
        } else {
            bytes.extend(weights.hidden.into_iter().flat_map(i16::to_le_bytes));
        }
        bytes.extend(weights.threats.into_iter().flat_map(i8::to_le_bytes));
        bytes.extend(weights.output.into_iter().flat_map(i16::to_le_bytes));
        bytes.extend(weights.output_biases.into_iter().flat_map(i32::to_le_bytes));
        let policy = self.policy().map(Policy::weights).unwrap_or_default();
        bytes.extend(policy.iter().copied().flat_map(i16::to_le_bytes));
        bytes
    }
}

/// All the low bytes, and then the high ones. The low byte is signed, so most high ones are 0 and
/// the file compresses well.
fn planes(numbers: &[i16]) -> impl Iterator<Item = u8> {
    let high = |&number: &i16| (number.wrapping_sub((number as i8).into()) >> 8) as u8;
    numbers.iter().map(|&number| number as u8).chain(numbers.iter().map(high))
}

/// Takes the [`planes`] of `count` numbers from the front of `bytes`.
fn take_planes(bytes: &mut &[u8], count: usize) -> Result<Vec<i16>, NetError> {
    let (lows, highs) = bytes.split_off(..2 * count).ok_or(NetError::Length)?.split_at(count);
    let join = |(&low, &high): (&u8, &u8)| (i16::from(high) << 8).wrapping_add((low as i8).into());
    Ok(lows.iter().zip(highs).map(join).collect())
}

/// Takes `count` numbers from the front of `bytes`.
fn take<T, const SIZE: usize>(
    bytes: &mut &[u8],
    count: usize,
    decode: impl Fn([u8; SIZE]) -> T,
) -> Result<Vec<T>, NetError> {
    let taken = bytes.split_off(..count * SIZE).ok_or(NetError::Length)?;
    Ok(taken.as_chunks().0.iter().map(|&number| decode(number)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_net_survives_a_round_trip() {
        assert!(Network::embedded().to_bytes() == include_bytes!("../../nets/chuhe.nnue"));
    }

    #[test]
    fn hidden_weights_of_any_size_survive_a_round_trip() {
        let network = Network::embedded();
        let mut weights = network.weights();
        let extremes =
            [i16::MIN, i16::MAX, -129, -128, 127, 128, 0, -1, 256, -256, 255, 32_640, 32_639];
        weights.hidden.iter_mut().zip(extremes.repeat(100_000)).for_each(|(own, new)| *own = new);
        let bytes = Network::new(network.shape(), &weights).unwrap().to_bytes();
        assert!(Network::from_bytes(&bytes).unwrap().weights() == weights);
    }

    #[test]
    fn a_net_of_the_first_format_has_no_policy_and_can_be_given_one() {
        let bytes = include_bytes!("../../fuzz/seeds/net/version-1");
        let network = Network::from_bytes(bytes).unwrap();
        assert!(network.policy().is_none() && network.to_bytes() == bytes);

        let (weights, policy) = (network.weights(), vec![-7; Policy::SIZE]);
        let bytes = network.with_policy(Some(Policy::new(&policy))).to_bytes();
        assert_eq!(bytes[MAGIC.len()], 2);
        let network = Network::from_bytes(&bytes).unwrap();
        assert!(network.weights() == weights && network.policy().unwrap().weights() == policy);
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        let good = Network::embedded().to_bytes();
        let changed = |index: usize| {
            let mut bytes = good.clone();
            bytes[index] ^= 7;
            Network::from_bytes(&bytes)
        };
        assert!(matches!(changed(0), Err(NetError::Foreign)));
        assert!(matches!(changed(8), Err(NetError::Version(_))));
        assert!(matches!(changed(12), Err(NetError::Shape { .. })));
        assert!(matches!(changed(1000), Err(NetError::Checksum)));
        for length in [8, 11, 16, good.len() / 2, good.len() - 1] {
            assert!(matches!(Network::from_bytes(&good[..length]), Err(NetError::Length)));
        }
    }

    #[test]
    fn weights_that_could_overflow_are_refused() {
        let network = Network::embedded();
        let mut weights = network.weights();
        weights.output[0] = 129;
        assert!(matches!(Network::new(network.shape(), &weights), Err(NetError::Overflow)));
    }
}
