"""The child's side of a story: a Z-machine that can open no file and can't compute for long."""

from __future__ import annotations

import os
import tempfile

from envs.child import forbid_files, limit_processor_time
from envs.interface import State
from envs.zmachine import ZMachine

PROCESSOR_SECONDS = 2.0
"""For one command. The slowest real ones take a few hundredths."""

Reply = tuple[str, int, State, str, str | None, bool]
"""An Observation's fields, which pickle far faster than it does, and whether the game waits for a key."""


class Emulator:
    def __init__(self, story: str, seed: int) -> None:
        limit_processor_time(PROCESSOR_SECONDS)
        # Jericho opens the story as it starts it, so until then a folder that is gone must do.
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
        self._machine = ZMachine(story, seed)
        forbid_files()

    def opening(self) -> tuple[Reply, int | None, bytes]:
        return self._reply(None), self._machine.max_score, self._machine.snapshot()

    def step(self, command: str) -> Reply:
        limit_processor_time(PROCESSOR_SECONDS)
        return self._reply(self._machine.step(command).typed)

    def snapshot(self) -> bytes:
        limit_processor_time(PROCESSOR_SECONDS)
        return self._machine.snapshot()

    def restore(self, snapshot: bytes, commands: list[str]) -> Reply:
        limit_processor_time(PROCESSOR_SECONDS)
        self._machine.restore(snapshot)
        for command in commands:
            self.step(command)
        return self._reply(None)

    def _reply(self, typed: str | None) -> Reply:
        seen = self._machine.seen
        return seen.text, seen.score, seen.state, seen.heading, typed, self._machine.frotz.awaits_key
