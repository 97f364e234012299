"""Bringing a substance to a temperature or a phase, and finding which side of a temperature it melts on."""

from __future__ import annotations

from functools import partial
from math import inf

from memory.index import Triplet
from memory.relations import HAS_FOCUSED_ON, IS, MELTS_ABOVE, MELTS_BELOW, PLAYER, TEMPERATURE_OF
from pythonian_agents.domains.science.findings import held_since, ticks_since
from pythonian_agents.domains.science.model import Lab
from pythonian_agents.domains.science.procedures.handling import (
    Procedure,
    carry,
    draw_water,
    find,
    find_named,
    is_empty_vessel,
    now,
    place,
    shown_at,
    state,
)
from pythonian_agents.domains.science.relations import (
    BROKEN,
    EXAMINED,
    GAS,
    LIQUID,
    MEASURED,
    OFF,
    RUNNING,
    SOLID,
    WAITED,
)
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.relations import SEEN_AFTER

_HEATERS = ("stove", "hot plate", "burner", "oven", "furnace")
"""Gentlest first."""
_COOLERS = ("freezer",)
_STRONGEST = ("furnace", "low temperature freezer")
_METAL_POTS = ("metal pot", "steel pot", "iron pot", "steel")
"""Glass, wood and pottery pass heat too slowly, and tin melts. In a furnace a pot turns to "liquid steel"."""
_PATIENCE = 33
"""Ticks. An appliance that hasn't done it by then gives way to another."""
_GENTLY = 30.0
"""Degrees by which a substance may be overheated in melting, without risk of setting it on fire.

One that is still solid when hot may be taken twice as far.
"""
_TICKS_OF_MARGIN = 6
"""A wait is ten ticks, over which the rate of change falls."""
_TICKS_OF_CARE = 4
_SLOWEST = 0.01
"""Degrees a tick."""
_WARMING_UP, _SPEEDING_UP = 10, 4
"""For its first ticks the pot itself is warming, and the rate may yet grow by this factor."""
_READINGS_FOR_A_RATE = 3


def fetch_substance(lab: Lab, words: str) -> Procedure[str]:
    if chosen := lab.beliefs.objects(PLAYER, HAS_FOCUSED_ON):
        return chosen[0]
    if words != "water":
        return (yield from find_named(lab, words))

    def is_for_water(pot: str) -> bool:
        return lab.seen.is_a(pot, *_METAL_POTS) and all(
            lab.seen.is_a(each, "water") for each in lab.seen.contents(pot)
        )

    pot = yield from find(
        lab, "metal pot", is_for_water, "the water needs a vessel that passes heat", stored=True
    )
    return (yield from draw_water(lab, pot, "the task needs water"))


def bring_to_phase(lab: Lab, substance: str, phase: str | None, *, gently: bool = False) -> Procedure[None]:
    """None is any phase but the first that it was seen in. `gently` keeps it from going far past that."""
    yield from _contain(lab, substance)
    present, name = lab.seen.phase(substance), lab.memory.words(substance)
    if phase is None:
        phase = LIQUID if lab.ever(substance, IS, SOLID) else GAS
    if present == phase:
        return
    if phase == SOLID or present == GAS:
        yield from _change_temperature(lab, substance, _COOLERS, inf, f"cold will make the {name} {phase}")
    else:
        margin = max(_GENTLY, float(lab.beliefs.value(substance, TEMPERATURE_OF) or 0)) if gently else inf
        yield from _change_temperature(
            lab, substance, _HEATERS, margin, f"heat will turn the {name} to {phase}"
        )


def change_phase(lab: Lab, substance: str, start: str, end: str) -> Procedure[None]:
    """To melt a liquid, freeze it first."""
    yield from _contain(lab, substance)
    if not lab.ever(substance, IS, start):
        yield from bring_to_phase(lab, substance, start, gently=True)
    yield from bring_to_phase(lab, substance, end)


def is_warmer(lab: Lab, thing: str, degrees: float) -> Procedure[tuple[bool, str]]:
    """The answer, and the evidence for it."""
    yield Goal(Triplet(thing, MEASURED, "-1"), "the task asks for its temperature")
    reading = lab.beliefs.objects(thing, TEMPERATURE_OF)[-1]
    source = shown_at(lab, (thing, TEMPERATURE_OF, reading))
    return float(reading) > degrees, f"{source} that it is at {reading} degrees"


def melts_above(lab: Lab, substance: str, degrees: float) -> Procedure[tuple[bool, str]]:
    """Take it towards that temperature, until it is solid above it or liquid below it."""
    while True:
        for relation, phase, sign in (MELTS_ABOVE, SOLID, 1), (MELTS_BELOW, LIQUID, -1):
            bound = lab.beliefs.value(substance, relation)
            if isinstance(bound, int | float) and sign * bound >= sign * degrees:
                source = shown_at(lab, (substance, relation, bound))
                return sign > 0, f"{source} that it is {phase} at {bound} degrees"
        pot = yield from _contain(lab, substance)
        phase = lab.seen.phase(substance) or SOLID
        why = f"its phase at {degrees:g} degrees will show which side of that it melts on"
        yield Goal(Triplet(substance, MEASURED, str(held_since(lab.memory, (substance, IS, phase)))), why)
        gap = abs(degrees - float(lab.beliefs.value(substance, TEMPERATURE_OF) or 0))
        if _last_look(lab, pot) < lab.seen.last(substance, MEASURED):
            yield _observe(lab, substance, gap, why)
        yield from _change_temperature(lab, substance, _HEATERS if phase == SOLID else _COOLERS, gap, why)


