use chuhe::board::{Color, Move, Position};
use chuhe::rules::{Game, Reason, RuleSet};
use chuhe::search::{Limits, Line, Network, Request, ScoreKind, Searcher, Signals};
use engine_tests::{cases, rules};

const NODES_A_MOVE: u64 = 3_000;
const NODES_A_QUESTION: u64 = 50_000;
const RANDOM_PLIES: usize = 8;

fn searcher() -> Searcher {
    Searcher::new(Network::embedded(), 1).unwrap()
}

fn best(searcher: &mut Searcher, game: &Game, nodes: u64) -> Line {
    let request = Request::from(Limits::nodes(nodes));
    searcher.search(game, &request, &Signals::new()).lines.remove(0)
}

/// One searcher serves all sets, so whatever it kept from the last one would show.
#[test]
fn the_best_move_depends_on_the_rule_set() {
    let mut searcher = searcher();
    for row in cases("rule-choices.tsv") {
        for &set in RuleSet::ALL {
            let line = best(&mut searcher, &row.game(rules(set)), NODES_A_QUESTION);
            let is_played = line.moves[0].to_string() == row["move"];
            let holds = match &row[&set.name().to_lowercase()] {
                "wins" => {
                    is_played && matches!(line.score.kind(), ScoreKind::Rule { wins: true, .. })
                }
                "draws" => is_played && line.score.centipawns() == 0,
                "avoids" => !is_played && line.ruling.is_none(),
                other => other == "-",
            };
            assert!(holds, "{set}: {line:?} in {row:?}");
        }
    }
}

fn loses_by_rule(game: &Game, side: Color) -> bool {
    game.outcome().is_some_and(|outcome| {
        outcome.loser == Some(side)
            && !matches!(outcome.reason, Reason::Checkmate | Reason::Stalemate)
    })
}

/// The moves that lose by rule, at once or after one reply.
fn forfeiting_moves(game: &mut Game) -> Vec<Move> {
    let mover = game.position().turn();
    let mut moves = game.position().legal_moves().to_vec();
    moves.retain(|&mv| {
        game.play(mv).unwrap();
        let forfeits = loses_by_rule(game, mover)
            || game.outcome().is_none()
                && game.position().legal_moves().into_iter().any(|reply| {
                    game.play(reply).unwrap();
                    let loses = loses_by_rule(game, mover);
                    game.undo();
                    loses
                });
        game.undo();
        forfeits
    });
    moves
}

/// Plays `game` to its end, and returns how often a side could have forfeited it.
fn play_without_needless_forfeit(searcher: &mut Searcher, mut game: Game) -> usize {
    let mut chances = 0;
    while game.outcome().is_none() {
        let forfeiting = forfeiting_moves(&mut game);
        let chosen = best(searcher, &game, NODES_A_MOVE).moves[0];
        let mut others = game.position().legal_moves().to_vec();
        others.retain(|mv| !forfeiting.contains(mv));
        if !forfeiting.is_empty() && !others.is_empty() {
            chances += 1;
            assert!(others.contains(&chosen), "{chosen} forfeits {game:?}");
        }
        game.play(chosen).unwrap();
    }
    chances
}

/// The games of the rule cases that a side loses by rule, taken back to before its fatal move.
fn games_about_to_be_forfeited(set: RuleSet) -> Vec<Game> {
    let rows = cases(&format!("{}.tsv", set.name().to_lowercase()));
    let taken_back = |mut game: Game| {
        let loser = Color::ALL.into_iter().find(|&side| loses_by_rule(&game, side))?;
        while game.outcome().is_some() || game.position().turn() != loser {
            game.undo()?;
        }
        Some(game)
    };
    rows.iter().map(|row| row.game(rules(set))).filter_map(taken_back).collect()
}

fn random_opening(set: RuleSet, seed: u64) -> Game {
    let mut game = Game::new(Position::start(), rules(set));
    while game.plies() < RANDOM_PLIES && game.outcome().is_none() {
        let moves = game.position().legal_moves();
        game.play(moves[((game.position().key() ^ seed) % moves.len() as u64) as usize]).unwrap();
    }
    game
}

fn assert_no_needless_forfeit(whole_games: u64) {
    let mut searcher = searcher();
    for &set in RuleSet::ALL {
        let endangered = games_about_to_be_forfeited(set);
        let games =
            endangered.into_iter().chain((0..whole_games).map(|seed| random_opening(set, seed)));
        let chances: usize =
            games.map(|game| play_without_needless_forfeit(&mut searcher, game)).sum();
        assert!(chances >= 2, "{set}: the games held only {chances} chances to forfeit");
    }
}

#[test]
fn self_play_loses_by_rule_only_when_every_move_does() {
    assert_no_needless_forfeit(1);
}

#[test]
#[ignore = "takes minutes"]
fn slow_self_play_loses_by_rule_only_when_every_move_does() {
    assert_no_needless_forfeit(200);
}
