"""Beliefs from TextWorld's lists and room descriptions."""

from __future__ import annotations

from memory.core import Memory
from memory.relations import AT, CLOSED, HAS_DOOR, IN, IS, LOCKED, ON, OPEN, OPPOSITE, PLAYER, Kind, door_to
from pythonian_agents.domains.textworld.descriptions import Description, Fixture
from pythonian_agents.domains.textworld.names import FOOD_STATES, NameResolver
from pythonian_agents.domains.textworld.phrases import listed
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.evidence import shown_holder


class TextWorldWriter(BeliefWriter):
    def __init__(self, memory: Memory) -> None:
        super().__init__(memory)
        self.names = NameResolver(self)

    def see_item(self, words: str) -> str:
        thing, states = self.names.item(words)
        for state in states:
            self.see_state(thing, state)
        for state in FOOD_STATES.intersection(self.beliefs.objects(thing, IS)):
            self.drop_hearsay(thing, IS, state)
        return thing

    def see_list(self, text: str) -> list[str]:
        return [self.see_item(words) for words in listed(text, self.names.is_known)]

    def see_fixture(self, words: str, kind: Kind | None = None) -> str:
        """A container, supporter or door within reach, which the room's description may have left out."""
        name = self.names.thing(words, kind or "container")
        if kind and self.memory.kind(name) != kind:
            self.memory.set_kind(name, kind)
        if self.memory.kind(name) == "door":
            self.see_door(name)
        elif shown_holder(self.memory, name) is None:
            self.see_at(name, AT, self.here)
        return name

    def see_accessible(self, holder: str, relation: str) -> None:
        """Things can be seen or put in a container, or on a supporter."""
        if relation == IN:
            self.see_state(holder, OPEN)
        else:
            for state in OPEN, CLOSED, LOCKED:
                self.beliefs.retract(holder, IS, state)

    def see_room(self, heading: str, described: Description, way: str | None) -> None:
        """The player is in this room, having come by `way` if that is known."""
        room = self.names.room(heading)
        if way and self.here and self.here != room:
            self.walk(way, room, returnable=OPPOSITE[way] in described.exits or not described.exits)
        else:
            self.enter(room)
        if described.has_adjectives:
            self.names.notice_adjectives()
        self._see_things(room, described)
        self.see_exits(described.exits)
        self._see_doors(room, described)

    def _see_doors(self, room: str, described: Description) -> None:
        for words, state, side in described.doors:
            door = self.see_fixture(words, "door")
            self.see_state(door, state)
            self.see_door(door, side)
        if described.exits:
            self.drop_hearsay(room, HAS_DOOR)
        for way in described.exits:
            self.drop_hearsay(room, door_to(way))

    def _see_things(self, room: str, described: Description) -> None:
        fixtures = self.names.fixtures(room, described.fixtures)
        for name, fixture in zip(fixtures, described.fixtures, strict=True):
            self._see_described(name, fixture)
        floor = [thing for text in described.floor for thing in self.see_list(text)]
        for thing in floor:
            self.see_at(thing, AT, room)
        self.drop_hearsay(None, AT, room)
        present = {PLAYER, *floor, *fixtures}
        # The engine always lists the floor, but an author's own description may omit the furniture.
        for thing in self.beliefs.subjects(AT, room):
            if thing not in present and self.memory.kind(thing) not in ("container", "supporter"):
                self.see_missing(thing)

    def _see_described(self, name: str, fixture: Fixture) -> None:
        self.see_at(name, AT, self.here)
        if fixture.kind:
            self.memory.set_kind(name, fixture.kind)
        if fixture.state:
            self.see_state(name, fixture.state)
        if fixture.contents is not None:
            relation = ON if fixture.kind == "supporter" else IN
            self.see_accessible(name, relation)
            self.see_contents(name, relation, self.see_list(fixture.contents))
