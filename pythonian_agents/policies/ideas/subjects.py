"""The things, sure and guessed, that a command could name."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from memory.core import Memory
from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER
from pythonian_agents.domains.fiction.guesses import DISMISSES, MENTIONS, POINTS_OUT, TOUCHES_ON
from pythonian_agents.domains.fiction.rooms import LOOKS
from pythonian_agents.domains.fiction.things import LISTED, PORTABLE, typed
from pythonian_agents.english.commands import direction_of
from pythonian_agents.english.lexicon import FUNCTION_WORDS
from pythonian_agents.english.noun_phrases import core, head, may_be_noun
from pythonian_agents.english.traits import traits
from pythonian_agents.english.wordnet.noun_traits import likely_traits
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.experience.odds import NOUNS_TRIED
from pythonian_agents.policies.ideas.fitted import NOUNS, STEM, Features, band, crossed
from pythonian_agents.policies.ideas.idea import NEVER
from pythonian_agents.policies.ideas.priors import ALIVE, HELD, LIKELY
from pythonian_agents.world.attempts import ANYWHERE
from pythonian_agents.world.marks import FIXED, MARKED

GUESS = "guess"
"""Begins the name of each feature that bears on whether a guessed noun is a thing at all."""

_SET_APART = (HELD, PORTABLE, LISTED)
_PROMINENCE = {TOUCHES_ON: "touched on", MENTIONS: "mentioned", POINTS_OUT: "pointed out"}


class Subject(NamedTuple):
    name: str
    typed: str
    kinds: tuple[str, ...]
    standing: str
    """How the game has presented it: held, portable, fixed, listed, or its prominence in prose."""
    doubts: Features = ()
    """For a noun that the game has not yet shown to be a thing."""
    description: str = ""


def carried(memory: Memory, experience: Experience) -> list[Subject]:
    return known(memory, experience, ANYWHERE, memory.beliefs.objects(PLAYER, CARRIES), HELD)


def known(
    memory: Memory, experience: Experience, room: str, things: list[str], standing: str = ""
) -> list[Subject]:
    # A name must not depend on where the player is, since a room's ideas are kept while it is away.
    subjects, near = [], [*things, *memory.beliefs.objects(PLAYER, CARRIES)]
    for thing in things:
        if words := _sayable(memory, experience, room, thing, typed(memory, thing, near)):
            kinds = _kinds(experience, thing) or _kinds(experience, words)
            kinds += ("valuable",) * ("valuable" not in kinds and experience.clues.is_treasure(thing))
            description = experience.clues.description_of(room, words)
            subjects.append(
                Subject(thing, words, kinds, standing or _standing(memory, thing), (), description)
            )
    return subjects


def _sayable(memory: Memory, experience: Experience, room: str, thing: str, words: str | None) -> str | None:
    """The words, or else the noun alone, unless the parser has missed them since the thing was seen here."""
    for each in (words, words.rpartition(" ")[2]) if words else ():
        missed = experience.vocabulary.missed.get((room, each))
        if missed is None or missed < max(experience.life.began, placed_at(memory, thing)):
            return each
    return None


def placed_at(memory: Memory, thing: str) -> int:
    """The step since which a thing has been believed to be where it is."""
    beliefs = memory.beliefs
    places = [fact for kind in (AT, IN, ON) for fact in beliefs.match(thing, kind)]
    places += beliefs.match(PLAYER, CARRIES, thing)
    return max((beliefs.spans(fact)[-1].since for fact in places), default=NEVER)


def _kinds(experience: Experience, name: str) -> tuple[str, ...]:
    kinds = traits(name)
    if kinds or head(name) in experience.clues.animate:
        return kinds or ("person",)
    return (*likely, LIKELY) if (likely := likely_traits(name)) else ()


def _standing(memory: Memory, thing: str) -> str:
    notes = memory.notes
    if notes.holds(thing, IS, PORTABLE):
        return PORTABLE
    if notes.holds(thing, MARKED, FIXED):
        return "fixed"
    if notes.holds(thing, IS, LISTED):
        return LISTED
    return _PROMINENCE[POINTS_OUT if notes.subjects(POINTS_OUT, thing) else MENTIONS]


def guessed(memory: Memory, experience: Experience, room: str, sure: list[Subject]) -> Iterator[Subject]:
    """The room's other nouns that the parser may yet take. One that it has described is in no doubt."""
    clues, vocabulary = experience.clues, experience.vocabulary
    settled = {word for subject in sure for word in (*core(subject.name), subject.typed)}
    settled.update(memory.notes.objects(room, DISMISSES), clues.names_of_carried)
    bare_nouns = {form for each in sure for form in (each.typed, each.typed.removesuffix("s"))}
    missing, found = clues.nouns_found.get(room, (0, 0))
    record: Features = (f"{GUESS}: {band(min(missing, 8))} missing here",)
    record += (f"{GUESS}: {min(found, 2)} found here",)
    record += experience.odds.grade(f"{GUESS}: guessing", NOUNS_TRIED)
    record += (f"{GUESS}: not among all",) * (clues.sweeps_list_scenery and room in clues.swept)
    phrases = {each: how for kind, how in _PROMINENCE.items() for each in memory.notes.objects(room, kind)}
    looks = " ".join(memory.notes.objects(room, LOOKS))
    for phrase, words, prominence in _shortest_names(tuple(phrases.items()), looks, tuple(clues.words[room])):
        called = " ".join(words)
        is_ruled_out = (room, called) in vocabulary.unseen or not vocabulary.unknown.isdisjoint(words)
        is_a_second_name = not bare_nouns.isdisjoint((words[-1], called.removesuffix("s")))
        if is_ruled_out or is_a_second_name or called in settled or settled.issuperset(words):
            continue
        kinds, description = _kinds(experience, phrase), clues.description_of(room, called)
        doubts = _doubts(words, kinds, prominence) + record
        doubts += (f"{GUESS}: missing in {band(min(experience.odds.missed[words[-1]], 4))} rooms",)
        doubts += (f"{GUESS}: not in the scene",) * (words[-1] not in clues.scenes[room])
        doubts += (f"{GUESS}: in the room's name",) * (words[-1] in room)
        doubts += (f"{GUESS}: named again",) * (looks.count(words[-1]) > 1)
        yield Subject(phrase, called, kinds, prominence, () if description else doubts, description)


