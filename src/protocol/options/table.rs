//! Every option, declared once. A test holds `docs/options.md` to this table.

use std::path::{Path, PathBuf};
use std::time::Duration;

use once_cell::sync::Lazy;

use super::declaration::OptionType::{Button, Check, Combo, File, Files, Foreign, Resource, Spin};
use super::declaration::{Declaration, EXPECTED_TRUTH, OptionType, choose};
use crate::board::{MAX_MOVES, Ranks};
use crate::engine::{DEFAULT_HASH, MAX_THREADS, Options};
use crate::protocol::position::name_of;
use crate::protocol::state::SessionState;
use crate::protocol::style::Protocol::{Ucci, Uci};
use crate::protocol::words;
use crate::rules::{RuleSet, Rules};
use crate::search::Skill;
use crate::sys::processors;
use crate::tables::Tables;

/// Left to choose, the engine does not take over a large computer.
const MAX_CHOSEN_THREADS: u32 = 8;
const MAX_HASH: u32 = 1 << 20;
const MAX_MOVE_OVERHEAD: u32 = 5000;
const MAX_MOVE_LIMIT: u32 = 1000;
/// GUIs read numbers as signed 32-bit integers.
const MAX_SEED: u32 = i32::MAX as u32;
const RANKS: [Option<Ranks>; 3] = [None, Some(Ranks::FromZero), Some(Ranks::FromOne)];

/// Names that GUIs send whether or not they are listed. They do nothing, and get no complaint.
pub const IGNORED: &[&str] = &[
    "Analysis Contempt",
    "Mate Threat Depth",
    "ScoreType",
    "UCI_Elo",
    "UCI_LimitStrength",
    "UCI_Opponent",
    "debug",
    "drawmoves",
    "evalapi",
    "guiname",
    "idle",
    "knowledge",
    "loadbook",
    "randomness",
    "selectivity",
    "style",
];

pub static DECLARATIONS: Lazy<Vec<Declaration>> = Lazy::new(|| {
    [resources(), play(), books(), tables(), rules(), dialogue(), foreign()]
        .into_iter()
        .flatten()
        .collect()
});

fn resources() -> Vec<Declaration> {
    let threads = Resource {
        default: 1,
        max: MAX_THREADS.into(),
        chosen: || (processors() as u32).min(MAX_CHOSEN_THREADS),
        set: set_threads,
    };
    let hash = Resource {
        default: DEFAULT_HASH as u32,
        max: MAX_HASH,
        chosen: || DEFAULT_HASH as u32,
        set: set_hash,
    };
    vec![
        Declaration::new("Threads", threads).in_ucci("threads"),
        Declaration::new("Hash", hash).in_ucci("hashsize"),
        Declaration::new("Clear Hash", Button { press: |state| state.engine.forget() })
            .in_ucci("newgame"),
        Declaration::new("EvalFile", File { set: load_network }),
    ]
}

fn play() -> Vec<Declaration> {
    let defaults = Options::default();
    let multi_pv = Spin {
        default: defaults.multi_pv as u32,
        min: 1,
        max: MAX_MOVES as u32,
        set: |state, lines| edit(state, |options| options.multi_pv = lines as usize),
    };
    let overhead = Spin {
        default: defaults.move_overhead.as_millis() as u32,
        min: 0,
        max: MAX_MOVE_OVERHEAD,
        set: |state, time| {
            edit(state, |options| options.move_overhead = Duration::from_millis(time.into()))
        },
    };
    let skill = Spin {
        default: defaults.skill.level().into(),
        min: 0,
        max: Skill::FULL.level().into(),
        set: |state, level| {
            edit(state, |options| options.skill = Skill::new(level as u8).unwrap_or_default())
        },
    };
    let seed = Spin {
        default: 0,
        min: 0,
        max: MAX_SEED,
        set: |state, seed| edit(state, |options| options.seed = (seed > 0).then_some(seed.into())),
    };
    let level_of_step = |name: &str| {
        name.parse::<Skill>().map(|skill| skill.level().into()).map_err(|error| error.to_string())
    };
    vec![
        Declaration::new("MultiPV", multi_pv),
        // It tells the GUI that it may send `go ponder`.
        Declaration::new("Ponder", switch(|_, _| {})).in_ucci("ponder"),
        Declaration::new("Move Overhead", overhead),
        Declaration::new("Exact", switch(|state, on| state.engine.options.exact = on)),
        Declaration::new("Skill Level", skill).with_words(level_of_step),
        Declaration::new("Seed", seed),
        Declaration::new(
            "AcceptDraws",
            switch(|state, on| state.engine.options.accepts_draws = on),
        )
        .listed(&[Ucci]),
        Declaration::new("Resign", switch(|state, on| state.engine.options.resigns = on))
            .listed(&[Ucci]),
    ]
}

