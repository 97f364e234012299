"""What a Companion needs in order to choose the moves itself."""

import random
from contextlib import contextmanager
from dataclasses import replace
from threading import Event

import numpy as np
import pytest

from memory import atlas
from memory.core import Memory
from memory.episodes import Episode
from memory.store import StoreError
from pythonian_agents.cli.assembly import Assembly, Settings
from pythonian_agents.english.categories import category
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import variables
from pythonian_agents.kqml.terms import read, write
from pythonian_agents.policies.planner import Planner
from pythonian_agents.service.query_service import QueryService
from pythonian_agents.service.session import Session
from pythonian_agents.service.symbolic_memory import SymbolicMemory
from test.service.talk import Mirror, ask, do
from test.service.test_session import hold_after_a_move

OF_THE_MOMENT = [
    "(gamePlan ?goal ?steps)",
    "(gameGoal ?fact)",
    "(gameClue ?fact ?source)",
    "(gameCommand ?command)",
    "(gameOutcome ?step ?result ?reward)",
    "(gameRefusal ?step ?reason)",
    "(gameAction ?step ?verb ?things)",
    "(gameAdded ?step ?fact)",
    "(gameRetracted ?step ?fact)",
    "(gameLastAction ?action ?result ?why)",
    "(isa ?thing ?kind)",
]


def values(session, query):
    term = read(query)
    return [tuple(write(each[name]) for name in variables(term)) for each in session.queries.answer(term)]


def commands(session):
    return [read(command) for (command,) in values(session, "(gameCommand ?command)")]


def step(session, *typed):
    do(session, *(f"(gameStep {write(command)})" for command in typed))


def ending(session):
    return values(session, "(gameLastAction ?action ?result ?why)")[0]


@contextmanager
def stored(game, path):
    with Assembly(game, Settings(memory=path, embedder="none")) as runs, Session(runs) as session:
        yield session


@pytest.fixture
def kitchen(open_session):
    session = open_session("cooking")
    do(session, '(gamePursue "read the cookbook")')
    return session


def test_a_move_has_its_outcome_reading_and_changes(kitchen):
    step(kitchen, "get the red potato")
    n = kitchen.agent.memory.step
    assert values(kitchen, f"(gameOutcome {n} ?result ?reward)") == [("Game-Accepted", "1")]
    assert values(kitchen, f"(gameAction {n} ?verb ?things)") == [("Game-Take", "(TheList Game-RedPotato)")]
    assert values(kitchen, '(gameAction ?step take (thelist "red potato"))') == [(str(n),)]
    kitchen.tell(read("(gameIs knife sharp)"), "x").result(60)
    assert values(kitchen, f"(gameAdded {n} ?fact)") == [("(gameCarries Game-Player Game-RedPotato)",)]
    assert values(kitchen, "(gameRetracted ?step (gameOn red-potato ?where))") == [(str(n), "Game-Counter")]
    assert not ask(kitchen.queries, "(gameOutcome 0 ?result ?reward)")


def test_a_refusal_has_its_reason(kitchen):
    door = next(command for command in commands(kitchen) if command.endswith(" door"))
    (way,) = values(kitchen, f'(?relation Game-Kitchen "{door.removeprefix("open ")}")')[-1]
    reasons = {
        "take zebra": "Game-Unseen",
        "frobnicate": "Game-NotUnderstood",
        "take stove": "Game-Fixed",
        "go up": "Game-NoExit",
        f"go {way[7:-4].lower()}": "Game-Closed",
        "close fridge": "Game-Other",
    }
    step(kitchen, *reasons)
    found = "(and (gameOutcome ?n Game-Refused 0) (gameRefusal ?n ?reason))"
    assert [reason for _, reason in values(kitchen, found)] == list(reasons.values())


