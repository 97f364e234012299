"""The order in which to visit the rooms where steps are done."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from pythonian_agents.planning.solver import Step

_MOST_ROOMS = 7
"""The best tour costs time exponential in this; with more rooms the nearest comes first."""


def first_stop(
    here: str, steps: Sequence[Step], lead: Step | None, distance: Callable[[str, str], float]
) -> str | None:
    """Where the shortest tour of the steps begins. What is sought is taken to turn up at the lead."""
    bit = {step: 1 << i for i, step in enumerate(steps)}
    table = []
    for step in steps:
        guide = lead if lead and step.sought else step
        waits = {bit.get(first, 0) for first in (*step.after, guide) if first is not step}
        table.append((bit[step], sum(waits), guide.room if step.action.at else None))

    def stops(done: int) -> list[str]:
        ready = (room for own, waits, room in table if not done & own and done & waits == waits)
        return list(dict.fromkeys(filter(None, ready)))

    def visit(room: str, done: int) -> int:
        before = None
        while done != before:
            before = done
            for own, waits, place in table:
                if done & waits == waits and place in (room, None):
                    done |= own
        return done

    @cache
    def rest(room: str, done: int) -> float:
        done = visit(room, done)
        return min((distance(room, stop) + rest(stop, done) for stop in stops(done)), default=0)

    nearest = sorted(stops(0), key=lambda stop: distance(here, stop))
    if len(nearest) < 2 or len({place for _, _, place in table} - {None}) > _MOST_ROOMS:
        return next(iter(nearest), None)
    return min(nearest, key=lambda stop: distance(here, stop) + rest(stop, 0))
