"""The answers that are plain dictionaries. Their fields are those of the commands' `--json`."""

from typing import Literal, TypedDict

Language = Literal["en", "zh"]
RuleSet = Literal["lenient", "asian", "chinese"]
Notation = Literal["iccs", "iccs-upper", "wxf", "chinese", "traditional", "vietnamese"]
Format = Literal["pgn", "xqf", "cbr", "dhtmlxq", "text", "json"]
TableResult = Literal["win", "draw", "loss", "unknown"]
Side = Literal["red", "black"]

JudgedMove = TypedDict(
    "JudgedMove", {"move": str, "class": str, "victims": list[str], "explanation": str}
)


class Ruling(TypedDict):
    rules: RuleSet
    verdict: str
    reason: str
    explanation: str
    cycle_start: int | None
    moves: list[JudgedMove]


class BookMove(TypedDict):
    move: str
    weight: int
    red_wins: int
    draws: int
    black_wins: int


class RedScore(TypedDict):
    cp: int | None
    winner: Side | None
    mate: int | None
    table: bool
    expectation: float
    wdl: list[float]
    text: str
    words: str


class Line(TypedDict):
    move: str
    pv: list[str]
    depth: int
    score: RedScore


class Solution(TypedDict):
    status: Literal["mate", "no-mate", "unknown"]
    moves: int | None
    shortest: Literal["overall", "among-checks", "unproven"] | None
    pv: list[str]
    keys: list[str]
    no_mate_within: int
    nodes: int
    text: str


class ProbedMove(TypedDict):
    move: str
    result: TableResult
    distance: int | None


class Probe(TypedDict):
    result: TableResult
    distance: int | None
    within_move_limit: bool | None
    moves: list[ProbedMove]
    pv: list[str]


class ReviewedMove(TypedDict):
    ply: int
    side: Side
    move: str
    text: str
    score: RedScore | None
    best: Line | None
    loss: float | None
    mark: Literal["inaccuracy", "mistake", "blunder"] | None
    book: bool
    missed_mate: int | None
    remark: str


class Summary(TypedDict):
    accuracy: float | None
    inaccuracies: int
    mistakes: int
    blunders: int


class Puzzle(TypedDict):
    fen: str
    goal: str
    solution: list[str]
    task: str


class Chapter(TypedDict):
    title: str
    puzzles: list[Puzzle]


class Verdict(TypedDict):
    verdict: Literal["solved", "right", "slower", "wrong"]
    reply: str | None
    mate: int | None
