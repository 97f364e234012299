"""Reads ScienceWorld's replies. Each has a fixed form, and the command tells which things it is about."""

from __future__ import annotations

import re
from collections.abc import Callable

from envs.interface import RESTART, Observation
from memory.core import ISA, Memory
from memory.relations import (
    CARRIES,
    CLOSED,
    HAS_FOCUSED_ON,
    IN,
    IS,
    MIXED_FROM,
    OPEN,
    PLAYER,
    TEMPERATURE_OF,
)
from pythonian_agents.domains.science import findings
from pythonian_agents.domains.science.commands import Command
from pythonian_agents.domains.science.descriptions import item_of, items_in, switched
from pythonian_agents.domains.science.relations import (
    BROKEN,
    CHANGED,
    DEEDS,
    DUG,
    EXAMINED,
    FOCUSED_AS,
    LIDLESS,
    LIQUID,
    MEASURED,
    MIXED,
    READ,
    READ_WHILE,
    SOLID,
    SWITCHLESS,
    WAITED,
)
from pythonian_agents.domains.science.scenes import ROOM, SceneWriter
from pythonian_agents.world.marks import FIXED, MARKED, SEARCHED
from pythonian_agents.world.outcomes import Refusal

_DISCONNECTING = re.compile(r"\(disconnecting .+?\)(?=You)")

Handler = Callable[["ScienceReader", re.Match[str]], Refusal | None]
_REPLIES: list[tuple[re.Pattern[str], Handler]] = []


def _reply(pattern: str | re.Pattern[str]) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _REPLIES.append((re.compile(pattern), handler))
        return handler

    return register


