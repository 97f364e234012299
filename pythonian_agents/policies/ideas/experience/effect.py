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
    is_stock_refusal,
    judge,
    refusal_in,
    sounds_negative,
    tells_of_death,
)
from pythonian_agents.english.commands import Command, direction_of, parse
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import word_set

PASSIVE = word_set("examine read look inventory verbose listen smell drop wait hello xyzzy shout jump eat")
"""Verbs that are not expected to change a room."""

_BOARDING = ("enter", "sit on", "stand on", "lie on", "ride")
_OPENS = re.compile(r"\b(?:opens|(?:swings?|slides?|creaks?) open)\b")
_SWITCHING = ("wear", "turn on", "light", "unlock", "fill")
_SETTLED = ("already so", "fixed", "not held")
_TAKEN = re.compile(r"Taken|OK|Removed|[Yy]ou(?:'re now holding| (?:\w+ly )?(?:take|took|pick|grab|scoop))")
_ORDINAL = re.compile(r" \((\d+)\)$")


def namesakes(room: str) -> int:
    """How many rooms of this name were found before it."""
    return int(found[1]) - 1 if (found := _ORDINAL.search(room)) else 0


def title(room: str) -> str:
    return _ORDINAL.sub("", room)


def worth_of_a_room(room: str) -> float:
    """A fifth room of one name is most likely part of a maze or a desert."""
    return 1 / max(1.0, namesakes(room) / 2)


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
    switched: bool = False
    """It put something on, or lit, filled or unlocked it, however plain the reply."""
    revealed: list[str] = field(default_factory=list)
    remapped: bool = False
    rerouted: bool = False
    """A known passage led somewhere else."""
    rearranged: bool = False
    """Something changed besides the player's place and the exits."""
    far_reaching: bool = False
    """It was more than a thing coming to light, so it may bear on other rooms."""
    verdict: Verdict = Verdict.ANSWERED
    own_words: bool = False
    """The author wrote the reply or the refusal for this noun, unlike a default that any noun gets."""
    discovered: bool = False
    """It reached a room, or took a thing, for the first time."""
    fetched: bool = False
    """It took a thing for the first time in this life."""
    news: str = ""
    """What came after the reply, if this life had not heard it before."""

    @classmethod
    def of(cls, episode: Episode, points: int, life_began: int, edits: Iterable[Edit]) -> Effect:
        move = cls(episode, points, life_began)
        for kind, (subject, relation, object_), _ in edits:
            if kind != "confirm" and relation != HAS_EXIT:
                move._note(subject, relation, object_, added=kind == "add")
        move.opened |= move.action.verb == "open" and bool(_OPENS.search(move.reply))
        move.opened &= not sounds_negative(episode.text)
        if not (move.arrived or move.fatal or (move.way and not episode.failed)):
            verdict = judge(episode.text)
            move.verdict = Verdict.REFUSED if episode.failed and not verdict.failed else verdict
        is_done = move.verdict is Verdict.ANSWERED and not sounds_negative(episode.text)
        move.switched = is_done and move.action.verb in _SWITCHING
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

    @property
    def room_command(self) -> RoomCommand:
        return RoomCommand(self.place, self.command)

    @cached_property
    def action(self) -> Command:
        return parse(self.command)

    @property
    def reply(self) -> str:
        return first_line(self.episode.text)

    @property
    def afterword(self) -> str:
        """A last line that is no part of the reply. A text or a list has several lines of its own."""
        has_lines = self.verdict is Verdict.ANSWERED and self.action.verb in ("examine", "read")
        has_lines |= self.action.direct == "all" or self.action.verb == "look"
        reply, _, last = self.episode.text.strip().rpartition("\n\n" if has_lines else "\n")
        is_apart = reply and last != self.reply and not last.startswith(("[", " ", "(")) and not self.arrived
        return last if is_apart and last.rstrip("\"'").endswith((".", "!")) else ""

    @property
    def immovables(self) -> list[str]:
        """The nouns that a reply to "take all" has turned down for good."""
        lines = self.episode.text.splitlines() if self.command == "take all" else ()
        reports = (line.partition(": ") for line in lines)
        return [head(name.lower()) for name, _, reply in reports if is_stock_refusal(reply)]

    @property
    def announces_an_opening(self) -> bool:
        return bool(_OPENS.search(self.news))

    @property
    def own_reply(self) -> bool:
        return self.own_words and not self.verdict.failed

    @property
    def asks_for_a_tool(self) -> bool:
        return (
            self.verdict is Verdict.INCOMPLETE and self.reply.endswith("with?") and not self.action.indirect
        )

    @property
    def is_a_lead(self) -> bool:
        """Whether the author has foreseen it, so that it may work at another time or in another way."""
        is_foreseen = self.own_words and self._is_active and refusal_in(self.episode.text) not in _SETTLED
        return (is_foreseen or self.asks_for_a_tool) and not (
            self.points > 0 or self.opened or self.arrived or self._is_plainly_taken
        )

    @property
    def _is_plainly_taken(self) -> bool:
        return bool(self.gained) and bool(_TAKEN.search(self.reply))

    @property
    def boarded(self) -> bool:
        """It got into or onto something, and stayed in the room."""
        is_boarding = self.action.verb in _BOARDING or self.way == "in"
        return is_boarding and not (self.arrived or self.verdict.failed)

    @cached_property
    def lacked_the_noun(self) -> bool:
        """So it says nothing of what the command does once the thing is at hand."""
        return self.verdict is Verdict.UNSEEN or refusal_in(self.episode.text) == "not held"

    @property
    def paid(self) -> bool:
        return self.points > 0 or self.discovered or self.opened or self.fetched

    @property
    def is_worth_repeating(self) -> bool:
        """In another life. An inventory or a look only tells of what something else has done."""
        gained = self.points > 0 or (self.discovered and bool(self.gained))
        return gained and self.action.verb not in ("inventory", "look", "verbose")

    @property
    def had_effect(self) -> bool:
        """It may have changed something. An author's own reply to "take" is nearly always a refusal."""
        may_be_done = self.own_reply and self._is_active and self.action.verb != "take"
        return self.opened or self.switched or (may_be_done and not sounds_negative(self.episode.text))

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
            self.revealed += [subject] * (added and relation in (AT, IN, ON) and not is_the_noun)
            self.opened |= (relation, object_) == (IS, OPEN if added else LOCKED) and self._is_active
            if relation == CARRIES:
                (self.gained if added else self.lost).append(object_)
