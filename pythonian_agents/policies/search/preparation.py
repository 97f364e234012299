"""Goal regression on a handler: change what it reads, and bring what it mentions to where it runs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from random import Random

from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.handlers import Handler
from pythonian_agents.policies.search.needs import Needs, needs_of, room_for, some_handlers
from pythonian_agents.policies.search.replay import Replayer
from pythonian_agents.policies.search.splicing import Splicer
from pythonian_agents.policies.search.states import State, applied


class Preparer:
    def __init__(self, model: GameModel, replayer: Replayer, splicer: Splicer, rng: Random) -> None:
        self._model, self._replayer, self._splicer, self._rng = model, replayer, splicer, rng
        self._tries: Counter[Needs] = Counter()

    def follow_up(self, state: State) -> State | None:
        """For a handler that reads what the last move changed."""
        noise, reading = self._model.simulator.noise, self._model.handlers.reading
        facts = filter(noise.matters, state.move.facts if state.move else ())
        return self._prepare(state, (each for fact in facts for each in reading[noise.address(fact)]))

    def prepare_any(self, state: State) -> State | None:
        return self._prepare(state, some_handlers(self._model, self._rng))

    def _prepare(self, state: State, handlers: Iterable[Handler]) -> State | None:
        rng = self._rng
        options = [needs for each in dict.fromkeys(handlers) if (needs := needs_of(self._model, each))]
        if not options:
            return None
        needs = rng.choices(options, [1 / (1 + self._tries[each]) ** 2 for each in options])[0]
        self._tries[needs] += 1
        for thing in rng.sample(needs.things, min(len(needs.things), 3)):
            holder = self._model.simulator.story.parent(state.ram, thing.number)
            is_in_place = (
                holder not in self._model.positions and (thing.number, holder) in self._model.handlers.pairs
            )
            if not is_in_place or rng.random() < tuning.REARRANGE:
                state = _if_alive(self._splicer.obtain(state, thing)) or state
        for action in rng.sample(needs.actions, min(len(needs.actions), rng.choice((0, 1, 2, 4)))):
            state = _if_alive(self._splicer.splice(state, action)) or state
        return self._deliver(state, needs) if needs.places else state

    def _deliver(self, state: State, needs: Needs) -> State | None:
        model, rng = self._model, self._rng
        there = self._replayer.walk(state, model.positions[room_for(model, state, rng.choice(needs.places))])
        if there and needs.things and rng.random() < tuning.REARRANGE:
            return model.go(there, applied("drop", rng.choice(needs.things)))
        return there


def _if_alive(state: State | None) -> State | None:
    return None if state is None or state.over else state
