"""A story file as an Environment: the guard, the emulator's process, and recovery when that fails."""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import Any

from envs import guard
from envs.child import Child, ChildFailed
from envs.interface import RESTART, EmulatorFailed, GameError, Observation, Truth

WALL_SECONDS = 60.0
"""For an emulator that has stopped without computing. It has its own, far shorter, limit on that."""

_REPLAY_AT_MOST = 500
_LARGEST_STORY = 512 * 1024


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
        self._opening = Observation(*opening[:-1])
        self._awaits_key: bool = opening[-1]
        self._closed = False
        # The last good step is this snapshot and these commands after it.
        self._base: bytes = self._first
        self._since: list[str] = []

    def reset(self) -> Observation:
        self._go_to(self._first)
        return self._opening

    def step(self, command: str) -> Observation:
        # A menu's Q is a key like any other.
        is_key = self._awaits_key and len(command) == 1
        command = guard.check_characters(command) if is_key else guard.check(command)
        if command == RESTART:
            return self.reset()
        if len(self._since) >= _REPLAY_AT_MOST:
            self._base, self._since = self._call("snapshot"), []
        self._revive()
        try:
            *seen, self._awaits_key = self._child.call("step", command, seconds=WALL_SECONDS)
        except (ChildFailed, EmulatorFailed) as failure:
            self._child.close()
            raise EmulatorFailed(f"{_cause(failure)}; the game is as it was before {command!r}") from None
        self._since.append(command)
        return Observation(*seen)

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
        self._awaits_key = self._call("restore", snapshot, [])[-1]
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


def read_file(path: Path, name: str, at_most: int) -> bytes:
    """A game's bytes. Raises GameError, which calls it `name`."""
    try:
        # Reading a pipe could wait for ever.
        if path.exists() and not path.is_file():
            raise GameError(f"{name}: not a file")
        with path.open("rb") as file:
            content = file.read(at_most + 1)
    except OSError as error:
        raise GameError(f"{name}: {error.strerror}") from None
    except ValueError as error:
        raise GameError(f"{name!r}: {error}") from None
    if not content:
        raise GameError(f"{name}: the file is empty")
    if len(content) > at_most:
        raise GameError(f"{name}: over {at_most // 1024:,} KB, too large for a game of its kind")
    return content


def read_story(path: Path, name: str) -> bytes:
    """Refuses what isn't a whole story, by its header (Z-Machine Standard 1.1, section 11)."""
    story = read_file(path, name, 2 * _LARGEST_STORY)
    version = story[0]
    start, dictionary, objects, variables, static = (
        int.from_bytes(story[at : at + 2]) for at in range(6, 16, 2)
    )
    if version not in (1, 2, 3, 4, 5, 7, 8) or min(start, dictionary, objects, variables, static) < 64:
        raise GameError(f"{name}: not a Z-machine story of version 3, 4, 5 or 8")
    length = int.from_bytes(story[26:28]) * (2 if version <= 3 else 4 if version <= 5 else 8)
    if len(story) < max(length, start, dictionary, static):
        raise GameError(f"{name}: the story is truncated")
    return story
