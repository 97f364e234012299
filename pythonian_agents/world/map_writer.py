"""The part of `BeliefWriter` that follows the player and draws the map."""

from __future__ import annotations

from collections.abc import Collection

from memory.core import Memory
from memory.index import Triplet
from memory.relations import (
    AT,
    DIRECTIONS,
    HAS_DOOR,
    HAS_EXIT,
    OPPOSITE,
    PLAYER,
    door_to,
    leads,
)
from pythonian_agents.world.evidence import (
    FIRST_HAND,
    last_shown_step,
    shown,
    was_shown,
)
from pythonian_agents.world.marks import (
    MARKED,
    VISITED,
)

_DIRECTION_IN = {relation(way): way for way in DIRECTIONS for relation in (leads, door_to)}


class MapWriter:
    def __init__(self, memory: Memory) -> None:
        self.memory, self.beliefs, self.notes = memory, memory.beliefs, memory.notes

    @property
    def here(self) -> str:
        """The player's room; empty before the first."""
        return self.memory.location or ""

    def mark(self, name: str, mark: str) -> None:
        self.notes.add(name, MARKED, mark)

    def unmark(self, name: str, mark: str) -> None:
        self.notes.retract(name, MARKED, mark)

    def is_marked(self, name: str, mark: str) -> bool:
        return self.notes.holds(name, MARKED, mark)

    def drop_hearsay(self, subject: str | None, relation: str, object_: str | None = None) -> None:
        """Withdraw the matching beliefs that the game never showed."""
        for fact in self.beliefs.match(subject, relation, object_):
            if not was_shown(self.memory, fact):
                self.beliefs.retract(*fact)

    def recover_position(self) -> None:
        """Call this before reading a reply. Only a command moves the player, whatever was told since."""
        if was_shown(self.memory, Triplet(PLAYER, AT, self.here)):
            return
        places, edits = self.beliefs.ever(PLAYER, AT), self.beliefs.edits
        latest = max(places, key=lambda place: edits.positions(place)[-1], default=None)
        if latest and edits.last_source(latest).origin not in FIRST_HAND:
            steps = {p: step for p in places if (step := last_shown_step(self.memory, p)) is not None}
            if steps:
                self.beliefs.put(*max(steps, key=steps.__getitem__))

    def enter(self, room: str, way: str | None = None) -> None:
        """The player is in this room, having come by `way`, a direction or a whole command, if known."""
        start = self.here
        self.beliefs.put(PLAYER, AT, room)
        self.mark(room, VISITED)
        if start and way:
            self.join(start, way, room)

    def join(self, start: str, way: str, end: str) -> None:
        if way in OPPOSITE:
            self.beliefs.add(start, HAS_EXIT, way)
        for other in self.beliefs.subjects(leads(way), start):
            if other != end:
                self.beliefs.retract(other, leads(way), start)
        self.beliefs.add(end, leads(way), start)
        self.drop_hearsay(start, door_to(way))

    def beyond(self, room: str, way: str) -> str | None:
        """Where the game has shown that a way leads."""
        return next((fact.subject for fact in shown(self.memory, None, leads(way), room)), None)

    def see_exits(self, ways: Collection[str]) -> None:
        """The room's list of exits. Any other that was only told is withdrawn."""
        room = self.here
        for way in ways:
            self.beliefs.add(room, HAS_EXIT, way)
        for way in sorted(self._ways_believed(room).difference(ways)) if ways else ():
            if not was_shown(self.memory, Triplet(room, HAS_EXIT, way)):
                self.see_no_exit(way)

    def _ways_believed(self, room: str) -> set[str]:
        facts = self.beliefs.match(room) + self.beliefs.match(None, None, room)
        ways = {_DIRECTION_IN[fact.relation] for fact in facts if fact.relation in _DIRECTION_IN}
        return ways.union(self.beliefs.objects(room, HAS_EXIT))

    def see_no_exit(self, way: str) -> None:
        self.beliefs.retract(self.here, HAS_EXIT, way)
        self.beliefs.retract(None, leads(way), self.here)
        self.drop_hearsay(self.here, door_to(way))

    def see_door(self, door: str, way: str | None = None) -> None:
        """A door of this room, and the exit that it bars. Seen from both sides, it joins two rooms."""
        room = self.here
        self.beliefs.add(room, HAS_DOOR, door)
        if way is None:
            return
        self.beliefs.add(room, HAS_EXIT, way)
        self.beliefs.put(room, door_to(way), door)
        for other, _, _ in shown(self.memory, None, door_to(OPPOSITE[way]), door):
            if other != room and not self.beyond(room, way):
                self.join(room, way, other)
                self.join(other, OPPOSITE[way], room)
