"""The world as the search sees it: which actions are open, where they are done, and how far off that is."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from math import inf

from memory import atlas
from memory.atlas import Passage
from memory.index import Triplet
from memory.relations import CARRIES, CLOSED, HAS_DOOR, IS, LOCKED, OPEN, PLAYER
from pythonian_agents.planning.chart import Chart, Routes
from pythonian_agents.planning.knowledge import Knowledge
from pythonian_agents.planning.operators import Action, Operator
from pythonian_agents.planning.standard import LEFT_BY
from pythonian_agents.world.marks import KEYLESS

BARRED = 10_000
"""The cost of a door whose key is yet to be found: any other way is better."""
_FETCHING_A_KEY = 20
_GUESSED = 0.1
_MOST_REFUSALS = 3
"""After so many, a command is given up whatever has changed since."""


def shuts(action: Action) -> bool:
    return any(relation == IS and state in (CLOSED, LOCKED) for _, relation, state in action.gives)


class Situation:
    def __init__(self, knowledge: Knowledge, *, prose: bool) -> None:
        """In `prose`, a room may have exits and things that the reader didn't pick out of its description."""
        self.prose = prose
        self.knowledge, self.memory, self.beliefs = knowledge, knowledge.memory, knowledge.beliefs
        self.chart = Chart(self.beliefs, flat=not prose)
        self.here = ""
        self.final_room: str | None = None
        """Where the goals want the player to end up."""
        self.futile: set[tuple[str, str]] = set()
        """Each (room, command) that has been repeated to no effect."""
        self.forbidden: frozenset[Triplet] = frozenset()
        self._routes: dict[str, Routes] = {}

    def update(self, operators: tuple[Operator, ...]) -> None:
        self.knowledge.update(operators)
        self.chart.update()
        self.here, self._routes = self.memory.location or "", {}

    def holds(self, fact: Triplet) -> bool:
        return self.knowledge.holds(fact)

    def actions_for(self, fact: Triplet) -> Iterator[Action]:
        if fact.relation == LEFT_BY:
            actions: Iterator[Action] = iter([self.crossing(fact.subject, fact.object)])
        else:
            actions = self.knowledge.actions(fact)
        if self.prose and fact.relation != LEFT_BY:
            # A parser may not take the whole of a name that its own game printed.
            actions = chain(actions, self.knowledge.actions(fact, self._last_word))
        for action in actions:
            if not self.forbidden.isdisjoint(action.gives):
                continue
            rooms = self._rooms_of(action.at) if action.at else [self.here]
            if not rooms or not all(self.was_refused(action, room) for room in rooms):
                yield action

    def place(self, action: Action) -> tuple[str | None, list[Triplet]]:
        if action.at is None:
            return self.here, []
        rooms = self._rooms_of(action.at) or self._rooms_of_namesakes(action.at)
        if self.prose and not rooms and action.command:
            # The parser may know it by this name though the text doesn't, so it gets one try here.
            rooms = [] if self.knowledge.experience.refusals_of(action.command) else [self.here]
            rooms += self.knowledge.experience.rooms_mentioning(self._last_word(action.at))
        rooms = [room for room in rooms if self.distance(room) < inf and not self.was_refused(action, room)]
        if not rooms:
            return None, []
        # A door is shut from the side where the player is to stay.
        origin = self.final_room if shuts(action) and self.final_room else self.here
        room = min(rooms, key=self.routes(origin).distance)
        return room, [Triplet(barrier, IS, OPEN) for barrier in self._barriers(room, action.at)]

    def crossing(self, room: str, way: str) -> Action:
        """The operator for going, bound to one exit."""
        door = self.chart.doors.get(room, {}).get(way)
        needs = (Triplet(door, IS, OPEN),) if door and self.beliefs.holds(door, IS, CLOSED) else ()
        return Action(
            self.memory.words(Passage(room, way, "").command),
            f"go {way}",
            room,
            (Triplet(room, LEFT_BY, way),),
            needs,
        )

    def doors_between(self, start: str, end: str) -> list[str]:
        route = self.routes(start).route(end)
        return [door for room, way, _ in route if (door := self.chart.doors[room].get(way))]

    def routes(self, start: str | None = None) -> Routes:
        start = start or self.here
        if start not in self._routes:
            self._routes[start] = Routes(self.chart, start, self.cost)
        return self._routes[start]

    def distance(self, room: str) -> float:
        return self.routes().distance(room)

    def cost(self, room: str, way: str) -> float:
        """The moves that it takes to leave a room this way."""
        was_hindered = self.futile or room in self.knowledge.experience.refused_in
        if was_hindered and self.was_refused(self.crossing(room, way), room):
            return inf
        cost = 1 if way in self.chart.ways.get(room, ()) else 1 + _GUESSED
        door = self.chart.doors.get(room, {}).get(way)
        return cost + self.cost_of_opening(door, room) if door else cost

    def cost_of_opening(self, lock: str, room: str) -> float:
        knowledge = self.knowledge
        if not self.beliefs.holds(lock, IS, CLOSED):
            return 0
        if not knowledge.seems_locked(lock):
            return 1 if any(self.actions_for(Triplet(lock, IS, OPEN))) else inf
        if knowledge.marked(lock, KEYLESS):
            return inf
        for key in knowledge.keys_for(lock):
            command = f"unlock {self.memory.words(lock)} with {self.memory.words(key)}"
            action = Action(command, command, lock, needs=(Triplet(PLAYER, CARRIES, key),))
            if not self.was_refused(action, room):
                return (
                    2 if knowledge.carries(key) else _FETCHING_A_KEY if knowledge.is_placed(key) else BARRED
                )
        return inf

    def was_refused(self, action: Action, room: str) -> bool:
        """The game refused the action when all that it needs held, and nothing about it has changed since."""
        if (room, action.command) in self.futile:
            return True
        experience = self.knowledge.experience
        refusals = [e for e in experience.refusals_of(action.command) if action.at is None or e.place == room]
        if not refusals or len(refusals) >= _MOST_REFUSALS:
            return bool(refusals)
        step = refusals[-1].step
        things = {
            name for subject, _, object_ in (*action.needs, *action.gives) for name in (subject, object_)
        }
        things.update(filter(None, (action.at, *self._door_of(action))))
        was_ready = all(self.knowledge.holds(need, step) for need in action.needs)
        return was_ready and not experience.changed_since(step, things - {PLAYER})

    def _last_word(self, name: str) -> str:
        return self.memory.words(name).rpartition(" ")[2]

    def _door_of(self, action: Action) -> list[str | None]:
        return [
            atlas.door(self.beliefs, room, way) for room, relation, way in action.gives if relation == LEFT_BY
        ]

    def _rooms_of(self, name: str) -> list[str]:
        if name == self.here or name in self.chart.ways:
            return [name]
        room = atlas.room_of(self.beliefs, name)
        return self.beliefs.subjects(HAS_DOOR, name) or ([room] if room else [])

    def _rooms_of_namesakes(self, name: str) -> list[str]:
        """Where a fixture stands that a description called by the last words of this name: "a chest"."""
        words = name.split()
        endings = [" ".join(words[start:]) for start in range(1, len(words))]
        endings = [] if "the" in words else endings
        rooms = []
        for ending in endings:
            for fixture in ending, *(f"{ending} ({number})" for number in range(2, 5)):
                if self.memory.kind(fixture) in ("container", "supporter"):
                    rooms += self._rooms_of(fixture)
        return rooms

    def _barriers(self, room: str, thing: str) -> Iterator[str]:
        """The locked doors on the way to a thing, and the closed container around it."""
        for door in self.doors_between(self.here, room):
            if door != thing and self.knowledge.seems_locked(door):
                yield door
        holder = atlas.holder(self.beliefs, thing)
        if holder and self.beliefs.holds(holder, IS, CLOSED):
            yield holder
