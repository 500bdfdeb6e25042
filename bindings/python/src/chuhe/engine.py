"""The engine, which runs in this process. Its searches let other threads run, and heed Ctrl-C."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypedDict, cast, overload

from . import _native
from ._board import Board
from ._pieces import BLACK, RED, Color, Move
from .pgn import Game, _game_of
from .types import Language, Probe, RedScore, ReviewedMove, RuleSet, Side, Solution, Summary


@dataclass(frozen=True)
class Limit:
    time: float | None = None
    """In seconds."""
    depth: int | None = None
    nodes: int | None = None


@dataclass(frozen=True)
class Score:
    """How a game stands, from the side of `color`."""

    for_red: RedScore
    color: Color
    turn: Color

    def pov(self, color: Color) -> Score:
        return replace(self, color=color)

    def red(self) -> Score:
        return self.pov(RED)

    white = red

    def black(self) -> Score:
        return self.pov(BLACK)

    @property
    def relative(self) -> Score:
        return self.pov(self.turn)

    def score(self, *, mate_score: int | None = None) -> int | None:
        """Hundredths of a pawn. A game that is decided gives None, or else about `mate_score`."""
        cp = self.for_red["cp"]
        if cp is not None:
            return cp if self.color else -cp
        if mate_score is None:
            return None
        return self._sign() * (mate_score - (self.for_red["mate"] or 0))

    def mate(self) -> int | None:
        """The moves to the mate, negative for the side that is mated."""
        moves = self.for_red["mate"]
        return None if moves is None else self._sign() * moves

    def is_mate(self) -> bool:
        return self.mate() is not None

    def expectation(self) -> float:
        """The points that this side can expect, from 0 to 1."""
        return self.for_red["expectation"] if self.color else 1 - self.for_red["expectation"]

    def __lt__(self, other: Score) -> bool:
        return self._rank() < other.pov(self.color)._rank()

    def _rank(self) -> int:
        # A win by rule or by the tables ranks below any mate.
        return self.score(mate_score=2_000_000 if self.is_mate() else 1_000_000) or 0

    def __str__(self) -> str:
        text = self.for_red["text"]
        return text if self.color else text.translate(str.maketrans("+-", "-+"))

    def __repr__(self) -> str:
        return f"<Score {self} for {'Red' if self.color else 'Black'}>"

    def _sign(self) -> int:
        return 1 if (self.for_red["winner"] == "red") == self.color else -1


class InfoDict(TypedDict):
    score: Score
    """From the side to move."""
    pv: list[Move]
    depth: int
    nodes: int
    time: float


@dataclass(frozen=True)
class PlayResult:
    move: Move | None
    """None if there is no legal move."""
    ponder: Move | None
    info: InfoDict | None
    """None for a move from the opening book."""


@dataclass(frozen=True)
class Review:
    plies: list[ReviewedMove]
    summary: dict[Side, Summary]
    turning_point: int | None
    """The ply, from 1, that lost the game."""
    remark: str
    opening: str | None
    complete: bool
    annotated: Game


class Engine:
    """It does one job at a time. `hash` is in MiB, and `tables` are folders of endgame tables."""

    def __init__(
        self,
        *,
        hash: int = 16,
        threads: int = 1,
        tables: Iterable[str | os.PathLike[str]] | str | os.PathLike[str] = (),
        use_tables: bool = True,
    ) -> None:
        folders = [tables] if isinstance(tables, str | os.PathLike) else tables
        self._callers: set[int] = set()
        settings = {"hash": hash, "threads": threads, "use_tables": use_tables}
        self._service: _native.Service | None = _native.Service(
            json.dumps({**settings, "table_folders": [os.fspath(it) for it in folders]})
        )

    def play(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        level: int | str = 20,
        seed: int | None = None,
    ) -> PlayResult:
        """Chooses a move as an opponent does, with the book. By default it takes a second."""
        found = self._run("play", limit or Limit(time=1), level=level, seed=seed, **board._game())
        move, ponder = (found[name] and Move.from_uci(found[name]) for name in ("move", "ponder"))
        return PlayResult(move, ponder, next(iter(_infos(found, board.turn)), None))

    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: None = None,
        root_moves: Iterable[Move] = (),
        on_info: Callable[[list[InfoDict]], object] | None = None,
    ) -> InfoDict: ...

    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int,
        root_moves: Iterable[Move] = (),
        on_info: Callable[[list[InfoDict]], object] | None = None,
    ) -> list[InfoDict]: ...

    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int | None = None,
        root_moves: Iterable[Move] = (),
        on_info: Callable[[list[InfoDict]], object] | None = None,
    ) -> InfoDict | list[InfoDict]:
        """Finds the best line, or a list of `multipv` lines. `Limit()` searches until `stop`."""
        turn, only = board.turn, [str(move) for move in root_moves]
        listener = (lambda found: on_info(_infos(found, turn))) if on_info else None
        found = self._run("search", limit, listener, lines=multipv, only=only, **board._game())
        if not found["lines"]:
            raise ValueError(f"there is no legal move: {board.outcome()}")
        return _infos(found, turn)[0] if multipv is None else _infos(found, turn)

    def solve(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        max_moves: int | None = None,
        checks_only: bool = False,
        keys: bool = False,
    ) -> Solution:
        """Proves a mate for the side to move. By default it takes ten seconds at most."""
        fields = {"max_moves": max_moves, "checks_only": checks_only, "keys": keys, **board._game()}
        return cast(Solution, self._run("solve", limit or Limit(time=10), **fields))

    def probe(self, board: Board) -> Probe:
        """Looks the position up in the endgame tables."""
        return cast(Probe, self._run("probe", Limit(), **board._game()))

    def review(
        self,
        game: Game | Board,
        limit: Limit | None = None,
        *,
        rules: RuleSet | None = None,
        language: Language | None = None,
        on_progress: Callable[[int, int], object] | None = None,
    ) -> Review:
        """Finds the mistakes. `limit` is for each move; `on_progress` gets plies done and total."""
        if isinstance(game, Board):
            rules, language = rules or game.rules, language or game.language
            game = Game.from_board(game)
        listener = (lambda it: on_progress(it["done"], it["total"])) if on_progress else None
        fields = {"rules": rules, "language": language, "game": game._data()}
        found = self._run("review", limit or Limit(), listener, **fields)
        return Review(**{**found, "annotated": _game_of(json.loads(found["annotated"]))})

    def forget(self) -> None:
        """Empties the hash table, after which a search by depth or nodes is repeatable."""
        self._run("forget", Limit())

    def stop(self) -> None:
        """From another thread or a callback: the job returns what it has found."""
        if self._service:
            self._service.stop()

    def close(self) -> None:
        """Stops the job, and frees the memory."""
        self.stop()
        self._service = None

    quit = close

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _run(
        self, ask: str, limit: Limit, listener: Callable[[Any], object] | None = None, **fields: Any
    ) -> Any:
        if not self._service:
            raise RuntimeError("the engine is closed")
        time = None if limit.time is None else str(1000 * limit.time)
        nodes = None if limit.nodes is None else int(limit.nodes)
        request = {**fields, "ask": ask, "time": time, "depth": limit.depth, "nodes": nodes}
        relay = (lambda text: listener(json.loads(text))) if listener else None
        caller = threading.get_ident()
        if caller in self._callers:
            raise RuntimeError("a callback cannot start another job on the same engine")
        self._callers.add(caller)
        try:
            return json.loads(self._service.run(json.dumps(request), relay))
        finally:
            self._callers.remove(caller)


def _infos(found: Any, turn: Color) -> list[InfoDict]:
    return [
        {
            "score": Score(line["score"], turn, turn),
            "pv": [Move.from_uci(text) for text in line["pv"]],
            "depth": line["depth"],
            "nodes": found["nodes"],
            "time": found["time"] / 1000,
        }
        for line in found["lines"]
    ]