fn rules() -> Vec<Declaration> {
    let defaults = Rules::default();
    let rule_set = Combo {
        choices: RuleSet::ALL.iter().map(|set| set.name()).collect(),
        default: defaults.set.name(),
        set: |state, index| state.engine.options.rules.set = RuleSet::ALL[index],
    };
    let index_of_set = |name: &str| {
        let set = name.parse::<RuleSet>().map_err(|error| error.to_string())?;
        Ok(RuleSet::ALL.iter().take_while(|&&other| other != set).count() as f64)
    };
    let move_limit = Spin {
        default: defaults.move_limit.into(),
        min: 0,
        max: MAX_MOVE_LIMIT,
        set: |state, moves| edit(state, |options| options.rules.move_limit = moves as u16),
    };
    let window = Spin {
        default: defaults.lenient_window.into(),
        min: 1,
        max: Rules::MAX_LENIENT_WINDOW.into(),
        set: |state, moves| edit_lenient(state, |rules| rules.lenient_window = moves as u8),
    };
    let threshold = Spin {
        default: defaults.lenient_threshold.into(),
        min: 1,
        max: Rules::MAX_LENIENT_WINDOW.into(),
        set: |state, moves| edit_lenient(state, |rules| rules.lenient_threshold = moves as u8),
    };
    vec![
        Declaration::new("RuleSet", rule_set).with_words(index_of_set),
        Declaration::new("MoveLimit", move_limit),
        Declaration::new("LenientWindow", window),
        Declaration::new("LenientThreshold", threshold),
    ]
}

fn dialogue() -> Vec<Declaration> {
    const AUTO: &str = "Auto";
    let ranks = Combo {
        choices: RANKS.map(|ranks| ranks.map_or(AUTO, name_of)).into(),
        default: AUTO,
        set: |state, index| {
            state.settings.ranks = RANKS[index];
            state.style.ranks = RANKS[index].unwrap_or_default();
        },
    };
    // GUIs send the empty default back, which must not silence `--log-file`.
    let log_file = File {
        set: |state, path| {
            let path = path.or(state.settings.log_file.as_deref());
            state.output.log_to(path).map_err(|error| error.to_string())
        },
    };
    let variant = Combo { choices: vec!["xiangqi"], default: "xiangqi", set: |_, _| {} };
    let milliseconds =
        Check { default: true, set: |state, on| state.settings.uses_milliseconds = on };
    vec![
        Declaration::new("Ranks", ranks),
        Declaration::new("LogFile", log_file).also(&["Debug Log File"]),
        Declaration::new("UCI_ShowWDL", switch(|state, on| state.style.shows_wdl = on))
            .listed(&[Uci]),
        Declaration::new("UCI_Variant", variant).listed(&[Uci]),
        Declaration::new("usemillisec", milliseconds).listed(&[Ucci]),
        Declaration::new("batch", switch(|state, on| state.settings.is_batch = on)).listed(&[Ucci]),
    ]
}

