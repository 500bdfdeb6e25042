"""Requests to the engine's core, which takes and gives JSON."""

import json
from typing import Any

from . import _native


def ask(name: str, /, file: bytes = b"", **fields: object) -> Any:
    return json.loads(_native.ask(json.dumps({**fields, "ask": name}), file))
