"""Which of a model's facts are believed, and under what names."""

import json
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory import atlas
from memory.core import Memory
from memory.index import Triplet
from pythonian_agents.language.consultant import Consultant
from pythonian_agents.language.model import Reply
from pythonian_agents.language.options import ModelOptions
from pythonian_agents.language.prompting import BUDGETS, Prompts
from pythonian_agents.policies.llm.reading import focus, read_latest

TEXT = (
    "Kitchen. A closed fridge, an open chest, a red apple and a yellow apple on a table, "
    "a brass lamp, a rusty key, a note, a troll, alive or dead, and coins. Ways lead north and east."
)
FIRM = {
    ("player", "at", "kitchen"),
    ("fridge", "at", "kitchen"),
    ("fridge", "is", "closed"),
    ("table", "at", "kitchen"),
    ("red apple", "on", "table"),
    ("yellow apple", "on", "table"),
    ("player", "carries", "brass lamp"),
}
TOLD = ("rusty key", "unlocks", "chest")


class Reciting:
    name = "reciting"

    def __init__(self, answer):
        self.answer = answer

    def complete(self, request, stop):
        return Reply(json.dumps(self.answer), 1, 1)


def kitchen():
    memory = Memory()
    with memory.episode("", TEXT):
        memory.set_kind("kitchen", "room")
        for fact in sorted(FIRM):
            memory.beliefs.add(*fact)
    with memory.transaction("told", "companion"):
        memory.beliefs.add(*TOLD)
    return memory


def read(memory, facts=(), **rest):
    """What the model's reading of one more look leaves believed, beside what others said."""
    with memory.episode("look", TEXT):
        pass
    read_latest(memory, Consultant(Reciting({"facts": facts, **rest}), ModelOptions(), memory, Event()))
    return set(memory.beliefs.match()) - FIRM - {TOLD}


@pytest.mark.parametrize(
    ("stated", "believed"),
    [
        (["The Lamp", "is", "Brass"], ("brass lamp", "is", "brass")),
        (["big fridge", "contains", "a note"], ("note", "in", "fridge")),
        (["troll", "is located in", "Kitchen"], ("troll", "at", "kitchen")),
        (["you", "has", "coins"], ("player", "carries", "coins")),
        (["note", "on_top_of", "tables"], ("note", "on", "table")),
        (["apple", "tempts", "troll"], ("apple", "tempts", "troll")),
        (["kitchen", "has exit", "north"], ("kitchen", "has exit", "north")),
        ({"subject": "troll", "relation": "guards", "object": "chest"}, ("troll", "guards", "chest")),
    ],
)
def test_names_and_relations_are_merged(stated, believed):
    memory = kitchen()
    assert read(memory, [["malformed"], stated]) == {believed}
    assert memory.beliefs.sources(Triplet(*believed)) == [(1, "model", "")]


@pytest.mark.parametrize(
    "stated",
    [
        ["fridge", "is", "open"],
        ["red apple", "in", "fridge"],
        ["player", "carries", "red apple"],
        ["player", "in", "chest"],
        ["lamp", "on", "table"],
        ["note", "unlocks", "chest"],
        ["chest", "is north of", "kitchen"],
        ["kitchen", "has exit", "west"],
        ["kitchen", "in", "chest"],
        ["subject", "relation", "object"],
        ["dragon", "at", "kitchen"],
        ["", "is", "open"],
        ["troll", "says", "note " * 30],
    ],
)
def test_what_contradicts_a_better_source_or_is_invented_is_left_out(stated):
    assert read(kitchen(), [stated]) == set()


def test_the_model_keeps_its_own_beliefs_up_to_date():
    memory = kitchen()
    read(memory, [["troll", "is", "alive"], ["coins", "in", "chest"], ["troll", "guards", "chest"]])
    believed = read(
        memory, [["troll", "is", "dead"], ["coins", "on", "table"]], outdated=[["Troll", "guards", "chest"]]
    )
    assert believed == {("troll", "is", "dead"), ("coins", "on", "table")}
    assert memory.beliefs.as_of(1).holds("troll", "guards", "chest")


def test_what_a_companion_untold_or_the_game_used_up_stays_gone():
    memory, facts = kitchen(), [["troll", "guards", "chest"], ["red apple", "in", "chest"]]
    read(memory, facts)
    with memory.transaction("told", "companion"):
        memory.beliefs.retract("troll")
    with memory.transaction():
        memory.move("red apple", None)
    assert read(memory, facts) == set()


def test_the_focus_is_merged_and_ordered():
    memory = kitchen()
    read(memory, focus={"note": 1, "The lamp": 3, "troll": "very"})
    assert list(focus(memory).items()) == [("brass lamp", 3), ("note", 1)]


THINGS = st.sampled_from(
    ["you", "kitchen", "fridge", "chest", "red apple", "lamp", "note", "key", "open", "north"]
)
RELATIONS = st.sampled_from(
    ["at", "in", "on", "carries", "is", "contains", "unlocks", "north of", "has exit"]
)
FACTS = st.lists(st.tuples(THINGS, RELATIONS, THINGS), max_size=8)


@settings(max_examples=40)
@given(st.lists(st.tuples(FACTS, FACTS), max_size=3))
def test_no_reading_disturbs_what_the_game_or_a_companion_said(readings):
    memory, firm = kitchen(), [*FIRM, TOLD]
    for facts, outdated in readings:
        read(memory, facts, outdated=outdated + firm)
    beliefs = memory.beliefs
    assert all(beliefs.holds(*fact) for fact in firm)
    assert (memory.location, atlas.holder(beliefs, "red apple")) == ("kitchen", "table")
    assert not beliefs.holds("fridge", "is", "open")
    assert not atlas.passages(beliefs, "kitchen")


@given(st.sampled_from(list(BUDGETS)), st.text(), st.integers(0, 300), st.booleans())
def test_no_text_makes_a_prompt_outgrow_its_budget(name, text, times, as_items):
    prompts, field = Prompts(), [text] * times if as_items else text * times
    empty, full = (prompts.fill(name, dict.fromkeys(BUDGETS[name], value)) for value in ("", field))
    assert len(json.dumps(full)) <= len(json.dumps(empty)) + sum(BUDGETS[name].values())
