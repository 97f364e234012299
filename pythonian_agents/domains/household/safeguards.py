"""Keeps a caller's task from spoiling anything, or being done in part."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from memory.core import ISA, Memory
from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, IS, LOCKED, ON, PLAYER
from pythonian_agents.domains.household import cooking
from pythonian_agents.domains.household.operators import COOKED, CUT, EATEN
from pythonian_agents.domains.household.tidy import read_tidying
from pythonian_agents.english.everyday import is_a_place, is_familiar, is_of_kind
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.tasks.form import NOTHING, Fact, Things, leaves
from pythonian_agents.english.text import words_of
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskError, TaskSource
from pythonian_agents.planning.relations import NEAR
from pythonian_agents.planning.tasks.reading import read_meaning
from pythonian_agents.world.names import is_known

_WHY = "it must be known to be possible before anything is done that can't be undone"
_FOR_GOOD = {*cooking.TOOLS, CUT, COOKED, EATEN}


def says_what_goes_where(brief: Brief) -> bool:
    """As "tidy the pen away into the drawer" does, though it speaks of tidying."""
    if not read_tidying(brief) or (meaning := read_meaning(brief)).unread:
        return False
    places = [leaf.object for leaf in leaves(meaning.form) if isinstance(leaf, Fact)]
    return bool(places) and all(isinstance(it, Things) and is_a_place(it.noun) for it in places)


def require_only_tidying(brief: Brief) -> None:
    """The reader for tidying would pass over any other order. Raises TaskError."""
    if brief.text.strip() == brief.background.strip() or not read_tidying(brief):
        return
    for clause in re.split(r"[.!?;:]|,? (?:and|but|then|after|before|without)\b", brief.text):
        if re.search(r"\w", clause) and not read_tidying(replace(brief, text=clause.strip())):
            meaning = read_meaning(replace(brief, text=clause))
            if meaning.unread or meaning.form != NOTHING:
                raise TaskError(f'can\'t tidy and "{clause.strip()[:200]}" in one task: give them one by one')
    for word, after in pairwise([*words_of(brief.text), ""]):  # "The table lamp" is no furniture.
        if is_of_kind(word, "furniture") and not is_familiar(after):
            raise TaskError(f"can't tidy only the {word}: name a room, or say what goes where")


def tidying_for_the_game(brief: Brief) -> TaskSource | None:
    """Where the game itself asks for a tidy house, only its win shows that the house is tidy."""
    objective = brief.domain.objective(brief.memory.episodes[0].text)
    names_a_room = any(is_of_kind(word, "room") for word in words_of(brief.text))
    source = read_tidying(brief)
    if source is None or names_a_room or not read_tidying(replace(brief, text=objective)):
        return None
    doubt = "tidied as well as it could, but the game doesn't count the house as tidy"
    return lambda: (
        Task(source().title) if brief.memory.episodes[-1].state == "won" else replace(source(), lack=doubt)
    )


def with_care(memory: Memory, task: Task) -> Task:
    """A task that cuts, cooks or eats first finds all that it names."""
    facts = [fact for fact, _ in (*task.goals, *task.later)]
    if not any(fact.relation == IS and fact.object in _FOR_GOOD for fact in facts):
        return task
    goals = tuple(Goal(fact, _WHY) for fact in _in_doubt(memory, facts))
    return replace(task, goals=goals, later=(*task.goals, *task.later)) if goals else task


def _in_doubt(memory: Memory, facts: list[Triplet]) -> list[Triplet]:
    finds = sorted(
        (each for fact in facts for each in _named_by(memory, fact)), key=lambda it: it.relation != NEAR
    )
    sought = {
        fact.object: fact for fact in finds if fact.object != cooking.MEAL
    }  # Carrying a thing goes before nearing it.
    doubtful = [fact for fact in sought.values() if _is_in_doubt(memory, fact)]
    # Only trying shows whether a thing can be locked.
    return doubtful + [fact for fact in facts if fact.object == LOCKED and not memory.beliefs.spans(fact)]


def _named_by(memory: Memory, fact: Triplet) -> Iterator[Triplet]:
    """The goals that would find each thing, place and tool that a fact takes."""
    subject, relation, object_ = fact
    is_placing = relation in (AT, IN, ON, NEAR)
    if is_placing or relation == IS:
        yield Triplet(PLAYER, NEAR, object_ if is_placing else subject)
    if relation == CARRIES or (subject != PLAYER and (is_placing or object_ in _FOR_GOOD)):
        yield Triplet(PLAYER, CARRIES, object_ if relation == CARRIES else subject)
    tools = cooking.TOOLS.get(object_, ()) if relation == IS else ()
    if tools and not any(head(name) in tools for name, _, _ in memory.notes.match(None, ISA)):
        yield Triplet(PLAYER, NEAR if cooking.cooks(tools[0]) else CARRIES, tools[0])


def _is_in_doubt(memory: Memory, fact: Triplet) -> bool:
    is_a_fixture = memory.kind(fact.object) in ("container", "supporter", "door")
    is_out_of_hand = fact.relation == CARRIES and not memory.beliefs.spans(fact)
    return not is_known(memory, fact.object) or (is_a_fixture and is_out_of_hand)
