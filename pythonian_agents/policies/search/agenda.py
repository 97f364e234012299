"""Which commands to try next: those new to a state's things and room, by how their kind has fared."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import chain, permutations
from random import Random
from typing import NamedTuple

from pythonian_agents.policies.search.states import Command, Spot, Thing
from pythonian_agents.policies.search.templates import TOPIC, Template

_PROBES_A_VISIT = 30
_MOST_REMEMBERED = 300_000


class Occasion(Enum):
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


_PAIRINGS = {occasion.value[0]: occasion for occasion in Occasion if len(occasion.value[0]) == 2}


class Subject(NamedTuple):
    thing: Thing
    held: bool
    restless: bool
    identity: Hashable
    condition: Hashable
    """When this changes, the thing is worth trying again."""


@dataclass(slots=True, eq=False)
class Trial:
    """How one template has fared on one kind of occasion."""

    text: str
    bit: int
    chance: float
    tries: int = 0
    finds: float = 0

    @property
    def promise(self) -> float:
        return (self.finds + 0.5) / (self.tries + 0.5 / self.chance)


class Probe(NamedTuple):
    trial: Trial
    key: int
    things: tuple[Thing, ...]
    word: str


class _Ledger:
    """A trial for each template and occasion, and which of them now promise enough."""

    def __init__(self, templates: list[Template]) -> None:
        self.trials = {occasion: _trials_for(occasion, templates) for occasion in Occasion}
        self.due = dict.fromkeys(Occasion, 0)

    def __iter__(self) -> Iterator[Trial]:
        return chain.from_iterable(self.trials.values())

    def review(self, threshold: float) -> None:
        for occasion, trials in self.trials.items():
            self.due[occasion] = sum(trial.bit for trial in trials if trial.promise >= threshold)

    def probes(
        self, occasion: Occasion, among: int, key: int, things: tuple[Thing, ...], word: str
    ) -> list[Probe]:
        bits, probes = self.due[occasion] & among, []
        while bit := bits & -bits:
            probes.append(Probe(self.trials[occasion][bit.bit_length() - 1], key, things, word))
            bits ^= bit
        return probes


class Agenda:
    def __init__(self, templates: list[Template], chance: Random) -> None:
        self._chance = chance
        self._first, self._again = _Ledger(templates), _Ledger(templates)
        self._after_news = _Ledger(templates)
        """For commands on a thing to which something new has just happened, and commands on nothing."""
        self._tried: dict[int, int] = {}
        """For each occasion, a bit for every template tried."""
        self._threshold = 0.05
        """The promise that a trial needs. It sinks as the better ones run out."""
        self._visits = 0
        self._first_conditions: dict[Hashable, Hashable] = {}

    def draw(
        self, spot: Spot, subjects: list[Subject], words: Iterable[str], news: Command | None, *, retry: bool
    ) -> list[Probe]:
        """One visit's probes, which now count as tried. `news` is the discovery that the visit follows up."""
        if self._visits % 8 == 0:
            self._review()
        self._visits += 1
        in_the_news = {each.thing for each in subjects if news and news.concerns(each.thing)}
        probes: list[Probe] = []
        for occasion, circumstances, things, word in self._occasions(spot, subjects, words):
            key = hash((id(occasion), circumstances))  # A tenth of the memory.
            tried = self._tried.get(key, 0)
            new = self._first.probes(occasion, ~tried, key, things, word)
            probes += new
            if news and not (things and in_the_news.isdisjoint(things)):
                key = hash((key, news))
                done = self._tried.get(key, 0) | sum(probe.trial.bit for probe in new)
                probes += self._after_news.probes(occasion, ~done, key, things, word)
            elif retry:
                probes += self._again.probes(occasion, tried, key, things, word)
        self._chance.shuffle(probes)
        probes.sort(key=lambda probe: -probe.trial.promise)
        del probes[5 * _PROBES_A_VISIT :]
        self._threshold = max(self._threshold * math.exp(0.02 * (len(probes) / _PROBES_A_VISIT - 1)), 1e-7)
        for probe in probes:
            self._tried[probe.key] = self._tried.get(probe.key, 0) | probe.trial.bit
            probe.trial.tries += 1
        return probes

    def _review(self) -> None:
        if len(self._tried) > _MOST_REMEMBERED:
            self._tried.clear()
        pooled: dict[str, Trial] = {}
        for trial in self._first:
            pool = pooled.setdefault(trial.text, Trial(trial.text, 0, trial.chance))
            pool.tries, pool.finds = pool.tries + trial.tries, pool.finds + trial.finds
        for first, again, after_news in zip(self._first, self._again, self._after_news, strict=True):
            pool = pooled[first.text]
            # A template that has found something deserves a hearing on other occasions.
            first.chance = max(first.chance, 0.5 * pool.finds / (pool.tries + 50))
            again.chance, after_news.chance = 0.3 * first.promise, pool.promise
        self._first.review(self._threshold)
        self._again.review(3 * self._threshold)
        self._after_news.review(2 * self._threshold)

    def _occasions(
        self, spot: Spot, subjects: list[Subject], words: Iterable[str]
    ) -> Iterator[tuple[Occasion, Hashable, tuple[Thing, ...], str]]:
        yield Occasion.ROOM, spot, (), ""
        visitor = self._chance.choice([each.identity for each in subjects if each.restless] or [None])
        tool = self._chance.choice([each.identity for each in subjects if each.held] or [None])
        yield Occasion.COMPANY, (visitor, tool), (), ""
        for word in words if self._first.due[Occasion.WORD] else ():
            yield Occasion.WORD, (spot, word), (), word
        for thing, held, _, identity, condition in subjects:
            changed = self._first_conditions.setdefault((identity, held), condition) != condition
            if held:
                yield Occasion.TOOL_IN_ROOM, (identity, spot), (thing,), ""
                occasion = Occasion.CHANGED_TOOL if changed else Occasion.TOOL
            else:
                occasion = Occasion.CHANGED_THING if changed else Occasion.THING
            yield occasion, (identity, condition), (thing,), ""
        for first, second in permutations(subjects, 2):
            circumstances = first.identity, second.identity, first.condition, second.condition
            yield _PAIRINGS[first.held, second.held], circumstances, (first.thing, second.thing), ""


def _trials_for(occasion: Occasion, templates: list[Template]) -> list[Trial]:
    in_hand, factor = occasion.value
    trials: list[Trial] = []
    for text, wanted_in_hand, chance in templates:
        takes_a_word_alone = TOPIC in text and not wanted_in_hand
        if len(wanted_in_hand) == len(in_hand) and takes_a_word_alone == (occasion is Occasion.WORD):
            awkward = any(wanted and not held for wanted, held in zip(wanted_in_hand, in_hand, strict=True))
            trials.append(Trial(text, 1 << len(trials), chance * factor * (0.1 if awkward else 1)))
    return trials
