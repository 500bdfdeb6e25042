//! Games of seeded moves, for a library that is larger than any collection at hand.

use chuhe::board::{Move, Position};
use chuhe::record::{GameResult, Record};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const PLAYERS: u32 = 5000;
const RESULTS: [GameResult; 3] = [GameResult::RedWins, GameResult::Draw, GameResult::BlackWins];

/// Game `number`: `opening`, played on at random until it has `plies` or ends. No two have the same tags.
pub fn synthetic_game(number: u32, opening: &[Move], plies: usize) -> Record {
    let mut random = ChaCha8Rng::seed_from_u64(number.into());
    let (mut position, mut moves) = (Position::start(), Vec::new());
    while moves.len() < plies {
        let legal = position.legal_moves();
        let Some(&mv) = opening.get(moves.len()).or(legal.choose(&mut random)) else { break };
        position = position.try_after(mv).expect("the opening is legal");
        moves.push(mv);
    }
    let mut record = Record::from_moves(Position::start(), moves).expect("the moves are legal");
    for side in ["Red", "Black"] {
        record.tags.set(side, format!("Player {}", random.random_range(0..PLAYERS)));
    }
    record.tags.set("Event", format!("Cup {}", number / 100));
    record.tags.set("Round", (number % 100 + 1).to_string());
    record.tags.set("Date", format!("{}.{:02}.01", 1960 + number % 60, 1 + number % 12));
    record.result = RESULTS[random.random_range(0..RESULTS.len())];
    record
}
