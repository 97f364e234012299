"""Which commands to try next: those new to a state's things and room, by how their kind has fared."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import permutations
from random import Random
from typing import NamedTuple

from pythonian_agents.policies.search.states import Spot, Thing
from pythonian_agents.policies.search.templates import TOPIC, Template

_PROBES_A_VISIT = 40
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
    TWO_THINGS = (False, False), 0.05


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
    key: Hashable
    things: tuple[Thing, ...]
    word: str


class Agenda:
    def __init__(self, templates: list[Template], chance: Random) -> None:
        self._chance = chance
        self._trials = {occasion: _trials_for(occasion, templates) for occasion in Occasion}
        self._retrials = {occasion: _trials_for(occasion, templates) for occasion in Occasion}
        """The same, for commands that have been tried before in other circumstances."""
        self._due: dict[Occasion, int] = {}
        self._due_again: dict[Occasion, int] = {}
        self._retrying = False
        self._tried: dict[Hashable, int] = {}
        """For each occasion, a bit for every template tried."""
        self._threshold = 0.05
        """The promise that a trial needs. It sinks as the better ones run out."""
        self._visits = 0
        self._first_conditions: dict[Hashable, Hashable] = {}

    def draw(self, spot: Spot, subjects: list[Subject], words: Iterable[str], *, retry: bool) -> list[Probe]:
        """One visit's probes, which now count as tried."""
        if self._visits % 4 == 0:
            self._review()
        self._visits, self._retrying = self._visits + 1, retry
        probes = list(self._probes(spot, subjects, words))
        self._chance.shuffle(probes)
        probes.sort(key=lambda probe: -probe.trial.promise)
        del probes[4 * _PROBES_A_VISIT :]
        self._threshold = max(self._threshold * math.exp(0.02 * (len(probes) / _PROBES_A_VISIT - 1)), 1e-7)
        for probe in probes:
            self._tried[probe.key] = self._tried.get(probe.key, 0) | probe.trial.bit
            probe.trial.tries += 1
        return probes

    def _review(self) -> None:
        if len(self._tried) > _MOST_REMEMBERED:
            self._tried.clear()
        for occasion, trials in self._trials.items():
            self._due[occasion] = sum(trial.bit for trial in trials if trial.promise >= self._threshold)
            retrials = self._retrials[occasion]
            for trial, retrial in zip(trials, retrials, strict=True):
                retrial.chance = 0.3 * trial.promise
            self._due_again[occasion] = sum(
                each.bit for each in retrials if 0.3 * each.promise >= self._threshold
            )

    def _probes(self, spot: Spot, subjects: list[Subject], words: Iterable[str]) -> Iterator[Probe]:
        yield from self._untried(Occasion.ROOM, spot, ())
        visitor = self._chance.choice([each.identity for each in subjects if each.restless] or [None])
        tool = self._chance.choice([each.identity for each in subjects if each.held] or [None])
        yield from self._untried(Occasion.COMPANY, (visitor, tool), ())
        for word in words if self._due[Occasion.WORD] else ():
            yield from self._untried(Occasion.WORD, (spot, word), (), word)
        for thing, held, _, identity, condition in subjects:
            changed = self._first_conditions.setdefault((identity, held), condition) != condition
            if held:
                yield from self._untried(Occasion.TOOL_IN_ROOM, (identity, spot), (thing,))
                occasion = Occasion.CHANGED_TOOL if changed else Occasion.TOOL
            else:
                occasion = Occasion.CHANGED_THING if changed else Occasion.THING
            yield from self._untried(occasion, (identity, condition), (thing,))
        for first, second in permutations(subjects, 2):
            occasion = _PAIRINGS[first.held, second.held]
            if self._due[occasion]:
                key = first.identity, second.identity, first.condition, second.condition
                yield from self._untried(occasion, key, (first.thing, second.thing))

    def _untried(
        self, occasion: Occasion, key: Hashable, things: tuple[Thing, ...], word: str = ""
    ) -> list[Probe]:
        key = hash((id(occasion), key))  # A tenth of the memory.
        tried = self._tried.get(key, 0)
        trials = _chosen(self._trials[occasion], self._due[occasion] & ~tried)
        if self._retrying:
            trials += _chosen(self._retrials[occasion], self._due_again[occasion] & tried)
        return [Probe(trial, key, things, word) for trial in trials]


def _chosen(trials: list[Trial], bits: int) -> list[Trial]:
    chosen = []
    while bit := bits & -bits:
        chosen.append(trials[bit.bit_length() - 1])
        bits ^= bit
    return chosen


def _trials_for(occasion: Occasion, templates: list[Template]) -> list[Trial]:
    in_hand, factor = occasion.value
    trials: list[Trial] = []
    for text, wanted_in_hand, chance in templates:
        takes_a_word_alone = TOPIC in text and not wanted_in_hand
        if len(wanted_in_hand) == len(in_hand) and takes_a_word_alone == (occasion is Occasion.WORD):
            awkward = any(wanted and not held for wanted, held in zip(wanted_in_hand, in_hand, strict=True))
            trials.append(Trial(text, 1 << len(trials), chance * factor * (0.1 if awkward else 1)))
    return trials
