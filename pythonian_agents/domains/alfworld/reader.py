"""From ALFWorld's text to beliefs."""

from __future__ import annotations

import re
from collections.abc import Callable

from envs.interface import RESTART, Observation
from memory.core import Memory
from memory.relations import AT, CARRIES, CLOSED, FACES, IN, IS, ON, OPEN, PLAYER
from pythonian_agents.domains.alfworld.names import (
    CLEAN,
    COOL,
    HOT,
    LIT,
    ROOM,
    SAYS_PUT,
    SLICED,
    STATE_AFTER,
)
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.evidence import shown, shown_holder
from pythonian_agents.world.marks import CAPACITY, FIXED
from pythonian_agents.world.outcomes import Refusal

_NAME = r"\b([a-z]{1,40} \d{1,9})\b"
_BESIDE = "stands beside"
"""A note that two receptacles are reached from one spot."""
_ADJECTIVES = {"clean": CLEAN, "hot": HOT, "cool": COOL, "cold": COOL, "sliced": SLICED}
_PUTTING = "put", "move"
_SWUNG = {"open": OPEN, "close": CLOSED}
_COMMAND = re.compile(
    rf"(go to|open|close|examine|use|take|move|put|clean|heat|cool|slice) {_NAME}"
    rf"(?: (?:from|to|in/on|with) {_NAME})?"
)


