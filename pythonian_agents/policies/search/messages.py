"""What the policy and its workers tell each other."""

from __future__ import annotations

from typing import NamedTuple

MEMORY_CAP = 512 * 2**20
"""Bytes of data for each worker."""
NOTE_BYTES = 256
"""The shared page on which a worker notes each command before sending it, to be read if it dies."""


class SearchJob(NamedTuple):
    story: str
    game_seed: int
    snapshot: bytes
    heard: str
    """What the game has said lately."""
    shorten_from: float
    deadline: float
    """Both by `time.monotonic`, which all processes share."""


class WorkerReport(NamedTuple):
    quality: tuple[int, bool, int]
    """The best sequence's score, whether it wins, and a number that is greater for shorter sequences."""
    sequence: list[str]
    news: bytes
    """Discoveries, for the other workers alone to read."""
    steps: int
    """Since the last report."""
    rooms: int
    finished: bool
    """The sequence wins with full marks, and has stopped getting shorter."""
