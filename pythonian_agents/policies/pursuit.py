"""Pursues a goal that a caller sets, and says what is missing when it can't."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Protocol

from memory.index import Triplet
from memory.relations import CARRIES, HAS_DOOR, HAS_EXIT, PLAYER, way_of
from pythonian_agents.planning.conflicts import require_compatible
from pythonian_agents.planning.goals import Brief, Every, Goal, Some, Task, TaskError, TaskSource
from pythonian_agents.planning.navigator import Impasse, Navigator, Proposal
from pythonian_agents.planning.readers import read_task
from pythonian_agents.planning.reasons import in_words
from pythonian_agents.policies.policy import Context, Decision, Policy, PolicyError
from pythonian_agents.world.names import meant

_LONGEST_GOAL = 20_000
_WINNING = re.compile(
    r"(?:please )?(?:win|(?:win|finish|beat|complete|solve) (?:the|this) (?:game|quest))\W*"
)
_EXPLORING = re.compile(
    r"^(?:please )?explore(?: the (?:whole )?(?:house|map|world|building|maze|game))?\W*$"
)


class GoalPolicy(Policy, Protocol):
    """Its `decide` raises PolicyError when the goal is out of reach."""

    def reached(self) -> bool: ...


class Pursuit:
    def __init__(self, source: TaskSource, navigator: Navigator) -> None:
        self._source, self._navigator, self._model = source, navigator, navigator.model

    def reached(self) -> bool:
        task = self._source()
        return self._all_hold(task) and (_is_plain(task) or self._navigator.next_move(task) == Impasse(""))

    def decide(self) -> Decision | None:
        task, memory = self._source(), self._model.memory
        if memory.episodes[-1].state != "playing" or (_is_plain(task) and self._all_hold(task)):
            return None
        task = self._model.domain.with_care(memory, task)
        move = self._navigator.next_move(task, all_or_nothing=task.explore == "as needed")
        if isinstance(move, Proposal):
            return Decision(*move)
        if move.missing:
            raise PolicyError(move.missing)
        return None

    def _all_hold(self, task: Task) -> bool:
        self._model.update(task.operators)
        return all(self._model.holds(fact) for fact, _ in task.goals)


def pursue(context: Context, goal: Sequence[Triplet | Some | Every] | str) -> Pursuit:
    """A policy that plays until the goal holds. Raises PolicyError if the goal can't be read."""
    step = context.memory.step
    # What the game's own task says of keys and places helps with any goal.
    background = context.task
    try:
        if isinstance(goal, str):
            brief = context.brief(f"{goal}\n\n{background}", since=step, loose=True)
            return Pursuit(_task_in_words(context, goal), Navigator(brief))
        navigator = Navigator(context.brief(background, since=step))
        return Pursuit(_task_of_facts(navigator, goal), navigator)
    except TaskError as error:
        raise PolicyError(str(error)) from None


def _is_plain(task: Task) -> bool:
    """Whether its goals say all that it wants."""
    return task.explore == "as needed" and not task.quantified


def _task_in_words(context: Context, words: str) -> TaskSource:
    if len(words) > _LONGEST_GOAL:
        raise TaskError(f"a goal may have at most {_LONGEST_GOAL:,} characters")
    if context.task and _WINNING.fullmatch(words.strip().lower()):
        own = context.brief(context.task, loose=True)
        return read_task(own) or context.domain.read_request(own)
    words = "visit every room" if _EXPLORING.match(words.strip().lower()) else words
    return context.domain.read_request(context.brief(words, since=context.memory.step, loose=True))


def _task_of_facts(navigator: Navigator, goal: Sequence[Triplet | Some | Every]) -> TaskSource:
    if not goal:
        raise TaskError("the goal has no facts")
    model = navigator.model
    model.update()
    quantified = tuple(part for part in goal if isinstance(part, Some | Every))
    facts = [_as_believed(model.brief, Triplet(*part)) for part in goal if not isinstance(part, Some | Every)]
    require_compatible(model, facts)
    patterns = (Triplet(*fact) for part in quantified for fact in part.facts)
    title = " and ".join(in_words(model, fact) for fact in (*facts, *patterns))
    goals = tuple(Goal(fact, "the caller asked for it") for fact in facts)

    def task() -> Task:
        # The map can't be changed, only found out.
        unknown = any(_is_about_the_map(fact) and not model.beliefs.holds(*fact) for fact in facts)
        return Task(title, goals, "last" if unknown else "as needed", quantified=quantified)

    return task


def _as_believed(brief: Brief, fact: Triplet) -> Triplet:
    """Prose calls one thing by several names, so "sword" may be what is believed of the elvish sword."""
    if brief.domain.lists_everything:
        return fact
    if fact[:2] == (PLAYER, CARRIES):
        return fact._replace(object=meant(brief.memory, fact.object, loose=True, rooms=False))
    return fact._replace(subject=meant(brief.memory, fact.subject, loose=True, rooms=False))


def _is_about_the_map(fact: Triplet) -> bool:
    return fact.relation in (HAS_EXIT, HAS_DOOR) or way_of(fact.relation) is not None
