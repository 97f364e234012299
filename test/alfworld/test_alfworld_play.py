"""The ALFWorld domain in the real engine, on games that the tests write."""

import random
import re

import pytest

from benchmarks.alfworld import MOVES, LocalWorld, agent_for, audit
from benchmarks.beliefs import at_random
from memory.embedder import ModelEmbedder
from memory.index import Triplet
from memory.knowledge import Knowledge
from pythonian_agents import Player
from pythonian_agents.cli.reasoning import Reasoning
from pythonian_agents.cli.settings import Settings
from pythonian_agents.domains.alfworld.frontier import log_odds
from pythonian_agents.policies.ideas import possible_commands
from pythonian_agents.policies.pursuit import pursue
from pythonian_agents.world.evidence import take_on_trust
from pythonian_agents.world.outcomes import refusal_at
from test.alfworld.games import looking, placing, write_game
from test.planning.worlds import play

TASKS = {
    "put a mug in desk": placing("Mug", "Desk"),
    "put some pen on cabinet": placing("Pen", "Cabinet"),
    "put a clean apple in fridge": placing("Apple", "Fridge", "clean"),
    "clean some pen and put it in desk": placing("Pen", "Desk", "clean"),
    "put a hot egg in shelf": placing("Egg", "Shelf", "hot"),
    "heat some mug and put it in microwave": placing("Mug", "Microwave", "hot"),
    "put a cool apple in sinkbasin": placing("Apple", "SinkBasin", "cool"),
    "cool some mug and put it in cabinet": placing("Mug", "Cabinet", "cool"),
    "put two book in desk": placing("Book", "Desk", count=2),
    "find two book and put them in cabinet": placing("Book", "Cabinet", count=2),
    "look at mug under the desklamp": looking("Mug"),
    "examine the pen with the desklamp": looking("Pen"),
}
LONG = "cool some mug and put it in cabinet"


@pytest.fixture
def game(tmp_path):
    return lambda task=LONG, **options: write_game(tmp_path / "game.tw-pddl", task, TASKS[task], **options)


@pytest.fixture
def begin(game):
    def begin_(task=LONG, *, knowledge=None, **options):
        return agent_for(game(task, **options), Reasoning(Settings(embedder="none")), knowledge)

    return begin_


def play_in_a_harness(path, answer):
    """The commands of a Player that wins. `answer` gives the text for a command, from the world."""
    world, commands = LocalWorld(path), []
    with Player(embedder="none") as player:
        seen = world.reset()
        text = seen.text
        while seen.state == "playing" and len(commands) < MOVES:
            commands.append(player.act(text, seen.score))
            seen, text = answer(world, commands[-1])
    assert seen.state == "won"
    return commands


@pytest.mark.parametrize(("number", "task"), list(enumerate(TASKS)))
def test_every_template_is_won_and_no_move_goes_on_telling_the_wordings_apart(game, number, task):
    def answer(world, command):
        seen = world.step(command)
        assert seen.text != "Nothing happens." or command.startswith("go to ")
        return seen, seen.text

    play_in_a_harness(game(task, old=number % 2), answer)


def test_the_old_wording_costs_one_move_where_a_harness_cuts_the_arrival(game):
    def answer(world, command):
        seen = world.step(command)
        return seen, re.sub(r"You arrive at [^.]+\. ", "", seen.text)

    commands = play_in_a_harness(game("put two book in desk", old=True), answer)
    assert [each.split()[0] for each in commands if each.startswith(("put", "move"))] == [
        "move",
        "put",
        "put",
    ]


def test_a_walk_that_fails_for_no_reason_is_made_again(game):
    failed = set()

    def answer(world, command):
        if command.startswith("go to ") and command not in failed:
            failed.add(command)
            command = "xyzzy"
        seen = world.step(command)
        return seen, seen.text

    play_in_a_harness(game("put some pen on cabinet"), answer)


def test_a_receptacle_at_the_player_s_own_spot_is_searched_from_there(begin):
    agent = begin("put a mug in desk")
    commands = play(agent)
    assert commands[commands.index("go to cabinet 2") :][:3] == [
        "go to cabinet 2",
        "open cabinet 2",
        "take mug 1 from cabinet 2",
    ]
    assert [each.command for each in agent.memory.episodes if each.failed][-1] == "go to cabinet 2"


