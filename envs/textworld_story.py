"""A TextWorld game: a story whose spec gives the truth about it."""

from __future__ import annotations

import hashlib
import json
import struct
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

from envs.cache import compiled
from envs.interface import RESTART, GameError, Observation, Truth
from envs.story import Story
from envs.story_file import read_file
from envs.zmachine import after_snapshot

if TYPE_CHECKING:
    from envs.textworld_truth import Tracker

MAX_SPEC_BYTES = 32 * 1024 * 1024


class NotASpec(GameError):
    """Sound JSON that is something else."""


class TextWorldStory(Story):
    def __init__(self, story: Path, spec: Path, seed: int, name: str) -> None:
        super().__init__(story, seed, name)
        self.spec = spec.absolute()
        # TextWorld can tell the facts only by following the commands.
        self._commands: list[str] = []
        self._tracker: Tracker | None = None

    def reset(self) -> Observation:
        opening = super().reset()
        self._commands = []
        return opening

    def step(self, command: str) -> Observation:
        seen = super().step(command)
        if command.strip().lower() != RESTART:
            self._commands.append(command.strip())
        return seen

    def snapshot(self) -> bytes:
        return super().snapshot() + zlib.compress(json.dumps(self._commands).encode())

    def restore(self, snapshot: bytes) -> None:
        try:
            # A snapshot from where the story had no spec has no commands.
            packed = after_snapshot(snapshot)
            commands = json.loads(zlib.decompress(packed)) if packed else []
        except (struct.error, zlib.error):
            raise GameError("the snapshot is damaged") from None
        super().restore(snapshot)
        self._commands = commands

    def truth(self) -> Truth:
        from envs.textworld_truth import Tracker

        self._tracker = self._tracker or Tracker(self.story, read_spec(self.spec), self.seed)
        return self._tracker.after(self._commands)


def open_spec(path: Path, seed: int, name: str) -> TextWorldStory:
    spec = read_spec(path)
    key = hashlib.sha256(json.dumps(spec).encode()).hexdigest()[:32]
    return open_compiled(key, seed, name, "from_spec", spec)


def open_compiled(key: str, seed: int, name: str, method: str, *arguments: object) -> TextWorldStory:
    story = compiled(key, name, method, *arguments)
    game = TextWorldStory(story, story.with_suffix(".json"), seed, name)
    # A story's own bytes hold the day it was compiled.
    game.fingerprint = key
    return game


def read_spec(path: Path) -> dict[str, Any]:
    try:
        spec = json.loads(read_file(path, str(path), MAX_SPEC_BYTES))
    except (ValueError, RecursionError) as error:
        if getattr(error, "msg", "") == "Extra data":
            raise NotASpec(f"{path}: several JSON values, not a TextWorld game") from None
        raise GameError(f"{path}: not valid JSON ({error})") from None
    if not isinstance(spec, dict) or not {"world", "quests", "infos", "KB"} <= spec.keys():
        raise NotASpec(f"{path}: not a TextWorld game")
    return spec
