"""Draws a board as SVG."""

from __future__ import annotations

from collections.abc import Iterable
from math import atan2, degrees, dist
from typing import TYPE_CHECKING

from ._pieces import RED, Color, Move, Square, square_file, square_rank

if TYPE_CHECKING:
    from ._board import Board

_GRID = (
    "".join(f"M0 {y}H800" for y in range(0, 901, 100))
    + "".join(f"M{x} 0V400M{x} 500V900" for x in range(100, 800, 100))
    + "M0 0V900M800 0V900M300 0l200 200m0-200l-200 200M300 700l200 200m0-200l-200 200"
)


def board(
    board: Board,
    *,
    orientation: Color = RED,
    lastmove: Move | None = None,
    arrows: Iterable[Move | tuple[Square, Square]] = (),
    size: int = 360,
) -> str:
    """`orientation` is the side at the bottom, and `size` the width in pixels."""

    def place(square: Square) -> tuple[int, int]:
        x, y = 100 * square_file(square), 900 - 100 * square_rank(square)
        return (x, y) if orientation else (800 - x, 900 - y)

    def circle(square: Square, radius: int, paint: str) -> str:
        x, y = place(square)
        return f'<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>'

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-80 -80 960 1060" width="{int(size)}" '
        'font-family="KaiTi, STKaiti, serif" font-size="52" text-anchor="middle" fill="#6d4a21">',
        '<rect x="-80" y="-80" width="960" height="1060" rx="24" fill="#ebc98f"/>',
        f'<path d="{_GRID}" stroke="#6d4a21" stroke-width="3"/>',
        '<text x="200" y="468">楚 河</text><text x="600" y="468">漢 界</text>',
    ]
    for file, letter in enumerate("abcdefghi"):
        parts.append(f'<text x="{place(file)[0]}" y="970" font-size="26">{letter}</text>')
    for rank in range(10):
        parts.append(f'<text x="-63" y="{place(9 * rank)[1] + 9}" font-size="26">{rank}</text>')
    if lastmove:
        for square, radius in ((lastmove.from_square, 15), (lastmove.to_square, 52)):
            parts.append(circle(square, radius, 'fill="#1f66b8" opacity=".7"'))
    for square, piece in board.piece_map().items():
        (x, y), colour = place(square), "#b81d15" if piece.color else "#201d1a"
        parts.append(circle(square, 43, f'fill="#fdf3dc" stroke="{colour}" stroke-width="3"'))
        parts.append(f'<text x="{x}" y="{y + 18}" fill="{colour}">{piece.unicode_symbol()}</text>')
    for arrow in arrows:
        move = arrow if isinstance(arrow, Move) else Move(*arrow)
        start, end = place(move.from_square), place(move.to_square)
        angle = degrees(atan2(end[1] - start[1], end[0] - start[0]))
        parts.append(
            f'<path d="M28-8H{dist(start, end) - 42:.0f}v-18l42 26-42 26v-18H28z" fill="#14853b" '
            f'opacity=".8" transform="translate{start} rotate({angle:.1f})"/>'
        )
    return "".join(parts) + "</svg>"
