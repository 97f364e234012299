"""The runs of a memory file, one of which the page shows."""

from __future__ import annotations

from memory.embedder import Embedder
from memory.store import Store
from pythonian_agents.planning.domain import Domain
from pythonian_agents.policies.policy import Context
from pythonian_agents.service.symbolic_memory import SymbolicMemory
from pythonian_agents.world.max_score import max_score_in


class StoredChoice:
    def __init__(self, store: Store, embedder: Embedder | None, domain: Domain | None = None) -> None:
        self._store, self._embedder, self._domain = store, embedder, domain
        self._runs = store.runs()
        self._chosen = 0

    def choose(self, number: int | None) -> SymbolicMemory:
        """Load a run, by default the latest."""
        number = number or max(self._runs, default=1)
        memory = self._store.copy(number)
        self._runs, self._chosen = self._store.runs(), number
        info = self._runs[number]
        domain = self._domain if info.domain else None
        context = Context(memory, info.seed, info.goal, self._embedder, given_domain=domain)
        return SymbolicMemory(context, max_score_in(memory.notes))

    def state(self) -> dict[str, object]:
        runs = [(number, info.game, info.seed) for number, info in self._runs.items()]
        return {"title": self._runs[self._chosen].game, "stored": {"chosen": self._chosen, "runs": runs}}
