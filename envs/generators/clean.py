"""A house where most things are in their place and some are not. The game shows no score."""

from __future__ import annotations

from importlib.resources import files
from random import Random
from typing import Any, NamedTuple

from textworld import Game

from envs.generators.house import House
from envs.maze import Cell

_OBJECTIVE = (
    "Your task is to tidy up the house. Most things are where they belong, but some are out of place. "
    "Find those and put each in its proper place. Leave the rest alone."
)


class Furniture(NamedTuple):
    name: str
    is_container: bool
    things: list[str]


def vocabulary(seed: int) -> dict[str, list[Furniture]]:
    """Each room's furniture. Odd and even seeds share no room, furniture or thing."""
    half = "odd" if seed % 2 else "even"
    rooms: dict[str, list[Furniture]] = {}
    for line in files(__package__).joinpath(f"clean_{half}.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            room, preposition, name, things = line.split(" | ")
            rooms.setdefault(room, []).append(Furniture(name, preposition == "in", things.split(", ")))
    return rooms


def generate(seed: int, size: int) -> Game:
    chance = Random(seed)
    rooms = vocabulary(seed)
    house = House(chance.sample(list(rooms), size), seed, chance)
    places: list[tuple[Cell, Any]] = []
    spare: list[tuple[str, Cell, Any]] = []
    for cell, room in house.rooms.items():
        for name, is_container, things in rooms[room.name]:
            place = house.add(room, "c" if is_container else "s", name)
            if is_container:
                place.add_property("closed")
            stray, *others = chance.sample(things, len(things))
            for thing in others[: chance.randint(0, 2)]:
                house.add(place, "o", thing, f"It is an ordinary {thing}.")
            places.append((cell, place))
            spare.append((stray, cell, place))

    answers = {}
    for thing, home, place in chance.sample(spare, size + 2):
        cell, wrong = chance.choice([(at, other) for at, other in places if at != home and other.type == "s"])
        house.add(wrong, "o", thing, f"It is an ordinary {thing}.")
        answers[thing] = place.name
        house.walk(cell)
        house.then(f"take {thing} from {wrong.name}")
        house.walk(home)
        if place.type == "c":
            house.then(f"open {place.name}", f"insert {thing} into {place.name}")
        else:
            house.then(f"put {thing} on {place.name}")
    game = house.build(_OBJECTIVE)
    game.metadata["answers"] = answers
    return game
