"""Goal regression on a handler: change what it reads, and bring what it mentions to where it runs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.handlers import Handler
from pythonian_agents.policies.search.replay import Replayer
from pythonian_agents.policies.search.splicing import Splicer
from pythonian_agents.policies.search.states import State, Thing, Transition, applied


class _Needs(NamedTuple):
    """What a handler may want, as far as the search has met it."""

    places: tuple[int, ...]
    """Rooms, and things that stay where they are."""
    things: tuple[Thing, ...]
    actions: tuple[Transition, ...]


class Preparer:
    def __init__(self, model: GameModel, replayer: Replayer, splicer: Splicer, rng: Random) -> None:
        self._model, self._replayer, self._splicer, self._rng = model, replayer, splicer, rng
        self._tries: Counter[_Needs] = Counter()

    def follow_up(self, state: State) -> State | None:
        """For a handler that reads what the last move changed."""
        noise, reading = self._model.simulator.noise, self._model.handlers.reading
        facts = filter(noise.matters, state.move.facts if state.move else ())
        return self._prepare(state, (each for fact in facts for each in reading[noise.address(fact)]))

    def prepare_any(self, state: State) -> State | None:
        model = self._model
        anchors = self._rng.choices([*model.sightings, *model.positions], k=12)
        return self._prepare(state, (each for n in anchors for each in model.handlers.anchored_at[n]))

    def _prepare(self, state: State, handlers: Iterable[Handler]) -> State | None:
        rng = self._rng
        options = [
            needs for each in dict.fromkeys(handlers) if each.has_effect and (needs := self._needs(each))
        ]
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

    def _deliver(self, state: State, needs: _Needs) -> State | None:
        model, rng = self._model, self._rng
        place = rng.choice(needs.places)
        room = place if place in model.positions else model.simulator.room_of(state.ram, place)
        there = self._replayer.walk(
            state, model.positions.get(room) or model.positions[model.sightings[place]]
        )
        if there and needs.things and rng.random() < tuning.REARRANGE:
            return model.go(there, applied("drop", rng.choice(needs.things)))
        return there

    def _needs(self, handler: Handler) -> _Needs | None:
        model = self._model
        owners = self._met(handler.owners)
        if handler.owners and not owners:
            return None
        mentioned = self._met(handler.objects)
        places = [n for n in owners if n not in model.portable] or [
            n for n in mentioned if n not in model.portable
        ]
        things = model.named(n for n in (*owners[:2], *mentioned) if n in model.portable)
        actions = dict.fromkeys(
            move
            for address in model.writers.keys() & handler.addresses
            for move in model.writers[address][:3]
            if move.command.verb != "take"
        )
        takes_preparing = actions or len(things) + bool(places) > 1
        return _Needs(tuple(places), tuple(things), tuple(actions)) if takes_preparing else None

    def _met(self, numbers: Iterable[int]) -> list[int]:
        return [n for n in numbers if n in self._model.positions or n in self._model.sightings]


def _if_alive(state: State | None) -> State | None:
    return None if state is None or state.over else state
