"""Rollouts: goes back to an archived state and plays on at random, expanding the states on the way."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.expansion import Expander
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.preparation import Preparer
from pythonian_agents.policies.search.replay import Replayer
from pythonian_agents.policies.search.splicing import Splicer
from pythonian_agents.policies.search.states import WAIT, GroundCommand, State, applied


class Rollouts:
    def __init__(
        self, model: GameModel, expander: Expander, replayer: Replayer, splicer: Splicer, rng: Random
    ) -> None:
        self._model, self._replayer, self._rng = model, replayer, rng
        self._simulator = model.simulator
        self._expander = expander
        self._preparer = Preparer(model, replayer, splicer, rng)
        self._tactics: dict[Callable[[State], State | None], float] = {
            self._preparer.prepare_any: tuning.PREPARE,
            self._step_next_door: tuning.NEXT_DOOR,
            self._do_a_useful_action: tuning.USEFUL_ACTION,
            self._visit_a_room: tuning.VISIT,
            self._visit_a_barred_way: tuning.BARRED_WAY,
            self._try_an_analogy: tuning.ANALOGY,
            self._wait: tuning.WAIT,
        }

    def roll_out(self) -> None:
        rng, archive = self._rng, self._model.archive
        if rng.random() < tuning.ROLL_OUT_BY_SCORE:
            state, afresh = archive.pick_by_score(), False
        else:
            cell = archive.pick_cell(self._simulator.noise.matters)
            state, afresh = rng.choice((cell.shortest, cell.fittest)), cell.visits == 0
            cell.visits += 1
        if afresh:
            self._expander.watch(state)
        self._expander.expand(state, afresh=afresh)
        if afresh or rng.random() < tuning.FOLLOW_UP:
            state = self._expand_after(self._preparer.follow_up(state), state)
        if afresh:
            return
        greed = rng.random()
        for tactic in rng.choices(
            list(self._tactics), list(self._tactics.values()), k=rng.randint(1, tuning.MOST_TACTICS)
        ):
            state = self._expand_after(
                tactic(self._take_everything(state) if rng.random() < greed else state), state
            )

    def _expand_after(self, after: State | None, before: State) -> State:
        """The state from which to go on."""
        if after is None or after.over or after is before:
            return before
        self._expander.expand(after, afresh=False)
        return after

    def _step_next_door(self, state: State) -> State | None:
        ways = list(self._model.graph.edges[state.position].values())
        weights = [way.passed**-0.5 for way in ways]
        after = self._replayer.cross(state, self._rng.choices(ways, weights)[0]) if ways else None
        # A walk fetches a light.
        return self._replayer.walk(state, after.position) if after and after.dark else after

    def _take_everything(self, state: State) -> State:
        simulator = self._simulator
        here = simulator.present(state)
        loose = [
            number
            for number in here
            if number in self._model.portable and not simulator.carries(state, number)
        ]
        for number in self._rng.sample(loose, min(len(loose), 5)):
            state = self._replayer.fetch(state, number, 0) or state
        return state

    def _do_a_useful_action(self, state: State) -> State | None:
        useful_actions = [
            action
            for action in self._model.useful_actions[state.position.room]
            if not self._replayer.is_done(state, action)
        ]
        return self._replayer.perform(state, self._rng.choice(useful_actions)) if useful_actions else None

    def _visit_a_room(self, state: State) -> State | None:
        return self._replayer.walk(state, self._rng.choice(list(self._model.positions.values())))

    def _visit_a_barred_way(self, state: State) -> State | None:
        positions = self._model.barred_ways.positions()
        return self._replayer.walk(state, self._rng.choice(positions)) if positions else None

    def _try_an_analogy(self, state: State) -> State | None:
        """What scored with one thing in hand may score with another, as treasures do."""
        model = self._model
        deposits = [m for m in model.achievements.values() if (len(m.held), len(m.command.things)) == (1, 2)]
        example = self._rng.choice(deposits) if deposits else None
        if example is None or not (there := self._replayer.walk(state, example.origin)):
            return None
        command, tool = example.command, example.held[0]
        for holder in set(command.things) - {tool}:
            there = model.go(there, applied("open", holder))
        for thing in model.named(self._simulator.carried(there)):
            things = tuple(thing if each == tool else each for each in command.things)
            after = model.go(there, GroundCommand(command.text.replace(tool.phrase, thing.phrase), things))
            there = after if after.score > there.score and not after.over else there
        return there

    def _wait(self, state: State) -> State:
        for _ in range(self._rng.choice((1, 2, 4, 8, 24))):
            state = self._model.go(state, WAIT)
        return state
