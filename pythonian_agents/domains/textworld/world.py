"""The changes of belief that sights and actions call for."""

from __future__ import annotations

from collections.abc import Iterable

from memory import atlas
from memory.core import Memory
from memory.index import Triplet
from memory.relations import (
    AT,
    CARRIES,
    CLOSED,
    HAS_DOOR,
    HAS_EXIT,
    IN,
    IS,
    LOCKED,
    ON,
    OPEN,
    OPPOSITE,
    PLAYER,
    Kind,
    door_to,
    leads,
)
from pythonian_agents.domains.textworld.names import COOKINGS, RAW, Names
from pythonian_agents.domains.textworld.phrases import listed
from pythonian_agents.domains.textworld.scene import Scene
from pythonian_agents.world.marks import CAPACITY, FULL, GONE, MARKED, SEARCHED, VISITED

_DISTURBED = "disturbed"
_BEGAN = "began "
"""Before a relation, in a note of what held until the player first touched a thing."""
_RULED_OUT = {OPEN: (CLOSED, LOCKED), CLOSED: (OPEN,), LOCKED: (OPEN,)} | dict.fromkeys(COOKINGS, (RAW,))


def whereabouts(thing: str, relation: str, holder: str) -> Triplet:
    return Triplet(holder, CARRIES, thing) if relation == CARRIES else Triplet(thing, relation, holder)


