"""The rooms and exits that the reader of fiction believes in after a written transcript."""

import pytest

from envs.interface import Observation
from memory import atlas
from memory.core import Memory
from memory.episodes import Episode
from pythonian_agents.domains.fiction import ProseReader
from pythonian_agents.domains.fiction.scenes import ways_mentioned
from test.perception.transcripts import STUDY, after, remember


def test_finds_the_ways_that_prose_names():
    assert ways_mentioned("Doors lead north-east and west; stairs go down.") == ["northeast", "west", "down"]
    assert ways_mentioned("The windows are boarded up.") == []


def test_a_named_exit_is_unexplored_until_it_is_taken_or_refused():
    assert atlas.unexplored_exits(remember(STUDY).beliefs) == [("study", "north")]
    memory = remember(STUDY, ("n", "You can't go that way."))
    assert memory.episodes[-1].failed
    assert atlas.unexplored_exits(memory.beliefs) == []


def test_a_score_notice_names_no_exit():
    memory = remember("Study\nA way leads north.\n\n[Your score has just gone up by one point.]")
    assert memory.beliefs.objects("study", "has exit") == ["north"]


def test_learns_of_a_door_from_a_refused_move():
    memory = remember(STUDY, ("north", "The iron gate is closed."), ("open gate", "It seems to be locked."))
    assert atlas.door(memory.beliefs, "study", "north") == "iron gate"
    assert memory.beliefs.holds("iron gate", "is", "locked")


def test_a_sign_is_no_room():
    memory = remember(STUDY, ("read box", "Best Assam Tea\nKeep in a dry place."))
    assert memory.of_kind("room") == ["study"]


def test_a_corridor_of_identical_rooms_is_mapped_room_by_room():
    corridor = "Corridor\nThe corridor runs north and south."
    walk = ["north", "north", "north", "south", "south"]
    memory = remember(STUDY, *((way, corridor) for way in walk))
    assert memory.of_kind("room") == ["study", "corridor", "corridor (2)", "corridor (3)"]
    assert memory.location == "corridor"


@pytest.mark.parametrize("things", ["", "There is a tin box here.", "A candle gutters on the sill."])
def test_a_room_is_known_again_when_its_description_is_left_out(things):
    memory = remember(STUDY, ("north", "Attic\nDust."), ("south", f"Study\n{things}"))
    assert memory.location == "study"


def test_follows_a_game_that_prints_no_headings():
    wood, field = "I'm in a wood. Exits: north.", "I'm in a field. Exits: south."
    memory = remember("Welcome!", ("look", wood), ("north", field), ("east", "I can't go that way."))
    assert atlas.passages(memory.beliefs, "wood") == [("wood", "north", "field")]
    assert memory.location == "field"


def test_a_heading_keeps_the_games_words_but_not_its_frame():
    assert remember("<< Chief's Office >>\nPapers.").words("chief's office") == "Chief's Office"


@pytest.mark.parametrize(
    ("description", "exits"),
    [
        ("You are on the south edge of a chasm. A passage leads north.", ["north"]),
        ("You are at the west end of an east-west hall.", ["east"]),
        ("The sea lies to the north, and a road runs east. On the west wall is a map.", ["east"]),
        ("There is a door in the west wall. Rubble blocks the way south.", ["west"]),
    ],
)
def test_only_a_way_out_is_an_exit(description, exits):
    assert remember(f"Ledge\n{description}").beliefs.objects("ledge", "has exit") == exits


def test_a_room_with_no_heading_is_known_by_its_short_form():
    garden = "You are in a garden of exotic vegetables. There are paths to the\nnorth and east."
    fork = "The passage forks here, leading south and northwest."
    memory = remember(garden, ("north", fork), ("south", "You are in the vegetable garden."))
    assert memory.of_kind("room") == ["garden of exotic vegetables", "passage"]
    assert memory.location == "garden of exotic vegetables"


def test_a_room_is_known_again_after_its_description_has_changed():
    flooded = "Study\nBrown water swirls about your knees."
    assert remember(STUDY, ("north", "Attic\nDust."), ("south", flooded)).location == "study"


def test_a_trap_door_is_found_and_a_ramp_that_cannot_be_climbed_is_no_exit():
    moved = "move rug", "The rug slides aside, revealing the dusty cover of a closed trap door."
    assert after(moved).holds("trap door", "is", "closed")
    cellar = "Cellar\nA passage leads north. On the west is the bottom of a ramp which is unclimbable."
    assert remember(cellar).beliefs.objects("cellar", "has exit") == ["north"]


def test_a_room_that_is_only_likened_to_a_maze_is_known_by_the_way_back():
    stacks = "Stacks\nYou are in a maze of shelves, all alike."
    memory = remember(STUDY, ("north", stacks), ("east", "Attic\nDust."), ("west", "Stacks\n"))
    assert memory.of_kind("room") == ["study", "stacks", "attic"]


def test_a_way_that_is_no_direction_leads_back_to_the_neighbour_of_that_name():
    memory = remember(STUDY, ("north", "Attic\nDust."), ("leave", "Study\nA moth flies in your face."))
    assert memory.location == "study"


def test_a_room_is_the_same_after_its_window_has_been_opened():
    porch = "Porch\nA bare stone porch with a bench and, above the bench, a small window which is {}."
    walk = ("east", porch.format("ajar")), ("north", "Attic\nDust."), ("east", porch.format("open"))
    assert remember(STUDY, *walk).location == "porch"


def test_a_maze_room_that_comes_with_no_description_has_been_seen_before():
    maze = "Maze\nTwisty passages, all alike."
    memory = remember(STUDY, ("north", maze), ("east", maze), ("north", "Maze\n"))
    assert memory.location == "maze"


@pytest.mark.parametrize("heading", ["Study", "9:15 pm"])
def test_the_status_line_alone_moves_nobody(heading):
    memory = Memory()
    moves = (
        ("", STUDY, "Study"),
        ("north", "Attic\nDust.", "Attic"),
        ("sleep", "You doze.", heading),
    )
    for step, (command, text, status) in enumerate(moves):
        with memory.transaction(move=True):
            ProseReader(memory).read(command, Observation(text, heading=status))
            memory.episodes.append(Episode(step, command, text, heading=status))
    assert memory.location == "attic"
