"""Growing plants, crossing them, and growing their offspring."""

from __future__ import annotations

from memory.index import Triplet
from memory.relations import CLOSED, GREW_FROM, GREW_ON, HAS_DOOR, HAS_FOCUSED_ON, IS, OPEN, PLAYER
from pythonian_agents.domains.science.model import Lab
from pythonian_agents.domains.science.procedures.handling import (
    Procedure,
    carry,
    find,
    focus,
    keep_watch,
    now,
    place,
    put_under_tap,
    shown_at,
    state,
    survey,
)
from pythonian_agents.domains.science.relations import DOMINANT, DUG, RECESSIVE, SEED
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.relations import NEAR
from pythonian_agents.world.names import within

_PARENTS = 2


def grow_from_seed(lab: Lab, species: str, room: str) -> Procedure[None]:
    (pot,) = yield from _sow(lab, species, 1, room)
    if not lab.beliefs.match(PLAYER, HAS_FOCUSED_ON):
        yield focus(_plant_in(lab, pot) or "")
    tap = yield from put_under_tap(lab, pot, "a plant needs water all the time")
    yield keep_watch(lab, tap, "the plant needs time to grow")


def grow_fruit(lab: Lab, fruit: str, room: str) -> Procedure[str]:
    tap = yield from _cross(lab, fruit, room)
    while not (grown := [thing for thing in within(lab.memory, tap) if lab.seen.is_a(thing, fruit)]):
        yield keep_watch(lab, tap, "a flower bears fruit some time after a bee has pollinated it")
    return grown[0]


def is_dominant(lab: Lab, trait: str, species: str) -> Procedure[tuple[bool, str]]:
    """The answer, and the evidence for it."""
    why = "the offspring of two plants that differ in a trait show its dominant form"
    while not (found := [each for each in (DOMINANT, RECESSIVE) if lab.seen.has_state(trait, each)]):
        tap = yield from _cross(lab, species, None)
        if offspring := [seed for seed, _, _ in lab.beliefs.match(None, GREW_ON)]:
            pots = [pot for pot in _sown(lab, species) if _is_offspring(lab, _plant_in(lab, pot) or "")]
            at_hand = [seed for seed in offspring if lab.seen.room(seed)]
            for pot in pots[:1]:
                yield from put_under_tap(lab, pot, why)
            if at_hand and not pots:
                yield place(lab, at_hand[0], (yield from _pot_of_soil(lab)), why)
        yield keep_watch(lab, tap, why)
    shows = "shows" if found == [DOMINANT] else "lacks"
    return found == [DOMINANT], f"{shown_at(lab, (trait, IS, found[0]))} that their offspring {shows} it"


def _cross(lab: Lab, species: str, room: str | None) -> Procedure[str]:
    """Two plants under one tap, with bees among them."""
    for pot in (yield from _sow(lab, species, _PARENTS, room)):
        tap = yield from put_under_tap(lab, pot, "a plant needs water all the time")
    why = "bees carry pollen from one plant to the other"
    hive = yield from find(lab, "bee hive", lambda thing: lab.seen.is_a(thing, "hive"), why)
    if lab.seen.room(hive) == lab.memory.location == lab.seen.room(tap):
        for door in lab.beliefs.objects(lab.memory.location or "", HAS_DOOR):
            yield state(door, CLOSED, "the bees must stay with the plants")
    yield state(hive, OPEN, why)
    yield Goal(Triplet(PLAYER, NEAR, tap), "the plants are there")
    return tap


def _sow(lab: Lab, species: str, count: int, room: str | None) -> Procedure[list[str]]:
    def is_spare_seed(thing: str) -> bool:
        is_seed = lab.seen.stage(thing) == SEED and lab.seen.is_a(thing, f"{species} seed")
        return is_seed and not any(_is_pot(lab, holder) for holder in lab.seen.holders(thing))

    why = f"the task needs {species} plants"
    while len(pots := _sown(lab, species)) < count:
        if room:
            yield survey(room, "the task says that the seeds are there")
        seed = yield from find(lab, f"{species} seed", is_spare_seed, why, stored=bool(room))
        if room and lab.memory.kind(packet := lab.seen.holder(seed)) == "container":
            yield carry(lab, packet, "it holds the seeds")
        yield place(lab, seed, (yield from _pot_of_soil(lab)), why)
    return pots[:count]


def _pot_of_soil(lab: Lab) -> Procedure[str]:
    def has_soil(pot: str) -> bool:
        return any(lab.seen.is_a(thing, "soil") for thing in lab.seen.contents(pot))

    def is_free(pot: str) -> bool:
        return _is_pot(lab, pot) and not _plant_in(lab, pot)

    why = "a seed needs soil to grow in"
    pot = yield from find(lab, "flower pot", is_free, why)
    if ready := [each for each in lab.seen.placed() if is_free(each) and has_soil(each)]:
        return ready[0]
    loose = [thing for thing in lab.seen.named("soil") if not _is_pot(lab, lab.seen.holder(thing))]
    if not loose:
        yield carry(lab, "shovel", "soil must be dug")
        ground = yield from find(lab, "ground", lambda thing: lab.seen.is_a(thing, "ground"), why)
        yield now(lab, ground, DUG, why)
    yield place(lab, min(loose, key=lab.distance), pot, why)
    return pot


def _sown(lab: Lab, species: str) -> list[str]:
    """The parents' pots come first."""
    plants = {pot: _plant_in(lab, pot) for pot in lab.seen.placed() if _is_pot(lab, pot)}
    pots = [pot for pot, plant in plants.items() if plant and species in plant]
    return sorted(pots, key=lambda pot: _is_offspring(lab, plants[pot] or ""))


def _is_pot(lab: Lab, thing: str) -> bool:
    return lab.seen.is_a(thing, "flower pot")


def _plant_in(lab: Lab, pot: str) -> str | None:
    return next(
        (each for each in lab.seen.contents(pot) if lab.seen.is_plant(each) and lab.seen.is_alive(each)), None
    )


def _is_offspring(lab: Lab, plant: str) -> bool:
    return lab.beliefs.value(lab.beliefs.value(plant, GREW_FROM) or plant, GREW_ON) is not None
