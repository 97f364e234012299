"""What a handler may want, as far as the search has met it."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.handlers import Handler
from pythonian_agents.policies.search.states import State, Thing, Transition

_ANCHORS_DRAWN = 12


class Needs(NamedTuple):
    places: tuple[int, ...]
    """Rooms, and things that stay where they are."""
    holders: tuple[int, ...]
    """Likewise, those that it mentions, where it may want a thing to lie."""
    things: tuple[Thing, ...]
    actions: tuple[Transition, ...]


def needs_of(model: GameModel, handler: Handler) -> Needs | None:
    """None if it can't be reached yet, or takes no preparing."""
    owners = _met(model, handler.owners)
    if not handler.has_effect or (handler.owners and not owners):
        return None
    mentioned = _met(model, handler.objects)
    holders = [n for n in mentioned if n not in model.portable]
    places = [n for n in owners if n not in model.portable] or holders
    things = model.named(n for n in (*owners[:2], *mentioned) if n in model.portable)
    actions = dict.fromkeys(
        move
        for address in model.writers.keys() & handler.addresses
        for move in model.writers[address][:3]
        if move.command.verb != "take"
    )
    takes_preparing = actions or len(things) + bool(places) > 1
    return Needs(tuple(places), tuple(holders), tuple(things), tuple(actions)) if takes_preparing else None


def some_handlers(model: GameModel, rng: Random) -> list[Handler]:
    """Those of a few of the things and rooms met."""
    anchors = rng.choices([*model.sightings, *model.positions], k=_ANCHORS_DRAWN)
    return [each for number in anchors for each in model.handlers.anchored_at[number]]


def room_for(model: GameModel, state: State, place: int) -> int:
    """The known room in which to find one of a handler's places."""
    room = place if place in model.positions else model.simulator.room_of(state.ram, place)
    return room if room in model.positions else model.sightings[place]


def _met(model: GameModel, numbers: Iterable[int]) -> list[int]:
    return [n for n in numbers if n in model.positions or n in model.sightings]
