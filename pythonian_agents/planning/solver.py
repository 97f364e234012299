"""Backward search from goal facts to partly ordered steps. It knows no domain."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Protocol

from memory.index import Triplet
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.operators import Action


class Problem(Protocol):
    def holds(self, fact: Triplet) -> bool: ...

    def actions_for(self, fact: Triplet) -> Iterable[Action]:
        """The actions that give a fact and aren't ruled out, best first."""

    def place(self, action: Action) -> tuple[str | None, list[Triplet]]:
        """Where an action is done, and what must hold to get there. None: no way there is known."""


@dataclass(eq=False, slots=True)
class Step:
    fact: Triplet
    action: Action
    room: str | None
    after: list[Step]
    """The steps that must come first."""
    why: str = ""
    """The goal's reason, for a step that meets one."""
    serves: Step | None = None

    @property
    def sought(self) -> str | None:
        """What has to be found before this step has a place."""
        return None if self.room else self.action.at

    def chain(self) -> list[Step]:
        """This step and all that it waits for, each after its own."""
        return list(_ordered([self], {}))


@dataclass(slots=True)
class Solution:
    steps: list[Step] = field(default_factory=list)
    hopeless: list[Triplet] = field(default_factory=list)
    """For each goal that no action can meet, the fact at which the search ended."""

    @property
    def sought(self) -> list[Step]:
        return [step for step in self.steps if step.sought]


def solve(problem: Problem, goals: Iterable[Goal]) -> Solution:
    search, roots, hopeless = _Search(problem), [], []
    for fact, why in goals:
        if problem.holds(fact):
            continue
        if step := search.achieve(fact):
            step.why = step.why or why
            roots.append(step)
        else:
            hopeless.append(search.dead_ends[fact])
    steps = list(_ordered(roots, {}))
    _order_threats(steps)
    return Solution(list(_ordered(steps, {})), hopeless)


class _Search:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._steps: dict[Triplet, Step | None] = {}
        self.dead_ends: dict[Triplet, Triplet] = {}

    def achieve(self, fact: Triplet) -> Step | None:
        if fact not in self._steps:
            # Marked as failed while it is open, so that no fact is planned in order to reach itself.
            self._steps[fact], self.dead_ends[fact] = None, fact
            tries = (self._attempt(fact, action) for action in self._problem.actions_for(fact))
            self._steps[fact] = next(filter(None, tries), None)
        return self._steps[fact]

    def _attempt(self, fact: Triplet, action: Action) -> Step | None:
        room, obstacles = self._problem.place(action)
        step = Step(fact, action, room, [])
        for need in (*action.needs, *obstacles):
            if self._problem.holds(need):
                continue
            if earlier := self.achieve(need):
                earlier.serves = earlier.serves or step
                step.after.append(earlier)
            elif need in action.needs:
                self.dead_ends[fact] = self.dead_ends[need]
                return None
            else:
                step.room = None  # The known way is barred for good; there may be another.
        return step


def _ordered(steps: Iterable[Step], seen: dict[Step, None]) -> Iterator[Step]:
    for step in steps:
        if step not in seen:
            seen[step] = None
            yield from _ordered(step.after, seen)
            yield step


def _order_threats(steps: list[Step]) -> None:
    """Make a step that ends a fact wait for the steps that need it."""
    users: dict[Triplet, list[Step]] = {}
    for step in steps:
        for need in step.action.needs:
            users.setdefault(need, []).append(step)
    for step in steps:
        for user in (user for fact in step.action.ends for user in users.get(fact, ())):
            if step not in user.chain():
                step.after.append(user)
