"""The things that prose speaks of. The parser settles whether each is one; failing that, the wording."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from memory.relations import AT, IS, PLAYER
from pythonian_agents.domains.fiction.listings import is_a_place, sightings
from pythonian_agents.domains.fiction.things import LISTED, Things, is_concrete, is_handy
from pythonian_agents.english.descriptions import Phrase, holder_in, narration, phrases_in
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.names import within

Part = Literal["description", "paragraph", "reply"]
"""A room's first paragraph, a later one, or the reply to an action."""

SET_APART = "set apart"
"""Notes (thing, IS, SET_APART) where a room gave it a paragraph, as it will while the thing is there."""

_IN_PASSING = "spoken of in passing"
_UNSEEN = re.compile(
    r"\b(?:hear|heard|smell|remember|recall|imagine|dream|wearing|dressed|picture of|depict\w*|shows?)\b"
)
_LABEL = re.compile(r"^[^:.]{1,60}: (?=[A-Z])")
_MOST_SENTENCES = 24


class Mention(NamedTuple):
    phrase: Phrase
    sentence: str
    part: Part

    @property
    def is_pointed_out(self) -> bool:
        return self.part != "description" and bool(self.phrase.role) and self.phrase.is_new

    @property
    def is_laid_out(self) -> bool:
        """What a room brings in as lying there is not what the player holds, however like it."""
        return self.part != "reply" and self.phrase.is_new and bool(self.phrase.role)


@lru_cache(maxsize=1024)
def mentions_in(text: str, part: Part) -> list[Mention]:
    """But for those in lists, which need no guesswork."""
    lines = (line for line in text.splitlines() if not line.startswith("  ") or line.endswith("."))
    prose = "\n".join(_LABEL.sub("", line) for line in lines)
    return [
        Mention(phrase, sentence, part)
        for sentence in (_past_any_list(each, text) for each in narration(prose)[:_MOST_SENTENCES])
        for phrase in phrases_in(sentence)
        if not is_a_place(phrase.words)
    ]


def _past_any_list(sentence: str, text: str) -> str:
    if not any(sighting in sightings(text) for sighting in sightings(sentence)):
        return "" if sentence.endswith(":") else sentence
    more = sentence.partition(" here, and ")[2]
    return more and f"There is {more}"


def is_credible(mention: Mention) -> bool:
    """Whether the wording alone makes it likely that the thing is there. The noun tells most."""
    (words, role, is_new, has_article, is_real), sentence, part = mention
    if not is_real or _UNSEEN.search(sentence) or not (has_article or is_new):
        return False
    if not is_concrete(words):
        # A noun that no list knows may still be a thing, if a sentence of its own puts it there.
        is_placed = (role, part) == ("placed", "paragraph")
        return has_article and (
            is_placed or (is_new and part != "description" and role in ("placed", "found"))
        )
    if is_handy(words):
        # What can be carried off is seldom part of a room's description.
        return is_new or (bool(role) and part != "description")
    return bool(role)


def _is_lasting(mention: Mention) -> bool:
    words, role, is_new, _, _ = mention.phrase
    if mention.part == "reply":
        return is_new and role in ("placed", "found") and is_handy(words)
    return bool(role) and is_concrete(words)


class ProseThings:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._things, self._memory = writer, things, writer.memory

    def believe_the_credible(self, mentions: list[Mention]) -> None:
        for mention in mentions:
            words = mention.phrase.words
            if is_credible(mention) and not self._things.is_refused(words):
                near = self.candidates(mention)
                known = self._things.like(words, near)
                if not (known or mention.phrase.is_new):
                    known = self._things.meant_by(words, near)
                if not known and mention.part == "paragraph":
                    known = self._things.left_here(words, near, loose=False)
                thing = self.believe(mention, words, known)
                if _is_lasting(mention):
                    self._writer.notes.retract(thing, IS, _IN_PASSING)
                elif not known:
                    self._writer.notes.add(thing, IS, _IN_PASSING)

    def drop_the_unconfirmed(self) -> None:
        """What was only spoken of in passing is not counted on once the player has moved on."""
        for thing in self._writer.notes.subjects(IS, _IN_PASSING):
            if thing not in self._things.near:
                self._writer.notes.retract(thing, IS, _IN_PASSING)
                if not self._things.is_proven(thing):
                    self._writer.see_missing(thing)

    def believe(self, mention: Mention, words: str, known: str | None = None) -> str:
        """Prose says too little to move what is already in view."""
        thing = known or self._things.see(words, *self._place_of(mention), besides=self._things.near)
        if mention.is_pointed_out:
            self._writer.notes.add(thing, IS, LISTED)
        if mention.part == "paragraph" and mention.phrase.role and not known:
            self._writer.notes.add(thing, IS, SET_APART)
        return thing

    def candidates(self, mention: Mention) -> list[str]:
        """The things in view that a mention could be of."""
        carried = within(self._memory, PLAYER) if mention.is_laid_out else []
        return [thing for thing in self._things.near if thing not in carried]

    def _place_of(self, mention: Mention) -> tuple[str, str]:
        said = holder_in(mention.sentence) if mention.phrase.role == "placed" else None
        holder = said and not is_a_place(said[1]) and self._things.like(said[1], self.candidates(mention))
        return (said[0], holder) if said and holder else (AT, self._writer.here)
