"""One episode, together with what it did to the beliefs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from memory.episodes import Episode
from memory.graph import Edit
from memory.relations import AT, CARRIES, HAS_EXIT, IN, IS, LOCKED, ON, OPEN, PLAYER, way_of
from pythonian_agents.domains.fiction.replies import (
    Verdict,
    first_line,
    judge,
    sounds_negative,
    tells_of_death,
)
from pythonian_agents.english.commands import Command, direction_of, parse

PASSIVE = ("examine", "read", "look", "inventory", "verbose", "listen", "smell", "drop", "wait")
"""Verbs that are not expected to change a room."""


def is_fatal(episode: Episode) -> bool:
    return episode.died or episode.state == "lost" or tells_of_death(episode.text)


@dataclass(slots=True)
class Move:
    episode: Episode
    points: int
    arrived: str | None = None
    gained: list[str] = field(default_factory=list)
    parted: list[str] = field(default_factory=list)
    opened: bool = False
    revealed: bool = False
    remapped: bool = False
    rerouted: bool = False
    """A known passage led somewhere else."""
    rearranged: bool = False
    """Something changed besides the player's place and the exits."""
    verdict: Verdict = Verdict.ANSWERED
    own_reply: bool = False
    """The author wrote the reply for this noun, unlike a default that any noun gets."""
    discovered: bool = False
    """It reached a room, or took a thing, for the first time."""

    @classmethod
    def of(cls, episode: Episode, points: int, edits: Iterable[Edit]) -> Move:
        move = cls(episode, points)
        for kind, (subject, relation, object_), _ in edits:
            if kind != "confirm" and relation != HAS_EXIT:
                move._note(subject, relation, object_, added=kind == "add")
        if not (move.arrived or is_fatal(episode) or (move.way and not episode.failed)):
            verdict = judge(episode.text)
            move.verdict = Verdict.REFUSED if episode.failed and not verdict.failed else verdict
        return move

    @property
    def step(self) -> int:
        return self.episode.step

    @property
    def place(self) -> str:
        return self.episode.place or ""

    @property
    def way(self) -> str | None:
        return direction_of(self.episode.command)

    @property
    def command(self) -> str:
        return self.way or self.episode.command

    @property
    def action(self) -> Command:
        return parse(self.command)

    @property
    def reply(self) -> str:
        return first_line(self.episode.text)

    @property
    def stirred(self) -> bool:
        """It may have changed something."""
        active = self.action.verb not in PASSIVE and not self.way
        return self.opened or (active and self.own_reply and not sounds_negative(self.episode.text))

    def _note(self, subject: str, relation: str, object_: str, *, added: bool) -> None:
        if way_of(relation):
            self.remapped = True
            self.rerouted |= not added
        elif subject == PLAYER and relation == AT:
            self.arrived = object_ if added else self.arrived
        else:
            self.rearranged = True
            self.revealed |= added and relation in (AT, IN, ON)
            self.opened |= (
                relation == IS
                and object_ == (OPEN if added else LOCKED)
                and self.action.verb not in PASSIVE
                and not self.way
            )
            if relation == CARRIES:
                (self.gained if added else self.parted).append(object_)
