"""One task for each way of speaking that is easily misread, checked against the engine."""

from contextlib import closing

import pytest

from benchmarks import tasks
from envs.catalogue import open_game
from pythonian_agents.cli.assembly import Assembly, Settings
from pythonian_agents.policies.policy import PolicyError
from pythonian_agents.service.session import Session
from pythonian_agents.service.task_pursuit import pursue
from test.inform import compile_inform
from test.planning.worlds import agent_for, play

FROM_THE_FRIDGE = ", ".join(
    f"player carries {it}" for it in ("yellow onion", "yellow bell pepper", "green bell pepper")
)
KNIFE_THEN_OVEN = "player carries knife then oven is open"
IN_THE_KITCHEN = f"""
    Open the oven after you take the knife | player carries knife then oven is open
    Take the knife and after open the oven | player carries knife then oven is open
    Before you touch the knife, read the cookbook | did read cookbook; never player carries knife
    Open the oven and the fridge, starting with the fridge | fridge is open then oven is open
    Take the knife while the oven is open | oven is open then player carries knife
    Take the onion and make sure that it is sliced | yellow onion is sliced
    Make sure the knife isn't on the table or the counter | not knife on counter; not knife on table
    Don't put the knife on the table but on the sofa | knife on sofa
    Put the knife on the sofa, or better still, on the bed | knife on bed
    Open the oven and the fridge. Actually, skip the fridge. | oven is open; never fridge is open
    Open the fridge. I take that back. Open the oven. | oven is open; never fridge is open
    Put the knife and the cookbook on the bed and the sofa respectively | knife on bed; cookbook on sofa
    Put the onion on the table, sliced | yellow onion is sliced; yellow onion on table
    Open the oven and the fridge. Actually, don't open the oven. | fridge is open; never oven is open
    Open the oven. Actually, don't touch the knife. | oven is open
    Take all the potatoes but one | 1 of player carries red potato, player carries purple potato
    Take everything on the counter, food only | player carries red potato; knife on counter
    Take the red potato as well as the purple | player carries red potato; player carries purple potato
    Take the pepper. It's the green one. | player carries green bell pepper; red bell pepper on counter
    Gather the ingredients | did read cookbook; player carries red potato; purple potato on counter
    Keep taking things out of the fridge until it's empty | not yellow onion in fridge; knife on counter
    Take the onion and the knife, and slice it | yellow onion is sliced
    If the oven is closed, open it; if it is open, close it | oven is open
    Open the fridge, then leave it as you found it | once fridge is open; fridge is closed
    Cook the red potato, and don't use the stove | red potato is roasted
    Get the knife out of the kitchen | player carries knife; not player at kitchen
    Go north, then all the way west | player at kitchen
    Go to the kitchen for the knife | player carries knife
    Take the knife and drop it in the next room | not player carries knife; not knife at kitchen
    I'm in the pantry. Bring me the knife. | player carries knife; player at pantry
    Honey, that knife scares me. Put it in the fridge before I faint. | knife in fridge
    I want to make a salad, so slice the onion | yellow onion is sliced
    Not to be a bother, but the knife needs to go on the table | knife on table
    open fridge take onion close fridge | player carries yellow onion; fridge is closed
    Take the onion, then read the cookbook | player carries yellow onion then did read cookbook
    Take the knife if it's not in the fridge | player carries knife
    Bring a carrot, or the onion if there isn't one | player carries yellow onion
    If the fridge or the oven is open, take the knife; otherwise the cookbook | player carries cookbook
    The red potato must not remain raw | red potato is fried or red potato is roasted
    Slice the onion and leave the knife where it was | yellow onion is sliced; knife on counter
    Take the knife, slice the onion, and put it back on the counter | knife on counter
    Take the pepper, the one on the counter | player carries red bell pepper; green bell pepper in fridge
    Take the onion, cook, and put it on the table | yellow onion is fried or yellow onion is roasted
    Open the oven and take the knife instead | oven is open; player carries knife
    Put the knife on the sofa and the cookbook beside it | knife on sofa; cookbook on sofa
    Open the oven at the end, and take the knife | player carries knife then oven is open
    Just open the frosted-glass door, no need to go in | frosted-glass door is open; never player at pantry
    Whatever's on the counter that isn't the knife, take it | player carries red potato; knife on counter
    Go wait in the pantry | player at pantry
    Of the two potatoes, take the red one | player carries red potato; purple potato on counter
    Put the knife not on the table but on the sofa | knife on sofa
    Knife in the fridge, and shut it | knife in fridge; fridge is closed
    Open the fridge, then shut it with the knife inside | knife in fridge; fridge is closed
    Take the knife and the onion, and put the first one on the bed | knife on bed; player carries yellow onion
    Take the knife after reading the cookbook, then put it on the bed | knife on bed; cookbook on table
    Open the oven before taking the knife, then take it | oven is open then player carries knife
    Bring me the knife and open the oven | player carries knife; oven is open; player at bedroom
    Drop the knife on the floor by the sofa | knife at livingroom
    Empty the fridge of everything that isn't green | green bell pepper in fridge; not yellow onion in fridge
    Take the red potato, then put the first potato on the bed | refused; no moves
    Wait in the fridge | refused; no moves
    If the fridge has onion in it, put the onion on the table | yellow onion on table
    If the red potato is on the counter, take the knife | player carries knife
    Swap the knife and the cookbook, so that each ends up where the other was | knife on table
    Shut yourself in the pantry | player at pantry; frosted-glass door is closed
    Take the red potato and the purple potato, and put the red on the bed | red potato on bed
    Take anything from the fridge, one item will do | 1 of {FROM_THE_FRIDGE}
    The last thing you do should be to open the oven; first take the knife | {KNIFE_THEN_OVEN}
    Open the oven. First, though, take the knife. | {KNIFE_THEN_OVEN}
    Go to the kitchen. First, open the oven. | player at kitchen; oven is open
    Take neither the knife nor the onion, but the cookbook | player carries cookbook; knife on counter
    Put no potato but the red one on the table | red potato on table; purple potato on counter
    Put the knife on the table, then the sofa | knife on table then knife on sofa
    Put a potato in both the fridge and the oven | 1 of red potato in oven, purple potato in oven
    Take the onion, and keep it off the table | player carries yellow onion
    Keep the knife off the counter | not knife on counter
    I'll take the knife, you take the cookbook | player carries cookbook; knife on counter
    I don't need the knife, only the cookbook | player carries cookbook; knife on counter
    Leave the table clear | not cookbook on table
    Take the knife and leave everything else on the counter | player carries knife; cookbook on table
    Take everything on the counter but the knife, which goes on the bed | knife on bed; not red potato on bed
    Everything on the counter stays except the knife | refused; no moves
    Leave the table tidy | refused; no moves
    You left the fridge open | refused; no moves
    Take anything from the fridge. Two things will do. | refused; no moves
    Go to the room before the pantry | refused; no moves
    Take the biggest pepper | refused; no moves
    Put the knife on the table and the sofa | refused; never player carries knife
    Everything on the counter but the knife and the peppers goes on the table | red bell pepper on counter
    Pop into the kitchen, get the knife, and pop back | player carries knife; player at bedroom
    Step into the pantry | player at pantry
    Get a potato, any colour | 1 of player carries red potato, player carries purple potato
    Keep exploring till you see a shelf | player at pantry
    Only the knife and the red potato should stay on the counter | not purple potato on counter
    Get the knife and come back to this bedroom with it | player carries knife; player at bedroom
    Shut the knife in the fridge | knife in fridge; fridge is closed
    Add the knife to what's in the fridge | knife in fridge
    Put the knife in the oven and put the lid back down | knife in oven; oven is closed
    Get the cookbook and stand it on the counter | cookbook on counter
    Have a look at what the cookbook says | did read cookbook
    Juggle the knife and put it on the table | refused; no moves
    The onion needs washing and then putting on the table | refused; no moves
    Put the knife on the table without picking it up | refused; knife on counter
    Slice the onion without the knife | refused; not yellow onion is sliced
    Slice the cookbook | refused; no moves
    Eat the pepper | refused; red bell pepper on counter
    Put the knife back where it belongs | refused; no moves
    Take the knife and make sure that the cat can't reach it | refused; no moves
    Get the onion. I like it sliced. | refused; no moves
    Get the onion. The knife would come in handy too. | refused; no moves
    The red potato is rotten. Bring me a potato. | refused; no moves
"""
AMONG_KEYS = """
    Open the battered safe and take the key | player carries copper latchkey
    Find the right key for the wicker trunk and open it | wicker trunk is open
    Get the copper latchkey, close all that you opened, and come back | player at sunny landing
"""
AT_AN_UNTRIED_LOCK = """
    If the chest is locked, take the message | player carries tiny message
    If the chest is unlocked, go east; otherwise take the message | player carries tiny message
    Open the chest and then drop the key you used | walnut chest is open; not player carries glass latchkey
"""


