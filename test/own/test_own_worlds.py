"""A user's world from Python: its scores, its replays and the checker."""

import sys
from contextlib import closing
from itertools import count
from random import Random

import gymnasium
import pytest

import envs
from envs.catalogue import open_game
from envs.interface import GameError
from envs.replayed import ReplayDiffers
from envs.user_code import UserCode, UserCodeError, load
from pythonian_agents.cli.assembly import Settings, open_agent
from test.own import worlds

PLAIN = Settings(embedder="none")


@pytest.mark.parametrize(
    ("commands", "score", "state"),
    [
        (["roll", "roll", "roll", "stop"], 2.5, "won"),
        (["roll", "roll", "stop", "roll"], 1, "lost"),
        (["doze"], 0, "lost"),
        (["save", "undo"], 0, "playing"),
    ],
)
def test_rewards_add_up_and_only_a_rewarded_ending_wins(folder, commands, score, state):
    with closing(open_game("casino.py:Dice")) as game:
        last = list(map(game.step, commands))[-1]
    assert (last.score, last.state) == (score, state)


def test_rewinds_keep_the_game_and_the_memory_together(folder):
    chance = Random(1)
    with open_agent("casino.py:Dice", PLAIN) as agent, closing(open_game("casino.py:Dice")) as twin:
        for _ in range(60):
            if chance.random() < 0.2:
                agent.rewind(chance.randint(0, agent.memory.step))
            agent.send(chance.choice(["roll", "roll", "look", "restart"]))
            commands = ["restart", *(episode.command for episode in agent.memory.episodes.since(1))]
            assert list(map(twin.step, commands))[-1].text == agent.last.text


def test_a_rewind_with_other_text_leaves_the_game_where_it_was(folder, monkeypatch):
    with open_agent("casino.py:Dice", PLAIN) as agent:
        texts = [agent.send("roll").episode.text for _ in range(3)]
        monkeypatch.setenv("WEATHER", " It rains.")
        with pytest.raises(ReplayDiffers, match="the reply to 'roll'"):
            agent.rewind(1)
        assert [episode.text for episode in agent.memory.episodes.since(1)] == texts
        assert agent.send("roll").episode.text.startswith("Roll 4:")


def test_a_world_with_one_copy_refuses_moves_until_it_is_back_in_step(folder, monkeypatch):
    with open_agent("casino.py:the_dice", PLAIN) as agent:
        for _ in range(3):
            agent.send("roll")
        monkeypatch.setenv("WEATHER", " It rains.")
        for attempt in lambda: agent.rewind(1), lambda: agent.send("roll"):
            with pytest.raises(ReplayDiffers):
                attempt()
        monkeypatch.delenv("WEATHER")
        assert agent.send("roll").episode.text.startswith("Roll 4:")


def test_a_step_that_raises_is_undone(folder):
    with open_agent("casino.py:Dice", PLAIN) as agent:
        agent.send("roll")
        with pytest.raises(UserCodeError, match="ZeroDivisionError"):
            agent.send("explode")
        assert (agent.send("roll").episode.text[:6], agent.memory.step) == ("Roll 2", 2)


@pytest.mark.parametrize("world", ["Counter", "SavedCounter"])
def test_a_long_run_resumes_from_a_snapshot_if_the_world_has_them(folder, world):
    settings = Settings(embedder="none", seed=4, memory=folder / "run.db")
    with open_agent(f"casino.py:{world}", settings) as agent:
        assert agent.last.text == "Count, with seed 4."
        for _ in range(205):
            agent.send("count")
    saved = load("casino.py:SavedCounter")
    saved.steps_taken = 0
    with open_agent(f"casino.py:{world}", settings) as agent:
        assert agent.send("count").episode.text == "206"
    assert saved.steps_taken == (6 if world == "SavedCounter" else 0)


def test_an_edit_is_loaded_and_a_file_may_share_a_name_with_a_library(folder):
    for answer in 1, 2:
        (folder / "helper.py").write_text(f"ANSWER = {answer}\n")
        (folder / "random.py").write_text("from helper import ANSWER\n")
        assert load("random.py:ANSWER") == answer
    assert sys.modules["random"].Random is Random


def test_a_digest_follows_the_code_and_not_its_place(folder):
    digests = []
    for place, word in ("a", "one"), ("b", "one"), ("c", "two"):
        (folder / place / "parts").mkdir(parents=True)
        (folder / place / "world.py").write_text("from parts import words\n")
        (folder / place / "parts/words.py").write_text("from .more import WORD\n")
        (folder / place / "parts/more.py").write_text(f"WORD = {word!r}\n")
        digests.append(UserCode.read(f"{place}/world.py:World").digest)
    assert digests[0] == digests[1] != digests[2]


class Wrapped(worlds.Dice, gymnasium.Env):
    def reset(self, *, seed=None, options=None):
        return super().reset(seed=seed)


@pytest.mark.parametrize(
    "world",
    [worlds.Dice, worlds.Dice(), worlds.SavedCounter, lambda: gymnasium.wrappers.TimeLimit(Wrapped(), 3)],
)
def test_the_checker_passes_a_sound_world(world):
    assert envs.check_world(world, ["roll", "roll", "roll", "stop"]) is None


class Unseeded(worlds.Dice):
    seeds = count()

    def reset(self, *, seed):
        return super().reset(seed=next(self.seeds))


class Forgetful(worlds.SavedCounter):
    def restore(self, snapshot):
        pass


class OldGym(worlds.Dice):
    def step(self, command):
        return "Fine.", 0, False, {}


class Strict(worlds.Dice):
    def step(self, command):
        return super().step(command.split()[0])


@pytest.mark.parametrize(
    ("world", "complaint"),
    [
        (Unseeded, "after a reset, the reply to 'roll'"),
        (Forgetful, r"after restore\(\)"),
        (OldGym, "terminated, truncated"),
        (Strict, r"IndexError in step\(''\)"),
        (worlds.Lame(), r"no method step\(\)"),
    ],
)
def test_the_checker_names_what_is_wrong(world, complaint):
    with pytest.raises(GameError, match=complaint):
        envs.check_world(world, ["roll", "roll"])


def test_a_snapshot_whose_replay_differs_is_refused(folder, monkeypatch):
    with closing(open_game("casino.py:Dice")) as game:
        game.step("roll")
        snapshot = game.snapshot()
        game.step("roll")
        with monkeypatch.context() as patch, pytest.raises(ReplayDiffers):
            patch.setenv("WEATHER", " It rains.")
            game.restore(snapshot)
        assert game.step("roll").text.startswith("Roll 3:")


@pytest.mark.parametrize("name", ["Gambling", "GAMBLING"])
def test_a_domain_is_a_class_or_an_instance(folder, name):
    with open_agent("casino.py:Dice", Settings(embedder="none", domain=f"casino.py:{name}")) as agent:
        assert isinstance(agent.context.domain, load("casino.py:Gambling"))
        assert agent.memory.plan.goal == "Leave with the winnings"


def test_a_fault_in_a_domain_is_named_and_its_move_undone(folder):
    with pytest.raises(UserCodeError, match=r"Dice is no .*Domain"):
        open_agent("grid", Settings(domain="casino.py:Dice")).__enter__()
    with open_agent("grid", Settings(embedder="none", domain="casino.py:Illiterate")) as agent:
        with pytest.raises(UserCodeError, match=r"casino.py raised ValueError in Illiterate.read") as raised:
            agent.send("look")
        assert "int(seen.text)" in raised.value.trace and agent.memory.step == 0
