import json
import os
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import partial
from itertools import pairwise
from pathlib import Path

import pytest

from envs.catalogue import open_game
from envs.interface import RESTART
from memory import atlas
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.policies.explorer import Explorer
from pythonian_agents.policies.ideas import commands_worth_trying
from pythonian_agents.policies.policy import Context
from test.explorer.stories import CABIN, FERRY, HOARD, MANOR, PEBBLE, WELL
from test.inform import compile_inform

TO_THE_HALL = ["no", "look under mat", "take key", "unlock door with key", "open door", "north"]
FETCH_THE_LAMP = ["east", "open crate", "take lamp", "west"]


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(game, seed=1, commands=(), size=None, **options):
            path = str(compile_inform(game)) if "\n" in game else game
            environment = stack.enter_context(closing(open_game(path, seed, size)))
            agent = Agent(environment, Context(Memory(), seed), partial(Explorer, **options))
            for command in commands:
                agent.send(command)
            return agent

        yield start


def played(agent, moves=500):
    return [step.episode.command for step in agent.play(moves)]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_wins_through_a_question_a_lock_darkness_and_a_maze(start, seed):
    agent = start(MANOR, seed)
    commands = played(agent)
    assert commands[0] == "no"
    assert agent.last.state == "won"
    assert not {"undo", "save", "restore"} & set(commands)
    assert not any("." in command or " then " in command for command in commands)


def test_dies_of_each_cause_once(start):
    agent = start(MANOR, commands=["no", "east", "east"])
    assert agent.last.state == "lost"
    assert played(agent)[0] == RESTART
    assert [episode.state for episode in agent.memory.episodes].count("lost") == 1
    assert agent.last.state == "won"


def test_replays_only_what_led_to_its_best_state(start):
    detours = ["examine mat", "south", "north", "jump", "south"]
    agent = start(MANOR, commands=[*TO_THE_HALL, *detours, "east", "east"])
    replay = played(agent, 6)
    assert replay == [RESTART, "no", "verbose", "inventory", "look under mat", "look"]
    assert agent.last.score == 1


def test_a_loss_ends_the_run_when_it_may_not_restart(start):
    assert played(start(MANOR, commands=["no", "east", "east"], may_restart=False)) == []


def test_restarts_from_a_dead_end(start):
    agent = start(CABIN, commands=["get off hammock", "north", "down"])
    assert RESTART in played(agent)
    assert agent.last.state == "won"


def test_gives_up_at_a_dead_end_when_it_may_not_restart(start):
    agent = start(CABIN, commands=["get off hammock", "north", "down"], may_restart=False)
    commands = played(agent, 1000)
    assert RESTART not in commands
    assert len(commands) < 1000


def test_lights_a_lamp_in_the_dark(start):
    agent = start(MANOR, commands=["no", *FETCH_THE_LAMP, *TO_THE_HALL[1:], "down"])
    assert played(agent, 1) == ["turn on lamp"]
    assert agent.memory.location == "cellar"
    assert atlas.route(agent.memory.beliefs, "hall", "cellar") == [("hall", "down", "cellar")]
    assert not agent.memory.beliefs.match(None, None, "darkness")


def test_backs_out_of_the_dark_without_one(start):
    assert played(start(MANOR, commands=[*TO_THE_HALL, "down"]), 1) == ["up"]


def test_never_repeats_a_refusal_straight_away(start):
    agent = start(CABIN)
    played(agent)
    episodes = list(agent.memory.episodes)
    assert any(episode.failed for episode in episodes)
    for one, following in pairwise(episodes):
        assert not (one.failed and one.command == following.command)


def test_every_move_comes_with_a_plan_and_reasons(start):
    for step in start(MANOR).play(60):
        assert step.plan.subgoals
        assert all(what and why for what, why in step.plan.subgoals)


