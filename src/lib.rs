//! Chuhe (楚河), a xiangqi engine, as a library: positions, rules, records, search, proofs of mate,
//! opening books and game review.
//!
//! What is documented here is promised for later releases, on the terms in `docs/library.md`.
//!
//! # Positions
//!
//! A [`Position`](board::Position) parses from FEN and prints as FEN, and a move as ICCS
//! coordinates. An impossible position or an illegal move is refused with the reason.
//!
//! ```
//! use chuhe::board::{Piece, Point, Position};
//!
//! let start = Position::start();
//! assert_eq!(start.legal_moves().len(), 44);
//!
//! let next = start.try_after("h2e2".parse()?)?;
//! assert_eq!(next.piece_at(Point::E2), Some(Piece::RedCannon));
//! assert_eq!(next.to_string().parse(), Ok(next));
//!
//! let refusal = start.try_after("b0d1".parse()?).unwrap_err();
//! assert_eq!(refusal.to_string(), "the horse's leg is blocked on c0");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Rules
//!
//! A [`Game`](rules::Game) keeps the history, and judges it by the lenient, Asian or Chinese rules.
//!
//! ```
//! use chuhe::board::Color;
//! use chuhe::rules::{Game, Reason, RuleSet, Rules};
//!
//! let mut rules = Rules::default();
//! rules.set = RuleSet::Chinese;
//! let mut game = Game::new("4k4/R8/9/9/9/9/9/9/9/3K5 w".parse()?, rules);
//! for text in ["a8a9", "e9e8", "a9a8", "e8e9"].repeat(2) {
//!     assert_eq!(game.outcome(), None);
//!     game.play(text.parse()?)?;
//! }
//! let outcome = game.outcome().unwrap();
//! assert_eq!((outcome.loser, outcome.reason), (Some(Color::Red), Reason::PerpetualCheck));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Notation
//!
//! [`read_move`](record::read_move) takes a move in any notation, and a
//! [`Notation`](record::Notation) writes it.
//!
//! ```
//! use chuhe::board::Position;
//! use chuhe::record::{Notation, read_move};
//!
//! let start = Position::start();
//! let mv = read_move(&start, "炮二平五")?;
//! assert_eq!(mv.to_string(), "h2e2");
//! assert_eq!(Notation::Wxf.write(&start, mv), "C2.5");
//! # Ok::<(), chuhe::record::NotationError>(())
//! ```
//!
//! # Records
//!
//! A [`Reader`](record::Reader) yields the games of a file or stream in any format that
//! `chuhe convert` reads. Each is a [`Record`](record::Record): a tree of legal moves with comments
//! and tags, which can be written as PGN, XQF, text or JSON.
//!
//! ```
//! use chuhe::record::{GameResult, Notation, Reader};
//!
//! let file = "[Red \"Li\"]\n1. 炮二平五 马８进７ (1... 炮８平５) 2. 马二进三 1-0";
//! let entry = Reader::new(file.as_bytes())?.next().unwrap();
//! assert!(entry.warnings.is_empty());
//!
//! let record = entry.record?;
//! assert_eq!((record.tags.get("Red"), record.result), (Some("Li"), GameResult::RedWins));
//! assert!(record.to_pgn(Notation::Iccs).contains("1. h2e2 h9g7 (1... h7e7) 2. h0g2 1-0"));
//! # Ok::<(), chuhe::record::Fault>(())
//! ```
//!
//! # Search
//!
//! A [`Searcher`](search::Searcher) has a hash table, here of 16 MiB, and the built-in net or
//! [one from a file](search::Network::load). It takes a game, since the history decides which
//! repetitions lose.
//!
//! ```
//! use chuhe::rules::{Game, Rules};
//! use chuhe::search::{Limits, Network, ScoreKind, Searcher, Signals};
//!
//! let game = Game::new("4k4/R8/9/9/9/9/9/9/9/1R1K5 w".parse()?, Rules::default());
//! let mut searcher = Searcher::new(Network::embedded(), 16)?;
//! let report = searcher.search(&game, &Limits::depth(6).into(), &Signals::new());
//!
//! assert_eq!(report.lines[0].score.kind(), ScoreKind::Mate { wins: true, plies: 1 });
//! assert!(!game.position().try_after(report.best_move().unwrap())?.has_legal_move());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Mates, endings, openings and reviews
//!
//! Each of these has an example of its own:
//!
//! - [`mate::Solver`] proves mates.
//! - [`tables::Tables`] knows the exact result of small endings.
//! - [`book::Book`] has the known moves of an opening position.
//! - [`Game::grounds`](rules::Game::grounds) gives the reasons for a ruling, and
//!   [`explain::Judgement`] puts them into English or Chinese.
//! - [`review::Reviewer`] finds the mistakes in a game.
//! - [`puzzles::Coach`] judges the answers to puzzles.
//!
//! # Features
//!
//! The default feature, `cli`, is the executable. A library needs none of it, and without it the
//! crate also builds for `wasm32-unknown-unknown`. There, limits of time need the feature
//! `web-time`; without it they count as reached.

// An internal type that strays into a public signature would be promised along with it.
#![warn(unnameable_types)]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "only the full build shows what is unused")
)]

#[cfg(feature = "cli")]
mod arena;
// Public only so that the packages in `bindings/` can reach it.
#[doc(hidden)]
pub mod bindings;
pub mod board;
pub mod book;
// Public only so that `main.rs` can reach it.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod client;
#[cfg(feature = "cli")]
mod elo;
mod encoding;
mod engine;
pub mod explain;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzz;
#[cfg(feature = "cli")]
mod library;
pub mod mate;
mod nnue;
#[cfg(feature = "cli")]
mod play;
mod protocol;
pub mod puzzles;
pub mod record;
pub mod review;
pub mod rules;
pub mod search;
mod sys;
pub mod tables;
#[cfg(feature = "cli")]
mod train;
