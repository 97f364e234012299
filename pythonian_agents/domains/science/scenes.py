"""Writes descriptions into beliefs, and decides which known thing each one is about."""

from __future__ import annotations

import re
from collections.abc import Sequence

from memory.core import Memory
from memory.relations import (
    AT,
    CARRIES,
    CLOSED,
    CONNECTED_TO,
    GREW_FROM,
    GREW_ON,
    HAS_DOOR,
    HAS_TRAIT,
    IN,
    IS,
    LIFE_STAGE,
    ON,
    PLAYER,
    TEMPERATURE_OF,
    TERMINAL_OF,
    Kind,
    door_to,
)
from pythonian_agents.domains.science import findings
from pythonian_agents.domains.science.descriptions import (
    Item,
    is_plane,
    items_in,
    species_of,
    substance_and_phase,
)
from pythonian_agents.domains.science.relations import (
    ANSWERS_TO,
    BURNING,
    CALLED,
    OUTDOORS,
    PHASES,
    PLAIN_PHASE,
    PLANT,
    SEED,
)
from pythonian_agents.domains.science.things import Things
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import GONE, SEARCHED
from pythonian_agents.world.names import in_view

ROOM = re.compile(r"This (room|outside location) is called the (.+?)\. (?:In it,|Here) you see:")
_DOOR = re.compile(r"door to the (.+?) \(that is (open|closed)\)")
_FAR_END = re.compile(r"an? (anode|cathode|terminal \d) on (.+)")
_KINDS: dict[str, Kind] = {IN: "container", ON: "supporter"}


def way_to(room: str) -> str:
    return f"go to {room}"


