"""A story file as an Environment: the guard, the emulator's process, and recovery when that fails."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from envs import guard
from envs.child import Child, ChildFailed
from envs.interface import RESTART, CommandRefused, EmulatorFailed, GameError, Observation, Truth
from envs.story_file import read_story

WALL_SECONDS = 60.0
"""For an emulator that has stopped without computing. It has its own, far shorter, limit on that."""

_REPLAY_AT_MOST = 500


class Story:
    def __init__(self, story: Path, seed: int, name: str | None = None) -> None:
        self.name, self.seed, self.story = name or str(story), seed, story.absolute()
        self.fingerprint = hashlib.sha256(read_story(story, self.name)).hexdigest()
        self._child = self._start()
        try:
            opening, max_score, self._first = self._child.call("opening", seconds=WALL_SECONDS)
        except (GameError, OSError) as failure:
            self._child.close()
            raise GameError(f"{self.name}: {_cause(failure)} on starting") from None
        self.max_score: int | None = max_score
        self._opening = Observation(*opening)
        self._closed = False
        # The last good step is this snapshot and these commands after it.
        self._base: bytes = self._first
        self._since: list[str] = []

    def reset(self) -> Observation:
        self._go_to(self._first)
        return self._opening

    def step(self, command: str) -> Observation:
        command = guard.check_characters(command)
        if command.lower() == RESTART:
            return self.reset()
        if len(self._since) >= _REPLAY_AT_MOST:
            self._base, self._since = self._call("snapshot"), []
        self._revive()
        try:
            refusal, seen = self._child.call("step", command, seconds=WALL_SECONDS)
        except CommandRefused as failure:
            # The game was stopped in the middle of the command.
            self._child.close()
            raise CommandRefused(f"{command!r}: {failure}") from None
        except (ChildFailed, EmulatorFailed) as failure:
            self._child.close()
            raise EmulatorFailed(f"{_cause(failure)}; the game is as it was before {command!r}") from None
        if refusal:
            raise CommandRefused(refusal)
        self._since.append(command)
        return Observation(*seen)

    def glance(self, commands: Sequence[str]) -> list[Observation]:
        self._revive()
        try:
            replies = self._child.call("glance", list(commands), seconds=WALL_SECONDS)
        except ChildFailed:
            if len(commands) > 1:
                return [seen for command in commands for seen in self.glance([command])]
            replies = [self._call("silence") for _ in commands]
        return [Observation(*seen) for seen in replies]

    def snapshot(self) -> bytes:
        snapshot: bytes = self._call("snapshot")
        return snapshot

    def restore(self, snapshot: bytes) -> None:
        self._go_to(snapshot)

    def truth(self) -> Truth:
        from envs.story_truth import story_truth

        return story_truth(self.story, self.seed, self._call("snapshot"))

    def close(self) -> None:
        self._closed = True
        self._child.close()

    def _go_to(self, snapshot: bytes) -> None:
        self._call("restore", snapshot, [])
        self._base, self._since = snapshot, []

    def _start(self) -> Child:
        return Child("envs.emulator:Emulator", str(self.story), self.seed)

    def _call(self, method: str, *arguments: object) -> Any:
        """A call that can't be at fault itself, and so is made again if the emulator was killed."""
        self._revive()
        try:
            return self._child.call(method, *arguments, seconds=WALL_SECONDS)
        except ChildFailed:
            self._revive()
            return self._child.call(method, *arguments, seconds=WALL_SECONDS)

    def _revive(self) -> None:
        if self._closed:
            raise GameError(f"{self.name} is closed")
        if not self._child.close.alive:
            self._child = self._start()
            try:
                self._child.call("restore", self._base, self._since, seconds=WALL_SECONDS)
            except (GameError, OSError) as failure:
                self._child.close()
                raise GameError(f"{self.name}: {_cause(failure)} on starting again") from None


def _cause(failure: Exception) -> str:
    return f"the emulator {failure}" if isinstance(failure, ChildFailed) else str(failure)
