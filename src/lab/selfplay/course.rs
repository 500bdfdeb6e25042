//! How far a game of self-play is played.

use crate::board::{Color, Move};
use crate::lab::game_file::Finish;
use crate::rules::Game;

const MAX_PLIES: usize = 400;
/// A game is abandoned after more than this many plies without a capture: its positions have become alike.
const STALE_PLIES: u16 = 30;
/// A siege is drawn after this many plies without a capture.
const SIEGE_PLIES: u16 = 64;
/// A game is won once a side has led by this much, in the net's units, for this many plies.
const WON_LEAD: i16 = 1400;
const WON_PLIES: usize = 4;
/// A game is drawn once it has been this level, and without a capture, for this many plies.
const LEVEL_LEAD: i16 = 40;
const LEVEL_PLIES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// Until the rules end it, or it is dead level.
    Full,
    /// Also ends once it is hopeless or stale.
    Short,
    /// An ending against a stronger attacker. It is never abandoned: the net's last guess would
    /// stand in for the very result that the game is played to find.
    Siege,
}

impl Course {
    /// How the game ends after these `plies`, if it does.
    pub fn finish(self, game: &Game, plies: &[(Move, i16)]) -> Option<Finish> {
        if let Some(outcome) = game.outcome() {
            return Some(outcome.loser.map_or(Finish::Drawn, Finish::LostBy));
        }
        if plies.len() == MAX_PLIES || is_dead_level(game, plies) {
            return Some(Finish::Drawn);
        }
        let quiet_plies = game.position().plies_since_capture();
        let without_progress = match self {
            Self::Full => return None,
            Self::Short => (quiet_plies > STALE_PLIES).then_some(Finish::Abandoned),
            Self::Siege => (quiet_plies >= SIEGE_PLIES).then_some(Finish::Drawn),
        };
        hopeless_side(game, plies).map(Finish::LostBy).or(without_progress)
    }
}

fn is_dead_level(game: &Game, plies: &[(Move, i16)]) -> bool {
    usize::from(game.position().plies_since_capture()) >= LEVEL_PLIES
        && plies
            .last_chunk::<LEVEL_PLIES>()
            .is_some_and(|last| last.iter().all(|(_, score)| score.abs() <= LEVEL_LEAD))
}

fn hopeless_side(game: &Game, plies: &[(Move, i16)]) -> Option<Color> {
    let last = plies.last_chunk::<WON_PLIES>()?;
    let turn = game.position().turn();
    let movers = [!turn, turn].into_iter().cycle();
    Color::ALL.into_iter().find(|&side| {
        let mut scores = last.iter().rev().zip(movers.clone());
        scores.all(
            |(&(_, score), mover)| {
                if mover == side { score <= -WON_LEAD } else { score >= WON_LEAD }
            },
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    fn finish(course: Course, plies_since_capture: u16, lead: i16) -> Option<Finish> {
        let fen = format!("3k4r/9/9/9/9/9/9/9/9/R3K4 w - - {plies_since_capture} 50");
        let game = Game::new(fen.parse().unwrap(), Rules::default());
        let plies = [lead, -lead, lead, -lead].map(|score| ("a0a1".parse().unwrap(), score));
        course.finish(&game, &plies)
    }

    #[test]
    fn a_short_game_ends_once_it_is_hopeless_or_stale() {
        let stale = STALE_PLIES + 1;
        assert_eq!(finish(Course::Short, STALE_PLIES, WON_LEAD - 1), None);
        assert_eq!(finish(Course::Short, stale, WON_LEAD - 1), Some(Finish::Abandoned));
        assert_eq!(finish(Course::Short, stale, WON_LEAD), Some(Finish::LostBy(Color::Black)));
        assert_eq!(finish(Course::Full, stale, WON_LEAD), None);
    }

    #[test]
    fn a_siege_ends_once_it_is_hopeless_or_has_been_withstood() {
        assert_eq!(finish(Course::Siege, SIEGE_PLIES - 1, WON_LEAD - 1), None);
        assert_eq!(finish(Course::Siege, SIEGE_PLIES, WON_LEAD - 1), Some(Finish::Drawn));
        assert_eq!(finish(Course::Siege, 0, WON_LEAD), Some(Finish::LostBy(Color::Black)));
    }
}
