"""From TextWorldExpress's text to beliefs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from envs.interface import RESTART, Observation
from memory import atlas
from memory.core import Memory
from memory.relations import AT, CARRIES, CLOSED, IN, IS, ON, OPEN, OPPOSITE, PLAYER, Kind, door_to
from pythonian_agents.domains.express.descriptions import (
    Exit,
    Room,
    Thing,
    read_room,
    read_thing,
    read_things,
)
from pythonian_agents.domains.household.cooking import COOKINGS, CUTS, MEAL, cooks
from pythonian_agents.domains.household.recipes import read_recipe
from pythonian_agents.english.commands import direction_of
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.evidence import shown, shown_holder
from pythonian_agents.world.marks import CAPACITY, FIXED, GONE, INGREDIENT, MARKED
from pythonian_agents.world.names import in_view, within
from pythonian_agents.world.outcomes import Refusal

_COOK = "cook"
"""The player's mark in a cooking game."""
_PREPARATIONS = CUTS | COOKINGS
_REFUSALS: dict[str, Refusal] = {
    "Unknown action": "not understood",
    "You can't move there": "closed",
    "That is already": "already so",
    "Your inventory currently has": "hands full",
}


class ExpressReader:
    def __init__(self, memory: Memory) -> None:
        self._memory, self._writer = memory, BeliefWriter(memory)
        self._replies: dict[str, Callable[..., None]] = {
            r"You take the (.+)\.": self._took,
            r"You put the (.+) in the (.+)\.": self._put,
            r"You (open|close) the (.+?)(?:, revealing| to) the (.+)\.": self._swung_door,
            r"You open the (.+?)\. (?:It's empty inside|The .+? contains (.+))\.": self._opened,
            r"You close the (.+)\.": self._closed,
            rf"You ({'|'.join(_PREPARATIONS)}) the (.+?)(?: with the .+)?\.": self._prepared,
            r"You eat the (.+?)\..*": self._ate,
            r"Adding the meal to your inventory\.": self._made_meal,
            r"(?s)Inventory(?: \(maximum capacity is (\d{1,9}) items\))?:(.*)": self._listed,
            r"(?s)(Gather all following ingredients.*)": self._read_recipe,
            r"(?s)The (map) reads:.*": self._read_out,
        }
        self._way = ""

    def read(self, command: str, seen: Observation) -> Refusal | None:
        writer, text = self._writer, seen.text.strip()
        if command == RESTART:
            writer.restart()
        elif not command and "cookbook" in text:
            writer.mark(PLAYER, _COOK)
        writer.recover_position()
        verb, _, noun = command.partition(" ")
        self._way = noun.removeprefix("door to ")
        if refusal := next((why for start, why in _REFUSALS.items() if text.startswith(start)), None):
            return self._refused(refusal, verb, noun)
        if room := read_room(seen.text, has_food=self._has_food):
            self._see_room(room, direction_of(command))
            return None
        for pattern, believe in self._replies.items():
            if found := re.fullmatch(pattern, text):
                believe(*found.groups())
                return None
        thing = read_thing(text, has_food=self._has_food)
        if verb == "examine" and thing.words == noun:
            self._see_thing(self._at_hand(noun), thing)
        return None

    @property
    def _has_food(self) -> bool:
        return self._writer.is_marked(PLAYER, _COOK)

    def _refused(self, refusal: Refusal, verb: str, noun: str) -> Refusal:
        """The engine has one reply for all that it won't do, so the cause is worked out."""
        writer = self._writer
        if refusal == "hands full":
            writer.see_hands_full()
        elif verb == "take" and (standing := self._called(noun, self._shown_in(writer.here, AT))):
            writer.mark(standing[0], FIXED)
            return "fixed"
        elif verb == "move" and noun in OPPOSITE and refusal == "not understood":
            writer.see_no_exit(noun)
            return "no exit"
        return refusal

    def _see_room(self, room: Room, way: str | None) -> None:
        writer, name = self._writer, self._writer.name(room.words, "room")
        if way and writer.here:
            writer.walk(way, name)
        else:
            writer.enter(name)
        writer.see_exits([each.way for each in room.exits])
        for each in room.exits:
            self._see_exit(each)
        self._see_contents(name, AT, room.things)

    def _see_exit(self, seen: Exit) -> None:
        writer, memory, back = self._writer, self._memory, door_to(OPPOSITE[seen.way])
        here, beyond = writer.here, seen.room and writer.name(seen.room, "room")
        if beyond:
            writer.join(here, seen.way, beyond)
        if not seen.door:
            writer.drop_hearsay(here, door_to(seen.way))
            return
        sides = [*shown(memory, beyond, back)] if beyond else []
        sides += shown(memory, here, door_to(seen.way))
        # Many doors have one name, so the two sides of a door are told to be one only once it is open.
        door, *twins = dict.fromkeys(side.object for side in sides) or [writer.introduce(seen.door, "door")]
        for twin in twins:
            writer.forget(twin)
        writer.see_door(door, seen.way)
        writer.see_state(door, OPEN if beyond else CLOSED)

    def _see_contents(self, holder: str, relation: str, things: Iterable[Thing]) -> None:
        named: dict[str, Thing] = {}
        before = self._shown_in(holder, relation)
        for thing in things:
            known = (name for name in self._called(thing.words, before) if name not in named)
            named[next(known, None) or self._newly_seen(thing.words, thing.kind, named)] = thing
        self._writer.see_contents(holder, relation, named)
        for name, thing in named.items():
            self._see_thing(name, thing)

    def _see_thing(self, name: str, thing: Thing) -> None:
        for state in thing.states:
            self._writer.see_state(name, state)
        if thing.contents is not None:
            self._see_contents(name, IN if thing.kind == "container" else ON, thing.contents)
        elif self._has_food and cooks(name):
            self._writer.mark(name, FIXED)

    def _took(self, words: str) -> None:
        around = self._called(words, within(self._memory, self._writer.here))
        self._writer.move(next(iter(around), None) or self._newly_seen(words), CARRIES, PLAYER)

    def _put(self, words: str, place: str) -> None:
        holder = self._at_hand(place)
        self._writer.move(
            self._at_hand(words), ON if self._memory.kind(holder) == "supporter" else IN, holder
        )

    def _swung_door(self, verb: str, words: str, room: str) -> None:
        if self._way in OPPOSITE:
            self._see_exit(Exit(self._way, room, words))
            if verb == "close" and (door := atlas.door(self._memory.beliefs, self._writer.here, self._way)):
                self._writer.change(door, CLOSED)

    def _opened(self, words: str, listing: str | None) -> None:
        container = self._at_hand(words)
        self._writer.change(container, OPEN)
        self._see_contents(container, IN, read_things(listing or "", has_food=self._has_food))

    def _closed(self, words: str) -> None:
        self._writer.change(self._at_hand(words), CLOSED)

    def _prepared(self, verb: str, words: str) -> None:
        self._writer.change(self._at_hand(words), _PREPARATIONS[verb])

    def _ate(self, words: str) -> None:
        self._use_up(self._at_hand(words))

    def _use_up(self, food: str) -> None:
        self._writer.use_up(food)
        self._memory.beliefs.retract(food, IS)

    def _made_meal(self) -> None:
        for ingredient in self._memory.notes.subjects(MARKED, INGREDIENT):
            for carried in self._called(ingredient, self._writer.carried)[:1]:
                self._use_up(carried)
        self._writer.move(self._writer.name(MEAL), CARRIES, PLAYER)

    def _listed(self, capacity: str | None, lines: str) -> None:
        listing = "" if "inventory is currently empty" in lines else lines.strip()
        self._see_contents(PLAYER, CARRIES, read_things(listing, has_food=self._has_food))
        if capacity:
            self._memory.notes.put(PLAYER, CAPACITY, capacity)

    def _read_recipe(self, text: str) -> None:
        for ingredient in read_recipe(text) or ():
            self._writer.mark(ingredient, INGREDIENT)

    def _read_out(self, words: str) -> None:
        """What can be read here, and isn't in the room, is in hand."""
        if not shown_holder(self._memory, text := self._at_hand(words)):
            self._writer.see_at(text, CARRIES, PLAYER)

    def _shown_in(self, holder: str, relation: str) -> list[str]:
        if relation == CARRIES:
            return [fact.object for fact in shown(self._memory, PLAYER, CARRIES)]
        return [fact.subject for fact in shown(self._memory, None, relation, holder)]

    def _called(self, words: str, names: Iterable[str]) -> list[str]:
        return [
            name for name in names if self._memory.words(name).lower() == words.lower() and name != PLAYER
        ]

    def _at_hand(self, words: str) -> str:
        return next(iter(self._called(words, in_view(self._memory))), None) or self._newly_seen(words)

    def _newly_seen(self, words: str, kind: Kind = "item", taken: Iterable[str] = ()) -> str:
        """Nothing moves by itself, so a thing that is known to be elsewhere is another of the same name."""
        memory = self._memory
        for name in self._called(words, memory.of_kind(kind)):
            if not (name in taken or shown_holder(memory, name) or self._writer.is_marked(name, GONE)):
                return name
        return self._writer.introduce(words, kind)