class ScienceReader:
    def __init__(self, memory: Memory) -> None:
        self._memory, self._writer = memory, SceneWriter(memory)
        self._things = self._writer.things

    def read(self, command: str, seen: Observation) -> Refusal | None:
        if command in ("", RESTART):
            self._begin(seen.text)
            return None
        self._writer.recover_position()
        self._command = Command(self._things, command)
        text = _DISCONNECTING.sub("", seen.text.strip())
        found = ((match, handler) for pattern, handler in _REPLIES if (match := pattern.match(text)))
        match, handler = next(found, (None, None))
        refusal = handler(self, match) if handler and match else self._other(text)
        if asked := findings.TRAIT.search(self._memory.episodes[0].text):
            findings.note_offspring(self._things, asked["trait"])
        return refusal

    def _begin(self, text: str) -> None:
        """Things grow, melt and mix, so of an earlier life only the map is sure to hold."""
        memory = self._memory
        self._writer.restart()
        for thing, _, kind in memory.notes.match(None, ISA):
            if kind not in ("room", "door"):
                self._writer.disconnect(thing)
                self._writer.forget(thing)
                memory.notes.retract(thing)
        memory.notes.retract(None, MARKED, SEARCHED)
        for deed in DEEDS:
            memory.notes.retract(None, deed)
        if heading := ROOM.search(text):
            self._writer.see_room(heading)

    def _stamp(self, thing: str | None, deed: str) -> None:
        if thing:
            self._memory.notes.put(thing, deed, str(len(self._memory.episodes)))

    def _door(self) -> str | None:
        room = self._command.neighbour()
        return self._writer.door_between(self._writer.here, room) if room else None

    # Seeing

    @_reply(ROOM)
    def _room(self, reply: re.Match[str]) -> None:
        self._writer.see_room(reply)
        self._stamp(reply[2], EXAMINED)

    @_reply(r"(?s)In your inventory, you see:(.*)")
    def _inventory(self, reply: re.Match[str]) -> None:
        self._writer.see_listing(PLAYER, CARRIES, items_in(reply[1], self._things.holds))
        self._writer.unmark(PLAYER, CHANGED)

    @_reply(r"(?s)Inside the (.+?) is:(.*)|There is nothing in the (.+)\.")
    def _inside(self, reply: re.Match[str]) -> None:
        if holder := self._command.thing(reply[1] or reply[3]):
            self._writer.see_listing(
                holder, self._writer.relation_to(holder), items_in(reply[2] or "", self._things.holds)
            )

    @_reply(r"the thermometer measures a temperature of (-?\d+) degrees")
    def _reading(self, reply: re.Match[str]) -> None:
        if thing := self._command.pair()[1]:
            self._memory.beliefs.put(thing, TEMPERATURE_OF, int(reply[1]))
            self._memory.notes.put(thing, READ_WHILE, self._things.phase(thing) or "unknown")
            self._stamp(thing, MEASURED)

    @_reply(r"(?s)The recipe reads:\s*To make (.+?), you need to mix (.+?)\.")
    def _recipe(self, reply: re.Match[str]) -> None:
        self._stamp(self._command.thing(), READ)
        for ingredient in reply[2].split(", "):
            self._memory.beliefs.add(self._memory.name(reply[1]), MIXED_FROM, self._memory.name(ingredient))

    def _other(self, text: str) -> Refusal | None:
        if self._command.examines:
            self._examine(text)
        elif self._command.text.startswith("read "):
            self._stamp(self._command.thing(), READ)
        elif re.search(
            r"can't|cannot|already|not clear|doesn't|does not|is not|isn't|only one thing|is empty", text
        ):
            return "impossible"
        return None

    def _examine(self, text: str) -> None:
        thing, item = self._command.thing(), item_of(text)
        if item.stage or (thing and self._things.is_alive(thing)):
            thing = self._writer.see_successor(thing, item, self._command.phrase)
            self._stamp(self._command.phrase, EXAMINED)
        if thing:
            self._writer.see_item(thing, item)
            self._stamp(thing, EXAMINED)
            if self._things.is_a(thing, "bulb"):
                findings.note_bulb(self._things, thing)

    # Doing

    @_reply(r"You move (?:through the door )?to the (.+)\.")
    def _walk(self, reply: re.Match[str]) -> None:
        writer, room = self._writer, self._writer.name(reply[1], "room")
        writer.see_state(writer.door_between(writer.here, room), OPEN)
        writer.enter(room)

    @_reply(r"The (.+?) is (now|already) (open|closed|activated|deactivated)\.")
    def _switch(self, reply: re.Match[str]) -> Refusal | None:
        if thing := self._door() if reply[1] == "door" else self._command.thing(reply[1]):
            self._writer.change(thing, switched(reply[3]))
        return None if reply[2] == "now" else "already so"

    @_reply(r"You move the (.+) to the (.+)\.")
    def _move(self, reply: re.Match[str]) -> None:
        holder = {"inventory": PLAYER, self._writer.here: self._writer.here}.get(reply[2])
        thing, holder = (
            (self._command.thing(reply[1]), holder) if holder else self._command.pair(reply[1], reply[2])
        )
        if thing is None:
            return
        self._put(thing, holder)
        is_a_sample = self._memory.kind(thing) == "item" and not self._things.stage(thing)
        if is_a_sample and self._memory.kind(holder or "") == "container":
            self._writer.see_phase(thing, SOLID)

    def _put(self, thing: str, holder: str | None) -> None:
        if holder is None:
            self._writer.lose(thing)
        else:
            self._writer.disconnect(thing)
            self._writer.move(thing, self._writer.relation_to(holder), holder)

    @_reply(r"You pour the contents of the (.+) into the (.+)\.")
    def _pour(self, reply: re.Match[str]) -> None:
        source, target = self._command.pair(reply[1], reply[2])
        for thing in self._things.contents(source) if source else ():
            self._put(thing, target)

    @_reply(r"You dunk the (.+) in the (.+), moving the liquids \((.+)\)")
    def _dunk(self, reply: re.Match[str]) -> None:
        vessel, source = self._command.pair(reply[1], reply[2])
        for thing in self._things.contents(source) if source and vessel else ():
            if vessel and self._things.called(thing) in reply[3].lower():
                self._writer.move(thing, IN, vessel)

    @_reply(r"You focus on the (.+)\.")
    def _focus(self, reply: re.Match[str]) -> None:
        if thing := self._command.thing(reply[1]):
            self._memory.beliefs.add(PLAYER, HAS_FOCUSED_ON, thing)
            self._memory.notes.add(thing, FOCUSED_AS, self._things.stage(thing) or self._things.called(thing))

    @_reply(r"(anode|cathode|terminal \d) on (.+) is now connected to (anode|cathode|terminal \d) on (.+)")
    def _connect(self, reply: re.Match[str]) -> None:
        one, other = (self._command.owner(reply[at]) for at in (2, 4))
        if one and other:
            self._writer.connect((one, reply[1]), (other, reply[3]))

    @_reply(r"(.+) has been disconnected")
    def _disconnect(self, reply: re.Match[str]) -> None:
        if thing := self._command.thing(reply[1]):
            self._writer.disconnect(thing)

    @_reply(r"(?!Mixing the contents).* (?:to produce|to make|to form|creat\w+) ")
    def _mix(self, reply: re.Match[str]) -> None:
        if self._command.text.startswith(("mix", "stir")) and (vessel := self._command.thing()):
            for thing in self._things.contents(vessel):
                self._writer.use_up(thing)
            self._stamp(vessel, MIXED)

    @_reply(r"You dig ")
    def _dig(self, reply: re.Match[str]) -> None:
        self._stamp(self._command.pair()[1], DUG)
        self._writer.unmark(self._writer.here, SEARCHED)

    @_reply(r"The (.+) was delicious")
    def _eat(self, reply: re.Match[str]) -> None:
        if thing := self._command.thing(reply[1]):
            self._writer.use_up(thing)

    @_reply(r"You decide to wait")
    def _wait(self, reply: re.Match[str]) -> None:
        self._stamp(PLAYER, WAITED)

    # Refusals

    @_reply(r"Ambiguous request|Unknown action")
    def _question(self, reply: re.Match[str]) -> Refusal:
        """The second is the reply to anything but an answer."""
        return "question"

    @_reply(r"No known action")
    def _unmatched(self, reply: re.Match[str]) -> Refusal:
        if named := [thing for thing in (self._command.thing(), *self._command.pair()) if thing]:
            # What was in view may have changed by itself.
            self._writer.unmark(self._writer.here, SEARCHED)
            if any(PLAYER in self._things.holders(thing) for thing in named):
                self._writer.mark(PLAYER, CHANGED)
            return "not here"
        return "not understood"

    @_reply(r"The door is not open")
    def _barred(self, reply: re.Match[str]) -> Refusal:
        if door := self._door():
            self._writer.see_state(door, CLOSED)
        return "closed"

    @_reply(r"(?:That .*because the|The) (.+?) (?:isn't open|can't be poured out, because it's not open)")
    def _shut(self, reply: re.Match[str]) -> Refusal:
        shut = [
            thing
            for thing in self._things.meant_by(reply[1].lower())
            if self._memory.kind(thing) == "container"
        ]
        for thing in {*shut} & {self._command.thing(), *self._command.pair()}:
            self._writer.see_state(thing, CLOSED)
        return "closed"

    @_reply(r"You can't pick up a liquid")
    def _liquid(self, reply: re.Match[str]) -> Refusal:
        if thing := self._command.thing() or self._command.pair()[0]:
            self._writer.see_phase(thing, LIQUID)
        return "impossible"

    @_reply(r"The (.+) appears broken")
    def _broken(self, reply: re.Match[str]) -> Refusal:
        if thing := self._command.thing(reply[1]):
            self._memory.beliefs.add(thing, IS, BROKEN)
        return "impossible"

    @_reply(r"The (.+) is not (moveable|openable|something that can be activated)")
    def _unfit(self, reply: re.Match[str]) -> Refusal:
        mark = {"moveable": FIXED, "openable": LIDLESS}.get(reply[2], SWITCHLESS)
        if thing := self._command.thing(reply[1]):
            self._writer.mark(thing, mark)
        return "fixed" if mark == FIXED else "impossible"
