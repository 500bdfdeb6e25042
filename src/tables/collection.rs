//! The tables that are at hand: those in some folders, and the built-in ones.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, io};

use once_cell::sync::{Lazy, OnceCell};
use rand::prelude::*;

use super::file::Source;
use super::material::EXTENSION;
use super::{Material, Table, TableError, TableResult, Value, pack};
use crate::board::{Color, Position};
use crate::rules::{RuleSet, Rules};

/// Past this, the blocks that have been read are let go before the next search.
const CACHE_BYTES: usize = 256 << 20;

/// A set of endgame tables. Each is read a block at a time, when it is first needed.
///
/// ```
/// use chuhe::rules::{Game, Rules};
/// use chuhe::tables::{TableResult, Tables};
///
/// // A rook cannot break two advisors and two elephants that stand well.
/// let game = Game::new("2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 w".parse()?, Rules::default());
/// let probe = Tables::built_in().probe(&game).unwrap();
/// assert_eq!(probe.value.result, TableResult::Draw);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tables {
    /// For each material, the places to try in turn.
    slots: HashMap<Material, Vec<Slot>>,
    most_attackers: usize,
    faults: Arc<Mutex<BTreeMap<PathBuf, TableError>>>,
}

struct Slot {
    source: Source,
    table: OnceCell<Option<Arc<Table>>>,
    is_damaged: AtomicBool,
}

