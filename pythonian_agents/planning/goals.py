"""Goals are facts, and goal readers find them in words."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from memory.core import Memory
from memory.index import Triplet
from memory.knowledge import Knowledge
from pythonian_agents.planning.operators import Operator

if TYPE_CHECKING:
    from memory.embedder import Embedder
    from pythonian_agents.planning.domain import Domain


class TaskError(Exception):
    """A task can't be read, or contradicts itself. The message says where."""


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
    """What this task needs beyond its domain's operators."""
    forbidden: frozenset[Triplet] = frozenset()
    """No step may bring these about."""
    since: int = 0
    """The step at which these goals came up. What was tried before it may be tried again."""
    known: Callable[[], Iterable[Triplet]] | None = None
    """Where the goals are guesses or mere means: the facts that the task is known to call for."""
    lack: str = ""
    """Why the task isn't done, should the goals hold and no move be left. Empty: it is done then."""
    unread: tuple[str, ...] = ()
    """For each sentence of the task that these goals leave out, why."""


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
    background: str = ""
    """Beside a caller's task, the game's own. What it says of keys and places helps with any goal."""
    domain: Domain = field(kw_only=True)
    knowledge: Knowledge = field(default_factory=Knowledge, kw_only=True)


TaskSource = Callable[[], Task]
"""Asked before every move, so it may change its mind. It learns from memory alone."""

GoalReader = Callable[[Brief], TaskSource | None]
"""Asked once: None when the words are not its kind of task."""
