"""What every Environment promises."""

from contextlib import closing

import pytest

from envs import check_world
from envs.catalogue import BUILT_INS, open_game
from envs.interface import CommandRefused, GameError
from test.unruly import unruly_story

GAMES = [*BUILT_INS, "z3", "z4", "z5", "z8"]


def opened(kind):
    return closing(open_game(kind if kind in BUILT_INS else str(unruly_story(int(kind[1])))))


@pytest.fixture(params=GAMES, scope="module")
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def game(kind):
    with opened(kind) as game:
        yield game


@pytest.fixture
def commands(game):
    walkthrough = game.truth().walkthrough
    game.reset()
    return list(walkthrough or ["roll", "dig", "roll", "dig", "roll", "dig", "roll", "win"])


def test_the_same_commands_give_the_same_replies(kind, game, commands):
    check_world(game.name, commands)
    with opened(kind) as other:
        assert other.fingerprint == game.fingerprint


def test_the_walkthrough_wins_with_full_marks(kind, game, commands):
    *before, last = map(game.step, commands)
    assert {seen.state for seen in before} == {"playing"}
    assert (last.state, last.score) == (("playing", 0) if kind == "clean" else ("won", game.max_score))
    assert game.step("look").state == last.state


def test_replies_hold_no_prompt_or_status_line(game, commands):
    for seen in game.reset(), *map(game.step, commands):
        assert seen.text and seen.heading
        assert not seen.text.endswith((">", "\n", " "))
        assert "Moves:" not in seen.text and "=-0/" not in seen.text


def test_a_snapshot_is_small_and_serves_another_process(kind, game, commands):
    half = len(commands) // 2
    for command in commands[:half]:
        game.step(command)
    snapshot, facts = game.snapshot(), set(game.truth().facts.edges)
    rest = list(map(game.step, commands[half:]))
    with opened(kind) as other:
        other.restore(snapshot)
        assert list(map(other.step, commands[half:])) == rest
    game.restore(snapshot)
    assert set(game.truth().facts.edges) == facts
    assert len(snapshot) < 4000


def test_a_foreign_snapshot_changes_nothing(kind, game, commands):
    expected = game.step(commands[0])
    game.reset()
    with opened("z3" if kind != "z3" else "z5") as other:
        for snapshot in other.snapshot(), b"", b"[1]", game.snapshot()[:-9]:
            with pytest.raises(GameError, match="snapshot"):
                game.restore(snapshot)
    assert game.step(commands[0]) == expected


@pytest.mark.parametrize("command", ["save", "look. quit", "look\nlook", "\\X", "x" * 900, "print_state"])
def test_a_refused_command_changes_nothing(game, command):
    game.reset()
    before = game.snapshot()
    with pytest.raises(CommandRefused):
        game.step(command)
    assert game.snapshot() == before


def test_the_truth_follows_play(kind, game, commands):
    for command in commands:
        admissible = game.truth().admissible_commands
        seen, truth = game.step(command), game.truth()
        assert truth.location == seen.heading.lower()
        assert truth.facts.has_edge("player", truth.location, "at")
        if kind in BUILT_INS:
            assert command in admissible
        if command.startswith("take "):
            assert command[5:].partition(" from ")[0] in truth.inventory
