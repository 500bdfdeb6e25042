//! Chuhe's own book file: a header, then entries in order of key. `docs/formats.md` has the layout.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};

use super::entry::SymmetricKey;
use super::{BookError, BookMove, Results};
use crate::board::{Move, Position};

pub(super) const MAGIC: &[u8; 8] = b"CHUHEBK\0";
pub(super) const VERSION: u32 = 1;
/// The magic, the version and the checksum.
const HEADER_BYTES: usize = MAGIC.len() + 2 * size_of::<u32>();

/// Numbers are little-endian bytes, so that an entry can be read where it lies.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    key: [u8; 8],
    mv: [u8; 2],
    weight: [u8; 4],
    results: [[u8; 4]; 4],
}

impl Entry {
    fn new(key: u64, BookMove { mv, weight, results }: BookMove) -> Self {
        Self {
            key: key.to_le_bytes(),
            mv: mv.to_bits().to_le_bytes(),
            weight: weight.to_le_bytes(),
            results: [results.red_wins, results.draws, results.black_wins, results.unknown]
                .map(u32::to_le_bytes),
        }
    }

    fn key(&self) -> u64 {
        u64::from_le_bytes(self.key)
    }

    fn to_move(self, symmetric: SymmetricKey) -> Option<BookMove> {
        let [red_wins, draws, black_wins, unknown] = self.results.map(u32::from_le_bytes);
        Some(BookMove {
            mv: symmetric.turn(Move::from_bits(u16::from_le_bytes(self.mv))?),
            weight: u32::from_le_bytes(self.weight),
            results: Results { red_wins, draws, black_wins, unknown },
        })
    }
}

/// The bytes of a sound file.
#[derive(Clone, Debug)]
pub(super) struct Entries(Cow<'static, [u8]>);

pub(super) const BUILT_IN: &[u8] = include_bytes!("../../book/chuhe.book");

impl Entries {
    /// Not checked here: a test holds it to its source.
    pub fn built_in() -> Self {
        Self(BUILT_IN.into())
    }

    pub fn read(bytes: Vec<u8>) -> Result<Self, BookError> {
        let (header, body) = bytes.split_at_checked(HEADER_BYTES).ok_or(BookError::Damaged)?;
        let numbers: [[u8; 4]; 2] = bytemuck::pod_read_unaligned(&header[MAGIC.len()..]);
        let [version, checksum] = numbers.map(u32::from_le_bytes);
        if version != VERSION {
            return Err(BookError::Version(version));
        }
        let entries: &[Entry] = bytemuck::try_cast_slice(body).or(Err(BookError::Damaged))?;
        if checksum != crc32fast::hash(body) || !entries.is_sorted_by_key(Entry::key) {
            return Err(BookError::Damaged);
        }
        Ok(Self(bytes.into()))
    }

    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let symmetric = SymmetricKey::of(position);
        let entries: &[Entry] = bytemuck::cast_slice(&self.0[HEADER_BYTES..]);
        let first = entries.partition_point(|entry| entry.key() < symmetric.key);
        let own = entries[first..].iter().take_while(|entry| entry.key() == symmetric.key);
        own.filter_map(|entry| entry.to_move(symmetric)).collect()
    }
}

/// The file of these moves, each under its symmetric key.
pub(super) fn write(mut moves: Vec<(u64, BookMove)>) -> Vec<u8> {
    moves.sort_unstable_by_key(|&(key, found)| (key, found.mv));
    let entries: Vec<_> = moves.into_iter().map(|(key, found)| Entry::new(key, found)).collect();
    let body: &[u8] = bytemuck::cast_slice(&entries);
    [MAGIC, &VERSION.to_le_bytes()[..], &crc32fast::hash(body).to_le_bytes(), body].concat()
}
