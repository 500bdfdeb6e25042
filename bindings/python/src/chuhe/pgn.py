"""Game records with variations and comments, in PGN, XQF and every other format of Chuhe's."""

from __future__ import annotations

import base64
import io
import json
import os
import warnings
import weakref
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any, cast, get_args

from ._board import STARTING_FEN, Board
from ._core import ask
from ._pieces import Move
from .types import Format, Language, Notation, RuleSet

_EXTENSIONS = {".txt": "text", ".ubb": "dhtmlxq"}


class RecordWarning(UserWarning):
    """Something in a file was passed over, or a format has no room for something."""


class GameNode:
    """The start of a game, or a move in it."""

    def __init__(self, parent: GameNode | None, move: Move | None) -> None:
        self.parent, self.move = parent, move
        self.variations: list[GameNode] = []
        """The first goes on with this line."""
        self.comment = ""
        self.nags: set[int] = set()
        if parent:
            parent.variations.append(self)

    def game(self) -> Game:
        node = self
        while node.parent:
            node = node.parent
        return cast(Game, node)

    def board(self) -> Board:
        """The position after this move, with its history."""
        node, moves = self, []
        while node.parent and node.move:
            moves.append(node.move)
            node = node.parent
        game = cast(Game, node)
        tagged = game.headers.get("RuleSet", "").lower()
        board = Board(
            game.fen, rules=next((it for it in get_args(RuleSet) if it == tagged), "asian")
        )
        for move in reversed(moves):
            board.push(move)
        return board

    def ply(self) -> int:
        return self.board().ply()

    def turn(self) -> bool:
        return self.board().turn

    def san(self, notation: Notation | None = None) -> str:
        if not (self.parent and self.move):
            raise ValueError("the start of a game has no move")
        return self.parent.board().san(self.move, notation)

    def next(self) -> GameNode | None:
        return self.variations[0] if self.variations else None

    def is_end(self) -> bool:
        return not self.variations

    def end(self) -> GameNode:
        return [self, *self.mainline()][-1]

    def mainline(self) -> Iterator[GameNode]:
        node = self
        while node.variations:
            node = node.variations[0]
            yield node

    def mainline_moves(self) -> list[Move]:
        return [node.move for node in self.mainline() if node.move]

    def add_variation(self, move: Move, *, comment: str = "", nags: Iterable[int] = ()) -> GameNode:
        node = self.add_line([move])
        node.comment, node.nags = comment, set(nags)
        return node

    def add_main_variation(self, move: Move, *, comment: str = "") -> GameNode:
        node = self.add_variation(move, comment=comment)
        self.promote_to_main(node)
        return node

    def add_line(self, moves: Iterable[Move]) -> GameNode:
        """Returns the last node. If a move is illegal, none is added."""
        board, node = self.board(), self
        for move in [board.push_san(str(move)) for move in moves]:
            node = GameNode(node, move)
        return node

    def promote_to_main(self, node: GameNode) -> None:
        self.variations.remove(node)
        self.variations.insert(0, node)

    def remove_variation(self, node: GameNode) -> None:
        self.variations.remove(node)


class Game(GameNode):
    """`str(game)` is its PGN."""

    def __init__(self, fen: str = STARTING_FEN) -> None:
        super().__init__(None, None)
        self.fen = Board(fen).fen()
        self.headers = {"Result": "*"}
        self.errors: list[str] = []
        """Why the game was cut, if its file is damaged."""

    @classmethod
    def from_board(cls, board: Board) -> Game:
        game = cls(board.root().fen())
        game.add_line(board.move_stack)
        game.headers.update(Result=board.result(), RuleSet=board.rules)
        return game

    def to_bytes(self, format: Format = "pgn", notation: Notation | None = None) -> bytes:
        """Text is in UTF-8. What the format has no room for is named in a `RecordWarning`."""
        written = ask("write_game", format=format, notation=notation, game=self._data())
        for text in written["warnings"]:
            warnings.warn(text, RecordWarning, stacklevel=2)
        return base64.b64decode(written["bytes"])

    def save(self, path: str | os.PathLike[str], notation: Notation | None = None) -> None:
        """In the format that the extension names. A file that exists is replaced."""
        suffix = Path(path).suffix.lower()
        format = cast(Format, _EXTENSIONS.get(suffix, suffix[1:]))
        Path(path).write_bytes(self.to_bytes(format, notation))

    def __str__(self) -> str:
        return self.to_bytes().decode().rstrip()

    def __reduce__(self) -> tuple[Any, ...]:
        # A long game would be too deep for pickle.
        return _game_of, (self._data(),), {"errors": self.errors}

    def _data(self) -> dict[str, Any]:
        order: list[tuple[GameNode, int | None]] = [(self, None)]
        nodes = []
        for index, (node, parent) in enumerate(order):
            order += [(child, index) for child in node.variations]
            move, nags = node.move and node.move.uci(), sorted(node.nags)
            nodes.append({"parent": parent, "move": move, "comment": node.comment, "nags": nags})
        tags = {name: str(value) for name, value in self.headers.items()}
        result, fen = tags.pop("Result", "*"), tags.pop("FEN", self.fen)
        if Board(fen).fen() != self.fen:
            raise ValueError("the header FEN is not the game's start; make the game as Game(fen)")
        return {"fen": fen, "result": result, "tags": list(tags.items()), "nodes": nodes}


def _game_of(data: dict[str, Any]) -> Game:
    game = Game(data["fen"])
    game.headers = {**dict(data["tags"]), "Result": data["result"]}
    nodes: list[GameNode] = []
    for it in data["nodes"]:
        node = GameNode(nodes[it["parent"]], Move.from_uci(it["move"])) if nodes else game
        node.comment, node.nags = it["comment"], set(it["nags"])
        nodes.append(node)
    return game


def read_games(
    source: str | os.PathLike[str] | bytes | IO[str] | IO[bytes],
    *,
    encoding: str | None = None,
    language: Language = "en",
) -> Iterator[Game]:
    """The games of a path, an open file or its bytes. The format and the encoding are detected.

    A damaged game has what is sound in it and its `errors`, as in python-chess, and raises a
    `RecordWarning`. A file with no game that can be read raises `ValueError`.
    """
    if isinstance(source, str | os.PathLike):
        source = Path(source).read_bytes()
    content = source if isinstance(source, bytes) else source.read()
    if isinstance(content, str):
        content, encoding = content.encode(), "utf-8"
    entries = ask("read_games", content, encoding=encoding, language=language)
    if entries and all(it["error"] and not it["game"] for it in entries):
        raise ValueError(entries[0]["error"])
    return _games_of(entries)


def _games_of(entries: list[dict[str, Any]]) -> Iterator[Game]:
    for number, entry in enumerate(entries, 1):
        errors = [entry["error"]] if entry["error"] else []
        for text in entry["warnings"] + errors:
            warnings.warn(f"game {number}: {text}", RecordWarning, stacklevel=2)
        if entry["game"]:
            game = _game_of(json.loads(entry["game"]))
            game.errors = errors
            yield game


_unread: weakref.WeakKeyDictionary[object, Iterator[Game]] = weakref.WeakKeyDictionary()


def read_game(handle: IO[str] | IO[bytes]) -> Game | None:
    """The next game of an open file, or None at its end. The first call reads the whole file."""
    # Its bytes, since the file may be binary, or in another encoding than it was opened with.
    content = getattr(handle, "buffer", handle).read()
    if content.strip():
        _unread[handle] = read_games(
            content if isinstance(content, bytes) else io.StringIO(content)
        )
    return next(_unread.get(handle, iter(())), None)
