"""Timing a block down inclined planes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from memory.relations import ON, PLAYER, SLIDING_SPEED_OF
from pythonian_agents.domains.science.descriptions import is_plane
from pythonian_agents.domains.science.findings import held_since, ticks_since
from pythonian_agents.domains.science.model import Lab
from pythonian_agents.domains.science.procedures.handling import Procedure, find, now, place
from pythonian_agents.domains.science.relations import EXAMINED, OFF, WAITED

_WAIT = 11
_LONGEST_RUN = 90
"""Both in ticks."""
_FAR_ENOUGH = 75
"""Percent of the plane. Positions are rounded, so a longer run gives a better speed."""


def rank_by_speed(lab: Lab, labels: Sequence[str]) -> Procedure[tuple[list[str], str]]:
    """The planes with these labels, slowest first, and the evidence."""
    why, speeds = "a block slides faster on a steeper or a smoother plane", {}
    for label in labels:
        names = f"inclined plane {label}", f"inclined plane with a {label} surface"
        plane = yield from find(lab, f"inclined plane ({label})", names.__contains__, why)
        block = yield from find(lab, "block", partial(_is_loose_beside, lab, plane), why)
        speeds[plane] = yield from _speed_on(lab, plane, block, why)
    evidence = " and ".join(f"{speed:g}% of the {lab.memory.words(plane)}" for plane, speed in speeds.items())
    return sorted(speeds, key=speeds.__getitem__), f"in a tick, the block slid down {evidence}"


def _is_loose_beside(lab: Lab, plane: str, thing: str) -> bool:
    """Whether it lies on the floor or on a plane, and is no furniture or instrument."""
    holder = lab.seen.holder(thing)
    is_plain = lab.memory.kind(thing) == "item" and not lab.seen.has_state(thing, OFF)
    return is_plain and (holder == lab.seen.room(plane) or is_plane(holder))


def _speed_on(lab: Lab, plane: str, block: str, why: str) -> Procedure[float]:
    measured = lab.beliefs.value(plane, SLIDING_SPEED_OF)
    if measured is None:
        yield place(lab, block, plane, why)
        yield now(lab, plane, EXAMINED, why)
    speed = float(measured or 0)
    if lab.beliefs.holds(block, ON, plane):
        ticks = ticks_since(lab.memory, held_since(lab.memory, (block, ON, plane)))
        if lab.seen.last(plane, EXAMINED) < lab.seen.last(PLAYER, WAITED):
            yield now(lab, plane, EXAMINED, why)
        if speed * ticks < _FAR_ENOUGH and ticks < _LONGEST_RUN:
            fastest = speed + 0.5 / max(ticks - 1, 1)
            may_wait = fastest * (ticks + _WAIT) < 100
            yield now(lab, PLAYER, WAITED, why) if may_wait else now(lab, plane, EXAMINED, why)
    return speed
