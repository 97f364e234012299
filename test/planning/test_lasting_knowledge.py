"""Knowledge across games: its file, what play adds to it, and what the planner makes of it."""

import json

import pytest
import textworld
from textworld.generator.game import Event, Quest

from envs.catalogue import open_game
from memory.index import Triplet
from memory.knowledge import BELONGS_IN, USUALLY_IN, Knowledge, Support, general_name
from memory.store import StoreError
from pythonian_agents import Player
from pythonian_agents.cli.assembly import Settings, open_agent
from pythonian_agents.cli.main import main

BOXES = ("chest", "locker", "crate", "trunk")
SEEK, TIDY = "Take the coin.", "Put everything where it belongs."


@pytest.fixture(scope="module")
def loft(tmp_path_factory):
    """The coin is in the last of four closed boxes, and earns the only point in the second."""
    options = textworld.GameOptions()
    options.seeds = 1
    maker = textworld.GameMaker(options)
    room, coin = maker.new_room("loft"), maker.new("o", "coin")
    boxes = [maker.new("c", name) for name in BOXES]
    for box in boxes:
        box.add_property("closed")
    room.add(*boxes)
    boxes[3].add(coin)
    maker.set_player(room)
    maker.quests.append(Quest([Event(conditions={maker.new_fact("in", coin, boxes[1])})]))
    game = maker.build()
    game.objective = TIDY
    path = tmp_path_factory.mktemp("loft") / "loft.json"
    game.save(str(path))
    return str(path)


def play(game, verb, knowledge=None, **settings):
    """The last word of each command that begins with the verb."""
    with open_agent(game, Settings(embedder="none", **settings), knowledge) as agent:
        commands = [step.episode.command for step in agent.play(50)]
    return [command.split()[-1] for command in commands if command.startswith(verb)]


def told(relation, place):
    knowledge = Knowledge()
    knowledge.tell(Triplet("coin", relation, place), "friend")
    return knowledge


def test_names_lose_their_numbers_and_punctuation():
    names = ["Apple 1", "apple (2)", "chef's T-shirt", "101", "?"]
    assert list(map(general_name, names)) == ["apple", "apple", "chefs t shirt", "101", "?"]


def test_a_second_game_goes_straight_to_what_the_first_showed(loft, tmp_path):
    file = tmp_path / "k.db"
    assert len(play(loft, "open", goal=SEEK)) > 1 and len(play(loft, "insert")) > 1
    with Knowledge.open(file) as knowledge:
        play(loft, "", knowledge)
    knowledge = Knowledge.read(file)
    assert knowledge.places("coin 7", USUALLY_IN) == {"trunk": Support(seen=1)}
    assert knowledge.places("coin", BELONGS_IN) == {"locker": Support(seen=1)}
    assert play(loft, "open", knowledge, goal=SEEK) == ["trunk"]
    assert play(loft, "insert", knowledge) == ["locker"]


@pytest.mark.parametrize("place", BOXES[:3])
def test_what_was_told_is_tried_first_and_yields_to_the_game(loft, place):
    opened = play(loft, "open", told(USUALLY_IN, place), goal=SEEK)
    assert (opened[0], opened[-1]) == (place, "trunk")
    tried = play(loft, "insert", told(BELONGS_IN, place))
    assert (tried[0], tried[-1], tried.count(place)) == (place, "locker", 1)


def test_what_was_told_outranks_what_other_games_showed(loft):
    knowledge = told(USUALLY_IN, "crate")
    for game in range(50):
        knowledge.learn([Triplet("coin", USUALLY_IN, "trunk")], f"game {game}")
    assert play(loft, "open", knowledge, goal=SEEK) == ["crate", "trunk"]


def test_a_point_for_following_an_order_teaches_no_home(loft, tmp_path):
    with Knowledge.open(tmp_path / "k.db") as knowledge:
        assert play(loft, "insert", knowledge, goal="Put the coin in the locker.") == ["locker"]
        assert knowledge.places("coin", BELONGS_IN) == {}


def test_a_player_learns_too_and_holds_the_file_until_it_is_closed(loft, tmp_path):
    game, file = open_game(loft), tmp_path / "k.db"
    with Player(embedder="none", knowledge=file) as player:
        seen = game.reset()
        while command := player.act(seen.text, seen.score, state=seen.state):
            seen = game.step(command)
        with pytest.raises(StoreError, match="in use by another writer"):
            Knowledge.open(file)
    game.close()
    with Knowledge.open(file) as knowledge:
        assert list(knowledge.places("coin", BELONGS_IN)) == ["locker"]


def test_eval_plays_with_the_file_leaves_it_alone_and_notices_a_change(loft, tmp_path, capsys):
    file = tmp_path / "k.db"

    def first_trial(place):
        with Knowledge.open(file) as knowledge:
            knowledge.untell(Triplet("coin", BELONGS_IN, "crate"))
            knowledge.tell(Triplet("coin", BELONGS_IN, place))
        before = file.read_bytes()
        options = f"--knowledge {file} --records {tmp_path}/r.jsonl --embedder none --workers 1 --json"
        assert main(["eval", loft, *options.split()]) == 0
        assert file.read_bytes() == before
        commands = json.loads(capsys.readouterr().out)["commands"]
        return next(command for command in commands if command.startswith("insert"))

    assert first_trial("crate") == "insert coin into crate"
    assert first_trial("locker") == "insert coin into locker"


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ("play grid --knowledge memory.db", "is the memory of 'grid'"),
        ("eval grid --knowledge memory.db", "is the memory of 'grid'"),
        ("play grid --memory k.db", "holds knowledge across games"),
        ("play grid --memory k.db --knowledge k.db", "name the same file"),
        ("eval grid --knowledge k.db --records k.db", "name the same file"),
        ("eval grid --report k.db", "would replace a file"),
        ("eval grid --knowledge missing.db", "missing.db can't be read"),
        ("play grid --knowledge notes.txt", "is not a Clew memory"),
    ],
)
def test_a_wrong_file_is_refused_and_left_as_it_was(tmp_path, monkeypatch, capsys, command, error):
    monkeypatch.chdir(tmp_path)
    assert main(["play", "grid", "--moves", "2", "--memory", "memory.db", "--knowledge", "k.db"]) == 0
    (tmp_path / "notes.txt").write_text("milk, eggs and bread\n" * 20)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(command.split()) == 2
    assert error in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
