from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from memory.core import Memory
from memory.episodes import Episode
from memory.plan import Plan, Subgoal
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import read
from pythonian_agents.service import budgets, query_service, subscription
from pythonian_agents.service.query_service import QueryService
from pythonian_agents.service.symbolic_memory import SymbolicMemory
from test.service.talk import Mirror, ask


@pytest.fixture
def queries():
    memory = Memory()
    with memory.episode("", "You are in a kitchen."):
        memory.name("Kitchen")
        for fact in [
            ("player", "at", "kitchen"),
            ("table", "at", "kitchen"),
            ("knife", "on", "table"),
            ("kitchen", "has exit", "north"),
            ("kitchen", "has exit", "east"),
            ("kitchen", "has north door", "gate"),
            ("gate", "is", "closed"),
            ("garden", "north of", "kitchen"),
        ]:
            memory.beliefs.add(*fact)
        memory.set_kind("kitchen", "room")
        memory.set_kind("table", "supporter")
    with memory.transaction(move=True):
        memory.episodes.append(Episode(1, "take knife", "Taken.", 1, place="kitchen"))
        memory.beliefs.retract("knife", "on", "table")
        memory.beliefs.add("player", "carries", "knife")
    with memory.transaction(move=True):
        memory.episodes.append(Episode(2, "fly", "No.", 1, place="kitchen", failed=True))
        memory.plan = Plan("Eat", (Subgoal("cut", "the recipe says so"),), emotion=Subgoal("glad", "a knife"))
    with memory.transaction("told", "reasoner"):
        memory.beliefs.add("knife", "is", "sharp")
    with closing(QueryService(SymbolicMemory(memory, 5))) as queries:
        yield queries


