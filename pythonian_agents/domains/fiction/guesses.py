"""Nouns guessed from prose. They stay in the notes until the parser shows that they are things."""

from __future__ import annotations

import re

from memory.relations import AT, IS
from pythonian_agents.domains.fiction.replies import Verdict, first_line, judge
from pythonian_agents.domains.fiction.scenes import Scene
from pythonian_agents.domains.fiction.things import LISTED, PORTABLE, Things
from pythonian_agents.english.commands import Command
from pythonian_agents.english.noun_phrases import Item, mentions
from pythonian_agents.english.text import sentences
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import EXAMINED
from pythonian_agents.world.names import in_view

POINTS_OUT = "points out"
"""Notes (room, POINTS_OUT, phrase): brought in by a paragraph of its own or by a discovery."""
MENTIONS = "mentions"
"""The same for a noun with an article in a description."""
TOUCHES_ON = "touches on"
"""The same for any other noun."""
DISMISSES = "dismisses"
"""Notes (room, DISMISSES, words): they proved to be one more name for a known thing."""

_DESCRIBED = "is described as"
_MOST_GUESSES = 20
_SPEECH_OR_NOTICE = re.compile(r'"[^"]{30,}(?:"|$)|\[[^\]]*\]')
_DISCOVERY = re.compile(r"reveal|find|discover|uncover|notice|appears|falls|drops|come across|hidden|inside")
_NAMED_IN_REPLY = re.compile(r"nothing special about (?:the )?([^.]{1,50})\.")


class Guesses:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._notes, self._things = writer, writer.notes, things

    def from_scene(self, room: str, scene: Scene) -> None:
        for mention in mentions(scene.description)[:_MOST_GUESSES]:
            self._notes.add(room, MENTIONS if mention.article else TOUCHES_ON, mention.phrase)
        for line in scene.rest.splitlines():
            if "You hear" not in line:
                self._from_news(room, line, striking=True)

    def from_reply(self, room: str, text: str) -> None:
        for sentence in sentences(_SPEECH_OR_NOTICE.sub("", text))[:8]:
            self._from_news(room, sentence, striking=bool(_DISCOVERY.search(sentence)))

    def confirm(self, room: str, action: Command, text: str) -> None:
        """Believe in the thing that the parser has just found for the command's noun."""
        phrase, reply = action.direct, first_line(text)
        thing, guess = self._things.meant_by(phrase), self._guess_for(room, phrase)
        described = action.verb in ("examine", "read") and judge(text) is Verdict.ANSWERED
        if guess and self._is_second_name(thing, reply, described):
            self._notes.add(room, DISMISSES, phrase)
            if thing:
                self._writer.forget(thing)
            return
        if thing is None and guess:
            thing = self._things.see(Item(_name_in(reply) or guess), AT, room, guessed=True)
        if thing is None:
            return
        self._things.understood(thing, phrase)
        if described:
            self._notes.add(thing, _DESCRIBED, reply)
            self._writer.mark(thing, EXAMINED)

    def _is_second_name(self, thing: str | None, reply: str, described: bool) -> bool:
        """Whether the reply to a guessed noun is about another thing in view."""
        if thing is None and "already have" in reply:
            return True
        if thing and {LISTED, PORTABLE}.intersection(self._notes.objects(thing, IS)):
            return False
        others = self._notes.subjects(_DESCRIBED, reply) if described else []
        others.append(self._things.meant_by(_name_in(reply)) or "")
        return bool((set(others) - {thing}).intersection(in_view(self._writer.memory)))

    def _guess_for(self, room: str, phrase: str) -> str | None:
        guesses = (
            guess for kind in (POINTS_OUT, MENTIONS, TOUCHES_ON) for guess in self._notes.objects(room, kind)
        )
        return next((guess for guess in guesses if phrase and f" {guess}".endswith(f" {phrase}")), None)

    def _from_news(self, room: str, text: str, *, striking: bool) -> None:
        introduced = 0
        for phrase, article in mentions(text)[:_MOST_GUESSES]:
            if article == "a":
                introduced += 1
                self._notes.add(room, POINTS_OUT if striking and introduced <= 2 else MENTIONS, phrase)
            elif article:
                self._notes.add(room, TOUCHES_ON, phrase)


def _name_in(reply: str) -> str:
    named = _NAMED_IN_REPLY.search(reply)
    return named[1] if named else ""