@pytest.mark.parametrize("old", [False, True])
def test_after_random_play_the_beliefs_are_true_and_the_game_can_be_won(begin, old):
    agent = begin("put two book in desk", old=old)
    for _, false, _, missed in audit(agent, at_random(agent, 60, seed=old)):
        assert not false and not missed
    play(agent)
    assert agent.last.state == "won"


def test_a_thing_that_the_engine_lists_twice_stays_in_hand(begin):
    agent = begin(more_facts=["inReceptacle Pen_bar_4 CounterTop_bar_3"])
    for command in "go to desk 1", "take pen 1 from desk 1", "go to countertop 1":
        agent.send(command)
    assert "pen 1" in agent.last.text
    assert agent.memory.beliefs.objects("player", "carries") == ["pen 1"]


def test_each_refusal_has_its_cause(begin):
    agent = begin()
    for command, cause in {
        "dance": "not understood",
        "open fridge 1": "not here",
        "go to countertop 1": None,
        "move knife 1 to countertop 1": "not held",
        "take apple 1 from countertop 1": None,
        "take knife 1 from countertop 1": "hands full",
        "heat apple 1 with countertop 1": "impossible",
        "go to fridge 1": None,
        "move apple 1 to fridge 1": "closed",
        "close fridge 1": "already so",
    }.items():
        assert refusal_at(agent.memory, agent.send(command).episode.step) == cause, command
    play(agent)
    assert agent.last.state == "won"


def test_the_commands_on_offer_hold_the_engine_s_own(begin):
    agent = begin(old=True)
    for command in "go to countertop 1", "take apple 1 from countertop 1", "go to fridge 1", "open fridge 1":
        agent.send(command)
        admissible = agent.game.truth().admissible_commands
        offered = possible_commands(agent.context, None)
        assert set(offered) == set(admissible) - {"help"}


def test_a_rewound_run_is_the_whole_run(begin):
    agent = begin(old=True)
    whole = play(agent)
    for step in sorted(random.Random(1).sample(range(len(whole)), 3), reverse=True):
        agent.rewind(step)
        assert play(agent) == whole[step:]


def test_a_second_life_goes_straight_to_what_the_first_found(begin):
    agent = begin("put a mug in desk")
    play(agent)
    agent.send("restart")
    assert play(agent) == [
        "go to cabinet 2",
        "open cabinet 2",
        "take mug 1 from cabinet 2",
        "go to desk 1",
        "move mug 1 to desk 1",
    ]


@pytest.mark.parametrize(
    ("goal", "fact"),
    [
        ([Triplet("apple 1", "is", "sliced")], ("apple 1", "sliced", "is")),
        ([Triplet("egg 1", "is", "hot"), Triplet("egg 1", "in", "cabinet 1")], ("egg 1", "cabinet 1", "in")),
        ("put a clean knife in shelf", ("knife 1", "clean", "is")),
        ("take the apple", ("player", "apple 1", "carries")),
        ("open cabinet 2", ("cabinet 2", "open", "is")),
        ("go to the fridge", ("player", "fridge 1", "faces")),
    ],
)
def test_a_caller_s_goal_is_reached_from_full_hands(begin, goal, fact):
    agent = begin()
    agent.send("go to desk 1")
    agent.send("take pen 1 from desk 1")
    pursuit = pursue(agent.context, goal)
    list(agent.play(MOVES, pursuit))
    assert pursuit.reached() and agent.game.truth().facts.has_edge(*fact)


def test_a_false_tip_is_tried_first_and_corrected(begin):
    agent = begin()
    with agent.memory.transaction("told", "a caller"):
        take_on_trust(agent.memory, Triplet("mug 1", "in", "microwave 1"))
    assert play(agent)[:2] == ["go to microwave 1", "open microwave 1"]
    assert agent.last.state == "won"


def test_what_one_game_taught_leads_the_search_in_the_next(begin, tmp_path):
    task = "put a hot egg in shelf"
    with Knowledge.open(tmp_path / "knowledge.db") as knowledge:
        first, second = (play(begin(task, knowledge=knowledge))[0] for _ in range(2))
    assert first != second == "go to fridge 1"


def test_the_embedding_model_ranks_the_places_for_each_thing():
    pytest.importorskip("onnxruntime")
    places, embedder = ["bed", "fridge"], ModelEmbedder()
    pillow, lettuce = (log_odds(thing, places, embedder) for thing in ("pillow", "lettuce"))
    assert pillow[0] > lettuce[0] and lettuce[1] > pillow[1]
