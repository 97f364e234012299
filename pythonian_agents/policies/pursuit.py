"""Pursues a goal that a caller sets, and says what is missing when it can't."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from memory.index import Triplet
from memory.relations import CARRIES, HAS_DOOR, HAS_EXIT, PLAYER, way_of
from pythonian_agents.english.tasks.form import AllOf, Fact, Form
from pythonian_agents.planning.conflicts import require_compatible
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskError, TaskSource
from pythonian_agents.planning.navigator import Impasse, Navigator, Proposal
from pythonian_agents.planning.reasons import NOWHERE_LEFT, in_words
from pythonian_agents.planning.relations import is_negated, negated
from pythonian_agents.planning.tasks.progress import Finished, Report, TaskProgress, with_background
from pythonian_agents.planning.tasks.reading import LONGEST_TASK, request
from pythonian_agents.policies.policy import Context, Decision, Policy, PolicyError
from pythonian_agents.world.names import meant


class GoalPolicy(Policy, Protocol):
    """Its `decide` raises PolicyError when the goal is out of reach."""

    def reached(self) -> bool: ...


class Pursuit:
    def __init__(self, source: TaskSource, navigator: Navigator, facts: Sequence[Triplet] = ()) -> None:
        """`facts` are the goal, if it was given as plain facts."""
        self._source, self._navigator, self._model, self._facts = source, navigator, navigator.model, facts

    def report(self) -> Report | None:
        """None for a task that its domain reads for itself, which has no logical form."""
        if isinstance(self._source, TaskProgress):
            return self._source.report()
        since, parts = self._model.brief.since, tuple(map(_as_form, self._facts))
        finished = [Finished(part, 0, since, self._model.memory.step, {}) for part in parts]
        return Report(AllOf(parts), since, finished, self._model) if parts else None

    def reached(self) -> bool:
        task = self._source()
        if task.lack or not self._all_hold(task):
            return False
        return _is_plain(task) or self._navigator.next_move(task) == Impasse("")

    def decide(self) -> Decision | None:
        task, memory = self._source(), self._model.memory
        if memory.episodes[-1].state != "playing" or (_is_plain(task) and self._all_hold(task)):
            return None
        task = self._model.domain.with_care(memory, task)
        move = self._navigator.next_move(task, all_or_nothing=task.explore == "as needed")
        if isinstance(move, Proposal):
            return Decision(*move)
        if move.missing:
            raise PolicyError(self._with_prohibitions(move.missing, task))
        return None

    def _with_prohibitions(self, missing: str, task: Task) -> str:
        """A search that the task itself has cut short hasn't run out of places."""
        if task.forbidden and missing.endswith(NOWHERE_LEFT):
            unbound = self._navigator.next_move(replace(task, forbidden=frozenset()))
            if isinstance(unbound, Proposal):
                return f"{missing.removesuffix(NOWHERE_LEFT)} without doing what the task forbids"
        return missing

    def _all_hold(self, task: Task) -> bool:
        self._model.update(task.operators)
        return all(self._model.holds(fact) for fact, _ in task.goals)


def pursue(context: Context, goal: Sequence[Triplet] | Form | str) -> Pursuit:
    """A policy that plays until the goal holds. Raises PolicyError if the goal can't be read."""
    brief = brief_for(context, goal if isinstance(goal, str) else "")
    try:
        if isinstance(goal, str):
            source = context.domain.read_request(brief)
        elif isinstance(goal, Form):
            source = request(brief, goal)
        else:
            navigator = Navigator(context.brief(context.task, since=brief.since))
            facts = [_as_believed(navigator.model.brief, Triplet(*fact)) for fact in goal]
            return Pursuit(_task_of_facts(navigator, facts), navigator, facts)
    except TaskError as error:
        raise PolicyError(str(error)) from None
    return Pursuit(source, Navigator(with_background(brief)))


def brief_for(context: Context, words: str) -> Brief:
    """For a task that a caller sets now. Raises PolicyError if it is too long."""
    if len(words) > LONGEST_TASK:
        raise PolicyError(f"a goal may have at most {LONGEST_TASK:,} characters")
    return replace(context.brief(words, since=context.memory.step, loose=True), background=context.task)


def _as_form(fact: Triplet) -> Fact:
    return Fact(*negated(fact), negated=True) if is_negated(fact) else Fact(*fact)


def _is_plain(task: Task) -> bool:
    """Whether its goals say all that it wants."""
    return task.explore == "as needed" and not task.lack


def _task_of_facts(navigator: Navigator, facts: Sequence[Triplet]) -> TaskSource:
    if not facts:
        raise TaskError("the goal has no facts")
    model = navigator.model
    model.update()
    require_compatible(model, facts)
    title = " and ".join(in_words(model, fact) for fact in facts)
    goals = tuple(Goal(fact, "the caller asked for it") for fact in facts)

    def task() -> Task:
        # The map can't be changed, only found out.
        unknown = any(_is_about_the_map(fact) and not model.beliefs.holds(*fact) for fact in facts)
        return Task(title, goals, "last" if unknown else "as needed")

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
