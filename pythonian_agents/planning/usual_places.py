"""How much knowledge from other games speaks against looking for a thing in each place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import log

from memory.core import ISA, Memory
from memory.knowledge import USUALLY_IN, Knowledge, general_name

_NOT_AS_TOLD = 100.0
"""In moves: more than any guess or walk counts for."""
MOVES_AN_E_FOLD = 4.0
_UNSEEN_SIGHTINGS = 0.05
"""What a place where the thing was never found counts for."""


class UsualPlaces:
    """Handicaps in moves, from 0 for the likeliest place. All are 0 for things of which nothing is known."""

    def __init__(self, knowledge: Knowledge, memory: Memory, things: Sequence[str]) -> None:
        self._told: dict[str, str] = {}
        self._seen: dict[str, float] = {}
        self._thing_seen: dict[str, str] = {}
        for thing in things:
            for place, support in knowledge.places(thing, USUALLY_IN, memory.beliefs).items():
                self._note(thing, place, support.told, support.seen)
                # The fridge that holds it is itself usually in the kitchen.
                outer = knowledge.places(place, USUALLY_IN)
                for room, (told, seen) in outer.items():
                    share = seen / (sum(each.seen for each in outer.values()) or 1)
                    self._note(thing, room, support.told and told, support.seen * share)
        names = (name for name, _, _ in memory.notes.match(None, ISA)) if self else ()
        self._namesakes = Counter(map(general_name, names))
        self._best = max(map(self._sightings, self._seen), default=_UNSEEN_SIGHTINGS)

    def __bool__(self) -> bool:
        return bool(self._seen)

    def handicap(self, place: str) -> float:
        name = general_name(place)
        if name in self._told:
            return 0.0
        learnt = MOVES_AN_E_FOLD * log(self._best / self._sightings(name))
        return max(learnt, 0.0) + (_NOT_AS_TOLD if self._told else 0.0)

    @cached_property
    def handicap_of_exploring(self) -> float:
        """An exit may lead to any of the usual places that this game hasn't shown yet."""
        unseen = (name for name in self._seen if name not in self._namesakes)
        return min(map(self.handicap, ("", *unseen)))

    def thing_in(self, place: str) -> str | None:
        """The sought thing that is usually there."""
        name = general_name(place)
        return self._told.get(name) or self._thing_seen.get(name)

    def _note(self, thing: str, place: str, told: bool, seen: float) -> None:
        self._seen[place] = self._seen.get(place, 0) + seen
        (self._told if told else self._thing_seen).setdefault(place, thing)

    def _sightings(self, name: str) -> float:
        """For each one of the places of this name: ten drawers share what was found in drawers."""
        return (self._seen.get(name, 0) + _UNSEEN_SIGHTINGS) / max(self._namesakes[name], 1)
