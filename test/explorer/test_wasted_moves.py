"""Moves that the explorer can tell will come to nothing, after a written transcript."""

import pytest

from envs.interface import RESTART
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.signs_of_ways import ways_implied
from test.explorer.test_next_command import SETTLED, ideas_after
from test.perception.transcripts import STUDY, remember

DEATH = "The roof falls in.\n\n*** You have died ***"


def experience_after(*moves):
    return Experience.of(remember(STUDY, *SETTLED, *moves))


@pytest.mark.parametrize(
    ("scene", "ways"),
    [
        ("Gallery\nThis is the north end of a long gallery.", {"south"}),
        ("Landing\nA staircase winds past.", {"up", "down"}),
        ("Gallery\nA long gallery. A bust is at the north end.", set()),
    ],
)
def test_reads_the_ways_that_a_scene_implies(scene, ways):
    assert ways_implied(scene) == ways


def test_leaves_one_end_of_a_hall_towards_the_other():
    assert ideas_after(("west", "Gallery\nThis is the north end of a long gallery."))[0] == "south"


def test_a_closer_look_can_point_to_a_way():
    clues = experience_after(("examine rug", "Muddy footprints on it lead east.")).clues
    assert "east" in clues.signs_of_ways["study"]


def test_does_not_take_what_take_all_found_fixed():
    assert "take rug" in ideas_after(("take all", "tin box: Taken."))
    assert "take rug" not in ideas_after(("take all", "tin box: Taken.\nfaded rug: That's hardly portable."))


def test_a_refusal_from_the_library_is_no_lead_even_the_first_time():
    assert not experience_after(("open rug", "That's not something you can open.")).leads["study"]
    assert experience_after(("open rug", "You can't unroll it with bare hands.")).leads["study"]


def test_keeps_no_suggestion_with_a_pronoun():
    assert "open it" not in ideas_after(("search box", "You'll have to open it first."))


def test_counts_the_inventories_that_showed_nothing_new():
    assert experience_after(SETTLED[1], SETTLED[1]).life.idle_inventories == 2
    assert (
        experience_after(SETTLED[1], ("inventory", "You are carrying:\n  a bun")).life.idle_inventories == 0
    )


def test_blames_a_deed_that_kills_twice_in_words_first_heard_elsewhere():
    again = (RESTART, STUDY), ("north", "Hall\nA bare hall."), ("jump", DEATH)
    assert experience_after(("shout", DEATH), *again).dangers.deaths("hall", "jump") == 0
    assert experience_after(("shout", DEATH), *again, *again).dangers.deaths("hall", "jump") == 1


def test_is_slow_to_try_what_killed_in_another_room():
    hall = "north", "Hall\nA bare hall.\n\nYou can see a lever here."
    attic = (RESTART, STUDY), ("up", "Attic\nA bare attic.\n\nYou can see a lever here.")
    harmless, deadly = (ideas_after(hall, (command, DEATH), *attic) for command in ("jump", "pull lever"))
    assert deadly.index("pull lever") > harmless.index("pull lever")