class AlfworldReader:
    def __init__(self, memory: Memory) -> None:
        self._memory, self._writer = memory, BeliefWriter(memory, [(HOT, COOL)])
        self._sentences: dict[str, Callable[..., None]] = {
            # Only the opening lists them: a later look from the same spot sees "nothing".
            r"Looking quickly around you, you see (a [^.]*)\.": self._see_room,
            r"You are facing the ([^.]*)\.": lambda listing: self._face(self._names(listing)),
            r"You arrive at loc \d": lambda: self._writer.mark(PLAYER, SAYS_PUT),
            rf"You (open|close) the {_NAME}\.": self._swung,
            rf"The {_NAME} is (open|closed)\.": self._see_door,
            rf"(?:The {_NAME} is open\. In it|On the {_NAME}), you see ([^.]*)\.": self._see_contents,
            rf"You pick up the {_NAME} from the {_NAME}\.": self._took,
            rf"You (?:put|move) the {_NAME} (?:in/on|to) the {_NAME}\.": self._put,
            rf"You (clean|heat|cool) the {_NAME} using the {_NAME}\.": self._treated,
            rf"You sliced the {_NAME} with": lambda thing: self._change(thing, SLICED),
            rf"You turn (on|off) the {_NAME}\.": lambda state, thing: self._change(thing, state),
            rf"This {_NAME} is (on)\.": lambda thing, _: self._writer.see_state(self._name(thing), LIT),
            rf"This is a ((?:[a-z]+ ){{1,4}}){_NAME}\.": self._see_states,
            r"You are (?:carrying: ([^.]*)|not carrying anything)\.": self._see_load,
        }

    def read(self, command: str, seen: Observation) -> Refusal | None:
        writer, command = self._writer, command.strip()
        if command in ("", RESTART) and (command or not self._memory.episodes):
            self._begin()
        writer.recover_position()
        if seen.text.strip() == "Nothing happens.":
            return self._refused(command)
        # Some harnesses cut "You arrive at", so the place is taken from its description.
        if command.startswith("go to ") and re.search(rf"[Tt]he {re.escape(command[6:])}[ ,]", seen.text):
            place = self._name(command[6:])
            self._face([place, *self._memory.notes.objects(place, _BESIDE)])
        for pattern, believe in self._sentences.items():
            if found := re.search(pattern, seen.text):
                believe(*found.groups())
        return None

    def _begin(self) -> None:
        writer = self._writer
        writer.restart()
        writer.enter(writer.name(ROOM, "room"))
        writer.see_contents(PLAYER, CARRIES, ())
        self._memory.notes.put(PLAYER, CAPACITY, "1")

    def _refused(self, command: str) -> Refusal:
        """The game has one reply for all that it won't do, so the cause is worked out from the beliefs."""
        if not (found := _COMMAND.fullmatch(command)):
            return "not understood"
        verb, thing, place = found.groups()
        if not all(self._memory.kind(name) for name in (thing, place) if name):
            return "not here"
        if verb == "go to":
            return "already so" if self._memory.beliefs.holds(PLAYER, FACES, thing) else "impossible"
        if place is None or verb == "slice":
            place = shown_holder(self._memory, thing) or thing
        obstacle = self._obstacle(verb, thing, place)
        if obstacle is None and verb in _PUTTING:
            self._doubt_wording(verb)
        return obstacle or "impossible"

    def _obstacle(self, verb: str, thing: str, place: str) -> Refusal | None:
        holds = self._memory.beliefs.holds
        if verb in (*_PUTTING, *STATE_AFTER) and not holds(PLAYER, CARRIES, thing):
            return "not held"
        if not holds(PLAYER, FACES, thing if place == ROOM else place):
            return "not here"
        if verb in (*_PUTTING, "take") and holds(place, IS, CLOSED):
            return "closed"
        if verb == "take" and self._writer.carried:
            return "hands full"
        return "already so" if verb in _SWUNG and holds(thing, IS, _SWUNG[verb]) else None

    def _doubt_wording(self, verb: str) -> None:
        """Until a thing has been put down, a refusal may mean that the game has the other verb for it."""
        if not any(map(Attempts.of(self._memory).has_accepted, _PUTTING)):
            (self._writer.mark if verb == "move" else self._writer.unmark)(PLAYER, SAYS_PUT)

    def _see_room(self, listing: str) -> None:
        places = self._names(listing)
        self._writer.see_contents(ROOM, AT, places)
        for place in places:
            self._writer.mark(place, FIXED)
        self._face([])

    def _face(self, places: list[str]) -> None:
        beliefs = self._memory.beliefs
        for other in beliefs.objects(PLAYER, FACES):
            if other not in places:
                beliefs.retract(PLAYER, FACES, other)
        for place in places:
            beliefs.add(PLAYER, FACES, place)
            self._writer.see_at(place, AT, ROOM)
            for other in places if len(places) > 1 else ():
                self._memory.notes.add(place, _BESIDE, other)

    def _reach(self, words: str) -> str:
        """A receptacle that was handled or seen with no walk stands where the player does."""
        place, faced = self._name(words), [fact.object for fact in shown(self._memory, PLAYER, FACES)]
        if place not in faced:
            self._face([*faced, place])
        return place

    def _swung(self, verb: str, words: str) -> None:
        place = self._reach(words)
        self._memory.set_kind(place, "container")
        self._writer.see_state(place, CLOSED if verb == "open" else OPEN)
        self._writer.change(place, _SWUNG[verb])

    def _see_door(self, words: str, state: str) -> None:
        place = self._reach(words)
        self._memory.set_kind(place, "container")
        self._writer.see_state(place, state)

    def _see_contents(self, container: str | None, supporter: str | None, listing: str) -> None:
        place = self._reach(container or supporter or "")
        self._memory.set_kind(place, "container" if container else "supporter")
        # The engine may list one thing in two receptacles, and goes on doing so in one after it is taken.
        things = [name for name in self._names(listing) if shown_holder(self._memory, name) in (None, place)]
        self._writer.see_contents(place, IN if container else ON, things)

    def _took(self, thing: str, place: str) -> None:
        self._reach(place)
        self._writer.move(self._name(thing), CARRIES, PLAYER)

    def _put(self, thing: str, words: str) -> None:
        place = self._reach(words)
        self._writer.move(self._name(thing), IN if self._memory.kind(place) == "container" else ON, place)

    def _treated(self, verb: str, thing: str, appliance: str) -> None:
        self._reach(appliance)
        self._change(thing, STATE_AFTER[verb])

    def _change(self, thing: str, state: str) -> None:
        self._writer.change(self._name(thing), state)

    def _see_states(self, adjectives: str, thing: str) -> None:
        for state in filter(None, map(_ADJECTIVES.get, adjectives.split())):
            self._writer.see_state(self._name(thing), state)

    def _see_load(self, listing: str | None) -> None:
        self._writer.see_contents(PLAYER, CARRIES, self._names(listing or ""))

    def _names(self, listing: str) -> list[str]:
        return [self._name(words) for words in re.findall(_NAME, listing)]

    def _name(self, words: str) -> str:
        return self._writer.name(words)
