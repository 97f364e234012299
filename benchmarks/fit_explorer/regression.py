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
from benchmarks.fit_explorer.walkthroughs import dictionary
from pythonian_agents.policies.ideas.fitted import STEM, Features

LEAST_STORIES, LEAST_PAY, CROSS = 3, 0.05, " | "
NOUN_BANDS = {"very common": 14, "common": 8, "recurring": 4}
"""The least number of dictionaries that hold a noun."""
SPREAD, CROSSED_SPREAD, LEAST_WEIGHT = 1.8, 0.3, 0.06
"""The prior's standard deviation for a weight, the same for a pair of features, and the least one kept."""
Row = tuple[Features, float, float]
"""An example, and how often it came up."""


def count_stories(examples: dict[str, list[Row]], least_gain: float) -> Counter[str]:
    """In how many stories each feature has come with at least this gain."""
    paying = ([features for features, gain, _ in rows if gain >= least_gain] for rows in examples.values())
    return Counter(feature for rows in paying for feature in set(chain.from_iterable(rows)))


def regress(rows: Iterable[Row], names: list[str]) -> dict[str, float]:
    """The most probable weights, each with a normal prior about zero."""
    column = {name: at for at, name in enumerate(names)}
    totals: defaultdict[tuple[int, ...], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for features, gain, count in rows:
        total = totals[tuple(column[each] for each in features if each in column)]
        total[:] = total[0] + gain * count, total[1] + count
    gains, counts = np.array(list(totals.values())).T
    spreads = np.array([CROSSED_SPREAD if CROSS in name else SPREAD for name in names])
    columns = np.fromiter(chain.from_iterable(totals), int)
    ones = csr_array(
        (np.ones(len(columns)), columns, np.cumsum([0, *map(len, totals)])), (len(totals), len(names))
    )
    model = PoissonRegressor(alpha=1 / counts.sum(), fit_intercept=False, max_iter=300, tol=1e-8)
    model.fit(csr_array(ones.multiply(spreads)), gains / counts, sample_weight=counts)
    return dict(zip(names, model.coef_ * spreads, strict=True))


def fit(examples: dict[str, list[Row]]) -> dict[str, float]:
    """Only for features that recur across stories. What has paid in one alone gets no credit for it."""
    seen, paid = count_stories(examples, 0.0), count_stories(examples, LEAST_PAY)
    names = sorted(name for name in seen if seen[name] >= LEAST_STORIES)
    rows = list(chain.from_iterable(examples.values()))
    one_story_answers = {
        name for name, weight in regress(rows, names).items() if weight > 0 and paid[name] < 2
    }
    weights = regress(rows, [name for name in names if name not in one_story_answers])
    return {
        name: round(float(weight), 2)
        for name, weight in weights.items()
        if abs(weight) >= LEAST_WEIGHT and not name.startswith(UNSHIPPED)
    }


def common_nouns(series: Iterable[list[Path]]) -> dict[str, list[str]]:
    counts: Counter[str] = Counter()
    for stories in series:
        words = chain.from_iterable(map(dictionary, stories))
        counts.update({each.word[:STEM] for each in words if each.is_noun and each.word.isalpha()})
    bands = defaultdict(list)
    for stem, count in sorted(counts.items()):
        if len(stem) > 2 and (
            band := next((name for name, least in NOUN_BANDS.items() if count >= least), None)
        ):
            bands[band].append(stem)
    return bands


def as_toml(weights: dict[str, float], nouns: dict[str, list[str]], stories: int) -> str:
    lines = [
        f"# Written by benchmarks/fit_explorer from {stories} stories or series. See docs/explorer.md.",
        "[nouns]",
    ]
    lines += [
        f'"{band}" = """\n{textwrap.fill(" ".join(each), 110)}\n"""' for band, each in sorted(nouns.items())
    ]
    return "\n".join([*lines, "[weights]", *(f"{json.dumps(name)} = {w}" for name, w in weights.items()), ""])
