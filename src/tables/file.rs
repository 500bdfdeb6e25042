//! A table's file, whose layout is in `docs/formats.md`. Blocks are read when they are first needed.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use once_cell::sync::OnceCell;
use thiserror::Error;

use super::index::Index;
use super::value::{Offence, PROVED_PLIES, Round, Step};
use super::{Material, TableResult, Value};
use crate::board::{Color, Piece, Point, Position};
use crate::rules::Rules;

const MAGIC: &[u8; 8] = b"CHUHETB\0";
const VERSION: u32 = 1;
const ASIAN_RULES: u8 = b'A';
/// Up to and with the number of rounds.
const FIXED_BYTES: usize = MAGIC.len() + 4 + Piece::COUNT + 1 + 6 * 8 + 2 + 2;
const ROUND_BYTES: usize = 5;
const BLOCK_HEAD_BYTES: usize = 8;
pub const BLOCK_ENTRIES: usize = 1 << 14;
const COMPRESSION_LEVEL: u8 = 3;

/// The two bits of a result. The last says to look at the steps.
const CODES: [Option<TableResult>; 4] =
    [Some(TableResult::Draw), Some(TableResult::Win), Some(TableResult::Loss), None];

/// The kinds of block that each run of entries has for each side to move.
#[derive(Clone, Copy)]
enum Stream {
    Results,
    Steps,
}
const BLOCKS_PER_RUN: usize = 4;

/// Why a table's file was passed over.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum TableError {
    /// It cannot be read.
    #[error("{0}")]
    Io(io::Error),
    /// It is some other kind of file.
    #[error("it is not one of Chuhe's endgame tables")]
    Foreign,
    /// It has this version of the format.
    #[error("it has version {0}, and this Chuhe reads version {VERSION}")]
    Version(u32),
    /// It has the extension of a table, and a name that is no material.
    #[error("its name is not that of a material, as KR-KAABB.cht is")]
    Name,
    /// Its content does not fit its name.
    #[error("it is the table of another material")]
    OtherMaterial,
    /// It is cut short, or a checksum is wrong.
    #[error("it is damaged")]
    Damaged,
}

impl From<io::Error> for TableError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// What is known of a table as a whole.
#[derive(Clone, Default)]
pub struct Summary {
    /// By the side to move, the legal placements that it loses, draws and wins, mirror images included.
    pub counts: [[u64; 3]; 2],
    /// The longest distance of order 0, here or in any table that a capture leads to.
    pub longest_phase: u16,
    pub rounds: Vec<Round>,
}

/// Where a table's bytes are. A file is opened for each read, so that any number of tables can be in use.
#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    Packed(&'static [u8]),
}

impl Source {
    /// Gives fewer bytes at the end.
    fn read(&self, offset: u64, length: usize) -> io::Result<Cow<'static, [u8]>> {
        match self {
            Self::File(path) => {
                let (mut file, mut bytes) = (File::open(path)?, Vec::with_capacity(length));
                file.seek(SeekFrom::Start(offset))?;
                file.take(length as u64).read_to_end(&mut bytes)?;
                Ok(bytes.into())
            }
            Self::Packed(bytes) => {
                let rest = bytes.get(offset as usize..).unwrap_or_default();
                Ok(rest[..length.min(rest.len())].into())
            }
        }
    }

    fn len(&self) -> io::Result<u64> {
        match self {
            Self::File(path) => Ok(path.metadata()?.len()),
            Self::Packed(bytes) => Ok(bytes.len() as u64),
        }
    }
}

pub struct Table {
    pub summary: Summary,
    pub(super) index: Index,
    source: Source,
    blocks: Vec<Block>,
    /// The bytes of the blocks that are held in memory.
    pub(super) cached: AtomicUsize,
}

struct Block {
    offset: u64,
    length: u32,
    checksum: u32,
    content: OnceCell<Box<[u8]>>,
}

