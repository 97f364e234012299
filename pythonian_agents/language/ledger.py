"""What a run has spent on a model, kept where neither a resume nor a rewind loses it."""

from __future__ import annotations

import json
from collections import defaultdict

from memory.core import Memory

_KEY = "model costs"
_ALWAYS_SHOWN = ("calls", "answered_calls", "prompt_tokens", "completion_tokens", "model_seconds")


def run_costs(memory: Memory) -> dict[str, float]:
    """The run's totals, calls for moves that were stopped or undone included."""
    return dict(json.loads(memory.kept.get(_KEY, "{}")))


class Ledger:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._unbilled: defaultdict[str, float] = defaultdict(int)
        if _KEY not in memory.kept:
            memory.keep(_KEY, json.dumps(dict.fromkeys(_ALWAYS_SHOWN, 0)))

    @property
    def calls(self) -> float:
        return run_costs(self._memory)["calls"]

    def charge(self, **costs: float) -> None:
        totals = run_costs(self._memory)
        for name, amount in costs.items():
            totals[name] = totals.get(name, 0) + amount
            self._unbilled[name] += amount
        self._memory.keep(_KEY, json.dumps(totals))

    def bill(self) -> dict[str, float]:
        """What was charged since the last bill."""
        costs = dict(self._unbilled)
        self._unbilled.clear()
        return costs
