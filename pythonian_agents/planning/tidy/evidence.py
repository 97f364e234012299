"""What play has shown about where things belong."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from memory import atlas
from memory.core import Memory
from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, IS, LOCKED, ON, PLAYER
from pythonian_agents.world.marks import FIXED, MARKED
from pythonian_agents.world.outcomes import LAST_COMMAND, REFUSED_AS

_MAXIMUM = re.compile(r"scored -?\d+ out of a possible (\d{1,9})")
_PLACING = re.compile(r"(?:put|insert) (.+) (?:on|into) (.+)")


class Place(NamedTuple):
    name: str
    relation: str
    room: str


class History(NamedTuple):
    thing: str
    origin: str
    """The place, room or player that held it when it was first seen."""
    tried: tuple[str, ...] = ()
    """Where it was put for no point, or couldn't be put."""
    rewarded: str | None = None


def places(memory: Memory) -> tuple[Place, ...]:
    return tuple(
        Place(name, relation, room)
        for relation, names in ((IN, memory.of_kind("container")), (ON, memory.of_kind("supporter")))
        for name in names
        if (room := memory.beliefs.value(name, AT)) and not memory.beliefs.holds(name, IS, LOCKED)
    )


def histories(memory: Memory, refused: Mapping[str, Sequence[str]]) -> tuple[History, ...]:
    return tuple(
        _history(memory, thing, refused.get(thing, ()))
        for thing in memory.of_kind("item")
        if atlas.holder(memory.beliefs, thing) and not memory.notes.holds(thing, MARKED, FIXED)
    )


def _history(memory: Memory, thing: str, refused: Sequence[str]) -> History:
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
            return History(thing, origin, rewarded=holder)
        if holder not in (PLAYER, origin):
            tried[holder] = None
    return History(thing, origin, tuple(tried))


class Scoreboard:
    """Whether the game gives points, and for how many things."""

    def __init__(self, memory: Memory) -> None:
        self._episodes, self._notes, self._read = memory.episodes, memory.notes, 0
        self.maximum: int | None = None
        self.has_risen = self.was_asked = False
        self.refused: dict[str, list[str]] = {}
        """For each thing, the places that the game's parser couldn't tell from others."""

    def update(self) -> None:
        for episode in self._episodes.since(self._read):
            if stated := _MAXIMUM.search(episode.text):
                self.maximum = int(stated[1])
            placing = _PLACING.fullmatch(episode.command.lower()) if episode.failed else None
            if placing and self._notes.as_of(episode.step).value(LAST_COMMAND, REFUSED_AS) == "question":
                self.refused.setdefault(placing[1], []).append(placing[2])
            self.was_asked |= episode.command == "score"
            self.has_risen |= episode.score > self._episodes[0].score
        self._read = len(self._episodes)

    def judges(self, things: int) -> bool:
        """Whether a trial will tell right from wrong. A lone point in a full house is for something else."""
        maximum = self.maximum or 0
        return self.has_risen or maximum > 1 or 2 * maximum >= max(things, 1)

    def still_to_place(self, things: int) -> int:
        return things if self.maximum is None else max(self.maximum - self._episodes[-1].score, 0)
