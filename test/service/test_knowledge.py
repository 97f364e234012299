"""GameKnowledgeMt, told and asked as a Companion would."""

import pytest

from memory.knowledge import Knowledge
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import read
from test.service.talk import Mirror, ask, do


def there(text):
    return f"(ist-Information GameKnowledgeMt {text})"


def tell(session, text, holds=True):
    session.tell(read(text), "friend", holds=holds).result(60)


def test_a_told_fact_outlasts_the_run_and_is_no_belief(open_session):
    session, query = open_session(), "(gameBelongsIn ?thing ?place)"
    mirror = Mirror(session.queries, there(query))
    tell(session, there('(gameBelongsIn "Red Apple 2" Game-FruitBowl)'))
    do(session, "(gameRun 3)", "(gameRewind 0)", "(gameStart grid 2)")
    known = there("(gameBelongsIn Game-RedApple Game-FruitBowl)")
    assert ask(session.queries, there(query)) == [known] == list(mirror.holds)
    assert ask(session.queries, query) == []
    assert ask(session.queries, there("(gameBelongsIn Game-RedApple-3 ?place)"))
    assert "told by friend" in ask(session.queries, there(f"(gameSource {query} ?step ?text)"))[0]
    tell(session, known, holds=False)
    assert ask(session.queries, there(query)) == []
    assert (mirror.heard, mirror.failure) == ([(True, known), (False, known)], None)


def test_a_thing_of_the_run_joins_with_what_holds_of_its_name_in_either_order(open_session):
    session = open_session()
    for cup in "cup 1", "cup 2":
        tell(session, f'(gameOn "{cup}" "bench 1")')
    parts = ["(gameOn ?x ?on)", there("(gameBelongsIn ?x ?home)")]
    queries = [f"(and {' '.join(order)})" for order in (parts, parts[::-1])]
    mirrors = [Mirror(session.queries, query) for query in queries]
    tell(session, there("(gameBelongsIn Game-Cup1 Game-Shelf)"))
    tell(session, '(gameOn "cup 3" "bench 1")')
    for query, mirror in zip(queries, mirrors, strict=True):
        assert [answer[read("?x")] for answer in session.queries.answer(read(query))] == [
            read(f"Game-Cup{n}") for n in (1, 2, 3)
        ]
        assert mirror.holds == set(ask(session.queries, query))


@pytest.mark.parametrize("symbol", ["Game-CremeBrulee", "Game-TShirt"])
def test_a_symbol_stands_for_the_games_own_spelling(open_session, symbol):
    session = open_session()
    names = {"Game-CremeBrulee": "crème brûlée", "Game-TShirt": "t-shirt"}
    tell(session, f'(gameOn "{names[symbol]}" bench)')
    tell(session, there(f"(gameBelongsIn {symbol} Game-Shelf)"))
    assert list(session.agent.context.knowledge.places(names[symbol], "belongs in")) == ["shelf"]


def test_a_query_about_one_game_is_refused_there(open_session):
    session = open_session()
    with pytest.raises(RequestError, match="gamePlan is about one game"):
        ask(session.queries, there("(gamePlan ?goal ?steps)"))
    with pytest.raises(RequestError, match="no fact"):
        tell(session, there("(gameBelongsIn ?thing Game-Shelf)"))
    assert ask(session.queries, there(there("?fact"))) == []


def test_what_play_shows_is_learnt_only_with_a_file_and_subscribers_hear_it(open_session, tmp_path):
    query = there("(gameUsuallyIn Game-Knife ?place)")
    plain = open_session("cooking")
    do(plain, "(gameRun)")
    assert ask(plain.queries, there("?fact")) == []
    session = open_session("cooking", knowledge=tmp_path / "k.db")
    mirror = Mirror(session.queries, query)
    do(session, "(gameRun)")
    tell(session, there("(gameUsuallyIn Game-Knife Game-Drawer)"))
    assert mirror.holds == set(ask(session.queries, query)) and len(mirror.holds) == 2
    sources = ask(session.queries, there("(gameSource (gameUsuallyIn Game-Knife ?place) ?step ?text)"))
    assert "shown by cooking, seed 1, step" in sources[0]
    assert len(Knowledge.read(tmp_path / "k.db").places("knife", "usually in")) == 2


def test_a_move_that_teaches_nothing_has_no_subscription_solved_again(open_session, tmp_path):
    session, changes = open_session(knowledge=tmp_path / "k.db"), []
    session.agent.context.knowledge.memory.listeners.append(changes.append)
    do(session, '(gameStep "look")', '(gameStep "xyzzy")')
    assert changes == []
