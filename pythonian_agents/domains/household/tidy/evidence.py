"""What play has shown about where things belong."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from memory import atlas
from memory.core import Memory
from memory.index import Triplet
from memory.knowledge import BELONGS_IN, Knowledge
from memory.relations import AT, CARRIES, IN, IS, LOCKED, ON, PLAYER
from pythonian_agents.english.commands import parse
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.marks import FIXED, MARKED

_MAXIMUM = re.compile(r"scored -?\d+ out of a possible (\d{1,9})")


class Place(NamedTuple):
    name: str
    relation: str
    room: str


class Placing(NamedTuple):
    thing: str
    origin: str
    """The place, room or player that held it when it was first seen."""
    tried: tuple[str, ...] = ()
    """Where it was put for no point, or couldn't be put."""
    rewarded: str | None = None
    told: frozenset[str] = frozenset()
    """The general names of the places, or rooms, that a caller says it belongs in."""
    learnt: frozenset[str] = frozenset()
    """Those that earned it a point in other games."""


def places(memory: Memory) -> tuple[Place, ...]:
    return tuple(
        Place(name, relation, room)
        for relation, names in ((IN, memory.of_kind("container")), (ON, memory.of_kind("supporter")))
        for name in names
        if (room := memory.beliefs.value(name, AT)) and not memory.beliefs.holds(name, IS, LOCKED)
    )


def histories(memory: Memory, knowledge: Knowledge) -> tuple[Placing, ...]:
    # The places that the game's parser couldn't tell from others count as tried.
    refused: dict[str, list[str]] = {}
    for command, tries in Attempts.of(memory).refused.items():
        if tries[-1].refusal == "question" and (action := parse(command)).verb == "put":
            refused.setdefault(action.direct, []).append(action.indirect)
    return tuple(
        _with_homes(memory, knowledge, _history(memory, thing, refused.get(thing, ())))
        for thing in memory.of_kind("item")
        if atlas.holder(memory.beliefs, thing) and not memory.notes.holds(thing, MARKED, FIXED)
    )


def proven(memory: Memory, things: Sequence[Placing]) -> list[Triplet]:
    """The placements that have earned a point. Any other is a guess."""
    relations = {place.name: place.relation for place in places(memory)}
    return [
        Triplet(each.thing, relations.get(each.rewarded, AT), each.rewarded)
        for each in things
        if each.rewarded
    ]


def _with_homes(memory: Memory, knowledge: Knowledge, history: Placing) -> Placing:
    homes = knowledge.places(history.thing, BELONGS_IN, memory.beliefs)
    told = frozenset(place for place, support in homes.items() if support.told)
    return history._replace(told=told, learnt=frozenset(homes) - told) if homes else history


def _history(memory: Memory, thing: str, refused: Sequence[str]) -> Placing:
    beliefs, episodes = memory.beliefs, memory.episodes
    facts = [fact for fact in beliefs.ever(thing) if fact.relation in (AT, IN, ON)]
    stays = [(span.since, fact.object) for fact in facts for span in beliefs.spans(fact)]
    stays += [(span.since, PLAYER) for span in beliefs.spans(Triplet(PLAYER, CARRIES, thing))]
    # A holder whose name has since been completed has no kind.
    stays = sorted((stay for stay in stays if stay[1] == PLAYER or memory.kind(stay[1])), key=lambda s: s[0])
    (_, origin), *later = stays or [(0, PLAYER)]
    tried = dict.fromkeys(refused)
    for step, holder in later:
        if holder != PLAYER and step and episodes[step].score > episodes[step - 1].score:
            return Placing(thing, origin, rewarded=holder)
        if holder not in (PLAYER, origin):
            tried[holder] = None
    return Placing(thing, origin, tuple(tried))


class Scoreboard:
    """Whether the game gives points, and for how many things."""

    def __init__(self, memory: Memory) -> None:
        attempts, self._episodes = Attempts.of(memory), memory.episodes
        answers = [attempt.episode.text for attempt in attempts.ever("score")]
        self.was_asked = bool(answers)
        stated = _MAXIMUM.findall(" ".join(answers))
        self.maximum = int(stated[-1]) if stated else None
        self.has_risen = attempts.best_score > memory.episodes[0].score

    def judges(self, things: int) -> bool:
        """Whether a trial will tell right from wrong. A lone point in a full house is for something else."""
        maximum = self.maximum or 0
        return self.has_risen or maximum > 1 or 2 * maximum >= max(things, 1)

    def still_to_place(self, things: int) -> int:
        return things if self.maximum is None else max(self.maximum - self._episodes[-1].score, 0)
