"""The facts of a TextWorld game, found by replaying its commands with Inform's action trace on."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from textworld import Game
from textworld.generator.game import GameProgression
from textworld.generator.inform7 import Inform7Game
from textworld.logic import Proposition

from envs.interface import Truth
from envs.truth import truth_of
from envs.zmachine import ZMachine

# An action with a bracket in its name is a step inside another.
_SUCCEEDED = re.compile(r"\[([^][()]+) - succeeded\]")
STATES = {"open", "closed", "locked", "sliced", "diced", "chopped", "fried", "roasted", "grilled", "burned"}
_DIRECTIONS = ("north", "south", "east", "west")


class Tracker:
    def __init__(self, story: Path, spec: dict[str, Any], seed: int) -> None:
        self._game = Game.deserialize(spec)
        _close_bare_containers(self._game)
        self._inform = Inform7Game(self._game)
        self._names = {key: (info.name or key).lower() for key, info in self._game.infos.items()}
        self._names["P"] = "player"
        self._walkthrough = tuple(self._game.metadata.get("walkthrough") or self._derived_walkthrough())
        # It gets only commands that the child's emulator has survived.
        self._machine = ZMachine(story, seed)
        self._restart()

    def after(self, commands: list[str]) -> Truth:
        if commands[: len(self._played)] != self._played:
            self._restart()
        for command in commands[len(self._played) :]:
            self._play(command)
        admissible = self._inform.gen_commands_from_actions(self._progress.valid_actions)
        facts = [
            (fact.name, *(self._names[v.name] for v in fact.arguments)) for fact in self._progress.state.facts
        ]
        return truth_of(sorted(_in_belief_words(facts)), sorted(set(admissible)), self._walkthrough)

    def _derived_walkthrough(self) -> Iterable[str]:
        return (self._game.quests and self._game.walkthrough) or ()

    def _restart(self) -> None:
        self._machine.reset()
        self._machine.step("tw-trace-actions")
        self._progress = GameProgression(self._game, track_quests=False)
        self._played: list[str] = []

    def _play(self, command: str) -> None:
        for event in _SUCCEEDED.findall(self._machine.step(command).text):
            action = self._inform.detect_action(self._with_holder(event), self._progress.valid_actions)
            if action is not None and set(action.preconditions) != set(action.postconditions):
                self._progress.update(action)
        self._played.append(command)

    def _with_holder(self, event: str) -> str:
        """TextWorld knows "taking" only from the floor, but `get` and `pick up` take from anywhere."""
        for fact in self._progress.state.facts if event.startswith("taking the ") else ():
            if fact.name in ("in", "on") and len(fact.arguments) == 2:
                thing, holder = (self._names[argument.name] for argument in fact.arguments)
                if event.lower() == f"taking the {thing}":
                    return f"removing the {thing} from the {holder}"
        return event


def _close_bare_containers(game: Game) -> None:
    """The cooking games give an oven no state, and Inform then makes it closed."""
    state = game.world.state
    stated = {fact.arguments[0] for fact in state.facts if fact.name in ("open", "closed", "locked")}
    for thing in set(state.variables) - stated:
        if game.kb.types.is_descendant_of(thing.type, "c"):
            state.add_fact(Proposition("closed", [thing]))


def _in_belief_words(facts: list[tuple[str, ...]]) -> Iterator[tuple[str, str, str]]:
    ways = {(fact[2], fact[1]): fact[0][:-3] for fact in facts if fact[0][:-3] in _DIRECTIONS}
    for fact in facts:
        match fact:
            case ["in", thing, "i"]:
                yield "player", "carries", thing
            case ["at" | "in" | "on" as relation, thing, holder]:
                yield thing, relation, holder
            case ["match", key, lock]:
                yield key, "unlocks", lock
            case ["link", room, door, beyond]:
                yield room, "has door", door
                yield room, f"has {ways[room, beyond]} door", door
            case [state, thing] if state in STATES:
                yield thing, "is", state
                if state == "locked":
                    yield thing, "is", "closed"
    for (room, beyond), way in ways.items():
        yield room, "has exit", way
        yield beyond, f"{way} of", room
