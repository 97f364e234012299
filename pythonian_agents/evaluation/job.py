"""One game under one policy and seed, with all that a worker needs to play it."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from envs.interface import GameError
from pythonian_agents.agent import Agent
from pythonian_agents.evaluation.games import files_of
from pythonian_agents.evaluation.record import Record, failed

PATIENCE = 600.0
"""Seconds for one move, or to open a game, before the game counts as hung."""


class Played(NamedTuple):
    record: Record
    moves: str = ""
    """The commands and replies as text, if the job wanted a transcript."""
    trace: str = ""
    """The traceback of a fault in the user's own code."""


@dataclass(frozen=True)
class Job:
    game: str
    policy: str
    seed: int
    moves: int
    open_agent: Callable[[str], AbstractContextManager[Agent]]
    """Takes the game's path on the worker. It is pickled, and its repr tells its options apart."""
    patience: float = PATIENCE
    glance: bool = True
    wants_transcript: bool = False
    sources: Mapping[str, Path] = field(default_factory=dict)
    """Each file of the user's code, with the folder that it is imported from."""
    replay: Record | None = None
    """A finished run, whose commands are sent again for the sake of its transcript."""
    files: Mapping[str, bytes] = field(default_factory=dict, repr=False)

    def packed(self) -> Job:
        """With the game's files inside. Raises GameError."""
        return replace(self, files=files_of(self.game))

    @cached_property
    def digest(self) -> str:
        """The same for two jobs that would give the same record, wherever the game lies."""
        try:
            contents = [hashlib.sha256(content).digest() for content in files_of(self.game).values()]
        except GameError:
            contents = []
        parts = contents or self.game, self.policy, self.seed, self.moves, self.open_agent
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]

    def failure(self, error: str, seconds: float = 0.0) -> Played:
        blank = Record(
            game=self.game,
            policy=self.policy,
            seed=self.seed,
            won=False,
            lost=False,
            score=0,
            max_score=None,
            moves=0,
            seconds=round(seconds, 3),
            commands=[],
            curve=[],
            budget=self.moves,
            glance=self.glance,
        )
        return Played(failed(blank, error))
