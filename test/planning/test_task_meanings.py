"""Tasks checked against the engine, goals as terms, and verbs that come from a domain."""

import random
from contextlib import closing, suppress

import pytest

from benchmarks import tasks
from envs.catalogue import open_game
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.cli.assembly import Assembly, Settings
from pythonian_agents.cli.main import main
from pythonian_agents.domains.textworld.domain import TextWorld
from pythonian_agents.english.everyday import is_of_kind
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import Symbol, read
from pythonian_agents.planning.operators import Operator
from pythonian_agents.planning.tasks.reading import why_unread
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context, PolicyError
from pythonian_agents.policies.pursuit import pursue
from pythonian_agents.service.goal_parser import parse_goal
from pythonian_agents.service.session import Session
from test.inform import compile_inform
from test.planning.worlds import agent_for, play

CASES = [case for case in tasks.cases_in(tasks.TASKS) if case[:2] == ("cooking", 1)]
MIXTURES = 400
SAMPLE = CASES[:10] + random.Random(1).sample(CASES[10:], 25)


@pytest.fixture(scope="module")
def kitchen():
    with Assembly("cooking", Settings(embedder="none")) as runs, Session(runs, moves=200) as session:
        yield session


def meaning(session, text):
    session.perform([read("(gameReset)")]).result()
    (answer,) = session.queries.answer((Symbol("gameMeaning"), text, Symbol("?goal")))
    assert session.agent.memory.step == 0
    return answer[Symbol("?goal")]


def outcome(session, goal, conditions):
    return tasks.pursue(session, tasks.Case("cooking", 1, goal, conditions))


@pytest.mark.parametrize("case", SAMPLE, ids=lambda case: case.task)
def test_a_task_is_done_as_meant_in_words_and_as_its_meaning(kitchen, case):
    result, error, commands = tasks.pursue(kitchen, case)
    assert tasks.is_right(result), (error, commands)
    if error and not commands:
        with pytest.raises(RequestError) as refusal:
            meaning(kitchen, case.task)
        assert str(refusal.value) == error
    else:
        assert outcome(kitchen, meaning(kitchen, case.task), case.conditions)[0] == result


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("Take the knife", "(gameCarries Game-Player Game-Knife)"),
        (
            "Put all the potatoes on the table",
            '(forAll ?x1 (implies (gameCalled ?x1 "potatoes") (gameOn ?x1 Game-Table)))',
        ),
        ("Tidy up", '(gameTask "Tidy up")'),
    ],
)
def test_a_meaning_is_a_plain_goal(kitchen, text, goal):
    assert meaning(kitchen, text) == read(goal)


@pytest.mark.parametrize(
    ("goal", "conditions"),
    [
        ("(gameOn ?x Game-Sofa)", "knife on sofa or cookbook on sofa or red potato on sofa"),
        ("(and (isa ?x GameText) (gameCarries Game-Player ?x))", "player carries cookbook"),
        ("(and (gameOn ?x Game-Table) (gameCarries Game-Player ?x))", "player carries cookbook"),
        ("(gameIn Game-Knife ?x)", "knife in fridge or knife in oven"),
        ("(not (gameOn Game-Knife Game-Counter))", "not knife on counter"),
        ("(not (gameIn ?x Game-Fridge))", "not yellow onion in fridge; not green bell pepper in fridge"),
        ("(not (gameLocation Game-Bedroom))", "not player at bedroom"),
        (
            "(forAll ?x (implies (and (isa ?x GameFood) (gameOn ?x Game-Counter)) (gameOn ?x Game-Table)))",
            "red potato on table; red bell pepper on table; knife on counter",
        ),
        (
            "(and (gameOn ?x Game-Bed) (gameOn ?y Game-Bed) (different ?x ?y))",
            "2 of knife on bed, cookbook on bed, red potato on bed, purple potato on bed",
        ),
        ("(forAll ?x (implies (gameOn ?x Game-Stove) (gameOn ?x Game-Table)))", "refused"),
        ("(gameIn Game-Knife Game-Table)", "refused"),
        ("(forAll ?x (gameOn ?x Game-Table))", "refused; no moves"),
        ("(gameIs Game-Knife ?state)", "refused; no moves"),
        ("(gameNever)", "refused; no moves"),
    ],
)
def test_a_goal_may_have_variables_negation_and_for_all(kitchen, goal, conditions):
    result, *details = outcome(kitchen, read(goal), conditions.split("; "))
    assert tasks.is_right(result), details


def test_two_readings_that_stand_are_both_given(kitchen):
    _, error, _ = outcome(kitchen, "Take the potato", ["refused"])
    assert "the red potato" in error and "the purple potato" in error


def test_a_told_fact_is_no_proof(kitchen):
    kitchen.perform([read("(gameReset)")]).result()
    kitchen.tell(read("(gameCarries Game-Player Game-Knife)"), "tester").result()
    kitchen.perform([(Symbol("gamePursue"), "Take the knife")]).result()
    assert "knife" in kitchen.agent.game.truth().inventory


