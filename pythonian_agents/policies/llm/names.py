"""A model's words for things and relations, merged with those that the graph already uses."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from memory import atlas
from memory.core import Memory
from memory.index import Triplet
from memory.relations import AT, CARRIES, HAS_EXIT, IN, IS, ON, OPPOSITE, PLAYER, UNLOCKS

_LONGEST_NAME = 80
_ARTICLE = re.compile(r"^(?:the|an?|some|your|my) ")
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


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def plain(words: str) -> str:
    return _ARTICLE.sub("", " ".join(words.lower().replace("_", " ").split()).strip(".")).strip()


def in_view(memory: Memory) -> list[str]:
    """The player's room and what is believed to be in it or in hand."""
    beliefs, room = memory.beliefs, memory.location
    seen = dict.fromkeys([room] if room else [])
    holders = [*seen, *beliefs.objects(PLAYER, CARRIES)]
    for holder in holders:
        seen[holder] = None
        inside = (thing for relation in (AT, IN, ON) for thing in beliefs.subjects(relation, holder))
        holders += [thing for thing in inside if thing not in seen and thing != PLAYER]
    if room:
        seen |= dict.fromkeys(filter(None, (atlas.door(beliefs, room, way) for way in OPPOSITE)))
    return list(seen)


class Names:
    def __init__(self, memory: Memory, text: str = "") -> None:
        """`text` is what the model was speaking of."""
        self._memory = memory
        self._text = f" {' '.join(words_of(text))} "
        self._in_view = in_view(memory)

    def is_said(self, words: str) -> bool:
        return f" {' '.join(words_of(words))} " in self._text

    def is_mentioned(self, name: str) -> bool:
        """Whether the text has the name's noun, with whatever adjectives."""
        return any(map(self.is_said, words_of(name)[-1:]))

    def is_known(self, name: str) -> bool:
        return name == PLAYER or name in self._memory.names

    def merge(self, words: str) -> str:
        """The known name that the words can only mean, or else a new one."""
        name = plain(words)
        if name in _SELF:
            return PLAYER
        # Namesakes share their words, and the one in view is meant.
        if here := [known for known in self._in_view if self._memory.words(known).lower() == name]:
            return here[0]
        for form in words.lower(), name, name.removesuffix("s"), f"{name}s":
            if form in self._memory.names:
                return form
        things = (known for known in self._memory.names if name in known and self._memory.kind(known))
        return _only_longer(name, self._in_view) or _only_longer(name, things) or self._shorter(name) or name

    def room(self, words: str, rooms: Collection[str]) -> str | None:
        """The first of `rooms` that the words mean."""
        name = plain(words)
        exact = (room for room in rooms if name in (plain(room), plain(self._memory.words(room))))
        return next(exact, None) or _only_longer(name, rooms)

    def fact(self, subject: str, relation: str, object_: str) -> Triplet | None:
        """A model's triplet in the graph's words; None if it says nothing."""
        relation = _COPULA.sub("", " ".join(words_of(relation)))
        if relation in _CONVERSES:
            subject, relation, object_ = object_, _CONVERSES[relation], subject
        relation = _SYNONYMS.get(relation, relation)
        subject = self.merge(subject)
        object_ = plain(object_) if relation in (IS, HAS_EXIT) else self.merge(object_)
        if subject == PLAYER and relation in ("has", "holds"):
            relation = CARRIES
        elif relation in (IN, ON, AT) and object_ in (PLAYER, "inventory"):
            subject, relation, object_ = PLAYER, CARRIES, subject
        elif relation in (IN, ON) and (subject == PLAYER or self._memory.kind(object_) == "room"):
            relation = AT
        fact = Triplet(subject, relation, object_)
        says_something = subject != object_ and all(words_of(p) and len(p) <= _LONGEST_NAME for p in fact)
        return fact if says_something else None

    def _shorter(self, name: str) -> str | None:
        """The thing in view that a model has added its own adjectives to."""
        if self.is_said(name):
            return None
        return _only([known for known in self._in_view if name.endswith(f" {known}")])


def _only_longer(name: str, names: Iterable[str]) -> str | None:
    """The one name that ends in this one, as "red apple" ends in "apple"."""
    return _only([known for known in names if known.endswith(f" {name}")])


def _only(names: list[str]) -> str | None:
    return names[0] if len(names) == 1 else None