def test_a_death_counts_though_format_1_left_it_unmarked():
    memory = Memory()
    for n, text in enumerate(["A cliff.", "You fall.\n\n  ****  You have died  ****\n\nA forest.", "Trees."]):
        with memory.transaction(move=True):
            memory.episodes.append(Episode(n, "jump", text))
    assert ask(QueryService(SymbolicMemory(memory)), "(gameDeath ?step)") == ["(gameDeath 1)"]


@pytest.mark.parametrize(
    ("action", "result", "why"),
    [
        ('(gameStep "dance")', "Game-Done", "refused the move"),
        ("(gameRun 2)", "Game-Done", "the moves that were asked for"),
        ("(gameRun)", "Game-Stopped", "budget of 3 moves"),
        ("(gameReset)", "Game-Done", "carried out"),
        ("(gameRewind 9)", "Game-Failed", "no step 9"),
        ('(gameStep "save")', "Game-Failed", "save"),
        ("(gameDance)", "Game-Failed", "not an action"),
        ("(gameRun 1 2)", "Game-Failed", "too many"),
        ("(gamePursue (gameCarries Game-Player Game-Zebra))", "Game-Failed", "budget"),
    ],
)
def test_every_action_tells_how_it_ended(open_session, action, result, why):
    session = open_session(size=100, moves=3)
    error = session.perform([read(action)]).exception(60)
    assert ending(session)[:2] == (action, result)
    assert why in ending(session)[2]
    assert error is None or ending(session)[2] == write(str(error))


def test_a_stopped_pursuit_is_told_from_one_that_succeeded(open_session):
    session, action = open_session("cooking"), "(gamePursue (gameCarries Game-Player Game-Knife))"
    held, released = hold_after_a_move(session)
    session.perform([read(action), read("(gameReset)")])
    assert held.wait(60)
    stop = session.stop()
    released.set()
    stop.result(60)
    assert ending(session)[:2] == (action, "Game-Stopped")
    do(session, action)
    assert ending(session)[:2] == (action, "Game-Done")


def test_a_win_is_not_the_callers_goal(open_session):
    session = open_session("cooking")
    do(session, '(gamePursue "win the game")')
    assert ending(session)[1] == "Game-Done"
    with pytest.raises(RequestError, match="won before"):
        do(session, "(gameReset)", '(gamePursue "prepare the meal, eat it, then take the knife and drop it")')
    assert ending(session)[1:] == ("Game-Failed", '"the game was won before the goal was reached"')


def test_a_failure_is_told_even_if_it_cannot_be_stored(tmp_path):
    with stored("grid", path := tmp_path / "runs.db") as session:
        mirror = Mirror(session.queries, "(gameLastAction ?action ?result ?why)")
        path.unlink()
        with pytest.raises((RequestError, StoreError), match="deleted"):
            do(session, "(gameStep)")
        assert ending(session)[:2] == ("(gameStep)", "Game-Failed")
        assert mirror.holds == set(ask(session.queries, mirror.query))


def test_a_recipe_adds_goals_that_last_to_the_end(open_session):
    session = open_session("cooking")
    assert "cookbook" in values(session, "(gameObjective ?text)")[0][0]
    assert values(session, "(gameGoal (gameIs ?x ?state))") == [("Game-Meal", "Game-Eaten")]
    do(session, '(gamePursue "read the cookbook")')
    goals = values(session, "(gameGoal ?fact)")
    assert values(session, '(gameGoal (gameIs "red potato" ?state))') == [("Game-Chopped",), ("Game-Fried",)]
    assert not ask(session.queries, "(gameIs Game-RedPotato Game-Chopped)")
    placed = "(and (gameGoal (gameCarries player ?x)) (gameOn ?x ?place) (isa ?x GameFood))"
    assert values(session, placed) == [("Game-RedPotato", "Game-Counter")]
    recalled = values(session, '(gameRecall "must the potato be chopped?" ?fact ?score)')
    assert recalled[0][0] == "(gameGoal (gameIs Game-RedPotato Game-Chopped))"
    do(session, "(gameRun)")
    assert values(session, "(gameGoal ?fact)") == goals
    assert [steps for _, steps in values(session, "(gamePlan ?goal ?steps)")] == ["(TheList)"]


