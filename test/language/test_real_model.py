"""One move through each back end on a real, small model. It is downloaded on first use."""

import os
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest

from envs.catalogue import open_game
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.language.local import LocalModel
from pythonian_agents.language.model import ModelError
from pythonian_agents.language.options import ModelOptions
from pythonian_agents.language.remote import RemoteModel
from pythonian_agents.policies.llm.policy import ModelPolicy
from pythonian_agents.policies.policy import Context

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
REPLY_TOKENS = 12


@pytest.fixture(scope="module", autouse=True)
def weights():
    pytest.importorskip("transformers")
    hub = pytest.importorskip("huggingface_hub")
    try:
        hub.snapshot_download(MODEL, allow_patterns=["*.json", "*.safetensors", "*.txt"])
    except OSError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"no {MODEL}: {error}")


@contextmanager
def transformers_serve(log):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", MODEL, *options]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            while not listens(port):
                assert process.poll() is None, log.read_text()
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.terminate()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def first_move(model):
    with closing(open_game("grid")) as game:
        agent = Agent(game, Context(Memory()), lambda context: ModelPolicy(context, model, ModelOptions()))
        return agent.step().episode


def test_a_local_model_too_small_to_write_a_plan_still_makes_a_legal_move():
    episode = first_move(LocalModel(MODEL, REPLY_TOKENS))
    assert "the model's likeliest" in episode.remark
    assert not episode.failed
    assert "fallbacks" not in episode.costs
    assert episode.costs["calls"] <= 3
    assert episode.costs["prompt_tokens"] > 300


def test_the_same_model_behind_transformers_serve(tmp_path):
    with transformers_serve(tmp_path / "log") as url:
        episode = first_move(RemoteModel(MODEL, url, REPLY_TOKENS))
        with pytest.raises(ModelError, match="has no model another-model"):
            first_move(RemoteModel("another-model", url))
    assert "the explorer moved for the model: the reply" in episode.remark
    assert not episode.failed
    assert episode.costs["calls"] == 4
    assert 0 < episode.costs["completion_tokens"] <= 4 * REPLY_TOKENS
    assert "estimated_calls" not in episode.costs
