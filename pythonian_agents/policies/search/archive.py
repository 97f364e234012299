"""Go-Explore's archive: two states for each place, fact and achievement, and the shortest at each score."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from random import Random

from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.ram_facts import RamFact
from pythonian_agents.policies.search.states import State

_STATES_A_SCORE = 4


@dataclass(slots=True, eq=False)
class Cell:
    """The sequences that reach one place, make one fact true or score in one way."""

    weight: float
    fact: RamFact | None
    shortest: State
    fittest: State
    fitness: float
    visits: int = 0


class Archive:
    def __init__(self, root: State, capacity: int, rng: Random) -> None:
        """`capacity` counts cells."""
        self.best = root
        self.cells: dict[Hashable, Cell] = {}
        self.unshared: list[Cell] = []
        """New cells that other workers should read of."""
        self._capacity, self._rng = capacity, rng
        self._evicted: set[Hashable] = set()
        self._by_score: dict[int, list[State]] = {root.score: [root]}
        self._picks: Counter[int] = Counter()
        self._elites: dict[Hashable, State] = {}
        """For each achievement, the best state that has it and can be played on."""

    def is_new(self, key: Hashable) -> bool:
        return key not in self.cells and key not in self._evicted

    def offer(
        self, key: Hashable, state: State, fitness: float, weight: float, fact: RamFact | None = None
    ) -> None:
        cell = self.cells.get(key)
        if cell is None:
            if key not in self._evicted:
                self._open(key, Cell(weight, fact, state, state, fitness))
            return
        cell.weight = max(cell.weight, weight)
        if state.length < cell.shortest.length:
            cell.shortest = state
        if fitness > cell.fitness:
            cell.fittest, cell.fitness = state, fitness

    def rank(self, state: State) -> None:
        """Offer a state that has just scored, or ended the game."""
        if state.quality > self.best.quality:
            self.best = state
        if state.over:
            return
        for achievement in state.achievements:
            if state.quality >= self._elites.get(achievement, state).quality:
                self._elites[achievement] = state
        peers = self._by_score.setdefault(state.score, [])
        rivals = [
            other
            for other in peers
            if other.achievements == state.achievements and other.position == state.position
        ]
        if not rivals or state.length < rivals[0].length:
            peers[:] = sorted(
                [*(other for other in peers if other not in rivals), state], key=lambda s: s.length
            )
            del peers[_STATES_A_SCORE:]

    def pick_cell(self, matters: Callable[[RamFact], bool]) -> Cell:
        """Favours cells of high weight and few visits."""
        while True:
            cells = list(self.cells.values())
            weights = [each.weight / (1 + each.visits) ** tuning.VISIT_DECAY for each in cells]
            cell = self._rng.choices(cells, weights)[0]
            if cell.fact is None or matters(cell.fact):
                return cell
            cell.weight = 0

    def pick_by_score(self) -> State:
        """Favours high scores, and less so each time that one is picked."""
        scores = sorted(self._by_score, reverse=True)[:60]
        weights = [
            1 / (1 + rank) ** tuning.RANK_DECAY / (1 + self._picks[score]) ** tuning.PICK_DECAY
            for rank, score in enumerate(scores)
        ]
        score = self._rng.choices(scores, weights)[0]
        self._picks[score] += 1
        return self._rng.choice(self._by_score[score])

    def pick_rival(self) -> State | None:
        """The best state with something that the best of all lacks, and may have come too late for."""
        rivals = [state for each, state in self._elites.items() if each not in self.best.achievements]
        return self._rng.choice(rivals) if rivals else None

    def _open(self, key: Hashable, cell: Cell) -> None:
        if len(self.cells) >= self._capacity:
            spent = sorted(self.cells, key=lambda old: self.cells[old].weight / (1 + self.cells[old].visits))
            for old in spent[: self._capacity // 10 + 1]:
                del self.cells[old]
                self._evicted.add(old)
        self.cells[key] = cell
        if cell.weight >= tuning.LEAST_WEIGHT_SHARED:
            self.unshared.append(cell)
