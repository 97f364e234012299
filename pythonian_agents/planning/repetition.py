"""The guard against going round in circles."""

from __future__ import annotations

from collections import Counter

from memory.core import Memory
from pythonian_agents.planning.goals import Task

_MOST_REPEATS = 3


class Repetition:
    """Counts the planner's own commands since anything new was believed or wanted.

    New facts run out, and between two of them no command is given more than a few times, so play ends.
    """

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._counts: Counter[tuple[str, str]] = Counter()
        self._edits = len(memory.beliefs.edits)
        self._wanted: set[object] = set()
        self._proposed: tuple[int, str, str] | None = None

    def propose(self, room: str, command: str) -> None:
        self._proposed = self._memory.step + 1, room, command

    def futile(self, task: Task) -> set[tuple[str, str]]:
        """Each (room, command) that is no longer worth giving."""
        memory, beliefs = self._memory, self._memory.beliefs
        if self._proposed and (memory.step, memory.episodes[-1].command) == self._proposed[::2]:
            self._counts[self._proposed[1:]] += 1
            self._proposed = None
        edits, self._edits = beliefs.edits[self._edits :], len(beliefs.edits)
        wanted = {(goal.fact, len(task.later)) for goal in task.goals}
        is_news = (
            source.origin == "told" or (kind == "add" and len(beliefs.spans(fact)) == 1)
            for kind, fact, source in edits
        )
        if not wanted <= self._wanted or any(is_news):
            self._counts.clear()
            self._wanted |= wanted
        return {move for move, count in self._counts.items() if count >= _MOST_REPEATS}
