//! Files of training games, whose layout is in `docs/formats.md`.
//!
//! A file is nothing but games, each with its own mark, version and checksum. So files merge by
//! concatenation, and a game torn by a kill costs only itself, wherever it ends up.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::packed_board::PackedBoard;
use crate::board::{Color, Move, Position, Setup};

const MARK: &[u8] = b"CHG";
const VERSION: u8 = 1;
/// The mark, the version and the length of the body.
const HEAD_BYTES: usize = MARK.len() + size_of::<u8>() + size_of::<u16>();
const CHECKSUM_BYTES: usize = size_of::<u32>();
const LONGEST_RECORD: usize = HEAD_BYTES + u16::MAX as usize + CHECKSUM_BYTES;
/// So much is read at a time. A file with no trace of a game in its first piece is of another kind.
const PIECE_BYTES: usize = 1 << 20;
const TURNS: [Color; 2] = Color::ALL;
const FINISHES: [Finish; 4] =
    [Finish::LostBy(Color::Red), Finish::Drawn, Finish::LostBy(Color::Black), Finish::Abandoned];
/// One game in this many is neither resigned nor called stale.
pub const PLAYED_OUT_PERIOD: u32 = 5;
/// With no more rooks, horses and cannons than this on the board, a lead may be too little to win.
/// Such games are resigned only to a mate, and their results count in training.
pub const SIMPLE_MAJOR_PIECES: usize = 6;

/// What made a game, which also tells it from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub seed: u64,
    /// Its place in the sequence of its seed.
    pub number: u32,
    /// The checksum of the net that played.
    pub net: u32,
    pub soft_nodes: u32,
    /// The first letter of the rule set's name.
    pub rule_set: u8,
}

impl Origin {
    /// Whether the game was bound to get a result, whatever course it took.
    pub fn is_played_out(self) -> bool {
        self.number.is_multiple_of(PLAYED_OUT_PERIOD)
    }
}

/// How a game came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    LostBy(Color),
    Drawn,
    /// Without a result, as most games of release 0.1.0 were once they went stale.
    Abandoned,
}

impl Finish {
    /// What `side` got: 1 for a win.
    pub fn points_of(self, side: Color) -> Option<f32> {
        match self {
            Self::LostBy(loser) => Some(f32::from(loser != side)),
            Self::Drawn => Some(0.5),
            Self::Abandoned => None,
        }
    }
}

/// A game with the search's score before each move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrainingGame {
    pub origin: Origin,
    pub start: Position,
    pub finish: Finish,
    /// Each move with the score for its mover, in the net's units.
    pub plies: Vec<(Move, i16)>,
}

impl TrainingGame {
    /// The most plies that the length field can hold.
    pub const MAX_PLIES: usize = 16_000;

