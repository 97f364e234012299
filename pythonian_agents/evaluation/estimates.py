"""A mean with its 95% interval, from a bootstrap that resamples games and then each game's seeds.

SciPy's bootstrap has one level only.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

import numpy as np

_RESAMPLES = 4000


class Estimate(NamedTuple):
    mean: float
    bounds: tuple[float, float] | None
    """None for a single sample: one game, whose runs all came out the same."""
    samples: int
    """The games, or the runs of a single game."""

    def interval(self, form: str) -> str:
        return f" ({self.bounds[0]:{form}} to {self.bounds[1]:{form}})" if self.bounds else ""

    def text(self, form: str) -> str:
        return format(self.mean, form) + self.interval(form)


def estimate(runs: Iterable[tuple[str, float | None]]) -> Estimate | None:
    """From each run's game and value. Runs without a value are left out."""
    games: dict[str, list[float]] = defaultdict(list)
    for game, value in runs:
        if value is not None:
            games[game].append(float(value))
    every = [value for values in games.values() for value in values]
    if not every:
        return None
    if len(games) == 1 and len(set(every)) == 1:
        return Estimate(every[0], None, 1)
    random = np.random.default_rng(0)
    times_drawn = random.multinomial(len(games), np.full(len(games), 1 / len(games)), _RESAMPLES).T
    sums, counts = np.zeros(_RESAMPLES), np.zeros(_RESAMPLES)
    for values, times in zip(games.values(), times_drawn, strict=True):
        distinct, weights = np.unique(values, return_counts=True)
        # A game that is drawn twice has its seeds drawn twice over.
        sums += random.multinomial(times * len(values), weights / len(values)) @ distinct
        counts += times * len(values)
    low, high = np.percentile(sums / counts, [2.5, 97.5])
    return Estimate(fmean(every), (float(low), float(high)), len(games) if len(games) > 1 else len(every))


def estimate_rate(runs: Iterable[tuple[str, bool]]) -> Estimate | None:
    """Where all runs came out alike a bootstrap claims certainty, so this takes Clopper and Pearson's."""
    rate = estimate(runs)
    if rate is None or rate.bounds is None or 0 < rate.mean < 1:
        return rate
    least = 0.025 ** (1 / rate.samples)
    return rate._replace(bounds=(least, 1.0) if rate.mean else (0.0, 1 - least))
