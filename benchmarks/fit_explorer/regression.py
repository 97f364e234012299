"""From examples to the numbers that are shipped."""

from __future__ import annotations

import json
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import PoissonRegressor

from benchmarks.fit_explorer.examples import UNSHIPPED
from benchmarks.fit_explorer.walkthroughs import (
    LOOKED_AT,
    dictionary,
)
from pythonian_agents.policies.ideas.fitted import STEM, Features
from pythonian_agents.policies.ideas.one_thing import WORD

LEAST_STORIES = 3
NOUN_BANDS = {"very common": 14, "common": 8, "recurring": 4}
"""The least number of dictionaries that hold a noun."""
SPREAD, CROSSED_SPREAD, LEAST_WEIGHT = 1.5, 0.4, 0.06
"""The prior's standard deviation for a weight, the same for a pair of features, and the least one kept."""
Row = tuple[Features, float, float]
"""An example, and how often it came up."""


def recurring(examples: dict[str, list[Row]]) -> list[str]:
    """The features that recur across stories. A word must also have paid in two of them."""
    seen: Counter[str] = Counter()
    paid: Counter[str] = Counter()
    for rows in examples.values():
        seen.update({feature for features, _, _ in rows for feature in features})
        paid.update({feature for features, gain, _ in rows if gain >= LOOKED_AT for feature in features})
    return sorted(
        each for each in seen if seen[each] >= LEAST_STORIES and (WORD not in each or paid[each] > 1)
    )


def regress(rows: Iterable[Row], prior: dict[str, float]) -> dict[str, float]:
    """The most probable weights, each with a normal prior about its value in `prior`."""
    column = {name: at for at, name in enumerate(prior)}
    totals: defaultdict[tuple[int, ...], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for features, gain, count in rows:
        total = totals[tuple(column[each] for each in features if each in column)]
        total[:] = total[0] + gain * count, total[1] + count
    gains, counts = np.array(list(totals.values())).T
    spreads = np.array([CROSSED_SPREAD if " | " in name else SPREAD for name in prior])
    columns = np.fromiter(chain.from_iterable(totals), int)
    ones = csr_array(
        (np.ones(len(columns)), columns, np.cumsum([0, *map(len, totals)])), (len(totals), len(prior))
    )
    means = np.array(list(prior.values()))
    exposures = counts * np.exp(ones @ means)
    model = PoissonRegressor(alpha=1 / exposures.sum(), fit_intercept=False, max_iter=300, tol=1e-8)
    model.fit(csr_array(ones.multiply(spreads)), gains / exposures, sample_weight=exposures)
    return dict(zip(prior, means + model.coef_ * spreads, strict=True))


def fit(examples: dict[str, list[Row]]) -> dict[str, float]:
    """Gains are rare, but replies of an author's own are not. What draws those is the prior for what pays."""
    names, rows = recurring(examples), list(chain.from_iterable(examples.values()))
    played = (row for row in rows if not row[0][-1].startswith(UNSHIPPED))
    answers = regress(
        ((each, float(gain > 0), count) for each, gain, count in played), dict.fromkeys(names, 0.0)
    )
    weights = regress(rows, answers)
    return {
        name: round(float(weight), 2)
        for name, weight in weights.items()
        if abs(weight) >= LEAST_WEIGHT and not name.startswith(UNSHIPPED)
    }


def common_nouns(stories: list[Path]) -> dict[str, list[str]]:
    counts: Counter[str] = Counter()
    for story in stories:
        counts.update(
            {word.word[:STEM] for word in dictionary(story) if word.is_noun and word.word.isalpha()}
        )
    bands = defaultdict(list)
    for stem, count in sorted(counts.items()):
        if len(stem) > 2 and (
            band := next((name for name, least in NOUN_BANDS.items() if count >= least), None)
        ):
            bands[band].append(stem)
    return bands


def as_toml(weights: dict[str, float], nouns: dict[str, list[str]], stories: int) -> str:
    lines = [
        f"# Written by benchmarks/fit_explorer from {stories} stories. See docs/explorer.md.",
        "[nouns]",
    ]
    lines += [
        f'"{band}" = """\n{textwrap.fill(" ".join(each), 110)}\n"""' for band, each in sorted(nouns.items())
    ]
    return "\n".join([*lines, "[weights]", *(f"{json.dumps(name)} = {w}" for name, w in weights.items()), ""])
