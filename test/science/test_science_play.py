"""The ScienceWorld domain in the real simulator, on train variations."""

import pytest

from benchmarks.science import MOVES, SharedWorld, agent_for, start_engine
from benchmarks.science_beliefs import audit, wander
from benchmarks.tables import BeliefTally
from pythonian_agents import Player
from pythonian_agents.cli.reasoning import Reasoning
from pythonian_agents.cli.settings import Settings
from pythonian_agents.policies.pursuit import pursue


@pytest.fixture(scope="module")
def engine(program):
    program("java")
    pytest.importorskip("scienceworld")
    return start_engine()


@pytest.fixture
def begin(engine):
    return lambda game: agent_for(engine, f"science:{game}", Reasoning(Settings(embedder="none")))


@pytest.mark.parametrize(
    ("game", "finding"),
    [
        ("boil:3", ("stove", "is", "broken")),
        ("measure-melting-point-known-substance:21", ("chocolate", "melts below", None)),
        ("test-conductivity:105", ("orange apricot", "is", "nonconductive")),
        ("test-conductivity:0", ("aluminum foil", "is", "conductive")),
        ("power-component-renewable-vs-nonrenewable-energy:4", ("solar panel", "at", "outside")),
        ("find-animal:38", (None, "grew from", "crocodile egg")),
        ("chemistry-mix:0", ("salt water", "mixed from", "sodium chloride")),
        ("chemistry-mix-paint-tertiary-color:0", ("player", "has focused on", "green paint")),
        ("identify-life-stages-2:3", (None, "grew from", "banana seed")),
        ("inclined-plane-determine-angle:3", ("inclined plane d", "sliding speed of", None)),
        ("mendelian-genetics-known-plant:3", ("tall plant height", "is", "dominant")),
    ],
)
def test_a_player_does_the_experiment_and_keeps_the_result(engine, game, finding):
    world = SharedWorld(engine, f"science:{game}")
    with Player(embedder="none") as player:
        seen = world.reset()
        for _ in range(MOVES):
            if seen.state == "playing":
                seen = world.step(player.act(seen.text, seen.score))
    assert seen.state == "won"
    assert player.memory.beliefs.match(*finding)


def test_the_plan_cites_the_reading(begin):
    steps = list(begin("use-thermometer:54").play(MOVES))
    (reading,) = (step.episode for step in steps if "thermometer measures" in step.episode.text)
    degrees = reading.text.split()[-3]
    assert f"step {reading.step} showed that it is at {degrees} degrees" in steps[-1].plan.subgoals[0].why


def test_a_rewound_run_plays_on_as_before(begin):
    agent = begin("grow-plant:43")
    first = [(step.episode.command, step.episode.text) for step in agent.play(MOVES)]
    agent.rewind(len(first) - 6)
    assert [(step.episode.command, step.episode.text) for step in agent.play(MOVES)] == first[-6:]
    assert agent.last.state == "won"


def test_a_new_life_owes_nothing_to_the_last(begin):
    agent = begin("melt:0")
    while not agent.memory.beliefs.match(None, "is", "solid"):
        agent.step()
    agent.send("restart")
    assert not agent.memory.beliefs.match("player", "has focused on")
    assert list(agent.play(MOVES))[-1].episode.state == "won"


def test_a_caller_has_one_thing_after_another_tested(begin):
    agent = begin("power-component:5")
    for thing in "freezer", "wire":
        list(agent.play(MOVES, pursue(agent.context, f"test whether the {thing} conducts")))
    (wire,) = (thing for thing in agent.memory.beliefs.subjects("is", "conductive") if "freezer" not in thing)
    assert wire.endswith(" wire") and "disconnect" in " ".join(each.command for each in agent.memory.episodes)


def test_beliefs_stay_true_under_a_caller_s_random_commands(engine, begin):
    agent, tally = begin("boil:9"), BeliefTally()
    for sets in audit(agent, engine, wander(agent, 40, seed=1)):
        tally.add(*sets)
    assert float(tally.cells()[-1]) > 0.98
