"""Many records as a few figures."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np

from pythonian_agents.evaluation.estimates import Estimate, estimate, estimate_rate
from pythonian_agents.evaluation.record import Record, share_of

COLUMNS = ("Games", "Policy", "Wins", "Score", "Moves", "Seconds", "By rules", "Cost", "Failed")
EVERY_GAME = "all"


@dataclass(frozen=True)
class Summary:
    """One policy's runs on one set of games."""

    games: str
    policy: str
    records: Sequence[Record]

    def cells(self) -> tuple[str, ...]:
        """In the order of COLUMNS."""
        seconds, by_rules = self.seconds(), self.by_rules()
        calls, money = self.cost("calls"), self.cost("money")
        return (
            self.games,
            self.policy,
            f"{self.wins}/{len(self.records)}{self.win_rate.interval('.0%') if self.win_rate else ''}",
            self._score(),
            self.moves.text(",.1f") if self.moves else "-",
            "-" if seconds is None else f"{seconds:,.2f}",
            "-" if by_rules is None else f"{by_rules:.0%}",
            (f"{calls:,.0f} calls" if calls else "-") + (f", {money:,.4f}" if money else ""),
            str(self.failed or "-"),
        )

    @property
    def wins(self) -> int:
        return sum(record["won"] for record in self.records)

    @property
    def failed(self) -> int:
        return sum("error" in record for record in self.records)

    @cached_property
    def win_rate(self) -> Estimate | None:
        return estimate_rate((record["game"], record["won"]) for record in self.records)

    @cached_property
    def score(self) -> Estimate | None:
        return estimate((record["game"], share_of(record)) for record in self.records)

    @cached_property
    def moves(self) -> Estimate | None:
        return estimate((record["game"], record["moves"]) for record in self._played())

    def seconds(self) -> float | None:
        return fmean(record["seconds"] for record in self._played()) if self._played() else None

    def by_rules(self) -> float | None:
        """Where a model was to play, the share of the moves that it didn't choose."""
        runs = [record for record in self.records if record["moves"] and "calls" in record.get("costs", {})]
        by_model = sum(record["costs"].get("model_moves", 0) for record in runs)
        return 1 - by_model / sum(record["moves"] for record in runs) if runs else None

    def cost(self, name: str) -> float:
        return sum(record.get("costs", {}).get(name, 0) for record in self.records)

    def shares(self) -> list[float]:
        return [share for record in self.records if (share := share_of(record)) is not None]

    def curve(self) -> list[tuple[int, float]]:
        """The mean share at each move where it changes. A run that has ended keeps its last."""
        gains: dict[int, float] = defaultdict(float, {0: 0.0})
        for record in self.records:
            points = [(move, share_of(record, score)) for move, score in record["curve"]]
            before = 0.0
            for move, share in [*points, (0 if "error" in record else record["moves"], share_of(record))]:
                if share is not None:
                    gains[move] += share - before
                    before = share
        moves = sorted(gains)
        means = np.cumsum([gains[move] for move in moves]) / max(len(self.shares()), 1)
        return list(zip(moves, means.tolist(), strict=True))

    def _played(self) -> list[Record]:
        return [record for record in self.records if "error" not in record]

    def _score(self) -> str:
        if not self.score:
            points = estimate((record["game"], record["score"]) for record in self.records)
            return f"{points.text(',.1f')} points" if points else "-"
        counted = len(self.shares())
        return self.score.text(".1%") + (f" over {counted} runs" if counted < len(self.records) else "")


def summarise(records: Sequence[Record], sets: Mapping[str, str]) -> list[Summary]:
    """By set and policy, and then over all sets. `sets` gives each game's."""
    by_set: dict[tuple[str, str], list[Record]] = defaultdict(list)
    overall: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for record in records:
        by_set[sets[record["game"]], record["policy"]].append(record)
        overall[EVERY_GAME, record["policy"]].append(record)
    groups = [*by_set.items(), *(overall.items() if len(by_set) > len(overall) else ())]
    return [Summary(games, policy, members) for (games, policy), members in groups]
