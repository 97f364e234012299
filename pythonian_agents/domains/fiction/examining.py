"""What `examine` tells of a noun: whether it is a thing, and whether it is one that has another name."""

from __future__ import annotations

import re

from memory.relations import AT, IS, PLAYER
from pythonian_agents.domains.fiction.listings import is_a_place
from pythonian_agents.domains.fiction.replies import Verdict, first_line, judge
from pythonian_agents.domains.fiction.things import PORTABLE, Things
from pythonian_agents.english.descriptions import narration, noun_phrases, phrases_in
from pythonian_agents.english.likeness import are_alike, contrast, stems
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.names import within

DESCRIBED = "is described as"
"""Notes (thing, DESCRIBED, the first line of the reply to `examine`)."""

_NAMED = re.compile(
    r"nothing \w+ about (?:the |your )?(?!it\b|that\b|them\b)((?:[^.]|(?<= [A-Z])\.){1,50})\."
)
_OF_NO_THING = re.compile(
    r"[(\[]|You(?:'d|'ll| should| must| need| have to| ought)\b"
    r"|[^.]*\b(?:first|too far|from here|right now)\."
)
"""An aside, or what keeps the player from looking, which is said of anything."""
_CHOSEN = re.compile(r"\s*\(the ([^)]{1,50})\)\n")


def name_in(text: str, words: str) -> str:
    """The game's own name for what was examined as `words`, if the reply gives it."""
    if found := _CHOSEN.match(text) or _NAMED.search(first_line(text)):
        return found[1]
    subjects = [phrase for sentence in narration(first_line(text))[:1] for phrase in phrases_in(sentence)[:1]]
    is_named = subjects and first_line(text).startswith("The ") and " " in subjects[0].words
    return subjects[0].words if is_named and are_alike(subjects[0].words, words) else ""


class Descriptions:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._things, self._memory = writer, things, writer.memory

    def described_by(self, text: str, words: str) -> list[str]:
        """The things in view that a reply to examining `words` is about."""
        name, near = name_in(text, words).lower(), self._things.near
        named = [thing for thing in near if name in self._things.names(thing)]
        alike = [thing for thing in self._alike(text) if thing in near and not contrast(thing, words)]
        # "The towel covers the drain" may be said of either.
        nouns = set(map(head, noun_phrases(first_line(text))))
        alike = [thing for thing in alike if len(nouns) != 2 or nouns != {head(thing), head(words)}]
        return list(dict.fromkeys(named + alike))

    def seen_before(self, text: str, words: str) -> str | None:
        """A thing out of view with this name and description, such as a house that several rooms face."""
        away = (thing for thing in self._alike(text) if thing not in within(self._memory, PLAYER))
        return self._things.like(words, away)

    def is_stock(self, text: str, words: str) -> bool:
        """Whether the game has said the same, in another room, of a thing that has no word of this name."""
        near = self._things.near
        others = self._writer.notes.subjects(DESCRIBED, first_line(text))
        return any(
            thing not in near and stems(words).isdisjoint(stems(" ".join(self._things.names(thing))))
            for thing in others
        )

    def note(self, thing: str, text: str, words: str) -> str:
        """Keep a thing's description, and merge it with another that has the same."""
        for other in self.described_by(text, words):
            if other != thing and self._may_be_one(thing, other):
                is_surer = self._things.is_loosely_named(thing) and not self._things.is_loosely_named(other)
                is_held = other in within(self._memory, PLAYER)
                thing = self._things.unite(*((other, thing) if is_surer or is_held else (thing, other)))
        self._writer.notes.add(thing, DESCRIBED, first_line(text))
        if (name := name_in(text, words)) and not is_a_place(name):
            self._things.add_alias(thing, name)
        return thing

    def withdraw(self, text: str) -> None:
        """A reply proves to be what the game says of anything, and so no sign of a thing."""
        notes = self._writer.notes
        for thing in notes.subjects(DESCRIBED, first_line(text)):
            if self._things.is_loosely_named(thing) and not notes.holds(thing, IS, PORTABLE):
                self._writer.beliefs.retract(thing, AT)

    def _alike(self, text: str) -> list[str]:
        is_a_description = judge(text) is Verdict.ANSWERED and not _OF_NO_THING.match(first_line(text))
        is_particular = is_a_description or _NAMED.search(text)
        return self._writer.notes.subjects(DESCRIBED, first_line(text)) if is_particular else []

    def _may_be_one(self, thing: str, other: str) -> bool:
        """A list names each thing once."""
        is_unsure = self._things.is_loosely_named(thing) or self._things.is_loosely_named(other)
        return is_unsure and not contrast(thing, other)
