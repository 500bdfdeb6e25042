"""The built-in puzzles, and the judging of answers."""

from typing import cast

from ._board import Board
from ._core import ask
from ._native import PUZZLES
from ._pieces import Move
from .engine import Engine, Limit
from .types import Chapter, Language, Puzzle, Verdict


def chapters(language: Language = "en") -> list[Chapter]:
    """The easiest first."""
    return cast(list[Chapter], ask("chapters", PUZZLES.encode(), language=language))


def from_board(engine: Engine, board: Board) -> Puzzle | None:
    """Finds out what can be reached in a position. One that is lost makes no puzzle."""
    return cast(Puzzle | None, engine._run("set_puzzle", Limit(), **board._game()))


class Attempt:
    """A puzzle, and the right moves that have been made in it."""

    def __init__(self, puzzle: Puzzle, language: Language = "en") -> None:
        self.puzzle = puzzle
        self.board = Board(puzzle["fen"], language=language)
        self.solution = [Move.from_uci(text) for text in puzzle["solution"]]
        """From the board on. Its first move is the hint, and it is empty once solved."""

    def answer(self, engine: Engine, move: Move | str) -> Verdict:
        """A move that is as good as the solution's is played, and so is the defence."""
        fields = {"goal": self.puzzle["goal"], "solution": [it.uci() for it in self.solution]}
        move = self.board.parse_san(str(move)).uci()
        found = engine._run(
            "answer_puzzle", Limit(), None, move=move, **fields, **self.board._game()
        )
        for text in found.pop("moves")[len(self.board.move_stack) :]:
            self.board.push_uci(text)
        self.solution = [Move.from_uci(text) for text in found.pop("solution")]
        return cast(Verdict, found)
