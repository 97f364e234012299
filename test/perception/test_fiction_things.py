"""The things that the reader of fiction believes in after a written transcript."""

from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from envs.interface import Observation
from memory import atlas
from memory.episodes import Episode
from pythonian_agents.domains.fiction import ProseReader
from test.perception.transcripts import COMMANDS, FRAGMENTS, STUDY, after, remember


def test_a_guessed_noun_is_believed_only_once_the_parser_finds_it():
    memory = remember(STUDY, ("examine boards", "You can't see any such thing."))
    assert memory.beliefs.subjects("at", "study") == ["player", "tin box"]
    memory = remember(STUDY, ("examine rug", "Moths have been at it."))
    assert memory.beliefs.holds("faded rug", "at", "study")


def test_reads_containers_and_inventories_in_both_styles():
    memory = remember(
        STUDY,
        ("open box", "Opening the tin box reveals a stamp, and a pen."),
        ("take all", "tin box: It is securely anchored.\nquill: Taken."),
        (
            "i",
            "You are carrying:\n  A quill\n  A jar\n  The jar contains:\n    A moth\n"
            "  a lamp (providing light)",
        ),
    )
    beliefs = memory.beliefs
    assert beliefs.subjects("in", "tin box") == ["stamp", "pen"]
    assert beliefs.objects("tin box", "is") == ["open"]
    assert beliefs.objects("player", "carries") == ["quill", "jar", "lamp"]
    assert beliefs.holds("moth", "in", "jar")
    assert beliefs.holds("lamp", "is", "lit")


def test_a_quoted_name_hides_none_of_the_prose_and_speech_all():
    text = 'Shed\nIt leaks.\nA tin, labelled "Tea", sits here.\n'
    text += 'On a shelf is a brass key. "A sword lies here," says Al.'
    assert remember(text).beliefs.subjects("at", "shed") == ["player", "tin", "brass key"]


def test_a_vehicle_comes_along_with_what_it_holds():
    afloat = "Weir, in the punt\nWhite water.\nThe punt contains:\n  An oar"
    memory = remember(
        "Jetty\nWet boards.\nThere is a punt here.\nThe punt contains:\n  An oar", ("east", afloat)
    )
    assert memory.of_kind("container") + memory.of_kind("item") == ["punt", "oar"]
    assert atlas.room_of(memory.beliefs, "oar") == "weir"


GLANCED = [
    *FRAGMENTS,
    *("A tin lamp lies on the rug.", "There is a lamp here.", "You see nothing special about the tin box."),
    *("You are carrying a box, two lamps and a tin lamp.", "Study, in the box", "It is dented.", "  a box"),
]


glanced = st.lists(st.sampled_from(GLANCED) | st.text(max_size=9), max_size=5).map("\n".join)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(COMMANDS), glanced, st.lists(glanced, min_size=1)), max_size=8))
def test_any_glances_leave_each_thing_in_one_place_and_a_merged_one_in_none(moves):
    memory = remember(STUDY)
    for command, text, shown in moves:
        reader, replies = ProseReader(memory), cycle(shown)
        glances = reader.glances(Observation(text), lambda commands, r=replies: [next(r) for _ in commands])
        with memory.transaction(move=True):
            reader.read(command, Observation(text, glances=glances))
            memory.episodes.append(Episode(len(memory.episodes), command, text, glances=glances))
    placed = [thing for fact in memory.beliefs.match() if (thing := atlas.placed(fact))]
    assert len(placed) == len(set(placed))
    assert not any(memory.beliefs.match(thing, "same as") for thing in placed)


def test_a_thing_spoken_of_in_passing_lasts_only_if_the_parser_finds_it():
    glimpse, leave = ("wait", "A spoon glints for a moment."), ("north", "Attic\nDust.")
    assert after(glimpse).holds("spoon", "at", "study")
    assert not after(glimpse, leave).match("spoon", "at")
    assert after(glimpse, ("examine spoon", "It is bent."), leave).holds("spoon", "at", "study")


def test_a_lost_thing_keeps_its_name_when_it_turns_up_under_a_shorter_one():
    memory = remember(
        "Hall\nBare.\nA notched cutlass lies here.",
        ("take cutlass", "Taken."),
        ("wait", "A monkey snatches the cutlass."),
        ("north", "Attic\nDust.\nThere is a cutlass here."),
    )
    assert memory.beliefs.subjects("at", "attic") == ["player", "notched cutlass"]


@pytest.mark.parametrize(
    ("line", "things"),
    [
        ("You can see two keys (a red key and a blue key) here.", ["red key", "blue key"]),
        ("There is a dark, narrow box here.", ["dark narrow box"]),
        ("There is a priceless (or so they say) stuffed owl here.", ["priceless stuffed owl"]),
        ("The spoils reappear:\n  A cup\n  A crown", ["cup", "crown"]),
    ],
)
def test_reads_a_list_however_it_is_laid_out(line, things):
    assert remember(f"Hall\nBare.\n{line}").beliefs.subjects("at", "hall") == ["player", *things]


def test_a_thing_that_the_story_has_moved_keeps_its_name():
    shown = "Hall\nBare.\nYou can see a glass amulet here."
    memory = remember(shown, ("down", "Cellar\nDamp.\nYou can see a glass amulet here."))
    assert memory.of_kind("item") == ["glass amulet"]
    assert memory.beliefs.holds("glass amulet", "at", "cellar")


def test_a_thing_that_was_put_down_may_be_worded_anew():
    moves = (
        ("take cup", "Taken."),
        ("drop cup", "Dropped."),
        ("look", "Hall\nBare.\nThere is a dented cup here."),
    )
    assert remember("Hall\nBare.\nOn the floor is a pewter cup.", *moves).of_kind("item") == ["pewter cup"]


def test_an_unknown_noun_is_a_thing_if_a_sentence_of_its_own_places_it():
    assert after(("examine box", "A shim is wedged behind the lid.")).holds("shim", "at", "study")


@pytest.mark.parametrize(
    "reply", ["(See the leaflet in the package.)", "You should get off the ladder first."]
)
def test_two_things_are_not_one_because_a_reply_that_describes_neither_is_given_for_both(reply):
    memory = remember(STUDY, ("examine rug", reply), ("examine box", reply))
    assert memory.beliefs.subjects("at", "study") == ["player", "tin box", "faded rug"]


def test_a_listed_thing_with_another_holds_it():
    beliefs = after(("i", "You are carrying:\n  A locket, with a tiny portrait"))
    assert beliefs.holds("tiny portrait", "in", "locket")
