"""What an action did to things, by the stock replies of the genre."""

from __future__ import annotations

import re

from memory import atlas
from memory.core import Memory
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
    PLAYER,
    UNLOCKS,
    door_to,
)
from pythonian_agents.domains.fiction.replies import Verdict, first_line, judge, sounds_negative
from pythonian_agents.domains.fiction.things import FIXED, LIT, WORN, Things
from pythonian_agents.english.commands import Command
from pythonian_agents.english.noun_phrases import Item, head, listed

_ONE_OF_MANY = re.compile(r"^([^:.\n]{1,50}): *(.*)$", re.MULTILINE)
_TAKEN = re.compile(
    r"\b(?:taken|removed|you (?:\w+ly )?(?:take|pick|grab|get|pocket)|already have|got it)\b|^ok",
    re.IGNORECASE,
)
_NOT_HELD = re.compile(r"(?:n't|not) (?:have|got|carrying|holding)")
_IMPLICIT_TAKE = re.compile(r"\(first taking (?:the )?([^)]+)\)")
_STATE = re.compile(
    r"\b[Tt]he ([\w' -]{1,40}?),? (?:which )?(?:is|are) (?:now |currently )?(open|closed|locked)\b"
)
_STATE_FIRST = re.compile(r"\b(?:[Aa]n?|[Tt]he) (open|closed|locked) ([a-z]+)")
_LOCKED = re.compile(r"(?<!not )(?<!n't )\blocked\b")
_BARRIER = re.compile(
    r"\b[Tt]he ([\w' -]{1,40}?) (?:is|are|seems to be) (?:\w+ly )?(closed|shut|locked|in the way)"
    r"|\bopen the ([\w' -]{1,40}?) first|\b[Tt]he ([\w' -]{0,40}?(?:door|gate)) (?:blocks|bars)"
)
_STATE_AFTER = {"open": OPEN, "close": CLOSED, "lock": LOCKED, "wear": WORN}
_LIGHT = re.compile(r"\b(?:lamp|lantern|torch|flashlight|candles?|light)\b")


class Effects:
    def __init__(self, memory: Memory, things: Things) -> None:
        self._memory, self._beliefs, self._things = memory, memory.beliefs, things

    @property
    def _room(self) -> str:
        return self._memory.location or ""

    def apply(self, action: Command, text: str) -> bool:
        """Believe what the action did, and tell whether it was refused."""
        if action.verb in ("take", "drop") and action.direct.startswith(("all", "everything")):
            return self._apply_to_each(action.verb, text)
        for words in _IMPLICIT_TAKE.findall(text):
            if thing := self._things.meant_by(words):
                self._things.place(thing, CARRIES, PLAYER)
        verdict, thing = judge(text), self._things.meant_by(action.direct)
        if thing is None and action.verb == "take" and first_line(text) == "Taken." and action.direct:
            thing = self._things.see(Item(action.direct), AT, self._room, guessed=True)
        if thing and verdict.understood:
            self._change(thing, action, verdict, first_line(text))
        return verdict.failed

    def read_states(self, text: str, subject: str = "") -> None:
        said = _STATE.findall(text) + [(words, state) for state, words in _STATE_FIRST.findall(text)]
        if found := re.search(r"\b(?:It is|It's) (?:currently )?(open|closed|locked)\b", text):
            said.append((subject, found[1]))
        for words, state in said:
            if thing := self._things.meant_by(words):
                self._things.set_state(thing, state, found=True)

    def read_barrier(self, way: str, text: str) -> bool:
        """Believe in the door that a refused move speaks of, if it speaks of one."""
        found = _BARRIER.search(first_line(text))
        if found is None:
            return False
        words, room = found[1] or found[3] or found[4], self._room
        door = self._things.meant_by(words) or self._things.see(Item(words), AT, room)
        self._memory.set_kind(door, "door")
        self._things.set_state(door, LOCKED if found[2] == LOCKED else CLOSED, found=True)
        self._beliefs.add(room, HAS_EXIT, way)
        self._beliefs.add(room, HAS_DOOR, door)
        self._beliefs.put(room, door_to(way), door)
        return True

    def read_choices(self, text: str) -> None:
        """Believe in the things between which the parser asks to choose."""
        for item in listed(first_line(text).partition(" mean")[2].lstrip(", ")):
            if not self._things.meant_by(item.words) and head(item.words) != "wall":
                self._things.see(item, AT, self._room)

    def _apply_to_each(self, verb: str, text: str) -> bool:
        results = _ONE_OF_MANY.findall(text)
        if not results and (only := re.match(r"\s*\((?:the )?([^)]+)\)\s*(.*)", text)):
            results = [(only[1], only[2])]
        changed = not results and not judge(text).failed
        for words, reply in results:
            for item in listed(words.strip("()"), single=True):
                thing = self._things.named(item.words) or self._things.see(item, AT, self._room)
                self._change(thing, Command(verb), judge(reply), reply)
                changed |= not (judge(reply).failed or sounds_negative(reply))
        return not changed

    def _change(self, thing: str, action: Command, verdict: Verdict, reply: str) -> None:
        verb = action.verb
        if verb == "take":
            self._take(thing, verdict, reply)
        elif verb == "open" and _LOCKED.search(reply):
            self._things.set_state(thing, LOCKED, found=True)
        elif verdict is Verdict.ANSWERED:
            self._succeed(thing, action, reply.lower())
        elif verb in _STATE_AFTER and "already" in reply:
            self._things.set_state(thing, _STATE_AFTER[verb], found=True)
        elif verb == "drop" and _NOT_HELD.search(reply) and atlas.holder(self._beliefs, thing) == PLAYER:
            self._memory.move(thing, None)

    def _take(self, thing: str, verdict: Verdict, reply: str) -> None:
        if "already have" in reply or (
            _TAKEN.search(reply) and not (verdict.failed or sounds_negative(reply))
        ):
            self._things.place(thing, CARRIES, PLAYER)
        elif verdict is not Verdict.OVERLOADED and not re.search("first|closed", reply):
            self._memory.notes.add(thing, IS, FIXED)

    def _succeed(self, thing: str, action: Command, reply: str) -> None:
        verb, other = action.verb, self._things.meant_by(action.indirect)
        held = atlas.holder(self._beliefs, thing) == PLAYER
        if verb in _STATE_AFTER and re.search(rf"\b{verb[:4]}|put on", reply):
            if verb == "open":
                self._things.set_state(thing, CLOSED, found=True)
            self._things.set_state(thing, _STATE_AFTER[verb])
        elif verb == "unlock" and re.search(r"unlock|click|open", reply):
            self._beliefs.retract(thing, IS, LOCKED)
            if other:
                self._beliefs.add(other, UNLOCKS, thing)
        elif verb in ("turn on", "light") and _LIGHT.search(thing):
            self._things.set_state(thing, LIT)
        elif verb in ("turn off", "extinguish", "remove", "take off"):
            self._beliefs.retract(thing, IS, WORN if verb in ("remove", "take off") else LIT)
        elif held and (verb == "drop" or reply.startswith(("thrown", "dropped"))):
            self._things.place(thing, AT, self._room)
        elif verb == "put" and other and reply.startswith(("done", "you put")):
            self._things.place(thing, ON if action.preposition.startswith("on") else IN, other)
        elif verb == "eat" and re.match(r"you eat|thank you|eaten", reply):
            self._memory.move(thing, None)