    pub fn to_bytes(&self) -> Vec<u8> {
        assert!(self.plies.len() <= Self::MAX_PLIES);
        let Origin { seed, number, net, soft_nodes, rule_set } = self.origin;
        let result = FINISHES.iter().take_while(|&&finish| finish != self.finish).count();
        let mut body = seed.to_le_bytes().to_vec();
        body.extend([number, net, soft_nodes].into_iter().flat_map(u32::to_le_bytes));
        body.extend([rule_set, result as u8, self.start.turn().index() as u8]);
        body.extend(self.start.plies_since_capture().to_le_bytes());
        body.extend(PackedBoard::new(self.start.pieces()).0);
        for (mv, score) in &self.plies {
            body.extend(mv.to_bits().to_le_bytes());
            body.extend(score.to_le_bytes());
        }

        let mut bytes = [MARK, &[VERSION], &(body.len() as u16).to_le_bytes(), &body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// None unless the body holds a possible position and legal moves.
    fn from_body(mut body: &[u8]) -> Option<Self> {
        let seed = u64::from_le_bytes(take(&mut body)?);
        let mut word = || take(&mut body).map(u32::from_le_bytes);
        let (number, net, soft_nodes) = (word()?, word()?, word()?);
        let [rule_set, result, turn] = take(&mut body)?;
        let plies_since_capture = u16::from_le_bytes(take(&mut body)?);
        let turn = *TURNS.get(usize::from(turn))?;
        let setup = Setup { turn, plies_since_capture, ..PackedBoard(take(&mut body)?).to_setup() };
        let start = setup.to_position().ok()?;

        let mut position = start;
        let mut plies = Vec::new();
        while !body.is_empty() {
            let mv = Move::from_bits(u16::from_le_bytes(take(&mut body)?))
                .filter(|&mv| position.is_legal(mv))?;
            position.play(mv);
            plies.push((mv, i16::from_le_bytes(take(&mut body)?)));
        }
        let origin = Origin { seed, number, net, soft_nodes, rule_set };
        Some(Self { origin, start, finish: *FINISHES.get(usize::from(result))?, plies })
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

/// Hands `visit` each whole game of a file, and returns the number of bytes that belong to none.
pub fn read(path: &Path, visit: impl FnMut(TrainingGame) -> Result<()>) -> Result<usize> {
    let context = || format!("cannot read games from {}", path.display());
    scan(File::open(path).with_context(context)?, visit).with_context(context)
}

fn scan(mut file: impl Read, mut visit: impl FnMut(TrainingGame) -> Result<()>) -> Result<usize> {
    let (mut window, mut window_start, mut stray_bytes) = (Vec::new(), 0, 0);
    loop {
        let is_last =
            file.by_ref().take(PIECE_BYTES as u64).read_to_end(&mut window)? < PIECE_BYTES;
        // A record that begins later may end in the next piece.
        let end = if is_last { window.len() } else { window.len() - LONGEST_RECORD };
        let mut offset = 0;
        while offset < end {
            let Some((version, body)) = intact_record(&window[offset..]) else {
                offset += 1;
                stray_bytes += 1;
                continue;
            };
            visit(decode(version, body, window_start + offset)?)?;
            offset += HEAD_BYTES + body.len() + CHECKSUM_BYTES;
        }
        let begins_as_ours = window.iter().zip(MARK).all(|(byte, expected)| byte == expected);
        ensure!(
            window_start > 0 || begins_as_ours || stray_bytes < offset,
            "not a file of training games"
        );
        if is_last {
            return Ok(stray_bytes);
        }
        window.drain(..offset);
        window_start += offset;
    }
}

fn decode(version: u8, body: &[u8], offset: usize) -> Result<TrainingGame> {
    ensure!(
        version == VERSION,
        "a game is in format {version}, and this version of Chuhe reads format {VERSION}"
    );
    TrainingGame::from_body(body)
        .with_context(|| format!("the game at byte {offset} is impossible"))
}

/// The version and the body of the record at the front of `bytes`, if its checksum holds.
fn intact_record(bytes: &[u8]) -> Option<(u8, &[u8])> {
    let mut rest = bytes.strip_prefix(MARK)?;
    let [version] = take(&mut rest)?;
    let length = usize::from(u16::from_le_bytes(take(&mut rest)?));
    let body = rest.split_off(..length)?;
    let checksum = u32::from_le_bytes(take(&mut rest)?);
    (checksum == crc32fast::hash(&bytes[..HEAD_BYTES + length])).then_some((version, body))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(number: u32) -> TrainingGame {
        TrainingGame {
            origin: Origin { seed: u64::MAX, number, net: 7, soft_nodes: 500, rule_set: b'A' },
            start: "3k5/4a4/9/9/9/9/9/2N6/9/4K4 b - - 9 1".parse().unwrap(),
            finish: FINISHES[number as usize % FINISHES.len()],
            plies: vec![("e8f7".parse().unwrap(), -300), ("c2d4".parse().unwrap(), 29_990)],
        }
    }

    fn games_in(file: &[u8]) -> Result<(Vec<TrainingGame>, usize)> {
        let mut games = Vec::new();
        let stray_bytes = scan(file, |game| {
            games.push(game);
            Ok(())
        })?;
        Ok((games, stray_bytes))
    }

    #[test]
    fn a_game_torn_at_any_byte_costs_only_itself() {
        let [first, torn, last] = [1, 2, 3].map(|number| game(number).to_bytes());
        for cut in 0..torn.len() {
            assert_eq!(games_in(&torn[..cut]).unwrap(), (vec![], cut));
            let file = [&first, &torn[..cut], &last].concat();
            assert_eq!(games_in(&file).unwrap(), (vec![game(1), game(3)], cut));
        }
    }

    #[test]
    fn no_game_is_lost_where_two_pieces_meet() {
        let one = game(1).to_bytes();
        let count = 2 * PIECE_BYTES / one.len() + 1;
        let (games, stray_bytes) = games_in(&[&one[..5], &one.repeat(count)].concat()).unwrap();
        assert_eq!((games.len(), stray_bytes), (count, 5));
    }

    #[test]
    fn other_files_and_later_formats_are_refused() {
        assert!(games_in(b"1-0\th2e2 h9g7").is_err());
        let mut later = game(1).to_bytes();
        later[MARK.len()] += 1;
        later.truncate(later.len() - 4);
        later.extend(crc32fast::hash(&later).to_le_bytes());
        assert!(games_in(&later).unwrap_err().to_string().contains("format 2"));
    }
}
