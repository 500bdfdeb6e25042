//! The game tree.

use std::iter::successors;
use std::num::NonZeroU32;

use thiserror::Error;

use super::{GameResult, Tags};
use crate::board::{IllegalMove, Move, Position};
use crate::rules::{Game, Rules};

/// A game with its variations, comments and tags.
///
/// ```
/// use chuhe::board::Position;
/// use chuhe::record::{Notation, Record};
///
/// let mut record = Record::new(Position::start());
/// record.tags.set("Red", "Chuhe");
/// let cannon = record.play(&record.root(), "h2e2".parse()?)?;
/// record.add_comment(cannon.node(), "the central cannon");
/// record.play(&record.root(), "c3c4".parse()?)?;
/// let pgn = record.to_pgn(Notation::Wxf);
/// assert!(pgn.contains("1. C2.5 {the central cannon} (1. P7+1) *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    /// Names, dates and the like.
    pub tags: Tags,
    /// The stated result.
    pub result: GameResult,
    start: Position,
    /// The root comes first, and is no node's child or sibling.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    arrival: Option<Move>,
    first_child: Option<NonZeroU32>,
    last_child: Option<NonZeroU32>,
    next_sibling: Option<NonZeroU32>,
    notes: Option<Box<Notes>>,
}

#[derive(Clone, Debug, Default)]
struct Notes {
    comment: String,
    glyphs: Vec<Glyph>,
}

/// Names a move of one [`Record`], or its start. Another record may panic when given it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

/// A place in one [`Record`], with the position there. Another record may panic when given it.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    node: NodeId,
    position: Position,
    ply: usize,
    nesting: usize,
}

/// A mark on a move, by its number in the PGN standard: 1 is `!`, 2 is `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph(pub u8);

/// Why a record did not take a move.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreeError {
    /// The move breaks a law of movement.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The line already has [`Game::MAX_PLIES`] plies.
    #[error("a line may have at most {} plies", Game::MAX_PLIES)]
    TooLong,
    /// The record already has [`Record::MAX_MOVES`] moves.
    #[error("a record may have at most {} moves", Record::MAX_MOVES)]
    TooLarge,
    /// The variation would lie within [`Record::MAX_NESTING`] others.
    #[error("variations may nest at most {} deep", Record::MAX_NESTING)]
    TooDeep,
}

impl Glyph {
    const SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    /// The glyph that `!`, `?`, `!!`, `??`, `!?` or `?!` stands for.
    pub fn from_sign(sign: &str) -> Option<Self> {
        Self::SIGNS.iter().position(|&known| known == sign).map(|index| Self(index as u8 + 1))
    }

    /// The sign of one of the first six glyphs.
    pub fn sign(self) -> Option<&'static str> {
        Self::SIGNS.get(usize::from(self.0).checked_sub(1)?).copied()
    }
}

impl NodeId {
    /// The start, which carries the opening comment.
    pub const ROOT: Self = Self(0);
}

impl Cursor {
    /// The move that led here.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The position here.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The number of plies since the start.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The number of variations that this place lies within: 0 on the main line.
    pub(crate) fn nesting(&self) -> usize {
        self.nesting
    }

    pub(super) fn advanced(&self, node: NodeId, mv: Move, branches: bool) -> Self {
        let nesting = self.nesting + usize::from(branches);
        Self { node, position: self.position.after(mv), ply: self.ply + 1, nesting }
    }
}

impl Record {
    /// The most moves in one record, over all its lines.
    pub const MAX_MOVES: usize = 1_000_000;
    /// The most variations within one another.
    pub const MAX_NESTING: usize = 1_000;

    /// A record with no moves.
    pub fn new(start: Position) -> Self {
        let nodes = vec![Node::default()];
        Self { tags: Tags::default(), result: GameResult::Unknown, start, nodes }
    }

