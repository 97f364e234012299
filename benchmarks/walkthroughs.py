"""Jericho's walkthroughs under seed 0, through Clew's guard and emulator and through Jericho itself.

    python -m benchmarks.walkthroughs FOLDER...

Clew glances at `inventory` and `look` after each move, and must still reach Jericho's score.
"""

from __future__ import annotations

import argparse
import statistics
import time
import warnings
from contextlib import closing
from pathlib import Path

import jericho

from envs.catalogue import STORY_SUFFIXES
from envs.interface import GameError
from envs.story import Story


def compare(path: Path) -> tuple[bool, float]:
    """Print a row. Returns whether the two agree at every move, and a glance's median milliseconds."""
    engine = jericho.FrotzEnv(str(path))
    engine.reset()
    commands, faults, times = engine.get_walkthrough(), [], []
    with closing(Story(path, seed=0)) as game:
        seen, score = game.reset(), 0
        for move, command in enumerate(commands, 1):
            score = engine.step(command)[3]["score"]
            try:
                seen = game.step(command)
            except GameError as error:
                faults.append(f"move {move}: {error}")
            if seen.score != score:
                faults.append(f"move {move}: a score of {seen.score} for {score}")
            if seen.state != "playing" and move < len(commands) and not engine.victory():
                faults.append(f"move {move}: {seen.state} before the end")
            started = time.perf_counter()
            game.glance(["inventory", "look"])
            times.append(1000 * (time.perf_counter() - started))
    if engine.victory() and seen.state != "won":
        faults.append("no win")
    glance = statistics.median(times)
    cells = path.stem, len(commands), seen.score, score, seen.state, f"{glance:.2f}", "".join(faults[:1])
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    return not faults, glance


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    paths = sorted(path for folder in parser.parse_args().folders for path in folder.iterdir())
    warnings.simplefilter("ignore")
    stories = [path for path in paths if path.suffix in STORY_SUFFIXES]
    print("| Story | Moves | Clew | Jericho | State | Glance, ms | First fault |\n" + "|---" * 7 + "|")
    results = [compare(path) for path in stories if jericho.FrotzEnv(str(path)).get_walkthrough()]
    if not results:
        parser.error("no story that Jericho has a walkthrough for")
    agree, glances = zip(*results, strict=True)
    print(f"{sum(agree)} of {len(agree)} agree. Glance: median {statistics.median(glances):.2f} ms")
    raise SystemExit(not all(agree))


if __name__ == "__main__":
    main()
