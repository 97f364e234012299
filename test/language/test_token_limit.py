"""The limit on a reply, against servers that refuse it in the words of vLLM, OpenAI and Groq."""

from threading import Event

import pytest

from pythonian_agents.language.choice import open_model
from pythonian_agents.language.ledger import run_costs
from pythonian_agents.language.model import NoAnswer, Request
from pythonian_agents.language.token_limit import TokenLimit
from test.scripted_server import choice, completion, refusal

THOUGHT = "<think>Let me see</think>Hi"
WINDOWS = [
    "This model's maximum context length is {window} tokens. However, you requested {total} tokens "
    "({prompt} in the messages, {limit} in the completion).",
    "'max_tokens' or 'max_completion_tokens' is too large: {limit}. This model's maximum context length is "
    "{window} tokens and your request has {prompt} input tokens ({limit} > {window} - {prompt}).",
    "This model's maximum context length is {window} tokens. However, you requested {limit} output tokens "
    "and your prompt contains at least {least} input tokens.",
    "max_tokens={limit} cannot be greater than max_model_len=max_total_tokens={window}.",
]


def call(model, prompt="Hello"):
    return model.complete(Request(prompt), Event())


def limits(server):
    return [request["max_tokens"] for request in server.requests]


def with_window(server, wording, window, characters_a_token=4):
    def script(text):
        prompt, limit = len(text) // characters_a_token + 30, limits(server)[-1]
        sizes = {"prompt": prompt, "limit": limit, "total": prompt + limit, "least": window - limit + 1}
        return THOUGHT if prompt + limit <= window else refusal(400, wording.format(window=window, **sizes))

    server.script = script
    return open_model("parrot", server.url)


def test_only_openai_is_sent_the_new_name_first():
    assert TokenLimit(None, at_openai=True).name == "max_completion_tokens"
    assert TokenLimit(None, at_openai=False).name == "max_tokens"


@pytest.mark.parametrize("chosen", [None, 4000])
def test_a_refused_name_is_tried_once(server, chosen):
    words = "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead."
    server.script = lambda _: refusal(400, words) if "max_tokens" in server.requests[-1] else "Hi"
    model = open_model("parrot", server.url, chosen)
    assert [call(model).text, call(model).text] == ["Hi", "Hi"]
    assert [request.get("max_completion_tokens") for request in server.requests[1:]] == [chosen or 500] * 2


@pytest.mark.parametrize(
    ("first", "grows"),
    [
        (completion("", "length"), True),
        (completion("<think>Let me see", "length"), True),
        (completion("{}", usage={"completion_tokens_details": {"reasoning_tokens": 64}}), True),
        (completion("", choices=[{"message": {"content": "{", "reasoning": "Let me see"}}]), True),
        (
            refusal(400, "Could not finish the message because max_tokens or model output limit was reached"),
            True,
        ),
        (completion("and so on and so on", "length"), False),
    ],
)
def test_only_a_model_that_reasons_gets_more_room(server, first, grows):
    server.script = lambda _: first
    model = open_model("parrot", server.url)
    call(model), call(model)
    assert limits(server) == [500, 8000 if grows else 500]


@pytest.mark.parametrize("wording", WINDOWS)
@pytest.mark.parametrize("window", [2048, 8192])
def test_a_stated_window_is_fitted_at_once_and_for_good(server, wording, window):
    model = with_window(server, wording, window)
    sizes = [2000, 2000, 3800, 1000, 3000]
    assert {call(model, "x" * size).text for size in sizes} == {THOUGHT}
    assert len(server.requests) <= len(sizes) + 2
    assert limits(server)[-1] > window - 1200


@pytest.mark.parametrize("wording", WINDOWS)
def test_a_prompt_of_many_tokens_is_fitted_and_one_that_is_too_long_costs_only_its_call(server, wording):
    model = with_window(server, wording, 4096, characters_a_token=1)
    assert [call(model, "x" * 3000).text for _ in range(2)] == [THOUGHT] * 2
    with pytest.raises(NoAnswer, match="4096"):
        call(model, "x" * 5000)
    assert call(model).text == THOUGHT
    assert limits(server)[-1] > 3000


@pytest.mark.parametrize(
    ("wording", "fitted"),
    [
        ("max_tokens is too large: 8000. This model supports at most 4096 completion tokens.", 4096),
        ("`max_tokens` must be less than or equal to `4096`, which is less than the `context_window`", 4096),
        ("max_tokens is too large", 4000),
    ],
)
def test_a_stated_maximum_is_kept_to(server, wording, fitted):
    server.script = lambda _: refusal(400, wording) if limits(server)[-1] > 4096 else THOUGHT
    model = open_model("parrot", server.url)
    assert [call(model).text for _ in range(3)] == [THOUGHT] * 3
    assert limits(server) == [500, 8000, fitted, fitted]


def test_max_tokens_is_never_raised(server, agent_on):
    server.script = lambda _: completion("<think>", "length") if len(server.requests) < 3 else choice("look")
    agent = agent_on(max_tokens=123)
    agent.step()
    assert set(limits(server)) == {123}
    assert run_costs(agent.memory)["answered_calls"] == len(server.requests) > 2
