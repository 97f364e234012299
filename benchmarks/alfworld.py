"""Wins, beliefs and time to think in ALFWorld: python -m benchmarks.alfworld FOLDER"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.beliefs import at_random
from benchmarks.tables import (
    BELIEF_COLUMNS,
    SCORE_COLUMNS,
    BeliefTally,
    print_heading,
    print_row,
    print_scores,
    timed_play,
)
from envs.alfworld import MAX_SCORE, AlfworldEngine, read_game
from envs.interface import RESTART
from envs.replayed import ReplayedWorld
from memory.core import Memory
from memory.knowledge import Knowledge
from memory.relations import AT, CARRIES, CLOSED, IN, IS, ON, OPEN, PLAYER
from pythonian_agents.agent import Agent
from pythonian_agents.cli.reasoning import Reasoning
from pythonian_agents.cli.settings import Settings

MOVES = 50


class LocalWorld(ReplayedWorld):
    """A game in this process, which saves importing the engine for each."""

    max_score = MAX_SCORE

    def __init__(self, path):
        super().__init__(str(path), str(path), 1)

    def _start_engine(self):
        # Given a walkthrough, the truth doesn't spend seconds on planning one.
        return AlfworldEngine(read_game(self.name) | {"walkthrough": ["look"]})


def agent_for(path, reasoning, knowledge=None):
    return Agent(LocalWorld(path), reasoning.context(Memory(), 1, None, knowledge), reasoning.policy)


def games_in(folder, part):
    """Every third game of a folder, by name, was kept aside while the domain was written."""
    paths = sorted(Path(folder).rglob("*.tw-pddl"))
    aside = [
        path for parent in {path.parent for path in paths} for path in sorted(parent.glob("*.tw-pddl"))[2::3]
    ]
    return [path for path in paths if part == "all" or (path in aside) == (part == "aside")]


class Witness:
    """The true facts that a player has been shown, worked out without the reader."""

    def __init__(self):
        self.facts, self._shown = set(), set()

    def watch(self, episode, truth):
        before, text = self.facts, episode.text
        self.facts = {
            (subject, relation, object_) for subject, object_, relation in truth.facts.edges(keys=True)
        }
        words = f" {text.replace(',', ' ').replace('.', ' ')} "
        for fact in self.facts:
            subject, relation, object_ = fact
            if relation in (AT, CARRIES):
                is_shown = True
            elif relation in (IN, ON):
                is_shown = f" {subject} " in words and f" {object_} " in words
            elif relation == IS and object_ in (OPEN, CLOSED):
                is_shown = f"{subject} is {object_}" in text or fact not in (before or self.facts)
            elif relation == IS:
                is_shown = fact not in (before or self.facts) or (
                    f" {subject} " in words and "This is" in text
                )
            else:
                is_shown = subject == PLAYER and f" {object_} " in words
            if is_shown:
                self._shown.add(fact)
        self._shown &= self.facts
        return set(self._shown)


def audit(agent, moves):
    """After the opening and each move: the beliefs, the false ones, what was seen and what was missed."""
    witness, moves = Witness(), iter(moves)
    while True:
        if agent.last.command == RESTART:
            witness = Witness()
        seen, believed = witness.watch(agent.last, agent.game.truth()), set(agent.memory.beliefs.match())
        yield believed, believed - witness.facts, seen, seen - believed
        if next(moves, None) is None:
            return


def report_beliefs(games, reasoning):
    print_heading("Play", *BELIEF_COLUMNS)
    for play in "planner", "random":
        tally = BeliefTally()
        for seed, game in enumerate(games):
            agent = agent_for(game, reasoning)
            for sets in audit(
                agent, agent.play(MOVES) if play == "planner" else at_random(agent, MOVES, seed)
            ):
                tally.add(*sets)
        print_row(play, *tally.cells())


def report_learning(games, reasoning):
    """Each half of the games is played with no knowledge, and with what was learnt in the other half."""
    halves, before, after = (games[::2], games[1::2]), [], []
    for learnt_in, others in halves, halves[::-1]:
        before += [timed_play(agent_for(game, reasoning), MOVES) for game in others]
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "knowledge.db")
            with Knowledge.open(file) as knowledge:
                for game in learnt_in:
                    timed_play(agent_for(game, reasoning, knowledge), MOVES)
            knowledge = Knowledge.read(file)
            after += [timed_play(agent_for(game, reasoning, knowledge), MOVES) for game in others]
    print_heading(*SCORE_COLUMNS)
    print_scores("No knowledge", before)
    print_scores("After learning", after)


def report_scores(games, reasoning):
    plays = {game: timed_play(agent_for(game, reasoning), MOVES) for game in games}
    print_heading(*SCORE_COLUMNS)
    for kind in sorted({game.name.partition("-")[0] for game in games}):
        print_scores(kind, [play for game, play in plays.items() if game.name.partition("-")[0] == kind])
    print_scores("All", list(plays.values()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="of .tw-pddl files, at any depth")
    parser.add_argument("--part", choices=("all", "aside", "rest"), default="all")
    parser.add_argument("--beliefs", action="store_true", help="hold the beliefs against the engine's state")
    parser.add_argument("--learning", action="store_true", help="learn from one half, and play the other")
    parser.add_argument("--embedder")
    options = parser.parse_args()
    report = report_beliefs if options.beliefs else report_learning if options.learning else report_scores
    report(games_in(options.folder, options.part), Reasoning(Settings(embedder=options.embedder)))


if __name__ == "__main__":
    main()
