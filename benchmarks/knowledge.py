"""Wrong placements in TextWorldExpress's TWC, before and after learning: python -m benchmarks.knowledge

All the games are of the training split, so they draw on the same things.
"""

import argparse
import statistics
import tempfile
from itertools import pairwise
from pathlib import Path

from benchmarks.express import HARD, MOVES, SharedWorld, start_engine
from benchmarks.tables import print_heading, print_row
from memory.core import Memory
from memory.knowledge import Knowledge
from pythonian_agents.agent import Agent
from pythonian_agents.cli.reasoning import Reasoning
from pythonian_agents.cli.settings import Settings


def play(engine, game, seed, reasoning, knowledge):
    """Whether the game was won, its moves, and the placements that earned nothing."""
    context = reasoning.context(Memory(), seed, None, knowledge)
    agent = Agent(SharedWorld(engine, game, seed), context, reasoning.policy)
    moves = len(list(agent.play(MOVES)))
    pairs = pairwise(agent.memory.episodes)
    wrong = sum(now.command.startswith("put ") and now.score <= before.score for before, now in pairs)
    return agent.last.state == "won", moves, wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default=HARD["TWC, 3 rooms, 4 things"])
    parser.add_argument("--learn", type=int, default=200, help="games to learn from, from seed 0")
    parser.add_argument("--first", type=int, default=1000, help="the first seed to measure on")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--embedder")
    options = parser.parse_args()
    engine, reasoning = start_engine(), Reasoning(Settings(embedder=options.embedder))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "knowledge.db")
        with Knowledge.open(file) as knowledge:
            for seed in range(options.learn):
                play(engine, options.game, seed, reasoning, knowledge)
        learnt = Knowledge.read(file)
    print_heading("Knowledge", "Won", "Mean moves", "Wrong placements")
    for name, knowledge in ("None", None), (f"From {options.learn} games", learnt):
        seeds = range(options.first, options.first + options.count)
        won, moves, wrong = zip(
            *(play(engine, options.game, each, reasoning, knowledge) for each in seeds), strict=True
        )
        print_row(name, f"{sum(won)}/{len(won)}", f"{statistics.mean(moves):.1f}", sum(wrong))


if __name__ == "__main__":
    main()
