"""The explorer's scores on human-written games, and its time a move.

python -m benchmarks.explorer scores FOLDER_OR_STORY...
python -m benchmarks.explorer time STORY
"""

import argparse
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import mean, median, quantiles

from benchmarks.story_under_way import open_story
from envs.catalogue import STORY_SUFFIXES, open_game
from memory.core import Memory
from pythonian_agents.agent import Agent, Step
from pythonian_agents.policies.explorer import Explorer
from pythonian_agents.policies.policy import Context

OPENING, WINDOW = 100, 1000
SUMMARIES: dict[str, Callable[[Sequence[float]], float]] = {
    "Mean share": mean,
    "Median share": median,
    "Mean square root": lambda shares: mean(max(share, 0) ** 0.5 for share in shares),
}
"""A few easy stories can carry the first, but not the others."""


def play(game: str, seed: int, moves: int, *, glance: bool = False) -> list[Step]:
    with closing(open_game(game, seed)) as environment:
        return list(Agent(environment, Context(Memory(), seed), Explorer, glance=glance).play(moves))


def highest_scores(story: Path, seed: int, *, moves: int, glance: bool, start: int) -> list[int]:
    """In the opening moves and in all of them. The explorer restarts at each death."""
    with closing(open_story(story, seed, start)) as game:
        agent = Agent(game, Context(Memory(), seed), Explorer, glance=glance)
        given = agent.last.score if start else 0
        scores = [step.episode.score - given for step in agent.play(moves)]
    return [max(scores[:OPENING]), max(scores)]


def report_scores(
    paths: list[Path], seeds: int, moves: int, workers: int | None, *, glance: bool, start: int
) -> None:
    files = (file for path in paths for file in (sorted(path.iterdir()) if path.is_dir() else [path]))
    shares = []
    print(f"| Story | Maximum | {OPENING} moves | {moves} moves | Each seed |\n" + "|---" * 5 + "|")
    with ProcessPoolExecutor(workers) as pool:
        for story in (file for file in files if file.suffix in STORY_SUFFIXES):
            with closing(open_game(str(story))) as game:
                most = game.max_score
            runs = pool.map(
                partial(highest_scores, story, moves=moves, glance=glance, start=start), range(1, seeds + 1)
            )
            early, late = zip(*runs, strict=True)
            print(f"| {story.stem} | {most} | {mean(early):.1f} | {mean(late):.1f} | {late} |", flush=True)
            shares += [(mean(early) / most, mean(late) / most)] if most else []
    for name, summary in SUMMARIES.items() if shares else ():
        print("| {} | | {:.1%} | {:.1%} | |".format(name, *map(summary, zip(*shares, strict=True))))


def report_time(game: str, moves: int, *, glance: bool) -> None:
    milliseconds = [1000 * step.thinking_seconds for step in play(game, 1, moves, glance=glance)]
    for end in dict.fromkeys((min(WINDOW, len(milliseconds)), len(milliseconds))):
        window = milliseconds[:end][-WINDOW:]
        slow = quantiles(window, n=100)[-1]
        print(f"up to move {end}: median {median(window):.2f} ms, 99th percentile {slow:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    scoring = commands.add_parser("scores", help="the highest score in each story")
    scoring.add_argument("stories", type=Path, nargs="+", help="story files, or folders of them")
    scoring.add_argument("--seeds", type=int, default=3)
    scoring.add_argument("--moves", type=int, default=1000)
    scoring.add_argument("--workers", type=int)
    scoring.add_argument("--start", type=int, default=0, metavar="PERCENT", help="of the walkthrough to skip")
    timing = commands.add_parser("time", help="the time to read and think, early and late in one run")
    timing.add_argument("game")
    timing.add_argument("--moves", type=int, default=10_000)
    for command in scoring, timing:
        command.add_argument("--glance", action="store_true", help="glance, as `clew play` does by default")
    args = parser.parse_args()
    if args.command == "scores":
        report_scores(
            args.stories, args.seeds, args.moves, args.workers, glance=args.glance, start=args.start
        )
    else:
        report_time(args.game, args.moves, glance=args.glance)


if __name__ == "__main__":
    main()
