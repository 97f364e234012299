"""The goal readers that Clew comes with, and where a game states its objective."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Final

from pythonian_agents.planning.collecting import read_collecting
from pythonian_agents.planning.goals import Brief, GoalReader, TaskSource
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
