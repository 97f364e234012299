"""Replies that are rare enough to hint at a puzzle."""

from __future__ import annotations

from dataclasses import dataclass, field

from pythonian_agents.policies.search.states import Thing
from pythonian_agents.policies.search.templates import TOPIC

_RARE = 3
"""A reply that a template gets in at most this many situations is no stock reply."""
_RARE_IN_TALK = 8
"""Every character in a game may give the same default answer."""
Occasion = tuple[int, tuple[Thing, ...]]
"""A room, and the things that a command named there."""


@dataclass(slots=True, eq=False)
class NearMiss:
    """A command that did nothing but got an unusual reply: it may work when something else has changed."""

    text: str
    things: tuple[Thing, ...]
    reply: str
    situations: set[Occasion]
    retries: int = 0
    raised: set[str] = field(default_factory=set)
    """The topics tried, if it takes one."""


def is_rare(text: str, situations: set[Occasion]) -> bool:
    return len(situations) <= (_RARE_IN_TALK if TOPIC in text else _RARE)