def cases(game, seed, lines):
    rows = (line.split("|") for line in lines.strip().splitlines())
    return [tasks.Case(game, seed, task.strip(), conditions.strip().split("; ")) for task, conditions in rows]


@pytest.fixture(scope="module")
def kitchen():
    with Assembly("cooking", Settings(embedder="none")) as runs, Session(runs, moves=200) as session:
        yield session


@pytest.mark.parametrize("case", cases("cooking", 1, IN_THE_KITCHEN), ids=lambda case: case.task)
def test_a_construction_is_done_as_meant_or_rightly_refused(kitchen, case):
    result, *details = tasks.pursue(kitchen, case)
    assert tasks.is_right(result), details


@pytest.mark.parametrize(
    ("seed", "lines"), [(52, AT_AN_UNTRIED_LOCK), (32, AMONG_KEYS)], ids=["lock", "keys"]
)
def test_a_task_in_a_hunt_is_done_as_meant(seed, lines):
    results = [tasks.pursue(*each)[:2] for each in tasks.sessions(cases("hunt", seed, lines))]
    assert set(results) == {("carried out", "")}


@pytest.fixture(scope="module")
def house():
    source = """
        The Hall is a room. "Stairs lead up, and the garden is north."
        The Loft is above the Hall. It is dark. A rope is in the Loft.
        The Garden is north of the Hall. A lamp is a device in the Garden.
        Carry out switching on the lamp: now the lamp is lit.
        Instead of going west in the Hall, say "You can't, for the floor there is wet."
    """
    with closing(open_game(str(compile_inform(source)))) as game:
        yield game


def test_a_search_of_a_story_takes_a_light_into_the_dark(house):
    agent = agent_for(house)
    pursuit = pursue(agent.context, "Get the rope")
    assert "turn on lamp" in play(agent, pursuit) and pursuit.reached()


def test_a_storys_reason_for_barring_a_way_is_quoted(house):
    agent = agent_for(house)
    with pytest.raises(PolicyError, match="the floor there is wet"):
        play(agent, pursue(agent.context, "Go west"))
