"""Colours, squares, pieces and moves."""

from __future__ import annotations

from dataclasses import dataclass

Color = bool
RED: Color = True
BLACK: Color = False
WHITE = RED

PAWN, CANNON, ROOK, HORSE, ELEPHANT, ADVISOR, KING = range(1, 8)
KNIGHT, BISHOP = HORSE, ELEPHANT
_LETTERS = "pcrnbak"

Square = int
"""From 0 for a0, at Red's left, by 8 for i0, to 89 for i9."""
_NAMES = [file + rank for rank in "0123456789" for file in "abcdefghi"]
SQUARES = range(len(_NAMES))


class InvalidMoveError(ValueError):
    """Text that is no move in ICCS coordinates."""


def square(file_index: int, rank_index: int) -> Square:
    return rank_index * 9 + file_index


def square_file(square: Square) -> int:
    return square % 9


def square_rank(square: Square) -> int:
    return square // 9


def square_name(square: Square) -> str:
    if square not in SQUARES:
        raise ValueError(f"a square is a number from 0 to 89, not {square!r}")
    return _NAMES[square]


def parse_square(name: str) -> Square:
    if name not in _NAMES:
        raise ValueError(f"expected a square from a0 to i9, not {name!r}")
    return _NAMES.index(name)


@dataclass(frozen=True)
class Piece:
    piece_type: int
    color: Color

    @classmethod
    def from_symbol(cls, symbol: str) -> Piece:
        if symbol.lower() not in list(_LETTERS):
            raise ValueError(f"expected one of the letters KABNRCP, not {symbol!r}")
        return cls(_LETTERS.index(symbol.lower()) + 1, symbol.isupper())

    def symbol(self) -> str:
        """The letter of FEN. Red's are capitals."""
        letter = _LETTERS[self.piece_type - 1]
        return letter.upper() if self.color else letter

    def unicode_symbol(self) -> str:
        return ("兵炮車馬相仕帥" if self.color else "卒砲車馬象士將")[self.piece_type - 1]

    def __str__(self) -> str:
        return self.symbol()


@dataclass(frozen=True, repr=False)
class Move:
    from_square: Square
    to_square: Square

    @classmethod
    def from_uci(cls, uci: str) -> Move:
        """Reads ICCS coordinates, such as `h2e2`."""
        if uci[:2] not in _NAMES or uci[2:] not in _NAMES:
            raise InvalidMoveError(f"expected a move such as h2e2, not {uci!r}")
        return cls(parse_square(uci[:2]), parse_square(uci[2:]))

    def uci(self) -> str:
        return square_name(self.from_square) + square_name(self.to_square)

    def __str__(self) -> str:
        return self.uci()

    def __repr__(self) -> str:
        return f"Move.from_uci({self.uci()!r})"
