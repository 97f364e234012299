"""Ideas for handling the things in a room, alone and in pairs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, product

from memory.core import Memory
from memory.relations import HAS_DOOR
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.domains.fiction.things import LISTED, PORTABLE
from pythonian_agents.english.noun_phrases import core, head
from pythonian_agents.english.text import words_of
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.fitted import band, crossed
from pythonian_agents.policies.ideas.idea import NEVER, Idea, idea
from pythonian_agents.policies.ideas.one_thing import ideas_for
from pythonian_agents.policies.ideas.priors import ALIVE, CODE_ENTRIES, CONTROLS, pairings
from pythonian_agents.policies.ideas.subjects import Subject, distinct, guessed, is_afar, known
from pythonian_agents.world.names import within

HOSTILE = "it is hostile"

_MOST_TOPICS, _MOST_CODES = 40, 4
_LIKE_TREASURE, _LIKE_ANY_THING = 0.9, 0.05
"""The value of leaving a thing where another has scored. Too few stories do this for a fit."""
_ONCE_LOADED, _AFTER_SCORING, _AFTER_ANOTHER = 0.9, 0.2, 0.03
"""The same for working a control again. The first is more than that of taking back what was put in."""
_A_CODE = 0.15
"""The same for entering a number or a password that the text has given."""
_CONTROL_KINDS = frozenset(("button", "lever", "wheel", "machine"))


class Surroundings:
    """What there is to handle in one room."""

    def __init__(self, memory: Memory, experience: Experience, room: str, tools: list[Subject]) -> None:
        self._memory, self._experience, self._room, self._tools = memory, experience, room, tools
        here = dict.fromkeys([*within(memory, room), *memory.beliefs.objects(room, HAS_DOOR)])
        things = known(memory, experience, room, list(here))
        subjects = [*things, *guessed(memory, experience, room, things + tools)]
        subjects = list(distinct([each for each in subjects if not is_afar(experience, room, each)], tools))
        self.things = [each for each in subjects if not each.doubts]
        self._guesses = [each for each in subjects if each.doubts]

    def ideas(self) -> Iterator[Idea]:
        return chain.from_iterable(self._groups())

    def _groups(self) -> Iterator[Iterable[Idea]]:
        experience, tools = self._experience, tuple(self._tools)
        yield self._taking()
        yield self._fighting()
        for guess in self._guesses:
            yield ideas_for(self._memory, experience, self._room, guess, self._tools)
        for thing in self.things:
            ideas = ideas_for(self._memory, experience, self._room, thing, self._tools)
            # Whether to take it again depends on how it came to be here.
            taking = f"take {thing.typed}" * (thing.standing == PORTABLE)
            yield (each for each in ideas if each.command != taking)
            yield _pairs(tools, thing)
            yield self._called_for(thing)
            yield self._controls(thing)
            yield self._codes(thing)

    def _controls(self, thing: Subject) -> Iterator[Idea]:
        """What a control does can depend on the rest of the world."""
        life = self._experience.life
        for verb in () if _CONTROL_KINDS.isdisjoint(thing.kinds) else CONTROLS:
            command = f"{verb} {thing.typed}"
            trial = self._experience.trial(self._room, command)
            if (loaded := life.loaded.get(self._room)) and (not trial or trial.survived):
                yield Idea(command, _ONCE_LOADED, "what was put in may make it work", renewed=loaded)
            if trial and trial.survived and life.scored:
                yield Idea(command, _AFTER_SCORING, "what scored may make it work", renewed=life.scored)
            if trial and trial.verdict is Verdict.DULL and life.operated > trial.step:
                yield Idea(command, _AFTER_ANOTHER, "another control may make it work", renewed=life.operated)

    def _codes(self, thing: Subject) -> Iterator[Idea]:
        codes = list(self._experience.clues.codes)[-_MOST_CODES:]
        for kind in filter(CODE_ENTRIES.__contains__, thing.kinds if codes else ()):
            for entry, code in product(CODE_ENTRIES[kind], codes):
                value = _A_CODE / len(codes)
                yield Idea(entry.format(thing=thing.typed, code=code), value, "it may be the code")

    def _fighting(self) -> Iterator[Idea]:
        experience = self._experience
        for attacker in experience.clues.attackers.get(self._room, ()):
            if experience.vocabulary.unseen.get((self._room, attacker), NEVER) < experience.life.began:
                for tool in self._tools:
                    if "weapon" in tool.kinds:
                        yield Idea(f"attack {attacker} with {tool.typed}", 1.0, HOSTILE)

    def _taking(self) -> Iterator[Idea]:
        life = self._experience.life
        burden = ("hands have been full",) * bool(life.overloaded)
        clues = self._experience.clues
        is_home = clues.worth_of_a_deposit(self._room) > 0
        loose = [
            thing
            for thing in self.things
            if thing.name not in life.given_up
            or (
                clues.is_treasure(thing.name)
                and not is_home
                and not life.overloaded
                and self._room in clues.homes
            )
        ]
        if len(loose) == len(self.things):
            standings = [each.standing for each in loose + self._guesses]
            counts = [f"take all: {min(standings.count(each), 2)} {each}" for each in (LISTED, PORTABLE)]
            counts.append(f"take all: {min(standings.count('pointed out'), 2)} pointed out")
            counts += ["take all: lists scenery"] * self._experience.clues.sweeps_list_scenery
            yield idea("take all", "there may be things to take", "take all", *counts, *burden)
        for thing in loose:
            trial = self._experience.trial(self._room, command := f"take {thing.typed}")
            if thing.standing == PORTABLE or (trial and trial.verdict is Verdict.OVERLOADED):
                renewed = max(life.lightened, life.began)
                yield idea(command, "it can be carried", "state", "was carried", *burden, renewed=renewed)

    def _called_for(self, other: Subject) -> Iterator[Idea]:
        """Pairs that this game has given a reason for."""
        clues = self._experience.clues
        if "person" in other.kinds:
            yield from self._questions(other.typed)
        for tool in self._tools:
            for verb, _, preposition, indirect in clues.rewarded:
                if indirect == other.typed and verb in ("put", "give"):
                    value = _LIKE_TREASURE if "valuable" in tool.kinds else _LIKE_ANY_THING
                    yield Idea(f"{verb} {tool.typed} {preposition} {indirect}", value, "the like has scored")

    def _questions(self, person: str) -> Iterator[Idea]:
        heard = list(self._experience.clues.topics.items())
        topics = dict(heard[: _MOST_TOPICS // 4] + heard[-_MOST_TOPICS:])
        topics |= dict.fromkeys((head(each.name) for each in self.things if each.description), "is here")
        for thing in self.things:
            if thing.typed != person and ALIVE.isdisjoint(thing.kinds):
                yield idea(
                    f"ask {person} for {thing.typed}",
                    "it may be theirs",
                    *crossed("a request", thing.standing),
                )
        for topic, why in topics.items():
            yield idea(f"ask {person} about {topic}", "people know things", "a question", f"topic {why}")


@lru_cache(maxsize=64)
def pairs_in_hand(tools: tuple[Subject, ...]) -> list[Idea]:
    """Only those that suit each other."""
    pairs = (each for other in tools for each in _pairs(tuple(t for t in tools if t != other), other))
    return [each for each in pairs if "suited pair" in each.features]


@lru_cache(maxsize=1024)
def _pairs(tools: tuple[Subject, ...], other: Subject) -> list[Idea]:
    return [each for tool in tools for each in _pair(tool, other, band(min(len(tools), 8)))]


@lru_cache(maxsize=8192)
def _pair(tool: Subject, other: Subject, tools: str) -> list[Idea]:
    marks = [f"two things | {other.standing}", f"two things | one of {tools} carried"]
    is_told_of = head(tool.name) in words_of(other.description) or head(other.name) in words_of(
        tool.description
    )
    marks += ["two things, and one tells of the other"] * is_told_of
    marks += ["two things with a word in common"] * (not {*core(tool.name)}.isdisjoint(core(other.name)))
    # A light that is given or put away on a whim may be gone for good.
    return [
        idea(template.format(tool=tool.typed, other=other.typed), "they may go together", *features, *marks)
        for template, features in pairings(tool.kinds, other.kinds).items()
        if not ("light" in tool.kinds and template.startswith(("give", "throw", "put")))
    ]