class Appraising(TextWorld):
    operators = (
        Operator("examine ?thing", (("?thing", "is", "appraised"),), at="?thing", what="appraise ?thing"),
        *TextWorld.operators,
    )


@pytest.mark.parametrize("task", ["Appraise the bed", "I'd like the bed appraised", "Try appraising the bed"])
def test_an_operator_teaches_its_verb(task):
    with closing(open_game("cooking")) as game:
        agent = Agent(game, Context(Memory(), goal=task, given_domain=Appraising()), Planner)
        assert play(agent) == ["examine bed"]
        assert play(agent, pursue(agent.context, "appraise the bed twice")) == ["examine bed"] * 2


def test_an_unread_goal_exits_2(capsys):
    assert main(["play", "grid", "--embedder", "none", "--goal", "Take the bead and juggle it"]) == 2
    assert '"juggle" is no verb' in capsys.readouterr().err


def test_an_unread_objective_is_named_in_the_plan_and_the_explorer_plays():
    class Vague(TextWorld):
        def objective(self, opening):
            return "Find something precious."

    with closing(open_game("cooking")) as game:
        agent = Agent(game, Context(Memory(), given_domain=Vague()), Planner)
        assert len(play(agent, moves=3)) == 3
        assert "precious" in agent.memory.plan.subgoals[-1].why


@pytest.fixture(scope="module")
def story():
    source = """
        The Yard is a room. A hat is in the Yard. It is wearable. A radio is a device in the Yard.
        A mailbox is a closed openable container in the Yard. It is fixed in place. A leaflet is in it.
        The description of the leaflet is "Welcome to the yard, stranger."
        A boulder is in the Yard. Instead of pushing the boulder, say "Why would you want to do that?"
        A pile of leaves is in the Yard.
        Instead of entering the mailbox, say "You hit your head against the mailbox."
        The Lane is north of the Yard.
    """
    with closing(open_game(str(compile_inform(source)))) as game:
        yield game


@pytest.mark.parametrize(
    ("task", "last"),
    [
        ("Put the hat on", "wear hat"),
        ("Switch on the radio", "turn on radio"),
        ("Read the leaflet", "read leaflet"),
        ("Take the leaves", "take pile of leaves"),
    ],
)
def test_a_story_has_the_verbs_of_its_genre(story, task, last):
    agent = agent_for(story)
    pursuit = pursue(agent.context, task)
    assert play(agent, pursuit)[-1] == last and pursuit.reached()


@pytest.mark.parametrize(
    "task", ["Push the boulder", "Wear the radio", "Eat the hat", "Enter the mailbox", "Go into the mailbox"]
)
def test_a_reply_that_shows_nothing_done_is_the_reason(story, task):
    agent = agent_for(story)
    with pytest.raises(PolicyError, match="the game said"):
        play(agent, pursue(agent.context, task))


@pytest.mark.parametrize("task", ["Turn on the blue radio", "Open the blue mailbox"])
def test_a_thing_that_is_yet_to_be_seen_is_not_called_by_its_noun_alone(story, task):
    agent = agent_for(story)
    with pytest.raises(PolicyError):
        play(agent, pursue(agent.context, task))
    assert all(each.command != "turn on radio" for each in agent.memory.episodes)


def test_any_mixture_of_tasks_is_read_or_refused(kitchen):
    rng = random.Random(1)
    for _ in range(MIXTURES):
        one, other = (case.task.split() for case in rng.sample(CASES, 2))
        words = one[: rng.randint(0, len(one))] + other[rng.randint(0, len(other)) :]
        if words and rng.random() < 0.3:
            del words[rng.randrange(len(words))]
        with suppress(RequestError):
            (answer,) = kitchen.queries.answer((Symbol("gameMeaning"), " ".join(words), Symbol("?goal")))
            goal = parse_goal(kitchen.queries.symbolic, answer[Symbol("?goal")])
            with suppress(PolicyError):
                pursue(kitchen.agent.context, goal).decide()


def test_a_custom_verb_in_an_objective_is_read_through_a_users_domain():
    story = compile_inform("""
        The Vault is a room. The printed name of the Vault is "-= Vault =-".
        The description of the Vault is "Cobwebs hang everywhere. Somebody has bolted a lever to the wall."
        The lever is scenery in the Vault. Yanking is an action applying to one thing.
        Understand "yank [something]" as yanking.
        Carry out yanking the lever: say "The wall swings open."; end the story finally.
        When play begins: say "Your objective is to yank the lever."
    """)

    class Levers(TextWorld):
        operators = (Operator("yank ?thing", (("?thing", "is", "yanked"),)), *TextWorld.operators)

    with closing(open_game(str(story))) as game:
        agent = Agent(game, Context(Memory(), given_domain=Levers()), Planner)
        assert play(agent) == ["yank lever"] and agent.last.state == "won"
        untaught = Agent(game, Context(Memory(), given_domain=TextWorld()), Planner)
        assert '"yank" is no verb' in why_unread(untaught.context.brief(untaught.context.task))[0]


