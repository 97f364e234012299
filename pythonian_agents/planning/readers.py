"""The goal readers that Clew comes with, and where a game states its objective."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Final

from memory.relations import UNLOCKS
from pythonian_agents.planning.clues import read_clues
from pythonian_agents.planning.collecting import read_collecting
from pythonian_agents.planning.goals import Brief, GoalReader, TaskSource
from pythonian_agents.planning.recipes import read_recipe
from pythonian_agents.planning.sequence import read_sequence
from pythonian_agents.planning.tidy import read_tidying

READERS: Final[tuple[GoalReader, ...]] = (read_tidying, read_collecting, read_sequence)

_FIRST_ROOM = re.compile(r"^\s*-= ", re.MULTILINE)


def read_task(brief: Brief, readers: Sequence[GoalReader] = READERS) -> TaskSource | None:
    """The task as the first reader that understands it sees it."""
    return next(filter(None, (reader(brief) for reader in readers)), None)


def objective_in(opening: str) -> str:
    """What a TextWorld game says between its banner and its first room."""
    lines = _FIRST_ROOM.split(opening, maxsplit=1)[0].splitlines()
    return "\n".join(line for line in lines if re.search(r"[^\s$\\|/_>]", line) or not line.strip()).strip()


def orders_in(text: str) -> str:
    """What a recipe or a note would have its reader do."""
    if read_recipe(text):
        return "Prepare the meal and eat it."
    fits = [clue for clue in read_clues(text) if clue.relation == UNLOCKS]
    return " ".join(f"Open the {lock} with the {key}." for key, _, lock in fits) or text
