"""ScienceWorld's engine, on its train variations."""

from contextlib import closing

import pytest

from envs.catalogue import open_game
from envs.interface import GameError
from pythonian_agents.cli.assembly import Assembly
from pythonian_agents.cli.settings import Settings
from pythonian_agents.evaluation.games import find_games
from pythonian_agents.service.session import Session
from test.service.talk import Mirror, ask, do


@pytest.fixture(autouse=True)
def package(program):
    program("java")
    return pytest.importorskip("scienceworld")


def test_the_truth_follows_play_and_a_wrong_focus_loses():
    with closing(open_game("science:power-component:5")) as game:
        assert game.reset().text.startswith("Your task is to turn on the")
        game.step("connect battery anode to switch cathode")
        truth = game.truth()
        assert truth.facts.has_edge("battery anode", "switch cathode", "connected to")
        assert truth.location == "workshop" and "pick up battery" in truth.admissible_commands
        assert [game.step(command) for command in truth.walkthrough][-1].score > 0
        game.reset()
        seen = game.step("focus on battery")
        assert (seen.state, seen.score) == ("lost", -100)


def test_a_companion_pursues_a_phase_and_hears_the_readings():
    with Assembly("science:boil:9", Settings(embedder="none")) as runs, Session(runs, moves=100) as session:
        readings = Mirror(session.queries, "(gameTemperatureOf Game-AppleJuice ?degrees)")
        do(session, "(gamePursue (gameIs Game-AppleJuice Game-Solid))")
        assert ask(session.queries, "(gameIs Game-AppleJuice Game-Solid)")
        assert ask(session.queries, "(and (gameTemperatureOf Game-AppleJuice ?t) (lessThan ?t 10))")
        assert len(readings.holds) == 1 and readings.failure is None


def test_a_split_stands_for_its_variations():
    assert list(find_games(["science:power-component:train"])) == [
        f"science:power-component:{n}" for n in range(10)
    ]


@pytest.mark.parametrize(
    ("game", "complaint"),
    [
        ("science:boil", "science:TASK:NUMBER"),
        ("science:boil:dev", "only eval takes a split"),
        ("science:bake:1", "the tasks are boil, "),
        ("science:boil:30", "variations 0 to 29"),
    ],
)
def test_a_wrong_task_or_variation_is_named(game, complaint):
    with pytest.raises(GameError, match=complaint):
        open_game(game)
