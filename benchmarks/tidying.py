"""Scores at tidying: python -m benchmarks.tidying [GAME_OR_FOLDER...] [--houses SEED...]"""

import argparse
import statistics
from pathlib import Path

from envs.tidiness import tidiness_of
from pythonian_agents.cli.assembly import Settings, open_agent

SCORED_MOVES, UNSCORED_MOVES = 50, 150
HOUSE_SIZES = (4, 6, 9)


def play(game, embedder, seed=1, size=None):
    """The share of the maximum that stands at the end, and the moves made."""
    with open_agent(game, Settings(seed=seed, size=size, embedder=embedder)) as agent:
        tidiness = tidiness_of(agent.game)
        commands = [step.episode.command for step in agent.play(UNSCORED_MOVES if tidiness else SCORED_MOVES)]
        if tidiness:
            return tidiness.scores(commands)[-1] / tidiness.max_score, len(commands)
        return agent.last.score / agent.game.max_score, len(commands)


def report(name, results):
    scores, moves = zip(*results, strict=True)
    each = " ".join(f"{score:.2f}" for score in scores)
    print(
        f"| {name} | {len(scores)} | {statistics.mean(scores):.2f} | {statistics.mean(moves):.0f} | {each} |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=Path, help="TextWorld specs, or folders of them")
    parser.add_argument("--houses", nargs="+", type=int, default=(), help="seeds of the built-in `clean`")
    parser.add_argument("--embedder")
    options = parser.parse_args()
    print("| Games | Count | Score | Moves | Each |\n|---|---|---|---|---|")
    for path in options.games:
        games = sorted(path.glob("*.json")) if path.is_dir() else [path]
        report(path.stem, [play(str(game), options.embedder) for game in games])
    if options.houses:
        sizes = (HOUSE_SIZES[seed // 2 % len(HOUSE_SIZES)] for seed in options.houses)
        report(
            "houses",
            [play("clean", options.embedder, *house) for house in zip(options.houses, sizes, strict=True)],
        )


if __name__ == "__main__":
    main()
