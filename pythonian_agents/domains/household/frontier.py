"""Where to look in a house: behind the locks whose keys have been seen, and in notes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from memory.index import Triplet
from memory.relations import CARRIES, HAS_DOOR, IN, IS, LOCKED, OPEN, PLAYER, UNLOCKS
from pythonian_agents.domains.household.cooking import cooks
from pythonian_agents.domains.household.model import HouseholdModel
from pythonian_agents.domains.household.operators import READ, TRIED
from pythonian_agents.english.kinds import is_key, is_text
from pythonian_agents.planning.frontier import EXIT, LAST_RESORT, UNLIKELY, Frontier, Lead
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.solver import Step
from pythonian_agents.world.marks import KEYLESS

_MAY_TELL = "it may tell where to look"


class HouseholdFrontier(Frontier):
    @cached_property
    def model(self) -> HouseholdModel:
        assert isinstance(self.situation.model, HouseholdModel)
        return self.situation.model

    def hidden_things(self, sought: list[Step]) -> Iterator[str]:
        yield from super().hidden_things(sought)
        for lock in self.beliefs.subjects(IS, LOCKED):
            if self._bars_the_unknown(lock) and not self.model.marked(lock, KEYLESS):
                key = self.model.keys_for(lock)[0]
                yield from () if self.model.is_placed(key) else (key,)

    def is_portable(self, thing: str, step: Step) -> bool:
        return super().is_portable(thing, step) or step.fact == (thing, IS, READ)

    def in_passing(self) -> Iterator[Goal]:
        things = list(self.things_in(self.situation.here)) if self.is_searching else []
        keys = list(filter(is_key, things)) if self.opens_containers else []
        texts = self._texts_among(things, keys)
        yield from (Goal(Triplet(text, IS, READ), _MAY_TELL) for text in texts)
        # Taking things at random can lose a treasure hunt, so a key needs a reason.
        if texts or self.model.claims.speaks_of_keys:
            why = "it lies beside a note" if texts else "the task speaks of keys"
            held = (Triplet(PLAYER, CARRIES, key) for key in keys)
            yield from (Goal(fact, why) for fact in held if not self.model.times_shown(fact))

    def clues(self) -> Iterator[Goal]:
        model = self.model
        for key, _, lock in (*self.beliefs.match(None, UNLOCKS), *model.claims.facts.match(None, UNLOCKS)):
            if model.was_searched(lock) or not model.is_placed(key) or key not in model.named_keys(lock):
                continue
            if self._bars_the_unknown(lock):
                yield Goal(Triplet(lock, IS, OPEN), "nothing beyond it has been seen")
            elif self.opens_containers and self.memory.kind(lock) != "door":
                yield Goal(
                    Triplet(lock, IS, OPEN), self.hope(f"the {self.memory.words(key)} is meant for it")
                )

    def leads_at(self, thing: str, room: str, following_a_clue: bool) -> Iterator[Lead]:
        if is_text(thing) and self.situation.is_open_to(unread := Triplet(thing, IS, READ)):
            yield EXIT, Goal(unread, _MAY_TELL)
        elif lead := next(super().leads_at(thing, room, following_a_clue or bool(cooks(thing))), None):
            needs_an_unknown_key = self.model.seems_locked(thing) and not self.model.named_keys(thing)
            yield (UNLIKELY, lead[1]) if needs_an_unknown_key else lead
        elif self.is_unsearched(thing) and not self.beliefs.subjects(UNLOCKS, thing):
            tried = Triplet(thing, IS, TRIED)
            if self.situation.is_open_to(tried):
                yield LAST_RESORT, Goal(tried, "the game may name its key")

    def _texts_among(self, things: list[str], keys: list[str]) -> list[str]:
        """Whatever is hidden with a key may be a note."""
        caches = {self.beliefs.value(key, IN) for key in keys} - {None}
        beside_keys = {thing for thing in things if self.beliefs.value(thing, IN) in caches}.difference(keys)
        return [thing for thing in things if is_text(thing) or thing in beside_keys]

    def _bars_the_unknown(self, door: str) -> bool:
        chart, rooms = self.situation.chart, self.beliefs.subjects(HAS_DOOR, door)
        return any(chart.door(room, way) == door for room in rooms for way in chart.unexplored.get(room, ()))
