"""Wins and beliefs in small hand-written worlds, with no domain: python -m benchmarks.own_worlds [PATH ...]

The worlds are model-written, without sight of Clew. Each has `facts()`, its true state.
A run has 100 moves and one life.
"""

import argparse
import runpy
from collections import Counter
from pathlib import Path

from benchmarks.tables import print_heading, print_row
from envs.user_world import world_from
from memory.core import Memory
from memory.relations import AT, CARRIES, CLOSED, IN, IS, LOCKED, ON, OPEN, PLAYER
from pythonian_agents.agent import Agent
from pythonian_agents.evaluation.record import record_of
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context

SEEDS = 1, 2, 3
MOVES = 100
MEASURES = "In the right room", "Beliefs that are true", "Carried, and believed so"


def scored_beliefs(memory):
    """Those of the kinds that `facts()` gives."""
    whereabouts = (
        fact for relation in (AT, IN, ON, CARRIES) for fact in memory.beliefs.match(None, relation)
    )
    lids = (fact for state in (OPEN, CLOSED, LOCKED) for fact in memory.beliefs.match(None, IS, state))
    return {(memory.words(s).lower(), r, memory.words(o).lower()) for s, r, o in (*whereabouts, *lids)}


def is_among(fact, facts):
    """A name may lack the adjectives of the true one, or have more."""

    def alike(one, other):
        return f" {one}".endswith(f" {other}") or f" {other}".endswith(f" {one}")

    return any(alike(fact[0], s) and fact[1] == r and alike(fact[2], o) for s, r, o in facts)


def play(path, seed, tally, verbose):
    world = runpy.run_path(str(path))["World"]()
    agent = Agent(world_from(lambda: world, path.stem, seed), Context(Memory(), seed), Planner)
    if verbose:
        print(agent.last.text)
    for step in agent.play(MOVES):
        believed, true = scored_beliefs(agent.memory), world.facts()
        # Scenery that the text names, and the world doesn't track, is neither true nor false.
        tracked = {(name, AT, "") for fact in true if fact[1] != IS for name in fact[::2]}
        believed = {f for f in believed if f[1] != AT or is_among((f[0], AT, ""), tracked)}
        false = [fact for fact in believed if not is_among(fact, true)]
        if verbose:
            print(f"> {step.episode.command}\n{step.episode.text}", *(f"\n    FALSE: {f}" for f in false))
        if agent.last.state == "playing":
            tally.update((MEASURES[0], is_among(f, believed)) for f in true if f[:2] == (PLAYER, AT))
            tally.update((MEASURES[1], fact not in false) for fact in believed)
            tally.update((MEASURES[2], is_among(f, believed)) for f in true if f[1] == CARRIES)
    return agent.memory.step if record_of(agent, "planner", 0)["won"] else None


def report(name, moves, tally):
    won = [each for each in moves if each]
    shares = (tally[each, True] / (tally[each, True] + tally[each, False] or 1) for each in MEASURES)
    mean = f"{sum(won) / len(won):.0f}" if won else ""
    print_row(name, f"{len(won)} of {len(moves)}", mean, *(f"{share:.3f}" for share in shares))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[Path(__file__).with_name("developed_on")])
    parser.add_argument(
        "--verbose", action="store_true", help="show the first seed's moves and false beliefs"
    )
    options = parser.parse_args()
    print_heading("World", "Won", "Mean moves to win", *MEASURES)
    all_moves, total = [], Counter()
    for file in (file for path in options.paths for file in sorted(path.glob("*.py")) or [path]):
        tally = Counter()
        moves = [play(file, seed, tally, options.verbose and seed == SEEDS[0]) for seed in SEEDS]
        report(file.stem, moves, tally)
        all_moves += moves
        total += tally
    report("All", all_moves, total)


if __name__ == "__main__":
    main()
