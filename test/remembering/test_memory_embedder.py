import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from memory import Memory, Recall, default_embedder
from memory.embedder import ModelEmbedder
from memory.extras import MissingExtra

TEXTS = ["a knife", "the fridge is closed and rather cold", "a knife", "\ud800", "long " * 5000, ""]


@pytest.fixture(scope="module")
def embedder():
    pytest.importorskip("transformers")
    embedder = ModelEmbedder()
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
    batches, embed = [], embedder._encoder.encode
    monkeypatch.setattr(embedder._encoder, "encode", lambda *call: batches.append(call[0]) or embed(*call))
    texts = [f"room {number}" for number in range(70)]
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(embedder.embed, [texts * 2] * 4)
    assert [len(batch) for batch in batches] == [64, 6]
    assert all(np.array_equal(first, other) for other in others)


def test_the_default_gives_the_vectors_of_sentence_transformers(embedder):
    from sentence_transformers import SentenceTransformer

    texts = [text for text in TEXTS if text != "\ud800"] + ["Café au lait, on the ДОМ", "of it " * 200]
    expected = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").encode(texts)
    assert embedder.embed(texts) == pytest.approx(expected, abs=1e-4)
    assert default_embedder("all-MiniLM-L6-v2").embed(texts) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("name", [None, "all-MiniLM-L6-v2"])
def test_a_cached_model_loads_in_silence_and_asks_no_server(name, empty_hub):
    address, requests = empty_hub
    default_embedder(name).embed([])
    script = f"import memory, sys; assert memory.default_embedder({name!r}).embed(['a']).size"
    result = run(f"{script}; assert ('torch' in sys.modules) == {bool(name)}", HF_ENDPOINT=address)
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
