"""The things, sure and guessed, that a command could name."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from memory.core import Memory
from memory.relations import CARRIES, IS, PLAYER
from pythonian_agents.domains.fiction.guesses import DISMISSES, MENTIONS, POINTS_OUT, TOUCHES_ON
from pythonian_agents.domains.fiction.things import LISTED, typed
from pythonian_agents.english.noun_phrases import core, head
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.lexicon import traits

_SALIENCE = {TOUCHES_ON: 0.2, MENTIONS: 0.6, POINTS_OUT: 1.0}


class Subject(NamedTuple):
    name: str
    typed: str
    kinds: tuple[str, ...]
    salience: float = 1.0
    """1 for what the game itself draws attention to."""
    sure: bool = True
    """The game has shown that it is a thing."""


def carried(memory: Memory, experience: Experience) -> list[Subject]:
    return known(memory, experience, memory.beliefs.objects(PLAYER, CARRIES))


def known(memory: Memory, experience: Experience, things: list[str]) -> list[Subject]:
    subjects = []
    for thing in things:
        if words := typed(memory, thing):
            kinds = traits(thing) + (("person",) if words in experience.lore.animate else ())
            kinds += ("valuable",) if thing in experience.lore.prized else ()
            subjects.append(
                Subject(thing, words, kinds, 1.0 if memory.notes.holds(thing, IS, LISTED) else 0.7)
            )
    return subjects


def guessed(memory: Memory, experience: Experience, room: str, sure: list[Subject]) -> Iterator[Subject]:
    """The room's guessed nouns that are not among the `sure` ones, and that the parser may yet take."""
    notes = memory.notes
    settled = {word for subject in sure for word in (*core(subject.name), subject.typed)}
    settled.update(notes.objects(room, DISMISSES))
    found = {phrase: salience for kind, salience in _SALIENCE.items() for phrase in notes.objects(room, kind)}
    qualified = [head(phrase) for phrase in found if " " in phrase]
    missing, present = experience.lore.luck.get(room, (0, 0))
    luck = min(1.0, 2 * (present + 1.5) / (missing + present + 3))
    for phrase, salience in found.items():
        words = core(phrase)[-2:] if qualified.count(head(phrase)) > 1 else core(phrase)[-1:]
        called = " ".join(words)
        ruled_out = (
            room,
            called,
        ) in experience.vocabulary.unseen or not experience.vocabulary.unknown.isdisjoint(words)
        if not ruled_out and called not in settled and not settled.issuperset(words):
            kinds = traits(phrase)
            share = 1.0 if salience == 1 else luck * (1.0 if kinds else 0.6)
            yield Subject(phrase, called, kinds, max(salience, 0.4 * bool(kinds)) * share, sure=False)
