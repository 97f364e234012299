import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from memory import EmbedderError, Memory, Recall, default_embedder
from memory.embedder import ModelEmbedder
from memory.extras import MissingExtra

TEXTS = ["a knife", "the fridge is closed and rather cold", "a knife", "\ud800", "long " * 5000, ""]


@pytest.fixture(scope="module")
def embedder():
    pytest.importorskip("transformers")
    embedder = default_embedder("all-MiniLM-L6-v2")
    embedder.embed([])
    return embedder


@pytest.fixture
def empty_hub():
    """The address of a model hub that has no models, and the requests that it got."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


def run(script, **environment):
    environment = {**os.environ, "NO_PROXY": "127.0.0.1", **environment}
    return subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)


def test_something_to_cut_with_finds_the_knife(embedder):
    memory = Memory()
    for thing, holder in ("apple", "table"), ("knife", "counter"), ("cookbook", "shelf"), ("pillow", "bed"):
        with memory.episode("look", f"You see a {thing} on the {holder}."):
            memory.beliefs.add(thing, "on", holder)
    recall = Recall(memory, embedder)
    assert recall.facts("something to cut with")[0][0] == ("knife", "on", "counter")
    assert recall.episodes("something to cut with")[0][0].step == 1


def test_vectors_have_unit_length_whatever_shares_their_batch(embedder):
    together = embedder.embed(TEXTS)
    assert (together.shape, together.dtype, embedder.embed([]).shape) == ((6, 384), np.float32, (0, 384))
    with pytest.raises(TypeError, match="a list of texts"):
        embedder.embed("a knife")
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-5)
    assert ModelEmbedder().embed(TEXTS[:1])[0] == pytest.approx(together[0], abs=1e-5)


def test_threads_share_one_embedding_of_each_text(embedder, monkeypatch):
    batches, embed = [], embedder._model.run
    monkeypatch.setattr(embedder._model, "run", lambda texts: batches.append(texts) or embed(texts))
    texts = [f"room {number}" for number in range(70)]
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(embedder.embed, [texts * 2] * 4)
    assert [len(batch) for batch in batches] == [64, 6]
    assert all(np.array_equal(first, other) for other in others)


def test_a_folder_is_a_model_and_says_how_it_pools(embedder, tmp_path):
    embedder._model._network.save_pretrained(tmp_path)
    embedder._model._tokenizer.save_pretrained(tmp_path)
    mean = embedder.embed(["a knife"])
    assert default_embedder(str(tmp_path)).embed(["a knife"]) == pytest.approx(mean, abs=1e-5)
    (tmp_path / "1_Pooling").mkdir()
    (tmp_path / "1_Pooling/config.json").write_text(json.dumps({"pooling_mode_cls_token": True}))
    assert default_embedder(str(tmp_path)).embed(["a knife"])[0] @ mean[0] < 0.9


def test_a_folder_that_is_no_model_is_refused_in_one_line(embedder, tmp_path):
    with pytest.raises(EmbedderError, match=r"\Acan't load the embedding model .*\Z"):
        default_embedder(str(tmp_path)).embed(["a knife"])
    embedder._model._network.save_pretrained(tmp_path)
    with pytest.raises(EmbedderError, match="vocabulary is missing"):
        default_embedder(str(tmp_path)).embed(["a knife"])


def test_a_cached_model_loads_in_silence_and_asks_no_server(embedder, empty_hub):
    address, requests = empty_hub
    result = run("import memory; assert memory.default_embedder().embed(['a']).size", HF_ENDPOINT=address)
    assert (result.returncode, result.stdout, result.stderr, requests) == (0, "", "", [])


def test_without_the_default_model_recall_goes_by_words_and_a_named_one_is_an_error(empty_hub, tmp_path):
    pytest.importorskip("transformers")
    script = """
from memory import *
memory = Memory()
memory.beliefs.add("knife", "on", "counter")
recall = Recall(memory, default_embedder())
assert recall.facts("knife") == recall.facts("knife") == [(("knife", "on", "counter"), 1)]
try:
    default_embedder("nobody/nothing").embed(["a"])
except EmbedderError as error:
    print(error)
"""
    result = run(script, HF_ENDPOINT=empty_hub[0], HF_HUB_CACHE=str(tmp_path))
    (error,), (warning,) = result.stdout.splitlines(), result.stderr.splitlines()
    assert error.startswith("can't load the embedding model 'nobody/nothing'")
    assert warning.endswith("going by words alone")


def test_without_the_extra_there_is_no_default_and_a_name_is_refused(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert default_embedder(None) is default_embedder("none") is None
    with pytest.raises(MissingExtra, match=r"torch is not installed.*\[models\]"):
        default_embedder("all-MiniLM-L6-v2")
