"""The TextWorldExpress domain in the real engine, on its train and dev splits."""

import random

import pytest

from benchmarks.beliefs import at_random
from benchmarks.express import HARD, MOVES, TALES, SharedWorld, agent_for, audit, start_engine
from envs.interface import RESTART
from memory import atlas
from memory.index import Triplet
from pythonian_agents import Player
from pythonian_agents.cli.reasoning import Reasoning
from pythonian_agents.cli.settings import Settings
from pythonian_agents.policies.ideas import commands_worth_trying
from pythonian_agents.policies.pursuit import pursue
from pythonian_agents.world.evidence import take_on_trust
from test.planning.worlds import is_true, play

KITCHEN = "cookingworld:numLocations=4,numIngredients=2,limitInventorySize=1"
OTHERS = {
    "a full kitchen": "cookingworld:numLocations=5,numIngredients=5,numDistractorItems=10",
    "a house with doors": "twc:numLocations=2,numItemsToPutAway=2,includeDoors=1,limitInventorySize=1",
    "a long way": "mapreader:numLocations=40,maxDistanceApart=8,limitInventorySize=1",
}
WINNABLE = {
    name: game
    for name, game in (TALES | HARD | OTHERS).items()
    if "Length=50" not in game and name != "TWC, 3 rooms, 4 things"
}


@pytest.fixture(scope="module")
def engine(program):
    program("java")
    pytest.importorskip("textworld_express")
    return start_engine()


@pytest.fixture
def begin(engine):
    reasoning = Reasoning(Settings(embedder="none"))
    return lambda game, seed=3: agent_for(engine, game, seed, reasoning)


@pytest.mark.parametrize("name", WINNABLE)
def test_a_player_wins_from_the_text_and_the_score(engine, name):
    game = SharedWorld(engine, WINNABLE[name], 1)
    with Player(embedder="none") as player:
        seen = game.reset()
        for _ in range(MOVES):
            if seen.state == "playing":
                seen = game.step(player.act(seen.text, seen.score))
    assert seen.state == "won"


@pytest.mark.parametrize(("game", "seeds"), [("arithmetic", 12), ("sorting", 20)])
def test_every_operation_and_unit_is_worked_out(begin, game, seeds):
    for seed in range(seeds):
        agent = begin(game, seed)
        play(agent)
        assert agent.last.state == "won"


def test_the_map_gives_the_shortest_way(begin):
    agent = begin(OTHERS["a long way"], 4)
    shortest = [command for command in agent.game.truth().walkthrough if command.startswith("move")]
    assert len([command for command in play(agent) if command.startswith("move")]) == len(shortest) > 4


@pytest.mark.parametrize(
    "game", ["cookingworld:numLocations=3", "twc:numLocations=2,includeDoors=1", "sorting"]
)
def test_beliefs_are_true_and_whole_in_random_play(begin, game):
    agent = begin(game, 2)
    for believed, false, seen, missed in audit(agent, at_random(agent, 30, 2)):
        assert believed and seen and not false and not missed


@pytest.mark.parametrize("game", [KITCHEN, "twc:numLocations=2", "mapreader", "peckingorder", "simonsays"])
def test_a_rewound_run_plays_on_as_before_and_a_new_life_is_won(begin, game):
    agent = begin(game)
    whole = play(agent)
    for step in sorted(random.Random(1).sample(range(len(whole)), 3), reverse=True):
        agent.rewind(step)
        assert play(agent) == whole[step:]
    agent.rewind(len(whole) - 1)
    agent.send(RESTART)
    play(agent)
    assert agent.last.state == "won"


def test_simon_is_obeyed_after_a_caller_s_moves(begin):
    agent = begin("simonsays:memorization=1")
    for command in agent.game.truth().walkthrough[0], "xyzzy", "help":
        agent.send(command)
    assert commands_worth_trying(agent.memory) == [agent.game.truth().walkthrough[1]]
    assert len(play(agent)) == 4
    assert agent.last.state == "won"


def test_a_caller_s_goals_are_met_and_a_path_names_doors_by_direction(begin):
    agent = begin(KITCHEN)
    for fact in ("knife", "in", "fridge"), ("player", "at", "pantry"), ("plain door", "is", "closed"):
        play(agent, pursue(agent.context, [Triplet(*fact)]))
        assert is_true(agent, fact)
    route = atlas.route(agent.memory.beliefs, "pantry", "kitchen")
    commands = agent.context.domain.commands_along(agent.memory, route)
    assert commands == [f"open door to {route[0].way}", f"move {route[0].way}"]
    assert not any(agent.send(command).episode.failed for command in commands)


def test_full_hands_are_freed_without_a_floor_to_drop_things_on(begin):
    agent = begin("cookingworld:numLocations=1,numIngredients=1,numDistractorItems=10", 1)
    for verb in "take", "open", "take":
        for command in agent.game.truth().admissible_commands:
            if command.startswith(verb):
                agent.send(command)
    assert "is full" in agent.last.text
    assert any(command.startswith("put") for command in play(agent))
    assert agent.last.state == "won"


def test_a_false_word_on_where_the_knife_is_costs_no_win(begin):
    agent = begin(KITCHEN)
    with agent.memory.transaction("told", "caller"):
        take_on_trust(agent.memory, Triplet("knife", "on", "counter"))
    play(agent)
    assert agent.last.state == "won"


def test_the_commands_worth_trying_are_ones_that_the_engine_takes(begin):
    agent = begin(KITCHEN)
    offered, admissible = (
        set(commands_worth_trying(agent.memory)),
        set(agent.game.truth().admissible_commands),
    )
    assert offered <= admissible
    assert offered >= {each for each in admissible if each.startswith(("take", "read", "look", "open"))}


def test_the_book_may_ask_for_a_second_thing_of_one_name(begin):
    agent = begin("peckingorder", 10_023)
    assert play(agent).count("take cucumber") == 2
    assert agent.last.state == "won"
