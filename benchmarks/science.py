"""Scores, beliefs and speed on ScienceWorld: python -m benchmarks.science [TASK ...] [--beliefs | --steps]"""

import argparse
import random
import statistics
import time
from contextlib import closing

from benchmarks.science_beliefs import audit, wander
from benchmarks.tables import (
    BELIEF_COLUMNS,
    SCORE_COLUMNS,
    BeliefTally,
    print_heading,
    print_row,
    print_scores,
    timed_play,
)
from envs.jvm import find_java
from envs.replayed import ReplayedWorld
from envs.science import MAX_SCORE, ScienceEngine
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.cli.assembly import open_agent
from pythonian_agents.cli.reasoning import Reasoning
from pythonian_agents.cli.settings import Settings

MOVES = 100
FAMILIES = {
    "Changes of state": ("boil", "melt", "freeze", "change-"),
    "Measurement": ("use-thermometer", "measure-"),
    "Electricity": ("power-", "test-"),
    "Classification": ("find-",),
    "Growing plants": ("grow-",),
    "Chemistry": ("chemistry-",),
    "Life spans": ("lifespan-",),
    "Life stages": ("identify-",),
    "Forces": ("inclined-",),
    "Genetics": ("mendelian-",),
}
"""By how their tasks' names begin."""
TIMED_GAMES = (("boil", 0), ("test-conductivity", 0), ("chemistry-mix", 0))


class SharedWorld(ReplayedWorld):
    """A game in an engine that serves one game after another, since a JVM is slow to start."""

    max_score = MAX_SCORE

    def __init__(self, engine, game):
        _, task, variation = game.split(":")
        engine.game, self._shared = (task, int(variation)), engine
        super().__init__(game, game, 1)

    def _start_engine(self):
        return self._shared

    def close(self):
        """The engine outlives the game."""


def start_engine():
    return ScienceEngine(find_java("science"), "boil", 0)


def agent_for(engine, game, reasoning):
    return Agent(SharedWorld(engine, game), reasoning.context(Memory(), 1, None), reasoning.policy)


def sample(engine, task, split, count, seed, skip=0):
    """A task with fewer variations than that has some twice, so that every task weighs the same."""
    games = engine.games(task, split)
    random.Random(f"{task} {seed}").shuffle(games)
    return (games * (skip + count))[skip : skip + count]


def report_scores(engine, families, reasoning):
    print_heading(*SCORE_COLUMNS)
    everything = []
    for family, games in families.items():
        plays = {game: timed_play(agent_for(engine, game, reasoning), MOVES) for game in dict.fromkeys(games)}
        print_scores(family, [plays[game] for game in games])
        everything += (plays[game] for game in games)
    print_scores("All", everything)


def report_beliefs(engine, families, reasoning, at_random):
    print_heading("Games", *BELIEF_COLUMNS)
    total = BeliefTally()
    for family, games in families.items():
        tally = BeliefTally()
        for game in games:
            agent = agent_for(engine, game, reasoning)
            for sets in audit(agent, engine, wander(agent, MOVES, game) if at_random else agent.play(MOVES)):
                tally.add(*sets)
                total.add(*sets)
        print_row(family, *tally.cells())
    print_row("All", *total.cells())


def report_steps():
    """Clew's whole move, with thinking and its child process, beside the package's step for that command."""
    from scienceworld import ScienceWorldEnv

    def timed(call, *arguments):
        started = time.perf_counter()
        return call(*arguments), 1000 * (time.perf_counter() - started)

    print_heading("Game", "Moves", "Clew, median ms", "The package, median ms", "Ratio")
    with closing(ScienceWorldEnv()) as package:
        for task, variation in TIMED_GAMES:
            with open_agent(f"science:{task}:{variation}", Settings(embedder="none")) as agent:
                package.load(task, variation)
                package.reset()
                ours, theirs = [], []
                while len(ours) < MOVES and (move := timed(agent.step))[0]:
                    ours.append(move[1])
                    theirs.append(timed(package.step, move[0].episode.command)[1])
            clew, own = statistics.median(ours), statistics.median(theirs)
            print_row(f"{task}:{variation}", len(ours), f"{clew:.1f}", f"{own:.1f}", f"{own / clew:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", help="how the tasks' names begin; by default all 30")
    parser.add_argument("--split", choices=("train", "dev"), default="dev")
    parser.add_argument("--count", type=int, default=4, help="variations of each task")
    parser.add_argument("--seed", type=int, default=1, help="picks the variations")
    parser.add_argument("--skip", type=int, default=0, help="pass over those that a smaller count picked")
    parser.add_argument("--beliefs", action="store_true", help="hold the beliefs against the engine's state")
    parser.add_argument("--random", action="store_true", help="with --beliefs, send commands at random")
    parser.add_argument("--steps", action="store_true", help="time a move beside the package's own step")
    parser.add_argument("--embedder")
    options = parser.parse_args()
    if options.steps:
        report_steps()
        return
    engine, families = start_engine(), {}
    for family, beginnings in FAMILIES.items():
        for task in engine.tasks:
            if task.startswith(beginnings) and task.startswith(tuple(options.tasks) or ""):
                games = sample(engine, task, options.split, options.count, options.seed, options.skip)
                families.setdefault(family, []).extend(games)
    reasoning = Reasoning(Settings(embedder=options.embedder))
    if options.beliefs:
        report_beliefs(engine, families, reasoning, options.random)
    else:
        report_scores(engine, families, reasoning)


if __name__ == "__main__":
    main()