    /// A record of one line.
    pub fn from_moves(
        start: Position,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Self, TreeError> {
        let mut record = Self::new(start);
        moves.into_iter().try_fold(record.root(), |at, mv| record.play(&at, mv))?;
        Ok(record)
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The place before the first move.
    pub fn root(&self) -> Cursor {
        Cursor { node: NodeId::ROOT, position: self.start, ply: 0, nesting: 0 }
    }

    /// Adds `mv` after `at`: as the continuation, or as a variation if there is one already.
    pub fn play(&mut self, at: &Cursor, mv: Move) -> Result<Cursor, TreeError> {
        at.position.check_move(mv)?;
        let previous_sibling = self.node(at.node).last_child;
        if at.ply >= Game::MAX_PLIES {
            return Err(TreeError::TooLong);
        } else if self.move_count() >= Self::MAX_MOVES {
            return Err(TreeError::TooLarge);
        } else if previous_sibling.is_some() && at.nesting >= Self::MAX_NESTING {
            return Err(TreeError::TooDeep);
        }

        let node = NodeId(self.nodes.len() as u32);
        let link = NonZeroU32::new(node.0);
        self.nodes.push(Node { arrival: Some(mv), ..Node::default() });
        self.node_mut(at.node).last_child = link;
        match previous_sibling {
            Some(previous_sibling) => {
                self.node_mut(NodeId(previous_sibling.get())).next_sibling = link
            }
            None => self.node_mut(at.node).first_child = link,
        }
        Ok(at.advanced(node, mv, previous_sibling.is_some()))
    }

    /// The number of moves, over all lines.
    pub fn move_count(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Whether it has any variation, comment or mark.
    pub(crate) fn is_annotated(&self) -> bool {
        self.nodes.iter().any(|node| node.notes.is_some() || node.next_sibling.is_some())
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        successors(self.reply(NodeId::ROOT), |&(node, _)| self.reply(node)).map(|(_, mv)| mv)
    }

    /// Each move of the main line with the place that it leads to.
    pub fn main_line(&self) -> impl Iterator<Item = (Move, Cursor)> {
        successors(self.children(self.root()).next(), |&(_, at)| self.children(at).next())
    }

    /// The moves that follow `at`, the continuation first, each with the place that it leads to.
    pub fn children(&self, at: Cursor) -> impl Iterator<Item = (Move, Cursor)> {
        successors(self.reply(at.node), |&(node, _)| self.alternative(node))
            .enumerate()
            .map(move |(index, (node, mv))| (mv, at.advanced(node, mv, index > 0)))
    }

    /// The main line, played out under `rules`.
    pub fn to_game(&self, rules: Rules) -> Game {
        let mut game = Game::new(self.start, rules);
        self.moves().for_each(|mv| game.push(mv));
        game
    }

    /// The comment after a move, or an empty string.
    pub fn comment(&self, node: NodeId) -> &str {
        self.node(node).notes.as_ref().map_or("", |notes| &notes.comment)
    }

    /// Adds to a move's comment, on a new line if it has one already.
    pub fn add_comment(&mut self, node: NodeId, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let text = text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), " ");
        if text.trim().is_empty() {
            return;
        }
        let comment = &mut self.node_mut(node).notes.get_or_insert_default().comment;
        if !comment.is_empty() {
            comment.push('\n');
        }
        comment.push_str(text.trim());
    }

    pub(crate) fn remove_comment(&mut self, node: NodeId) {
        self.node_mut(node).notes.iter_mut().for_each(|notes| notes.comment.clear());
    }

    /// The marks on a move.
    pub fn glyphs(&self, node: NodeId) -> &[Glyph] {
        self.node(node).notes.as_ref().map_or(&[], |notes| &notes.glyphs)
    }

    /// Marks a move, unless it has this mark already.
    pub fn add_glyph(&mut self, node: NodeId, glyph: Glyph) {
        if !self.glyphs(node).contains(&glyph) {
            self.node_mut(node).notes.get_or_insert_default().glyphs.push(glyph);
        }
    }

    /// The move that continues the line of `node`.
    pub(super) fn reply(&self, node: NodeId) -> Option<(NodeId, Move)> {
        self.follow(self.node(node).first_child)
    }

    /// The next move that could be played instead of `node`.
    pub(super) fn alternative(&self, node: NodeId) -> Option<(NodeId, Move)> {
        self.follow(self.node(node).next_sibling)
    }

    fn follow(&self, link: Option<NonZeroU32>) -> Option<(NodeId, Move)> {
        let node = NodeId(link?.get());
        Some((node, self.node(node).arrival?))
    }

    fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node.0 as usize]
    }

    fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.0 as usize]
    }
}
