"""Any composed query against brute force: asked, subscribed to, in the past, and while memory changes."""

from contextlib import closing
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from memory.core import Memory
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import substitute, variables
from pythonian_agents.kqml.terms import Symbol, read, write
from pythonian_agents.service import budgets, query_service
from pythonian_agents.service.evaluator import Query
from pythonian_agents.service.query_service import QueryService
from pythonian_agents.service.symbolic_memory import SymbolicMemory
from test.service.talk import Mirror, ask

THINGS, RELATIONS = ["Game-A", "Game-B"], ["gameOn", "gameSize"]
VALUES = [*map(Symbol, THINGS + RELATIONS), 1, 2]
facts = st.sampled_from([*product("ab", ["on"], "ab"), *product("ab", ["size"], [1, 2])])
slots = st.sampled_from(["?x", "?y", "?z", *THINGS])
numbers = st.sampled_from(["?y", "?z", "1", "2"])
atoms = st.builds("({} {} {})".format, st.sampled_from([*RELATIONS, "?r"]), slots, slots)
comparisons = st.builds("(different {} {})".format, slots, slots) | st.builds(
    "({} {} {})".format, st.sampled_from(["lessThan", "greaterThan"]), numbers, numbers
)


@st.composite
def composed(draw, depth):
    form = draw(st.sampled_from(SHAPES)) if depth else "{atom}"
    part = atoms if depth == 1 else atoms | composed(depth - 1)
    drawn = {"a": part, "b": part, "atom": atoms, "test": comparisons}
    return form.format(**{name: draw(each) for name, each in drawn.items() if f"{{{name}}}" in form})


SHAPES = [
    "(and {a} {b})",
    "(and {a} {atom} {b})",
    "(or {a} {b})",
    "(and {test} (gameSize ?x ?y) {a})",
    "(and (not {a}) {b})",
    "(uninferredSentence {a})",
    "(forAll ?x (implies {a} {atom}))",
]
queries = composed(3)
events = st.one_of(
    st.tuples(st.sampled_from(["move", "move", "tell"]), st.lists(facts, min_size=1, max_size=4)),
    st.tuples(st.just("rewind"), st.integers(0, 9)),
)
histories = st.lists(events, min_size=2, max_size=8)


def new_service():
    memory = Memory()
    with memory.episode("", ""):
        memory.beliefs.add("a", "on", "b")
        memory.beliefs.add("b", "size", 1)
    return QueryService(SymbolicMemory(memory))


def happen(memory, kind, detail):
    if kind == "rewind":
        memory.rewind(min(detail, memory.step))
        return
    with memory.episode("wait", "") if kind == "move" else memory.transaction("told", "x"):
        for fact in detail:
            (memory.beliefs.retract if memory.beliefs.holds(*fact) else memory.beliefs.add)(*fact)


def assume_well_formed(service, query):
    try:
        Query(service.symbolic, read(query))
    except RequestError:
        assume(False)


def positive_variables(query):
    if query[0] in map(Symbol, ["and", "or"]):
        return {variable for part in query[1:] for variable in positive_variables(part)}
    return set(variables(query)) if query[0].startswith(("game", "?")) else set()


def branches(query):
    """Each way to choose one side of every `or`, as a flat list of conjuncts."""
    if str(query[0]) == "or":
        return [branch for part in query[1:] for branch in branches(part)]
    if str(query[0]) == "and":
        return [[each for side in sides for each in side] for sides in product(*map(branches, query[1:]))]
    return [[query]]


def brute_force(query, true, bound):
    """Try every value for each variable of a branch's positive conjuncts."""
    for branch in branches(query):
        free = sorted(set().union(*map(positive_variables, branch)) - bound.keys())
        for values in product(VALUES, repeat=len(free)):
            chosen = bound | dict(zip(free, values, strict=True))
            # The positive conjuncts go first only because they are quick.
            ordered = sorted(branch, key=lambda each: not positive_variables(each))
            if all(is_true(conjunct, true, chosen) for conjunct in ordered):
                yield chosen


def is_true(conjunct, true, chosen):
    name, *parts = conjunct
    match str(name):
        case "not" | "uninferredSentence":
            return next(brute_force(parts[0], true, chosen), None) is None
        case "forAll":
            outer = {variable: value for variable, value in chosen.items() if variable != parts[0]}
            cases = brute_force(parts[1][1], true, outer)
            return all(next(brute_force(parts[1][2], true, case), None) is not None for case in cases)
    _, a, b = ground = substitute(conjunct, chosen)
    if str(name) == "different":
        return a != b
    if str(name) in ("lessThan", "greaterThan"):
        return type(a) is type(b) is int and (a < b if str(name) == "lessThan" else a > b)
    return ground in true


