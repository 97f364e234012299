"""Pursues a goal that a caller sets, and says what is missing when it can't."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from memory.core import Memory
from memory.index import Triplet
from memory.relations import AT, CARRIES, CLOSED, HAS_DOOR, HAS_EXIT, IN, IS, LOCKED, ON, OPEN, PLAYER, way_of
from pythonian_agents.domains.choice import is_textworld
from pythonian_agents.english.kinds import COOKINGS, CUTS
from pythonian_agents.planning.caution import forbidden_by, with_care
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskSource
from pythonian_agents.planning.instructions import read_instructions
from pythonian_agents.planning.navigator import Impasse, Move, Navigator
from pythonian_agents.planning.readers import objective_in, read_task
from pythonian_agents.planning.reasons import in_words
from pythonian_agents.planning.standard import EATEN
from pythonian_agents.planning.tidy import read_tidying
from pythonian_agents.policies.policy import Context, Decision, PolicyError
from pythonian_agents.world.names import meant

_LONGEST_GOAL = 20_000
_LASTING_STATES = {*CUTS.values()}, {*COOKINGS.values()}
_EXCLUSIVE_STATES = {OPEN, CLOSED}, {OPEN, LOCKED}, {LOCKED, "unlocked"}, *_LASTING_STATES
_WINNING = re.compile(
    r"(?:please )?(?:win|(?:win|finish|beat|complete|solve) (?:the|this) (?:game|quest))\W*"
)
_EXPLORING = re.compile(
    r"^(?:please )?explore(?: the (?:whole )?(?:house|map|world|building|maze|game))?\W*$"
)


class Pursuit:
    def __init__(self, memory: Memory, source: TaskSource, navigator: Navigator) -> None:
        self._memory, self._source, self._navigator = memory, source, navigator
        self.may_wander = True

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
        task = with_care(self._memory, task)
        move = self._navigator.next_move(task, all_or_nothing=task.explore == "as needed")
        if isinstance(move, Move):
            if move.blind and not self.may_wander:
                raise PolicyError(
                    f"can't {task.title}: no way there is known; gamePursue would search for one"
                )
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
        if background and _WINNING.fullmatch(goal.strip().lower()):
            own = Brief(memory, background, context.common_sense, loose=True)
            source = read_task(own) or _task_in_words(own)
        else:
            words = "visit every room" if _EXPLORING.match(goal.strip().lower()) else goal
            source = _task_in_words(Brief(memory, words, context.common_sense, memory.step, loose=True))
        brief = Brief(memory, f"{goal}\n\n{background}", loose=True)
    else:
        facts = [_as_believed(memory, Triplet(*fact)) if prose else Triplet(*fact) for fact in goal]
        source, brief = _task_of_facts(memory, facts), Brief(memory, background)
    return Pursuit(memory, source, Navigator(brief, prose=prose))


def go_to(context: Context, room: str) -> Pursuit:
    """A walk to a known room. In a story, where wandering can kill, it keeps to the map."""
    walk = pursue(context, [Triplet(PLAYER, AT, room)])
    walk.may_wander = is_textworld(context.memory.episodes[0].text)
    return walk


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
    if source is None or (unread and not read_tidying(brief)):
        words = " ".join((unread[0] if unread else brief.text).split())[:200]
        raise PolicyError(
            f'can\'t read a goal in "{words}": say what to go to, take, drop, put, open, close, '
            "lock, unlock, read, cut, cook or eat"
        )
    task = source()
    facts = [fact for fact, _ in (*task.goals, *task.later)]
    for index, (food, _, state) in enumerate(facts):
        if state == EATEN and (use := next((f for f in facts[index + 1 :] if _placed(f) == food), None)):
            raise PolicyError(f"can't {in_words(brief.memory, use)} after eating it")
    lasting = [
        fact
        for fact in facts
        if fact.relation == IS and any(fact.object in states for states in _LASTING_STATES)
    ]
    _require_compatible(brief.memory, lasting)
    return lambda: replace(source(), forbidden=forbidden_by(brief))


def _require_compatible(memory: Memory, facts: list[Triplet]) -> None:
    for index, fact in enumerate(facts):
        for other in facts[:index]:
            if _conflict(fact, other):
                raise PolicyError(f"can't both {in_words(memory, other)} and {in_words(memory, fact)}")


def _task_of_facts(memory: Memory, facts: list[Triplet]) -> TaskSource:
    if not facts:
        raise PolicyError("the goal has no facts")
    _require_compatible(memory, facts)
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
