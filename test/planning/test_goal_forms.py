"""Negated, existential, counted and universal goals, and operators that end facts."""

from contextlib import closing

import pytest

from envs.catalogue import open_game
from memory.core import Memory
from memory.index import Triplet
from pythonian_agents.agent import Agent
from pythonian_agents.domains.textworld.domain import TextWorld
from pythonian_agents.planning.operators import Operator
from pythonian_agents.planning.relations import negated
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context, PolicyError
from pythonian_agents.policies.pursuit import pursue
from test.planning.worlds import agent_for, is_true, manor, play


@pytest.fixture(scope="module")
def house():
    with closing(open_game(manor())) as game:
        yield game


@pytest.fixture(scope="module")
def kitchen():
    with closing(open_game("cooking")) as game:
        yield game


def reach(agent, goal):
    pursuit = pursue(agent.context, goal if isinstance(goal, str) else [goal])
    commands = play(agent, pursuit)
    assert pursuit.reached()
    return commands


@pytest.mark.parametrize(
    "fact",
    [
        ("red apple", "on", "table"),
        ("crate", "is", "closed"),
        ("player", "carries", "tin key"),
        ("player", "at", "hall"),
        ("bell", "at", "porch"),
    ],
)
def test_a_fact_is_made_false(house, fact):
    agent = agent_for(house)
    assert is_true(agent, fact)
    reach(agent, negated(fact))
    assert not is_true(agent, fact)


def test_some_thing_is_the_cheapest_that_fits(house):
    agent = agent_for(house)
    assert reach(agent, "Take something from the table") == ["take red apple from table"]


def test_some_thing_is_searched_for(house):
    agent = agent_for(house)
    reach(agent, "Take something from the crate")
    assert "iron key" in agent.game.truth().inventory


def test_a_count_is_met_by_so_many_things(house):
    agent = agent_for(house)
    reach(agent, "Open two containers")
    assert is_true(agent, ("crate", "is", "open")) and is_true(agent, ("chest", "is", "open"))


def test_the_thing_that_falls_short_of_a_count_is_the_reason(house):
    agent = agent_for(house)
    with pytest.raises(PolicyError, match="rusty safe: it is locked and no key fits"):
        reach(agent, "Open three containers")


def test_every_thing_means_those_that_were_there(kitchen):
    agent = agent_for(kitchen)
    facts = agent.game.truth().facts
    things = [thing for thing, _, relation in facts.in_edges("counter", keys=True) if relation == "on"]
    reach(agent, "Move everything on the counter to the table")
    assert things and all(is_true(agent, (thing, "on", "table")) for thing in things)


def test_every_is_not_met_by_finding_none(kitchen):
    with pytest.raises(PolicyError, match="found no thing on the stove"):
        reach(agent_for(kitchen), "Take everything on the stove")


def test_what_an_operator_ends_no_longer_holds(house):
    lit, unlit = ("?lamp", "is", "lit"), ("?lamp", "is", "unlit")

    class Lamps(TextWorld):
        operators = (
            Operator("examine ?lamp", gives=(lit,), ends=(unlit,), at="?lamp"),
            Operator("touch ?lamp", gives=(unlit,), ends=(lit,), at="?lamp"),
            *TextWorld.operators,
        )

    agent = Agent(house, Context(Memory(), given_domain=Lamps()), Planner)
    for state, command in 2 * [("lit", "examine table"), ("unlit", "touch table")]:
        assert reach(agent, Triplet("table", "is", state)) == [command]
    assert reach(agent, negated(("table", "is", "unlit"))) == ["examine table"]
