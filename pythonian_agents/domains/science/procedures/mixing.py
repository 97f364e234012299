"""Making a substance, from a recipe or from the colours at hand."""

from __future__ import annotations

from colorsys import rgb_to_hsv

from memory.index import Triplet
from memory.relations import IN, MIXED_FROM, PLAYER
from pythonian_agents.domains.science.model import Lab
from pythonian_agents.domains.science.procedures.handling import (
    Procedure,
    carry,
    draw_water,
    find,
    is_empty_vessel,
    now,
    place,
    survey,
)
from pythonian_agents.domains.science.relations import EXAMINED, MIXED, READ
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.relations import NEAR

_PAINT = " paint"
_PRIMARIES = 3


def read_recipe(lab: Lab, product: str, room: str) -> Procedure[None]:
    why = f"it should say how to make {product}"
    if not lab.beliefs.objects(product, MIXED_FROM):
        yield survey(room, "the task says that the recipe is there")
        recipe = yield from find(
            lab, "recipe", lambda thing: lab.seen.is_a(thing, "recipe"), why, stored=True
        )
        yield Goal(Triplet(recipe, READ, "-1"), why)


def make(lab: Lab, product: str) -> Procedure[str]:
    for vessel, _, step in lab.memory.notes.match(None, MIXED):
        yield Goal(Triplet(vessel, EXAMINED, step), "mixing has made something new")
    made = [thing for thing in lab.seen.named(product) if lab.seen.last(lab.seen.holder(thing), MIXED) >= 0]
    while not made:
        names = lab.beliefs.objects(product, MIXED_FROM) or (yield from _paints_for(lab, product))
        why = f"{product} is mixed from {' and '.join(names)}"
        for name in names:
            if _must_be_mixed(lab, name):
                yield from make(lab, name)
        vessel = yield from _vessel_for(lab, names, why)
        # Water comes first, since a tap fills only what is empty.
        for name in sorted(names, key=lambda name: name != "water"):
            yield from _add(lab, name, vessel, why)
        yield now(lab, vessel, MIXED, why)
    return made[0]


def secondary_colour_in(lab: Lab, paint: str) -> Procedure[str | None]:
    """Of the two paints that "green-blue paint" names, the one that isn't at hand."""
    colours = yield from _colours_at_hand(lab)
    parts = paint.removesuffix(_PAINT).split("-")
    return next((part + _PAINT for part in parts if part not in colours), None)


def _vessel_for(lab: Lab, names: list[str], why: str) -> Procedure[str]:
    def is_begun(vessel: str) -> bool:
        """It holds only ingredients, and they were put there in play."""
        held = lab.seen.contents(vessel)
        is_pure = held and all(any(_is(lab, thing, name) for name in names) for thing in held)
        return bool(is_pure) and _was_ever_empty(lab, vessel)

    begun = [
        thing for thing in lab.seen.placed() if lab.memory.kind(thing) == "container" and is_begun(thing)
    ]
    if begun:
        return begun[0]
    rooms = {lab.seen.room(thing) for name in names if name != "water" for thing in lab.seen.named(name)}
    empty = [thing for thing in lab.seen.placed() if is_empty_vessel(lab, thing)]
    handy = [thing for thing in empty if PLAYER in lab.seen.holders(thing) or lab.seen.room(thing) in rooms]
    return (yield from find(lab, "empty vessel", (handy or empty).__contains__, why, stored=True))


def _was_ever_empty(lab: Lab, vessel: str) -> bool:
    first_seen = min(span.since for fact in lab.ever(vessel, None) for span in lab.spans(fact))
    return not lab.beliefs.as_of(first_seen).subjects(IN, vessel) and not lab.seen.is_a(
        vessel, "fountain", "sink"
    )


def _add(lab: Lab, name: str, vessel: str, why: str) -> Procedure[None]:
    if any(_is(lab, thing, name) for thing in lab.seen.contents(vessel)):
        return
    if name == "water":
        yield from draw_water(lab, vessel, why)
        return
    named = lab.seen.named(name)
    if not any(lab.seen.room(thing) == lab.seen.room(vessel) for thing in named):
        yield carry(lab, vessel, why)
    ingredient = yield from find(lab, name, named.__contains__, why, stored=True)
    if lab.seen.room(ingredient) != lab.seen.room(vessel):
        yield Goal(Triplet(PLAYER, NEAR, ingredient), why)
    yield place(lab, ingredient, vessel, why)


def _is(lab: Lab, thing: str, name: str) -> bool:
    return lab.seen.is_a(thing, name) or lab.seen.answers_to(thing, name)


def _must_be_mixed(lab: Lab, name: str) -> bool:
    colours = _first_colours(lab)
    is_a_new_colour = len(colours) >= _PRIMARIES and name.removesuffix(_PAINT) not in colours
    return (name.endswith(_PAINT) and is_a_new_colour) or bool(lab.beliefs.objects(name, MIXED_FROM))


def _first_colours(lab: Lab) -> list[str]:
    """Those of the paints that were found, as against mixed."""
    paints = (fact for fact in lab.ever(None, IN) if lab.seen.is_a(fact.subject, "paint"))
    first_holders = {paint: holder for paint, _, holder in reversed(list(paints))}
    found = (paint for paint, holder in first_holders.items() if lab.seen.last(holder, MIXED) < 0)
    return sorted({lab.memory.words(paint).removesuffix(_PAINT) for paint in found})


def _colours_at_hand(lab: Lab) -> Procedure[list[str]]:
    while len(colours := _first_colours(lab)) < _PRIMARIES:
        yield from find(lab, "paint of another colour", lambda _: False, "paint is mixed from other paints")
    return colours


def _paints_for(lab: Lab, paint: str) -> Procedure[list[str]]:
    """A colour is mixed from those that its name joins, or else from its neighbours on the colour wheel."""
    colours, wanted = (yield from _colours_at_hand(lab)), paint.removesuffix(_PAINT)
    if "-" in wanted:
        return [part + _PAINT for part in wanted.split("-")]
    while (hue := _hue(wanted)) is None:
        yield from find(lab, f"recipe for {paint}", lambda _: False, "what it is mixed from is unknown")
    around = sorted(colours, key=lambda colour: ((_hue(colour) or 0) - hue) % 1)
    return [around[0] + _PAINT, around[-1] + _PAINT]


def _hue(colour: str) -> float | None:
    """By the colour names of CSS."""
    import webcolors

    return rgb_to_hsv(*webcolors.name_to_rgb(colour))[0] if colour in webcolors.names() else None
