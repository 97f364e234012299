"""Repeats actions from another state, with the walking, fetching and lighting that they need."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random

from pythonian_agents.domains.fiction.replies import Verdict, judge
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.repeating import Repeater
from pythonian_agents.policies.search.states import WAIT, Position, State, Thing, Transition, applied
from pythonian_agents.policies.search.travel_graph import Edge

DEPTH = 2
"""How deeply subgoals may nest."""

Remedy = Callable[[State, int], State | None]


@dataclass(slots=True)
class _Obstacle:
    """What is known of a move that doesn't always work."""

    remedy: Remedy | None = None
    vain_searches: int = 0


class Replayer(Repeater):
    """Each method returns the state after success, or None; a failure leaves no trace in the sequence."""

    def __init__(self, model: GameModel, rng: Random) -> None:
        super().__init__(model)
        self._rng = rng
        self._obstacles: dict[tuple[Position, str, bool], _Obstacle] = defaultdict(_Obstacle)
        self._mending = 0
        self.wanted: Counter[int] = Counter()
        """The things that actions to come will need, which are the last to be dropped."""

    def perform_all(self, state: State, actions: list[Transition], *, misses: int) -> State | None:
        """Gives up when more than `misses` of the actions that scored fail."""
        outer = self.wanted
        self.wanted = outer + _tools_of(actions)
        try:
            for action in actions:
                after = self.perform(state, action)
                self.wanted.subtract(_tools_of([action]))
                if after is None and action.achievement and (misses := misses - 1) < 0:
                    return None
                if after and (not after.over or action is actions[-1]):
                    state = after
            return state
        finally:
            self.wanted = outer

    def perform(self, state: State, action: Transition, depth: int = DEPTH) -> State | None:
        if self.is_done(state, action):
            return state
        if taken := self._taken_by(action):
            fetched = self.fetch(state, taken, depth)
            if fetched or action.command.verb == "take":
                return fetched
        ready = self.fetch_all(state, action.held, depth)
        return ready and self._perform_equipped(ready, action, depth)

    def try_to_perform(self, state: State, action: Transition, depth: int) -> State:
        after = self.perform(state, action, depth)
        return after if after and not after.over else state

    def _perform_equipped(self, ready: State, action: Transition, depth: int) -> State | None:
        if self.is_done(ready, action):
            return ready
        # What is done to things in hand can mostly be done anywhere.
        in_hand = action.held and action.held == action.command.things and action.origin == action.arrival
        if in_hand and ready.position != action.origin and (after := self._repeat(ready, action)):
            return after
        there = self.walk(ready, self._position_for(ready, action), depth)
        return there and (there if self.is_done(there, action) else self._attempt(there, action, depth))

    def fetch_all(self, state: State, things: Iterable[Thing], depth: int = DEPTH) -> State | None:
        numbers = [thing.number for thing in things]
        outer, self.wanted = self.wanted, self.wanted + Counter(numbers * 9)
        try:
            fetched: State | None = state
            for number in numbers:
                if fetched and not self._simulator.carries(fetched, number):
                    fetched = self.fetch(fetched, number, depth)
            return fetched
        finally:
            self.wanted = outer

    def fetch(self, state: State, number: int, depth: int = DEPTH) -> State | None:
        simulator, thing = self._simulator, self._model.names.get(number)
        if simulator.story.parent(state.ram, number) == simulator.player:
            return state
        room = simulator.room_of(state.ram, number)
        if thing is None or room not in self._model.positions:
            return None
        there = state if room == state.position.room else self.walk(state, self._model.positions[room], depth)
        return there and (self._take(there, thing) or self._unpack(there, thing))

    def _unpack(self, state: State, thing: Thing) -> State | None:
        boxes = self._model.named(self._simulator.story.holders(state.ram, thing.number))
        for box in reversed(boxes):
            state = self._model.go(state, applied("open", box))
        return self._take(state, thing) if boxes and not state.over else None

    def walk(self, state: State, goal: Position, depth: int = DEPTH) -> State | None:
        """First by ways that are open or easily opened, then by those that need subgoals of their own."""
        if state.position == goal:
            return state
        return self._find_a_way(state, goal, depth) if depth else None

    def _find_a_way(self, state: State, goal: Position, depth: int) -> State | None:
        graph = self._model.graph
        doubtful, shut, effort, sought_light = graph.doubtful(self._rng), set[Edge](), 0, False
        for _ in range(8):
            route = graph.paths_from(state.position, doubtful | shut).route(goal)
            if route is None and doubtful:
                doubtful, route = set(), graph.paths_from(state.position, shut).route(goal)
            if route is None:
                if not shut or effort == depth - 1:
                    return None
                shut, effort = set(), depth - 1
                continue
            here, obstacle = self._follow(state, route, effort, brave=sought_light)
            if obstacle:
                shut.add(obstacle)
            elif here.position == goal:
                return here
            else:
                sought_light, state = True, self._fetch_light(state, depth - 1)
        return None

    def cross(self, state: State, way: Edge, depth: int = 0) -> State | None:
        after = self._attempt(state, way.move, depth, travelling=True)
        self._model.graph.record(way, passed=after is not None)
        return self._light_up(after) if after and after.dark else after

    def _follow(
        self, state: State, route: list[Edge], depth: int, *, brave: bool
    ) -> tuple[State, Edge | None]:
        """How far it got, and the way that was shut. Stops short of the dark unless brave."""
        for way in route:
            after = self.cross(state, way, depth)
            if after is None:
                return state, way
            if (
                after.dark
                and not brave
                and self._model.lights
                and after.position.room in self._model.lit_rooms
            ):
                break
            state = after
        return state, None

    def _light_up(self, state: State) -> State:
        for number, lighting in self._model.lights.items():
            if self._simulator.carries(state, number):
                lit = self._model.go(state, lighting.command)
                if not lit.dark and not lit.over:
                    return lit
        return state

    def _fetch_light(self, state: State, depth: int) -> State:
        lights = [number for number in self._model.lights if not self._simulator.carries(state, number)]
        return next(filter(None, (self.fetch(state, number, depth) for number in lights[:2])), state)

    def _take(self, state: State, thing: Thing) -> State | None:
        simulator = self._simulator
        is_needed = self.wanted[thing.number] > 0 or thing.number in self._model.lights
        for _ in range(6):
            after = self._model.go(state, applied("take", thing))
            # A tool may be borrowed from where it scored, since putting it back scores again.
            is_a_loan = is_needed and after.achievements < state.achievements
            if after.over or (after.score < state.score and not is_a_loan):
                return None
            if simulator.story.parent(after.ram, thing.number) == simulator.player:
                return after
            lighter = self._drop_spare(state) if judge(after.text) is Verdict.OVERLOADED else None
            if lighter is None:
                return None
            state = lighter
        return None

    def _drop_spare(self, state: State) -> State | None:
        """Drop the thing that is least likely to be missed."""
        model = self._model

        def worth(number: int) -> float:
            inside = [number, *self._simulator.story.contents(state.ram, number)]
            return self._rng.random() + sum(self.wanted[each] + 5 * (each in model.lights) for each in inside)

        held = [
            n for n in self._simulator.story.children(state.ram, self._simulator.player) if n in model.names
        ]
        for number in sorted(held, key=worth)[:3]:
            after = model.go(state, applied("drop", model.names[number]))
            if not after.over and after.score >= state.score and not self._simulator.carries(after, number):
                return after
        return None

    def _attempt(
        self, state: State, move: Transition, depth: int, *, travelling: bool = False
    ) -> State | None:
        """Make the move here, first removing whatever stands in its way."""
        if after := self._repeat(state, move, travelling=travelling):
            return after
        if self._mending >= DEPTH:
            return None
        self._mending += 1
        try:
            return self._mend(state, move, depth, travelling)
        finally:
            self._mending -= 1

    def _mend(self, state: State, move: Transition, depth: int, travelling: bool) -> State | None:
        obstacle = self._obstacles[move.origin, move.command.text, depth > 0]
        remedies: Iterable[Remedy] = [obstacle.remedy] if obstacle.remedy else []
        if self._rng.random() * (2 + obstacle.vain_searches) < 2:
            obstacle.vain_searches += 1
            remedies = [*remedies, *self._remedies(state, move)]
        for remedy in remedies:
            mended = remedy(state, depth)
            if (
                mended
                and mended is not state
                and (after := self._repeat(mended, move, travelling=travelling))
            ):
                if remedy is not obstacle.remedy:
                    obstacle.remedy, obstacle.vain_searches = remedy, obstacle.vain_searches // 2
                return after
        return None

    def _remedies(self, state: State, move: Transition) -> Iterator[Remedy]:
        room = move.origin.room
        earlier = islice(move.backwards(), 1, None)
        nearby = list(islice((each for each in earlier if each.is_effective and each.origin.room == room), 5))
        openings = [
            action for action in self._model.useful_actions[room] if action.command.verb in ("open", "unlock")
        ]
        for action in nearby + openings[:6]:
            yield partial(self._prepare, [action])
        for count in range(2, len(nearby) + 1):
            yield partial(self._prepare, nearby[count - 1 :: -1])
        if move.held:
            yield partial(self._bring, move.held)
        yield partial(self._wait, 1)
        yield partial(self._wait, 4)
        yield partial(self._travel_light, 2)

    def _prepare(self, actions: list[Transition], state: State, depth: int) -> State | None:
        position = state.position
        for action in actions:
            state = self.try_to_perform(state, action, depth)
        return self.walk(state, position, depth)

    def _bring(self, things: tuple[Thing, ...], state: State, depth: int) -> State | None:
        fetched = self.fetch_all(state, things, depth)
        return fetched and self.walk(fetched, state.position, depth)

    def _wait(self, turns: int, state: State, depth: int) -> State | None:
        for _ in range(turns):
            state = self._model.go(state, WAIT)
        return None if state.over else state

    def _travel_light(self, load: int, state: State, depth: int) -> State | None:
        lighter: State | None = state
        while (
            lighter and len(self._simulator.story.children(lighter.ram, self._simulator.player or 1)) > load
        ):
            lighter = self._drop_spare(lighter)
        return lighter


def _tools_of(actions: list[Transition]) -> Counter[int]:
    return Counter(thing.number for action in actions for thing in action.held)