@pytest.mark.parametrize("game", [MANOR, CABIN, "grid"], ids=["manor", "cabin", "grid"])
def test_goes_on_alike_after_a_rewind(start, game):
    agent = start(game)
    whole = played(agent, 150)
    for step in (len(whole) - 5, len(whole) // 2, 3):
        agent.rewind(step)
        assert played(agent, 150 - step) == whole[step:]


def test_the_same_seed_gives_the_same_run_in_any_process():
    script = (
        "import json, sys; from benchmarks.explorer import play;"
        "print(json.dumps([step.episode.command for step in play(sys.argv[1], 2, 150)]))"
    )
    runs = [
        subprocess.check_output(
            [sys.executable, "-c", script, compile_inform(MANOR)],
            env=os.environ | {"PYTHONHASHSEED": salt},
            cwd=Path(__file__).parents[2],
        )
        for salt in "12"
    ]
    assert len(json.loads(runs[0])) > 50
    assert runs[0] == runs[1]


def test_maps_bent_and_one_way_passages_and_namesakes(start):
    agent = start(MANOR, commands=[*TO_THE_HALL, "ne", "w", "northeast", "go east", "down", "up"])
    beliefs = agent.memory.beliefs
    assert agent.last.failed
    assert atlas.passages(beliefs, "long gallery") == [
        ("long gallery", "west", "hall"),
        ("long gallery", "east", "long gallery (2)"),
    ]
    assert atlas.passages(beliefs, "long gallery (2)") == [("long gallery (2)", "down", "garden")]
    assert atlas.passages(beliefs, "garden") == []
    assert ("long gallery (2)", "west") in atlas.unexplored_exits(beliefs)
    way = atlas.route(beliefs, "hall", "garden")
    assert agent.context.domain.commands_along(agent.memory, way) == ["northeast", "east", "down"]


def test_tells_a_mazes_rooms_apart_by_what_was_left_there(start):
    into_the_maze = ["no", *FETCH_THE_LAMP, *TO_THE_HALL[1:], "take all", "turn on lamp", "down", "west"]
    agent = start(MANOR, commands=into_the_maze)
    rooms = []
    for commands in ["drop spoon"], ["north", "drop cork"], ["north"], ["east", "drop pebble"], ["east"]:
        for command in commands:
            agent.send(command)
        rooms.append(agent.memory.location)
    assert rooms == ["maze", "maze (2)", "maze (2)", "maze (3)", "maze"]


def test_a_restart_keeps_the_map_and_puts_things_back(start):
    agent = start(MANOR, commands=["no", *FETCH_THE_LAMP, RESTART, "no"])
    beliefs = agent.memory.beliefs
    assert agent.memory.location == "porch"
    assert beliefs.holds("garden", "east of", "porch")
    assert atlas.holder(beliefs, "lamp") == "crate"
    assert beliefs.objects("crate", "is") == ["closed"]


def test_ideas_are_ranked_bounded_and_change_nothing(start):
    agent = start(MANOR, commands=["no", "look under mat", "take key", "open door"])
    memory = agent.memory
    edits = len(memory.beliefs.edits), len(memory.notes.edits)
    ideas = commands_worth_trying(memory, limit=10)
    assert len(ideas) == len(set(ideas)) == 10
    assert {"unlock door with key", "east"} <= set(ideas[:4])
    assert "look under mat" not in commands_worth_trying(memory)
    assert (len(memory.beliefs.edits), len(memory.notes.edits)) == edits


def test_asking_for_ideas_does_not_change_the_run(start):
    asked = start(MANOR)
    commands = []
    for step in asked.play(100):
        commands.append(step.episode.command)
        commands_worth_trying(asked.memory)
    assert commands == played(start(MANOR), 100)


@pytest.mark.parametrize(("game", "size"), [("grid", None), ("grid", 200), ("hunt", None)])
def test_wins_generated_games_that_need_only_keys_and_taking(start, game, size):
    agent = start(game, size=size)
    played(agent, 2000)
    assert agent.last.state == "won"


def test_maps_a_textworld_house_and_then_stops(start):
    agent = start("cooking")
    assert len(played(agent)) < 100
    beliefs = agent.memory.beliefs
    assert atlas.unexplored_exits(beliefs) == []
    assert beliefs.subjects("is", "closed") == []
    assert agent.last.state == "playing"


def test_textworld_ideas_are_commands_that_the_game_takes(start):
    agent = start("cooking")
    for _ in agent.play(8):
        best = commands_worth_trying(agent.memory)[0].replace("read ", "examine ")
        assert best.lower() in [command.lower() for command in agent.game.truth().admissible_commands]


def test_a_replay_that_falls_short_takes_in_what_it_lacked(start):
    agent = start(WELL, commands=["turn crank", "north", "push stone", "south", "jump"])
    assert agent.last.state == "lost"
    replay = played(agent, 12)
    assert replay.index("push stone") < replay.index("turn crank")
    assert agent.last.score == 1


def test_never_stops_with_moves_left_while_it_may_restart(start):
    assert len(played(start(WELL), 700)) == 700


def test_a_replay_that_kills_is_not_repeated_life_after_life(start):
    agent = start(PEBBLE, commands=["take pebble", "wait"])
    assert agent.last.state == "lost"
    lives = " | ".join(played(agent, 150)).split(RESTART)
    assert "take pebble" in lives[1]
    assert max(map(lives.count, lives)) <= 2


def test_repeats_its_best_life_word_for_word_when_timing_matters(start):
    agent = start(FERRY, commands=[*["wait"] * 6, "north", RESTART])
    assert agent.memory.episodes[-2].score == 1
    assert 1 in [step.episode.score for step in agent.play(80)]


def test_brings_treasures_to_a_shelter_near_the_start(start):
    agent = start(HOARD)
    played(agent, 150)
    assert agent.last.state == "won"
