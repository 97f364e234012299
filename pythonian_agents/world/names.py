"""What is in view, and which known thing or room some words mean."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from memory import atlas
from memory.core import ISA, Memory
from memory.graph import Facts
from memory.relations import AT, CARRIES, HAS_DOOR, IN, ON, PLAYER
from pythonian_agents.english.kinds import SYNONYMS
from pythonian_agents.english.noun_phrases import core, head
from pythonian_agents.english.text import without_article, words_of
from pythonian_agents.world.marks import ALIAS, SAME_AS

_EPITHETS = re.compile(r"^(?:(?:stolen|lost|hidden|missing|legendary|fabled|famous|precious|priceless) )+")

Fit = Callable[[str, str], bool]
"""One way in which some words may fit a name. Both are in lower case."""


def contents(beliefs: Facts, holder: str) -> list[str]:
    """What lies in a room, is in or on a thing, or is carried by the player."""
    if holder == PLAYER:
        return beliefs.objects(PLAYER, CARRIES)
    return [thing for where in (AT, IN, ON) for thing in beliefs.subjects(where, holder) if thing != PLAYER]


def within(memory: Memory, holder: str, facts: Facts | None = None) -> list[str]:
    """A holder's contents, at any depth."""
    beliefs = memory.beliefs if facts is None else facts
    found = contents(beliefs, holder)
    for outer in found:
        found += [thing for thing in contents(beliefs, outer) if thing not in found]
    return found


def in_view(memory: Memory, facts: Facts | None = None) -> list[str]:
    """What the player carries, then what is believed to be in the room, then its doors."""
    facts = memory.beliefs if facts is None else facts
    room = atlas.location(facts)
    around = within(memory, room, facts) + facts.objects(room, HAS_DOOR) if room else []
    return list(dict.fromkeys(within(memory, PLAYER, facts) + around))


def kept_name(beliefs: Facts, name: str) -> str:
    """The name itself, unless it was given up when two things turned out to be one."""
    former = {name}
    while (kept := beliefs.value(name, SAME_AS)) and kept not in former:
        former.add(name := kept)
    return name


def is_known(memory: Memory, name: str) -> bool:
    return bool(memory.kind(name) or atlas.holder(memory.beliefs, name))


def exact(words: str, name: str) -> bool:
    return words == name


def plural(words: str, name: str) -> bool:
    return words in (f"{name}s", f"{name}es") or name == f"{words}s"


@lru_cache(maxsize=16384)
def shorter(words: str, name: str) -> bool:
    """As "key" or "the brass one" is to "brass key"."""
    *said, last = words_of(words) or [""]
    own = words_of(name)
    if last == "one":
        return set(said) < set(own)
    return {*said, last} <= set(own) and (head(words) == head(name) or last == own[-1])


def longer(words: str, name: str) -> bool:
    """As "oak chest upstairs" is to "oak chest". "Brass key" may be another thing than "key"."""
    return " " in name and (words.startswith(f"{name} ") or words.endswith(f" {name}"))


@lru_cache(maxsize=16384)
def partial(words: str, name: str) -> bool:
    """As "brass" is to "brass key": a game's parser takes any of a name's words, in any order."""
    said = set(words_of(words))
    return said <= set(words_of(name)) and not said.isdisjoint(words_of(" ".join(core(name))))


def could_mean(
    memory: Memory,
    words: str,
    among: Iterable[str] | None = None,
    fits: Sequence[Fit] = (exact, plural, shorter, longer, partial),
) -> list[str]:
    """Every name that the words fit in the first of these ways that fits any, of all known or `among` some.

    Namesakes, such as "box" and "box (2)", fit the same words.
    """
    names = [name for name, _, _ in memory.notes.match(None, ISA)] if among is None else among
    worded = [(name, memory.words(name).lower()) for name in names]
    if aliases := memory.notes.match(None, ALIAS):
        known = {name for name, _ in worded}
        worded += [(name, alias) for name, _, alias in aliases if name in known]
    forms = _forms(" ".join(words.lower().split()))
    for fit in fits:
        for form in forms:
            if found := [name for name, own in worded if form == name or fit(form, own)]:
                return list(dict.fromkeys(found))
    return []


def meant(memory: Memory, words: str, *, loose: bool, rooms: bool = True) -> str:
    """The name that the words stand for, or the words themselves if it may be yet to be seen.

    Only `loose` words may leave part of a name out, for "the key" may be another thing than the brass key.
    """
    forms = [words, words.removesuffix("s"), words.removesuffix("es")]
    if loose and memory.kind(words.removesuffix(" door")) == "container":
        forms.append(words.removesuffix(" door"))
    known = next((form for form in forms if is_known(memory, form)), None)
    return known or (_nearest(memory, words, rooms) if loose else words)


def _nearest(memory: Memory, words: str, rooms: bool) -> str:
    names = [name for name, _, kind in memory.notes.match(None, ISA) if rooms or kind != "room"]
    fitting = could_mean(memory, words, names, (exact, shorter, longer))
    here = [name for name in fitting if atlas.room_of(memory.beliefs, name) == memory.location]
    return next(iter(here or fitting), words)


@lru_cache(maxsize=4096)
def _forms(words: str) -> list[str]:
    """The words as given, then other ways to say the same."""
    bare = _EPITHETS.sub("", without_article(words))
    synonyms = [other for group in SYNONYMS if bare in group for other in sorted(group)]
    return list(dict.fromkeys([words, without_article(words), bare, *synonyms]))
