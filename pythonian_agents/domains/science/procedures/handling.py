"""What every procedure is made of.

A procedure is a generator of goals, run from its start before each move. The first goal that doesn't hold
goes to the planner, so the code after a `yield` may rely on that goal, and nothing is kept between moves.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import TypeVar

from memory.index import Triplet
from memory.relations import AT, CARRIES, HAS_FOCUSED_ON, IN, IS, ON, PLAYER
from pythonian_agents.domains.science.model import Lab
from pythonian_agents.domains.science.relations import (
    BROKEN,
    EXAMINED,
    LIQUID,
    LISTED,
    OFF,
    OUTDOORS,
    RUNNING,
    WAITED,
    WANTED,
)
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.relations import NEAR

Result = TypeVar("Result")
Procedure = Generator[Goal, None, Result]

ASKED = "the task asks for it"
_TAPS = ("sink", "bathtub")
_VESSELS = ("pot", "cup", "jug", "bowl", "jar", "beaker")


def find(
    lab: Lab, what: str, fits: Callable[[str], object], why: str, *, stored: bool = False
) -> Procedure[str]:
    """The nearest thing that fits. `what` words it for the plan, and a `stored` one may be shut away."""
    while not (found := list(filter(fits, lab.seen.placed()))):
        yield Goal(Triplet(PLAYER, CARRIES if stored else NEAR, what + WANTED), why)
    return min(found, key=lab.distance)


def find_named(lab: Lab, words: str, room: str | None = None, *, stored: bool = True) -> Procedure[str]:
    """What a task calls `words`, and says is around `room`."""
    if room:
        yield survey(room, f"the task says that the {words} is there")
    named = lab.seen.named(words)
    chosen = [thing for thing in named if lab.beliefs.holds(PLAYER, HAS_FOCUSED_ON, thing)]
    chosen = chosen or [thing for thing in named if PLAYER in lab.seen.holders(thing) and not room]
    chosen = chosen or [thing for thing in named if lab.seen.room(thing) == room]
    # The jar that a task speaks of is not the one that holds the salt.
    chosen = [thing for thing in chosen if not lab.seen.contents(thing)] or chosen
    return (yield from find(lab, words, (chosen or named).__contains__, ASKED, stored=stored))


def find_outdoors(lab: Lab, why: str) -> Procedure[str]:
    rooms = lab.memory.of_kind("room")
    while not (found := [room for room in rooms if room == "outside" or lab.marked(room, OUTDOORS)]):
        yield Goal(Triplet(PLAYER, AT, "open air"), why)
    return found[0]


def survey(room: str, why: str) -> Goal:
    return Goal(Triplet(room, IS, LISTED), why)


def focus(thing: str, why: str = ASKED) -> Goal:
    return Goal(Triplet(PLAYER, HAS_FOCUSED_ON, thing), why)


def carry(lab: Lab, thing: str, why: str) -> Goal:
    return Goal(
        Triplet(PLAYER, CARRIES, lab.seen.holder(thing) if lab.seen.has_state(thing, LIQUID) else thing), why
    )


def place(lab: Lab, thing: str, holder: str, why: str) -> Goal:
    return Goal(Triplet(thing, ON if lab.memory.kind(holder) == "supporter" else IN, holder), why)


def state(thing: str, wanted: str, why: str) -> Goal:
    return Goal(Triplet(thing, IS, wanted), why)


def now(lab: Lab, thing: str, deed: str, why: str) -> Goal:
    """To do one of DEEDS once more."""
    return Goal(Triplet(thing, deed, str(lab.memory.step)), why)


def keep_watch(lab: Lab, thing: str, why: str) -> Goal:
    """To wait and to look at a thing, by turns."""
    if lab.seen.last(thing, EXAMINED) < lab.seen.last(PLAYER, WAITED):
        return now(lab, thing, EXAMINED, why)
    return now(lab, PLAYER, WAITED, why)


def shown_at(lab: Lab, fact: tuple[str, str, object]) -> str:
    """Where a finding came from, as a plan words it."""
    return lab.source_of(Triplet(*fact)) or "it is known"


def is_empty_vessel(lab: Lab, thing: str) -> bool:
    is_vessel = lab.seen.is_a(thing, *_VESSELS) and not lab.seen.is_a(thing, "flower pot")
    return is_vessel and not lab.seen.contents(thing)


def put_under_tap(lab: Lab, vessel: str, why: str) -> Procedure[str]:
    def is_working_tap(thing: str) -> bool:
        return lab.seen.is_a(thing, *_TAPS) and not lab.seen.has_state(thing, BROKEN)

    tap = lab.seen.holder(vessel)
    if not is_working_tap(tap):
        tap = yield from find(lab, "working tap", is_working_tap, why)
    if lab.seen.room(tap) != lab.seen.room(vessel):
        yield carry(lab, vessel, why)
    yield state(tap, RUNNING, why)
    yield place(lab, vessel, tap, why)
    return tap


def draw_water(lab: Lab, vessel: str, why: str) -> Procedure[str]:
    while not (water := [thing for thing in lab.seen.contents(vessel) if lab.seen.is_a(thing, "water")]):
        yield from put_under_tap(lab, vessel, why)
        yield now(lab, vessel, EXAMINED, "it should fill with water")
    if lab.seen.is_a(tap := lab.seen.holder(vessel), *_TAPS):
        yield state(tap, OFF, f"the {lab.memory.words(vessel)} is full")
    return water[0]
