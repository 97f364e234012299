"""Rollouts: goes back to an archived state and plays on at random, probing on the way."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from random import Random

from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.handlers import Handler
from pythonian_agents.policies.search.probing import Prober
from pythonian_agents.policies.search.ram_facts import PARENT, RamFact
from pythonian_agents.policies.search.replay import Replayer
from pythonian_agents.policies.search.splicing import Splicer
from pythonian_agents.policies.search.states import WAIT, GroundCommand, State, Thing, Transition, applied


class Rollouts:
    def __init__(
        self, model: GameModel, prober: Prober, replayer: Replayer, splicer: Splicer, rng: Random
    ) -> None:
        self._model, self._replayer, self._splicer, self._rng = model, replayer, splicer, rng
        self._simulator = model.simulator
        self._prober = prober
        self._preparations: Counter[Hashable] = Counter()
        self._tactics: dict[Callable[[State], State | None], float] = {
            self._prepare_any_handler: tuning.PREPARE,
            self._step_next_door: tuning.NEXT_DOOR,
            self._carry_somewhere_new: tuning.CARRY,
            self._do_a_useful_action: tuning.USEFUL_ACTION,
            self._visit_a_room: tuning.VISIT,
            self._bring_something: tuning.BRING,
            self._splice_to_a_cell: tuning.SPLICE,
            self._try_an_analogy: tuning.ANALOGY,
            self._wait: tuning.WAIT,
        }

    def roll_out(self) -> None:
        rng, archive = self._rng, self._model.archive
        if rng.random() < tuning.ROLL_OUT_BY_SCORE:
            state, news, afresh = archive.pick_by_score(), None, False
        else:
            cell = archive.pick_cell(self._simulator.noise.matters)
            afresh = cell.visits == 0 and cell.weight > tuning.STOCK_REPLY_DISCOUNT
            state = rng.choice((cell.shortest, cell.fittest))
            news = cell.news
            cell.visits += 1
        if afresh:
            self._watch(state)
        self._prober.visit(state, news, afresh=afresh)
        if state.move and (afresh or rng.random() < tuning.FOLLOW_UP):
            self._follow_up(state, state.move)
        greed = rng.random()
        for tactic in rng.choices(list(self._tactics), list(self._tactics.values()), k=rng.randint(2, 9)):
            after = tactic(self._take_everything(state) if rng.random() < greed else state)
            if after and not after.over and after is not state:
                state = self._open_everything(after) if rng.random() < tuning.OPEN_EVERYTHING else after
                self._prober.visit(state, news, afresh=afresh and rng.random() < tuning.STAY_AFRESH)

    def _follow_up(self, state: State, move: Transition) -> None:
        """Go to code that reads what the move changed."""
        noise, reading = self._simulator.noise, self._model.handlers.reading
        readers = [each for fact in move.facts if noise.matters(fact) for each in reading[noise.address(fact)]]
        if (after := self._prepare(state, readers)) and not after.over and after is not state:
            self._prober.visit(after, move.command, afresh=False)

    def _prepare_any_handler(self, state: State) -> State | None:
        model = self._model
        anchors = self._rng.choices([*model.sightings, *model.lit_rooms], k=12) if model.lit_rooms else []
        return self._prepare(state, (each for n in anchors for each in model.handlers.anchored_at[n]))

    def _prepare(self, state: State, handlers: Iterable[Handler]) -> State | None:
        """Choose a handler, change what it reads, and bring the things that it mentions to where it runs."""
        model, rng = self._model, self._rng
        plans = [plan for each in handlers if each.has_effect and (plan := self._needs(each))]
        if not plans:
            return None
        plan = rng.choices(plans, [1 / (1 + self._preparations[plan]) ** 2 for plan in plans])[0]
        self._preparations[plan] += 1
        handler, places, things, actions = plan
        for action in rng.sample(actions, min(len(actions), rng.choice((0, 1, 2, 4)))):
            after = self._splicer.splice(state, action)
            state = after if after and not after.over else state
        for thing in rng.sample(things, min(len(things), 3)):
            after = self._obtain(state, thing)
            state = after if after and not after.over else state
        if not places:
            return state
        place = rng.choice(places)
        room = place if place in model.positions else self._simulator.room_of(state.ram, place)
        return self._replayer.walk(state, model.positions.get(room) or model.positions[model.sightings[place]])

    def _needs(self, handler: Handler):
        model = self._model

        def fixed(numbers: Iterable[int]) -> tuple[int, ...]:
            return tuple(n for n in numbers if n in model.positions or (n in model.sightings and n not in model.portable))

        owners = [n for n in handler.owners if n in model.positions or n in model.sightings]
        if handler.owners and not owners:
            return None
        places = fixed(owners) or fixed(handler.objects)
        things = tuple(model.named(n for n in (*owners[:2], *handler.objects) if n in model.portable))
        actions = tuple(dict.fromkeys(move for at in model.writers.keys() & handler.addresses for move in model.writers[at][:3] if move.command.verb != "take"))
        return (handler, places, things, actions) if actions or len(things) + bool(places) > 1 else None

    def _watch(self, state: State) -> None:
        """Wait for as long as new things keep happening."""
        quiet_turns = 0
        for _ in range(tuning.LONGEST_SCENE):
            before, state = state, self._simulator.step(state, WAIT)
            quiet_turns = 0 if self._model.learn(before, state) >= tuning.EVENT else quiet_turns + 1
            if state.over or quiet_turns == tuning.QUIET_TURNS:
                return

    def _open_everything(self, state: State) -> State:
        for action in [
            action
            for action in self._model.useful_actions[state.position.room]
            if action.command.verb == "open"
        ][:4]:
            state = self._replayer.try_to_perform(state, action, 0)
        return state

    def _step_next_door(self, state: State) -> State | None:
        ways = list(self._model.graph.edges[state.position].values())
        weights = [
            (1 + 2 * self._prober.novelty(state, way.move.arrival.room)) / way.passed**0.5 for way in ways
        ]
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
        positions = self._rng.choices(list(self._model.positions.values()), k=3)
        return self._replayer.walk(
            state, max(positions, key=lambda position: self._prober.novelty(state, position.room))
        )

    def _carry_somewhere_new(self, state: State) -> State | None:
        """Carry a thing to a room where it has never been."""
        model, rng = self._model, self._rng
        things = model.named(model.portable)
        if not things:
            return None
        weights = [1 + 3 * bool(self._prober.tricks_of(thing)) for thing in things]
        pairs = zip(
            rng.choices(things, weights, k=20), rng.choices(sorted(model.lit_rooms), k=20), strict=True
        )
        thing, room = max(pairs, key=lambda pair: self._prober.is_new_to(pair[0].number, pair[1]))
        fetched = self._obtain(state, thing)
        return fetched and self._replayer.walk(fetched, model.positions[room])

    def _bring_something(self, state: State) -> State | None:
        portable = self._model.named(self._model.portable)
        things = self._rng.sample(portable, min(len(portable), 2))
        fetched = self._obtain(state, things[0]) if things else None
        fetched = fetched and (self._replayer.fetch_all(fetched, things) or fetched)
        return fetched and (self._replayer.walk(fetched, state.position) or fetched)

    def _obtain(self, state: State, thing: Thing) -> State | None:
        """Fetch the thing, or else repeat the actions by which it was first got."""
        if fetched := self._replayer.fetch_all(state, [thing]):
            return fetched
        cell = self._model.archive.cells.get(RamFact(thing.number, PARENT, self._simulator.player))
        goal = cell.shortest.move if cell else None
        return self._splicer.splice(state, goal) if goal else None

    def _splice_to_a_cell(self, state: State) -> State | None:
        goal = self._model.archive.pick_cell(self._simulator.noise.matters).shortest.move
        return self._splicer.splice(state, goal) if goal else None

    def _try_an_analogy(self, state: State) -> State | None:
        """What scored with one thing in hand may score with another, as treasures do."""
        model = self._model
        deposits = [
            move
            for move in model.achievements.values()
            if (len(move.held), len(move.command.things)) == (1, 2)
        ]
        carried = model.named(self._simulator.carried(state))
        if not deposits or not carried:
            return None
        example = self._rng.choice(deposits)
        there = self._replayer.walk(state, example.origin)
        return there and self._imitate(there, example, carried)

    def _imitate(self, state: State, example: Transition, carried: list[Thing]) -> State:
        command, tool = example.command, example.held[0]
        for thing in command.things:
            if thing != tool:
                state = self._model.go(state, applied("open", thing))
        for thing in carried:
            things = tuple(thing if each == tool else each for each in command.things)
            after = self._model.go(
                state, GroundCommand(command.text.replace(tool.phrase, thing.phrase), things)
            )
            state = after if after.score > state.score and not after.over else state
        return state

    def _wait(self, state: State) -> State:
        for _ in range(self._rng.choice((1, 2, 4, 8, 24))):
            state = self._model.go(state, WAIT)
        return state