impl Table {
    pub fn open(source: Source, material: Material) -> Result<Self, TableError> {
        let header = source.read(0, FIXED_BYTES)?;
        if !header.iter().zip(MAGIC).all(|(byte, expected)| byte == expected) {
            return Err(TableError::Foreign);
        }
        let mut rest = header.get(MAGIC.len()..).unwrap_or_default();
        let version = u32::from_le_bytes(take(&mut rest)?);
        if version != VERSION {
            return Err(TableError::Version(version));
        }
        let stored: [u8; Piece::COUNT + 1] = take(&mut rest)?;
        let is_same = stored.into_iter().eq(material.to_bytes().chain([ASIAN_RULES]));
        let index = is_same.then(|| Index::new(material)).flatten();
        let index = index.ok_or(TableError::OtherMaterial)?;
        let mut summary = Summary::default();
        for count in summary.counts.as_flattened_mut() {
            *count = u64::from_le_bytes(take(&mut rest)?);
        }
        summary.longest_phase = u16::from_le_bytes(take(&mut rest)?);
        let rounds = usize::from(u16::from_le_bytes(take(&mut rest)?));

        let count = index.len().div_ceil(BLOCK_ENTRIES) * BLOCKS_PER_RUN;
        let variable = rounds * ROUND_BYTES + count * BLOCK_HEAD_BYTES + size_of::<u32>();
        if source.len()? < variable as u64 {
            return Err(TableError::Damaged);
        }
        let header = source.read(0, FIXED_BYTES + variable)?;
        let (checked, checksum) = header.split_last_chunk().ok_or(TableError::Damaged)?;
        if header.len() < FIXED_BYTES + variable
            || crc32fast::hash(checked) != u32::from_le_bytes(*checksum)
        {
            return Err(TableError::Damaged);
        }
        let mut rest = &checked[FIXED_BYTES..];
        for _ in 0..rounds {
            let (first_step, perpetual_until) =
                (u16::from_le_bytes(take(&mut rest)?), u16::from_le_bytes(take(&mut rest)?));
            let offence = if take(&mut rest)? == [0] { Offence::Check } else { Offence::Chase };
            summary.rounds.push(Round { first_step, perpetual_until, offence });
        }
        let (mut blocks, mut offset) = (Vec::with_capacity(count), header.len() as u64);
        for _ in 0..count {
            let (length, checksum) =
                (u32::from_le_bytes(take(&mut rest)?), u32::from_le_bytes(take(&mut rest)?));
            blocks.push(Block { offset, length, checksum, content: OnceCell::new() });
            offset += u64::from(length);
        }
        if offset != source.len()? {
            return Err(TableError::Damaged);
        }
        Ok(Self { summary, index, source, blocks, cached: 0.into() })
    }

    /// Whether each phase of a win that [is proved](Value::is_proved) ends before the move limit.
    pub(super) fn fits_limit(&self, rules: Rules) -> bool {
        let longest = self.summary.longest_phase.min(PROVED_PLIES);
        rules.move_limit == 0 || longest <= rules.move_limit.saturating_mul(2)
    }

    /// Reads the whole file, and keeps none of it.
    pub fn check(&self) -> Result<(), TableError> {
        self.blocks.iter().try_for_each(|block| self.read(block).map(drop))
    }

    /// The entry and the side to move, for `pieces` whose colours are those of the table or `swapped`.
    #[inline]
    pub(super) fn place_of(
        &self,
        pieces: impl Iterator<Item = (Point, Piece)>,
        turn: Color,
        swapped: bool,
    ) -> (usize, Color) {
        let oriented =
            pieces.map(
                |(point, piece)| {
                    if swapped { (point.flipped(), piece.recolored()) } else { (point, piece) }
                },
            );
        (self.index.entry_of(oriented), if swapped { !turn } else { turn })
    }

    /// The result if it [is proved](Value::is_proved), which takes far less reading than a value.
    #[inline]
    pub(super) fn proved_result(
        &self,
        entry: usize,
        turn: Color,
    ) -> Result<Option<TableResult>, TableError> {
        let place = entry % BLOCK_ENTRIES;
        let byte = self.content(entry, turn, Stream::Results)?[place / 4];
        Ok(CODES[usize::from(byte >> (place % 4 * 2)) % CODES.len()])
    }

    /// The position of an `entry`, if it is a possible one and has that `result`.
    pub(super) fn position_with(
        &self,
        result: TableResult,
        entry: usize,
        turn: Color,
    ) -> Result<Option<Position>, TableError> {
        if self.proved_result(entry, turn)?.is_some_and(|it| it != result)
            || self.value(entry, turn)?.result != result
        {
            return Ok(None);
        }
        let position = self.index.placement(entry).map(|it| self.index.position(&it, turn));
        Ok(position.and_then(|it| it.to_setup().to_position().ok()))
    }

