"""A position with the moves that led to it."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, cast

from . import svg
from ._core import ask
from ._pieces import KING, Color, Move, Piece, Square, parse_square, square_name
from .types import BookMove, Language, Notation, RuleSet, Ruling

STARTING_FEN: str = ask("fen")


class IllegalMoveError(ValueError):
    """A move that cannot be played. The message names the rule that it breaks."""


@dataclass(frozen=True)
class Outcome:
    termination: str
    """Such as `checkmate` or `perpetual-check`."""
    winner: Color | None
    text: str

    def result(self) -> str:
        return {True: "1-0", False: "0-1", None: "1/2-1/2"}[self.winner]

    def __str__(self) -> str:
        return self.text


class LegalMoves(list[Move]):
    def count(self, move: Move | None = None, /) -> int:
        """Without a move, how many there are."""
        return len(self) if move is None else super().count(move)


class Board:
    """An impossible position raises `ValueError`, with the reason.

    `move_limit` is the number of moves by each side without a capture that draw the game, or 0.
    `language` is that of explanations and errors, and `notation` is what `san` writes.
    """

    def __init__(
        self,
        fen: str = STARTING_FEN,
        *,
        rules: RuleSet = "asian",
        move_limit: int = 60,
        language: Language = "en",
        notation: Notation | None = None,
    ) -> None:
        self.rules, self.move_limit, self.language = rules, move_limit, language
        self.notation: Notation = notation or ("chinese" if language == "zh" else "wxf")
        self.set_fen(fen)

    def set_fen(self, fen: str) -> None:
        self._fens: list[str] = [ask("fen", fen=str(fen), **self._settings())]
        self._moves: list[Move] = []

    def reset(self) -> None:
        self.set_fen(STARTING_FEN)

    def fen(self) -> str:
        return self._fens[-1]

    def board_fen(self) -> str:
        return self.fen().split()[0]

    @property
    def turn(self) -> Color:
        return self.fen().split()[1] == "w"

    @property
    def halfmove_clock(self) -> int:
        return int(self.fen().split()[4])

    @property
    def fullmove_number(self) -> int:
        return int(self.fen().split()[5])

    def ply(self) -> int:
        return 2 * (self.fullmove_number - 1) + (not self.turn)

    @property
    def move_stack(self) -> list[Move]:
        return list(self._moves)

    def piece_map(self) -> dict[Square, Piece]:
        return {parse_square(at): Piece.from_symbol(it) for at, it in self._ask("pieces").items()}

    def piece_at(self, square: Square) -> Piece | None:
        letter = self._ask("pieces").get(square_name(square))
        return Piece.from_symbol(letter) if letter else None

    def piece_type_at(self, square: Square) -> int | None:
        piece = self.piece_at(square)
        return piece.piece_type if piece else None

    def king(self, color: Color) -> Square:
        return next(at for at, piece in self.piece_map().items() if piece == Piece(KING, color))

    @property
    def legal_moves(self) -> LegalMoves:
        """By how the pieces move. One that loses by repetition is among them: see `warning`."""
        return LegalMoves(Move.from_uci(text) for text in self._ask("legal_moves"))

    def is_legal(self, move: Move) -> bool:
        return move.uci() in self._ask("legal_moves")

    def is_capture(self, move: Move) -> bool:
        return self.piece_at(move.to_square) is not None

    def gives_check(self, move: Move) -> bool:
        return bool(ask("is_check", fen=self._play(move.uci())[1]))

    def is_check(self) -> bool:
        return bool(self._ask("is_check"))

    def is_checkmate(self) -> bool:
        return self.is_check() and not self._ask("legal_moves")

    def is_stalemate(self) -> bool:
        """In xiangqi that loses too."""
        return not self.is_check() and not self._ask("legal_moves")

    def parse_san(self, san: str) -> Move:
        """Reads any notation, such as `炮二平五`, `C2.5` or `h2e2`."""
        return self._play(san)[0]

    def parse_uci(self, uci: str) -> Move:
        return self.parse_san(Move.from_uci(uci).uci())

    def push(self, move: Move) -> None:
        """Unlike in python-chess, an illegal move raises `IllegalMoveError`."""
        self.push_san(str(move))

    def push_san(self, san: str) -> Move:
        move, fen = self._play(san)
        self._moves.append(move)
        self._fens.append(fen)
        return move

    def push_uci(self, uci: str) -> Move:
        return self.push_san(Move.from_uci(uci).uci())

    def pop(self) -> Move:
        move = self._moves.pop()
        self._fens.pop()
        return move

    def peek(self) -> Move:
        return self._moves[-1]

    def san(self, move: Move, notation: Notation | None = None) -> str:
        return self._write([move], notation)[0]

    def variation_san(self, moves: Iterable[Move], notation: Notation | None = None) -> str:
        """Of moves that follow one another from here, with their numbers."""
        words = [] if self.turn else [f"{self.fullmove_number}..."]
        for ply, text in enumerate(self._write(moves, notation), self.ply()):
            words += [text] if ply % 2 else [f"{ply // 2 + 1}.", text]
        return " ".join(words)

    def outcome(self) -> Outcome | None:
        found = ask("outcome", **self._game())
        if found is None:
            return None
        winner = found["winner"] and found["winner"] == "red"
        return Outcome(found["reason"], winner, found["text"])

    def is_game_over(self) -> bool:
        return self.outcome() is not None

    def result(self) -> str:
        outcome = self.outcome()
        return outcome.result() if outcome else "*"

    def ruling(self) -> Ruling:
        """The verdict with its grounds: what each move does, and why that is allowed or not."""
        return cast(Ruling, ask("ruling", **self._game()))

    def warning(self, move: Move) -> str | None:
        """The referee's words, if the move loses by repetition at once or after one reply."""
        return cast(str | None, ask("warning", move=str(move), **self._game()))

    def opening(self) -> str | None:
        return cast(str | None, ask("opening", **self._game()))

    def book_moves(self) -> list[BookMove]:
        return cast(list[BookMove], self._ask("book"))

    def copy(self) -> Board:
        return copy.copy(self)

    def root(self) -> Board:
        board = self.copy()
        board.set_fen(self._fens[0])
        return board

    def __copy__(self) -> Board:
        board = object.__new__(type(self))
        vars(board).update(vars(self), _fens=list(self._fens), _moves=self.move_stack)
        return board

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.fen() == other.fen()

    def __str__(self) -> str:
        return str(self._ask("diagram")).rstrip()

    def __repr__(self) -> str:
        return f"Board({self.fen()!r})"

    def _repr_svg_(self) -> str:
        return svg.board(self, lastmove=self._moves[-1] if self._moves else None)

    def _settings(self) -> dict[str, Any]:
        return {
            name: getattr(self, name) for name in ("rules", "move_limit", "language", "notation")
        }

    def _game(self) -> dict[str, Any]:
        return {**self._settings(), "fen": self._fens[0], "moves": [it.uci() for it in self._moves]}

    def _ask(self, name: str, **fields: Any) -> Any:
        return ask(name, **{**self._settings(), "fen": self.fen(), **fields})

    def _play(self, text: str) -> tuple[Move, str]:
        try:
            uci, fen = self._ask("play", move=text)
        except ValueError as error:
            raise IllegalMoveError(str(error)) from None
        return Move.from_uci(uci), fen

    def _write(self, moves: Iterable[Move], notation: Notation | None) -> list[str]:
        line = [str(move) for move in moves]
        return list(self._ask("write_line", line=line, notation=notation or self.notation))
