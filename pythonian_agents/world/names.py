"""Which known thing or room some words mean."""

from __future__ import annotations

import re

from memory import atlas
from memory.core import ISA, Memory
from pythonian_agents.english import kinds as genre

_EPITHETS = re.compile(r"^(?:(?:stolen|lost|hidden|missing|legendary|fabled|famous|precious|priceless) )+")


def is_known(memory: Memory, name: str) -> bool:
    return bool(memory.kind(name) or atlas.holder(memory.beliefs, name))


def meant(memory: Memory, words: str, *, loose: bool, rooms: bool = True) -> str:
    """The name that the words stand for, or the words themselves if it may be yet to be seen.

    Only `loose` words may leave part of a name out, for "the key" may be another thing than the brass key.
    """
    if is_known(memory, words):
        return words
    forms = [words, words.removesuffix("s"), words.removesuffix("es")]
    if not loose:
        return next((form for form in forms if is_known(memory, form)), words)
    forms.append(_EPITHETS.sub("", words))
    forms += [other for group in genre.SYNONYMS if words in group for other in sorted(group)]
    if memory.kind(words.removesuffix(" door")) == "container":
        forms.append(words.removesuffix(" door"))
    if exact := next((form for form in forms if is_known(memory, form)), None):
        return exact
    names = [name for name, _, kind in memory.notes.match(None, ISA) if rooms or kind != "room"]
    fitting = [name for name in names if any(_describes(form, name) for form in forms)]
    here = [name for name in fitting if atlas.room_of(memory.beliefs, name) == memory.location]
    return next(iter(here or fitting), words)


def _describes(words: str, name: str) -> bool:
    own, said = name.split(), words.split()
    if said[-1:] == ["one"]:
        return set(said[:-1]) < set(own)
    # "The oak chest upstairs" says more than the name, and "the chest" less.
    says_more = len(own) > 1 and own in (said[: len(own)], said[-len(own) :])
    return says_more or (set(said) <= set(own) and genre.noun(words) in (genre.noun(name), own[-1]))
