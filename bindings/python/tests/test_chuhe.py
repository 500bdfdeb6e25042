import copy
import io
import pickle
import re
import signal
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest

import chuhe
from chuhe.engine import Engine, Limit

PACKAGE = Path(__file__).parents[1]
ROOT = PACKAGE.parents[1]


@pytest.fixture(scope="module")
def engine():
    return Engine()


def test_the_examples_of_the_readmes_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for readme in (PACKAGE / "README.md", ROOT / "README.md"):
        examples = re.findall(r"```python\n(.*?)```", readme.read_text("utf-8"), re.DOTALL)
        assert examples
        exec("".join(examples), {})
    assert "??" in (tmp_path / "reviewed.pgn").read_text("utf-8")


def test_perft():
    def leaves(board, depth):
        total = 0
        for move in board.legal_moves:
            board.push(move)
            total += leaves(board, depth - 1) if depth > 1 else 1
            board.pop()
        return total

    assert leaves(chuhe.Board(), 2) == 1920
    assert chuhe.Move(chuhe.H2, chuhe.E2) in chuhe.Board().legal_moves


def test_it_counts_the_nodes_of_the_executable():
    engine, nodes = Engine(use_tables=False), 0
    for fen in (ROOT / "src/search/bench.fen").read_text().splitlines():
        engine.forget()
        nodes += engine.analyse(chuhe.Board(fen), Limit(depth=13))["nodes"]
    assert nodes == int((ROOT / "engine-tests/cases/bench-nodes.txt").read_text())


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: chuhe.Board("9/9/9/9/9/9/9/9/9/4K4 w"), ValueError, "king"),
        (lambda: chuhe.Board(rules="western"), ValueError, "rules cannot be"),
        (lambda: chuhe.Board().push_uci("b0d1"), chuhe.IllegalMoveError, "leg is blocked"),
        (lambda: chuhe.Board(language="zh").push_san("b0d1"), chuhe.IllegalMoveError, "蹩马腿"),
        (lambda: chuhe.Move.from_uci("e2e44"), chuhe.InvalidMoveError, "h2e2"),
        (lambda: Engine().analyse(chuhe.Board(), Limit(depth=-1)), ValueError, "depth"),
        (lambda: Engine().play(chuhe.Board(), Limit(time=float("nan"))), ValueError, "time"),
        (lambda: Engine(threads=0), ValueError, "threads"),
        (lambda: Engine(tables="no such folder"), ValueError, "no such folder"),
        (lambda: chuhe.pgn.read_games(b"Dear reader"), ValueError, "no game"),
        (lambda: chuhe.pgn.Game().to_bytes("doc"), ValueError, "format"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_scores_take_a_side(engine):
    score = engine.analyse(chuhe.Board("3k5/9/9/9/9/9/9/R8/1R7/4K4 b"), Limit(depth=6))["score"]
    assert score.red().mate() == -score.relative.mate() > 0
    assert score.score() is None and score.score(mate_score=1000) < -990
    assert score.red().expectation() == 1 and str(score).startswith("-M")


def test_another_thread_runs_during_a_search_and_can_stop_it(engine):
    has_begun, found = threading.Event(), []

    def search():
        found.append(engine.analyse(chuhe.Board(), Limit(), on_info=lambda _: has_begun.set()))

    thread = threading.Thread(target=search)
    thread.start()
    has_begun.wait()
    engine.stop()
    thread.join()
    assert found[0]["pv"][0] in chuhe.Board().legal_moves


def test_ctrl_c_ends_a_search_and_the_engine_goes_on(engine):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        engine.analyse(chuhe.Board(), Limit())
    assert engine.play(chuhe.Board(), Limit(nodes=100)).move


def test_a_callback_cannot_start_a_job(engine):
    with pytest.raises(RuntimeError, match="callback"):
        engine.analyse(chuhe.Board(), Limit(), on_info=lambda _: engine.probe(chuhe.Board()))


def test_a_game_keeps_its_rules():
    pgn = str(chuhe.pgn.Game.from_board(chuhe.Board(rules="chinese")))
    assert chuhe.pgn.read_game(io.StringIO(pgn)).board().rules == "chinese"


def test_games_are_read_one_by_one_in_any_encoding_and_written_back(tmp_path):
    text = '[Red "许银川"]\n1. 炮二平五! {好} 马８进７ (1... 炮８平５) 1-0\n\n1. c3c4 a9a5 *'
    (tmp_path / "g.pgn").write_bytes(text.encode("gbk"))
    with open(tmp_path / "g.pgn") as file:
        game = chuhe.pgn.read_game(file)
        with pytest.warns(chuhe.pgn.RecordWarning, match="a9a5"):
            assert chuhe.pgn.read_game(file).errors
        assert chuhe.pgn.read_game(file) is None
    assert game.headers == {"Red": "许银川", "Result": "1-0"}
    first = game.next()
    assert (first.comment, first.nags, len(first.variations)) == ("好", {1}, 2)
    assert str(chuhe.pgn.read_game(io.StringIO(str(game)))) == str(game)
    game.save(tmp_path / "g.xqf")
    [again] = chuhe.pgn.read_games(tmp_path / "g.xqf")
    assert again.end().board() == game.end().board()


def test_copies_are_apart_and_long_games_pickle():
    board = chuhe.Board()
    for move in ["b0c2", "b9c7", "c2b0", "c7b9"] * 300:
        board.push_uci(move)
    copy.copy(board).pop()
    game = pickle.loads(pickle.dumps(chuhe.pgn.Game.from_board(board)))
    assert len(game.mainline_moves()) == 1200


def test_a_board_draws_itself():
    texts = [it.text for it in ElementTree.fromstring(chuhe.Board()._repr_svg_()).iter()]
    assert (texts.count("兵"), texts.count("將")) == (5, 1)


def test_a_puzzle_is_solved_by_its_hints(engine):
    attempt = chuhe.puzzles.Attempt(chuhe.puzzles.chapters()[1]["puzzles"][0])
    verdicts = [attempt.answer(engine, attempt.solution[0])["verdict"] for _ in range(2)]
    assert verdicts == ["right", "solved"] and attempt.board.is_game_over()
