//! How far a game of self-play is played.

use crate::board::{Color, Move, Position};
use crate::rules::Game;
use crate::search::MAX_EVAL;
use crate::tables::Tables;
use crate::train::game_file::{Finish, Origin, PLAYED_OUT_PERIOD, SIMPLE_MAJOR_PIECES};

const MAX_PLIES: usize = 400;
/// A game is drawn after this many plies without a capture: its positions have become alike.
const STALE_PLIES: u16 = 64;
/// A game is won once a side has led by this much, in the net's units, for this many plies.
const WON_LEAD: i16 = 1400;
const WON_PLIES: usize = 4;
const PROVED_LEAD: i16 = MAX_EVAL as i16 + 1;
/// A game is drawn once it has been this level, and without a capture, for this many plies.
const LEVEL_LEAD: i16 = 40;
const LEVEL_PLIES: usize = 20;
/// A middlegame goes on for this many plies into its ending, whose scores its targets need.
const PLIES_AFTER_MIDDLEGAME: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjudication {
    /// Until the rules end it, or it is dead level.
    Full,
    /// Also ends once it is stale, a mate is in sight, or it is hopeless with many pieces left. With
    /// few, the net may take a fortress for hopeless, and only playing on can teach it better.
    Short,
    /// Likewise, but a game that begins with many pieces is abandoned once few are left. Endings are
    /// long, and would otherwise take most of the time.
    Middlegame,
    /// Is abandoned as soon as its result is fairly clear. The rest would tell little about which of
    /// two players is the better.
    #[cfg(feature = "tune")]
    Tuning,
}

impl Adjudication {
    pub fn of(origin: Origin) -> Self {
        match origin.number % PLAYED_OUT_PERIOD {
            _ if origin.is_played_out() => Self::Full,
            1 => Self::Short,
            _ => Self::Middlegame,
        }
    }

    /// How the game ends after these `plies`, if it does.
    pub fn finish(self, game: &Game, plies: &[(Move, i16)]) -> Option<Finish> {
        if let Some(outcome) = game.outcome() {
            return Some(outcome.loser.map_or(Finish::Drawn, Finish::LostBy));
        }
        if plies.len() == MAX_PLIES || is_dead_level(game, plies) {
            return Some(Finish::Drawn);
        }
        match self {
            Self::Full => return None,
            Self::Middlegame if has_left_middlegame(game) => return Some(Finish::Abandoned),
            Self::Short | Self::Middlegame => {}
            #[cfg(feature = "tune")]
            Self::Tuning => return is_fairly_clear(game, plies).then_some(Finish::Abandoned),
        }
        let is_stale = game.position().plies_since_capture() >= STALE_PLIES;
        let lead = if is_simple(game.position()) { PROVED_LEAD } else { WON_LEAD };
        let loser = side_behind(game, plies, lead);
        loser.map(Finish::LostBy).or(is_stale.then_some(Finish::Drawn))
    }
}

pub fn finish_by_tables(tables: &Tables, game: &Game) -> Option<Finish> {
    let loser = tables.probe(game)?.sure_result()?.loser(game.position().turn());
    Some(loser.map_or(Finish::Drawn, Finish::LostBy))
}

fn is_simple(position: &Position) -> bool {
    position.major_pieces().len() <= SIMPLE_MAJOR_PIECES
}

fn has_left_middlegame(game: &Game) -> bool {
    let earlier = game.position_at(game.plies().saturating_sub(PLIES_AFTER_MIDDLEGAME));
    is_simple(earlier) && !is_simple(game.position_at(0))
}

fn is_dead_level(game: &Game, plies: &[(Move, i16)]) -> bool {
    usize::from(game.position().plies_since_capture()) >= LEVEL_PLIES
        && plies
            .last_chunk::<LEVEL_PLIES>()
            .is_some_and(|last| last.iter().all(|(_, score)| score.abs() <= LEVEL_LEAD))
}

#[cfg(feature = "tune")]
fn is_fairly_clear(game: &Game, plies: &[(Move, i16)]) -> bool {
    const CLEAR_LEAD: i16 = 600;
    const SLOW_PLIES: u16 = 40;
    const DRAWN_LEAD: i16 = 25;
    const DRAWN_PLIES: usize = 8;
    let position = game.position();
    let looks_drawn = plies
        .last_chunk::<DRAWN_PLIES>()
        .is_some_and(|last| last.iter().all(|(_, score)| score.abs() <= DRAWN_LEAD));
    side_behind(game, plies, CLEAR_LEAD).is_some()
        || position.plies_since_capture() >= SLOW_PLIES
        || looks_drawn && is_simple(position)
}

