"""The game's maximum score, kept with a run for when its game is not at hand to be asked."""

from __future__ import annotations

import json

from memory.core import Memory
from memory.graph import Facts

_MAX_SCORE = "game", "has the maximum score"


def record_max_score(memory: Memory, max_score: int | None) -> None:
    """Inside a transaction."""
    memory.notes.put(*_MAX_SCORE, json.dumps(max_score))


def max_score_in(notes: Facts) -> int | None:
    return None if (text := notes.value(*_MAX_SCORE)) is None else json.loads(text)
