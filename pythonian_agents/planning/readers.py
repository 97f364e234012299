"""From a task's words to its goals, by the first reader that understands them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pythonian_agents.planning.goals import Brief, GoalReader, TaskSource


def read_task(brief: Brief, readers: Sequence[GoalReader] | None = None) -> TaskSource | None:
    """The readers are the domain's own unless others are given."""
    readers = brief.domain.goal_readers if readers is None else readers
    return next(filter(None, (reader(brief) for reader in readers)), None)


READERS: Final[tuple[GoalReader, ...]] = (read_task,)
"""What a planner reads goals with by default."""
