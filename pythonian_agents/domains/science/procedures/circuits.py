"""Closing a circuit, to power a device or to see whether a thing conducts."""

from __future__ import annotations

from memory.index import Triplet
from memory.relations import AT, CONNECTED_TO, IS, PLAYER
from pythonian_agents.domains.science.model import Lab
from pythonian_agents.domains.science.procedures.handling import (
    Procedure,
    carry,
    find,
    find_outdoors,
    now,
    shown_at,
    state,
)
from pythonian_agents.domains.science.relations import (
    CONDUCTIVE,
    EXAMINED,
    NONCONDUCTIVE,
    OFF,
    OUTDOORS,
    RUNNING,
    SWITCHLESS,
    UNPLUGGED,
)
from pythonian_agents.domains.science.things import owner_of
from pythonian_agents.english.text import words_of
from pythonian_agents.planning.goals import Goal
from pythonian_agents.world.marks import FIXED

_GENERATORS = ("generator", "panel", "turbine")
_RENEWABLE = {"solar", "wind", "water", "hydro", "tidal", "geothermal"}


def power(lab: Lab, device: str, renewable: bool | None = None) -> Procedure[None]:
    """From a battery, or else from a generator that is renewable or is not."""

    def fits(thing: str) -> bool:
        if renewable is None:
            return lab.seen.is_a(thing, "battery")
        return lab.seen.is_a(thing, *_GENERATORS) and _RENEWABLE.isdisjoint(words_of(thing)) != renewable

    why = f"the {lab.memory.words(device)} needs power"
    source = yield from find(lab, "source of power", fits, why)
    if lab.seen.has_state(source, OFF) and not lab.marked(source, SWITCHLESS):
        yield state(source, RUNNING, why)
    if lab.marked(source, SWITCHLESS) and not lab.marked(source, FIXED):
        yield from _take_outdoors(lab, source, device)
    yield from close_circuit(lab, source, device, None, why)
    if not lab.seen.has_state(device, RUNNING):
        yield now(lab, device, EXAMINED, "it should now be on")


def conducts(lab: Lab, sample: str) -> Procedure[tuple[bool, str]]:
    """The answer, and the evidence for it."""
    why = f"a bulb in a circuit with the {lab.memory.words(sample)} lights only if that conducts"
    while not (found := [each for each in (CONDUCTIVE, NONCONDUCTIVE) if lab.seen.has_state(sample, each)]):
        if not any(lab.seen.is_a(thing, "battery") for thing in lab.seen.around(sample)):
            yield carry(lab, sample, why)
        battery = yield from find(
            lab, "battery", lambda thing: lab.seen.is_a(thing, "battery") and thing != sample, why
        )
        bulb = yield from find(
            lab, "light bulb", lambda thing: lab.seen.is_a(thing, "bulb") and thing != sample, why
        )
        yield from close_circuit(lab, battery, bulb, sample, why)
        yield now(lab, bulb, EXAMINED, why)
    return found == [CONDUCTIVE], f"{shown_at(lab, (sample, IS, found[0]))} that it is {found[0]}"


def close_circuit(lab: Lab, source: str, load: str, sample: str | None, why: str) -> Procedure[None]:
    """One loop from the source through the load, and through the sample if there is one."""
    room = lab.seen.room(source) or ""
    for part in filter(None, (load, sample)):
        if lab.seen.room(part) != room or PLAYER in lab.seen.holders(part):
            yield Goal(Triplet(carry(lab, part, why).fact.object, AT, room), why)
    between = (f"{sample} terminal 1", f"{sample} terminal 2") if sample else ()
    ends = f"{source} anode", f"{load} cathode", f"{load} anode", *between, f"{source} cathode"
    for one, other in zip(ends[::2], ends[1::2], strict=True):
        for end, partner in (one, other), (other, one):
            if (present := lab.beliefs.value(end, CONNECTED_TO)) not in (None, partner):
                yield now(lab, owner_of(present or ""), UNPLUGGED, "it belongs to another circuit")
        yield Goal(Triplet(one, CONNECTED_TO, other), why)


def _take_outdoors(lab: Lab, source: str, device: str) -> Procedure[None]:
    why = f"the {lab.memory.words(source)} has no switch, and runs on the weather"
    if lab.marked(lab.seen.holder(source), OUTDOORS):
        return
    yield carry(lab, device, "it must be where its power is")
    yield carry(lab, source, why)
    yield Goal(Triplet(source, AT, (yield from find_outdoors(lab, why))), why)
