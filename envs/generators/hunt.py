"""A chain of locked containers. Each holds the key to the next, and a note that says which that is."""

from __future__ import annotations

from itertools import product
from random import Random
from typing import Any

from textworld import Game
from textworld.generator.game import Event, Quest

from envs.generators.house import House

_AIRS = "dusty quiet narrow sunny draughty gloomy vaulted cramped panelled forgotten"
_ROOMS = "gallery cellar parlour attic chapel workshop armoury study landing vestibule"
_LOOKS = "oak walnut cedar wicker leather lacquered painted battered carved studded"
_CONTAINERS = "chest trunk cabinet strongbox coffer casket safe crate"
_METALS = "brass iron copper silver bronze pewter steel nickel tin bone glass rusty"
_KEYS = "key latchkey passkey"
_STATES = "crumpled faded folded torn stained singed damp yellowed neat smudged tiny perfumed"
_NOTES = "note letter card memo message"
_TREASURES = ("ruby crown", "emerald necklace", "golden idol", "pearl tiara", "jewelled dagger", "treasure")
_HINTS = (
    "The {key} opens the {lock}.",
    "The {key} unlocks the {lock}.",
    "Use the {key} on the {lock}.",
    "To open the {lock}, you will need the {key}.",
    "The {lock} can be unlocked with the {key}.",
    "Take the {key} to the {lock} in the {room}.",
    "In the {room} stands the {lock}. The {key} fits it.",
    "This key belongs to the {lock}.",
)
_OBJECTIVES = (
    "Your task is to get the {prize}. It is locked in one of the containers in this house. "
    "Each key fits one lock, and the notes that you find say which.",
    "Find the {prize} and take it. It lies in the {last}, which is locked. "
    "Read the notes that you find: they tell you what each key opens.",
    "Somewhere in this house the {prize} is locked away. "
    "Follow the keys and the notes, and take the {prize}.",
)
_MOST_CONTAINERS = 36
"""More would not fit a story file beside 75 rooms."""


def generate(seed: int, size: int) -> Game:
    chance = Random(seed)
    house = House(_names(_AIRS, _ROOMS, size, chance), seed, chance)
    cells = chance.sample(list(house.rooms), min(size, _MOST_CONTAINERS))
    names = _names(_LOOKS, _CONTAINERS, len(cells), chance)
    locks = [house.add(house.rooms[cell], "c", name) for cell, name in zip(cells, names, strict=True)]
    for lock in locks:
        lock.add_property("locked")

    links = min(max(2, size // 3 + 1), 10)
    keys, notes = _names(_METALS, _KEYS, links, chance), _names(_STATES, _NOTES, links, chance)
    holder, source = house.rooms[house.start], ""
    for cell, lock, key, note in zip(cells, locks, keys, notes, strict=False):
        hint = chance.choice(_HINTS).format(key=key, lock=lock.name, room=house.rooms[cell].name)
        house.maker.add_fact("match", house.add(holder, "k", key), lock)
        house.add(holder, "o", note, hint)
        house.then(f"take {key}{source}", f"examine {note}")
        house.walk(cell)
        house.then(f"unlock {lock.name} with {key}", f"open {lock.name}")
        _reward(house, "open", lock)
        holder, source = lock, f" from {lock.name}"

    prize = house.add(holder, "o", chance.choice(_TREASURES))
    house.then(f"take {prize.name}{source}")
    _reward(house, "in", prize, house.maker.inventory)
    return house.build(chance.choice(_OBJECTIVES).format(prize=prize.name, last=holder.name))


def _names(adjectives: str, nouns: str, count: int, chance: Random) -> list[str]:
    return chance.sample([" ".join(pair) for pair in product(adjectives.split(), nouns.split())], count)


def _reward(house: House, predicate: str, *things: Any) -> None:
    event = Event(conditions={house.maker.new_fact(predicate, *things)})
    house.maker.quests.append(Quest(win_events=[event], desc=""))