def expected(service, query):
    symbolic, term = service.symbolic, read(query)
    true = set(map(symbolic.term, symbolic.memory.beliefs.match()))
    return sorted({write(substitute(term, answer)) for answer in brute_force(term, true, {})})


@settings(max_examples=150, deadline=None)
@given(histories, queries)
def test_an_ask_gives_what_brute_force_gives_now_and_afterwards(history, query):
    service = new_service()
    assume_well_formed(service, query)
    memory, then = service.symbolic.memory, {0: expected(service, query)}
    for event in history:
        happen(memory, *event)
        then[memory.step] = expected(service, query)
        assert sorted(ask(service, query)) == then[memory.step]
    for step in range(memory.step + 1):
        past = sorted(ask(service, f"(gameAsOf {step} {query})"))
        assert past == sorted(f"(gameAsOf {step} {answer})" for answer in then[step])


FORMS = (
    "{}",
    "(gameAsOf 2 {})",
    "(numAnswers 2 {})",
    "(and (gameRelated Game-A 1 (?r ?x ?w)) {})",
    "(and (gameEpisode ?n ?c ?t) (gameAsOf ?n {}))",
)


@settings(max_examples=150, deadline=None)
@given(histories, queries, st.sampled_from([0, 60]))
def test_a_subscriber_holds_what_an_ask_gives(history, query, inline_seconds):
    with pytest.MonkeyPatch.context() as patch, closing(new_service()) as service:
        patch.setattr(query_service, "INLINE_SECONDS", inline_seconds)
        assume_well_formed(service, query)
        mirrors = [Mirror(service, form.format(query)) for form in FORMS]
        for event in history:
            happen(service.symbolic.memory, *event)
            for mirror in mirrors:
                asked = set(ask(service, mirror.query))
                assert (mirror.failure, mirror.holds) == (None, asked)


@settings(max_examples=100, deadline=None)
@given(histories, queries)
def test_an_ask_that_gives_way_to_changes_answers_for_one_state(history, query):
    service = new_service()
    assume_well_formed(service, query)
    memory, states = service.symbolic.memory, [expected(service, query)]

    def let_the_game_go_on(_):
        if history:
            happen(memory, *history.pop())
            states.append(expected(service, query))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(budgets, "_SLICE_SECONDS", 0)
        patch.setattr(budgets, "_GAP_SECONDS", 60)
        patch.setattr(budgets, "sleep", let_the_game_go_on)
        assert sorted(ask(service, query)) in states
    assert len(states) > 1


def test_a_subscriber_that_is_behind_still_hears_each_change_in_order(monkeypatch):
    with closing(new_service()) as service:
        memory, query = service.symbolic.memory, "(and (gameSize ?x ?n) (not (gameOn ?x ?y)))"
        moves = [("move", [("b", "on", "a")]), ("tell", [("a", "size", 2)]), ("move", [("a", "on", "b")])] * 5
        heard = []
        for seconds in 60, 0:
            monkeypatch.setattr(query_service, "INLINE_SECONDS", seconds)
            mirror = Mirror(service, query)
            with memory.lock:
                for event in moves * 2:
                    happen(memory, *event)
            service.wait_for_subscribers(60)
            mirror.cancel()
            heard.append(mirror.heard)
    assert heard[0] == heard[1]
    assert len(heard[0]) > len(moves)


def test_a_move_solves_a_subscription_only_where_it_changed_something():
    service = new_service()
    query = Query(service.symbolic, read("(and (gameSize ?x ?n) (not (gameOn ?x ?y)))"))
    past = Query(service.symbolic, read("(and (gameEpisode ?n ?c ?t) (gameAsOf ?n (gameOn ?x ?y)))"))
    changes = []
    service.listeners.append(changes.append)
    happen(service.symbolic.memory, "move", [("b", "on", "a")])
    assert query.touched(changes[0], budgets.Budget()) == [{Symbol("?x"): Symbol("Game-B")}]
    assert past.touched(changes[0], budgets.Budget()) == [{Symbol("?n"): 1}]