    pub(super) fn value(&self, entry: usize, turn: Color) -> Result<Value, TableError> {
        if self.proved_result(entry, turn)? == Some(TableResult::Draw) {
            return Ok(Value::DRAW);
        }
        let (bytes, place) = (self.content(entry, turn, Stream::Steps)?, entry % BLOCK_ENTRIES);
        let high = bytes.get(BLOCK_ENTRIES + place).copied().unwrap_or(0);
        Ok(Step(u16::from_le_bytes([bytes[place], high])).value(&self.summary.rounds))
    }

    #[inline]
    fn content(&self, entry: usize, turn: Color, stream: Stream) -> Result<&[u8], TableError> {
        let block = &self.blocks
            [entry / BLOCK_ENTRIES * BLOCKS_PER_RUN + 2 * turn.index() + stream as usize];
        let inflate = || {
            let bytes = decompress_to_vec_with_limit(&self.read(block)?, 2 * BLOCK_ENTRIES).ok();
            let least =
                if let Stream::Results = stream { BLOCK_ENTRIES / 4 } else { BLOCK_ENTRIES };
            let bytes = bytes.filter(|bytes| bytes.len() >= least).ok_or(TableError::Damaged)?;
            self.cached.fetch_add(bytes.len(), Relaxed);
            // Shrunk in place, each block would leave a gap that is too small for the next.
            Ok(bytes.as_slice().into())
        };
        block.content.get_or_try_init(inflate).map(|bytes| &**bytes)
    }

    fn read(&self, block: &Block) -> Result<Cow<'static, [u8]>, TableError> {
        let bytes = self.source.read(block.offset, block.length as usize)?;
        if crc32fast::hash(&bytes) == block.checksum { Ok(bytes) } else { Err(TableError::Damaged) }
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], TableError> {
    bytes.split_off(..N).and_then(|taken| taken.try_into().ok()).ok_or(TableError::Damaged)
}

/// The blocks of results and of steps for one run of entries and one side to move. What is never
/// looked up gets the value before it, which compresses best.
pub fn compress(steps: impl Iterator<Item = Step>, rounds: &[Round]) -> [Vec<u8>; 2] {
    let (mut results, mut planes) = (vec![0; BLOCK_ENTRIES / 4], vec![0; 2 * BLOCK_ENTRIES]);
    let (mut code, mut decided) = (0, Step::UNDECIDED);
    for (place, step) in steps.enumerate() {
        if step == Step::UNDECIDED {
            code = 0;
        } else if step != Step::ILLEGAL {
            let value = step.value(&rounds[..rounds.len().min(1)]);
            let result = Some(value.result).filter(|_| value.is_proved());
            (code, decided) = (CODES.iter().position(|&it| it == result).unwrap_or(0) as u8, step);
        }
        results[place / 4] |= code << (place % 4 * 2);
        [planes[place], planes[BLOCK_ENTRIES + place]] = decided.0.to_le_bytes();
    }
    if planes[BLOCK_ENTRIES..].iter().all(|&high| high == 0) {
        planes.truncate(BLOCK_ENTRIES);
    }
    [results, planes].map(|bytes| compress_to_vec(&bytes, COMPRESSION_LEVEL))
}

/// What comes before the `blocks`, which are those of [`compress`] for each run, Red's first.
pub fn header(material: Material, summary: &Summary, blocks: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = [MAGIC.as_slice(), &VERSION.to_le_bytes()].concat();
    bytes.extend(material.to_bytes().chain([ASIAN_RULES]));
    bytes.extend(summary.counts.as_flattened().iter().flat_map(|count| count.to_le_bytes()));
    bytes.extend(
        [summary.longest_phase, summary.rounds.len() as u16].map(u16::to_le_bytes).as_flattened(),
    );
    for round in &summary.rounds {
        bytes
            .extend([round.first_step, round.perpetual_until].map(u16::to_le_bytes).as_flattened());
        bytes.push(round.offence as u8);
    }
    for block in blocks {
        bytes.extend(
            [block.len() as u32, crc32fast::hash(block)].map(u32::to_le_bytes).as_flattened(),
        );
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}
