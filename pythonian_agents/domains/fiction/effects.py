"""What an action did to things, by the stock replies of the genre."""

from __future__ import annotations

import re

from memory.relations import (
    AT,
    CARRIES,
    CLOSED,
    IN,
    LOCKED,
    ON,
    OPEN,
    PLAYER,
)
from pythonian_agents.domains.fiction.replies import Verdict, first_line, judge, refusal_in, sounds_negative
from pythonian_agents.domains.fiction.things import Things
from pythonian_agents.english.commands import Command
from pythonian_agents.english.noun_phrases import Item, head, listed
from pythonian_agents.english.states import LIT, WORN
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import FIXED

_ONE_OF_MANY = re.compile(r"^([^:.\n]{1,50}): *(.*)$", re.MULTILINE)
_TAKEN = re.compile(
    r"\b(?:taken|removed|you (?:\w+ly )?(?:take|pick|grab|get|pocket)|already have|got it)\b|^ok",
    re.IGNORECASE,
)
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
_STATE_ENDED = {"turn off": LIT, "extinguish": LIT, "remove": WORN, "take off": WORN}
_LIGHT = re.compile(r"\b(?:lamp|lantern|torch|flashlight|candles?|light)\b")


class Effects:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._things = writer, things

    def apply(self, action: Command, text: str) -> bool:
        """Believe what the action did, and tell whether it was refused."""
        if action.verb in ("take", "drop") and action.direct.partition(" ")[0] in ("all", "everything"):
            return self._apply_to_each(action.verb, text)
        for taken in filter(None, map(self._things.meant_by, _IMPLICIT_TAKE.findall(text))):
            self._things.move(taken, CARRIES, PLAYER)
        verdict, thing = judge(text), self._object_of(action, text)
        if thing and verdict.understood:
            self._change(thing, action, verdict, first_line(text))
        return verdict.failed

    def read_states(self, text: str, subject: str = "") -> None:
        said = _STATE.findall(text) + [(words, state) for state, words in _STATE_FIRST.findall(text)]
        if found := re.search(r"\b(?:It is|It's) (?:currently )?(open|closed|locked)\b", text):
            said.append((subject, found[1]))
        for words, state in said:
            if thing := self._things.meant_by(words):
                self._writer.see_state(thing, state)

    def read_barrier(self, way: str, text: str) -> bool:
        """Believe in the door that a refused move speaks of, if it speaks of one."""
        found = _BARRIER.search(first_line(text))
        if found is None:
            return False
        words, room = found[1] or found[3] or found[4], self._writer.here
        door = self._things.meant_by(words) or self._things.see(Item(words), AT, room)
        self._writer.memory.set_kind(door, "door")
        self._writer.see_state(door, LOCKED if found[2] == LOCKED else CLOSED)
        self._writer.see_door(door, way)
        return True

    def read_choices(self, text: str) -> None:
        """Believe in the things between which the parser asks to choose."""
        for item in listed(first_line(text).partition(" mean")[2].lstrip(", ")):
            if not self._things.meant_by(item.words) and head(item.words) != "wall":
                self._things.see(item, AT, self._writer.here)

    def _apply_to_each(self, verb: str, text: str) -> bool:
        results = _ONE_OF_MANY.findall(text)
        if not results and (only := re.match(r"\s*\((?:the )?([^)]+)\)\s*(.*)", text)):
            results = [(only[1], only[2])]
        changed = not results and not judge(text).failed
        for words, reply in results:
            for item in listed(words.strip("()"), single=True):
                thing = self._things.named(item.words) or self._things.see(item, AT, self._writer.here)
                self._change(thing, Command(verb), judge(reply), reply)
                changed |= not (judge(reply).failed or sounds_negative(reply))
        return not changed

    def _object_of(self, action: Command, text: str) -> str | None:
        thing = self._things.meant_by(action.direct)
        if thing is None and action.verb == "take" and action.direct and first_line(text) == "Taken.":
            return self._things.see(Item(action.direct), AT, self._writer.here, guessed=True)
        return thing

    def _change(self, thing: str, action: Command, verdict: Verdict, reply: str) -> None:
        verb = action.verb
        if verb == "take":
            self._take(thing, verdict, reply)
        elif verb == "open" and _LOCKED.search(reply):
            self._writer.see_state(thing, LOCKED)
        elif verdict is Verdict.ANSWERED:
            self._change_state(thing, action, reply.lower())
            self._change_place(thing, action, reply.lower())
        elif verb in _STATE_AFTER and "already" in reply:
            self._writer.see_state(thing, _STATE_AFTER[verb])
        elif verb == "drop" and refusal_in(reply) == "not held" and thing in self._writer.carried:
            self._writer.see_missing(thing)

    def _take(self, thing: str, verdict: Verdict, reply: str) -> None:
        is_refused = verdict.failed or sounds_negative(reply)
        if "already have" in reply or (_TAKEN.search(reply) and not is_refused):
            self._things.move(thing, CARRIES, PLAYER)
        elif verdict is Verdict.OVERLOADED:
            self._writer.see_hands_full(counted="too many" in reply)
        elif not re.search("first|closed", reply):
            self._writer.mark(thing, FIXED)

    def _change_state(self, thing: str, action: Command, reply: str) -> None:
        verb, writer = action.verb, self._writer
        if verb in _STATE_AFTER and re.search(rf"\b{verb[:4]}|put on", reply):
            if verb == "open":
                writer.see_state(thing, CLOSED)
            writer.change(thing, _STATE_AFTER[verb])
        elif verb == "unlock" and re.search(r"unlock|click|open", reply):
            writer.end_state(thing, LOCKED)
            if key := self._things.meant_by(action.indirect):
                writer.see_key(key, thing)
        elif _lights(verb, thing, reply):
            writer.change(thing, LIT)
        elif verb in _STATE_ENDED:
            writer.end_state(thing, _STATE_ENDED[verb])

    def _change_place(self, thing: str, action: Command, reply: str) -> None:
        verb, holder = action.verb, self._things.meant_by(action.indirect)
        if thing in self._writer.carried and _lets_go(verb, thing, reply):
            self._things.move(thing, AT, self._writer.here)
        elif verb == "put" and holder and reply.startswith(("done", "you put")):
            self._things.move(thing, ON if action.preposition.startswith("on") else IN, holder)
        elif verb == "eat" and re.match(r"you eat|thank you|eaten", reply):
            self._writer.use_up(thing)


def _lights(verb: str, thing: str, reply: str) -> bool:
    return verb in ("turn on", "light") and bool(_LIGHT.search(thing)) and _reports(thing, reply, "on|lit")


def _lets_go(verb: str, thing: str, reply: str) -> bool:
    return reply.startswith(("thrown", "dropped")) or (verb == "drop" and _reports(thing, reply, "dropped"))


def _reports(thing: str, reply: str, result: str) -> bool:
    """Whether a reply that is no known refusal tells of the action, as an unknown error doesn't."""
    return bool(re.search(rf"^(?:you|it|ok|okay|done)\b|\b(?:{result}|{re.escape(head(thing))})\b", reply))
