"""What the latest move has shown that may hold in other games too."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memory.core import Memory
from memory.graph import Edit
from memory.index import Triplet
from memory.knowledge import BELONGS_IN, USUALLY_IN
from memory.relations import AT, CARRIES, IN, ON, PLAYER
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.world.digest import is_shown

_WHEREABOUTS = (AT, IN, ON)


def general_facts(memory: Memory, task: str) -> Iterator[Triplet]:
    """Where things were first found, and where putting one earned a point that `task` didn't promise."""
    history = memory.beliefs.edits
    edits = list(filter(is_shown, history[history.count_through(memory.step - 1) :]))
    for kind, (thing, relation, place), _ in edits:
        is_a_sighting = kind != "retract" and relation in _WHEREABOUTS and isinstance(place, str)
        if not is_a_sighting or thing == PLAYER:
            continue
        if _is_first_sight(memory, thing):
            yield Triplet(thing, USUALLY_IN, place)
        elif relation != AT and _was_put_for_a_point(memory, thing, edits) and not _names(task, place):
            yield Triplet(thing, BELONGS_IN, place)


def _is_first_sight(memory: Memory, thing: str) -> bool:
    beliefs = memory.beliefs
    facts = [fact for relation in _WHEREABOUTS for fact in beliefs.ever(thing, relation)]
    spans = (span for fact in (*facts, Triplet(PLAYER, CARRIES, thing)) for span in beliefs.spans(fact))
    sources = (source for span in spans for source in span.sources)
    return all(source.step == memory.step or source.origin == "told" for source in sources)


def _was_put_for_a_point(memory: Memory, thing: str, edits: list[Edit]) -> bool:
    before, now = memory.episodes[max(memory.step - 1, 0)], memory.episodes[-1]
    was_let_go = any(edit[:2] == ("retract", (PLAYER, CARRIES, thing)) for edit in edits)
    return was_let_go and now.score > before.score


def _names(task: str, place: str) -> bool:
    """A point for doing as one was told says nothing of where the thing belongs."""
    return re.search(rf"\b{re.escape(head(place))}\b", task, re.IGNORECASE) is not None
