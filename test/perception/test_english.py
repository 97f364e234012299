"""The parser, names and states that every reader shares."""

import pytest

from memory.core import Memory
from pythonian_agents.english.commands import CommandParser, parse
from pythonian_agents.english.kinds import is_key
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import sentences
from pythonian_agents.english.traits import traits
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.names import could_mean, in_view


@pytest.mark.parametrize(
    ("name", "noun"),
    [
        ("key 2", "key"),
        ("key no. 2", "key"),
        ("box (2)", "box"),
        ("type A safe", "safe"),
        ("door b", "door"),
        ("old chest of drawers", "chest"),
        ("pair of boots", "boots"),
        ("letter from home", "letter"),
        ("trap-door", "door"),
    ],
)
def test_the_head_noun(name, noun):
    assert head(name) == noun


@pytest.mark.parametrize("name", ["key 2", "latchkey", "access card", "monkey", "key ring", "turkey"])
def test_the_planner_and_the_explorer_agree_on_keys(name):
    assert is_key(name) == ("key" in traits(name)) == (name in ("key 2", "latchkey", "access card"))


def test_a_title_ends_no_sentence():
    assert sentences("Dr. No is here. Run!\nNow.") == ["Dr. No is here.", "Run!", "Now."]


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("pick the lamp up", ("take", "lamp", "", "")),
        ("switch lamp off", ("turn off", "lamp", "", "")),
        ("look under the bed", ("look under", "bed", "", "")),
        ("take key a", ("take", "key a", "", "")),
    ],
)
def test_particles_and_articles(typed, parts):
    assert parse(typed) == parts


def test_a_domain_adds_verbs_and_limits_prepositions():
    parser = CommandParser({"pull": "yank, tug at"}, {"take": "from"})
    assert parser.parse_chain("tug at the lever, n then get jack in the box, rope from shelf") == [
        ("pull", "lever", "", ""),
        ("n", "", "", ""),
        ("take", "jack in box and rope", "from", "shelf"),
    ]


@pytest.fixture
def writer():
    writer = BeliefWriter(Memory(), exclusive=[("wet", "dry")])
    writer.enter(writer.name("Key Room", "room"))
    for words in "brass key", "iron key", "key ring", "fridge", "box", "box":
        writer.see_at(writer.introduce(words, "item"), "at", writer.here)
    return writer


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("the Brass Key", ["brass key"]),
        ("key", ["brass key", "iron key"]),
        ("iron one", ["iron key"]),
        ("brass", ["brass key"]),
        ("refrigerator", ["fridge"]),
        ("boxes", ["box", "box (2)"]),
        ("box (2)", ["box (2)"]),
        ("golden key", []),
        ("", []),
    ],
)
def test_all_that_words_could_mean(writer, words, names):
    assert could_mean(writer.memory, words) == names


def test_a_restart_undoes_what_the_player_did_under_any_name(writer):
    writer.see_state("box", "dry")
    writer.move("iron key", "in", "box")
    writer.change("box", "wet")
    writer.use_up("fridge")
    assert writer.beliefs.objects("box", "is") == ["wet"]
    assert "iron key" in in_view(writer.memory)
    assert "fridge" not in in_view(writer.memory)
    tin = writer.rename("box", "tin box")
    writer.restart()
    assert writer.beliefs.objects(tin, "is") == ["dry"]
    assert {"iron key", "fridge", tin} <= set(writer.beliefs.subjects("at", "key room"))
