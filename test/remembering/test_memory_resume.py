"""An agent's game and beliefs stay together through resumes, rewinds and failures."""

import random
from contextlib import closing, contextmanager

import pytest

from envs.catalogue import open_game
from envs.interface import GameError
from memory import Memory, RunInfo, Store, StoreError
from pythonian_agents.agent import Agent
from pythonian_agents.policies.policy import Context
from test.remembering.histories import everything

COMMANDS = {
    "grid": ["go up", "go down", "go left", "go right", "look", "inventory", "restart"],
    "cooking": ["go north", "go south", "go east", "go west", "take all", "drop all", "open door", "restart"],
}


@pytest.fixture(autouse=True)
def frequent_checkpoints(monkeypatch):
    monkeypatch.setattr("pythonian_agents.agent.CHECKPOINT_EVERY", 7)


@contextmanager
def playing(name, path=None):
    with closing(open_game(name)) as game:
        if path is None:
            yield Agent(game, Context(Memory()), None)
            return
        with Store.open(path, name, game.fingerprint) as store:
            memory = store.load() if store.runs() else store.begin(RunInfo(name, game.fingerprint))
            yield Agent(game, Context(memory), None)


def send(agent, commands):
    for command in commands:
        agent.send(command)


def state(agent):
    """All but the snapshots, and the order of names, which a rewind doesn't take back."""
    _, *rest, _, _ = everything(agent.memory)
    return rest


def commands_for(name, count, seed):
    weights = [8] * (len(COMMANDS[name]) - 1) + [1]
    return random.Random(seed).choices(COMMANDS[name], weights, k=count)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_run_that_is_resumed_and_rewound_equals_one_played_straight(name, tmp_path):
    line = []
    for sitting, (moves, back) in enumerate([(0, 0), (7, 0), (20, 9), (3, 21), (16, 1), (9, 0)]):
        with playing(name, tmp_path / "memory") as agent:
            assert agent.memory.step == len(line)
            line += (commands := commands_for(name, moves, sitting))
            send(agent, commands)
            if back:
                del line[-back:]
                agent.rewind(len(line))
                line.append("look")
                agent.send("look")
    with playing(name) as straight, playing(name, tmp_path / "memory") as resumed:
        send(straight, line)
        for agent in straight, resumed:
            send(agent, commands_for(name, 10, 99))
        assert state(resumed) == state(straight)


def test_a_move_that_cannot_be_stored_is_taken_back_in_the_game_too(tmp_path, monkeypatch):
    def full(*_):
        raise StoreError("the disk is full")

    with playing("grid", tmp_path / "memory") as agent, playing("grid") as straight:
        for command in commands_for("grid", 16, 1):
            with monkeypatch.context() as patch:
                patch.setattr("memory.logfile.LogFile.append", full)
                with pytest.raises(StoreError):
                    agent.send(command)
                with pytest.raises(StoreError):
                    agent.rewind(0)
            assert agent.send(command).episode == straight.send(command).episode
        assert state(agent) == state(straight)
        assert everything(Store.read(tmp_path / "memory").load()) == everything(agent.memory)


@pytest.mark.parametrize("step", [-1, 2])
def test_a_rewind_to_no_step_is_refused(step):
    with playing("grid") as agent:
        agent.send("look")
        with pytest.raises(GameError, match="steps 0 to 1"):
            agent.rewind(step)
