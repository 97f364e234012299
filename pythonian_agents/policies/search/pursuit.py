"""Brings what one line achieved over to another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from random import Random

from pythonian_agents.policies.search.errands import Errands
from pythonian_agents.policies.search.knowledge import Knowledge
from pythonian_agents.policies.search.states import Move, State


class Pursuer:
    def __init__(self, knowledge: Knowledge, errands: Errands, chance: Random) -> None:
        self._known, self._errands, self._chance = knowledge, errands, chance
        self._recipes: dict[Hashable, list[Move]] = {}
        """The deeds that last had to come before a move."""
        self._tries: Counter[Hashable] = Counter()
        self._wins: Counter[Hashable] = Counter()

    def gather(self, state: State, *, misses: int) -> State:
        """Add the prizes that the state lacks, the near ones first."""
        passed_over = set(state.prizes)
        while misses >= 0 and (prize := self._next_prize(state, passed_over)):
            passed_over.add(prize)
            self._tries[prize] += 1
            after = self.pursue(state, self._known.prizes[prize])
            if after and after.score > state.score and not after.over:
                self._wins[prize] += 1
                state = after
                passed_over |= state.prizes
            else:
                misses -= 1
        return state

    def pursue(self, state: State, goal: Move) -> State | None:
        """Make the last move of another line, and as few of that line's earlier deeds as it takes."""
        if after := self._finish(state, [], goal):
            return after
        key = goal.prize or (goal.origin, goal.command.text)
        if (recipe := self._recipes.get(key)) and (after := self._finish(state, recipe, goal)):
            return after
        deeds = self.groundwork(state, goal)
        after = self._finish(state, deeds, goal) if deeds else None
        if after is None:
            return None
        for deed in deeds[::-1] if len(deeds) <= 12 else self._chance.sample(deeds, 12):
            fewer = [each for each in deeds if each is not deed]
            if (leaner := self._finish(state, fewer, goal)) and leaner.merit >= after.merit:
                deeds, after = fewer, leaner
        self._recipes[key] = deeds
        return after

    def groundwork(self, state: State, goal: Move) -> list[Move]:
        """A guess at what is missing from the goal's line: its last deeds, or all, or its journeys too."""
        journeys = self._chance.random() < 0.15
        moves = [move for move in goal.history()[:-1] if move.is_deed or (journeys and move.facts)]
        missing = [move for move in moves if not self._errands.is_done(state, move)]
        return missing[-self._chance.choice((3, 8, 40)) :]

    def _finish(self, state: State, deeds: list[Move], goal: Move) -> State | None:
        ready = self._errands.perform_all(state, deeds, misses=2) if deeds else state
        if ready is None or ready.over:
            return None
        return self._errands.perform(ready, goal) if goal.is_deed else self._errands.walk(ready, goal.arrival)

    def _next_prize(self, state: State, passed_over: set[Hashable]) -> Hashable:
        known = self._known
        distances = known.routes.distances(state.spot)

        def cost(prize: Hashable) -> float:
            move = known.prizes[prize]
            lacking = (thing.number for thing in move.held if not known.world.carries(state, thing.number))
            stops = [
                known.spots.get(known.world.room_of(state.ram, number), move.origin) for number in lacking
            ]
            distance = sum(distances.get(stop, 60) for stop in (*stops, move.origin))
            odds = (self._wins[prize] + 1) / (self._tries[prize] + 1)
            return (distance + 1) / odds * self._chance.lognormvariate(0, 0.7)

        return min((prize for prize in known.prizes if prize not in passed_over), key=cost, default=None)