/// Other engines' options that have a meaning here.
fn foreign() -> Vec<Declaration> {
    let pruning = Foreign {
        set: |state, amount| {
            let index = choose(&["none", "tiny", "small", "medium", "large", "huge"], amount)?;
            edit(state, |options| options.exact = index == 0)
        },
    };
    let repetition = Foreign {
        set: |state, name| {
            let name = name.to_ascii_lowercase();
            let set =
                name.trim_end_matches("rule").parse::<RuleSet>().map_err(|e| e.to_string())?;
            edit(state, |options| options.rules.set = set)
        },
    };
    let promotion = Foreign {
        set: |_, word| match words::truth(word).ok_or(EXPECTED_TRUTH)? {
            true => Err("this variant is not played".into()),
            false => Ok(()),
        },
    };
    let sixty_moves = switch(|state, on| {
        state.engine.options.rules.move_limit = if on { Rules::default().move_limit } else { 0 };
    });
    let chess960 = switch(|state, _| state.settings.was_sent_chess960 = true);
    vec![
        Declaration::new("pruning", pruning),
        Declaration::new("Repetition Rule", repetition).also(&["repetition"]),
        Declaration::new("promotion", promotion),
        Declaration::new("Sixty Move Rule", sixty_moves).listed(&[]),
        Declaration::new("UCI_Chess960", chess960).listed(&[]),
    ]
}

/// A check that is off by default.
fn switch(set: fn(&mut SessionState, bool)) -> OptionType {
    Check { default: false, set }
}

fn edit(state: &mut SessionState, change: impl FnOnce(&mut Options)) -> Result<(), String> {
    change(&mut state.engine.options);
    Ok(())
}

/// The two numbers arrive one at a time, so a pair that makes no sense is only remarked on.
fn edit_lenient(state: &mut SessionState, change: impl FnOnce(&mut Rules)) -> Result<(), String> {
    let rules = &mut state.engine.options.rules;
    change(rules);
    if rules.lenient_threshold > rules.lenient_window {
        state.note("LenientThreshold cannot be reached while it exceeds LenientWindow");
    }
    Ok(())
}

fn set_threads(state: &mut SessionState, threads: u32) -> Result<(), String> {
    let threads = threads as usize;
    state.engine.set_threads(threads).map_err(|error| error.to_string())?;
    if threads > 1 && threads > processors() {
        state.note(format_args!("{threads} threads will share {} processors", processors()));
    }
    Ok(())
}

fn set_hash(state: &mut SessionState, mebibytes: u32) -> Result<(), String> {
    state.engine.set_hash(mebibytes as usize).map_err(|error| error.to_string())
}

fn load_network(state: &mut SessionState, path: Option<&Path>) -> Result<(), String> {
    let network = state.engine.load_network(path).map_err(|error| error.to_string())?;
    if path.is_some() {
        state.note(format_args!("using the net {}", network.name()));
    }
    Ok(())
}

fn books() -> Vec<Declaration> {
    let switch = |default| Check { default, set: |state, on| state.settings.uses_book = Some(on) };
    let analysis = Check { default: false, set: |state, on| state.settings.is_analysing = on };
    vec![
        Declaration::new("OwnBook", switch(false)).listed(&[Uci]),
        Declaration::new("usebook", switch(true)).listed(&[Ucci]),
        Declaration::new("BookFile", Files { set: load_books }).in_ucci("bookfiles"),
        Declaration::new("UCI_AnalyseMode", analysis).listed(&[]),
    ]
}

fn load_books(state: &mut SessionState, paths: Vec<PathBuf>) {
    for (path, error) in state.engine.books.load(paths) {
        state.note(format_args!("cannot use the book {}: {error}", path.display()));
    }
}

fn tables() -> Vec<Declaration> {
    let switch = Check { default: true, set: |state, on| state.engine.options.uses_tables = on };
    vec![
        Declaration::new("UseTables", switch).in_ucci("useegtb"),
        Declaration::new("TablePath", Files { set: open_tables }).in_ucci("egtbpaths"),
    ]
}

fn open_tables(state: &mut SessionState, folders: Vec<PathBuf>) {
    // Some GUIs repeat their options before every move, and a change of tables clears the hash table.
    let (tables, old_files) = (Tables::open(&folders), state.engine.tables().files());
    if folders == state.settings.table_folders && old_files > 0 && old_files == tables.files() {
        return;
    }
    for folder in folders.iter().filter(|folder| !folder.exists()) {
        state.note(format_args!("there is no folder {}", folder.display()));
    }
    if !folders.is_empty() || old_files > 0 {
        state.engine.set_tables(tables.into());
        state.note(format_args!("found {} endgame tables", state.engine.tables().files()));
        state.name_table_faults();
    }
    state.settings.table_folders = folders;
}