def test_a_clue_is_asked_for_and_recalled_but_not_believed(open_session):
    session, clue = open_session("hunt"), "(gameClue (gameUnlocks ?key ?lock) ?source)"
    while not values(session, clue):
        do(session, "(gameStep)")
    ((key, lock, _),) = values(session, clue)
    assert not ask(session.queries, "(gameUnlocks ?key ?lock)")
    assert ask(session.queries, '(gameRecall "clue unlocks" (gameClue (gameUnlocks ?k ?l) ?source) ?score)')
    do(session, "(gameRun)")
    assert ask(session.queries, f"(gameUnlocks {key} {lock})")


def test_the_plan_follows_a_callers_move_and_a_told_fact(kitchen):
    mirror = Mirror(kitchen.queries, "(gamePlan ?goal ?steps)")

    def heard():
        kitchen.queries.wait_for_subscribers(60)
        (plan,) = mirror.holds
        return plan

    assert '"take knife' in heard()
    step(kitchen, "take knife")
    assert '"take knife' not in heard()
    kitchen.tell(read('(gameIn "yellow bell pepper" oven)'), "friend").result(60)
    assert "friend says that it is in the oven" in heard()


@pytest.mark.parametrize(("game", "seed"), [("cooking", 1), ("hunt", 2), ("clean", 3), ("grid", 4)])
def test_answers_are_the_planners_and_survive_rewinds_and_resumes(tmp_path, game, seed):
    chance, answers = random.Random(seed), {}
    with stored(game, path := tmp_path / "runs.db") as session:
        memory = session.agent.memory
        for _ in range(25):
            if session.agent.last.state != "playing" or chance.random() < 0.1:
                do(session, f"(gameRewind {chance.randint(0, max(memory.step - 1, 0))})")
            else:
                decision = Planner(session.agent.context).decide()
                assert commands(session)[0] == decision.command
                assert ask(session.queries, "(gamePlan ?g ?s)")[0].count("GameSubgoalFn") == len(
                    decision.plan.subgoals
                )
                step(session, chance.choice([decision.command, chance.choice(commands(session))]))
            answers[memory.step] = [values(session, query) for query in OF_THE_MOMENT]
        last = memory.step
    with stored(game, path) as session:
        for n in chance.sample(range(1, last + 1), last):
            assert [values(session, f"(gameAsOf {n} {query})") for query in OF_THE_MOMENT] == answers[n]


def test_asking_changes_nothing_in_the_run(open_session):
    asked, alone = open_session("hunt"), open_session("hunt")
    mirrors = [Mirror(asked.queries, query) for query in OF_THE_MOMENT]
    for session in asked, alone:
        do(session, "(gameRun 5)", '(gameStep "look")', "(gameRun)")
    assert list(asked.agent.memory.episodes) == list(alone.agent.memory.episodes)
    for mirror in mirrors:
        assert (set(ask(asked.queries, mirror.query)), None) == (mirror.holds, mirror.failure)


def test_no_move_waits_for_a_slow_plan(open_session):
    """The planner's first use of the embedder is where a model would load."""

    entered, released = Event(), Event()

    class SlowEmbedder:
        def embed(self, texts):
            entered.set()
            released.wait(60)
            return np.ones((len(texts), 4), np.float32) / 2

    played, session = open_session("clean"), open_session("clean")
    do(played, "(gameRun)")
    symbolic = session.queries.symbolic
    symbolic.context = replace(symbolic.context, larger_embedder=SlowEmbedder())
    mirror = Mirror(session.queries, "(gamePlan ?goal ?steps)")
    step(session, *(episode.command for episode in played.agent.memory.episodes.since(1)))
    assert entered.wait(30), mirror.failure
    step(session, "look")
    assert session.queries.answer(read("(gameLocation ?room)"))
    released.set()


