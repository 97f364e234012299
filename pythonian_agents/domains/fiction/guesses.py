"""Nouns guessed from prose. They stay in the notes until the parser shows that they are things."""

from __future__ import annotations

import re

from memory.relations import AT
from pythonian_agents.domains.fiction.examining import Descriptions, name_in
from pythonian_agents.domains.fiction.listings import is_a_place
from pythonian_agents.domains.fiction.replies import Verdict, first_line, found_the_noun, judge
from pythonian_agents.domains.fiction.scenes import Scene
from pythonian_agents.domains.fiction.things import Things
from pythonian_agents.english.commands import Command, parse
from pythonian_agents.english.descriptions import mentions, narration
from pythonian_agents.english.lexicon import FUNCTION_WORDS
from pythonian_agents.english.noun_phrases import head, may_be_noun
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import EXAMINED

POINTS_OUT = "points out"
"""Notes (room, POINTS_OUT, phrase): brought in by a paragraph of its own or by a discovery."""
MENTIONS = "mentions"
"""The same for a noun with an article in a description."""
TOUCHES_ON = "touches on"
"""The same for any other noun."""
DISMISSES = "dismisses"
"""Notes (room, DISMISSES, words): they proved to name no thing, or one that is known."""

_MOST_GUESSES, _LONGEST_ERROR = 20, 80
_EPISODES_COMPARED, _EPISODES_RECALLED = 100, 3
_DISCOVERY = re.compile(r"reveal|find|discover|uncover|notice|appears|falls|drops|come across|hidden|inside")


class Guesses:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._notes, self._things = writer, writer.notes, things
        self._descriptions = Descriptions(writer, things)

    def from_scene(self, room: str, scene: Scene) -> None:
        for phrase, article in mentions(scene.description)[:_MOST_GUESSES]:
            self._notes.add(room, MENTIONS if article else TOUCHES_ON, phrase)
        for line in scene.rest.splitlines():
            if "You hear" not in line:
                self._from_news(room, line, striking=True)

    def from_reply(self, room: str, text: str) -> None:
        for sentence in narration(text)[:8]:
            self._from_news(room, sentence, striking=bool(_DISCOVERY.search(sentence)))

    def confirm(self, room: str, action: Command, text: str) -> None:
        """Believe in the thing that the parser has just found for the command's noun."""
        phrase = action.direct
        if not phrase or not found_the_noun(action, text):
            return
        thing, guess = self._things.meant_by(phrase), self.guess_for(room, phrase)
        is_description = action.verb in ("examine", "read")
        if thing is None and guess:
            thing = self._new_thing(room, action, text, guess)
        if thing is None:
            return
        self._things.understood(thing, phrase)
        if is_description:
            thing = self._descriptions.note(thing, text, phrase)
        if is_description and judge(text) is Verdict.ANSWERED:
            self._writer.mark(thing, EXAMINED)

    def _new_thing(self, room: str, action: Command, text: str, guess: str) -> str | None:
        """None where the noun proves to be a second name, or the reply to be what any noun gets."""
        name, is_description = name_in(text, guess), action.verb in ("examine", "read")
        if is_description and judge(text) is Verdict.ANSWERED and self._is_stock(action, text):
            self._descriptions.withdraw(text)
            return None
        if "already have" in first_line(text) or self._descriptions.described_by(text, guess):
            self._notes.add(room, DISMISSES, action.direct)
            return None
        thing = self._things.see(name if head(name) == head(guess) else guess, AT, room)
        self._things.add_alias(thing, guess)
        return thing

    def _is_stock(self, action: Command, text: str) -> bool:
        """Whether the game has said the same in another room, or to another verb and noun."""
        reply = first_line(text)
        recent = self._writer.memory.episodes.since(-_EPISODES_COMPARED)
        alike = (parse(episode.command) for episode in recent if episode.text.startswith(reply))
        is_repeated = any(other.verb != action.verb and other.direct != action.direct for other in alike)
        return len(reply) < _LONGEST_ERROR and (
            is_repeated or self._descriptions.is_stock(text, action.direct)
        )

    def guess_for(self, room: str, phrase: str) -> str | None:
        """The words in which the room, or a recent reply, spoke of a noun."""
        guesses = (
            guess for kind in (POINTS_OUT, MENTIONS, TOUCHES_ON) for guess in self._notes.objects(room, kind)
        )
        guess = next((guess for guess in guesses if f" {guess}".endswith(f" {phrase}")), None)
        lately = (f" {each.text.lower()}" for each in self._writer.memory.episodes.since(-_EPISODES_RECALLED))
        is_noun = (
            may_be_noun(phrase.rpartition(" ")[2]) and phrase not in FUNCTION_WORDS and not is_a_place(phrase)
        )
        return guess or (phrase if is_noun and any(f" {phrase}" in text for text in lately) else None)

    def _from_news(self, room: str, text: str, *, striking: bool) -> None:
        introduced = 0
        for phrase, article in mentions(text)[:_MOST_GUESSES]:
            if article == "a":
                introduced += 1
                self._notes.add(room, POINTS_OUT if striking and introduced <= 2 else MENTIONS, phrase)
            elif article:
                self._notes.add(room, TOUCHES_ON, phrase)
