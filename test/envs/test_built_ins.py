import shutil
from contextlib import closing

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from envs.catalogue import open_game
from envs.generators.clean import vocabulary
from envs.interface import GameError
from envs.textworld_story import read_spec
from envs.tidiness import tidiness_of


@settings(max_examples=40)
@given(st.integers(1, 2**31 - 1), st.integers(2, 200))
def test_every_grid_is_connected_and_can_be_won(seed, size):
    grid = open_game("grid", seed, size)
    truth = grid.truth()
    passages = nx.DiGraph(edge[:2] for edge in truth.facts.edges if edge[2].endswith(" of"))
    assert len(passages) == size and nx.is_strongly_connected(passages)
    assert [grid.step(command).state for command in truth.walkthrough][-2:] == ["playing", "won"]


def test_a_grids_thing_scores_once_and_a_wall_stops_the_player():
    grid = open_game("grid")
    opening, truth = grid.reset(), grid.truth()
    wall = next(
        way for way in ("up", "down", "left", "right") if f"go {way}" not in truth.admissible_commands
    )
    assert (grid.step(wall).text, grid.step("look").heading) == ("You can't go that way.", opening.heading)
    take = next(command for command in truth.walkthrough if grid.step(command).score)
    thing = take.removeprefix("take ")
    assert thing in opening.text and thing in grid.step("inventory").text
    assert thing in grid.step(f"drop the {thing}").text and thing in grid.step("look").text
    assert grid.step(take).score == 1


def names_in(rooms):
    furniture = [piece for pieces in rooms.values() for piece in pieces]
    return [piece.name for piece in furniture] + [thing for piece in furniture for thing in piece.things]


def test_odd_and_even_seeds_of_clean_share_no_name():
    odd, even = vocabulary(1), vocabulary(2)
    assert {*odd, *names_in(odd)}.isdisjoint({*even, *names_in(even)})


@pytest.mark.parametrize("seed", [1, 2])
def test_no_name_in_clean_could_be_taken_for_another(seed):
    names = [set(name.split()) for name in names_in(vocabulary(seed))]
    assert [name for name in names if sum(name <= other for other in names) > 1] == []


@pytest.fixture(scope="module")
def clean():
    with closing(open_game("clean")) as game:
        yield game


def test_clean_scores_things_put_right_less_other_things_moved(clean):
    metadata, tidiness = read_spec(clean.spec)["metadata"], tidiness_of(clean)
    walkthrough = metadata["walkthrough"]
    assert tidiness.scores(walkthrough)[-1] == tidiness.max_score == len(metadata["answers"]) == 6

    facts = read_spec(clean.spec)["world"]
    names = {key: info["name"] for key, info in read_spec(clean.spec)["infos"]}
    holders = {
        names[fact["arguments"][0]["name"]]: fact["arguments"][-1]["name"]
        for fact in facts
        if fact["name"] == "on"
    }
    thing = next(name for name in holders if name in clean.reset().text and name not in metadata["answers"])
    commands = [
        f"take {thing}",
        None,
        f"put {thing} on {names[holders[thing]]}",
        f"look. take {thing}",
        "restart",
    ]
    assert tidiness.scores(commands) == [0, -1, -1, 0, -1, 0]


@pytest.mark.parametrize(
    ("encoding", "heading"), [("utf-8", ""), ("utf-8-sig", ""), ("utf-16", "Thing\tPlace\n")]
)
def test_answers_are_read_however_they_were_saved(tmp_path, clean, encoding, heading):
    metadata = read_spec(clean.spec)["metadata"]
    rows = "".join(f'"{thing.title()}"\t{place} \t\n' for thing, place in metadata["answers"].items())
    (tmp_path / "house.answers.tsv").write_text(heading + rows + "\n", encoding=encoding, newline="\r\n")
    with closing(open_game(str(shutil.copy(clean.story, tmp_path / "house.z8")))) as game:
        assert tidiness_of(game).scores(metadata["walkthrough"])[-1] == 6
        (tmp_path / "house.answers.tsv").write_text(rows + "unicorn\tstable\n")
        with pytest.raises(GameError, match="unicorn"):
            tidiness_of(game)
