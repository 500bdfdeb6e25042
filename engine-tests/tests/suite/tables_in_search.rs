//! What the search makes of the built-in endgame tables.

use chuhe::board::Color;
use chuhe::rules::{Game, RuleSet, Rules};
use chuhe::search::{Limits, Line, Network, Request, ScoreKind, Searcher, Signals};
use chuhe::tables::{TableResult, Tables};

/// The first capture comes at ply 35, after the only winning move.
const LONGEST_WIN: &str = "3a1k3/9/b2a5/9/2b6/9/9/9/9/1R1K5 w";
const FORTRESS: &str = "2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 w";

fn game(fen: &str) -> Game {
    Game::new(fen.parse().unwrap(), Rules::default())
}

fn lines(game: &Game, depth: u32, count: usize) -> Vec<Line> {
    let mut request = Request::from(Limits::depth(depth));
    request.multi_pv = count;
    Searcher::new(Network::embedded(), 1).unwrap().search(game, &request, &Signals::new()).lines
}

fn best(game: &Game, depth: u32) -> Line {
    lines(game, depth, 1).remove(0)
}

#[test]
fn a_win_is_won_with_no_ply_to_spare_and_one_ply_later_is_not_called_a_win() {
    for depth in [1, 6] {
        let mut game = game(&format!("{LONGEST_WIN} - - 85 80"));
        assert_eq!(best(&game, depth).score.kind(), ScoreKind::Table { wins: true });
        while game.outcome().is_none() {
            game.play(best(&game, depth).moves[0]).unwrap();
        }
        assert_eq!(game.outcome().unwrap().loser, Some(Color::Black));
    }
    let late = best(&game(&format!("{LONGEST_WIN} - - 86 80")), 6);
    assert_eq!(late.moves[0].to_string(), "b0b7");
    assert!((1..100).contains(&late.score.centipawns()));
}

#[test]
fn each_line_of_an_analysis_has_its_own_result() {
    let game = game(LONGEST_WIN);
    let all = lines(&game, 4, 100);
    assert_eq!(all.len(), game.position().legal_moves().len());
    assert_eq!(all[0].score.centipawns(), 15_000 - 35);
    assert!(all[1..].iter().all(|line| line.is_table_draw && line.score.centipawns() == 0));
}

#[test]
fn a_short_mate_is_still_announced_within_a_table_and_on_the_way_into_one() {
    let kind = |fen| best(&game(fen), 14).score.kind();
    assert_eq!(kind("4k4/9/9/9/9/9/9/9/9/R2K5 w"), ScoreKind::Mate { wins: true, plies: 3 });
    assert_eq!(kind("4k4/9/5a3/9/9/9/9/n8/9/R2K5 w"), ScoreKind::Mate { wins: true, plies: 9 });
}

#[test]
fn in_a_draw_the_rook_is_kept_and_the_fortress_held() {
    let (mut game, tables) = (game(FORTRESS), Tables::built_in());
    for _ in 0..60 {
        let line = best(&game, 3);
        assert!(line.is_table_draw);
        game.play(line.moves[0]).unwrap();
        assert_eq!(game.position().pieces().count(), 7, "{}", game.position());
        assert_eq!(tables.probe(&game).unwrap().value.result, TableResult::Draw);
    }
}

#[test]
fn a_draw_is_not_lost_by_a_chase_that_the_reply_makes_perpetual() {
    let mut game = game("9/4k4/9/9/9/9/7N1/9/7p1/5K3 w");
    for text in "h3f2 h1i1 f2h3 i1h1 h3f2 h1g1".split(' ') {
        game.play(text.parse().unwrap()).unwrap();
    }
    let moves = Tables::built_in().probe(&game).unwrap().moves;
    let chase = moves.iter().find(|it| it.mv.to_string() == "f2h3").unwrap();
    assert_eq!(chase.value.unwrap().result, TableResult::Loss);
    assert!(best(&game, 6).is_table_draw);
}

#[test]
fn drawn_positions_are_held_where_both_sides_can_chase() {
    let tables = Tables::built_in();
    let words = "tables sample KN-KP KC-KP KN-KC KR-KR --count 40";
    let (mut searcher, mut draws) = (Searcher::new(Network::embedded(), 1).unwrap(), 0);
    for fen in engine_tests::Folder::with(&[]).run(words.split(' '), "").1.lines() {
        let mut game = game(fen);
        if tables.probe(&game).unwrap().value.result != TableResult::Draw {
            continue;
        }
        while game.outcome().is_none() {
            let report = searcher.search(&game, &Limits::depth(1).into(), &Signals::new());
            game.play(report.lines[0].moves[0]).unwrap();
        }
        assert_eq!(game.outcome().unwrap().loser, None, "{fen}");
        draws += 1;
    }
    assert!(draws > 80, "{draws}");
}

#[test]
fn a_capture_that_leads_into_a_table_is_scored_by_it() {
    let won = best(&game("4ka3/4a4/4b4/9/9/9/9/n8/9/R2K5 w"), 1);
    assert_eq!(
        (won.score.kind(), &*won.moves[0].to_string()),
        (ScoreKind::Table { wins: true }, "a0a2")
    );
}

#[test]
fn a_rook_with_its_own_guards_is_not_called_winning_against_the_fortress() {
    let fen = "2bak4/4a4/4b4/9/9/9/9/4B4/4A4/R1BK1A3 w";
    assert!(best(&game(fen), 10).score.centipawns() < 100);
}

#[test]
fn a_table_is_used_only_under_rules_for_which_it_holds() {
    for (fen, expected) in
        [(LONGEST_WIN, [false, true, true]), ("3k5/9/9/4n4/9/9/9/9/9/R3K4 w", [false, true, false])]
    {
        let is_used = [RuleSet::Lenient, RuleSet::Asian, RuleSet::Chinese].map(|set| {
            let mut rules = Rules::default();
            rules.set = set;
            matches!(
                best(&Game::new(fen.parse().unwrap(), rules), 1).score.kind(),
                ScoreKind::Table { .. }
            )
        });
        assert_eq!(is_used, expected, "{fen}");
    }
}
