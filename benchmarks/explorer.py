"""The explorer's scores on human-written games, and its time a move.

python -m benchmarks.explorer scores FOLDER [MORE_STORIES...]
python -m benchmarks.explorer time STORY
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import mean, median, quantiles

from envs.catalogue import open_game
from memory.core import Memory
from pythonian_agents.agent import Agent, Step
from pythonian_agents.policies.explorer import Explorer
from pythonian_agents.policies.policy import Context

MAXIMA = {
    "development": {
        "balances": 51,
        "deephome": 300,
        "detective": 360,
        "ludicorp": 150,
        "pentari": 70,
        "zork1": 350,
    },
    "check": {"library": 30, "temple": 35, "zork3": 7, "ztuu": 100},
}
WINDOW = 1000


def play(game: str, seed: int, moves: int) -> list[Step]:
    with closing(open_game(game, seed)) as environment:
        return list(Agent(environment, Context(Memory(), seed), Explorer).play(moves))


def highest_score(game: str, seed: int, moves: int) -> int:
    return max(step.episode.score for step in play(game, seed, moves))


def report_scores(folder: Path, others: list[Path], seeds: int, moves: int) -> None:
    with ProcessPoolExecutor() as pool:

        def scores(story: Path) -> list[int]:
            found = list(pool.map(partial(highest_score, str(story), moves=moves), range(1, seeds + 1)))
            print(f"{story.stem:12} mean {mean(found):6.1f}  {found}", flush=True)
            return found

        shares: list[float] = []
        for group, maxima in MAXIMA.items():
            shares += (own := [mean(scores(folder / f"{name}.z5")) / most for name, most in maxima.items()])
            print(f"{group}: {mean(own):.1%}\n")
        print(f"all ten: {mean(shares):.1%}\n")
        for story in others:
            scores(story)


def report_time(game: str, moves: int) -> None:
    milliseconds = [1000 * step.thinking_seconds for step in play(game, 1, moves)]
    for end in dict.fromkeys((min(WINDOW, len(milliseconds)), len(milliseconds))):
        window = milliseconds[:end][-WINDOW:]
        slow = quantiles(window, n=100)[-1]
        print(f"up to move {end}: median {median(window):.2f} ms, 99th percentile {slow:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    scoring = commands.add_parser("scores", help="the highest score in each of the ten games")
    scoring.add_argument("folder", type=Path, help="holds the ten stories, as NAME.z5")
    scoring.add_argument("others", type=Path, nargs="*", help="more stories, reported apart")
    scoring.add_argument("--seeds", type=int, default=3)
    scoring.add_argument("--moves", type=int, default=1000)
    timing = commands.add_parser("time", help="the time to read and think, early and late in one run")
    timing.add_argument("game")
    timing.add_argument("--moves", type=int, default=10_000)
    args = parser.parse_args()
    if args.command == "scores":
        report_scores(args.folder, args.others, args.seeds, args.moves)
    else:
        report_time(args.game, args.moves)


if __name__ == "__main__":
    main()
