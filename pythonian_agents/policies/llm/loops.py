"""Tells when a command would only repeat what a model has already tried."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property

from memory.core import Memory
from memory.episodes import Episode
from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER
from pythonian_agents.english.commands import Command, direction_of, parse
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import word_set
from pythonian_agents.world.attempts import Attempts, meaning

_LOOKS = "look", "examine"
_GLANCES = word_set("look inventory z wait score")
_RECENT_MOVES = 12
_MOST_GLANCES = 2
_MOST_LOOKS_IN_A_ROW = 5
_RECENT_EDITS = 600


class LoopCheck:
    """Judges commands as things stand when it is made."""

    def __init__(self, memory: Memory, sensible: Collection[str] = ()) -> None:
        """`sensible` are the commands that the beliefs speak for."""
        self._memory, self._place = memory, memory.location
        self._sensible = set(map(meaning, sensible))
        self._recent = memory.episodes.since(-_RECENT_MOVES)

    @cached_property
    def tried(self) -> dict[str, Episode]:
        """The last time that each command was typed here, by its meaning, latest first."""
        here = Attempts.of(self._memory).by_room.get(self._place or "", {})
        lasts = {command: attempts[-1].episode for command, attempts in here.items()}
        return dict(sorted(lasts.items(), key=lambda pair: -pair[1].step))

    def objection(self, command: str) -> str | None:
        """What is wrong with typing this now, if anything."""
        command = meaning(command)
        last = self.tried.get(command)
        if last and last.failed and not self._may_work_now(command, last.step):
            return "has already failed here"
        if self._is_more_looking(command):
            return "is one more look around"
        return "goes round in circles" if self._has_repeated_a_reply(command) else None

    def _has_repeated_a_reply(self, command: str) -> bool:
        here = (episode for episode in self._recent if episode.place == self._place and not episode.failed)
        answers = [episode.text for episode in here if meaning(episode.command) == command]
        return len(set(answers)) < len(answers)

    def _is_more_looking(self, command: str) -> bool:
        recent = [parse(episode.command) for episode in self._recent]
        if _is_a_glance(asked := parse(command)):
            return recent[-1] == asked or sum(map(_is_a_glance, recent)) >= _MOST_GLANCES
        return all(each.verb.startswith(_LOOKS) for each in (*recent[-_MOST_LOOKS_IN_A_ROW:], asked))

    def _may_work_now(self, command: str, failed_at: int) -> bool:
        changed = [thing for thing, step in self._changes.items() if step > failed_at]
        if direction_of(command) or command in self._sensible:
            return bool(changed)
        words = set(command.split())
        return any(head(thing) in words for thing in changed)

    @cached_property
    def _changes(self) -> dict[str, int]:
        """When each thing last moved or changed its state, other than in a model's opinion."""
        changes = {}
        for kind, (subject, relation, object_), source in self._memory.beliefs.edits[-_RECENT_EDITS:]:
            if kind != "confirm" and source.origin != "model" and relation in (AT, IN, ON, IS, CARRIES):
                changes[object_ if relation == CARRIES else subject] = source.step
        changes.pop(PLAYER, None)
        return changes


def _is_a_glance(command: Command) -> bool:
    return command.verb in _GLANCES and command.direct in ("", "around")
