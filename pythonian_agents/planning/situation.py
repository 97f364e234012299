"""The world as the solver sees it: which actions are open, where they are done, and how far off that is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from math import inf

from memory import atlas
from memory.atlas import Passage
from memory.index import Triplet
from memory.relations import AT, CLOSED, HAS_DOOR, IS, LOCKED, OPEN, OPPOSITE, PLAYER
from memory.shortest_paths import ShortestPaths
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.planning.goals import Task
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.operators import Action
from pythonian_agents.planning.relations import LEFT_BY, negated
from pythonian_agents.world.attempts import Attempt
from pythonian_agents.world.chart import Chart, GridChart

BARRED = 10_000
"""The cost of a door that can't be opened yet: any other way is better."""
_GUESSED = 0.1
_MOST_REFUSALS = 3
"""After so many, a command is given up whatever has changed since."""
_MOST_REPEATS = 3
"""New facts run out, and between two of them no command is given more often than this, so play ends."""


def shuts(action: Action) -> bool:
    return any(relation == IS and state in (CLOSED, LOCKED) for _, relation, state in action.gives)


class Situation:
    """Good for one decision."""

    def __init__(self, model: WorldModel, task: Task) -> None:
        model.update(task.operators)
        self.model, self.memory = model, model.memory
        self.beliefs, self.attempts = model.beliefs, model.attempts
        self.may_hide_things = not model.domain.lists_everything
        """A room may have exits and things that the reader didn't pick out of its description."""
        self.chart = (Chart if self.may_hide_things else GridChart).of(self.memory)
        self.here = self.memory.location or ""
        self.forbidden = task.forbidden
        self._final_room = next((room for (*rest, room), _ in task.goals if rest == [PLAYER, AT]), None)
        self._futile = self.attempts.repeated(_MOST_REPEATS, max(task.since, model.brief.since))
        self._routes: dict[str, ShortestPaths[str, Passage]] = {}

    def holds(self, fact: Triplet) -> bool:
        return self.model.holds(fact)

    def actions_for(self, fact: Triplet) -> Iterator[Action]:
        for action in self._wordings(fact):
            rooms = self.rooms_of(action.at) if action.at else [self.here]
            is_refused = rooms and all(self.was_refused(action, room) for room in rooms)
            if not is_refused and self.forbidden.isdisjoint(action.gives) and self.approach(action):
                yield self._on_trust(action) if self.attempts.told else action

    def is_open_to(self, fact: Triplet) -> bool:
        """Whether a fact is yet to hold, and some action would bring it about."""
        return not self.holds(fact) and any(self.actions_for(fact))

    def approach(self, action: Action) -> Action | None:
        """The action if it is within reach, or else the one that would put it there, if there is one."""
        reach = self.model.reach(action)
        if reach is None or self.holds(reach):
            return action
        return next((each for each in self.actions_for(reach) if all(map(self.holds, each.needs))), None)

    def place(self, action: Action) -> tuple[str | None, list[Triplet]]:
        if action.at is None:
            return self.here, []
        rooms = self.rooms_of(action.at) or self._rooms_of_namesakes(action.at) or self._rooms_to_try(action)
        rooms = [room for room in rooms if self.distance(room) < inf and not self.was_refused(action, room)]
        if not rooms:
            return None, []
        # A door is shut from the side where the player is to stay.
        origin = self._final_room if shuts(action) and self._final_room else self.here
        room = min(rooms, key=self.routes(origin).distance)
        return room, [Triplet(barrier, IS, OPEN) for barrier in self._barriers(room, action.at)]

    def crossing(self, room: str, way: str) -> Action:
        """The operator for going, bound to one exit."""
        door = self._closed_door(room, way)
        needs = (Triplet(door, IS, OPEN),) if door else ()
        command = self.model.domain.walk(self.memory, way)
        return Action(
            command, f"go {way}" if way in OPPOSITE else way, room, (Triplet(room, LEFT_BY, way),), needs
        )

    def doors_between(self, start: str, end: str) -> list[str]:
        route = self.routes(start).route(end) or ()
        return [door for room, way, _ in route if (door := self.chart.door(room, way))]

    def routes(self, start: str | None = None) -> ShortestPaths[str, Passage]:
        start = start or self.here
        if start not in self._routes:
            self._routes[start] = ShortestPaths(start, self._exits)
        return self._routes[start]

    def distance(self, room: str) -> float:
        return self.routes().distance(room)

    def cost(self, room: str, way: str) -> float:
        """The moves that it takes to leave a room this way."""
        may_be_shut = (
            self._futile or self.forbidden or self.attempts.fatal or room in self.attempts.refused_in
        )
        if may_be_shut and not any(self.actions_for(Triplet(room, LEFT_BY, way))):
            return inf
        cost = 1 if way in self.chart.ways.get(room, ()) else 1 + _GUESSED
        door = self._closed_door(room, way)
        return cost + self.model.cost_of_opening(self, door, room) if door else cost

    def was_refused(self, action: Action, room: str) -> bool:
        """The game refused the action when all that it needs held, and nothing about it has changed since."""
        if (room, action.command) in self._futile or (room, action.command) in self.attempts.fatal:
            return True
        refusals = self.attempts.refusals(action.command, action.at and room)
        steps = [
            attempt.step
            for attempt in refusals
            if attempt.refusal != "hands full" and not self._was_found_since(attempt, action)
        ]
        if not steps or len(steps) >= _MOST_REFUSALS:
            return bool(steps)
        needs = filter(None, (*action.needs, self.model.reach(action)))
        was_ready = all(self.model.holds(need, steps[-1]) for need in needs)
        return was_ready and not any(
            self._changed_after(steps[-1], thing) for thing in self._involved(action)
        )

    def rooms_of(self, name: str) -> list[str]:
        """Where a room, thing or door is. A door is in two."""
        if name == self.here or name in self.chart.ways:
            return [name]
        room = atlas.room_of(self.beliefs, name)
        return self.beliefs.subjects(HAS_DOOR, name) or ([room] if room else [])

    def _wordings(self, fact: Triplet) -> Iterator[Action]:
        if fact.relation == LEFT_BY:
            return iter([self.crossing(fact.subject, fact.object)])
        if fact == negated((PLAYER, AT, self.here)):
            ways = *self.chart.ways.get(self.here, ()), *self.chart.unexplored.get(self.here, ())
            return (self.crossing(self.here, way) for way in ways)
        # A parser may not take the whole of a name that its own game printed.
        shortened = self.model.actions(fact, self.model.shortened) if self.may_hide_things else ()
        return chain(self.model.actions(fact), shortened)

    def _on_trust(self, action: Action) -> Action:
        """The action without the needs that a caller vouches for and that no move could show."""
        trusted = [need for need in action.needs if self.model.is_only_told(need)]
        trusted = [need for need in trusted if not self.model.operators_for(need)]
        return action._replace(needs=tuple(need for need in action.needs if need not in trusted))

    def _exits(self, room: str) -> Iterator[tuple[Passage, str, float]]:
        for way, end in self.chart.exits(room):
            if not self.forbidden or (PLAYER, AT, end) not in self.forbidden:
                yield Passage(room, way, end), end, self.cost(room, way)

    def _closed_door(self, room: str, way: str) -> str | None:
        door = self.chart.door(room, way)
        return door if door and self.model.is_shown(Triplet(door, IS, CLOSED)) else None

    def _involved(self, action: Action) -> set[str]:
        things = {name for fact in (*action.needs, *action.gives) for name in fact.names}
        doors = (self.chart.door(room, way) for room, relation, way in action.gives if relation == LEFT_BY)
        return things.union(filter(None, (action.at, *doors))) - {PLAYER}

    def _was_found_since(self, attempt: Attempt, action: Action) -> bool:
        """Whether the game missed a thing that only turned up later."""
        if attempt.refusal != "not here" or not action.at or not self.model.is_placed(action.at):
            return False
        return atlas.holder(self.beliefs.as_of(attempt.step), action.at) is None

    def _changed_after(self, step: int, thing: str) -> bool:
        spans = (self.beliefs.spans(fact)[-1] for fact in self.beliefs.ever(thing, IS))
        return any((span.until or span.since) > step for span in spans)

    def _noun(self, name: str) -> str:
        return head(self.memory.words(name))

    def _rooms_of_namesakes(self, name: str) -> list[str]:
        """Where a fixture stands that a description called by the last words of this name: "a chest"."""
        words = name.split()
        endings = [] if "the" in words else [" ".join(words[start:]) for start in range(1, len(words))]
        names = (each for ending in endings for each in (ending, *(f"{ending} ({n})" for n in range(2, 5))))
        fixtures = (name for name in names if self.memory.kind(name) in ("container", "supporter"))
        return [room for fixture in fixtures for room in self.rooms_of(fixture)]

    def _rooms_to_try(self, action: Action) -> list[str]:
        """The parser may know a thing that the reader missed: try here, and where the text spoke of it."""
        if not (self.may_hide_things and action.command and action.at):
            return []
        episodes, domain = self.memory.episodes, self.model.domain
        is_explicit = domain.is_explicit(self.memory)
        words = self.memory.words(action.at) if is_explicit else self._noun(action.at)
        word = re.compile(rf"\b{re.escape(words)}\b", re.IGNORECASE)
        rooms = [] if is_explicit or self.attempts.refusals(action.command) else [self.here]
        for text, step in self.attempts.replies.items():
            if word.search(text) and (
                step > self.attempts.life_began or not word.search(domain.objective(text))
            ):
                rooms.append(self.here if step == self.memory.step else episodes[step + 1].place or self.here)
        return list(dict.fromkeys(rooms))

    def _barriers(self, room: str, thing: str) -> Iterator[str]:
        """The doors on the way to a thing that take planning to open, and the closed container around it."""
        for door in self.doors_between(self.here, room):
            if door != thing and self.model.takes_preparation(door):
                yield door
        holder = atlas.holder(self.beliefs, thing)
        if holder and self.model.is_closed(holder):
            yield holder
