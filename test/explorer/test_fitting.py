"""The regression behind the explorer's values."""

from math import exp

import pytest

pytest.importorskip("sklearn")

from benchmarks.fit_explorer.__main__ import load, save
from benchmarks.fit_explorer.regression import fit


def test_recovers_rates_and_ships_only_what_recurs_across_stories():
    common = [(("pull",), 1.0, 20), (("pull",), 0.0, 180), (("lick",), 1.0, 2), (("lick",), 0.0, 198)]
    stories = {name: [*common, (("pull", "pull | crank"), 0.0, 1)] for name in "abcd"}
    stories["a"] += [(("pull", "pull | crank"), 1.0, 9), (("only here",), 3.0, 50)]
    weights = fit(stories)
    assert set(weights) == {"pull", "lick"}
    assert exp(weights["pull"]) == pytest.approx(0.1, rel=0.15)
    assert exp(weights["lick"]) == pytest.approx(0.01, rel=0.25)


def test_a_series_weighs_as_one_story(tmp_path):
    series = [tmp_path / f"saga{number}.z5" for number in (1, 2, 3)]
    for story in series:
        save(story.with_suffix(".walkthrough"), [(("pull",), 1.0)] * 6)
    assert sum(count for _, _, count in load(tmp_path, series)) == 6
