"""A story that begins part of the way through its walkthrough: an opening that no rule was written for."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import jericho

from envs.catalogue import open_game
from envs.interface import Environment, GameError, Observation
from envs.story import Story

WALKTHROUGH_SEED = 0


class StoryUnderWay(Story):
    def __init__(self, story: Path, percent: int) -> None:
        super().__init__(story, WALKTHROUGH_SEED)
        commands = jericho.FrotzEnv(str(story)).get_walkthrough()
        for command in commands[: len(commands) * percent // 100]:
            with suppress(GameError):
                self.step(command)
        self._scene = self.step("look")
        self._state = self.snapshot()

    def reset(self) -> Observation:
        self.restore(self._state)
        return self._scene


def open_story(story: Path, seed: int, percent: int) -> Environment:
    return StoryUnderWay(story, percent) if percent else open_game(str(story), seed)