ANSWERS = {
    "(gameTriplet ?s ?r Game-Knife)": ["(gameTriplet Game-Player gameCarries Game-Knife)"],
    '(gameTriplet "Garden" north-of ?o)': ['(gameTriplet "Garden" north-of Game-Kitchen)'],
    "(GAMEAT ?x game-kitchen)": ["(GAMEAT Game-Player game-kitchen)", "(GAMEAT Game-Table game-kitchen)"],
    "(?p Game-Knife ?x)": ["(gameIs Game-Knife Game-Sharp)"],
    "(gameOn Game-Unseen ?x)": [],
    "(gameSmellsOf ?a ?b)": [],
    "(gameAt ?x ?x)": [],
    "(not (gameOn ?x ?y))": ["(not (gameOn ?x ?y))"],
    "(uninferredSentence (gameAt ?x kitchen))": [],
    "(or (gameOn ?x ?y) (gameIs ?x closed))": ["(or (gameOn Game-Gate ?y) (gameIs Game-Gate closed))"],
    '(and (different ?x "player") (gameAt ?x ?r))': [
        '(and (different Game-Table "player") (gameAt Game-Table Game-Kitchen))'
    ],
    '(and (gameTried kitchen ?c) (different ?c "fly"))': [
        '(and (gameTried kitchen "take knife") (different "take knife" "fly"))'
    ],
    "(and (greaterThan ?n 1.5) (gameEpisode ?n ?c ?t))": [
        '(and (greaterThan 2 1.5) (gameEpisode 2 "fly" "No."))'
    ],
    "(and (gameLocation ?r) (lessThan ?r 1))": [],
    "(forAll ?x (implies (gameCarries player ?x) (gameIs ?x sharp)))": [
        "(forAll ?x (implies (gameCarries player ?x) (gameIs ?x sharp)))"
    ],
    "(gameAsOf 1 (forAll ?x (implies (gameCarries player ?x) (gameIs ?x sharp))))": [],
    "(forAll ?r (forAll ?x (implies (gameAt ?x ?r) (isa ?x GameSupporter))))": [],
    "(gameLocation ?room)": ["(gameLocation Game-Kitchen)"],
    "(gameLocation Game-Garden)": [],
    "(gamePlan ?g ?s)": ['(gamePlan "Eat" (TheList (GameSubgoalFn "cut" "the recipe says so")))'],
    '(gamePlan "Eat" (TheList (GameSubgoalFn ?a "x")))': [],
    "(gameEmotion ?a ?b)": ['(gameEmotion "glad" "a knife")'],
    "(gameStatus ?a ?b ?c game-playing)": ["(gameStatus 2 1 5 game-playing)"],
    "(gameStatus ?a ?b ?c Game-Won)": [],
    '(gameEpisode ?n "take knife" ?t)': ['(gameEpisode 1 "take knife" "Taken.")'],
    "(gameEpisode 3 ?c ?t)": [],
    "(gameLastEpisode ?n ?c ?t)": ['(gameLastEpisode 2 "fly" "No.")'],
    "(gamePath kitchen garden ?c)": ['(gamePath kitchen garden (TheList "open gate" "north"))'],
    "(gamePath kitchen kitchen ?c)": ["(gamePath kitchen kitchen (TheList))"],
    "(gamePath garden kitchen ?c)": [],
    "(gameGuessedPath kitchen garden ?c)": [],
    "(gameGuessedPath garden kitchen ?c)": ['(gameGuessedPath garden kitchen (TheList "south"))'],
    "(gameUnexploredExit ?r ?d)": ["(gameUnexploredExit Game-Kitchen Game-East)"],
    "(gameTried kitchen ?c)": ['(gameTried kitchen "take knife")', '(gameTried kitchen "fly")'],
    "(gameFailed ?r ?c)": ['(gameFailed Game-Kitchen "fly")'],
    "(gameRelated gate 1 (gameIs ?a ?b))": ["(gameRelated gate 1 (gameIs Game-Gate Game-Closed))"],
    "(gameRelated table 1 ?f)": ["(gameRelated table 1 (gameAt Game-Table Game-Kitchen))"],
    "(gameAsOf 0 (gameOn ?x ?y))": ["(gameAsOf 0 (gameOn Game-Knife Game-Table))"],
    "(gameAsOf 1 (gameLastEpisode ?n ?c ?t))": ['(gameAsOf 1 (gameLastEpisode 1 "take knife" "Taken."))'],
    "(gameAsOf 1 (gameFailed ?r ?c))": [],
    "(gameAsOf 3 (gameLocation ?r))": [],
    "(gameSource (gameCarries player ?x) ?n ?t)": ['(gameSource (gameCarries player Game-Knife) 1 "Taken.")'],
    "(gameSource (gameIs knife sharp) ?n ?t)": ['(gameSource (gameIs knife sharp) 2 "told by reasoner")'],
    "(nameString Game-Kitchen ?w)": ['(nameString Game-Kitchen "Kitchen")'],
    "(isa ?x GameSupporter)": ["(isa Game-Table GameSupporter)"],
    "(numAnswers 1 (gameHasExit ?r ?d))": ["(numAnswers 1 (gameHasExit Game-Kitchen Game-North))"],
    "(wmOnly (ist-Information Mt (gameIs gate ?s)))": [
        "(wmOnly (ist-Information Mt (gameIs gate Game-Closed)))"
    ],
    "(numAnswers 1 (ist-Information Mt ?f))": [
        "(numAnswers 1 (ist-Information Mt (gameAt Game-Player Game-Kitchen)))"
    ],
    "(and (gamePath ?here garden (TheList ?a ?b)) (gameLocation ?here))": [
        '(and (gamePath Game-Kitchen garden (TheList "open gate" "north")) (gameLocation Game-Kitchen))'
    ],
    '(numAnswers 1 (gameRecallEpisode "taken" ?n ?t))': [
        '(numAnswers 1 (gameRecallEpisode "taken" 1 "> take knife\nTaken."))'
    ],
}


@pytest.mark.parametrize("query", ANSWERS)
def test_a_query_gets_its_answers(queries, query):
    assert ask(queries, query) == ANSWERS[query]


