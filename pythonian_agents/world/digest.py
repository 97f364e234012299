"""What is worked out from a run's history, a step at a time."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Self
from weakref import WeakKeyDictionary

from memory.core import Memory
from memory.episodes import Episode
from memory.graph import Edit
from pythonian_agents.world.evidence import FIRST_HAND

_DIGESTS: WeakKeyDictionary[Memory, dict[type[Digest], Digest]] = WeakKeyDictionary()


def is_shown(edit: Edit) -> bool:
    """Whether the game itself showed it, as against a caller's or a model's word."""
    return edit.source.origin in FIRST_HAND


class Digest(ABC):
    """Takes in each step once and in order, so a resumed or rewound run gets the digest of an unbroken one.

    A subclass takes no arguments, and keeps no reference to the memory.
    """

    _episode: Episode | None = None
    _edit: Edit | None = None
    _edits = 0

    @classmethod
    def of(cls, memory: Memory) -> Self:
        """The memory's one digest of this kind, up to date."""
        with memory.lock:
            digests = _DIGESTS.setdefault(memory, {})
            digest = digests.get(cls)
            if not isinstance(digest, cls) or digest._was_rewound(memory):
                digest = digests[cls] = cls()
            digest._catch_up(memory)
            return digest

    @abstractmethod
    def take_move(self, memory: Memory, episode: Episode, edits: list[Edit]) -> None:
        """Take in an episode and the changes that it showed. The memory may be at a later step."""

    @abstractmethod
    def take_aside(self, edit: Edit) -> None:
        """Take in a change of belief that came between two moves."""

    def _was_rewound(self, memory: Memory) -> bool:
        last, edits = self._episode, memory.beliefs.edits
        if last and (last.step >= len(memory.episodes) or memory.episodes[last.step] is not last):
            return True
        return self._edits > len(edits) or (self._edits > 0 and edits[self._edits - 1] != self._edit)

    def _catch_up(self, memory: Memory) -> None:
        history = memory.beliefs.edits
        edits = history.between(self._edits, None, unless_confirming=FIRST_HAND)
        edit = next(edits, None)
        for episode in memory.episodes.since(self._episode.step + 1 if self._episode else 0):
            while edit and edit.source.step < episode.step:
                self.take_aside(edit)
                edit = next(edits, None)
            shown = []
            while edit and edit.source.step == episode.step and edit.source.origin in FIRST_HAND:
                shown.append(edit)
                edit = next(edits, None)
            self.take_move(memory, episode, shown)
            self._episode = episode
        for aside in (edit, *edits) if edit else ():
            self.take_aside(aside)
        if history:
            self._edits, self._edit = len(history), history[-1]
