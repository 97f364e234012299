"""A caller's task is carried out whole or refused, and a hunt survives orders that lead nowhere."""

from contextlib import closing

import pytest

from envs.catalogue import open_game
from pythonian_agents.policies.policy import PolicyError
from pythonian_agents.policies.pursuit import pursue
from test.planning.worlds import agent_for, is_true, manor, play

PEPPER = "red bell pepper"
HELD = "player", "carries", "knife"


@pytest.fixture(scope="module")
def kitchen():
    with closing(open_game("cooking")) as game:
        yield game


@pytest.fixture(scope="module")
def house():
    with closing(open_game(manor())) as game:
        yield game


@pytest.mark.parametrize(
    ("task", "facts"),
    [
        ("Make sure you are holding the knife", [HELD]),
        ("The knife should end up in your inventory", [HELD]),
        ("Hi Clew, go and get the knife. Thanks!", [HELD]),
        ("Don't forget to take the knife", [HELD]),
        ("Take the knife and bring it back here", [HELD, ("player", "at", "bedroom")]),
        ("1. head over to the kitchen 2. take the knife", [HELD]),
        ("Your goal is to be in the kitchen", [("player", "at", "kitchen")]),
        ("Get the fridge open", [("fridge", "is", "open")]),
        ("The knife belongs in the fridge", [("knife", "in", "fridge")]),
        ("Carry the knife into the bedroom and drop it there", [("knife", "at", "bedroom")]),
        (f"Cut the {PEPPER} into cubes", [(PEPPER, "is", "diced")]),
        (f"The {PEPPER} has to be diced and then fried", [(PEPPER, "is", "diced"), (PEPPER, "is", "fried")]),
    ],
)
def test_a_task_is_carried_out(kitchen, task, facts):
    agent = agent_for(kitchen)
    pursuit = pursue(agent.context, task)
    play(agent, pursuit)
    assert pursuit.reached()
    assert all(is_true(agent, fact) for fact in facts)


@pytest.mark.parametrize(
    "task",
    [
        "Take the knife and sharpen it",
        "Open the fridge. Dance.",
        "Open the fridge and tell me what is inside",
        "Move the table and take the knife",
        "Take all the potatoes and juggle them",
        "Put the knife under the stove",
        "Throw the knife at the fridge",
        f"Fry the {PEPPER} twice",
        f"Slice the {PEPPER} with the spoon",
        f"Slice the {PEPPER} and dice it",
        f"Eat the {PEPPER} and then put it in the fridge",
    ],
)
def test_a_task_understood_in_part_is_refused_before_any_move(kitchen, task):
    with pytest.raises(PolicyError, match="can't"):
        pursue(agent_for(kitchen).context, task)


@pytest.mark.parametrize(
    ("task", "missing", "avoided"),
    [
        (f"Slice the {PEPPER} and put it in the spaceship", "spaceship", "slice"),
        (f"Slice the {PEPPER} and grill it", "bbq", "slice"),
        (f"Fry the {PEPPER} and take the table", "fixed in place", "cook"),
        (f"Dice the {PEPPER} and lock the fridge", "key", "dice"),
        ("Take the yellow onion without opening the fridge", "yellow onion", "open fridge"),
    ],
)
def test_a_task_out_of_reach_does_no_harm(kitchen, task, missing, avoided):
    agent = agent_for(kitchen)
    with pytest.raises(PolicyError, match=missing):
        play(agent, pursue(agent.context, task))
    assert not [episode.command for episode in agent.memory.episodes if episode.command.startswith(avoided)]


def test_winning_means_the_games_own_objective(kitchen):
    agent = agent_for(kitchen)
    play(agent, pursue(agent.context, "Win the game"))
    assert agent.last.state == "won"


def test_every_note_is_any_text(kitchen):
    agent = agent_for(kitchen)
    pursuit = pursue(agent.context, "Read every note")
    assert "read cookbook" in play(agent, pursuit)
    assert pursuit.reached()


@pytest.mark.parametrize(
    "goal",
    [
        "Find the treasure.",
        "Open the chest and take its contents.",
        "Recover the stolen crown and the lost goblet.",
        "Track down the crown (it's in the chest). The goblet must be found.",
    ],
)
def test_a_hunt_is_won_however_its_prize_is_worded(house, goal):
    agent = agent_for(house, goal)
    play(agent)
    assert agent.last.state == "won"
