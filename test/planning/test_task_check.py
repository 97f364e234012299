"""No success is reported that the game hasn't shown, and no word of a task is dropped."""

import random
from dataclasses import replace

import pytest

from benchmarks import tasks
from pythonian_agents.cli.assembly import Assembly, Settings, open_agent
from pythonian_agents.domains.household.lexicon import LEXICON
from pythonian_agents.english.tasks import going
from pythonian_agents.english.tasks.form import leaves
from pythonian_agents.english.tasks.meaning import meaning_of
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import Symbol, read
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.tasks.descriptions import described
from pythonian_agents.planning.tasks.progress import Finished, Report
from pythonian_agents.policies.policy import PolicyError
from pythonian_agents.policies.pursuit import brief_for
from pythonian_agents.service.session import Session
from pythonian_agents.service.task_check import require_done
from pythonian_agents.service.task_pursuit import pursue

TO_THE_KITCHEN = "go north", "go west"


@pytest.fixture(scope="module")
def kitchen():
    with Assembly("cooking", Settings(embedder="none")) as runs, Session(runs, moves=200) as session:
        yield session


def check(session, task, commands, told=None):
    """As if the planner had claimed that these commands do the task, each part ending with the last."""
    session.perform([read("(gameReset)")]).result()
    session.perform([(Symbol("gameStep"), each) for each in (*TO_THE_KITCHEN, *commands)]).result()
    if told:
        session.tell(read(told), "tester").result()
    brief, now = replace(brief_for(session.agent.context, task), since=2), session.agent.memory.step
    model, goal = brief.domain.model(brief), meaning_of(task, LEXICON).form
    model.update()
    finished = [
        Finished(leaf, 0, 2, now, {it: [it.noun] * (it.quantity == "the") for it in described(leaf)})
        for leaf in leaves(goal)
    ]
    with session.queries.reading() as symbolic:
        require_done(symbolic, Report(goal, 2, finished, model))


@pytest.mark.parametrize(
    ("task", "commands"),
    [
        ("Take the knife", ["take knife"]),
        ("Take the potatoes on the counter", ["take red potato", "take purple potato"]),
        ("Read the cookbook without taking it", ["read cookbook"]),
    ],
)
def test_a_true_claim_passes(kitchen, task, commands):
    check(kitchen, task, commands)


@pytest.mark.parametrize(
    ("task", "commands", "why"),
    [
        ("Take the knife", ["look"], "not done: get knife"),
        ("Take the potatoes on the counter", ["take red potato"], "not done: get purple potato"),
        ("Take all the keys on the counter", ["look"], "too few"),
        ("Empty the fridge", ["look"], "inside of the fridge hasn't been seen"),
        ("Take the knife without opening the oven", ["open oven", "close oven", "take knife"], "move 3 did"),
        ("Take the knife and don't touch the cookbook", ["take knife", "take cookbook"], "move 4 did"),
        ("Open the oven, then take the knife", ["take knife", "open oven"], "in its turn"),
        ("Eat the knife", ["take knife", "eat knife"], "not done"),
    ],
)
def test_a_false_claim_is_caught(kitchen, task, commands, why):
    with pytest.raises(RequestError, match=why):
        check(kitchen, task, commands)


def test_a_told_fact_bears_out_no_claim(kitchen):
    with pytest.raises(RequestError, match="not done"):
        check(kitchen, "Take the knife", ["look"], told="(gameCarries Game-Player Game-Knife)")


@pytest.mark.parametrize("goal", ["Open the oven", read("(gameAt Game-Player Game-Livingroom)")])
def test_a_fault_in_the_planner_makes_no_false_success(kitchen, monkeypatch, goal):
    kitchen.perform([read("(gameReset)"), *((Symbol("gameStep"), way) for way in TO_THE_KITCHEN)]).result()
    monkeypatch.setattr(WorldModel, "holds", lambda *_: True)
    with pytest.raises(RequestError, match="hasn't shown"):
        kitchen.perform([(Symbol("gamePursue"), goal)]).result()


def test_a_caller_in_python_gets_the_same_check(monkeypatch):
    with open_agent("cooking", Settings(embedder="none")) as agent:
        listeners = list(agent.memory.listeners)
        taking = pursue(agent.context, "Take the knife")
        assert list(agent.play(100, taking)) and taking.reached()
        monkeypatch.setattr(WorldModel, "holds", lambda *_: True)
        opening = pursue(agent.context, "Open the oven")
        assert not opening.reached()
        with pytest.raises(PolicyError, match="hasn't shown"):
            opening.decide()
        assert agent.memory.listeners == listeners


def test_a_phrase_that_a_verb_leaves_out_is_refused(monkeypatch):
    monkeypatch.setattr(
        going.Going, "_to_find", lambda self, frame: self._to_take(replace(frame, phrases=[]))
    )
    (why,) = meaning_of("Find the knife in the drawer", LEXICON, lambda name: False).unread
    assert '"drawer" adds' in why


COUNTER = {"knife", "red potato", "purple potato", "red bell pepper"}
FRIDGE = {"green bell pepper", "yellow bell pepper", "yellow onion"}
POTATOES = {"red potato", "purple potato"}
GROUPS = {
    "the knife": {"knife"},
    "both potatoes": POTATOES,
    "everything on the counter": COUNTER,
    "everything in the fridge": FRIDGE,
    "everything on the counter but the knife": COUNTER - {"knife"},
    "everything on the counter that isn't a potato": COUNTER - POTATOES,
    "all the peppers except the red one": FRIDGE - {"yellow onion"},
    "whatever is in the fridge, apart from the onion,": FRIDGE - {"yellow onion"},
    "every potato that is not red": {"purple potato"},
    "the onion and the purple potato": {"yellow onion", "purple potato"},
}
ORDERS = {
    "take {}": "player carries {}",
    "take nothing but {}": "player carries {}",
    "don't forget to grab {}": "player carries {}",
    "put {} on the table": "{} on table",
    "make sure that you put {} on the sofa": "{} on sofa",
    "don't fail to move {} to the oven": "{} in oven",
}
RIDERS = {
    "{}": [],
    "{}, but don't touch the cookbook": ["never player carries cookbook"],
    "{} and don't leave the fridge open": ["not fridge is open"],
    "{}, and make sure that the oven isn't open": ["not oven is open"],
    "without reading the cookbook, {}": ["not did read cookbook"],
    "{} after reading the cookbook": ["did read cookbook"],
    "unless the oven is open, {}": [],
    "{}. Nothing should be left on the shelf": [],
}


@pytest.mark.parametrize("seed", range(30))
def test_a_composed_task_is_done_as_meant(kitchen, seed):
    rng = random.Random(seed)
    group, order, rider = (rng.choice(sorted(table)) for table in (GROUPS, ORDERS, RIDERS))
    conditions = [
        f"{'' if thing in GROUPS[group] else 'not '}{ORDERS[order].format(thing)}"
        for thing in COUNTER | FRIDGE
    ]
    case = tasks.Case("cooking", 1, rider.format(order.format(group)), conditions + RIDERS[rider])
    result, *details = tasks.pursue(kitchen, case)
    assert result == "carried out", (case.task, details)
