"""Fits the explorer's values to a folder of stories, and writes `policies/ideas/fitted.toml`.

    python -m benchmarks.fit_explorer walkthroughs STORIES DATA [--found FOLDER]
    python -m benchmarks.fit_explorer play STORIES DATA --seed 1
    python -m benchmarks.fit_explorer fit STORIES DATA [--series NAME...] [--without NAME...]

The first two add examples to the folder DATA: an idea's features, and what it gained. The fit is a Poisson
regression, so a value is a product of one factor for each feature. It needs scikit-learn.
"""

from __future__ import annotations

import argparse
import json
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.fit_explorer.examples import Example, from_play, from_solutions
from benchmarks.fit_explorer.regression import Row, as_toml, common_nouns, fit
from benchmarks.fit_explorer.walkthroughs import Needed
from envs.catalogue import STORY_SUFFIXES
from pythonian_agents.english.commands import Command
from pythonian_agents.policies.ideas import fitted


def save(path: Path, examples: Iterable[Example]) -> None:
    rows = [[features, gain, count] for (features, gain), count in Counter(examples).items()]
    path.write_text(json.dumps(rows))


def load(data: Path, series: list[Path]) -> Iterator[Row]:
    """A series counts as one story. Runs of a story meet much the same ideas, so n count as the root of n."""
    for story in series:
        runs = sorted(data.glob(f"{story.stem}.*.json"))
        shares = {data / f"{story.stem}.walkthrough": 1.0} | {run: len(runs) ** -0.5 for run in runs}
        for path, share in shares.items():
            yield from (
                (each, gain, n * share / len(series)) for each, gain, n in json.loads(path.read_text())
            )


def write_fit(data: Path, stories: list[Path], related: list[list[str]]) -> None:
    series: defaultdict[str, list[Path]] = defaultdict(list)
    for story in stories:
        series[next((names[0] for names in related if story.stem in names), story.stem)].append(story)
    weights = fit({name: list(load(data, parts)) for name, parts in series.items()})
    fitted.FILE.write_text(as_toml(weights, common_nouns(series.values()), len(series)))


def load_needed(data: Path, story: Path) -> dict[str, list[Needed]]:
    stored = json.loads((data / f"{story.stem}.needed").read_text())
    return {
        verb: [Needed(room, Command(*act), gain) for room, act, gain in rows] for verb, rows in stored.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("stage", choices=("walkthroughs", "play", "fit"))
    parser.add_argument("stories", type=Path, help="a folder of stories that Jericho has walkthroughs for")
    parser.add_argument("data", type=Path, help="a folder for the examples")
    parser.add_argument("--without", nargs="*", default=[], metavar="NAME", help="stories to leave out")
    parser.add_argument(
        "--series", nargs="+", action="append", default=[], metavar="NAME", help="related stories"
    )
    parser.add_argument(
        "--found", type=Path, help="a folder of the commands that a search found, as NAME.txt"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--moves", type=int, default=1000)
    parser.add_argument("--start", type=int, default=0, metavar="PERCENT", help="of the walkthrough")
    parser.add_argument("--untried", action="store_true", help="also judge ideas that are not played")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    files = sorted(args.stories.iterdir())
    stories = [path for path in files if path.suffix in STORY_SUFFIXES and path.stem not in args.without]
    args.data.mkdir(exist_ok=True)
    if args.stage == "fit":
        write_fit(args.data, stories, args.series)
        return
    for story in stories:
        if args.stage == "walkthroughs":
            needed, found = from_solutions(story, args.found)
            (args.data / f"{story.stem}.needed").write_text(json.dumps(needed))
            save(args.data / f"{story.stem}.walkthrough", found)
        else:
            _, found = from_play(
                story,
                load_needed(args.data, story),
                args.seed,
                args.moves,
                start=args.start,
                untried=args.untried,
            )
            save(args.data / f"{story.stem}.{args.start}.{args.seed}.json", found)
        print(f"{story.stem}: {len(found)} examples", flush=True)


if __name__ == "__main__":
    main()
