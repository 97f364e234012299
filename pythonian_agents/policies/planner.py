"""The default policy: read a goal, plan for it, and explore where there is none."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from memory.plan import Subgoal
from pythonian_agents.planning.goals import Brief, GoalReader, Task, TaskSource
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.navigator import Impasse, Navigator, Proposal
from pythonian_agents.planning.readers import READERS, read_task
from pythonian_agents.planning.reasons import UNREAD
from pythonian_agents.planning.tasks.reading import why_unread
from pythonian_agents.policies.policy import Context, Decision, Policy


class _Reading(NamedTuple):
    """One way to take a task's words."""

    brief: Brief
    task: TaskSource
    navigator: Navigator

    def next_move(self) -> Proposal | Impasse:
        return self.navigator.next_move(self.task())


class Planner:
    def __init__(self, context: Context, readers: Sequence[GoalReader] = READERS) -> None:
        self._context, self._readers = context, readers
        self._readings: dict[tuple[str, int, bool, bool], _Reading | None] = {}
        objective = context.brief(context.domain.objective(context.memory.episodes[0].text))
        self._first = (context.goal and self._read(context.brief(context.goal, loose=True))) or self._read(
            objective
        )
        self.has_goal = self._first is not None
        """The user's goal or the game's objective could be read."""
        self.stuck = False
        """The last decision was blind exploring, or None for want of a goal or a way."""

    def decide(self) -> Decision | None:
        move: Proposal | Impasse = Impasse("")
        if self._context.memory.episodes[-1].state == "playing":
            move = self._towards(self._first) if self._first else self._towards_a_task_met()
        if isinstance(move, Proposal):
            self.stuck = move.plan.is_a_guess
            return Decision(*move)
        self.stuck = bool(move.missing) or not self.has_goal
        return None if self.has_goal and not self._may_want_more() else self._explore()

    def _may_want_more(self) -> bool:
        """Whether a game that goes on may have asked for something else than was read."""
        context = self._context
        # In prose, an objective seldom names all that it takes.
        if not (context.goal or context.domain.lists_everything):
            return True
        return context.memory.episodes[-1].state == "playing" and bool(self._unread)

    def _explore(self) -> Decision | None:
        decision = self._explorer.decide()
        if decision is None or not self._unread:
            return decision
        notes = tuple(Subgoal(UNREAD, why) for why in self._unread)
        return replace(decision, plan=replace(decision.plan, subgoals=(*decision.plan.subgoals, *notes)))

    @cached_property
    def _unread(self) -> tuple[str, ...]:
        return (
            self._first.task().unread if self._first else why_unread(self._context.brief(self._context.task))
        )

    def tasks(self) -> Iterator[tuple[Task, WorldModel]]:
        """The task as it stands, or else those that play has turned up, each with its model."""
        for reading in [self._first] if self._first else self._tasks_met():
            yield reading.task(), reading.navigator.model

    def _tasks_met(self) -> Iterator[_Reading]:
        return filter(None, map(self._read, self._context.domain.tasks_met(self._context.brief(""))))

    def _towards(self, first: _Reading) -> Proposal | Impasse:
        move = first.next_move()
        for other in self._other_readings(first.brief) if isinstance(move, Impasse) and move.missing else ():
            if isinstance(proposal := other.next_move(), Proposal):
                return proposal
        return move

    def _other_readings(self, brief: Brief) -> Iterator[_Reading]:
        # If nothing has the very name that the objective gives, it may mean something like it.
        looser = replace(brief, loose=True)
        yield from filter(
            None, (None if brief.loose else self._read(looser), self._read(looser, fallback=True))
        )

    def _towards_a_task_met(self) -> Proposal | Impasse:
        moves = (reading.next_move() for reading in self._tasks_met())
        return next((move for move in moves if isinstance(move, Proposal)), Impasse(""))

    def _read(self, brief: Brief, *, fallback: bool = False) -> _Reading | None:
        key = brief.text, brief.since, brief.loose, fallback
        if key not in self._readings:
            task = read_task(brief, brief.domain.fallback_readers if fallback else self._readers)
            self._readings[key] = task and _Reading(brief, task, Navigator(brief))
        return self._readings[key]

    @cached_property
    def _explorer(self) -> Policy:
        from pythonian_agents.policies.explorer import Explorer

        return Explorer(self._context)
