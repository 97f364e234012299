"""`clew eval` on two cores against one, and a move through the emulator's process against Jericho's own.

Usage: python -m benchmarks.evaluation [GAME_OR_FOLDER...]    (Linux; by default, a built-in hunt)
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from statistics import median
from time import perf_counter

from benchmarks.interfaces import CLEW
from envs.catalogue import open_game
from envs.story import Story

RUNS = 80


def evaluate(arguments: list[str], cores: list[int]) -> tuple[float, int]:
    """The whole command's time, start-up included, and the number of runs."""
    started = perf_counter()
    done = subprocess.run(
        [CLEW, "eval", *arguments, "--json", "--embedder", "none"],
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
        capture_output=True,
        check=True,
    )
    seconds = perf_counter() - started
    records = [json.loads(line) for line in done.stdout.splitlines()]
    if failures := [record["error"] for record in records if "error" in record]:
        raise SystemExit(failures[0])
    return seconds, len(records)


def compare_cores(games: list[str]) -> None:
    cores = sorted(os.sched_getaffinity(0))[:2]
    _, count = evaluate([*games, "--moves", "0"], cores)  # Compiles what needs it.
    arguments = [*games, *(f"--seed={seed + 1}" for seed in range(max(RUNS // count, 1)))]
    (one, runs), (two, _) = evaluate(arguments, cores[:1]), evaluate(arguments, cores)
    print(f"eval, {runs} runs: {one:.1f} s on one core, {two:.1f} s on two: {one / two:.2f}x")


def milliseconds(action: Callable[[], object], times: int) -> float:
    def once() -> float:
        started = perf_counter()
        action()
        return perf_counter() - started

    return 1000 * median(once() for _ in range(times))


def compare_engines(game: Story) -> None:
    import jericho
    import textworld

    path = str(game.story)
    engine, wrapped = jericho.FrotzEnv(path, 1), textworld.start(path)
    wrapped.reset()
    print("Median ms:            open    look   reset")
    for name, start, started in (
        ("Clew", lambda: open_game(path).close(), game),
        ("jericho.FrotzEnv", lambda: jericho.FrotzEnv(path, 1), engine),
        ("textworld.start", lambda: textworld.start(path).reset(), wrapped),
    ):
        look = milliseconds(lambda started=started: started.step("look"), 200)
        print(f"{name:18}{milliseconds(start, 5):8.1f}{look:8.2f}{milliseconds(started.reset, 20):8.2f}")


def main() -> None:
    with closing(open_game("hunt", size=36)) as game:
        assert isinstance(game, Story)
        compare_cores(sys.argv[1:] or [str(game.story)])
        compare_engines(game)


if __name__ == "__main__":
    main()