def _contain(lab: Lab, substance: str) -> Procedure[str]:
    """Moving it also shows whether it is solid or liquid."""
    why, pot = "a metal pot passes heat well", lab.seen.holder(substance)
    if not lab.seen.is_a(pot, *_METAL_POTS):
        fits = partial(_is_empty_pot, lab)
        if not any(map(fits, lab.seen.at_hand(substance))):
            yield carry(lab, substance, "it must go to where a pot is")
        pot = yield from find(lab, "empty metal pot", fits, why, stored=True)
        yield place(lab, substance, pot, why)
    if lab.seen.phase(substance) is None:
        yield carry(lab, substance, "only a solid can be picked up")
    return pot


def _is_empty_pot(lab: Lab, thing: str) -> bool:
    return lab.seen.is_a(thing, *_METAL_POTS) and is_empty_vessel(lab, thing)


def _change_temperature(
    lab: Lab, substance: str, appliances: tuple[str, ...], margin: float, why: str
) -> Procedure[None]:
    """Go on heating or cooling. Within `margin` degrees, nothing that matters can be missed."""
    pot = lab.seen.holder(substance)

    def will_do(thing: str) -> bool:
        is_working = lab.seen.is_a(thing, *appliances) and not lab.seen.has_state(thing, BROKEN)
        return is_working and not _has_had_its_turn(lab, pot, thing)

    appliance = lab.seen.holder(pot)
    if not will_do(appliance):
        if lab.seen.named("thermometer"):
            yield carry(lab, "thermometer", "it shows how the temperature changes")
        if not any(will_do(thing) for thing in lab.seen.around(pot)):
            yield carry(lab, pot, "nothing here will do, and " + why)
        what = "source of heat" if appliances == _HEATERS else "source of cold"
        nearest = yield from find(lab, what, will_do, why)
        beside = list(filter(will_do, lab.seen.around(nearest)))
        appliance = next(thing for noun in appliances for thing in beside if lab.seen.is_a(thing, noun))
    if lab.seen.has_state(appliance, OFF):
        yield state(appliance, RUNNING, why)
    yield place(lab, pot, appliance, why)
    yield _observe(lab, substance, margin, why)


def _has_had_its_turn(lab: Lab, pot: str, appliance: str) -> bool:
    spans = lab.spans(place(lab, pot, appliance, "").fact)
    looked = _last_look(lab, pot)
    turns = (ticks_since(lab.memory, span.since, span.until or max(looked, span.since)) for span in spans)
    return not lab.seen.is_a(appliance, *_STRONGEST) and any(ticks > _PATIENCE for ticks in turns)


def _observe(lab: Lab, substance: str, margin: float, why: str) -> Goal:
    """Wait whenever the change is slow enough, and else read the thermometer and look by turns."""
    pot, seen = lab.seen.holder(substance), lab.seen
    measured, waited = seen.last(substance, MEASURED), seen.last(PLAYER, WAITED)
    ticks_left = inf if margin == inf else margin / max(_rate(lab, substance), _SLOWEST)
    may_wait = ticks_left > _TICKS_OF_MARGIN
    if _last_look(lab, pot) < (waited if margin == inf else max(measured, waited)):
        # Looking around takes no time, so the thermometer then misses no tick.
        look_around = Goal(Triplet(seen.room(pot) or "", SEEN_AFTER, str(lab.memory.step)), why)
        return look_around if ticks_left < _TICKS_OF_CARE else now(lab, pot, EXAMINED, why)
    if lab.carries("thermometer") and (measured < waited or not may_wait):
        return now(lab, substance, MEASURED, why)
    return now(lab, PLAYER, WAITED, why)


def _last_look(lab: Lab, pot: str) -> int:
    return max(lab.seen.last(place, EXAMINED) for place in (pot, lab.seen.room(pot) or ""))


def _rate(lab: Lab, substance: str) -> float:
    """The degrees a tick to expect, from the last two readings since its pot was put where it is."""
    pot = lab.seen.holder(substance)
    began = held_since(lab.memory, place(lab, pot, lab.seen.holder(pot), "").fact)
    facts = lab.ever(substance, TEMPERATURE_OF)
    readings = sorted((step, fact.object) for fact in facts for step in lab.times_shown(fact) if step > began)
    if len(readings) < _READINGS_FOR_A_RATE:
        return inf
    (first, before), (last, after) = readings[-2:]
    rate = abs(float(after) - float(before)) / max(ticks_since(lab.memory, first, last), 1)
    return rate * _SPEEDING_UP if ticks_since(lab.memory, began) < _WARMING_UP else rate
