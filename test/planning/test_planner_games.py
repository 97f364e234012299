"""The default policy and a caller's pursuits, in real games."""

import random
from contextlib import ExitStack, closing
from itertools import groupby, pairwise

import pytest

from envs.catalogue import open_game
from memory.index import Triplet
from pythonian_agents.planning.goals import Goal, Task
from pythonian_agents.planning.operators import Operator
from pythonian_agents.planning.readers import read_task
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import PolicyError
from pythonian_agents.policies.pursuit import pursue
from test.inform import compile_inform
from test.planning.worlds import agent_for, cramped_kitchen, is_true, manor, play

COTTAGE = """"Cottage" by Nobody

The Lawn is a room. "Grass runs up to a cottage, which stands to the north."
The Parlour is north of the Lawn. "A snug room. The lawn is south."
The Larder is west of the Parlour. "Cold and bare."
A wicker basket is a closed openable container in the Larder. It is fixed in place. A brass lantern is in it.
A trowel is in the Lawn.
The Cellar is a dark room. It is south of the Lawn. The Pit is south of the Cellar.
After going to the Pit: end the story saying "You have died".
"""


@pytest.fixture(scope="module")
def start():
    """Begin a run of a game, which is opened once for the module."""
    games = {}
    with ExitStack() as stack:

        def begin(game, seed=1, size=None, **options):
            if (game, seed, size) not in games:
                games[game, seed, size] = stack.enter_context(closing(open_game(game, seed, size)))
            return agent_for(games[game, seed, size], **options)

        yield begin


def reach(agent, goal):
    pursuit = pursue(agent.context, goal)
    commands = play(agent, pursuit)
    assert pursuit.reached()
    assert pursuit.decide() is None
    return commands


def tell(agent, *fact):
    with agent.memory.transaction("told", "session-reasoner"):
        agent.memory.beliefs.add(*fact)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("game", ["cooking", "hunt"])
def test_built_ins_are_won_with_no_refusal(start, game, seed):
    agent = start(game, seed)
    play(agent, moves=50)
    assert agent.last.state == "won"
    assert not [episode.command for episode in agent.memory.episodes if episode.failed]


@pytest.mark.parametrize(("seed", "cells"), [(1, 2), (1, 25), (2, 25), (3, 120)])
def test_the_grid_is_cleared_in_two_moves_a_cell(start, seed, cells):
    agent = start("grid", seed, cells)
    play(agent, moves=2 * cells + 10)
    assert agent.last.state == "won"


def test_collecting_everything_needs_no_list(start):
    agent = start("grid", goal="Pick up everything.")
    play(agent)
    assert agent.last.state == "won"


def test_it_learns_keys_from_refusals_and_notes_and_takes_nothing_else(start):
    agent = start(manor())
    commands = play(agent)
    assert agent.last.state == "won"
    assert [command for command in commands if command.startswith("take")] == [
        "take iron key from crate",
        "take crown from chest",
        "take goblet from chest",
    ]
    assert "open chest" not in commands[: commands.index("unlock chest with tin key")]


def test_full_hands_cost_one_refusal_and_nothing_is_taken_straight_back(start):
    agent = start(cramped_kitchen())
    commands = play(agent)
    assert agent.last.state == "won"
    assert sum("too many things" in episode.text for episode in agent.memory.episodes) == 1
    assert all(after != before.replace("drop", "take", 1) for before, after in pairwise(commands))


def test_plans_give_their_sources(start):
    hunt, cooking = start(manor()), start("cooking")
    reasons = {
        subgoal for agent in (hunt, cooking) for step in agent.play(80) for subgoal in step.plan.subgoals
    }
    assert any(
        what == "unlock chest with tin key" and "the note on the desk says that the tin key fits" in why
        for what, why in reasons
    )
    assert any("the recipe in the cookbook on the" in why for _, why in reasons)
    assert all(what and why for what, why in reasons)


def test_a_plan_stays_the_same_until_something_is_found(start):
    agent = start("grid", 3, 120)
    plans = [(step.plan.goal, step.plan.subgoals) for step in agent.play(300)]
    assert len(list(groupby(plans))) <= 2 * agent.game.max_score + 1


def test_a_walk_names_its_destination(start):
    agent = start(manor())
    reach(agent, "go to the cellar, then go to the porch")
    steps = list(agent.play(9, pursue(agent.context, [Triplet("player", "at", "cellar")])))
    assert [step.plan.destination for step in steps] == ["cellar", "cellar"]


