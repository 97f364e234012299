"""The things, sure and guessed, that a command could name."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memory.core import Memory
from memory.relations import CARRIES, IS, PLAYER
from pythonian_agents.domains.fiction.guesses import DISMISSES, MENTIONS, POINTS_OUT, TOUCHES_ON
from pythonian_agents.domains.fiction.things import LISTED, typed
from pythonian_agents.english.noun_phrases import core, head
from pythonian_agents.english.traits import traits
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.weights import WEIGHTS

_SALIENCE = {
    TOUCHES_ON: WEIGHTS["salience.touched on"],
    MENTIONS: WEIGHTS["salience.mentioned"],
    POINTS_OUT: 1.0,
}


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
            kinds = traits(thing) + (("person",) if words in experience.clues.animate else ())
            kinds += ("valuable",) if thing in experience.clues.scoring else ()
            subjects.append(
                Subject(
                    thing,
                    words,
                    kinds,
                    1.0 if memory.notes.holds(thing, IS, LISTED) else WEIGHTS["salience.not listed"],
                )
            )
    return subjects


def guessed(memory: Memory, experience: Experience, room: str, sure: list[Subject]) -> Iterator[Subject]:
    """The room's guessed nouns that are not among the `sure` ones, and that the parser may yet take."""
    settled = {word for subject in sure for word in (*core(subject.name), subject.typed)}
    settled.update(memory.notes.objects(room, DISMISSES))
    missing, present = experience.clues.nouns_found.get(room, (0, 0))
    hit_rate = min(1.0, 2 * (present + 1.5) / (missing + present + 3))
    for phrase, words, salience in _nouns_of(memory, room):
        called, vocabulary = " ".join(words), experience.vocabulary
        is_ruled_out = (room, called) in vocabulary.unseen or not vocabulary.unknown.isdisjoint(words)
        if not is_ruled_out and called not in settled and not settled.issuperset(words):
            yield Subject(phrase, called, traits(phrase), _adjusted(salience, phrase, hit_rate), sure=False)


def _nouns_of(memory: Memory, room: str) -> Iterator[tuple[str, Sequence[str], float]]:
    """Each phrase, the fewest words that tell it from the others, and its salience."""
    found = {
        phrase: salience
        for kind, salience in _SALIENCE.items()
        for phrase in memory.notes.objects(room, kind)
    }
    qualified = [head(phrase) for phrase in found if " " in phrase]
    for phrase, salience in found.items():
        yield phrase, core(phrase)[-2 if qualified.count(head(phrase)) > 1 else -1 :], salience


def _adjusted(salience: float, phrase: str, hit_rate: float) -> float:
    if salience == 1:
        return salience
    if traits(phrase):
        return max(salience, WEIGHTS["salience.of a known kind"]) * hit_rate
    return salience * (hit_rate * WEIGHTS["salience.of no known kind"])
