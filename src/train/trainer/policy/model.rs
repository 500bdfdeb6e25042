//! A policy in floating point, and the way between it and the engine's integers.

use std::ops::Range;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::nnue::HIDDEN_ONE;
use crate::nnue::policy::features::ROWS;
use crate::nnue::policy::{Policy, WIDTH};

pub type Row = [f32; WIDTH];

const SCALE: f32 = HIDDEN_ONE as f32;

/// The weights of a policy, or a gradient of them.
#[derive(Clone)]
pub struct PolicyModel {
    pub(super) rows: Vec<Row>,
}

impl PolicyModel {
    pub fn zeroed() -> Self {
        Self { rows: vec![[0.0; WIDTH]; ROWS] }
    }

    /// Small random weights that lean above zero, so that every hidden unit is alive.
    pub fn random(seed: u64) -> Self {
        const WEIGHTS: Range<f32> = -0.04..0.06;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut model = Self::zeroed();
        model.rows.as_flattened_mut().fill_with(|| rng.random_range(WEIGHTS));
        model
    }

    pub fn of(policy: &Policy) -> Self {
        let weights: Vec<_> = policy.weights().iter().map(|&it| f32::from(it) / SCALE).collect();
        Self { rows: weights.as_chunks().0.to_vec() }
    }

    pub fn quantise(&self) -> Policy {
        let weights = self.rows.as_flattened().iter().map(|it| (it * SCALE).round() as i16);
        Policy::new(&weights.collect::<Vec<_>>())
    }
}