def test_a_house_that_the_game_finds_untidy_is_not_reported_tidy():
    with closing(open_game("clean")) as game, pytest.raises(PolicyError, match="doesn't count"):
        agent = agent_for(game)
        play(agent, pursue(agent.context, "Tidy up the house"))


@pytest.mark.parametrize(
    ("task", "conditions"),
    [
        ("put the knife in the fridge and shut the door", ["knife in fridge", "fridge is closed"]),
        ("neither the oven nor the fridge should stay closed", ["oven is open", "fridge is open"]),
        ("don't keep a potato on the counter", ["not red potato on counter", "not purple potato on counter"]),
        ("stay out of the bedroom", ["not player at bedroom"]),
        ("put a pepper on the counter", ["green bell pepper on counter or yellow bell pepper on counter"]),
    ],
)
def test_a_task_is_not_met_by_what_was_so_already(kitchen, task, conditions):
    assert outcome(kitchen, task, conditions)[:2] == ("carried out", "")


def test_a_thing_that_was_never_seen_is_said_not_to_be_found(kitchen):
    assert outcome(kitchen, "take the unicorn", ["refused"])[1].startswith("can't find unicorn, and")


@pytest.mark.parametrize(
    ("goal", "things"),
    [
        ("Open the oven, then put all the potatoes on the table", {"Game-RedPotato", "Game-PurplePotato"}),
        ("Put everything on the counter but the food on the table", {"Game-Knife"}),
        ("Put a potato that isn't red on the table", {"Game-PurplePotato"}),
    ],
)
def test_a_goal_about_some_or_all_lists_the_facts_that_are_known(goal, things):
    query = read("(gameGoal (gameOn ?x Game-Table))")
    with (
        Assembly("cooking", Settings(embedder="none", goal=goal)) as runs,
        Session(runs, moves=60) as session,
    ):
        session.perform([(Symbol("gameStep"), "go north"), (Symbol("gameStep"), "go west")]).result()
        assert {str(answer[Symbol("?x")]) for answer in session.queries.answer(query)} == things
        session.perform([read("(gameRun)")]).result()
        assert {str(answer[Symbol("?x")]) for answer in session.queries.answer(query)} == things


@pytest.mark.parametrize(
    ("task", "conditions"),
    [
        ("On your way to the pantry, pick up the knife", "player carries knife; player at pantry"),
        ("Take the knife on the way to the pantry", "player carries knife; player at pantry"),
        (
            "Neither the knife nor the onion belongs in the oven. Put them on the table.",
            "knife on table; yellow onion on table",
        ),
        (
            "Someone left the knife and the potatoes on the counter. Put them on the table.",
            "knife on table; red potato on table; purple potato on table",
        ),
        (
            "Someone left the knife, the onion and the red potato in the kitchen. Put them on the table.",
            "knife on table; yellow onion on table; red potato on table",
        ),
        ("Take the knife and put it on the table. Don't drop it.", "knife on table"),
        ("Take everything on the counter that isn't sharp", "refused; knife on counter"),
        ("Take everything on the counter but the blade", "refused; knife on counter"),
        ("Take everything on the counter, but don't touch the shiv", "refused; knife on counter"),
        ("Take the knife, but don't set foot in the kitchen", "refused; knife on counter"),
        ("Take the onion, but don't take a peek in the fridge", "refused; never fridge is open"),
        ("Take the onion, but don't put a paw in the fridge", "refused; no moves"),
        ("Take the knife and wait in the bedroom", "player carries knife; player at bedroom"),
    ],
)
def test_a_wording_that_is_easily_misread_is_done_as_meant_or_refused(kitchen, task, conditions):
    result, *details = outcome(kitchen, task, conditions.split("; "))
    assert tasks.is_right(result), details


def test_a_noun_that_looks_plural_is_of_its_kind():
    assert is_of_kind("atlas", "book")


def test_a_search_that_the_task_cuts_short_says_so(kitchen):
    _, error, _ = outcome(kitchen, "Take the knife without leaving this room", ["refused"])
    assert error == "can't find knife without doing what the task forbids"


def test_a_search_goes_on_past_a_lead_that_is_forbidden():
    case = tasks.Case("hunt", 32, "Read the walnut cabinet. Take nothing.", ["did read walnut cabinet"])
    assert [tasks.pursue(*each)[:2] for each in tasks.sessions([case])] == [("carried out", "")]


@pytest.mark.parametrize(
    ("task", "quote"),
    [("The oven should glow", '"should"'), ("The knife is not to be left behind either", '"left"')],
)
def test_a_refusal_quotes_only_the_words_of_the_task(kitchen, task, quote):
    why = outcome(kitchen, task, ["refused"])[1].partition('": ')[2]
    assert all(f'"{each}"' == quote for each in why.split('"')[1::2]) and why
