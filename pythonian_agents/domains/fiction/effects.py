"""What an action did to things, by the stock replies of the genre."""

from __future__ import annotations

import re

from memory import atlas
from memory.relations import AT, CLOSED, LOCKED, OPEN
from pythonian_agents.domains.fiction.carrying import Hands, with_the_chosen
from pythonian_agents.domains.fiction.handling import in_plain_words
from pythonian_agents.domains.fiction.listings import Sighting
from pythonian_agents.domains.fiction.replies import Verdict, choices_in, first_line, judge, sounds_negative
from pythonian_agents.domains.fiction.things import Things
from pythonian_agents.english.commands import Command
from pythonian_agents.english.noun_phrases import Item, head
from pythonian_agents.english.states import LIT, WORN
from pythonian_agents.english.traits import traits
from pythonian_agents.world.belief_writer import BeliefWriter

_STATE = re.compile(
    r"\b[Tt]he ([\w' -]{1,40}?),? (?:which )?(?:is|are) (?:now |currently )?(open|closed|locked)\b"
)
_NOT_OPEN = re.compile(r"\b[Tt]he ([\w' -]{1,40}?) (?:is|are)(?:n't| not) open\b")
_NOT_THERE = re.compile(r"^The ([\w' -]{1,40}?) (?:is|are)(?:n't| not) [io]n the ([\w' -]{1,40})\.")
_STATE_FIRST = re.compile(r"\b(?:[Aa]n?|[Tt]he) (open|closed|locked) ([a-z]+)")
_LOCKED = re.compile(r"(?<!not )(?<!n't )\blocked\b")
_BARRIER = re.compile(
    r"\b[Tt]he ([\w' -]{1,40}?) (?:is|are|seems to be) (?:\w+ly )?(closed|shut|locked|in the way)"
    r"|\bopen the ([\w' -]{1,40}?) first|\b[Tt]he ([\w' -]{0,40}?(?:door|gate)) (?:blocks|bars)"
)
_STATE_AFTER = {"open": OPEN, "close": CLOSED, "lock": LOCKED, "wear": WORN}
_STATE_ENDED = {"turn off": LIT, "extinguish": LIT, "remove": WORN, "take off": WORN}
_OPENED_TO_NO_END = re.compile(r"(?:You open|Opening) [^.]* reveal\w+ nothing")
_LIGHT = re.compile(r"\b(?:lamp|lantern|torch|flashlight|candles?|light)\b")


class Effects:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._things, self._hands = writer, things, Hands(writer, things)

    def apply(self, action: Command, text: str, *, guesses: bool) -> bool:
        """Believe what the action did, and tell whether it was refused."""
        action = in_plain_words(with_the_chosen(action, text), text)
        if (refused := self._hands.read_many(action, text, guesses=guesses)) is not None:
            return refused
        self._hands.read_asides(action, text)
        verdict, thing = judge(text), self._hands.object_of(action, text)
        if thing and verdict.understood:
            self._change(thing, action, verdict, first_line(text))
        if verdict.understood:
            self._hands.read_one(thing, action, text, guesses=guesses)
        return verdict.failed

    def read_states(self, text: str, subject: str = "") -> None:
        said = _STATE.findall(text) + [(words, state) for state, words in _STATE_FIRST.findall(text)]
        if found := re.search(r"\b(?:It is|It's) (?:currently )?(open|closed|locked)\b", text):
            said.append((subject, found[1]))
        said += [(words, CLOSED) for words in _NOT_OPEN.findall(text)]
        for words, holder in _NOT_THERE.findall(text):
            thing, outer = self._things.meant_by(words), self._things.meant_by(holder)
            if thing and outer and atlas.holder(self._writer.beliefs, thing) == outer:
                self._things.place(thing, AT, self._writer.here)
        for words, state in said:
            if thing := self._things.meant_by(words):
                self._writer.see_state(thing, state)

    def read_barrier(self, way: str, text: str) -> bool:
        """Believe in the door that a refused move speaks of, if it speaks of one."""
        found = _BARRIER.search(first_line(text))
        if found is None:
            return False
        words, room = found[1] or found[3] or found[4], self._writer.here
        door = self._things.meant_by(words) or self._things.see(words, AT, room)
        if found[2] == "in the way" and "door" not in traits(words):
            return True
        self._writer.memory.set_kind(door, "door")
        self._writer.see_state(door, LOCKED if found[2] == LOCKED else CLOSED)
        self._writer.see_door(door, way)
        return True

    def read_choices(self, text: str) -> None:
        """Believe in the things between which the parser asks to choose."""
        for words in choices_in(text):
            if not self._things.meant_by(words) and head(words) != "wall":
                self._things.see_all([Sighting(Item(words), AT)])

    def _change(self, thing: str, action: Command, verdict: Verdict, reply: str) -> None:
        verb = action.verb
        if verb == "open" and _LOCKED.search(reply):
            self._writer.see_state(thing, LOCKED)
        elif (verdict is Verdict.ANSWERED and not sounds_negative(reply)) or _OPENED_TO_NO_END.match(reply):
            self._change_state(thing, action, reply.lower())
        elif verb in _STATE_AFTER and "already" in reply:
            self._writer.see_state(thing, _STATE_AFTER[verb])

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


def _lights(verb: str, thing: str, reply: str) -> bool:
    is_told = re.search(rf"^(?:you|it|ok|okay|done)\b|\b(?:on|lit|{re.escape(head(thing))})\b", reply)
    return verb in ("turn on", "light") and bool(_LIGHT.search(thing) and is_told)
