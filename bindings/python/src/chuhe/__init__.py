"""Chuhe, a xiangqi engine, referee and mate solver, modelled on python-chess."""

from . import engine as engine
from . import pgn as pgn
from . import puzzles as puzzles
from . import svg as svg
from . import types as types
from ._board import STARTING_FEN as STARTING_FEN
from ._board import Board as Board
from ._board import IllegalMoveError as IllegalMoveError
from ._board import Outcome as Outcome
from ._native import VERSION
from ._pieces import *
from ._squares import *

__version__ = VERSION