@pytest.mark.parametrize("game", ["cooking", "hunt"])
def test_a_new_planner_at_any_step_plays_on_the_same(start, game):
    agent = start(game)
    commands = play(agent)
    for step in range(len(commands) - 1, -1, -3):
        agent.rewind(step)
        assert play(agent) == commands[step:]


def test_orders_go_on_from_where_a_caller_left_them(start):
    agent = start(manor(), goal="Go south. Go north. Go west. Open the crate. Close the crate.")
    for command in "go south", "go north", "go west", "open crate":
        agent.send(command)
    assert play(agent) == ["close crate"]


def test_a_game_is_won_after_a_callers_restart(start):
    agent = start("cooking")
    play(agent, moves=12)
    agent.send("restart")
    play(agent)
    assert agent.last.state == "won"


def test_a_loss_ends_a_run_whose_goal_was_read(start):
    agent = start(manor())
    agent.send("take skull")
    assert Planner(agent.context).decide() is None


def test_a_story_with_no_goal_goes_to_the_explorer(start):
    agent = start(str(compile_inform(COTTAGE)))
    planner = Planner(agent.context)
    assert planner.decide().command
    assert planner.stuck


def test_a_note_sets_the_goal_where_the_game_states_none(start):
    def read_only_notes(brief):
        return None if "objective" in brief.text else read_task(brief)

    agent = start(manor(), policy=lambda context: Planner(context, [read_only_notes]))
    reach(agent, "read the note")
    assert play(agent, moves=2) == ["unlock chest with tin key", "open chest"]
    assert play(agent, moves=1), "the explorer plays on"


def test_a_user_can_add_an_operator_and_a_goal_reader(start):
    touch = Operator("touch ?thing", gives=(("?thing", "is", "touched"),), at="?thing")

    def read_touching(brief):
        return lambda: Task(
            "touch", (Goal(Triplet("bell", "is", "touched"), "it is lucky"),), operators=(touch,)
        )

    agent = start(manor(), policy=lambda context: Planner(context, [read_touching]))
    assert play(agent)[-1] == "touch bell"
    assert agent.memory.location == "porch"


def test_a_command_with_no_effect_is_given_up(start):
    useless = Operator("wait", gives=(("crate", "is", "open"),))
    task = Task("open the crate", (Goal(Triplet("crate", "is", "open"), "why not"),), operators=(useless,))
    agent = start(manor(), policy=lambda context: Planner(context, [lambda brief: lambda: task]))
    assert play(agent)[-1] == "open crate"


def test_any_conjunction_that_can_hold_is_reached(start):
    chance = random.Random(1)
    rooms, locks = ["hall", "cellar", "study", "porch"], ["crate", "chest", "oak door"]

    def somewhere(thing):
        places = [("in", "crate"), ("in", "chest"), ("on", "desk"), ("at", chance.choice(rooms))]
        return chance.choice([("player", "carries", thing), *((thing, *place) for place in places)])

    for _ in range(3):
        agent = start(manor())
        for _ in range(4):
            facts = [somewhere(thing) for thing in ("red apple", "bell", "crown")]
            facts += [(lock, "is", chance.choice(["open", "closed"])) for lock in locks]
            goal = chance.sample([*facts, ("player", "at", chance.choice(rooms))], 4)
            reach(agent, [Triplet(*fact) for fact in goal])
            assert all(is_true(agent, fact) for fact in goal), goal


@pytest.mark.parametrize(
    "goal",
    [
        [("tin key", "unlocks", "chest")],
        [("porch", "south of", "hall")],
        [("study", "has door", "oak door")],
        [("oak door", "is", "locked"), ("player", "at", "study")],
        [("red apple", "in", "chest"), ("chest", "is", "locked"), ("tin key", "on", "table")],
    ],
)
def test_goals_in_each_core_relation(start, goal):
    agent = start(manor())
    reach(agent, [Triplet(*fact) for fact in goal])
    assert all(is_true(agent, fact) for fact in goal)


