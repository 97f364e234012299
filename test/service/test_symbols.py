import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory.core import Memory
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import Symbol, read, write
from pythonian_agents.service.symbolic_memory import SymbolicMemory


def knowing(*words):
    memory = Memory()
    symbolic = SymbolicMemory(memory)
    with memory.episode("", "opening"):
        names = [memory.name(each) for each in words]
    return symbolic, names


@pytest.mark.parametrize(
    ("words", "symbol"),
    [
        ("red apple", "Game-RedApple"),
        ("Chef's knife", "Game-ChefsKnife"),
        ("crème brûlée", "Game-CremeBrulee"),
        ("type 1 key", "Game-Type1Key"),
        ("剣", "Game-Jian"),
        ("Ржавый меч", "Game-RzhavyyMech"),
        ("Straße", "Game-Strasse"),
        ("???", "Game-Thing"),
        ("north", "Game-North"),
        ("won", "Game-Won-2"),
    ],
)
def test_a_name_gets_its_symbol(words, symbol):
    symbolic, [name] = knowing(words)
    assert symbolic.things.symbols[name] == Symbol(symbol)


@pytest.mark.parametrize("text", ["Game-RedApple", "GAME-REDAPPLE", '"Red  Apple"', "red-apple", "RED-APPLE"])
def test_each_spelling_finds_the_thing(text):
    symbolic, _ = knowing("red apple")
    assert symbolic.things.name(read(text)) == "red apple"


def test_a_taken_symbol_is_numbered_in_order_of_first_sight():
    symbolic, names = knowing("red apple", "red-apple", "redapple")
    symbols = [str(symbolic.things.symbols[name]) for name in names]
    assert symbols == ["Game-RedApple", "Game-RedApple-2", "Game-Redapple-3"]


def test_an_ambiguous_string_lists_the_symbols():
    symbolic, _ = knowing("Maze")
    with symbolic.memory.transaction():
        symbolic.memory.namesake("Maze")
    with pytest.raises(RequestError, match="Game-Maze, Game-Maze-2"):
        symbolic.things.name("maze")
    assert symbolic.things.name(Symbol("game-maze-2")) == "maze (2)"


def test_a_relation_never_takes_the_name_of_a_query():
    symbolic, _ = knowing()
    with symbolic.memory.transaction():
        symbolic.memory.beliefs.add("wizard", "plan", "escape")
    assert symbolic.relations.symbols["plan"] == Symbol("gamePlan-2")


@given(st.lists(st.text("aAb2 -'(é剣|\"", min_size=1, max_size=6) | st.text(min_size=1), max_size=12))
def test_symbols_are_plain_distinct_and_lead_back(words):
    symbolic, _ = knowing(*words)
    table = symbolic.things
    assert len({symbol.lower() for symbol in table.symbols.values()}) == len(table.symbols)
    for name, symbol in table.symbols.items():
        assert re.fullmatch(r"Game-[A-Za-z0-9]+(-\d+)?", write(symbol))
        assert table.name(Symbol(symbol.upper())) == name
    assert SymbolicMemory(symbolic.memory).things.symbols == table.symbols


def test_clashing_names_are_numbered_past_those_that_are_taken():
    symbolic, names = knowing("!", "thing (3)", "?", "!!", "??")
    assert [symbolic.things.symbols[name][10:] for name in names] == ["", "-3", "-2", "-4", "-5"]


def test_fewer_words_find_a_thing_when_they_can_mean_nothing_else():
    things = knowing("elvish sword", "sword case", "tin key", "brass key", "old lamp", "lamp")[0].things
    found = [things.name(read(text)) for text in ('"sword"', "sword", '"lamp"', '"elvish"', "Game-Sword")]
    assert found == ["elvish sword", "elvish sword", "lamp", None, None]
    with pytest.raises(RequestError, match="could be Game-TinKey, Game-BrassKey"):
        things.name("key")
    assert things.words("sword", in_full=True) == "sword"


def test_a_new_symbol_keeps_a_letter_with_an_accent():
    assert knowing()[0].things.words(Symbol("Game-CaféTable")) == "cafe table"