def test_recall_puts_the_best_fact_first(queries):
    assert "(gameIs Game-Knife Game-Sharp)" in ask(queries, '(gameRecall "sharp" ?f ?s)')[0]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("(gameLocation)", r"use \(gameLocation \?room\)"),
        ("(likes ?a ?b)", "not in the vocabulary"),
        ("(gameStep)", "is an action"),
        ("(gamePath ?a garden ?c)", "needs its FROM"),
        ("(gameAsOf ?n (gameLocation ?r))", "needs its STEP"),
        ("(gameRelated gate many ?f)", "no count"),
        ("(gameSource 7 ?n ?t)", "no fact"),
        ("(gameAt (a b) ?r)", "no name"),
        ('"hello"', "no query"),
        ("(gameAt ?t)", r"missing \?object\): use \(gameAt \?subject \?object\)"),
        ("(gameAt a b c)", "too many"),
        ("(not)", r"use \(not QUERY\)"),
        ("(different ?a kitchen)", r"\?a is unbound"),
        ("(and (or (gameOn ?a ?b) (gameLocation ?a)) (lessThan ?b 1))", r"\?b is unbound"),
        ("(lessThan 1 many)", "no number"),
        ("(forAll ?x (gameAt ?x kitchen))", "takes a variable and an implies"),
        ("(and" + " (gameLocation ?r)" * 200 + ")", "at most 100 parts"),
    ],
)
def test_a_wrong_query_names_its_fault(queries, query, cause):
    with pytest.raises(RequestError, match=cause):
        ask(queries, query)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("(gameCaries Game-Player ?x)", "gameCaries is not in the vocabulary; the nearest is gameCarries"),
        ("(gameLocaton ?r)", "gameLocaton is not in the vocabulary; the nearest is gameLocation"),
        ("(lesThan 1 2)", "lesThan is not in the vocabulary; the nearest is lessThan"),
        ("(isa ?x GameRom)", "GameRom is not in the vocabulary; the nearest is GameRoom"),
        (
            "(gameAt ?t Game-Kitchn)",
            "Game-Kitchn is no name that the agent knows; the nearest is Game-Kitchen",
        ),
        ("(not (gameAt Game-Unicorn ?r))", "Game-Unicorn is no name that the agent knows"),
    ],
)
def test_a_person_is_told_of_an_unknown_name(queries, query, message):
    queries.require_known_names(read("(and (gameOn knife ?x) (isa ?x GameDoor))"))
    with pytest.raises(RequestError) as error:
        queries.require_known_names(read(query))
    assert str(error.value) == message


EXPLODING = "(and" + "".join(f" (gameTriplet ?s{n} ?r{n} ?o{n})" for n in range(12))


def test_a_join_that_explodes_is_refused(queries, monkeypatch):
    monkeypatch.setattr(budgets, "MAX_QUERY_SECONDS", 0.05)
    with pytest.raises(RequestError, match="bind more arguments"):
        ask(queries, EXPLODING + " (gameTriplet ?x ?x ?x))")


def test_wide_answers_are_refused_before_they_fill_memory(queries):
    with pytest.raises(RequestError, match="more than 1,000,000 values"):
        ask(queries, EXPLODING + ")")


def test_a_subscription_that_outgrows_the_limit_ends_alone(queries, monkeypatch):
    monkeypatch.setattr(subscription, "MAX_ANSWERS", 100)
    monkeypatch.setattr(query_service, "INLINE_SECONDS", 60)
    with pytest.raises(RequestError, match="at most 100 answers"):
        Mirror(queries, EXPLODING + ")")
    pairs, plain = Mirror(queries, "(and (gameIs ?a ?b) (gameIs ?c ?d))"), Mirror(queries, "(gameIs ?a ?b)")
    memory = queries.symbolic.memory
    with memory.transaction():
        for number in range(20):
            memory.beliefs.add(f"coin {number}", "is", "shiny")
    assert "at most 100 answers" in pairs.failure
    assert (plain.failure, len(plain.holds)) == (None, 22)


def test_thousands_of_answers_come_whole_and_in_order(queries):
    memory = queries.symbolic.memory
    with memory.transaction():
        for number in range(2_500):
            memory.beliefs.add("coin", "weighs", number)
    query = "(or (gameWeighs coin ?n) (gameLocation ?r))"
    weights = [f"(or (gameWeighs coin {number}) (gameLocation ?r))" for number in range(2_500)]
    assert ask(queries, query) == [*weights, "(or (gameWeighs coin ?n) (gameLocation Game-Kitchen))"]
    assert [fact for _, fact in Mirror(queries, query).heard] == ask(queries, query)


def test_a_move_is_made_while_joins_explode(queries, monkeypatch):
    monkeypatch.setattr(budgets, "MAX_QUERY_SECONDS", 600)
    endless, memory = EXPLODING + " (lessThan ?o11 0))", queries.symbolic.memory
    slow, quick = read(endless), Mirror(queries, "(gameIs ?a Game-Sharp)")
    with ThreadPoolExecutor() as pool:
        asks = [pool.submit(queries.answer, slow) for _ in range(3)]
        for number in range(20):
            with memory.episode("wait", ""):
                memory.beliefs.add(f"pin {number}", "is", "sharp")
            assert len(ask(queries, quick.query)) == len(quick.holds) == number + 2
        assert not any(each.done() for each in asks)
        # The asks begin again after a rewind, and then have nothing to go through.
        with memory.lock:
            memory.rewind(0)
            memory.beliefs.retract(None)
        assert [each.result(60) for each in asks] == [[]] * 3
