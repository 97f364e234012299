"""Where to look for what hasn't been seen: nearest and likeliest first."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from memory.index import Triplet
from memory.relations import (
    AT,
    CARRIES,
    CLOSED,
    DIRECTIONS,
    HAS_DOOR,
    IN,
    IS,
    LOCKED,
    ON,
    OPEN,
    OPPOSITE,
    PLAYER,
    UNLOCKS,
)
from pythonian_agents.english import kinds as genre
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.search import Step
from pythonian_agents.planning.situation import BARRED, Situation
from pythonian_agents.planning.standard import HAS_CHECKED, LEFT_BY, READ, TRIED
from pythonian_agents.world.marks import KEYLESS

INVENTORY = Triplet(PLAYER, HAS_CHECKED, "inventory")

_DARK = "dark"

# Each is added to a lead's distance, so the unit is moves.
_LIKELY = 0.0
_EXIT = 1.0
_EXIT_TO_A_GUESSED_ROOM = 1.9
"""While the guess is in doubt, such an exit is tried before any that is a walk away."""
_BLIND_EXITS = dict.fromkeys(DIRECTIONS[:4], 3.0) | dict.fromkeys(DIRECTIONS[4:12], 9.0)
_UNLIKELY = 2_000.0
_LAST_RESORT = 4_000.0


class Inquiry:
    """One move's thinking about the unknown."""

    def __init__(self, situation: Situation, sought: list[Step], *, thorough: bool) -> None:
        """`thorough` makes every container worth opening, whatever is sought."""
        self._situation, self._knowledge, self._memory = situation, situation.knowledge, situation.memory
        self._beliefs = situation.beliefs
        self._hidden = next((step.sought for step in sought if self._may_be_hidden(step)), None)
        self._hidden = self._hidden or next(self._missing_keys(), None)
        self._opens_containers = thorough or self._hidden is not None
        self._searching = bool(sought) or self._opens_containers
        self.clues = list(self._clues())
        """Locks worth opening, because their keys have been seen."""

    def in_passing(self) -> Iterator[Goal]:
        """What is worth a move before leaving this room."""
        if not self._searching:
            return
        things = list(self._contents(self._situation.here))
        keys = list(filter(genre.is_key, things)) if self._opens_containers else []
        caches = {self._beliefs.value(key, IN) for key in keys} - {None}
        texts = [
            thing
            for thing in things
            if genre.is_text(thing) or (thing not in keys and self._beliefs.value(thing, IN) in caches)
        ]
        yield from (Goal(Triplet(text, IS, READ), "it may tell where to look") for text in texts)
        # Taking things at random can lose a treasure hunt, so a key needs a reason.
        if texts or self._knowledge.hearsay.speaks_of_keys:
            why = "it lies beside a note" if texts else "the task speaks of keys"
            unheld = (Triplet(PLAYER, CARRIES, key) for key in keys)
            yield from (Goal(fact, why) for fact in unheld if not self._beliefs.spans(fact))

    def pockets(self) -> Goal | None:
        if self._hidden and self._is_open_to(INVENTORY):
            return Goal(INVENTORY, f"the {self._memory.words(self._hidden)} may be in it")
        return None

    def nearest_lead(self, *, following_a_clue: bool) -> Goal | None:
        if self._memory.notes.holds(PLAYER, IS, _DARK):
            return self._way_back()
        best, least = None, inf
        for room, distance in self._situation.routes():
            if distance >= min(least, BARRED):
                break
            if room != self._situation.here and self._beliefs.holds(room, IS, _DARK):
                continue
            for cost, goal in (
                *self._exits(room),
                *self._unmentioned_exits(room),
                *self._things(room, following_a_clue),
            ):
                if distance + cost < min(least, BARRED):
                    best, least = goal, distance + cost
        if best is None and self._searching and self._is_open_to(INVENTORY):
            return Goal(INVENTORY, "there is nowhere else to look")
        return best

    def _way_back(self) -> Goal | None:
        """Groping on in the dark kills, in the games that have darkness."""
        walked = (episode.command.removeprefix("go ") for episode in self._memory.episodes.since(-3))
        back = [OPPOSITE[way] for way in walked if way in OPPOSITE]
        retreat = Triplet(self._situation.here, LEFT_BY, back[-1]) if back else None
        return Goal(retreat, "it is too dark to go on") if retreat and self._is_open_to(retreat) else None

    def _is_open_to(self, fact: Triplet) -> bool:
        return not self._situation.holds(fact) and any(self._situation.actions_for(fact))

    def _may_be_hidden(self, step: Step) -> bool:
        """Whether what is sought is portable, and no text has said where it is."""
        thing = step.sought or ""
        is_portable = step.fact in ((PLAYER, CARRIES, thing), (thing, IS, READ))
        return is_portable and self._knowledge.said_to_hold(thing) is None

    def _locked(self, kind: str) -> Iterator[str]:
        for lock in self._beliefs.subjects(IS, LOCKED):
            if self._memory.kind(lock) == kind and not self._knowledge.marked(lock, KEYLESS):
                yield lock

    def _bars_the_unknown(self, door: str) -> bool:
        chart = self._situation.chart
        rooms = self._beliefs.subjects(HAS_DOOR, door)
        return any(
            chart.doors[room].get(way) == door for room in rooms for way in chart.unexplored.get(room, ())
        )

    def _missing_keys(self) -> Iterator[str]:
        for door in filter(self._bars_the_unknown, self._locked("door")):
            keys = self._knowledge.keys_for(door)
            if not self._knowledge.is_placed(keys[0]):
                yield keys[0]

    def _clues(self) -> Iterator[Goal]:
        knowledge, words = self._knowledge, self._memory.words
        told = knowledge.hearsay.claims.match(None, UNLOCKS, None)
        for key, _, lock in (*self._beliefs.match(None, UNLOCKS), *told):
            if knowledge.was_searched(lock) or not knowledge.is_placed(key):
                continue
            if key not in knowledge.named_keys(lock):
                continue
            if self._memory.kind(lock) == "door":
                if self._bars_the_unknown(lock):
                    yield Goal(Triplet(lock, IS, OPEN), "nothing beyond it has been seen")
            elif self._opens_containers:
                yield Goal(Triplet(lock, IS, OPEN), self._hope(f"the {words(key)} is meant for it"))

    def _hope(self, otherwise: str = "it hasn't been searched") -> str:
        return f"the {self._memory.words(self._hidden)} may be in it" if self._hidden else otherwise

    def _exits(self, room: str) -> Iterator[tuple[float, Goal]]:
        situation, chart = self._situation, self._situation.chart
        for way in chart.unexplored.get(room, ()):
            moves = situation.cost(room, way)
            if moves >= BARRED:
                continue
            if chart.guess(room, way):
                cost = _LAST_RESORT if chart.is_sure_of(room) else _EXIT_TO_A_GUESSED_ROOM
            else:
                # Filling in nooks first leaves none to come back for.
                cost = _EXIT - chart.enclosure(room, way) / 100
            # A door must be opened sooner or later, so only a key to fetch counts against an exit.
            yield cost + (moves if moves > 4 else 0), Goal(Triplet(room, LEFT_BY, way), "it is unexplored")

    def _unmentioned_exits(self, room: str) -> Iterator[tuple[float, Goal]]:
        if not self._situation.prose:
            return
        tried, known = self._memory.episodes.tried(room), self._situation.chart.ways.get(room, ())
        for way, cost in _BLIND_EXITS.items():
            if way not in known and self._situation.crossing(room, way).command not in tried:
                yield cost, Goal(Triplet(room, LEFT_BY, way), "that way is untried")

    def _things(self, room: str, following_a_clue: bool) -> Iterator[tuple[float, Goal]]:
        if not self._searching:
            return
        knowledge = self._knowledge
        for thing in self._contents(room):
            if genre.is_text(thing) and self._is_open_to(unread := Triplet(thing, IS, READ)):
                yield _EXIT, Goal(unread, "it may tell where to look")
            elif self._beliefs.holds(thing, IS, CLOSED) and not knowledge.was_searched(thing):
                yield from self._container(thing, room, following_a_clue)

    def _container(self, container: str, room: str, following_a_clue: bool) -> Iterator[tuple[float, Goal]]:
        is_likely = self._opens_containers and not following_a_clue and not genre.cooks(container)
        cost = _LIKELY if is_likely else _UNLIKELY
        if self._situation.cost_of_opening(container, room) < BARRED:
            is_a_guess = self._knowledge.seems_locked(container) and not self._knowledge.named_keys(container)
            yield _UNLIKELY if is_a_guess else cost, Goal(Triplet(container, IS, OPEN), self._hope())
        elif not self._beliefs.subjects(UNLOCKS, container) and self._is_open_to(
            Triplet(container, IS, TRIED)
        ):
            yield _LAST_RESORT, Goal(Triplet(container, IS, TRIED), "the game may name its key")

    def _contents(self, room: str) -> Iterator[str]:
        for thing in self._beliefs.subjects(AT, room):
            if thing == PLAYER:
                yield from self._beliefs.objects(PLAYER, CARRIES)
            else:
                yield from (thing, *self._beliefs.subjects(IN, thing), *self._beliefs.subjects(ON, thing))
