"""A way to a room where none is known: back along passages that were walked only the other way."""

from __future__ import annotations

from collections.abc import Iterator

from memory import atlas
from memory.atlas import Passage
from memory.graph import Facts
from memory.relations import OPPOSITE, leads, way_of
from memory.shortest_paths import ShortestPaths
from pythonian_agents.world.attempts import Attempts


def guessed_route(facts: Facts, attempts: Attempts, step: int, start: str, end: str) -> list[Passage] | None:
    """The shortest way after a step, if ways back that are yet to be tried do lead back."""

    def is_untried(room: str, way: str) -> bool:
        tries = attempts.by_room.get(room, {}).get(way, ())
        return not facts.match(None, leads(way), room) and all(attempt.step > step for attempt in tries)

    def exits(room: str) -> Iterator[tuple[Passage, str, float]]:
        entrances = ((way_of(relation) or "", other) for _, relation, other in facts.match(room))
        back = (Passage(room, OPPOSITE[way], other) for way, other in entrances if way in OPPOSITE)
        for passage in (*atlas.passages(facts, room), *(each for each in back if is_untried(room, each.way))):
            if atlas.passable(facts, passage):
                yield passage, passage.end, 1

    return ShortestPaths(start, exits).route(end)
