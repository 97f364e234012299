"""TextWorldExpress, through its Java interface."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from itertools import chain, count
from typing import Any

from envs.hosted import HostedWorld, require_extra
from envs.interface import GameError, Observation, State, Truth
from envs.jvm import find_java, items_of, java_errors, start_jvm

MAX_SCORE = 100
_SPLITS = {20_000: "test", 10_000: "dev", 0: "train"}
"""By their first seed."""
_PARAMETER = re.compile(r"\w+=-?[0-9]{1,9}")
_FOOD_STATES = ("chopped", "sliced", "diced", "fried", "roasted", "grilled")
_DIRECTIONS = ("north", "south", "east", "west")

Fact = tuple[str, str, str]


def open_express(game: str, seed: int) -> HostedWorld:
    """`game` is express:NAME or express:NAME:PARAMS."""
    name, _, listed = game.partition(":")[2].partition(":")
    parameters = sorted(filter(None, "".join(listed.split()).split(",")))
    # The engine says nothing about a parameter that it can't parse.
    for parameter in parameters:
        if not _PARAMETER.fullmatch(parameter):
            raise GameError(f"{game}: {parameter!r} is not NAME=INTEGER, such as numLocations=3")
    require_extra(game, "textworld_express", "express")
    arguments = find_java(game), name.lower(), ",".join(parameters), seed
    fingerprint = f"express-1-{name.lower()}-{','.join(parameters)}"
    return HostedWorld(game, fingerprint, seed, MAX_SCORE, ExpressEngine, *arguments)


class ExpressEngine:
    @java_errors()
    def __init__(self, java: str, name: str, parameters: str, seed: int) -> None:
        jvm = start_jvm(java, "textworld_express", "textworld-express.jar")
        self._server = jvm.textworldexpress.runtime.PythonInterface()
        self.load(name, parameters, seed)

    @java_errors()
    def load(self, name: str, parameters: str, seed: int) -> None:
        """Choose the game that the next reset begins."""
        self._seed, self._gold_path = seed, list[str]()
        self._split = next(split for first, split in _SPLITS.items() if seed >= first)
        if complaint := self._server.load(name, parameters):
            raise GameError(" ".join(complaint.removeprefix("ERROR:").split()))

    @java_errors()
    def reset(self) -> Observation:
        self._played: list[str] = []
        self._result = json.loads(self._server.generateNewGameJSON(self._seed, self._split, False))
        if math.isnan(self._result["score"]):
            raise GameError("these parameters leave the game nothing to score")
        return self._seen(f"{self._server.getTaskDescription()}\n\n{self._result['observation']}")

    @java_errors()
    def step(self, command: str) -> Observation:
        # The package answers this one in Python.
        if command == "help":
            return self._seen(self._server.getTaskDescription())
        self._played.append(command)
        self._result = json.loads(self._server.stepJSON(command))
        return self._seen(self._result["observation"])

    @java_errors()
    def truth(self) -> Truth:
        from envs.truth import truth_of

        walkthrough, game = self._walkthrough(), self._server.game()
        # Simon Says has no rooms and no things.
        facts = _facts(game) if "agentLocation" in dir(game) else ()
        return truth_of(facts, sorted(filter(None, self._result["validActions"])), walkthrough)

    def _walkthrough(self) -> list[str]:
        if self._gold_path:
            return self._gold_path
        # Games in one JVM share objects, so making another spoils this one, which must be played again.
        self._server.generateNewGame(self._seed, self._split, True)
        self._gold_path, played = list(self._server.getGoldActionSequence()), self._played
        self.reset()
        for command in played:
            self.step(command)
        return self._gold_path

    def _seen(self, text: str) -> Observation:
        result = self._result
        won = result["tasksuccess"] or result["score"] >= 1
        state: State = "lost" if result["taskfailure"] else "won" if won else "playing"
        return Observation(text.rstrip(), round(result["score"] * MAX_SCORE), state)


def _facts(game: Any) -> Iterator[Fact]:
    yield "player", "at", _name(game.agentLocation())
    for thing in items_of(game.agentInventory().contents()):
        yield "player", "carries", _name(thing)
        yield from _facts_of_thing(thing)
    doors: dict[frozenset[str], str] = {}
    # The games of one room keep no list of rooms.
    for room in game.locations() if "locations" in dir(game) else [game.agentLocation()]:
        yield from _exits(room, doors)
        for thing in items_of(room.contents()):
            yield _name(thing), "at", _name(room)
            yield from _facts_of_thing(thing)


def _exits(room: Any, doors: dict[frozenset[str], str]) -> Iterator[Fact]:
    """`doors` has the names given so far, by the two rooms. Namesakes are numbered: "wood door (2)"."""
    here = _name(room)
    for way in _DIRECTIONS:
        if (beyond := getattr(room, f"location{way.title()}")()) is None:
            continue
        yield here, "has exit", way
        yield _name(beyond), f"{way} of", here
        if (door := getattr(room, f"door{way.title()}")()) is not None:
            words = door.getDescription().lower()
            names = chain([words], (f"{words} ({number})" for number in count(2)))
            unused = next(name for name in names if name not in doors.values())
            name = doors.setdefault(frozenset((here, _name(beyond))), unused)
            yield here, "has door", name
            yield here, f"has {way} door", name
            yield name, "is", "open" if door.isOpen() else "closed"


def _facts_of_thing(thing: Any) -> Iterator[Fact]:
    name = _name(thing)
    if thing.isOpenable():
        yield name, "is", "open" if thing.isOpen() else "closed"
    yield from ((name, "is", state) for state in _FOOD_STATES if getattr(thing, f"is{state.title()}")())
    for content in items_of(thing.contents()):
        # To the engine a table is a container, and only its description tells the two apart.
        yield _name(content), "on" if thing.getDescription().rstrip(". ").endswith(" on it") else "in", name
        yield from _facts_of_thing(content)


def _name(thing: Any) -> str:
    return str(thing.name()).lower()
