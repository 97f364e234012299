"""Goals are facts, and goal readers find them in words."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from memory.core import Memory
from memory.index import Triplet
from pythonian_agents.planning.operators import Operator

if TYPE_CHECKING:
    from memory.embedder import Embedder


class Goal(NamedTuple):
    fact: Triplet
    why: str
    """The reason, as a plan gives it: "the recipe in the cookbook says so"."""


@dataclass(frozen=True, slots=True)
class Task:
    """What is wanted as things stand. The planner picks the order, cheapest first."""

    title: str
    goals: tuple[Goal, ...] = ()
    """Those that already hold are skipped."""
    explore: Literal["as needed", "first", "last"] = "as needed"
    """When to see every room: only in search of what a goal needs, before the goals, or after them."""
    search_containers: bool = False
    """Exploring "first" or "last" opens every container too."""
    later: tuple[Goal, ...] = ()
    """Shown in the plan after the goals, and not acted on yet."""
    useful: tuple[Goal, ...] = ()
    """Worth doing in passing while the agent searches, but worth no walk."""
    operators: tuple[Operator, ...] = ()
    """What this task needs beyond the standard operators."""
    forbidden: frozenset[Triplet] = frozenset()
    """No step may bring these about."""


@dataclass(frozen=True, slots=True)
class Brief:
    """What a goal reader is given."""

    memory: Memory
    text: str
    """The user's goal, or else the game's objective."""
    embedder: Embedder | None = None
    since: int = 0
    """The step at which the task was set."""
    loose: bool = False
    """The text may shorten a name: "the apple" for the red apple."""


TaskSource = Callable[[], Task]
"""Asked before every move, so it may change its mind. It learns from memory alone."""

GoalReader = Callable[[Brief], TaskSource | None]
"""Asked once: None when the words are not its kind of task."""
