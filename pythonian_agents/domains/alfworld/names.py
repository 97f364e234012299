"""ALFWorld's names, and the words that its reader and its planner share."""

from typing import Final

from memory.core import Memory
from memory.relations import AT, PLAYER

ROOM: Final = "room"
"""The game has one, and gives it no name."""
CLEAN: Final = "clean"
HOT: Final = "hot"
COOL: Final = "cool"
SLICED: Final = "sliced"
LIT: Final = "on"
STATE_AFTER: Final = {"clean": CLEAN, "heat": HOT, "cool": COOL}

SAYS_PUT: Final = "says put"
"""The player's mark in a game of the old wording, where "move X to Y" is "put X in/on Y"."""


def sort_of(name: str) -> str:
    """A mug is the sort of "mug 2"."""
    return name.rstrip("0123456789").strip()


def receptacles(memory: Memory) -> list[str]:
    return [name for name in memory.beliefs.subjects(AT, ROOM) if name != PLAYER]
