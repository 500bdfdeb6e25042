//! Samples as the rows of a model that they sum.

use arrayvec::ArrayVec;
use once_cell::sync::Lazy;
use rayon::prelude::*;

use super::dataset::Sample;
use super::model::Layout;
use crate::board::Color;
use crate::nnue::features::{INPUTS, bucket, input};
use crate::nnue::threats::{ActiveThreats, ThreatChanges};
use crate::nnue::{Simd, threats};
use crate::train::packed_board::SLOTS;

/// One thread lists the rows of so many samples at a time.
const SAMPLES_OF_PART: usize = 512;

static FLIPPED_THREATS: Lazy<Vec<u16>> = Lazy::new(threats::flipped_rows);

/// One row for the mover's perspective, and one for the other.
pub type RowPair = [u16; 2];

/// What a sample has besides its rows.
#[derive(Clone, Copy)]
pub struct Label {
    pub bucket: u8,
    pub target: f32,
    rows: u8,
}

#[derive(Default)]
struct Part {
    rows: Vec<RowPair>,
    labels: Vec<Label>,
}

#[derive(Default)]
pub struct Batch(Vec<Part>);

impl Batch {
    /// Every second sample is mirrored, which after a shuffle is a random half.
    pub fn fill(&mut self, samples: &[Sample], layout: Layout) {
        self.0.resize_with(samples.len().div_ceil(SAMPLES_OF_PART), Part::default);
        let parts = self.0.par_iter_mut().zip(samples.par_chunks(SAMPLES_OF_PART));
        parts.for_each(|(part, samples)| {
            Simd::detect().run(
                #[inline(always)]
                |simd| fill_part(simd, part, samples, layout),
            )
        });
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(&[RowPair], Label)) {
        for part in &self.0 {
            let mut rest = part.rows.as_slice();
            for &label in &part.labels {
                let rows;
                (rows, rest) = rest.split_at(label.rows.into());
                visit(rows, label);
            }
        }
    }
}

#[inline(always)]
fn fill_part(simd: Simd, part: &mut Part, samples: &[Sample], layout: Layout) {
    let (shape, first_threat) = (layout.0, layout.threats().start as u16);
    let (flipped, mut changes) = (FLIPPED_THREATS.as_slice(), ThreatChanges::default());
    part.rows.clear();
    part.labels.clear();
    for (index, sample) in samples.iter().enumerate() {
        let start = part.rows.len();
        let [own_bank, other_bank] = sample.banks.map(|bank| bank.first_row(shape.banks()));
        let mut push =
            |own, other| part.rows.push([(own_bank + own) as u16, (other_bank + other) as u16]);
        push(INPUTS, INPUTS);

        let mut pieces = ArrayVec::<_, SLOTS>::new();
        for (point, piece) in sample.board.pieces() {
            let point = if index % 2 == 1 { point.mirrored() } else { point };
            pieces.push((point, piece));
            push(input(Color::Red, piece, point), input(Color::Black, piece, point));
        }
        ActiveThreats::new(simd, &pieces, &mut changes);
        let pair = |&row: &u16| [first_threat + row, first_threat + flipped[usize::from(row)]];
        part.rows.extend(changes.added.rows().iter().map(pair));

        let bucket = bucket(sample.major_pieces.into(), shape.buckets()) as u8;
        let rows = (part.rows.len() - start) as u8;
        part.labels.push(Label { bucket, target: sample.target(), rows });
    }
}
