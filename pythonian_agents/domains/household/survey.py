"""With no task at all: see every room, open and read everything, and only then take things."""

from __future__ import annotations

from memory import atlas
from memory.index import Triplet
from memory.relations import CARRIES, IS, PLAYER
from pythonian_agents.domains.household.operators import READ
from pythonian_agents.english.kinds import is_key, is_text
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskSource
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.marks import MARKED, SEARCHED


def survey(brief: Brief) -> TaskSource:
    memory, beliefs = brief.memory, brief.memory.beliefs
    objective = brief.domain.objective(memory.episodes[0].text).lower()

    def was_held(thing: str) -> bool:
        spans, began = beliefs.spans(Triplet(PLAYER, CARRIES, thing)), Attempts.of(memory).life_began
        return any(span.until is None or span.until > began for span in spans)

    def task() -> Task:
        things = [thing for thing in memory.of_kind("item") if atlas.holder(beliefs, thing)]
        reading = [
            Goal(Triplet(thing, IS, READ), "it may say what to do") for thing in things if is_text(thing)
        ]
        # To take the wrong thing can lose a game, but with nothing to open there is no puzzle to spoil.
        lids = memory.of_kind("door") + memory.of_kind("container")
        is_safe = not lids or not (atlas.unexplored_exits(beliefs) or _is_any_unsearched(brief))
        untaken = [thing for thing in things if not was_held(thing)]
        first = [thing for thing in untaken if is_key(thing) or f"the {thing}" in objective]
        taking = [
            Goal(Triplet(PLAYER, CARRIES, thing), "it may be of use") for thing in first or untaken * is_safe
        ]
        return Task(brief.text, (*reading, *taking), "last", search_containers=True)

    return task


def _is_any_unsearched(brief: Brief) -> bool:
    memory, attempts = brief.memory, Attempts.of(brief.memory)
    return any(
        not memory.notes.holds(name, MARKED, SEARCHED)
        and not attempts.this_life(brief.domain.say(memory, "open ?lock", lock=name))
        for name in memory.of_kind("container")
    )
