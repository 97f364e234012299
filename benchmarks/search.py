"""The score that search reaches in each story: python -m benchmarks.search SECONDS STORY..."""

import argparse
import sys
import threading
import time
import warnings
from pathlib import Path
from statistics import fmean

import jericho
import psutil

from envs.catalogue import open_game
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.policies.policy import Context
from pythonian_agents.policies.search import Search

PUBLISHED = {
    "zork1": 115,
    "detective": 360,
    "library": 30,
    "balances": 24,
    "deephome": 114.7,
    "ludicorp": 78.8,
    "pentari": 70,
    "temple": 13,
    "ztuu": 29.3,
}
COLUMNS = ("Story", "Seed", "Score", "Maximum", "Published", "Moves", "Replayed", "Seconds", "Worker MB")


def replayed(story, seed, commands):
    """The score on a fresh engine: Jericho's own, if it knows the release."""
    with warnings.catch_warnings(action="ignore"):
        engine = jericho.FrotzEnv(str(story), seed)
    if engine.is_fully_supported and engine.get_max_score():
        engine.reset()
        return max((engine.step(command)[3]["score"] for command in commands), default=engine.get_score())
    game = open_game(str(story), seed)
    try:
        return max([game.reset().score, *(game.step(command).score for command in commands)])
    finally:
        game.close()


def largest_child(done):
    """Megabytes resident, at the peak."""
    peak = 0
    while not done.wait(1):
        for child in psutil.Process().children():
            try:
                peak = max(peak, child.memory_info().rss >> 20)
            except psutil.NoSuchProcess:
                continue
    return peak


def measure(story, seed, seconds, progress):
    game, done, peak = open_game(str(story), seed), threading.Event(), []
    watcher = threading.Thread(target=lambda: peak.append(largest_child(done)))
    watcher.start()
    try:
        agent = Agent(game, Context(Memory(), seed), lambda context: Search(context, game, seconds, progress))
        started = time.monotonic()
        steps = list(agent.play(1))
        took = time.monotonic() - started
        steps += agent.play(999)
    finally:
        done.set()
        watcher.join()
        game.close()
    commands = [step.episode.command for step in steps]
    score = max(episode.score for episode in agent.memory.episodes)
    published = PUBLISHED.get(story.stem, "")
    check = replayed(story, seed, commands)
    row = story.name, seed, score, game.max_score, published, len(commands), check, f"{took:.1f}", peak[0]
    return row, check == score


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=float)
    parser.add_argument("stories", nargs="+", type=Path)
    parser.add_argument("--seeds", nargs="+", type=int, default=[1])
    parser.add_argument("--progress", action="store_true", help="show it on standard error")
    options = parser.parse_args()
    progress = (lambda line: print(line, file=sys.stderr)) if options.progress else None
    print("| " + " | ".join(COLUMNS) + " |\n" + "|---" * len(COLUMNS) + "|", flush=True)
    all_replay, shares = True, []
    for story in options.stories:
        for seed in options.seeds:
            row, replays = measure(story, seed, options.seconds, progress)
            print("| " + " | ".join(map(str, row)) + " |", flush=True)
            all_replay &= replays
            _, _, score, maximum, *_ = row
            shares += [score / maximum] if maximum else []
    if shares:
        print(f"\nMean share of the maximum: {fmean(shares):.1%} over {len(shares)} runs")
    sys.exit(0 if all_replay else "a sequence gave another score on a fresh engine")


if __name__ == "__main__":
    main()
