//! CCBridge's library: an index, then whole CBR records in blocks.

use std::io;
use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};

use super::{Cause, Entry, Fault, MIB, Reader, Section, cbr, read_whole};
use crate::record::ccbridge_layout::{BLOCK_SIZE, INDEX, SLOT_COUNT, SLOT_SIZE};

const UNUSED: u32 = 0;
/// The bit of a slot's state that deleting its record clears.
const LIVE: u32 = 2;

struct Slot {
    place_in_list: u32,
    offset: u64,
    size: u64,
}

/// The live records, in the order in which CCBridge lists them.
pub struct Library<F> {
    file: F,
    slots: std::vec::IntoIter<Slot>,
}

impl Library<Cursor<Vec<u8>>> {
    /// A library is read out of order, so one that comes as a stream is kept whole.
    pub fn in_memory(input: impl Read) -> Result<Self, Fault> {
        let (mut bytes, limit) = (Vec::new(), Reader::MAX_STREAMED_LIBRARY_MEBIBYTES * MIB);
        if input.take(limit as u64).read_to_end(&mut bytes)? == limit {
            return Err(Cause::LibraryTooLarge.into());
        }
        Self::open(Cursor::new(bytes))
    }
}

impl<F: Read + Seek> Library<F> {
    pub fn open(mut file: F) -> Result<Self, Fault> {
        let mut slots = read_index(&mut file).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => Cause::Truncated(Section::Index),
            _ => error.into(),
        })?;
        slots.sort_by_key(|slot| slot.place_in_list);
        Ok(Self { file, slots: slots.into_iter() })
    }

    fn read(&mut self, slot: &Slot) -> Result<Vec<u8>, Fault> {
        self.file.seek(SeekFrom::Start(slot.offset))?;
        read_whole(self.file.by_ref().take(slot.size))
    }
}

impl<F: Read + Seek> Iterator for Library<F> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let slot = self.slots.next()?;
        Some(self.read(&slot).map_or_else(Entry::failed, |bytes| cbr::read(&bytes)))
    }
}

fn read_index(file: impl Read + Seek) -> io::Result<Vec<Slot>> {
    let mut input = BufReader::new(file);
    let mut count = [0; 4];
    input.seek(SeekFrom::Start(SLOT_COUNT as u64))?;
    input.read_exact(&mut count)?;
    let count = u32::from_le_bytes(count);

    input.seek(SeekFrom::Start(INDEX as u64))?;
    let mut offset = INDEX as u64 + SLOT_SIZE as u64 * u64::from(count);
    let mut slots = Vec::new();
    for _ in 0..count {
        let mut bytes = [0; SLOT_SIZE];
        input.read_exact(&mut bytes)?;
        let [state, place_in_list, blocks] =
            std::array::from_fn(|word| u32::from_le_bytes(bytes.as_chunks().0[word]));
        let size = if state == UNUSED { 0 } else { u64::from(blocks) * BLOCK_SIZE as u64 };
        if state & LIVE != 0 {
            slots.push(Slot { place_in_list, offset, size });
        }
        offset = offset.saturating_add(size);
    }
    Ok(slots)
}
