"""The ruts that models fall into, told from the episodes."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cached_property

from memory.core import Memory
from memory.episodes import Episode
from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER
from pythonian_agents.english.commands import direction_of
from pythonian_agents.english.text import words_of

_GLANCE = re.compile(r"(?:l|look|look around|i|inv|inventory|z|wait|score)")
_LOOK = re.compile(r"(?:l|look|x|examine|inspect)\b")
_RECENT_MOVES = 12
_MOST_GLANCES = 2
_MOST_LOOKS_IN_A_ROW = 5
_RECENT_EDITS = 600


def normal(command: str) -> str:
    """One spelling for "Go North", "north" and "n", and for "take the lamp" and "take lamp"."""
    return direction_of(command) or " ".join(word for word in words_of(command) if word not in ("the", "a"))


class Habits:
    """Judges commands as things stand when it is made."""

    def __init__(self, memory: Memory, sensible: Collection[str] = ()) -> None:
        """`sensible` are the commands that the beliefs speak for."""
        self._memory, self._place = memory, memory.location
        self._sensible = set(map(normal, sensible))
        self._recent = memory.episodes.since(-_RECENT_MOVES)

    @cached_property
    def tried(self) -> dict[str, Episode]:
        """The last time that each command was typed here, latest first."""
        here = self._memory.episodes.tried(self._place).values() if self._place else ()
        lasts = [times[-1] for times in here] or [e for e in self._recent if e.step and e.place is None]
        tried: dict[str, Episode] = {}
        for episode in sorted(lasts, key=lambda episode: -episode.step):
            tried.setdefault(normal(episode.command), episode)
        return tried

    def objection(self, command: str) -> str | None:
        """What is wrong with typing this now, if anything."""
        command = normal(command)
        last = self.tried.get(command)
        if last and last.failed and not self._may_work_now(command, last.step):
            return "has already failed here"
        if self._is_more_looking(command):
            return "is one more look around"
        here = (episode for episode in self._recent if episode.place == self._place and not episode.failed)
        answers = [episode.text for episode in here if normal(episode.command) == command]
        return "goes round in circles" if len(set(answers)) < len(answers) else None

    def _is_more_looking(self, command: str) -> bool:
        recent = [normal(episode.command) for episode in self._recent]
        if _GLANCE.fullmatch(command):
            glances = sum(bool(_GLANCE.fullmatch(typed)) for typed in recent)
            return recent[-1] == command or glances >= _MOST_GLANCES
        in_a_row = [*recent[-_MOST_LOOKS_IN_A_ROW:], command]
        return all(map(_LOOK.match, in_a_row))

    def _may_work_now(self, command: str, failed_at: int) -> bool:
        changed = [thing for thing, step in self._changes.items() if step > failed_at]
        if direction_of(command) or command in self._sensible:
            return bool(changed)
        words = set(command.split())
        return any(words.intersection(words_of(thing)[-1:]) for thing in changed)

    @cached_property
    def _changes(self) -> dict[str, int]:
        """When each thing last moved or changed its state, other than in a model's opinion."""
        changes = {}
        for kind, (subject, relation, object_), source in self._memory.beliefs.edits[-_RECENT_EDITS:]:
            if kind != "confirm" and source.origin != "model" and relation in (AT, IN, ON, IS, CARRIES):
                changes[object_ if relation == CARRIES else subject] = source.step
        changes.pop(PLAYER, None)
        return changes
