"""The default policy's scores and time to think: python -m benchmarks.planner [GAME_OR_FOLDER...]"""

import argparse
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks.tables import SCORE_COLUMNS, print_heading, print_scores, timed_play
from envs.catalogue import goal_beside, open_game
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.domains.textworld.domain import TextWorld
from pythonian_agents.english.text import typed_sentences
from pythonian_agents.evaluation.games import find_games
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context

HUNT_ROOMS, HUNT_MOVES = 36, 300
GRID_MOVES_A_CELL = 3


def with_last_order_only(game):
    """Cut the objective down to its last order, as BALROG's games have it, so that no route is given."""
    reset = game.reset

    def reset_briefly():
        opening = reset()
        objective = TextWorld().objective(opening.text)
        last = typed_sentences(TextWorld().without_filler(objective))[-1]
        return replace(opening, text=f"{last}\n\n{opening.text[opening.text.index('-= ') :]}")

    game.reset = reset_briefly


def play(name, moves, *, seed=1, size=None, last_order=False):
    with closing(open_game(name, seed, size)) as game:
        if last_order:
            with_last_order_only(game)
        agent = Agent(game, Context(Memory(), seed, goal_beside(name)), Planner)
        return timed_play(agent, moves)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="games, or folders of them; each gets a row")
    parser.add_argument("--moves", type=int, default=150)
    parser.add_argument("--last-order", action="store_true", help="show only each objective's last order")
    parser.add_argument("--hunts", nargs="+", type=int, default=(), help="seeds of 36-room key hunts")
    parser.add_argument("--grids", nargs="+", type=int, default=(), help="sizes of grids, in cells")
    options = parser.parse_args()
    print_heading(*SCORE_COLUMNS)
    for path in options.games:
        games = find_games([path])
        print_scores(
            Path(path).name, [play(game, options.moves, last_order=options.last_order) for game in games]
        )
    if options.hunts:
        print_scores(
            "key hunts", [play("hunt", HUNT_MOVES, seed=seed, size=HUNT_ROOMS) for seed in options.hunts]
        )
    for cells in options.grids:
        print_scores(f"grid of {cells}", [play("grid", GRID_MOVES_A_CELL * cells, size=cells)])


if __name__ == "__main__":
    main()