def is_afar(experience: Experience, room: str, subject: Subject) -> bool:
    """Whether it is scenery that was first described in another room, and is dealt with there."""
    is_scenery = subject.standing not in _SET_APART and ALIVE.union(["door"]).isdisjoint(subject.kinds)
    return is_scenery and experience.clues.first_described_in.get(subject.description, room) != room


def distinct(subjects: list[Subject], besides: list[Subject]) -> Iterator[Subject]:
    """Without second names: of those that are described alike, the first that the game has set apart."""
    seen = {each.description for each in besides}
    for each in sorted(subjects, key=lambda each: each.standing not in _SET_APART):
        if each.standing in _SET_APART or not each.description or each.description not in seen:
            yield each
        seen.add(each.description)


@lru_cache(maxsize=1024)
def _shortest_names(
    phrases: tuple[tuple[str, str], ...], looks: str, said: tuple[str, ...]
) -> list[tuple[str, tuple[str, ...], str]]:
    """Each phrase, the fewest words that tell it from the others, and its prominence.

    A word that was `said` and names things in other stories counts too, however its sentence was read.
    """
    qualified = [head(phrase) for phrase, _ in phrases if " " in phrase]
    names = []
    for phrase, how in phrases:
        is_aside = how != _PROMINENCE[POINTS_OUT] and head(phrase) not in looks.lower()
        words = core(phrase)[-2 if qualified.count(head(phrase)) > 1 else -1 :]
        if not is_aside or words[-1] in said:
            names.append((phrase, words, "said in a reply" if is_aside else how))
    named = {word for phrase, _ in phrases for word in core(phrase)}
    return names + [(word, (word,), "a stray word") for word in said if word not in named and _may_name(word)]


@lru_cache(maxsize=16_384)
def _may_name(word: str) -> bool:
    is_usual = _commonness(word) != "rare" and may_be_noun(word) and not direction_of(word)
    return word not in FUNCTION_WORDS and (
        is_usual or bool(traits(word) or (likely_traits(word) and may_be_noun(word)))
    )


def _commonness(noun: str) -> str:
    return NOUNS.get(noun[:STEM]) or NOUNS.get(noun.removesuffix("s")[:STEM], "rare")


@lru_cache(maxsize=4096)
def _doubts(words: tuple[str, ...], kinds: tuple[str, ...], prominence: str) -> Features:
    noun = words[-1]
    signs = [
        prominence,
        f"{_commonness(noun)} noun",
        "of a kind" if kinds else "of no kind",
        f"{len(words)} words",
    ]
    signs += ["plural"] * noun.endswith("s")
    return *crossed(GUESS, *kinds), *(f"{GUESS}: {sign}" for sign in signs)
