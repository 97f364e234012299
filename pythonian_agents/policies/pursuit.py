"""Pursues a goal that a caller sets, and says what is missing when it can't."""

from __future__ import annotations

from collections.abc import Sequence

from memory.core import Memory
from memory.index import Triplet
from memory.relations import AT, CARRIES, CLOSED, HAS_DOOR, HAS_EXIT, IN, IS, LOCKED, ON, OPEN, PLAYER, way_of
from pythonian_agents.perception.choice import is_textworld
from pythonian_agents.planning.genre import COOKINGS, CUTS
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskSource
from pythonian_agents.planning.instructions import read_instructions
from pythonian_agents.planning.naming import meant
from pythonian_agents.planning.navigator import Impasse, Move, Navigator
from pythonian_agents.planning.readers import objective_in, read_task
from pythonian_agents.planning.reasons import in_words
from pythonian_agents.policies.policy import Context, Decision, PolicyError

_LONGEST_GOAL = 20_000
_EXCLUSIVE_STATES = (
    {OPEN, CLOSED},
    {OPEN, LOCKED},
    {LOCKED, "unlocked"},
    {*CUTS.values()},
    {*COOKINGS.values()},
)


class Pursuit:
    def __init__(self, memory: Memory, source: TaskSource, navigator: Navigator) -> None:
        self._memory, self._source, self._navigator = memory, source, navigator

    def reached(self) -> bool:
        task = self._source()
        if not self._all_hold(task):
            return False
        return task.explore == "as needed" or self._navigator.next_move(task) == Impasse("")

    def decide(self) -> Decision | None:
        task = self._source()
        if self._memory.episodes[-1].state != "playing" or (
            task.explore == "as needed" and self._all_hold(task)
        ):
            return None
        move = self._navigator.next_move(task, all_or_nothing=task.explore == "as needed")
        if isinstance(move, Move):
            return Decision(move.command, move.plan)
        if move.missing:
            raise PolicyError(move.missing)
        return None

    def _all_hold(self, task: Task) -> bool:
        knowledge = self._navigator.knowledge
        knowledge.update(task.operators)
        return all(knowledge.holds(fact) for fact, _ in task.goals)


def pursue(context: Context, goal: Sequence[Triplet] | str) -> Pursuit:
    """A policy that plays until the goal holds. Raises PolicyError if the goal can't be read."""
    memory = context.memory
    opening = memory.episodes[0].text
    prose = not is_textworld(opening)
    # What the game's own task says of keys and places helps with any goal.
    background = context.goal or ("" if prose else objective_in(opening))
    if isinstance(goal, str):
        source = _task_in_words(Brief(memory, goal, context.common_sense, memory.step, loose=True))
        brief = Brief(memory, f"{goal}\n\n{background}", loose=True)
    else:
        facts = [_as_believed(memory, Triplet(*fact)) if prose else Triplet(*fact) for fact in goal]
        source, brief = _task_of_facts(memory, facts), Brief(memory, background)
    return Pursuit(memory, source, Navigator(brief, prose=prose))


def _as_believed(memory: Memory, fact: Triplet) -> Triplet:
    """Prose calls one thing by several names, so "sword" may be what is believed of the elvish sword."""
    if fact[:2] == (PLAYER, CARRIES):
        return fact._replace(object=meant(memory, fact.object, loose=True, rooms=False))
    return fact._replace(subject=meant(memory, fact.subject, loose=True, rooms=False))


def _task_in_words(brief: Brief) -> TaskSource:
    if len(brief.text) > _LONGEST_GOAL:
        raise PolicyError(f"a goal may have at most {_LONGEST_GOAL:,} characters")
    source = read_task(brief)
    unread = read_instructions(brief.text).unread
    if source is None or (unread and source().explore == "as needed"):
        words = " ".join((unread[0] if unread else brief.text).split())[:200]
        raise PolicyError(
            f'can\'t read a goal in "{words}": say what to go to, take, drop, put, open, close, '
            "lock, unlock, read, cut, cook or eat"
        )
    return source


def _task_of_facts(memory: Memory, facts: list[Triplet]) -> TaskSource:
    if not facts:
        raise PolicyError("the goal has no facts")
    for index, fact in enumerate(facts):
        for other in facts[:index]:
            if _conflict(fact, other):
                raise PolicyError(f"can't both {in_words(memory, other)} and {in_words(memory, fact)}")
    title = " and ".join(in_words(memory, fact) for fact in facts)
    goals = tuple(Goal(fact, "the caller asked for it") for fact in facts)

    def task() -> Task:
        # The map can't be changed, only found out.
        unknown = any(_is_about_the_map(fact) and not memory.beliefs.holds(*fact) for fact in facts)
        return Task(title, goals, "last" if unknown else "as needed")

    return task


def _is_about_the_map(fact: Triplet) -> bool:
    return fact.relation in (HAS_EXIT, HAS_DOOR) or way_of(fact.relation) is not None


def _conflict(one: Triplet, other: Triplet) -> bool:
    if one == other:
        return False
    if one[:2] == other[:2] and one.relation == IS:
        return any({one.object, other.object} <= states for states in _EXCLUSIVE_STATES)
    return _placed(one) is not None and _placed(one) == _placed(other)


def _placed(fact: Triplet) -> str | None:
    """The thing whose whereabouts a fact gives."""
    if fact[:2] == (PLAYER, CARRIES):
        return fact.object
    return fact.subject if fact.relation in (AT, IN, ON) else None
