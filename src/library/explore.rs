//! The moves that were played from a position.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::index::{MoveCount, Reach, images, visit};
use super::query::common_to;
use super::{GameId, Library};
use crate::board::{Move, Position};
use crate::book::Results;
use crate::record::GameResult;

pub struct Exploration {
    /// Those that have the position, whether or not they go on from it.
    pub games: usize,
    /// The most played first.
    pub moves: Vec<MoveCount>,
}

impl Library {
    /// Among the games `within`, or all. A game counts once for each move that it makes from there.
    pub fn explore(
        &self,
        position: &Position,
        reach: Reach,
        within: Option<&[GameId]>,
    ) -> Result<Exploration> {
        let (mut counts, mut games) = (Vec::new(), 0);
        // The index has counted the common positions of all main lines.
        let to_replay = if within.is_none() && !reach.mirror_images && !reach.variations {
            let found = self.look_up(position.key(), false)?;
            (counts, games) = (found.moves, found.common.len());
            found.unsure
        } else {
            let all = self.games_with(position, reach)?;
            if let Some(within) = within { common_to(within.into(), all) } else { all }
        };
        let images = images(position, reach);
        for example in to_replay {
            let (record, mut moves, mut is_there) = (self.tree(example)?, BTreeSet::new(), false);
            let mut note = |at: &Position, is_in_variation: bool, made: &[(Move, bool)]| {
                let Some(image) = images.iter().position(|it| it.key() == at.key()) else { return };
                is_there |= reach.variations || !is_in_variation;
                let wanted = made.iter().filter(|it| reach.variations || !it.1);
                moves.extend(wanted.map(|&(mv, is_variation)| {
                    (if image > 0 { mv.mirrored() } else { mv }, is_variation)
                }));
            };
            visit(&record, &mut note);
            games += usize::from(is_there);
            for &(mv, is_variation) in
                moves.iter().filter(|&&(mv, it)| !it || !moves.contains(&(mv, false)))
            {
                let mut results = Results::default();
                // A variation has no share in the result.
                results.add(if is_variation { GameResult::Unknown } else { record.result });
                counts.push(MoveCount { mv, results, example });
            }
        }

        let mut by_move = BTreeMap::new();
        for MoveCount { mv, results, example } in
            counts.into_iter().filter(|it| position.is_legal(it.mv))
        {
            let total =
                by_move.entry(mv).or_insert(MoveCount { mv, results: Results::default(), example });
            total.results.add_all(results);
            total.example = total.example.max(example);
        }
        let mut moves: Vec<_> = by_move.into_values().collect();
        moves.sort_by_key(|it| Reverse(it.results.games()));
        Ok(Exploration { games, moves })
    }
}