@pytest.mark.parametrize(
    ("words", "fact"),
    [
        ("Put the apple in the crate and close it", ("red apple", "in", "crate")),
        ("bring the bell to the study", ("bell", "at", "study")),
        ("go south, take the bell and come back", ("player", "at", "hall")),
        ("open all the doors", ("oak door", "is", "open")),
        ("close every door", ("oak door", "is", "closed")),
        ("find the desk", ("player", "at", "study")),
        ("Take everything except the skull and the crown", ("player", "carries", "goblet")),
        (
            "Collect all items, but beware of the skull. Leave the crown alone.",
            ("player", "carries", "goblet"),
        ),
        ("put all the keys on the table", ("iron key", "on", "table")),
    ],
)
def test_goals_in_words(start, words, fact):
    agent = start(manor())
    reach(agent, words)
    assert is_true(agent, fact)
    assert agent.last.state == "playing"


@pytest.mark.parametrize(
    ("words", "carried"),
    [
        ("take everything from the crate", {"tin key", "iron key"}),
        ("pick up everything in the porch", {"tin key", "bell"}),
        ("take everything here but the skull", {"tin key", "red apple"}),
        ("drop everything", set()),
    ],
)
def test_everything_means_no_more_than_was_said(start, words, carried):
    agent = start(manor())
    reach(agent, words)
    assert set(agent.game.truth().inventory) == carried


def test_a_told_fact_is_used_in_the_next_plan(start):
    agent = start(manor())
    reach(agent, "go south, then go north, then go west, then go east")
    pursuit = pursue(agent.context, [Triplet("player", "carries", "iron key")])
    tell(agent, "iron key", "in", "crate")
    steps = list(agent.play(9, pursuit))
    assert [step.episode.command for step in steps] == ["go west", "open crate", "take iron key from crate"]
    assert "session-reasoner says that it is in the crate" in steps[0].plan.subgoals[-1].why


@pytest.mark.parametrize(
    "falsehood", [("bell", "at", "hall"), ("bell", "in", "crate"), ("bell", "at", "attic")]
)
def test_a_false_told_fact_only_costs_moves(start, falsehood):
    agent = start(manor())
    tell(agent, *falsehood)
    reach(agent, [Triplet("player", "carries", "bell")])


@pytest.mark.parametrize(
    ("goal", "missing"),
    [
        ("sing a song", "is no verb"),
        ("take the bell and ring the bell", "ring the bell"),
        ("take it " * 5000, "at most 20,000"),
        ([Triplet("bell", "on", "table"), Triplet("player", "carries", "bell")], "can't both"),
    ],
)
def test_an_unreadable_goal_is_refused_before_any_move(start, goal, missing):
    with pytest.raises(PolicyError, match=missing):
        pursue(start(manor()).context, goal)


@pytest.mark.parametrize(
    ("goal", "missing"),
    [
        ([("player", "carries", "unicorn")], "unicorn, and there is nowhere left to look"),
        ([("rusty safe", "is", "open")], "locked and no key fits"),
        ([("player", "carries", "table")], "the game said .*fixed in place"),
        ([("bell", "is", "purple")], "no known action"),
        ([("cellar", "north of", "hall")], "no known action"),
    ],
)
def test_a_goal_out_of_reach_says_what_is_missing(start, goal, missing):
    agent = start(manor())
    with pytest.raises(PolicyError, match=missing):
        play(agent, pursue(agent.context, [Triplet(*fact) for fact in goal]))
    assert agent.last.state == "playing"


def test_nothing_is_cooked_or_cut_twice(start):
    agent = start("cooking")
    for step in agent.play(80):
        if step.episode.command.startswith("cook "):
            break
    food, _, state = next(fact for fact in step.added if fact.relation == "is")
    other = "fried" if state == "roasted" else "roasted"
    with pytest.raises(PolicyError, match=f"{state}.* already"):
        pursue(agent.context, [Triplet(food, "is", other)]).decide()


def test_pursuits_in_a_story_file(start):
    agent = start(str(compile_inform(COTTAGE)))
    reach(agent, "take the trowel, go to the larder, open the basket and take the lantern")
    commands = reach(agent, [Triplet("brass lantern", "at", "lawn")])
    assert commands == ["east", "south", "drop brass lantern"]
    assert "trowel" in agent.send("inventory").episode.text
    assert "lantern" in agent.send("look").episode.text


def test_a_search_turns_back_in_the_dark(start):
    agent = start(str(compile_inform(COTTAGE)))
    with pytest.raises(PolicyError, match="unicorn"):
        play(agent, pursue(agent.context, "take the unicorn"))
    assert any("pitch dark" in episode.text for episode in agent.memory.episodes)
    assert agent.last.state == "playing"
