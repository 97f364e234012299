"""The OpenAI-compatible back end, through the real client, against a scripted server."""

import logging
import socket
import subprocess
import sys
import traceback
from threading import Event

import pytest

from pythonian_agents.language.choice import open_model
from pythonian_agents.language.ledger import run_costs
from pythonian_agents.language.model import ModelError, NoAnswer, Request
from pythonian_agents.language.remote import RemoteModel
from test.scripted_server import Raw, completion, refusal

KEY = "sk-test-0123456789abcdef"


def call(model):
    return model.complete(Request("Hello"), Event())


def test_a_request_holds_nothing_that_a_model_or_server_may_refuse(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\r\n")
    server.script = lambda _: "Hi"
    reply = call(open_model("parrot", server.url))
    assert (reply.text, reply.prompt_tokens, reply.completion_tokens, reply.estimated) == (
        "Hi",
        100,
        10,
        False,
    )
    assert set(server.requests[0]) == {"model", "messages", "max_tokens"}
    assert server.keys == [f"Bearer {KEY}"]


def test_a_base_url_may_leave_out_v1_and_a_wrong_one_is_named(server):
    server.script = lambda _: "Hi"
    bare = server.url.removesuffix("/v1")
    assert [call(open_model("parrot", url)).text for url in (bare, f"{bare}/")] == ["Hi", "Hi"]
    with pytest.raises(ModelError, match=r"no chat API at that address.*--base-url"):
        call(open_model("parrot", f"{bare}/api"))
    server.script = lambda _: refusal(404, "model 'parrot' not found")
    with pytest.raises(ModelError, match="has no model parrot"):
        call(open_model("parrot", bare))


def test_content_may_be_a_list_of_parts(server):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Hmm"}]}
    server.script = lambda _: completion([thought, *({"type": "text", "text": text} for text in "Hi")])
    assert call(open_model("parrot", server.url)).text == "Hi"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"error": {"message": "Overloaded", "code": 502}}, "HTTP 502: Overloaded"),
        ({"error": "Overloaded"}, "HTTP 200: Overloaded"),
        ({"choices": [{"message": {"content": ""}, "error": {"message": "Overloaded"}}]}, "Overloaded"),
        (b"<html>Sign in</html>", "no chat completion"),
        (b"\xff\xfe", "no chat completion"),
    ],
)
def test_a_failure_sent_as_200_is_no_answer(server, agent_on, body, words):
    server.script = lambda _: Raw(body)
    with pytest.raises(NoAnswer, match=words):
        call(open_model("parrot", server.url))
    agent = agent_on()
    agent.step()
    costs = run_costs(agent.memory)
    assert (costs["calls"], costs["answered_calls"]) == (1, 0)


@pytest.mark.parametrize("usage", [None, {}, {"prompt_tokens": None}, "many"])
def test_missing_usage_is_estimated_and_marked(server, usage):
    server.script = lambda _: completion("12345678", usage=usage)
    reply = call(open_model("parrot", server.url))
    assert (reply.text, reply.completion_tokens, reply.estimated) == ("12345678", 2, True)


@pytest.mark.parametrize("status", [408, 429, 500, 503])
def test_the_client_retries_passing_trouble(server, status):
    server.script = lambda _: "Hi" if len(server.requests) == 3 else refusal(status, "Later")
    model = open_model("parrot", server.url)
    assert call(model).text == "Hi"
    with pytest.raises(NoAnswer, match=f"HTTP {status}"):
        call(model)
    assert len(server.requests) == 6


def test_a_silent_server_times_out(server):
    server.script = lambda _: server.closing.wait()
    with pytest.raises(NoAnswer, match="timed out"):
        call(RemoteModel("parrot", server.url, timeout=0.05))


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (refusal(401, f"Incorrect API key provided: {KEY}"), "refused the key in OPENAI_API_KEY"),
        (Raw({"error": {"message": "No auth", "code": 401}}), "refused the key in OPENAI_API_KEY"),
        (refusal(403, "Forbidden"), "refused the key in OPENAI_API_KEY"),
        (refusal(400, "API key not valid"), "refused the key in OPENAI_API_KEY"),
        (refusal(404, "The model does not exist"), "has no model parrot"),
        (refusal(403, "No access", "model_not_found"), "has no model parrot"),
        (Raw({"detail": "Server is pinned to 'owl'; requested 'parrot'."}, 400), "has no model parrot"),
        (refusal(429, "You exceeded your quota", "insufficient_quota"), "no credit left"),
    ],
)
def test_what_no_retry_mends_stops_the_run_in_one_line(server, monkeypatch, response, words):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server.script = lambda _: response
    with pytest.raises(ModelError, match=rf"\A[^\n]*{words}[^\n]*\Z") as caught:
        call(open_model("parrot", server.url))
    assert KEY not in "".join(traceback.format_exception(caught.value))


def test_a_key_that_the_server_echoes_goes_no_further(server, monkeypatch, caplog):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    server.script = lambda _: (
        f"Your key is {KEY}" if len(server.requests) == 1 else refusal(500, f"Oops: {KEY}")
    )
    model = open_model("parrot", server.url)
    assert call(model).text == "Your key is [key]"
    with pytest.raises(NoAnswer, match=r"Oops: \[key\]"):
        call(model)
    assert KEY not in caplog.text


def test_an_address_where_nobody_listens_is_named_without_its_password():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        with pytest.raises(ModelError, match=rf"\Ano server answers at 127.0.0.1:{port}\Z"):
            call(open_model("parrot", f"http://me:secret@127.0.0.1:{port}/v1"))


@pytest.mark.parametrize(
    ("name", "url", "words"),
    [
        ("gpt-4o", None, "set OPENAI_API_KEY"),
        ("parrot", "localhost:8000", "--base-url must be"),
        ("parrot", "http://localhost:port", "--base-url must be"),
        ("hf:", None, "needs the name"),
        ("hf:owl", "http://localhost:8000/v1", "runs in this process"),
    ],
)
def test_a_wrong_choice_is_refused_before_any_call(name, url, words):
    with pytest.raises(ModelError, match=words):
        open_model(name, url)


def test_opening_a_model_imports_no_heavy_library():
    program = (
        "import sys; from pythonian_agents.language.choice import open_model;"
        "open_model('hf:owl', None); open_model('parrot', 'http://localhost:8000/v1');"
        "print(sorted({'openai', 'torch', 'transformers'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
