"""Does again, from another state, what some line once did: walking, fetching, lighting and making room."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random

from pythonian_agents.domains.fiction.replies import Verdict, first_line, judge
from pythonian_agents.policies.search.facts import BYTE, PARENT, Fact
from pythonian_agents.policies.search.knowledge import Knowledge
from pythonian_agents.policies.search.routes import Way
from pythonian_agents.policies.search.states import WAIT, Move, Spot, State, Thing, applied

DEPTH = 2
"""How deeply one errand may call for others."""

Remedy = Callable[[State, int], State | None]


@dataclass(slots=True)
class _Trouble:
    """What is known of a move that doesn't always work."""

    remedy: Remedy | None = None
    vain_searches: int = 0


class Errands:
    """Each method returns the state after success, or None; a failure leaves no trace in the line."""

    def __init__(self, knowledge: Knowledge, chance: Random) -> None:
        self._known, self._world, self._chance = knowledge, knowledge.world, chance
        self._troubles: dict[tuple[Spot, str, bool], _Trouble] = defaultdict(_Trouble)
        self._mending = 0
        self.wanted: Counter[int] = Counter()
        """The things that deeds to come will need, which are the last to be dropped."""

    def perform_all(self, state: State, deeds: list[Move], *, misses: int) -> State | None:
        """Gives up when more than `misses` of the deeds that scored fail."""
        outer = self.wanted
        self.wanted = outer + Counter(thing.number for deed in deeds for thing in deed.held)
        try:
            for deed in deeds:
                after = self.perform(state, deed)
                self.wanted.subtract(thing.number for thing in deed.held)
                if after is None and deed.prize and (misses := misses - 1) < 0:
                    return None
                if after and (not after.over or deed is deeds[-1]):
                    state = after
            return state
        finally:
            self.wanted = outer

    def perform(self, state: State, deed: Move, depth: int = DEPTH) -> State | None:
        if self.is_done(state, deed):
            return state
        if taken := self._taken_by(deed):
            fetched = self.fetch(state, taken, depth)
            if fetched or deed.command.verb == "take":
                return fetched
        ready = self.fetch_all(state, deed.held, depth)
        if ready is None:
            return None
        if self.is_done(ready, deed):
            return ready
        # What is done to things in hand can mostly be done anywhere.
        in_hand = deed.held and deed.held == deed.command.things and deed.origin == deed.arrival
        if in_hand and ready.spot != deed.origin and (after := self._insist(ready, deed)):
            return after
        there = self.walk(ready, self._scene_of(ready, deed), depth)
        return there and (there if self.is_done(there, deed) else self._attempt(there, deed, depth))

    def is_done(self, state: State, deed: Move) -> bool:
        if taken := self._taken_by(deed):
            return self._world.carries(state, taken)
        if deed.prize:
            return deed.prize in state.prizes
        return all(self._world.watch.holds(fact, state.ram) for fact in self._point_of(deed))

    def fetch_all(self, state: State, things: Iterable[Thing], depth: int = DEPTH) -> State | None:
        numbers = [thing.number for thing in things]
        outer, self.wanted = self.wanted, self.wanted + Counter(numbers * 9)
        try:
            fetched: State | None = state
            for number in numbers:
                if fetched and not self._world.carries(fetched, number):
                    fetched = self.fetch(fetched, number, depth)
            return fetched
        finally:
            self.wanted = outer

    def fetch(self, state: State, number: int, depth: int = DEPTH) -> State | None:
        world, thing = self._world, self._known.names.get(number)
        if world.story.parent(state.ram, number) == world.player:
            return state
        room = world.room_of(state.ram, number)
        if thing is None or room not in self._known.spots:
            return None
        there = state if room == state.spot.room else self.walk(state, self._known.spots[room], depth)
        if there is None:
            return None
        if taken := self._take(there, thing):
            return taken
        boxes = [self._known.names.get(box) for box in world.story.holders(there.ram, number)]
        for box in filter(None, reversed(boxes)):
            there = self._known.go(there, applied("open", box))
        return self._take(there, thing) if any(boxes) and not there.over else None

    def walk(self, state: State, goal: Spot, depth: int = DEPTH) -> State | None:
        """First by ways that are open or easily opened, then by those that call for other errands."""
        if state.spot == goal:
            return state
        if depth == 0:
            return None
        routes = self._known.routes
        doubtful, shut, effort, sought_light = routes.doubtful(self._chance), set[Way](), 0, False
        for _ in range(8):
            route = routes.route(state.spot, goal, doubtful | shut)
            if route is None and doubtful:
                doubtful, route = set(), routes.route(state.spot, goal, shut)
            if route is None:
                if not shut or effort == depth - 1:
                    return None
                shut, effort = set(), depth - 1
                continue
            here, obstacle = self._follow(state, route, effort, brave=sought_light)
            if here.spot == goal and not obstacle:
                return here
            if obstacle:
                shut.add(obstacle)
            else:
                sought_light, state = True, self._fetch_light(state, depth - 1) or state
        return None

    def cross(self, state: State, way: Way, depth: int = 0) -> State | None:
        after = self._attempt(state, way.move, depth, travelling=True)
        self._known.routes.record(way, passed=after is not None)
        return self._lighten(after) if after and after.dark else after

    def _follow(self, state: State, route: list[Way], depth: int, *, brave: bool) -> tuple[State, Way | None]:
        """How far it got, and the way that was shut. Stops short of the dark unless brave."""
        for way in route:
            after = self.cross(state, way, depth)
            if after is None:
                return state, way
            if after.dark and not brave and self._known.lights and after.spot.room in self._known.lit_rooms:
                break
            state = after
        return state, None

    def _lighten(self, state: State) -> State:
        for number, lighting in self._known.lights.items():
            if self._world.carries(state, number):
                lit = self._known.go(state, lighting.command)
                if not lit.dark and not lit.over:
                    return lit
        return state

    def _fetch_light(self, state: State, depth: int) -> State | None:
        lights = [number for number in self._known.lights if not self._world.carries(state, number)]
        return next(filter(None, (self.fetch(state, number, depth) for number in lights[:2])), None)

    def _take(self, state: State, thing: Thing) -> State | None:
        world, score = self._world, state.score
        for _ in range(6):
            after = self._known.go(state, applied("take", thing))
            if after.over or after.score < score:
                return None
            if world.story.parent(after.ram, thing.number) == world.player:
                return after
            lighter = self._shed(state) if judge(after.text) is Verdict.OVERLOADED else None
            if lighter is None:
                return None
            state = lighter
        return None

    def _shed(self, state: State) -> State | None:
        """Drop the thing that is least likely to be missed."""
        known = self._known

        def worth(number: int) -> float:
            inside = [number, *self._world.story.contents(state.ram, number)]
            return self._chance.random() + sum(
                self.wanted[each] + 5 * (each in known.lights) for each in inside
            )

        held = [n for n in self._world.story.children(state.ram, self._world.player) if n in known.names]
        for number in sorted(held, key=worth)[:3]:
            after = known.go(state, applied("drop", known.names[number]))
            if not after.over and after.score >= state.score and not self._world.carries(after, number):
                return after
        return None

    def _taken_by(self, deed: Move) -> int:
        """The thing whose taking was all that the deed was for, though its verb may have been another."""
        for fact in deed.facts:
            if (fact.bits, fact.value) == (PARENT, self._world.player) and fact.where in self._known.names:
                thing = self._known.names[fact.where]
                if fact == deed.prize or deed.command.text == f"take {thing.phrase}":
                    return fact.where
        return 0

    def _scene_of(self, state: State, deed: Move) -> Spot:
        """Where the deed was done, unless it was done to something that has since been moved."""
        for thing in deed.command.things:
            if thing.number in self._known.portable and thing not in deed.held:
                room = self._world.room_of(state.ram, thing.number)
                if room != deed.origin.room and not self._world.carries(state, thing.number):
                    return self._known.spots.get(room, deed.origin)
        return deed.origin

    def _point_of(self, deed: Move) -> list[Fact]:
        """The facts that the deed was for, as against its side effects."""
        facts = [fact for fact in deed.facts if self._world.watch.matters(fact)]
        named = [thing.number for thing in deed.command.things]
        moved = [fact for fact in facts if fact.bits == PARENT]
        return (
            [fact for fact in moved if fact.where in named]
            or [fact for fact in moved if fact.where not in self._known.portable]
            or [fact for fact in facts if fact.bits not in (PARENT, BYTE)]
            or facts
        )

    def _attempt(self, state: State, move: Move, depth: int, *, travelling: bool = False) -> State | None:
        """Make the move here, first mending whatever stands in its way."""
        if after := self._insist(state, move, travelling=travelling):
            return after
        if self._mending >= DEPTH:
            return None
        self._mending += 1
        try:
            return self._mend(state, move, depth, travelling)
        finally:
            self._mending -= 1

    def _mend(self, state: State, move: Move, depth: int, travelling: bool) -> State | None:
        trouble = self._troubles[move.origin, move.command.text, depth > 0]
        remedies: Iterable[Remedy] = [trouble.remedy] if trouble.remedy else []
        if self._chance.random() * (2 + trouble.vain_searches) < 2:
            trouble.vain_searches += 1
            remedies = [*remedies, *self._remedies(state, move)]
        for remedy in remedies:
            mended = remedy(state, depth)
            if (
                mended
                and mended is not state
                and (after := self._insist(mended, move, travelling=travelling))
            ):
                if remedy is not trouble.remedy:
                    trouble.remedy, trouble.vain_searches = remedy, trouble.vain_searches // 2
                return after
        return None

    def _remedies(self, state: State, move: Move) -> Iterator[Remedy]:
        room = move.origin.room
        earlier = (each for each in move.backwards() if each is not move and each.is_deed)
        nearby = list(islice((deed for deed in earlier if deed.origin.room == room), 5))
        openings = [deed for deed in self._known.tricks[room] if deed.command.verb in ("open", "unlock")]
        for deed in nearby + openings[:6]:
            yield partial(self._prepare, [deed])
        for count in range(2, len(nearby) + 1):
            yield partial(self._prepare, nearby[count - 1 :: -1])
        if move.held:
            yield partial(self._bring, move.held)
        yield partial(self._wait, 1)
        yield partial(self._wait, 4)
        yield partial(self._travel_light, 2)

    def _prepare(self, deeds: list[Move], state: State, depth: int) -> State | None:
        spot = state.spot
        for deed in deeds:
            after = self.perform(state, deed, depth)
            state = after if after and not after.over else state
        return self.walk(state, spot, depth)

    def _bring(self, things: tuple[Thing, ...], state: State, depth: int) -> State | None:
        fetched = self.fetch_all(state, things, depth)
        return fetched and self.walk(fetched, state.spot, depth)

    def _wait(self, turns: int, state: State, depth: int) -> State | None:
        for _ in range(turns):
            state = self._known.go(state, WAIT)
        return None if state.over else state

    def _travel_light(self, load: int, state: State, depth: int) -> State | None:
        lighter: State | None = state
        while lighter and len(self._world.story.children(lighter.ram, self._world.player or 1)) > load:
            lighter = self._shed(lighter)
        return lighter

    def _insist(self, state: State, move: Move, *, travelling: bool = False) -> State | None:
        """Repeat the command while the replies differ, as in a fight. Wait out a turn of bad luck."""
        goals = [] if travelling else self._point_of(move)
        goals = [fact for fact in goals if not self._world.watch.holds(fact, state.ram)]
        last_reply, setbacks = "", 0
        for _ in range(10):
            after = self._known.go(state, move.command)
            if self._worked(state, after, move, goals, travelling):
                return after
            if after.over or after.score < state.score or after.spot != state.spot:
                setbacks += 1
                by_chance = after.machine.registers.random != state.machine.registers.random
                after = self._known.go(state, WAIT) if by_chance and setbacks < 3 else after
                if after.over or after.score < state.score or after.spot != state.spot:
                    return None
            elif (reply := first_line(after.text)) == last_reply or travelling or not judge(reply).understood:
                return None
            else:
                last_reply = reply
            state = after
        return None

    def _worked(self, before: State, after: State, move: Move, goals: list[Fact], travelling: bool) -> bool:
        if move.prize and not travelling and move.prize not in before.prizes:
            return after.score > before.score or after.machine.seen.state == "won"
        if after.over or after.score - before.score < min(move.reward, 0):
            return False
        if travelling:
            return after.spot == move.arrival
        return any(self._world.watch.holds(fact, after.ram) for fact in goals)
