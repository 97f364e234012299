"""The values that the search passes around: commands, transitions and states."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from envs.zmachine import MachineState
from pythonian_agents.policies.search.ram_facts import RamFact


class Thing(NamedTuple):
    number: int
    """0 for a noun that the parser accepts and that matches no one object."""
    phrase: str


class Condition(NamedTuple):
    """When this changes, a thing is worth trying again."""

    held: bool
    attributes: int


Conditions = dict[Thing, Condition]
"""Of the things in view."""


class GroundCommand(NamedTuple):
    """A template with its things filled in."""

    text: str
    things: tuple[Thing, ...] = ()

    @property
    def verb(self) -> str:
        return self.text.partition(" ")[0]


class Candidate(NamedTuple):
    """A command to try: a template, its things and its topic."""

    template: str
    things: tuple[Thing, ...] = ()
    topic: str = ""

    @property
    def command(self) -> GroundCommand:
        phrases = (thing.phrase for thing in self.things)
        return GroundCommand(self.template.format(*phrases, topic=self.topic), self.things)


WAIT, LOOK = GroundCommand("wait"), GroundCommand("look")


def applied(verb: str, thing: Thing) -> GroundCommand:
    return GroundCommand(f"{verb} {thing.phrase}", (thing,))


class Position(NamedTuple):
    """Where the player is, for finding the way."""

    room: int
    seat: int
    """The player's parent: the room, or a vehicle in it."""
    prompt: int
    """The instruction that waits for input. A question has its own, and its answers are the ways out."""


@dataclass(slots=True, eq=False)
class Transition:
    """A command in a sequence, and what came of it."""

    previous: Transition | None
    command: GroundCommand
    origin: Position
    arrival: Position
    facts: list[RamFact]
    reward: int
    held: tuple[Thing, ...] = ()
    """The things that the command names and the player carried."""
    achievement: Hashable = None
    """Identifies what scored, so that the same points are known again in another sequence."""
    is_effective: bool = False
    """It changed the game, so another sequence may repeat it. Walking and dropping are planned afresh."""

    def trajectory(self) -> list[Transition]:
        """The sequence from its first move to this one."""
        return list(self.backwards())[::-1]

    def backwards(self) -> Iterator[Transition]:
        move: Transition | None = self
        while move:
            yield move
            move = move.previous


@dataclass(slots=True, eq=False)
class State:
    machine: MachineState
    position: Position
    dark: bool
    move: Transition | None
    length: int
    achievements: frozenset[Hashable]
    ram: bytes
    text: str
    score: int
    over: bool

    @property
    def quality(self) -> tuple[int, bool, int]:
        """How sequences rank as results. At one score, a win beats a game in play, which beats a loss."""
        return self.score, self.machine.seen.state == "won", -self.length - (1000 if self.over else 0)

    def moves(self) -> list[Transition]:
        return self.move.trajectory() if self.move else []

    def commands(self) -> list[GroundCommand]:
        return [move.command for move in self.moves()]