impl Tables {
    /// The elementary endings, which need no files. WebAssembly gets them [from a pack](Self::from_pack).
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: Lazy<Arc<Tables>> = Lazy::new(|| Tables::open::<&Path>([]).into());
        Arc::clone(&BUILT_IN)
    }

    /// No table at all.
    pub fn none() -> Self {
        Self { slots: HashMap::new(), most_attackers: 0, faults: Arc::default() }
    }

    /// The tables in `folders`, and the built-in ones. A folder that does not exist has none.
    pub fn open<P: AsRef<Path>>(folders: impl IntoIterator<Item = P>) -> Self {
        let mut tables = Self::none();
        for folder in folders {
            match tables.add_folder(folder.as_ref()) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    tables.note(folder.as_ref().into(), error.into());
                }
                _ => {}
            }
        }
        tables.add_pack(pack::BUILT_IN).expect("the built-in tables are sound");
        tables
    }

    /// The tables of a pack, such as the file `tables/built-in.pack` of Chuhe's source.
    pub fn from_pack(bytes: &'static [u8]) -> Result<Self, TableError> {
        let mut tables = Self::none();
        tables.add_pack(bytes).map(|()| tables)
    }

    fn add_folder(&mut self, folder: &Path) -> io::Result<()> {
        for entry in folder.read_dir()? {
            let path = entry?.path();
            if path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION)) {
                match path.file_stem().and_then(|stem| stem.to_str()?.parse().ok()) {
                    Some(material) => self.add(material, Source::File(path)),
                    None => self.note(path, TableError::Name),
                }
            }
        }
        Ok(())
    }

    fn add_pack(&mut self, bytes: &'static [u8]) -> Result<(), TableError> {
        for (material, table) in pack::read(bytes)? {
            self.add(material, Source::Packed(table));
        }
        Ok(())
    }

    fn add(&mut self, material: Material, source: Source) {
        self.most_attackers = self.most_attackers.max(material.attackers());
        let slot = Slot { source, table: OnceCell::new(), is_damaged: false.into() };
        self.slots.entry(material.canonical().0).or_default().push(slot);
    }

    /// How many tables were found in the folders.
    pub fn files(&self) -> usize {
        self.slots.values().flatten().filter(|slot| matches!(slot.source, Source::File(_))).count()
    }

    /// The files that were passed over since this was last asked, and why.
    pub fn take_faults(&self) -> BTreeMap<PathBuf, TableError> {
        std::mem::take(&mut self.faults.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn note(&self, path: PathBuf, error: TableError) {
        self.faults.lock().unwrap_or_else(PoisonError::into_inner).insert(path, error);
    }

    /// The same tables with nothing read, if they have come to hold too much memory.
    pub(crate) fn emptied_if_full(&self) -> Option<Self> {
        let opened = self.slots.values().flatten().filter_map(|slot| slot.table.get()?.as_ref());
        if opened.map(|table| table.cached.load(Relaxed)).sum::<usize>() <= CACHE_BYTES {
            return None;
        }
        Some(self.emptied())
    }

    /// The same tables with nothing read.
    pub(crate) fn emptied(&self) -> Self {
        let mut tables = Self { faults: Arc::clone(&self.faults), ..Self::none() };
        for (&material, slots) in &self.slots {
            let sound = slots.iter().filter(|slot| !slot.is_damaged.load(Relaxed));
            sound.for_each(|slot| tables.add(material, slot.source.clone()));
        }
        tables
    }

    /// Those that there is a table of, in a fixed order.
    pub(crate) fn materials(&self) -> Vec<Material> {
        let mut materials: Vec<_> = self.slots.keys().copied().collect();
        materials.sort_unstable();
        materials
    }

    pub(crate) fn table(&self, material: Material) -> Option<&Arc<Table>> {
        self.read(material, Ok)
    }

    /// The same, but read through, so that no damage is left to be found.
    pub(crate) fn checked_table(&self, material: Material) -> Option<&Arc<Table>> {
        self.read(material, |table| table.check().map(|()| table))
    }

    /// What `read` makes of the first table of `material` that it does not find damaged.
    fn read<'a, T>(
        &'a self,
        material: Material,
        mut read: impl FnMut(&'a Arc<Table>) -> Result<T, TableError>,
    ) -> Option<T> {
        let (material, _) = material.canonical();
        let mut slots = self.slots.get(&material)?.iter().filter(|it| !it.is_damaged.load(Relaxed));
        slots.find_map(|slot| {
            let give_up = |error| {
                if let (false, Source::File(path)) =
                    (slot.is_damaged.swap(true, Relaxed), &slot.source)
                {
                    self.note(path.clone(), error);
                }
            };
            let open =
                || Table::open(slot.source.clone(), material).map_err(give_up).ok().map(Arc::new);
            read(slot.table.get_or_init(open).as_ref()?).map_err(give_up).ok()
        })
    }

    fn look_up<T>(
        &self,
        position: &Position,
        material: Material,
        read: impl Fn(&Table, usize, Color) -> Result<T, TableError>,
    ) -> Option<T> {
        self.read(material, |table| {
            let (entry, turn) =
                table.place_of(position.pieces(), position.turn(), material.canonical().1);
            read(table, entry, turn)
        })
    }

    /// The value of a position with no history, under the Asian rules and with no move limit.
    pub(crate) fn value(&self, position: &Position) -> Option<Value> {
        let material = Material::of(position);
        if material.has_table() {
            self.look_up(position, material, Table::value)
        } else {
            Some(Value::DRAW)
        }
    }

    /// A position in which `turn` is to move and has that `result`, if one is met in so many `tries`.
    /// The colours are those of the material's table.
    pub(crate) fn random_position(
        &self,
        material: Material,
        (turn, result): (Color, TableResult),
        tries: usize,
        rng: &mut impl Rng,
    ) -> Option<Position> {
        self.read(material, |table| {
            let entries = (0..tries).map(|_| rng.random_range(0..table.index.len()));
            let mut found = entries.map(|entry| table.position_with(result, entry, turn));
            found.find_map(Result::transpose).transpose()
        })?
    }

    /// Whether there may be a table of `position`. It is cheap, and rules out any middlegame.
    #[inline]
    pub(crate) fn may_have(&self, position: &Position) -> bool {
        position.attacking_pieces().len() <= self.most_attackers
    }

    /// The result that is sure under `rules`, in a position that a capture has just led to.
    pub(crate) fn result_after_capture(
        &self,
        position: &Position,
        rules: Rules,
    ) -> Option<TableResult> {
        let material =
            Some(Material::of(position)).filter(|&it| Self::hold_under(rules.set, it))?;
        self.look_up(position, material, |table, entry, turn| {
            let is_sure = |&result: &_| result == TableResult::Draw || table.fits_limit(rules);
            Ok(table.proved_result(entry, turn)?.filter(is_sure))
        })?
    }

    /// Under the Chinese rules more moves are forbidden, which matters only if both sides can attack.
    /// The lenient rules can forfeit a winning line that never repeats.
    pub(crate) fn hold_under(set: RuleSet, material: Material) -> bool {
        set == RuleSet::Asian || (set == RuleSet::Chinese && !material.are_both_armed())
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("materials", &self.slots.len()).finish_non_exhaustive()
    }
}
