"""One episode, together with what it did to the beliefs."""

from __future__ import annotations

import re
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

PASSIVE: tuple[str, ...] = (
    "examine",
    "read",
    "look",
    "inventory",
    "verbose",
    "listen",
    "smell",
    "drop",
    "wait",
)
PASSIVE += ("hello", "xyzzy", "wake up", "shout", "jump", "eat")
"""Verbs that are not expected to change a room."""

_POINTS, _ROOM, _THING, _OPENING, _SIGHT, _OWN_REPLY = 3.0, 1.0, 1.0, 0.7, 0.3, 0.02
"""What the explorer wants. The fitted values are expectations of these."""
_BOARDING = ("enter", "sit on", "stand on", "lie on", "ride")
_ORDINAL = re.compile(r" \((\d+)\)$")


def namesakes(room: str) -> int:
    """How many rooms of this name were found before it."""
    return int(found[1]) - 1 if (found := _ORDINAL.search(room)) else 0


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
    far_reaching: bool = False
    """It was more than a thing coming to light, so it may bear on other rooms."""
    verdict: Verdict = Verdict.ANSWERED
    own_reply: bool = False
    """The author wrote the reply for this noun, unlike a default that any noun gets."""
    discovered: bool = False
    """It reached a room, or took a thing, for the first time."""
    fetched: bool = False
    """It took a thing for the first time in this life."""
    eventful: bool = False
    """After the reply came news that the game had never given before."""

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
    def boarded(self) -> bool:
        """It got into or onto something, and stayed in the room."""
        is_boarding = self.action.verb in _BOARDING or self.way == "in"
        return is_boarding and not (self.arrived or self.verdict.failed)

    @property
    def paid(self) -> bool:
        return self.points > 0 or self.discovered or self.opened or self.fetched

    @property
    def gain(self) -> float:
        if self.fatal:
            return 0.0
        # A fifth room of one name is most likely part of a maze or a desert.
        room = _ROOM / max(1.0, namesakes(self.arrived) / 2) if self.discovered and self.arrived else 0.0
        showed = self.revealed and not (self.arrived or self.lost or self.episode.failed)
        handled = max(_THING * self.fetched, _OPENING * self.opened, _SIGHT * showed)
        return max(_POINTS * (self.points > 0), room, handled, _OWN_REPLY * self.own_reply)

    @cached_property
    def had_effect(self) -> bool:
        """It may have changed something. An author's own reply to "take" is nearly always a refusal."""
        was_done = self.own_reply and self.action.verb != "take" and not sounds_negative(self.episode.text)
        return self.opened or (self._is_active and was_done)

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
            self.far_reaching |= not (added and relation in (AT, IN, ON))
            is_the_noun = not set(self.action.direct.split()).isdisjoint(subject.split())
            self.revealed |= added and relation in (AT, IN, ON) and not is_the_noun
            self.opened |= (relation, object_) == (IS, OPEN if added else LOCKED) and self._is_active
            if relation == CARRIES:
                (self.gained if added else self.lost).append(object_)
