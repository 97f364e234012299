"""Splicing: repeats from one state what another sequence achieved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from random import Random

from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.ram_facts import PARENT, RamFact
from pythonian_agents.policies.search.replay import Replayer
from pythonian_agents.policies.search.states import State, Thing, Transition


class Splicer:
    def __init__(self, model: GameModel, replayer: Replayer, rng: Random) -> None:
        self._model, self._replayer, self._rng = model, replayer, rng
        self._prerequisites: dict[Hashable, list[Transition]] = {}
        """The actions that last had to come before a move."""
        self._tries: Counter[Hashable] = Counter()
        self._wins: Counter[Hashable] = Counter()

    def gather(self, state: State, *, misses: int) -> State:
        """Add the achievements that the state lacks, the near ones first."""
        passed_over = set(state.achievements)
        while misses >= 0 and (achievement := self._next_achievement(state, passed_over)):
            passed_over.add(achievement)
            self._tries[achievement] += 1
            after = self.splice(state, self._model.achievements[achievement])
            if after and not after.over and after.score + self._owed(state, after) > state.score:
                self._wins[achievement] += 1
                passed_over = (passed_over - state.achievements) | after.achievements
                state = after
            else:
                misses -= 1
        return state

    def _owed(self, before: State, after: State) -> int:
        """The points that were given up to borrow things, and that putting them back will win."""
        known = self._model.achievements
        return sum(known[each].reward for each in before.achievements - after.achievements if each in known)

    def splice(self, state: State, goal: Transition) -> State | None:
        """Make another sequence's last move, and as few of that sequence's earlier actions as it takes."""
        if after := self._finish(state, [], goal):
            return after
        key = goal.achievement or (goal.origin, goal.command.text)
        if (needed := self._prerequisites.get(key)) and (after := self._finish(state, needed, goal)):
            return after
        actions = self.prerequisites(state, goal)
        after = self._finish(state, actions, goal) if actions else None
        return after and self._prune(state, actions, goal, after, key)

    def obtain(self, state: State, thing: Thing) -> State | None:
        """Fetch the thing, or else repeat the actions by which it was first got."""
        if fetched := self._replayer.fetch_all(state, [thing]):
            return fetched
        cell = self._model.archive.cells.get(RamFact(thing.number, PARENT, self._model.simulator.player))
        goal = cell.shortest.move if cell else None
        return self.splice(state, goal) if goal else None

    def _prune(
        self, state: State, actions: list[Transition], goal: Transition, after: State, key: Hashable
    ) -> State:
        """Leave out each action that the goal can do without, and remember the rest."""
        for action in actions[::-1] if len(actions) <= 12 else self._rng.sample(actions, 12):
            fewer = [each for each in actions if each is not action]
            if (leaner := self._finish(state, fewer, goal)) and leaner.quality >= after.quality:
                actions, after = fewer, leaner
        self._prerequisites[key] = actions
        return after

    def prerequisites(self, state: State, goal: Transition) -> list[Transition]:
        """A guess at what is missing from the goal's sequence: its last actions, or all, or its walks too."""
        walks = self._rng.random() < tuning.SPLICE_WALKS_TOO
        moves = [move for move in goal.trajectory()[:-1] if move.is_effective or (walks and move.facts)]
        missing = [move for move in moves if not self._replayer.is_done(state, move)]
        return missing[-self._rng.choice((3, 8, 40)) :]

    def _finish(self, state: State, actions: list[Transition], goal: Transition) -> State | None:
        ready = self._replayer.perform_all(state, actions, misses=2) if actions else state
        if ready is None or ready.over:
            return None
        return (
            self._replayer.perform(ready, goal)
            if goal.is_effective
            else self._replayer.walk(ready, goal.arrival)
        )

    def _next_achievement(self, state: State, passed_over: set[Hashable]) -> Hashable:
        model = self._model
        distances = dict(model.graph.paths_from(state.position))

        def cost(achievement: Hashable) -> float:
            move = model.achievements[achievement]
            lacking = (
                thing.number for thing in move.held if not model.simulator.carries(state, thing.number)
            )
            stops = [
                model.positions.get(model.simulator.room_of(state.ram, number), move.origin)
                for number in lacking
            ]
            distance = sum(distances.get(stop, 60) for stop in (*stops, move.origin))
            odds = (self._wins[achievement] + 1) / (self._tries[achievement] + 1)
            return (distance + 1) / odds * self._rng.lognormvariate(0, 0.7)

        return min(
            (achievement for achievement in model.achievements if achievement not in passed_over),
            key=cost,
            default=None,
        )
