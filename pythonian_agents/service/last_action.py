"""How the latest action ended. It is kept in the run's notes, so it follows rewinds and resumes."""

from __future__ import annotations

import json
from typing import NamedTuple

from memory.core import Memory
from memory.graph import Facts
from pythonian_agents.kqml.query import substitute, variables
from pythonian_agents.kqml.terms import Term, brief, read, write
from pythonian_agents.world.max_score import record_max_score

_ENDED = "last action", "ended as"
_UNDER_WAY = "last action", "is under way as"
_LONGEST_ACTION = 50_000


class Ending(NamedTuple):
    action: Term
    result: str
    why: str


def record(memory: Memory, ending: Ending, max_score: int | None) -> None:
    """Inside a transaction."""
    memory.notes.put(*_ENDED, json.dumps([write(ending.action), *ending[1:]]))
    memory.notes.retract(*_UNDER_WAY)
    record_max_score(memory, max_score)


def record_start(memory: Memory, action: Term) -> None:
    """Inside the transaction of a move that may be one of many."""
    memory.notes.put(*_UNDER_WAY, write(action))


def ending_in(notes: Facts) -> Ending | None:
    if (text := notes.value(*_ENDED)) is None:
        return None
    action, result, why = json.loads(text)
    return Ending(read(action), result, why)


def action_under_way(notes: Facts) -> Term | None:
    return None if (text := notes.value(*_UNDER_WAY)) is None else read(text)


def as_answer(action: Term) -> Term:
    """An answer may hold no variable, so each becomes a string; and so does the start of a huge action."""
    ground = substitute(action, {variable: str.__str__(variable) for variable in variables(action)})
    return ground if len(write(ground)) <= _LONGEST_ACTION else brief(action)
