//! Many tables in one run of bytes, as the built-in ones are kept. The layout is in `docs/formats.md`.

use super::{Material, TableError, Tables};
use crate::board::{PieceKind, Position};

const MAGIC: &[u8] = b"CHUHETP\0\x01\0\0\0";

/// A web page loads them apart, and only when they are needed.
#[cfg(target_family = "wasm")]
pub const BUILT_IN: &[u8] = MAGIC;
#[cfg(not(target_family = "wasm"))]
pub const BUILT_IN: &[u8] = include_bytes!("../../tables/built-in.pack");

impl Tables {
    /// Whether a search from `position` may well reach the built-in tables, which have two attackers at most.
    pub(crate) fn is_near_built_in(position: &Position) -> bool {
        const MOST_ATTACKERS: usize = 5;
        let stays_home =
            |kind| matches!(kind, PieceKind::King | PieceKind::Advisor | PieceKind::Elephant);
        position.pieces().filter(|(_, piece)| !stays_home(piece.kind())).count() <= MOST_ATTACKERS
    }
}

pub fn write(tables: impl IntoIterator<Item = (Material, Vec<u8>)>) -> Vec<u8> {
    let mut pack = MAGIC.to_vec();
    for (material, table) in tables {
        for part in [material.to_string().into_bytes(), table] {
            pack.extend((part.len() as u32).to_le_bytes().into_iter().chain(part));
        }
    }
    pack
}

pub fn read(pack: &[u8]) -> Result<Vec<(Material, &[u8])>, TableError> {
    let mut rest = pack.strip_prefix(MAGIC).ok_or(TableError::Foreign)?;
    let mut tables = Vec::new();
    while !rest.is_empty() {
        let material =
            take_part(&mut rest).and_then(|name| str::from_utf8(name).ok()?.parse().ok());
        tables.push(material.zip(take_part(&mut rest)).ok_or(TableError::Damaged)?);
    }
    Ok(tables)
}

fn take_part<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
    bytes.split_off(..length as usize)
}
