"""The states worth going back to: two for each thing ever seen to be true, and the shortest at each score."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from random import Random

from pythonian_agents.policies.search.facts import Fact
from pythonian_agents.policies.search.states import Command, State

_RUNG_WIDTH = 4


@dataclass(slots=True, eq=False)
class Niche:
    """The lines that reach one place, make one fact true or win one prize."""

    weight: float
    fact: Fact | None
    news: Command | None
    """The deed that opened it."""
    shortest: State
    richest: State
    wealth: float
    visits: int = 0


class Archive:
    def __init__(self, root: State, capacity: int, chance: Random) -> None:
        """`capacity` counts niches."""
        self.best = root
        self.niches: dict[Hashable, Niche] = {}
        self.unshared: list[Niche] = []
        """New niches that other workers should hear of."""
        self._capacity, self._chance = capacity, chance
        self._evicted: set[Hashable] = set()
        self._ladder: dict[int, list[State]] = {root.score: [root]}
        self._climbs: Counter[int] = Counter()

    def is_new(self, key: Hashable) -> bool:
        return key not in self.niches and key not in self._evicted

    def offer(
        self, key: Hashable, state: State, wealth: float, weight: float, fact: Fact | None = None
    ) -> None:
        niche = self.niches.get(key)
        if niche is None:
            if key not in self._evicted:
                news = state.move.command if state.move and state.move.is_deed else None
                self._open(key, Niche(weight, fact, news, state, state, wealth))
            return
        if state.length < niche.shortest.length:
            niche.shortest = state
        if wealth > niche.wealth:
            niche.richest, niche.wealth = state, wealth

    def rank(self, state: State) -> None:
        """Offer a state that has just scored, or ended the game."""
        if state.merit > self.best.merit:
            self.best = state
        if state.over:
            return
        rung = self._ladder.setdefault(state.score, [])
        rivals = [other for other in rung if other.prizes == state.prizes and other.spot == state.spot]
        if not rivals or state.length < rivals[0].length:
            rung[:] = sorted(
                [*(other for other in rung if other not in rivals), state], key=lambda s: s.length
            )
            del rung[_RUNG_WIDTH:]

    def pick_niche(self, matters: Callable[[Fact], bool]) -> Niche:
        """Favours the weighty and the little visited."""
        while True:
            niches = list(self.niches.values())
            niche = self._chance.choices(niches, [each.weight / (1 + each.visits) ** 1.5 for each in niches])[
                0
            ]
            if niche.fact is None or matters(niche.fact):
                return niche
            niche.weight = 0

    def pick_rung(self) -> State:
        """Favours high scores, but tires of one that leads nowhere."""
        scores = sorted(self._ladder, reverse=True)[:60]
        weights = [
            1 / (1 + rank) ** 1.5 / (1 + self._climbs[score]) ** 0.5 for rank, score in enumerate(scores)
        ]
        score = self._chance.choices(scores, weights)[0]
        self._climbs[score] += 1
        return self._chance.choice(self._ladder[score])

    def _open(self, key: Hashable, niche: Niche) -> None:
        if len(self.niches) >= self._capacity:
            spent = sorted(
                self.niches, key=lambda old: self.niches[old].weight / (1 + self.niches[old].visits)
            )
            for old in spent[: self._capacity // 10 + 1]:
                del self.niches[old]
                self._evicted.add(old)
        self.niches[key] = niche
        if niche.weight >= 0.3:
            self.unshared.append(niche)
