"""Which thing or place a task's words stand for, checked against the engine."""

import pytest

from benchmarks import tasks
from pythonian_agents.kqml.terms import Symbol
from test.planning.test_task_constructions import cases

ONLY_THE_KEY = "player carries brass latchkey; not player carries bone latchkey"
BACK_IN_THE_KITCHEN = "knife on bed; player at kitchen"
IN_THE_KITCHEN = f"""
    Put the knife on the bed and go back to the room you got it from | {BACK_IN_THE_KITCHEN}
    Put the knife on the bed and return to where it was | {BACK_IN_THE_KITCHEN}
    Put the knife on the bed and wait where you found it | {BACK_IN_THE_KITCHEN}
    Put the knife on the bed and go to the place you took it from | {BACK_IN_THE_KITCHEN}
    Put the knife on the bed and the red onion on the counter where the knife was | red onion on counter
    Put the red onion on the counter where the knife is | red onion on counter
    Go to the pantry with the knife and the banana | player carries banana; player at pantry
    Take the banana to the pantry, on the shelf | banana on shelf
    I want the fridge to contain the banana and the knife | banana in fridge; knife in fridge
    Put the banana in with the onion | banana in fridge
    Add the banana to the stuff in the fridge | banana in fridge
    Go to the table and put the knife on top | knife on table
    Take each kind of onion | player carries red onion; player carries white onion
    Take the onions and put them on the bed, except the red one | white onion on bed; red onion in fridge
    Don't touch the knife until the fridge is open | fridge is open; never player carries knife
    Open the fridge, but under no circumstances take the knife | fridge is open; never player carries knife
    Open the fridge and take everything in it that is red | player carries red onion; white onion in fridge
    The knife must be carried to the pantry and left there | knife at pantry
    Hold the knife until you get to the pantry | player carries knife; player at pantry
    Once the oven is open, go and take the knife | oven is open then player carries knife
    Bring me the thing you cut bread with | player carries knife; player at corridor
    Lay the table with the knife and the banana | knife on table; banana on table
    Time for some reading: read the cookbook | did read cookbook
    Read the cookbook and have supper | won
    Have dinner in the bedroom | won; player at bedroom
    Have the banana ready | player carries banana
    Have dinner ready, please | player carries meal
    Take both onions, then hold just one onion | 1 of player carries red onion, player carries white onion
    Don't go to the pantry with only the knife | refused; no moves
    Clear the counter, the table will do | knife on table; banana on table
    Clear the counter. The floor will do. | refused; no moves
    Take the floor | refused; no moves
    Open the fridge, but the red onion must stay inside | fridge is open; red onion in fridge
    Open the fridge and keep the red onion inside | fridge is open; red onion in fridge
    Open the fridge. I want the banana inside. | banana in fridge
    Everything on the counter is to be dropped in the pantry | knife at pantry; banana at pantry
    Take everything on the counter but the knife, then put the knife on the bed | knife on bed
"""
AMONG_LOCKS = f"""
    Make sure you are carrying only the brass latchkey | {ONLY_THE_KEY}
    I want you to have the brass latchkey and nothing else | {ONLY_THE_KEY}
    Have only the brass latchkey in your inventory | {ONLY_THE_KEY}
    Go to the narrow parlour with nothing but the brass latchkey | {ONLY_THE_KEY}; player at narrow parlour
    Unlock the studded strongbox with the bone latchkey and drop it there | bone latchkey at cramped attic
    Take the bone latchkey and open its strongbox | studded strongbox is open
    Take the brass latchkey and shut its box | studded strongbox is closed
    Open the studded strongbox, then close the box | did close studded strongbox
    Look in both vestibules | once player at sunny vestibule; once player at gloomy vestibule
"""
WITH_SEVERAL_CHESTS = "Use the bronze passkey to unlock its chest | not oak chest is locked"
BESIDE_A_KEY = """
    Pick up what's on the floor, except the key | did take yellowed letter; not did take bone passkey
    Take all the letters, but not the key | refused; never player carries bone passkey
"""
IN_A_HOUSE = """
    Duck on the bathtub | rubber duck on bathtub
    Pillow on the crib, duck to the bathtub | pillow on crib; rubber duck on bathtub
    Duck into the bathroom | player at bathroom
    Duck to the bathroom | refused; no moves
    Fetch the teddy | player carries teddy bear
"""
CASES = cases("cooking", 64, IN_THE_KITCHEN) + cases("hunt", 62, AMONG_LOCKS) + cases("clean", 61, IN_A_HOUSE)

CASES += cases("hunt", 64, WITH_SEVERAL_CHESTS)
CASES += cases(
    "hunt", 82, "Don't leave this room until you've read the note; then go east | player at vaulted parlour"
)
CASES += cases("hunt", 83, BESIDE_A_KEY)
CASES += cases("hunt", 84, "Go as far west as you can, then go south | player at dusty chapel")
CASES += cases("clean", 83, "All of the toys should be in the toy chest | wooden train in toy chest")


@pytest.mark.parametrize("game", ["cooking", "hunt", "clean"])
def test_a_task_is_done_as_meant_or_rightly_refused(game):
    played = tasks.sessions(case for case in CASES if case.game == game)
    results = {case.task: tasks.pursue(session, case) for session, case in played}
    assert not {task: result for task, result in results.items() if not tasks.is_right(result[0])}


def test_where_a_thing_came_from_survives_as_a_term():
    for session, case in tasks.sessions(CASES[:1]):
        (answer,) = session.queries.answer((Symbol("gameMeaning"), case.task, Symbol("?goal")))
        assert tasks.pursue(session, case._replace(task=answer[Symbol("?goal")]))[:2] == ("carried out", "")


def test_a_quality_that_no_name_shows_is_not_said_to_be_absent():
    for session, case in tasks.sessions(
        cases("cooking", 64, "Take the sharp thing on the counter | refused")
    ):
        assert tasks.pursue(session, case)[1].startswith('can\'t tell whether "sharp" covers')
