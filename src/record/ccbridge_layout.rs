//! Where things stand in CCBridge's record (CBR, version 2) and in its library (CBL).

pub const RECORD_MAGIC: &[u8] = b"CCBridge Record\0";
pub const VERSION: usize = 19;
pub const GUID: usize = 20;
pub const ECCO: usize = 2036;
pub const RESULT: usize = 2076;
pub const TURN: usize = 2112;
pub const MOVE_NUMBER: usize = TURN + 4;
pub const BOARD: usize = TURN + 8;
pub const TREE: usize = TURN + 102;

/// Each text field's tag, offset and size. Version 1 is known to have only the first eleven.
pub const FIELDS: [(&str, usize, usize); 21] = [
    ("Title", 180, 128),
    ("Event", 692, 64),
    ("Round", 756, 64),
    ("Date", 884, 64),
    ("Site", 948, 64),
    ("Red", 1076, 64),
    ("RedTeam", 1140, 64),
    ("Black", 1300, 64),
    ("BlackTeam", 1364, 64),
    ("Annotator", 1652, 64),
    ("Author", 1780, 64),
    ("Source", 564, 64),
    ("Group", 820, 32),
    ("Table", 852, 32),
    ("TimeControl", 1012, 64),
    ("RedTime", 1204, 64),
    ("RedElo", 1268, 32),
    ("BlackTime", 1428, 64),
    ("BlackElo", 1492, 32),
    ("Referee", 1524, 64),
    ("Termination", 2080, 32),
];
pub const FIELDS_OF_VERSION_1: usize = 11;

/// A piece is 16 times one more than its colour, plus one more than its place here.
pub const KINDS: &str = "RNBAKCP";
pub const BLACK_TO_MOVE: u8 = 2;

/// A node's flags.
pub const NO_REPLY: u8 = 1;
pub const ALTERNATIVE: u8 = 2;
pub const COMMENT: u8 = 4;

pub const LIBRARY_MAGIC: &[u8] = b"CCBridgeLibrary\0";
pub const SLOT_COUNT: usize = 60;
pub const INDEX: usize = 66_624;
pub const SLOT_SIZE: usize = 276;
pub const BLOCK_SIZE: usize = 4096;