class SceneWriter(BeliefWriter):
    def __init__(self, memory: Memory) -> None:
        super().__init__(memory, [PHASES])
        self.things = Things(memory)

    def see_room(self, heading: re.Match[str]) -> None:
        """This room, or one next to it."""
        room = self.name(heading[2], "room")
        listing, _, doors = heading.string[heading.end() :].partition("You also see:")
        if "\tthe agent\n" in listing:
            self.enter(room)
        if heading[1] != "room":
            self.mark(room, OUTDOORS)
        self.see_listing(room, AT, items_in(listing))
        for beyond, state in _DOOR.findall(doors):
            self.see_state(self.door_between(room, self.name(beyond, "room")), state)

    def door_between(self, one: str, other: str) -> str:
        door = self.name(f"door between {' and '.join(sorted((one, other)))}", "door")
        for start, end in (one, other), (other, one):
            self.join(start, way_to(end), end)
            self.beliefs.add(start, HAS_DOOR, door)
            self.beliefs.add(start, door_to(way_to(end)), door)
        return door

    def see_listing(self, holder: str, relation: str, items: Sequence[Item]) -> None:
        absent, paired = self.things.contents(holder), dict[int, str]()
        # Of cups that look alike, each keeps its own contents.
        for fits in self._holds_the_same, self._has_the_name:
            for index, item in enumerate(items):
                if index not in paired and (thing := next((t for t in absent if fits(t, item)), None)):
                    paired[index] = thing
                    absent.remove(thing)
        for thing in absent:
            self.lose(thing)
        for index, item in enumerate(items):
            thing = paired.get(index) or self._newcomer(item, holder, absent)
            self.see_at(thing, relation, holder)
            self.see_item(thing, item)
        self.drop_hearsay(None, {IN: ON, ON: IN}.get(relation, IN), holder)
        self.mark(holder, SEARCHED)

    def see_item(self, thing: str, item: Item) -> None:
        if self._has_the_name(thing, item):
            self._see_name(thing, item.words)
        for state in item.states:
            self.see_state(thing, state)
        if BURNING not in item.states:
            self.beliefs.retract(thing, IS, BURNING)
        if item.stage:
            self._see_life(thing, item)
        relation = item.relation or (ON if is_plane(item.words) else "")
        if relation or CLOSED in item.states:
            self.memory.set_kind(thing, _KINDS[relation or IN])
        if relation or item.is_plant:
            self.see_listing(thing, item.relation or ON, item.contents)
        for pole, far_end in item.terminals.items():
            self._see_terminal(thing, pole, far_end)
        if item.percent_down is not None:
            findings.note_sliding(self.things, thing, item.percent_down)

    def see_successor(self, former: str | None, item: Item, alias: str) -> str:
        """The living thing that answers to `alias`. At a new stage it may have quite another name."""
        known = (thing for thing in (former, *in_view(self.things.memory)) if thing)
        thing = next((each for each in known if self._has_the_name(each, item)), None)
        if thing is None:
            thing, holder = self.introduce(item.words, "item"), self.things.holder(former or "") or self.here
            self.see_at(thing, self.relation_to(holder), holder)
            if former:
                self._grow(former, thing)
        self.notes.put(thing, ANSWERS_TO, alias)
        return thing

    def see_phase(self, thing: str, phase: str) -> None:
        """As handling it shows. A name changes with the phase, so all that has this name is alike."""
        words = self.things.called(thing)
        self.notes.put(words, PLAIN_PHASE, phase)
        for each in self.things.placed():
            if self.things.called(each) == words:
                self.see_state(each, phase)

    def relation_to(self, holder: str) -> str:
        kind = self.memory.kind(holder)
        return CARRIES if holder == PLAYER else AT if kind == "room" else ON if kind == "supporter" else IN

    def lose(self, thing: str) -> None:
        self.see_missing(thing)
        self.beliefs.retract(thing, TEMPERATURE_OF)
        self.disconnect(thing)

    def connect(self, *ends: tuple[str, str]) -> None:
        """Each end is a thing and its pole."""
        terminals = [self.memory.name(f"{thing} {pole}") for thing, pole in ends]
        for (thing, _), terminal, other in zip(ends, terminals, terminals[::-1], strict=True):
            self.beliefs.add(terminal, TERMINAL_OF, thing)
            self.beliefs.put(terminal, CONNECTED_TO, other)

    def disconnect(self, thing: str) -> None:
        for terminal in self.beliefs.subjects(TERMINAL_OF, thing):
            self._unplug(terminal)

    def _unplug(self, terminal: str) -> None:
        self.beliefs.retract(terminal, CONNECTED_TO)
        self.beliefs.retract(None, CONNECTED_TO, terminal)

    def _see_terminal(self, thing: str, pole: str, far_end: str) -> None:
        found = _FAR_END.fullmatch(far_end.lower())
        if found is None:
            self._unplug(f"{thing} {pole}")
        elif len(others := self.things.meant_by(found[2])) == 1:
            self.connect((thing, pole), (others[0], found[1]))

    def _see_name(self, thing: str, words: str) -> None:
        if words.lower() != self.things.called(thing):
            self.notes.put(thing, CALLED, words)
        if phase := substance_and_phase(words)[1] or self.notes.value(words.lower(), PLAIN_PHASE):
            self.see_state(thing, phase)
            findings.note_phase(self.things, thing, phase)
        else:
            for phase in PHASES:
                self.beliefs.retract(thing, IS, phase)

    def _see_life(self, thing: str, item: Item) -> None:
        self.beliefs.put(thing, LIFE_STAGE, item.stage)
        if item.is_plant:
            self.mark(thing, PLANT)
        if item.traits:
            self.beliefs.put(thing, HAS_TRAIT, self.memory.name(item.traits))

    def _newcomer(self, item: Item, holder: str, absent: list[str]) -> str:
        """Bees come and go, so a name whose bearer has gone astray is used again. Plants stay put."""
        strays = (
            thing
            for thing in self.memory.names
            if self._has_the_name(thing, item) and self.memory.kind(thing) not in (None, "room")
            if not self.things.room(thing) and not self.is_marked(thing, GONE) and thing != holder
        )
        thing = None if item.is_plant else next(strays, None)
        thing = thing or self.introduce(substance_and_phase(item.words)[0], "item")
        if item.stage == SEED and self.things.is_plant(holder):
            self.beliefs.add(thing, GREW_ON, holder)
        elif len(younger := [each for each in absent if self._may_have_become(each, item, holder)]) == 1:
            self._grow(younger[0], thing)
        return thing

    def _may_have_become(self, thing: str, item: Item, holder: str) -> bool:
        if self.things.is_plant(thing):
            return self.things.stage(thing) == SEED and item.is_plant and item.stage != SEED
        # Nothing walks into or out of the player's hands.
        is_in_hand = holder == PLAYER and bool(item.stage or self.is_marked(PLAYER, SEARCHED))
        is_alike = species_of(self.things.called(thing)) == species_of(item.words.lower())
        return self.things.is_alive(thing) and (is_alike or is_in_hand)

    def _grow(self, former: str, thing: str) -> None:
        self.beliefs.add(thing, GREW_FROM, former)
        self.beliefs.retract(former, LIFE_STAGE)
        self.use_up(former)

    def _has_the_name(self, thing: str, item: Item) -> bool:
        return self.memory.words(thing).lower() == substance_and_phase(item.words)[0].lower()

    def _holds_the_same(self, thing: str, item: Item) -> bool:
        if not self._has_the_name(thing, item):
            return False
        held = sorted(map(self.things.called, self.things.contents(thing)))
        return held == sorted(each.words.lower() for each in item.contents)