/// The side that both players have lately seen behind by `lead`.
fn side_behind(game: &Game, plies: &[(Move, i16)], lead: i16) -> Option<Color> {
    let last = plies.last_chunk::<WON_PLIES>()?;
    let turn = game.position().turn();
    let movers = [!turn, turn].into_iter().cycle();
    Color::ALL.into_iter().find(|&side| {
        let mut scores = last.iter().rev().zip(movers.clone());
        scores.all(
            |(&(_, score), mover)| {
                if mover == side { score <= -lead } else { score >= lead }
            },
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    const MIDDLEGAME: &str = "1n1k3cr/9/9/9/9/9/9/9/9/RNC1K1C2";
    const ENDING: &str = "3k4r/9/9/9/9/9/9/9/9/R3K4";

    fn finish(
        adjudication: Adjudication,
        board: &str,
        plies_since_capture: u16,
        lead: i16,
    ) -> Option<Finish> {
        let fen = format!("{board} w - - {plies_since_capture} 50");
        let game = Game::new(fen.parse().unwrap(), Rules::default());
        let plies = [lead, -lead, lead, -lead].map(|score| ("a0a1".parse().unwrap(), score));
        adjudication.finish(&game, &plies)
    }

    #[test]
    fn a_short_game_is_resigned_with_many_pieces_left_or_a_mate_in_sight() {
        let lost = Some(Finish::LostBy(Color::Black));
        assert_eq!(finish(Adjudication::Short, MIDDLEGAME, 0, WON_LEAD - 1), None);
        assert_eq!(finish(Adjudication::Short, MIDDLEGAME, 0, WON_LEAD), lost);
        assert_eq!(finish(Adjudication::Short, ENDING, 0, WON_LEAD), None);
        assert_eq!(finish(Adjudication::Full, MIDDLEGAME, 0, WON_LEAD), None);
        assert_eq!(finish(Adjudication::Short, ENDING, 0, PROVED_LEAD - 1), None);
        assert_eq!(finish(Adjudication::Short, ENDING, 0, PROVED_LEAD), lost);
    }

    #[test]
    fn a_middlegame_is_abandoned_soon_after_it_has_become_an_ending() {
        let finishes = |adjudication: Adjudication, board: &str| {
            let mut game = Game::new(format!("{board} w").parse().unwrap(), Rules::default());
            ["a0a9", "d9d8", "e0e1", "i9i8", "e1e2", "i8i7", "a9a6"].map(|text| {
                game.play(text.parse().unwrap()).unwrap();
                adjudication.finish(&game, &[])
            })
        };
        let seven_pieces = "r2k3cr/9/9/9/9/9/9/9/9/RNC1K1C2";
        let mut expected = [None; 7];
        assert_eq!(finishes(Adjudication::Short, seven_pieces), expected);
        assert_eq!(finishes(Adjudication::Middlegame, "r2k3cr/9/9/9/9/9/9/9/9/R1C1K1C2"), expected);
        expected[PLIES_AFTER_MIDDLEGAME] = Some(Finish::Abandoned);
        assert_eq!(finishes(Adjudication::Middlegame, seven_pieces), expected);
    }

    #[test]
    fn the_tables_end_a_game_unless_the_move_limit_may_come_first() {
        let finish = |fen: &str| {
            finish_by_tables(
                &Tables::built_in(),
                &Game::new(fen.parse().unwrap(), Rules::default()),
            )
        };
        let won = "3a1k3/9/b2a5/9/2b6/9/9/9/9/1R1K5 w";
        assert_eq!(finish(won), Some(Finish::LostBy(Color::Black)));
        assert_eq!(finish(&format!("{won} - - 100 80")), None);
        assert_eq!(finish("2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 w"), Some(Finish::Drawn));
    }

    #[test]
    fn a_lead_that_makes_no_progress_is_a_draw() {
        assert_eq!(finish(Adjudication::Short, ENDING, STALE_PLIES - 1, WON_LEAD), None);
        assert_eq!(finish(Adjudication::Short, ENDING, STALE_PLIES, WON_LEAD), Some(Finish::Drawn));
        assert_eq!(finish(Adjudication::Full, ENDING, STALE_PLIES, WON_LEAD), None);
    }
}
