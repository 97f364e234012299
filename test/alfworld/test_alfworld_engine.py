"""ALFWorld's engine, on games that the tests write."""

import json
import os
import sys
from contextlib import closing
from pathlib import Path

import pytest

from envs import check_world
from envs.catalogue import open_game
from envs.interface import GameError
from pythonian_agents.cli.assembly import Assembly, Settings
from pythonian_agents.service.session import Session
from test.alfworld.games import placing, write_game
from test.cli.test_commands import clew
from test.service.talk import ask, do


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "egg.tw-pddl", "put a hot egg in desk", placing("Egg", "Desk", "hot"))


def test_it_keeps_the_contract(game):
    check_world(game)


def test_the_walkthrough_wins_and_the_truth_follows_it(game):
    with closing(open_game(game)) as world:
        assert world.reset().text.endswith("Your task is to: put a hot egg in desk.")
        assert world.step("xyzzy").text == "Nothing happens."
        assert world.truth().facts.has_edge("egg 1", "fridge 1", "in")
        for command in world.truth().walkthrough:
            assert command in world.truth().admissible_commands
            seen = world.step(command)
        assert (seen.state, seen.score) == ("won", world.max_score)
        facts = set(world.truth().facts.edges(keys=True))
    assert {("egg 1", "desk 1", "on"), ("egg 1", "hot", "is"), ("player", "desk 1", "faces")} <= facts


def test_eval_plays_a_folder_and_leaves_the_home_folder_alone(game, tmp_path):
    home, table = tmp_path / "home", tmp_path / "table.csv"
    home.mkdir()
    arguments = "eval", str(tmp_path), "--embedder", "none", "--table", str(table)
    assert clew(*arguments, env=os.environ | {"HOME": str(home)}).returncode == 0
    assert table.read_text().splitlines()[1].split(",")[2:4] == ["1", "1"]
    assert not list(home.rglob("alfworld"))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [(None, "no such file; .*alfworld-download"), ("", "which is JSON"), ("[]", "it has no pddl_domain")],
)
def test_a_file_that_is_no_game_gets_one_line(tmp_path, text, complaint):
    path = tmp_path / "game.tw-pddl"
    if text is not None:
        path.write_text(text)
    with pytest.raises(GameError, match=f"game.tw-pddl: .*{complaint}"):
        open_game(str(path))


@pytest.mark.parametrize(
    ("part", "good", "bad", "complaint"),
    [
        ("pddl_problem", "(:goal", "((:goal", "Missing '\\)'"),
        ("grammar", "{r.name}", "{len(r.name)}", "Unsupported grammar expression"),
    ],
)
def test_damaged_rules_and_code_in_the_grammar_are_refused(game, part, good, bad, complaint):
    parts = json.loads(Path(game).read_text())
    Path(game).write_text(json.dumps(parts | {part: parts[part].replace(good, bad)}))
    with pytest.raises(GameError, match=f"egg.tw-pddl: .*{complaint}"):
        open_game(game)


def test_a_missing_extra_says_how_to_get_it(tmp_path, monkeypatch):
    path = tmp_path / "game.tw-pddl"
    path.write_text(json.dumps(dict.fromkeys(("pddl_domain", "grammar", "pddl_problem"), "")))
    monkeypatch.setitem(sys.modules, "alfworld", None)
    with pytest.raises(GameError, match=r"C\+\+ compiler, run: .*pip install \"clew\[alfworld\]\""):
        open_game(str(path))


def test_a_companion_reads_the_goal_the_moves_and_the_states(tmp_path):
    path = write_game(
        tmp_path / "old.tw-pddl", "put a hot egg in desk", placing("Egg", "Desk", "hot"), old=True
    )
    with Assembly(path, Settings(embedder="none")) as runs, Session(runs, moves=50) as session:
        assert ask(session.queries, "(gameGoal ?fact)")[0] == "(gameGoal (gameIs Game-Egg Game-Hot))"
        assert "Game-Won" in do(session, "(gameRun)")
        for query, answers in {
            "(gameGoal ?fact)": ["(gameIs Game-Egg1 Game-Hot)", "(gameOn Game-Egg1 Game-Desk1)"],
            "(gameFaces Game-Player ?place)": ["Game-Desk1"],
            "(gameIs Game-Egg1 ?state)": ["Game-Hot"],
            "(gameAction ?step Game-Put ?things)": ["(TheList Game-Egg1 Game-Desk1)"],
        }.items():
            found = ask(session.queries, query)
            assert all(one.endswith(f" {answer})") for one, answer in zip(found, answers, strict=True))
