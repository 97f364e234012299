"""Scores, beliefs and time to think on TextWorldExpress: python -m benchmarks.express [--beliefs]"""

import argparse

from benchmarks.beliefs import at_random, is_scored
from benchmarks.tables import (
    BELIEF_COLUMNS,
    SCORE_COLUMNS,
    BeliefTally,
    print_heading,
    print_row,
    print_scores,
    timed_play,
)
from envs.express import MAX_SCORE, ExpressEngine
from envs.interface import RESTART
from envs.jvm import find_java
from envs.replayed import ReplayedWorld
from memory.core import Memory
from memory.relations import (
    AT,
    CARRIES,
    CLOSED,
    HAS_DOOR,
    HAS_EXIT,
    IN,
    IS,
    ON,
    PLAYER,
    door_to,
    way_of,
)
from pythonian_agents.agent import Agent
from pythonian_agents.cli.reasoning import Reasoning
from pythonian_agents.cli.settings import Settings
from pythonian_agents.english.commands import CARDINALS

MOVES = 100
TALES = {
    "CookingWorld": "cookingworld:numLocations=1,numIngredients=2,numDistractorItems=5,includeDoors=0,"
    "limitInventorySize=0",
    "TextWorldCommonsense": "twc:numLocations=1,numItemsToPutAway=1,includeDoors=0,limitInventorySize=0",
    "CoinCollector": "coin:numLocations=1,numDistractorItems=5,limitInventorySize=0",
    "Arithmetic": "arithmetic",
    "MapReader": "mapreader:numLocations=2,maxDistanceApart=1,maxDistractorItemsPerLocation=2,includeDoors=0,"
    "limitInventorySize=0",
    "Sorting": "sorting",
    **{
        f"SimonSays{name.format(length)}": f"simonsays:gameLength={length},numDistractors=4,{memory}"
        for name, memory in (
            ("{}", "memorization=0"),
            ("WithMemory{}", "memorization=1,verbose=0"),
            ("WithMemory{}Verbose", "memorization=1,verbose=1"),
        )
        for length in (10, 50, 100)
    },
    "PeckingOrder": "peckingorder",
}
"""The settings of microsoft/tale-suite."""
HARD = {
    "Cooking, 11 rooms": "cookingworld:numLocations=11,includeDoors=1",
    "Coin, 11 rooms": "coin:numLocations=11,includeDoors=1",
    "TWC, 3 rooms, 4 things": "twc:numLocations=3,numItemsToPutAway=4",
    "Map reader, 30 rooms": "mapreader:numLocations=30",
}


class SharedWorld(ReplayedWorld):
    """A game in an engine that serves one game after another, since a JVM is slow to start."""

    max_score = MAX_SCORE

    def __init__(self, engine, game, seed):
        name, _, parameters = game.partition(":")
        engine.load(name, parameters, seed)
        self._shared = engine
        super().__init__(name, game, seed)

    def _start_engine(self):
        return self._shared

    def close(self):
        """The engine outlives the game."""


def start_engine():
    return ExpressEngine(find_java("express"), "coin", "", 0)


def agent_for(engine, game, seed, reasoning):
    return Agent(SharedWorld(engine, game, seed), reasoning.context(Memory(), seed, None), reasoning.policy)


def was_shown(facts, episode, truth):
    """The true facts that a reply showed, worked out without the reader."""
    here, text = truth.location, episode.text.lower()
    if episode.command in ("", RESTART):
        text = text[text.find("you are in the") :]
    closed = {subject for subject, *state in facts if state == [IS, CLOSED]}
    near = {s for s, r, o in facts if (r, o) == (AT, here)}
    near |= {s for s, r, o in facts if r in (IN, ON) and o in near - closed}
    known = {name for name in near.union(truth.inventory) if name in text} | {PLAYER}
    known |= {o for s, r, o in facts if (s, r) == (here, HAS_DOOR)}
    for subject, relation, object_ in facts:
        if way_of(relation):
            is_shown = object_ == here and f"{way_of(relation)} you see the {subject}." in text
        elif relation in (HAS_EXIT, HAS_DOOR):
            is_shown = subject == here
        elif relation in (AT, IN, ON):
            is_shown = subject in known and (object_ == here or object_ in near)
        else:
            is_shown = (object_ if relation == CARRIES else subject) in known
        if is_shown:
            yield subject, relation, object_


def beliefs_of(memory, facts):
    """In the engine's names. A door is matched by its room and way; other namesakes are one to the engine."""
    doors = {
        memory.beliefs.value(room, relation): door
        for room, relation, door in facts
        if relation in map(door_to, CARDINALS)
    }

    def name(believed):
        return doors.get(believed) or memory.words(believed).lower()

    return {(name(s), r, name(o)) for s, r, o in memory.beliefs.match() if is_scored((s, r, o))}


def audit(agent, moves):
    """After the opening and each move: the beliefs, the false ones, what was seen and what was missed."""
    seen, moves = set(), iter(moves)
    while True:
        truth = agent.game.truth()
        facts = {(subject, relation, object_) for subject, object_, relation in truth.facts.edges(keys=True)}
        seen = seen.union(filter(is_scored, was_shown(facts, agent.last, truth))) & facts
        believed = beliefs_of(agent.memory, facts)
        yield believed, believed - facts, seen, seen - believed
        if next(moves, None) is None:
            return


def report_beliefs(games, agents):
    print_heading("Games", "Play", *BELIEF_COLUMNS)
    for name, game in games.items():
        for play in ("planner", "random") if not game.startswith("simonsays") else ():
            tally = BeliefTally()
            for agent in agents(game):
                moves = agent.play(MOVES) if play == "planner" else at_random(agent, MOVES, agent.game.seed)
                for sets in audit(agent, moves):
                    tally.add(*sets)
            print_row(name, play, *tally.cells())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="NAME or NAME:PARAMS; by default TALES' and four hard ones")
    parser.add_argument("--first", type=int, default=10_100, help="the first seed")
    parser.add_argument("--count", type=int, default=20, help="seeds for each setting")
    parser.add_argument("--beliefs", action="store_true", help="hold the beliefs against the engine's state")
    parser.add_argument("--embedder")
    options = parser.parse_args()
    games = {game: game for game in options.games} or TALES | HARD
    engine, reasoning = start_engine(), Reasoning(Settings(embedder=options.embedder))

    def agents(game):
        seeds = range(options.first, options.first + options.count)
        return (agent_for(engine, game, seed, reasoning) for seed in seeds)

    if options.beliefs:
        report_beliefs(games, agents)
        return
    print_heading(*SCORE_COLUMNS)
    for name, game in games.items():
        print_scores(name, [timed_play(agent, MOVES) for agent in agents(game)])


if __name__ == "__main__":
    main()
