"""The plan, the goal and the possible commands at any moment of a run.

The planner keeps nothing between moves, so these follow from memory and are worked out only when asked for.
That is done on a copy of memory, so no move waits for it, and asking changes nothing in the run.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from memory.index import Triplet
from memory.plan import Plan
from pythonian_agents.planning.goal_facts import demanded, up_to_date
from pythonian_agents.planning.relations import is_negated, negated
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context, Decision
from pythonian_agents.service.errors import as_request_error
from pythonian_agents.service.replica import Replica, Version
from pythonian_agents.service.vocabulary import RELATIONS

if TYPE_CHECKING:
    from pythonian_agents.service.symbolic_memory import Moment

_Value = TypeVar("_Value")
_MOST_FOLLOWERS = 2
"""One follows the present, and one serves questions about the past."""


class PlannerView:
    """What the planner makes of one version of memory. Each part is worked out once."""

    def __init__(self, context: Context, planner: Planner, opening: Callable[[], list[Triplet]]) -> None:
        self._context, self._planner, self._opening = context, planner, opening

    @cached_property
    def decision(self) -> Decision | None:
        return self._planner.decide()

    @cached_property
    def plan(self) -> Plan:
        if self.decision:
            return self.decision.plan
        titles = (task.title for task, _ in self._planner.tasks())
        return Plan(next(titles, None) or " ".join(self._context.task.split()) or "Explore the game")

    @cached_property
    def commands(self) -> list[str]:
        # It takes a tenth of a second to import, which starting up shouldn't wait for.
        from pythonian_agents.policies.ideas import possible_commands

        return possible_commands(self._context, self.decision)

    @cached_property
    def goals(self) -> dict[Triplet, str]:
        """Each with what calls for it. A task drops what is done, so its opening state counts too."""
        memory = self._context.memory
        first = up_to_date(memory, self._opening(), loose=bool(self._context.goal)) if memory.step else []
        goals: dict[Triplet, str] = {}
        for task, model in self._planner.tasks():
            goals |= demanded(task, model, first)
        # The planner has relations of its own, such as having checked the inventory.
        return {fact: source for fact, source in goals.items() if _is_in_vocabulary(fact)}

    @cached_property
    def clues(self) -> dict[Triplet, str]:
        context = self._context
        model = context.domain.model(context.brief(context.task, loose=bool(context.goal)))
        model.update()
        clues = model.clues().items()
        return {fact: source for clue, source in clues for fact in up_to_date(context.memory, [clue])}


class _Follower:
    def __init__(self, context: Context, version: Version, opening: Callable[[], list[Triplet]]) -> None:
        self.replica, self._opening = Replica(context.memory), opening
        self.replica.advance(version)
        # A gameStop is meant for the game's own thread.
        self._context = replace(context, memory=self.replica.memory, stop=threading.Event())
        self._planner = Planner(self._context)

    def view(self, version: Version) -> PlannerView:
        self.replica.advance(version)
        return PlannerView(self._context, self._planner, self._opening)


class PlanPreview:
    """Safe to call from any thread that holds the run's lock, as a query does."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._lock = threading.Lock()
        self._followers: list[_Follower] = []
        self._rewinds: int | None = None
        self._opening: Callable[[], list[Triplet]] = list
        self._latest: tuple[object, PlannerView] | None = None

    def read(self, moment: Moment, part: Callable[[PlannerView], _Value]) -> _Value:
        rewinds, known = moment.symbolic.rewinds, len(self._context.knowledge.memory.beliefs.edits)
        with moment.budget.for_planner(), self._lock, as_request_error():
            try:
                return part(self._view(rewinds, moment.version, known))
            except BaseException:
                self._rewinds = None
                raise

    def _view(self, rewinds: int, version: Version, known: int) -> PlannerView:
        """`known` tells apart the states of the knowledge across games."""
        if rewinds != self._rewinds:
            self._rewinds, self._followers, self._latest = rewinds, [], None
            self._opening = cache(partial(_opening_goals, self._context))
        if not self._latest or self._latest[0] != (version, known):
            self._latest = (version, known), self._follower(version).view(version)
        return self._latest[1]

    def _follower(self, version: Version) -> _Follower:
        self._followers.sort(key=lambda each: each.replica.version, reverse=True)
        if found := next((each for each in self._followers if each.replica.can_reach(version)), None):
            return found
        self._followers[_MOST_FOLLOWERS - 1 :] = [_Follower(self._context, version, self._opening)]
        return self._followers[-1]


def _is_in_vocabulary(fact: Triplet) -> bool:
    return (negated(fact) if is_negated(fact) else fact).relation in RELATIONS


def _opening_goals(context: Context) -> list[Triplet]:
    memory = context.memory
    version = Version(0, memory.beliefs.edits.count_through(0), memory.notes.edits.count_through(0))
    return list(_Follower(context, version, list).view(version).goals)