class World:
    def __init__(self, memory: Memory) -> None:
        self.memory, self.beliefs, self.notes = memory, memory.beliefs, memory.notes
        self.names = Names(memory)

    @property
    def here(self) -> str:
        return self.memory.location or ""

    @property
    def carried(self) -> list[str]:
        return self.beliefs.objects(PLAYER, CARRIES)

    def mark(self, name: str, mark: str) -> None:
        self.notes.add(name, MARKED, mark)

    def is_marked(self, name: str, mark: str) -> bool:
        return self.notes.holds(name, MARKED, mark)

    def see_at(self, thing: str, relation: str, holder: str) -> None:
        fact = whereabouts(thing, relation, holder)
        if self.beliefs.holds(*fact):
            self.beliefs.add(*fact)
        elif holder and holder != thing:
            self.memory.move(thing, fact)
            self.notes.retract(thing, MARKED, GONE)

    def see_state(self, thing: str, state: str) -> None:
        for other in _RULED_OUT.get(state, ()):
            self.beliefs.retract(thing, IS, other)
        if state == LOCKED:
            self.beliefs.add(thing, IS, CLOSED)
        self.beliefs.add(thing, IS, state)

    def see_item(self, words: str) -> str:
        thing, states = self.names.item(words)
        for state in states:
            self.see_state(thing, state)
        return thing

    def see_list(self, text: str) -> list[str]:
        return [self.see_item(words) for words in listed(text, self.names.is_known)]

    def see_contents(self, holder: str, relation: str, things: list[str]) -> None:
        """These things, and no others, are in, on or carried by a holder."""
        believed = self.carried if relation == CARRIES else self.beliefs.subjects(relation, holder)
        present = set(things)
        for thing in believed:
            if thing not in present:
                self.beliefs.retract(*whereabouts(thing, relation, holder))
        for thing in things:
            self.see_at(thing, relation, holder)
        self.mark(holder, SEARCHED)

    def see_fixture(self, words: str, kind: Kind | None = None) -> str:
        """A container, supporter or door within reach, which the room's description may have left out."""
        name = self.names.thing(words, kind or "container")
        if kind and self.memory.kind(name) != kind:
            self.memory.set_kind(name, kind)
        if self.memory.kind(name) == "door":
            self.beliefs.add(self.here, HAS_DOOR, name)
        elif atlas.holder(self.beliefs, name) is None:
            self.see_at(name, AT, self.here)
        return name

    def see_room(self, heading: str, scene: Scene, way: str | None) -> None:
        """The player is in this room, having come by `way` if that is known."""
        before, room = self.here, self.names.room(heading)
        self.beliefs.put(PLAYER, AT, room)
        self.mark(room, VISITED)
        if scene.has_adjectives:
            self.names.notice_adjectives()
        self._see_things(room, scene)
        for direction in scene.exits:
            self.beliefs.add(room, HAS_EXIT, direction)
        for words, state, side in scene.doors:
            door = self.see_fixture(words, "door")
            self.see_state(door, state)
            if side:
                self.see_door(door, side)
        if way and before and before != room:
            self._walk(before, way, room, scene)

    def see_door(self, door: str, way: str) -> None:
        """A door bars this exit. Seen from both sides, it joins two rooms."""
        room = self.here
        self.beliefs.add(room, HAS_EXIT, way)
        self.beliefs.put(room, door_to(way), door)
        for other in self.beliefs.subjects(door_to(OPPOSITE[way]), door):
            if other != room and not self.beliefs.match(None, leads(way), room):
                self._join(room, way, other)
                self._join(other, OPPOSITE[way], room)

    def relocate(self, thing: str, relation: str, holder: str) -> None:
        """The player has moved a thing."""
        self.disturb(thing)
        if self.beliefs.holds(PLAYER, CARRIES, thing):
            self.notes.retract(PLAYER, MARKED, FULL)
        self.see_at(thing, relation, holder)

    def change(self, thing: str, state: str) -> None:
        self.disturb(thing)
        self.see_state(thing, state)

    def use_up(self, thing: str) -> None:
        self.disturb(thing)
        self.memory.move(thing, None)
        self.mark(thing, GONE)
        self.notes.retract(PLAYER, MARKED, FULL)

    def count_capacity(self) -> None:
        if self.is_marked(PLAYER, FULL) and self.is_marked(PLAYER, SEARCHED):
            self.notes.put(PLAYER, CAPACITY, str(len(self.carried)))

    def disturb(self, thing: str) -> None:
        """Note how a thing was before the player first changed it, for a restart."""
        if not self.is_marked(thing, _DISTURBED):
            self.mark(thing, _DISTURBED)
            for relation in AT, IN, ON, IS:
                for object_ in self.beliefs.objects(thing, relation):
                    self.notes.add(thing, _BEGAN + relation, object_)
            if self.beliefs.holds(PLAYER, CARRIES, thing):
                self.notes.add(thing, _BEGAN + CARRIES, PLAYER)

    def restart(self) -> None:
        """Put back all that the player changed. The map stays."""
        for thing in self.notes.subjects(MARKED, _DISTURBED):
            self.memory.move(thing, None)
            self.beliefs.retract(thing, IS)
            for relation in AT, IN, ON, CARRIES, IS:
                for object_ in self.notes.objects(thing, _BEGAN + relation):
                    self.beliefs.add(*whereabouts(thing, relation, object_))
                self.notes.retract(thing, _BEGAN + relation)
        for mark in _DISTURBED, GONE, FULL:
            self.notes.retract(None, MARKED, mark)

    def _see_things(self, room: str, scene: Scene) -> None:
        fixtures = self.names.fixtures(room, scene.fixtures)
        for name, fixture in zip(fixtures, scene.fixtures, strict=True):
            self.see_at(name, AT, room)
            if fixture.kind:
                self.memory.set_kind(name, fixture.kind)
            if fixture.state:
                self.see_state(name, fixture.state)
            if fixture.contents is not None:
                relation = ON if fixture.kind == "supporter" else IN
                self.see_contents(name, relation, self.see_list(fixture.contents))
        floor = [thing for text in scene.floor for thing in self.see_list(text)]
        self._clear_floor(room, {PLAYER, *floor, *fixtures})
        for thing in floor:
            self.see_at(thing, AT, room)

    def _clear_floor(self, room: str, present: Iterable[str]) -> None:
        # The engine always lists the floor, but an author's own description may omit the furniture.
        for thing in self.beliefs.subjects(AT, room):
            if thing not in present and self.memory.kind(thing) not in ("container", "supporter"):
                self.beliefs.retract(thing, AT, room)

    def _walk(self, start: str, way: str, end: str, scene: Scene) -> None:
        self._join(start, way, end)
        back = OPPOSITE[way]
        if back in scene.exits or not scene.exits:
            self._join(end, back, start)
        if door := atlas.door(self.beliefs, start, way):
            self.see_state(door, OPEN)
            self.beliefs.add(end, HAS_DOOR, door)
            self.beliefs.put(end, door_to(back), door)

    def _join(self, start: str, way: str, end: str) -> None:
        self.beliefs.add(start, HAS_EXIT, way)
        for other in self.beliefs.subjects(leads(way), start):
            if other != end:
                self.beliefs.retract(other, leads(way), start)
        self.beliefs.add(end, leads(way), start)
