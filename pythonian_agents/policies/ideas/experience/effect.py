"""One episode, together with what it did to the beliefs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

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


class RoomCommand(NamedTuple):
    room: str
    command: str


@dataclass
class Effect:
    episode: Episode
    points: int
    life_began: int
    arrived: str | None = None
    gained: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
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
    def of(cls, episode: Episode, points: int, life_began: int, edits: Iterable[Edit]) -> Effect:
        move = cls(episode, points, life_began)
        for kind, (subject, relation, object_), _ in edits:
            if kind != "confirm" and relation != HAS_EXIT:
                move._note(subject, relation, object_, added=kind == "add")
        if not (move.arrived or move.fatal or (move.way and not episode.failed)):
            verdict = judge(episode.text)
            move.verdict = Verdict.REFUSED if episode.failed and not verdict.failed else verdict
        return move

    @property
    def step(self) -> int:
        return self.episode.step

    @property
    def place(self) -> str:
        return self.episode.place or ""

    @cached_property
    def fatal(self) -> bool:
        return is_fatal(self.episode)

    @cached_property
    def way(self) -> str | None:
        return direction_of(self.episode.command)

    @property
    def command(self) -> str:
        return self.way or self.episode.command

    @cached_property
    def action(self) -> Command:
        return parse(self.command)

    @property
    def reply(self) -> str:
        return first_line(self.episode.text)

    @property
    def had_effect(self) -> bool:
        """It may have changed something."""
        return self.opened or (self._is_active and self.own_reply and not sounds_negative(self.episode.text))

    @property
    def _is_active(self) -> bool:
        return self.action.verb not in PASSIVE and not self.way

    def _note(self, subject: str, relation: str, object_: str, *, added: bool) -> None:
        if way_of(relation):
            self.remapped = True
            self.rerouted |= not added
        elif subject == PLAYER and relation == AT:
            self.arrived = object_ if added else self.arrived
        else:
            self.rearranged = True
            self.revealed |= added and relation in (AT, IN, ON)
            self.opened |= (relation, object_) == (IS, OPEN if added else LOCKED) and self._is_active
            if relation == CARRIES:
                (self.gained if added else self.lost).append(object_)
