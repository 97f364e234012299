"""Seconds to open a new seed of each compiled built-in, in a new cache.

    python -m benchmarks.compiling

The digest is of the specs and the walkthroughs' text, to compare between versions of Clew.
"""

from __future__ import annotations

import hashlib
import os
import statistics
import tempfile
import time
from contextlib import closing

from envs.catalogue import open_game
from envs.textworld_story import TextWorldStory, read_spec


def measure(name: str, seeds: range) -> None:
    digest, walls, processors = hashlib.sha256(), [], []
    for seed in seeds:
        wall, processor = time.perf_counter(), sum(os.times()[:4])
        with closing(open_game(name, seed)) as game:
            walls.append(time.perf_counter() - wall)
            assert isinstance(game, TextWorldStory)
            spec = read_spec(game.spec)
            replies = [game.reset(), *map(game.step, spec["metadata"]["walkthrough"])]
        processors.append(sum(os.times()[:4]) - processor)
        digest.update(repr([spec, *(seen.text for seen in replies)]).encode())
    later = f"{statistics.median(walls[1:]):.2f} | {statistics.median(processors[1:]):.2f}"
    print(f"| {name} | {walls[0]:.2f} | {later} | {digest.hexdigest()[:12]} |", flush=True)


def main() -> None:
    print("| Game | First seed | Later seeds | Their CPU time | Digest |\n" + "|---" * 5 + "|")
    for name in "cooking", "hunt", "clean":
        with tempfile.TemporaryDirectory() as os.environ["CLEW_CACHE"]:
            measure(name, range(1, 5))


if __name__ == "__main__":
    main()
