"""ScienceWorld, through its Java interface: the package's own `step` also lists every valid action."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from envs.child import Child
from envs.hosted import START_SECONDS, HostedWorld, require_extra
from envs.interface import GameError, Observation, State, Truth
from envs.jvm import find_java, java_errors, start_jvm

MAX_SCORE = 100
SPLITS = ("train", "dev", "test")
_REPEATABLE = ["-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2"]
"""The simulator walks sets of objects in the order of their hash codes, which this makes all the same."""
_POLES = ("anode", "cathode", "terminal 1", "terminal 2")

Fact = tuple[str, str, str]
Node = dict[str, Any]
"""An object in the simulator's own tree."""


def open_science(game: str, seed: int) -> HostedWorld:
    """`game` is science:TASK:VARIATION. The variation decides everything, and the seed nothing."""
    task, _, variation = game.partition(":")[2].lower().partition(":")
    if not (variation.isascii() and variation.isdigit() and len(variation) < 10):
        raise GameError(f"{game}: give science:TASK:NUMBER, such as science:boil:3; only eval takes a split")
    fingerprint = f"science-1-{task}-{int(variation)}"
    return HostedWorld(game, fingerprint, seed, MAX_SCORE, ScienceEngine, _java(game), task, int(variation))


def games_of(name: str) -> list[str]:
    """The games that science:SPLIT or science:TASK:SPLIT stands for. Any other name stands for itself."""
    task, _, split = name.partition(":")[2].lower().rpartition(":")
    if split not in SPLITS:
        return [name]
    child = Child(f"{__name__}:Simulator", _java(name))
    try:
        games: list[str] = child.call("games", task, split, seconds=START_SECONDS)
    except GameError as error:
        raise GameError(f"{name}: {error}") from None
    finally:
        child.close()
    return games


def _java(game: str) -> str:
    require_extra(game, "scienceworld", "science")
    return find_java(game)


class Simulator:
    """One virtual machine, which plays one game at a time."""

    @java_errors()
    def __init__(self, java: str) -> None:
        jvm = start_jvm(java, "scienceworld", "scienceworld.jar", _REPEATABLE)
        self._server = jvm.scienceworld.runtime.pythonapi.PythonInterface()
        self.tasks: list[str] = list(self._server.getTaskNames())

    @java_errors()
    def games(self, task: str, split: str) -> list[str]:
        """Those of one task, or with no task, of all."""
        games: list[str] = []
        for each in [task] if task else self.tasks:
            self._load(each, 0)
            variations = getattr(self._server, f"getVariations{split.title()}")()
            games += (f"science:{each}:{variation}" for variation in variations)
        return games

    @java_errors()
    def begin(self, task: str, variation: int) -> Observation:
        self._load(task, variation)
        return self._seen(f"{self._server.getTaskDescription()}\n\n{self._server.step('look around')}")

    @java_errors()
    def step(self, command: str) -> Observation:
        return self._seen(self._server.step(command))

    @java_errors()
    def facts(self) -> list[Fact]:
        """Of things with one name, the second is "cup (2)"."""
        return list(_Tree(json.loads(self._server.getObjectTree(""))).facts())

    def _load(self, task: str, variation: int, *, with_gold_path: bool = False) -> None:
        if task not in self.tasks:
            raise GameError(f"there is no task {task!r}; the tasks are {', '.join(self.tasks)}")
        if variation >= (count := self._server.getTaskMaxVariations(task)):
            raise GameError(f"{task} has the variations 0 to {count - 1}")
        self._server.load(task, variation, "", with_gold_path)

    def _seen(self, text: str) -> Observation:
        score = round(self._server.getScore() * MAX_SCORE)
        state: State = "lost" if score < 0 else "won" if score >= MAX_SCORE else "playing"
        return Observation(text.rstrip(), score, state)


class ScienceEngine(Simulator):
    def __init__(self, java: str, task: str, variation: int) -> None:
        super().__init__(java)
        self.game = task, variation

    def reset(self) -> Observation:
        self._played: list[str] = []
        return self.begin(*self.game)

    def step(self, command: str) -> Observation:
        self._played.append(command)
        return super().step(command)

    @java_errors()
    def truth(self) -> Truth:
        from envs.truth import truth_of

        walkthrough = self._walkthrough
        return truth_of(self.facts(), sorted(self._server.getValidActionObjectCombinations()), walkthrough)

    @cached_property
    def _walkthrough(self) -> list[str]:
        # Working it out loads the game anew, so the moves so far must be played again.
        self._load(*self.game, with_gold_path=True)
        walkthrough, played = list(self._server.getGoldActionSequence()), self._played
        self.reset()
        for command in played:
            self.step(command)
        return walkthrough


class _Tree:
    def __init__(self, universe: Node) -> None:
        self._rooms = [node for node in _parts(universe) if any(p["name"] == "air" for p in _parts(node))]
        self._names: dict[str, str] = {}
        counts: dict[str, int] = {}
        for holder, node in (pair for room in self._rooms for pair in _descendants(room)):
            name = node["name"].lower()
            counts[name] = counts.get(name, 0) + 1
            if name in _POLES:
                name = f"{self._name(holder)} {name}"
            elif counts[name] > 1:
                name = f"{name} ({counts[name]})"
            self._names[node["uuid"]] = "player" if name in ("agent", "inventory") else name

    def facts(self) -> Iterator[Fact]:
        for room in self._rooms:
            for holder, node in _descendants(room):
                name = self._name(node)
                if node["name"] in _POLES:
                    ends = node["propElectricalConnection"]["connectedTo"]
                    yield from (
                        (name, "connected to", self._names[end]) for end in ends if end in self._names
                    )
                elif holder["name"] == "inventory":
                    yield "player", "carries", name
                elif node["name"] not in ("air", "inventory"):
                    yield name, "at" if holder is room else "in", self._name(holder)
                yield from ((name, "is", state) for state in _states(node))

    def _name(self, node: Node) -> str:
        return self._names.get(node["uuid"]) or str(node["name"])


def _parts(node: Node) -> list[Node]:
    return sorted(node["contents"].values(), key=lambda part: int(part["uuid"]))


def _descendants(holder: Node) -> Iterator[tuple[Node, Node]]:
    """Each with what directly holds it."""
    for node in _parts(holder):
        yield holder, node
        yield from _descendants(node)


def _states(node: Node) -> Iterator[str]:
    if (container := node["propContainer"]) and container["isClosable"]:
        yield "open" if container["isOpen"] else "closed"
    if device := node["propDevice"]:
        yield "on" if device["isActivated"] else "off"
        if device["isBroken"]:
            yield "broken"
    if (material := node["propMaterial"]) and node["name"] != "air":
        yield material["stateOfMatter"]
        yield "conductive" if material["electricallyConductive"] else "nonconductive"
