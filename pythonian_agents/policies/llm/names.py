"""A model's words for things and relations, merged with those that the graph already uses."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from memory.core import Memory
from memory.index import Triplet
from memory.relations import AT, CARRIES, HAS_EXIT, IN, IS, ON, PLAYER, UNLOCKS
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import ends_with, without_article, words_of
from pythonian_agents.world.names import Fit, could_mean, exact, in_view, shorter

_LONGEST_NAME = 80
_COPULA = re.compile(r"^(?:is|are) (?:(?:located|lying|placed) )?|^located ")
_SELF = {"you", "i", "me", "yourself", "myself", PLAYER}
_SYNONYMS = {
    **dict.fromkeys(("inside", "inside of", "within"), IN),
    **dict.fromkeys(("upon", "on top of", "lies on"), ON),
    **dict.fromkeys(("carrying", "holding", "took"), CARRIES),
    **dict.fromkeys(("are", "state", "has state"), IS),
    **dict.fromkeys(("exit", "has an exit", "has exit to"), HAS_EXIT),
    **dict.fromkeys(("unlock", "can unlock"), UNLOCKS),
}
_CONVERSES = {"contains": IN, "supports": ON, "unlocked by": UNLOCKS}


def plain(words: str) -> str:
    return without_article(" ".join(words.lower().replace("_", " ").split()).strip(".")).strip()


def surroundings(memory: Memory) -> list[str]:
    """The player's room and what is in view."""
    return [*filter(None, [memory.location]), *in_view(memory)]


class ModelNames:
    def __init__(self, memory: Memory, text: str = "") -> None:
        """`text` is what the model was speaking of."""
        self._memory = memory
        self._text = f" {' '.join(words_of(text))} "
        self._in_view = surroundings(memory)

    def is_said(self, words: str) -> bool:
        return f" {' '.join(words_of(words))} " in self._text

    def is_mentioned(self, name: str) -> bool:
        """Whether the text has the name's noun, with whatever adjectives."""
        return any(map(self.is_said, {head(name), *words_of(name)[-1:]}))

    def is_known(self, name: str) -> bool:
        return name == PLAYER or name in self._memory.names

    def merge(self, words: str) -> str:
        """The known name that the words can only mean, or else a new one."""
        name = plain(words)
        if name in _SELF:
            return PLAYER
        # Namesakes share their words, and the one in view is meant.
        if here := could_mean(self._memory, name, self._in_view, (exact,)):
            return here[0]
        for form in words.lower(), name, name.removesuffix("s"), f"{name}s":
            if form in self._memory.names:
                return form
        # A model may leave adjectives out, or add its own to a name that the text gave without them.
        only = self._only(name, self._in_view, shorter) or self._only(name, None, shorter)
        return only or (not self.is_said(name) and self._only(name, self._in_view, ends_with)) or name

    def room(self, words: str, rooms: Collection[str]) -> str | None:
        """The first of `rooms` that the words mean."""
        same = could_mean(self._memory, plain(words), rooms, (lambda said, name: said == plain(name),))
        return same[0] if same else self._only(plain(words), rooms, shorter)

    def fact(self, subject: str, relation: str, object_: str) -> Triplet | None:
        """A model's triplet in the graph's words; None if it says nothing."""
        relation = _COPULA.sub("", " ".join(words_of(relation)))
        if relation in _CONVERSES:
            subject, relation, object_ = object_, _CONVERSES[relation], subject
        relation = _SYNONYMS.get(relation, relation)
        subject = self.merge(subject)
        object_ = plain(object_) if relation in (IS, HAS_EXIT) else self.merge(object_)
        fact = self._placed(Triplet(subject, relation, object_))
        is_worded = all(words_of(part) and len(part) <= _LONGEST_NAME for part in fact)
        return fact if is_worded and subject != object_ else None

    def _placed(self, fact: Triplet) -> Triplet:
        """With the graph's relation for being in hand or in a room."""
        subject, relation, object_ = fact
        if subject == PLAYER and relation in ("has", "holds"):
            return Triplet(PLAYER, CARRIES, object_)
        if relation in (IN, ON, AT) and object_ in (PLAYER, "inventory"):
            return Triplet(PLAYER, CARRIES, subject)
        if relation in (IN, ON) and (subject == PLAYER or self._memory.kind(object_) == "room"):
            return Triplet(subject, AT, object_)
        return fact

    def _only(self, words: str, among: Iterable[str] | None, fit: Fit) -> str | None:
        found = could_mean(self._memory, words, among, (fit,))
        return found[0] if len(found) == 1 else None
