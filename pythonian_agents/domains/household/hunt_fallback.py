"""The last reading of a hunt whose orders lead nowhere: open every lock, and take what the task speaks of."""

from __future__ import annotations

import re

from memory.index import Triplet
from memory.relations import CARRIES, IN, IS, LOCKED, PLAYER
from pythonian_agents.english import kinds
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import word_set
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskSource
from pythonian_agents.planning.tasks.reading import read_with_grammar

_ANY_PRIZE = word_set("treasure treasures prize loot reward contents valuables")


def read_hunt_fallback(brief: Brief) -> TaskSource | None:
    memory, words = brief.memory, set(re.findall(r"\w+", brief.text.lower()))
    orders = read_with_grammar(brief) if memory.beliefs.ever(None, IS, LOCKED) else None
    if orders is None:
        return None

    def task() -> Task:
        locks = [lock for lock, _, _ in memory.beliefs.ever(None, IS, LOCKED)]
        goals = tuple(
            Goal(Triplet(PLAYER, CARRIES, thing), "it was locked away, and may be what the task means")
            for lock in locks
            for thing in memory.beliefs.subjects(IN, lock)
            if head(thing) in words or (words & _ANY_PRIZE and not kinds.is_text(thing))
        )
        read = orders()
        return Task(read.title, goals, "last", search_containers=True, forbidden=read.forbidden)

    return task
