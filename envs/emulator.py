"""The child's side of a story: a Z-machine that can open no file and can't compute for long."""

from __future__ import annotations

import os
import tempfile

from envs import guard
from envs.child import forbid_files, limit_processor_time
from envs.interface import CommandRefused, GameError, Observation, State
from envs.story_guard import StoryGuard, is_by_textworld
from envs.zmachine import ZMachine

PROCESSOR_SECONDS = 2.0
"""For one command. The slowest real ones take a few hundredths."""
GLANCE_SECONDS = 0.5

Reply = tuple[str, int, State, str, str | None, bool]
"""An Observation's fields, which pickle far faster than it does."""


class Emulator:
    def __init__(self, story: str, seed: int) -> None:
        limit_processor_time(2 * PROCESSOR_SECONDS)
        # Jericho opens the story as it starts it, so until then a folder that is gone must do.
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
        self._machine = ZMachine(story, seed)
        # A story can leave traces in Frotz that no state holds, such as its cursor. TextWorld's never do.
        self._copy = self._machine if is_by_textworld(self._machine.story) else ZMachine(story, seed)
        self._guard = StoryGuard(self._copy)
        forbid_files()

    def opening(self) -> tuple[Reply, int | None, bytes]:
        return _reply(self._machine.seen), self._machine.max_score, self._machine.snapshot()

    def step(self, command: str) -> tuple[str, Reply | None]:
        """The guard's reason for leaving the game untouched, or else the reply."""
        limit_processor_time(PROCESSOR_SECONDS)
        try:
            self._guard.check(command, self._machine)
        except CommandRefused as refusal:
            return str(refusal), None
        return "", _reply(self._machine.step(command))

    def glance(self, commands: list[str]) -> list[Reply]:
        state, replies = self._machine.get_state(), []
        for command in commands:
            limit_processor_time(GLANCE_SECONDS)
            try:
                command = guard.check_characters(command)
                self._guard.check(command, self._machine)
                self._copy.set_state(state)
                seen = self._copy.step(command)
            except GameError:
                seen = None
            self._copy.set_state(state)
            replies.append(_reply(seen) if seen else self.silence())
        return replies

    def silence(self) -> Reply:
        """The reply to a glance that failed."""
        seen = self._machine.seen
        return _reply(Observation("", seen.score, seen.state, seen.heading))

    def snapshot(self) -> bytes:
        limit_processor_time(PROCESSOR_SECONDS)
        return self._machine.snapshot()

    def restore(self, snapshot: bytes, commands: list[str]) -> None:
        limit_processor_time(PROCESSOR_SECONDS)
        self._machine.restore(snapshot)
        for command in commands:
            limit_processor_time(PROCESSOR_SECONDS)
            self._machine.step(command)


def _reply(seen: Observation) -> Reply:
    return seen.text, seen.score, seen.state, seen.heading, seen.typed, seen.died
