"""Wordings that no small game shows, and text that no game should print."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from envs.interface import Observation
from memory.core import Memory
from pythonian_agents.domains.textworld import TextWorldReader
from pythonian_agents.world import marks

HALL = "-= Hall =-\nYou are in a hall.\n\n"


def after(opening, *moves):
    """Each move has a new reader, as after a resume."""
    memory = Memory()
    for command, text in (("", opening), *moves):
        with memory.episode(command, text):
            TextWorldReader(memory).read(command, Observation(text))
    return memory


@pytest.mark.parametrize(
    "listing",
    [
        "You are carrying: a hat, a box (open), inside which are a key and a coin"
        " and a tin (closed and locked).",
        "You are carrying:\na hat\n  a box (open)\n    a key\n    a coin\n  a tin (closed and locked)",
    ],
)
def test_a_nested_inventory(listing):
    beliefs = after(HALL, ("i", "You are carrying: a lamp."), ("i", listing)).beliefs
    assert beliefs.objects("player", "carries") == ["hat", "box", "tin"]
    assert beliefs.subjects("in", "box") == ["key", "coin"]
    assert set(beliefs.match(None, "is")) == {
        ("box", "is", "open"),
        ("tin", "is", "closed"),
        ("tin", "is", "locked"),
    }


def test_food_states_are_no_part_of_a_name_in_a_cooking_game():
    floor = HALL + "There is a raw potato and a sliced fried red onion on the floor."
    beliefs = after("Cook a meal!\n\n" + floor, ("cook potato", "You roasted the potato.")).beliefs
    assert beliefs.objects("red onion", "is") == ["sliced", "fried"]
    assert beliefs.objects("potato", "is") == ["roasted"]


@pytest.mark.parametrize(("objective", "name"), [("Cook!", "raw meat"), ("Hello.", "meat")])
def test_a_wrong_guess_at_a_name_is_mended_when_the_thing_is_handled(objective, name):
    opening = f"{objective}\n\n{HALL}There is a raw meat on the floor."
    memory = after(opening, ("take meat", f"You pick up the {name} from the ground."))
    assert memory.of_kind("item") == memory.beliefs.objects("player", "carries") == [name]


def test_titles_and_conjunctions_stay_within_names():
    memory = after(HALL + "There is a Dr. Pepper, some salt and vinegar and an R2-D2 on the floor.")
    assert [memory.words(name) for name in memory.of_kind("item")] == [
        "Dr. Pepper",
        "salt and vinegar",
        "R2-D2",
    ]


def test_chests_in_two_rooms_are_two_chests():
    attic = "-= Attic =-\nYou are in an attic.\n\nYou see a chest.\n\nThere is an exit to the south."
    memory = after(
        HALL + "You see a locked chest.",
        ("n", attic),
        ("open chest", "You open the dusty chest, revealing a rusty key."),
        ("l", attic.replace("chest.", "chest. The dusty chest contains a rusty key.")),
    )
    assert memory.of_kind("container") == ["chest", "dusty chest"]
    assert memory.beliefs.holds("chest", "is", "locked")
    assert set(memory.beliefs.match("dusty chest")) == {
        ("dusty chest", "at", "attic"),
        ("dusty chest", "is", "open"),
    }


def test_a_door_seen_from_both_sides_joins_its_rooms():
    memory = after(
        HALL + "There is a closed red door leading north.",
        (
            "e. n. w",
            "-= B =-\nB.\n\n-= C =-\nC.\n\n-= Attic =-\nA.\n\nThere is a closed red door leading south.",
        ),
    )
    assert memory.beliefs.holds("attic", "north of", "hall")
    assert memory.beliefs.holds("attic", "west of", "c")


def test_grouped_doors_get_their_direction_from_a_refusal():
    memory = after(
        HALL + "There are two closed doors, a gate and a hatch, here.",
        ("w", "You have to open the hatch first."),
    )
    assert memory.beliefs.objects("hall", "has door") == ["gate", "hatch"]
    assert memory.beliefs.holds("hall", "has west door", "hatch")


def test_capacity_is_counted_once_the_inventory_is_known():
    full = ("take pen", "You're carrying too many things already.")
    assert after(HALL, full).notes.value("player", marks.CAPACITY) is None
    memory = after(HALL, full, ("i", "You are carrying: a cup and a hat."), ("drop hat", "Dropped."))
    assert memory.notes.value("player", marks.CAPACITY) == "2"
    assert not memory.notes.holds("player", marks.MARKED, marks.FULL)


def test_an_implicit_take():
    memory = after(
        HALL + "There is a pear on the floor.", ("wave pear", "(first taking the pear)\nYou wave it.")
    )
    assert memory.beliefs.holds("player", "carries", "pear")


@pytest.mark.parametrize("start", ["You see ", "There is ", "The ", "You open the box, revealing ", "("])
@pytest.mark.parametrize("unit", [" on the ", " in the ", " contains ", "go north, ", ": A"])
def test_a_very_long_line_is_read(start, unit):
    line = start + unit * 4_000 + "."
    assert after(HALL + line, ("take box", line)).location == "hall"


PIECES = [
    *(
        "-= Hall =-\n",
        "-= Box =-\n",
        "\n",
        "\n\n",
        ". ",
        ".",
        " and ",
        ", ",
        " ",
        "the ",
        "a ",
        "(",
        ")",
        ": ",
    ),
    *(
        "box",
        "red box",
        "player",
        "hall",
        "pair of ",
        "raw ",
        "You see a ",
        "You see a closed ",
        " contains ",
    ),
    *("You take the ", " from the ", "You put the ", " into the ", "You open the ", ", revealing ", "Done."),
    *("You are carrying: ", ", inside which is ", "There is ", " on the floor.", " leading north."),
    *("You can't see any such thing.", "Which do you mean, ", "?", "You unlock the ", "Ingredients:\n"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
COMMANDS = st.sampled_from(["n", "l", "i", "take box", "put all in box", "x box. g", "box", "restart", ""])


@settings(max_examples=300)
@given(TEXTS, st.lists(st.tuples(COMMANDS, TEXTS), max_size=5))
def test_any_text_leaves_beliefs_coherent(opening, moves):
    assert_coherent(after(HALL + opening, *moves))


def test_a_completed_name_that_was_heard_before_has_one_place():
    attic = "-= Attic =-\nAn attic.\n\nYou see a bed. On the bed you see a hat."
    elsewhere = HALL + "You see a large bed. But the thing is empty."
    memory = after(elsewhere, ("n", attic), ("l", attic.replace("the bed", "the large bed")))
    assert_coherent(memory)
    assert memory.beliefs.objects("large bed", "at") == ["attic"]


def assert_coherent(memory):
    beliefs = memory.beliefs
    places = [
        (o, s) if r == "carries" else (s, o)
        for s, r, o in beliefs.match()
        if r in ("at", "in", "on", "carries")
    ]
    assert len(places) == len(dict(places))
    assert all(thing != holder for thing, holder in places)
    assert all(subject and object_ for subject, _, object_ in beliefs.match())
    assert not set(beliefs.subjects("is", "open")) & set(beliefs.subjects("is", "closed"))
