"""What the parser's handling of a command's nouns gives away about what is carried."""

from __future__ import annotations

import re

from memory.relations import AT, CARRIES, IS, PLAYER
from pythonian_agents.domains.fiction.carrying import SEVERAL, Hands
from pythonian_agents.domains.fiction.guesses import Guesses
from pythonian_agents.domains.fiction.handling import PARTING, TAKING
from pythonian_agents.domains.fiction.replies import (
    Verdict,
    first_line,
    found_the_noun,
    is_dark,
    judge,
    sounds_negative,
)
from pythonian_agents.domains.fiction.things import PORTABLE, REACHED_FOR, Things
from pythonian_agents.english.commands import Command
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import word_set, words_of
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import SEARCHED
from pythonian_agents.world.names import within

_WIELDING = word_set("wave show brandish wield")
_NOT_HELD = re.compile(
    r"(?i)^(?:but )?(?:you|i)(?: \w+n't|'re not|'m not| \w+ not| need to be| must be| have to be)"
    r"(?: even)? (?:have|got|holding|carrying) (?P<words>[\w' -]+)|\b(?:is|are) already here\b"
)
_INSTRUMENT = re.compile(r"^\s*[(\[](?:with|using) (?:the|your) ([\w' -]+)[)\]]")


class Usage:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._things, self._memory = writer, things, writer.memory
        self._guesses, self._doubt = Guesses(writer, things), Hands(writer, things).doubt

    def read(self, action: Command, text: str) -> None:
        """Call this before reading what the command did."""
        if action.way or not action.direct or SEVERAL.search(action.direct):
            return
        if denial := _NOT_HELD.search(first_line(text)):
            self._read_denial(action, denial["words"] or "it")
        elif judge(text) is Verdict.UNSEEN:
            self._read_absence(action, text)
        elif found_the_noun(action, text) or "already have" in first_line(text):
            self._read_presence(action, text)

    def _read_denial(self, action: Command, words: str) -> None:
        if (words := re.sub(r"^the | before .*", "", words)) in ("it", "that", "them", "those"):
            words = action.indirect if action.preposition == "with" else action.direct
        if thing := self._things.meant_by(words, self._writer.carried):
            self._things.move(thing, AT, self._writer.here)
            self._doubt()

    def _read_absence(self, action: Command, text: str) -> None:
        """Only a parser that names the noun tells which of two it can't see."""
        for phrase in action.direct, action.indirect:
            thing = self._things.meant_by(phrase, self._writer.carried)
            is_blamed = head(phrase) in words_of(first_line(text)) and not is_dark(text)
            if thing and is_blamed and head(thing) == phrase:
                self._writer.see_missing(thing)
                self._doubt()

    def _read_presence(self, action: Command, text: str) -> None:
        has_worked = judge(text) is Verdict.ANSWERED and not sounds_negative(text)
        if action.verb not in TAKING or "already have" in first_line(text):
            self._bring_along(action.direct)
        if has_worked and action.verb in _WIELDING:
            self._hold(action.direct)
        if supplied := _INSTRUMENT.match(text):
            self._hold(supplied[1], is_its_name=True)
        elif has_worked and action.preposition == "with" and action.verb not in PARTING:
            self._bring_along(action.indirect)
            self._hold(action.indirect)

    def _bring_along(self, phrase: str) -> None:
        """The parser finds a portable thing that the room has not shown, so it came with the player."""
        is_shown = self._things.meant_by(phrase) or self._guesses.guess_for(self._writer.here, phrase)
        if is_shown or self._writer.is_marked(PLAYER, SEARCHED):
            return
        notes = self._memory.notes
        movable = notes.subjects(IS, PORTABLE) + notes.subjects(IS, REACHED_FOR)
        if (thing := self._things.meant_by(phrase, movable)) and head(thing) == head(phrase):
            self._things.move(thing, CARRIES, PLAYER)
            self._doubt()

    def _hold(self, words: str, *, is_its_name: bool = False) -> None:
        """A word that the player chose may be a second name for something carried."""
        thing = self._things.meant_by(words)
        is_portable = (thing or is_its_name) and self._things.is_portable(thing, words)
        if is_portable and thing not in within(self._memory, PLAYER):
            self._things.move(thing or self._things.see(words, CARRIES, PLAYER), CARRIES, PLAYER)
            self._doubt()
