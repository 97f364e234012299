"""The values that the search passes around: commands, moves and states."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from envs.zmachine import MachineState
from pythonian_agents.policies.search.facts import Fact


class Thing(NamedTuple):
    number: int
    """0 for a noun that the parser accepts and that matches no one object."""
    phrase: str


class Command(NamedTuple):
    text: str
    things: tuple[Thing, ...] = ()

    @property
    def verb(self) -> str:
        return self.text.partition(" ")[0]

    def concerns(self, thing: Thing) -> bool:
        """Whether it names the thing, if only as a topic."""
        return thing in self.things or self.text.endswith(" " + thing.phrase.partition(" ")[0])


WAIT, LOOK = Command("wait"), Command("look")


def applied(verb: str, thing: Thing) -> Command:
    return Command(f"{verb} {thing.phrase}", (thing,))


class Spot(NamedTuple):
    """Where the player is, for finding the way."""

    room: int
    seat: int
    """The player's parent: the room, or a vehicle in it."""
    prompt: int
    """The instruction that waits for input. A question has its own, and its answers are the ways out."""


@dataclass(slots=True, eq=False)
class Move:
    """A command in a line of play, and what came of it."""

    previous: Move | None
    command: Command
    origin: Spot
    arrival: Spot
    facts: list[Fact]
    reward: int
    held: tuple[Thing, ...] = ()
    """The things that the command names and the player carried."""
    prize: Hashable = None
    """Names what scored, so that the same points are known again in another line."""
    is_deed: bool = False
    """Worth repeating in another line; the walking and the dropping between deeds are made up afresh."""

    def history(self) -> list[Move]:
        """The line from its first move to this one."""
        return list(self.backwards())[::-1]

    def backwards(self) -> Iterator[Move]:
        move: Move | None = self
        while move:
            yield move
            move = move.previous


@dataclass(slots=True, eq=False)
class State:
    machine: MachineState
    spot: Spot
    dark: bool
    move: Move | None
    length: int
    prizes: frozenset[Hashable]
    ram: bytes
    text: str
    score: int
    over: bool

    @property
    def merit(self) -> tuple[int, bool, int]:
        """How lines rank as results. At one score, a win beats a game in play, which beats a loss."""
        return self.score, self.machine.seen.state == "won", -self.length - (1000 if self.over else 0)

    def moves(self) -> list[Move]:
        return self.move.history() if self.move else []

    def commands(self) -> list[Command]:
        return [move.command for move in self.moves()]
