"""Two policies, compared run by run on the same games and seeds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import ClassVar

from pythonian_agents.evaluation.estimates import Estimate, estimate
from pythonian_agents.evaluation.record import Record, share_of
from pythonian_agents.evaluation.summary import EVERY_GAME

_ENOUGH_SAMPLES = 6
"""Fewer all fall on one side by chance more than one time in twenty."""
_NOISE = 1e-9
"""Rounding in a sum of shares."""


@dataclass(frozen=True)
class Comparison:
    COLUMNS: ClassVar = ("Games", "Policies", "Pairs", "Difference", "Better")

    games: str
    first: str
    second: str
    pairs: int
    difference: Estimate
    """The first policy's score less the second's."""
    in_points: bool
    """Else in shares of the maximum."""

    def better(self) -> str:
        mean, bounds, samples = self.difference
        low, high = bounds or (mean, mean)
        leader = self.first if low > _NOISE else self.second if high < -_NOISE else None
        if leader is None:
            return "neither"
        return (
            leader if samples >= _ENOUGH_SAMPLES else f"{leader} (only {samples} sample{'s' * (samples > 1)})"
        )

    def cells(self) -> tuple[str, ...]:
        text = f"{self.difference.text('+z,.1f')} points" if self.in_points else self.difference.text("+z.1%")
        return self.games, f"{self.first} - {self.second}", str(self.pairs), text, self.better()


def compare(records: Sequence[Record], sets: Mapping[str, str]) -> list[Comparison]:
    """Each two policies on each set, and then over all sets. `sets` gives each game's."""
    runs: dict[str, dict[tuple[str, int], Record]] = defaultdict(dict)
    for record in records:
        runs[record["policy"]][record["game"], record["seed"]] = record
    comparisons = []
    for first, second in combinations(runs, 2):
        pairs = [(record, runs[second][key]) for key, record in runs[first].items() if key in runs[second]]
        by_set: dict[str, list[tuple[Record, Record]]] = defaultdict(list)
        for pair in pairs:
            by_set[sets[pair[0]["game"]]].append(pair)
        for games, members in [*by_set.items(), *([(EVERY_GAME, pairs)] if len(by_set) > 1 else [])]:
            differences, in_points = _differences(members)
            if difference := estimate(differences):
                comparisons.append(Comparison(games, first, second, len(differences), difference, in_points))
    return comparisons


def _differences(pairs: Sequence[tuple[Record, Record]]) -> tuple[list[tuple[str, float]], bool]:
    """By game: in shares, or in points where no maximum is known."""
    shares = [(one["game"], share_of(one), share_of(other)) for one, other in pairs]
    known = [(game, one - other) for game, one, other in shares if one is not None and other is not None]
    return known or [(one["game"], one["score"] - other["score"]) for one, other in pairs], not known
