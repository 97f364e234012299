"""The ways out that a text implies without giving them as exits."""

from __future__ import annotations

import re
from functools import lru_cache

from memory.relations import OPPOSITE

WAYS_WITH_SIGNS = {
    "up": re.compile(r"stair|steps|ladder|climb|above|slop|ramp|chimney|branch"),
    "down": re.compile(r"stair|steps|ladder|below|hole|pit\b|slop|ramp|shaft|trap ?door"),
    "in": re.compile(r"entrance|inside|building|hut\b|opening|door"),
    "out": re.compile(r"outside|\bout\b|exit|leave"),
}
_END = re.compile(
    r"\b(?:is|at|on|in|near) the ((?:north|south)?(?:east|west)?)(?:ern)?(?:most)? "
    r"(?:end|edge|side|corner|half)"
)


@lru_cache(maxsize=1024)
def ways_implied(scene: str) -> frozenset[str]:
    """Stairs lead up or down, and from the north end of a hall the way is south."""
    scene = scene.lower()
    far_ends = [OPPOSITE[end] for end in _END.findall(scene.partition(". ")[0]) if end]
    return frozenset([*far_ends, *(way for way, sign in WAYS_WITH_SIGNS.items() if sign.search(scene))])
