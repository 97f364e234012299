"""Clew inside another harness."""

import subprocess
import sys
from contextlib import closing

import pytest
import textworld

from envs.catalogue import open_game
from memory.store import Store
from pythonian_agents import Player
from pythonian_agents.cli.assembly import Settings, open_agent
from pythonian_agents.cli.settings import UsageError


def test_it_plays_as_the_agent_does():
    with open_agent("grid", Settings(seed=3, embedder="none")) as agent:
        expected = [step.episode.command for step in agent.play(200)]
        beliefs = set(agent.memory.beliefs.match())
    game, player, commands = open_game("grid", 3), Player(seed=3, embedder="none"), []
    seen = game.reset()
    while command := player.act(seen.text, score=seen.score):
        commands.append(command)
        seen = game.step(command)
    assert (commands, seen.state) == (expected, "won")
    assert set(player.memory.beliefs.match()) == beliefs


def test_it_wins_from_textworld_s_raw_text_after_a_lost_life(tmp_path):
    with closing(open_game("cooking")) as compiled, closing(textworld.start(str(compiled.story))) as game:
        with Player(embedder="none", memory=tmp_path / "run.db") as player:
            command = player.act(game.reset().feedback)
            for _ in range(4):
                command = player.act(game.step(command)[0].feedback)
            fatal, command = command, player.restarted(game.reset().feedback)
            while command:
                state, score, _ = game.step(command)
                command = player.act(state.feedback, score)
        assert state.won and player.last.state == "won"
    stored = Store.read(tmp_path / "run.db").load().episodes
    assert [(each.command, each.state) for each in stored.since(5)[:2]] == [
        (fatal, "lost"),
        ("restart", "playing"),
    ]
    assert not any(each.text.endswith(">") or "=-0/" in each.text for each in stored)


def test_a_command_that_the_harness_played_instead_is_the_one_remembered():
    game, player = open_game("grid"), Player(embedder="none")
    player.act(game.reset().text)
    player.act(game.step("inventory").text, command="inventory")
    assert [episode.command for episode in player.memory.episodes] == ["", "inventory"]


def test_a_reported_loss_is_recorded_once():
    player = Player(embedder="none")
    opening = "Ledge\nA narrow ledge. A path leads north."
    first = player.act(opening)
    assert player.act("You fall.", state="lost") in ("restart", None)
    assert player.restarted(opening)
    assert [episode.command for episode in player.memory.episodes] == ["", first, "restart"]


def test_wrong_calls_are_named():
    with pytest.raises(UsageError, match="needs the game"):
        Player(policy="search")
    with pytest.raises(TypeError, match="takes the game's text"):
        Player(embedder="none").act(("Hall", {}))
    with pytest.raises(UsageError, match="frobnicate"):
        Player(goal="frobnicate the wug", embedder="none").act("Hall\nYou are in a hall.")


def test_the_package_imports_no_more_until_player_is_asked_for():
    script = "import sys, pythonian_agents.cli.main; sys.exit('pythonian_agents.agent' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
