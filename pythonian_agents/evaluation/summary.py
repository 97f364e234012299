"""Many records as a few figures."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from pythonian_agents.evaluation.record import Record, share_of

COLUMNS = ("Games", "Policy", "Wins", "Score (95% interval)", "Moves", "Seconds", "Cost", "Failed")
EVERY_GAME = "all"

_RESAMPLES = 2000


@dataclass(frozen=True)
class Summary:
    """One policy's runs on one set of games."""

    games: str
    policy: str
    records: Sequence[Record]

    def cells(self) -> tuple[str, ...]:
        """In the order of COLUMNS. Moves and seconds are means over the runs that were played."""
        played = [record for record in self.records if "error" not in record]
        failed = len(self.records) - len(played)
        return (
            self.games,
            self.policy,
            f"{sum(record['won'] for record in played)}/{len(self.records)}",
            self._score(),
            f"{fmean(record['moves'] for record in played):,.1f}" if played else "-",
            f"{fmean(record['seconds'] for record in played):,.2f}" if played else "-",
            self._cost(),
            str(failed or "-"),
        )

    def shares(self) -> list[float]:
        return [share for record in self.records if (share := share_of(record)) is not None]

    def curve(self) -> list[tuple[int, float]]:
        """The mean share at each move where it changes. A run that has ended keeps its last."""
        gains: dict[int, float] = defaultdict(float, {0: 0.0})
        for record in self.records:
            points = [(move, share_of(record, score)) for move, score in record["curve"]]
            before = 0.0
            for move, share in [*points, (record["moves"], share_of(record))]:
                if share is not None:
                    gains[move] += share - before
                    before = share
        moves = sorted(gains)
        means = np.cumsum([gains[move] for move in moves]) / max(len(self.shares()), 1)
        return list(zip(moves, means.tolist(), strict=True))

    def _score(self) -> str:
        shares = self.shares()
        if not shares:
            return f"{fmean(record['score'] for record in self.records):,.1f} points"
        bounds = " ({:.1%} to {:.1%})".format(*interval(shares)) if len(shares) > 1 else ""
        counted = f" over {len(shares)} runs" if len(shares) < len(self.records) else ""
        return f"{fmean(shares):.1%}{bounds}{counted}"

    def _cost(self) -> str:
        costs = [record.get("costs", {}) for record in self.records]
        calls, money = (sum(each.get(name, 0) for each in costs) for name in ("calls", "money"))
        return (f"{calls:,.0f} calls" if calls else "-") + (f", {money:,.4f}" if money else "")


def summarise(records: Sequence[Record], sets: Mapping[str, str]) -> list[Summary]:
    """By set and policy, and then over all sets. `sets` gives each game's."""
    by_set: dict[tuple[str, str], list[Record]] = defaultdict(list)
    overall: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for record in records:
        by_set[sets[record["game"]], record["policy"]].append(record)
        overall[EVERY_GAME, record["policy"]].append(record)
    groups = [*by_set.items(), *(overall.items() if len(by_set) > len(overall) else ())]
    return [Summary(games, policy, members) for (games, policy), members in groups]


def interval(shares: Sequence[float]) -> tuple[float, float]:
    """The 95% percentile bootstrap of the mean. Shares are bounded and seldom normal."""
    values, counts = np.unique(shares, return_counts=True)
    draws = np.random.default_rng(0).multinomial(len(shares), counts / len(shares), _RESAMPLES)
    low, high = np.percentile(draws @ values / len(shares), [2.5, 97.5])
    return float(low), float(high)