def test_commands_hold_every_admissible_one_and_random_picks_among_them(open_session):
    session = open_session("cooking", policy="random")
    step(session, "inventory")
    while session.agent.last.state == "playing" and session.agent.memory.step < 25:
        listed = {command.lower() for command in commands(session)}
        admissible = {command.lower() for command in session.agent.game.truth().admissible_commands}
        assert {each for each in admissible - listed if not each.startswith("examine")} == set()
        do(session, "(gameStep)")
        assert session.agent.last.command.lower() in listed


@pytest.mark.parametrize(
    ("name", "wanted"),
    {
        "red hot pepper": "food",
        "chicken wing": "food",
        "block of cheese": "food",
        "type 2 latchkey": "key",
        "key card": "key",
        "perfumed letter": "text",
        "rusty shovel": "tool",
        "old woman": "character",
        **dict.fromkeys(["golden apple", "toy soldier", "toilet paper", "piano key", "crowbar rack", "bar"]),
    }.items(),
)
def test_a_name_gives_only_a_sure_category(name, wanted):
    assert category(name) == wanted


def test_earlier_runs_are_microtheories(tmp_path):
    with stored("grid", path := tmp_path / "runs.db") as session:
        cases = Mirror(
            session.queries, "(and (ist-Information ?mt (gameStatus ?n ?s ?m ?e)) (gameCase ?mt ?g ?d))"
        )
        do(session, "(gameRun)")
        first = [values(session, query) for query in OF_THE_MOMENT]
        do(session, "(gameStart grid 7)", "(gameRun 2)")
        assert cases.holds == set(ask(session.queries, cases.query))
        assert len(cases.holds) == 2
    with stored("grid", path) as session:
        assert values(session, "(gameCase ?mt ?game ?seed)") == [
            ("GameRun1Mt", '"grid"', "1"),
            ("GameRun2Mt", '"grid"', "7"),
        ]
        assert [values(session, f"(ist-Information GameRun1Mt {query})") for query in OF_THE_MOMENT] == first
        steps = "(ist-Information {} (gameLastEpisode ?n ?c ?t))"
        assert values(session, steps.format("GameRun2Mt")) == values(session, steps.format("OtherMt"))
        assert ask(session.queries, "(ist-Information GameRun1Mt (gameAsOf 5 (gameStatus 5 ?a ?b ?c)))")
        with pytest.raises(RequestError, match="no run GameRun3Mt"):
            ask(session.queries, steps.format("GameRun3Mt"))
        with pytest.raises(RequestError, match="has ended"):
            session.tell(read("(ist-Information GameRun1Mt (gameOn a b))"), "x").result(60)


def test_a_case_holds_the_goal_the_moves_and_the_score(open_session):
    session, case = open_session("cooking"), []
    do(session, "(gameRun)")
    session.perform([read("(gameExport CaseMt)")], lambda _, facts: case.extend(map(write, facts))).result(60)
    assert {
        "(gameGoal (gameIs Game-RedPotato Game-Fried))",
        "(isa Game-Knife GameTool)",
        f"(gameAction {session.agent.memory.step} Game-Eat (TheList Game-Meal))",
        f"(gameOutcome {session.agent.memory.step} Game-Accepted 1)",
        *ask(session.queries, "(gameStatus ?step 8 8 Game-Won)"),
        *ask(session.queries, "(gameObjective ?text)"),
    } <= set(case)


def test_the_ways_to_all_rooms_share_one_search(open_session, monkeypatch):
    session, starts, walk = open_session(), [], atlas.walk
    do(session, "(gameRun 10)")
    monkeypatch.setattr(atlas, "walk", lambda facts, start: starts.append(start) or walk(facts, start))
    ways = ask(session.queries, "(and (gameLocation ?here) (isa ?room GameRoom) (gamePath ?here ?room ?way))")
    assert (len(ways), len(starts)) == (len(session.agent.memory.of_kind("room")), 1)
