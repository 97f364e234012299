"""Which commands to try next: a bandit with an arm for each template and kind of situation."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import chain, permutations
from random import Random
from typing import NamedTuple

from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.states import GroundCommand, Position, Thing
from pythonian_agents.policies.search.templates import TOPIC, Template

_MOST_REMEMBERED = 300_000


class Situation(Enum):
    """What a template is tried on. Each value: which things are in hand, and a factor on the chance."""

    ROOM = (), 1.0
    COMPANY = (), 0.1
    WORD = (), 0.5
    THING = (False,), 1.0
    CHANGED_THING = (False,), 0.3
    TOOL = (True,), 1.0
    CHANGED_TOOL = (True,), 0.3
    TOOL_IN_ROOM = (True,), 0.02
    THING_WITH_TOOL = (False, True), 1.0
    TOOL_ON_THING = (True, False), 1.0
    TWO_TOOLS = (True, True), 0.3
    TWO_THINGS = (False, False), 0.1

    __hash__ = object.__hash__  # Enum's own is written in Python.


_Case = tuple[Situation, Hashable, tuple[Thing, ...], str]
"""A kind of situation, what tells this one from others of the kind, its things, and its word."""
_PAIRINGS = {situation.value[0]: situation for situation in Situation if len(situation.value[0]) == 2}


class ThingInView(NamedTuple):
    thing: Thing
    held: bool
    wandering: bool
    identity: Hashable
    condition: Hashable
    """When this changes, the thing is worth trying again."""


@dataclass(slots=True, eq=False)
class Arm:
    """How one template has fared on one kind of situation."""

    text: str
    bit: int
    chance: float
    tries: int = 0
    finds: float = 0

    @property
    def mean_payoff(self) -> float:
        return (self.finds + 0.5) / (self.tries + 0.5 / self.chance)


class Probe(NamedTuple):
    arm: Arm
    key: int
    things: tuple[Thing, ...]
    word: str


class _Arms:
    """An arm for each template and situation, and which of them now pay well enough."""

    def __init__(self, templates: list[Template], neglected: set[str]) -> None:
        self._neglected = neglected
        self.arms = {situation: _arms_for(situation, templates) for situation in Situation}
        self.due = dict.fromkeys(Situation, 0)

    def __iter__(self) -> Iterator[Arm]:
        return chain.from_iterable(self.arms.values())

    def review(self, threshold: float) -> None:
        for situation, arms in self.arms.items():
            self.due[situation] = sum(
                arm.bit
                for arm in arms
                if arm.mean_payoff * (tuning.OTHER_HALF_DISCOUNT if arm.text in self._neglected else 1)
                >= threshold
            )

    def probes(
        self, situation: Situation, among: int, key: int, things: tuple[Thing, ...], word: str
    ) -> list[Probe]:
        bits, probes = self.due[situation] & among, []
        while bit := bits & -bits:
            probes.append(Probe(self.arms[situation][bit.bit_length() - 1], key, things, word))
            bits ^= bit
        return probes


class TemplateBandit:
    def __init__(self, templates: list[Template], rng: Random, half: int | None) -> None:
        """Two workers would try the same long shots, so each may leave every other one to the other."""
        self._rng, templates = rng, list({each.text: each for each in templates}.values())
        long_shots = [each.text for each in templates if each.chance < tuning.LEAST_OBVIOUS_USE]
        neglected = set() if half is None else set(sorted(long_shots)[1 - half :: 2])
        self._first, self._again = _Arms(templates, neglected), _Arms(templates, neglected)
        self._after_news = _Arms(templates, neglected)
        """For commands on a thing to which something new has just happened, and commands on nothing."""
        self._tried: dict[int, int] = {}
        """For each situation, a bit for every template tried."""
        self._threshold = tuning.FIRST_THRESHOLD
        """The mean payoff that an arm needs. It sinks as the better ones run out."""
        self._visits = 0
        self._first_conditions: dict[Hashable, Hashable] = {}

    def draw(
        self,
        position: Position,
        subjects: list[ThingInView],
        words: Iterable[str],
        news: GroundCommand | None,
        *,
        retry: bool,
    ) -> list[Probe]:
        """One visit's probes, which now count as tried. `news` is the discovery that the visit follows up."""
        self._review()
        in_the_news = {each.thing for each in subjects if news and news.concerns(each.thing)}
        probes: list[Probe] = []
        for situation, circumstances, things, word in self._situations(position, subjects, words):
            key = hash((situation, circumstances))  # A tenth of the memory.
            tried = self._tried.get(key, 0)
            new = self._first.probes(situation, ~tried, key, things, word)
            probes += new
            if news and not (things and in_the_news.isdisjoint(things)):
                key = hash((key, news))
                done = self._tried.get(key, 0) | sum(probe.arm.bit for probe in new)
                probes += self._after_news.probes(situation, ~done, key, things, word)
            elif retry:
                probes += self._again.probes(situation, tried, key, things, word)
        return self._take_best(probes)

    def _take_best(self, probes: list[Probe]) -> list[Probe]:
        self._rng.shuffle(probes)
        probes.sort(key=lambda probe: -probe.arm.mean_payoff)
        del probes[5 * tuning.PROBES_A_VISIT :]
        self._threshold = max(
            self._threshold * math.exp(tuning.THRESHOLD_RATE * (len(probes) / tuning.PROBES_A_VISIT - 1)),
            1e-7,
        )
        for probe in probes:
            self._tried[probe.key] = self._tried.get(probe.key, 0) | probe.arm.bit
            probe.arm.tries += 1
        return probes

    def _review(self) -> None:
        self._visits += 1
        if self._visits % 8 != 1:
            return
        if len(self._tried) > _MOST_REMEMBERED:
            self._tried.clear()
        pooled: dict[str, Arm] = {}
        for arm in self._first:
            pool = pooled.setdefault(arm.text, Arm(arm.text, 0, arm.chance))
            pool.tries, pool.finds = pool.tries + arm.tries, pool.finds + arm.finds
        for first, again, after_news in zip(self._first, self._again, self._after_news, strict=True):
            pool = pooled[first.text]
            # A template that has found something is worth trying in other situations.
            first.chance = max(first.chance, 0.5 * pool.finds / (pool.tries + 50))
            again.chance, after_news.chance = tuning.RETRY_DISCOUNT * first.mean_payoff, pool.mean_payoff
        self._first.review(self._threshold)
        self._again.review(3 * self._threshold)
        self._after_news.review(2 * self._threshold)

    def _situations(
        self, position: Position, subjects: list[ThingInView], words: Iterable[str]
    ) -> Iterator[_Case]:
        yield Situation.ROOM, position, (), ""
        visitor = self._rng.choice([each.identity for each in subjects if each.wandering] or [None])
        tool = self._rng.choice([each.identity for each in subjects if each.held] or [None])
        yield Situation.COMPANY, (visitor, tool), (), ""
        for word in words if self._first.due[Situation.WORD] else ():
            yield Situation.WORD, (position, word), (), word
        yield from self._situations_of_things(position, subjects)

    def _situations_of_things(self, position: Position, subjects: list[ThingInView]) -> Iterator[_Case]:
        for thing, held, _, identity, condition in subjects:
            changed = self._first_conditions.setdefault((identity, held), condition) != condition
            if held:
                yield Situation.TOOL_IN_ROOM, (identity, position), (thing,), ""
                situation = Situation.CHANGED_TOOL if changed else Situation.TOOL
            else:
                situation = Situation.CHANGED_THING if changed else Situation.THING
            yield situation, (identity, condition), (thing,), ""
        for first, second in permutations(subjects, 2):
            circumstances = first.identity, second.identity, first.condition, second.condition
            yield _PAIRINGS[first.held, second.held], circumstances, (first.thing, second.thing), ""


def _arms_for(situation: Situation, templates: list[Template]) -> list[Arm]:
    in_hand, factor = situation.value
    arms: list[Arm] = []
    for text, wanted_in_hand, chance, _ in templates:
        takes_a_word_alone = TOPIC in text and not wanted_in_hand
        if len(wanted_in_hand) == len(in_hand) and takes_a_word_alone == (situation is Situation.WORD):
            awkward = any(wanted and not held for wanted, held in zip(wanted_in_hand, in_hand, strict=True))
            arms.append(Arm(text, 1 << len(arms), chance * factor * (tuning.TOOL_NOT_HELD if awkward else 1)))
    return arms
