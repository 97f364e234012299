"""A grid of cells with walls and things to collect, told in TextWorld's words."""

from __future__ import annotations

import json
import math
import random
from collections.abc import Iterator
from functools import cached_property

from envs import guard
from envs.interface import RESTART, GameError, Observation, Truth
from envs.maze import Cell, maze, route

_WAYS = ("up", "down", "left", "right")
_MATERIALS = ("copper", "silver", "golden", "jade", "amber", "ivory", "coral", "crystal", "bronze", "onyx")
_SHAPES = ("coin", "ring", "bead", "shell", "feather", "whistle", "button", "thimble", "medal", "marble")
_MOST_THINGS = 20


class Grid:
    """Each thing is worth a point the first time it is taken. The player wins by carrying them all."""

    def __init__(self, seed: int, size: int) -> None:
        self.name, self.seed, self.fingerprint = "grid", seed, f"grid-1-{seed}-{size}"
        chance = random.Random(seed)
        self._exits = maze(size, _WAYS, chance)
        count = min(max(1, round(math.sqrt(size) * 0.6)), _MOST_THINGS)
        self._start, *places = chance.sample(list(self._exits), count + 1)
        things = chance.sample([f"{material} {shape}" for material in _MATERIALS for shape in _SHAPES], count)
        self._hidden = dict(zip(things, places, strict=True))
        self.max_score: int | None = count
        self.objective = f"Your objective is to collect {_listed([f'the {thing}' for thing in things])}."
        self.reset()

    def reset(self) -> Observation:
        self._here = self._start
        self._places: dict[str, Cell | None] = dict(self._hidden)
        """None for what the player carries."""
        self._found: set[str] = set()
        return self._say(f"{self.objective}\n\n{self._describe()}")

    def step(self, command: str) -> Observation:
        command = guard.check(command)
        if command == RESTART:
            return self.reset()
        if self._won:
            return self._say("The game is over.")
        words = [word for word in command.lower().split() if word != "the"]
        return self._say(self._obey(words))

    def snapshot(self) -> bytes:
        return json.dumps([self.fingerprint, self._here, self._places, sorted(self._found)]).encode()

    def restore(self, snapshot: bytes) -> None:
        try:
            fingerprint, here, places, found = json.loads(snapshot)
        except (ValueError, TypeError):
            raise GameError("the snapshot is damaged") from None
        if fingerprint != self.fingerprint:
            raise GameError("the snapshot is of another game")
        self._here, self._found = tuple(here), set(found)
        self._places = {thing: place and tuple(place) for thing, place in places.items()}

    def truth(self) -> Truth:
        from envs.truth import truth_of

        commands = [
            *(f"go {way}" for way in self._exits[self._here]),
            *(f"take {thing}" for thing in self._things_at(self._here)),
            *(f"drop {thing}" for thing in self._things_at(None)),
        ]
        return truth_of(self._facts(), sorted([*commands, "inventory", "look"]), self._walkthrough)

    def close(self) -> None:
        """A grid holds nothing outside this process."""

    @property
    def _won(self) -> bool:
        return not any(self._places.values())

    def _say(self, text: str) -> Observation:
        return Observation(text, len(self._found), "won" if self._won else "playing", _room(self._here))

    def _obey(self, words: list[str]) -> str:
        match words:
            case []:
                return "I beg your pardon?"
            case ["go", way] | [way] if way in _WAYS or way in ("north", "south", "east", "west"):
                return self._go(way)
            case ["look" | "l"]:
                return self._describe()
            case ["inventory" | "i"]:
                return f"You are carrying: {_listed(list(map(_a, self._things_at(None)))) or 'nothing'}."
            case ["goal"]:
                return self.objective
            case ["score"]:
                return f"You have so far scored {len(self._found)} out of a possible {self.max_score}."
            case ["wait" | "z"]:
                return "Time passes."
            case ["pick", "up", *name]:
                return self._handle("take", name)
            case ["take" | "get" | "drop" | "examine" | "x" as verb, *name]:
                return self._handle({"get": "take", "x": "examine"}.get(verb, verb), name)
        return "You can't go that way." if words[0] == "go" else "That's not a verb I recognise."

    def _go(self, way: str) -> str:
        if way not in self._exits[self._here]:
            return "You can't go that way."
        self._here = self._exits[self._here][way]
        return self._describe()

    def _handle(self, verb: str, name: list[str]) -> str:
        if not name:
            return f"What do you want to {verb}?"
        near = self._things_at(self._here) + self._things_at(None)
        meant = [thing for thing in near if set(name) <= set(thing.split())]
        if len(meant) != 1:
            choices = " or ".join(f"the {thing}" for thing in meant)
            return f"Which do you mean, {choices}?" if meant else "You can't see any such thing."
        thing = meant[0]
        carried = self._places[thing] is None
        if verb == "examine":
            return f"The {thing} is one of the things to collect."
        if verb == "take":
            return "You already have that." if carried else self._take(thing)
        self._places[thing] = self._here
        return f"You drop the {thing} on the ground." if carried else f"The {thing} is already here."

    def _take(self, thing: str) -> str:
        self._places[thing] = None
        text = f"You pick up the {thing} from the ground."
        if thing not in self._found:
            self._found.add(thing)
            text += "\n\nYour score has just gone up by one point."
        if self._won:
            text += f"\n\n*** The End ***\n\nYou scored {self.max_score} out of a possible {self.max_score}."
        return text

    def _things_at(self, place: Cell | None) -> list[str]:
        return [thing for thing, at in self._places.items() if at == place]

    def _describe(self) -> str:
        room = _room(self._here)
        exits = " ".join(f"There is an exit going {way}." for way in self._exits[self._here])
        things = _listed(list(map(_a, self._things_at(self._here))))
        floor = f"\n\nThere is {things} on the floor." if things else ""
        return f"-= {room} =-\nYou are in {room}.\n\n{exits}{floor}"

    def _facts(self) -> Iterator[tuple[str, str, str]]:
        yield "player", "at", _room(self._here).lower()
        for thing, place in self._places.items():
            yield (thing, "at", _room(place).lower()) if place else ("player", "carries", thing)
        for cell, exits in self._exits.items():
            for way, beyond in exits.items():
                yield _room(cell).lower(), "has exit", way
                yield _room(beyond).lower(), f"{way} of", _room(cell).lower()

    @cached_property
    def _walkthrough(self) -> list[str]:
        """To the nearest thing, and on from there."""
        commands: list[str] = []
        here, left = self._start, {place: thing for thing, place in self._hidden.items()}
        while left:
            here, ways = route(self._exits, here, left)
            commands += [*(f"go {way}" for way in ways), f"take {left.pop(here)}"]
        return commands


def _room(cell: Cell) -> str:
    return f"Cell {cell[0] + 1}-{cell[1] + 1}"


def _a(thing: str) -> str:
    return f"{'an' if thing[0] in 'aeiou' else 'a'} {thing}"


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
