"""Which states exclude one another."""

from collections.abc import Collection, Iterable
from typing import Final

from memory.relations import CLOSED, LOCKED, OPEN

LIT: Final = "lit"
WORN: Final = "worn"

EXCLUSIVE: Final = (
    (OPEN, CLOSED),
    (OPEN, LOCKED),
    (LOCKED, "unlocked"),
    ("on", "off"),
    (LIT, "unlit"),
    ("alive", "dead"),
    ("uncut", "sliced", "diced", "chopped"),
    ("raw", "fried", "roasted", "grilled"),
    ("raw", "burned"),
)
"""A thing is in at most one state of each group."""


def rivals(state: str, groups: Iterable[Collection[str]] = EXCLUSIVE) -> list[str]:
    """The states that a thing can't be in together with this one."""
    return [other for group in groups if state in group for other in group if other != state]
