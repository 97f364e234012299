"""A model behind OpenAI's chat completions API, at OpenAI or on any compatible server.

A request holds the model's name, one user message and a limit on the reply. Reasoning models refuse
`temperature`, some servers `response_format` and some chat templates a system message, so none is sent.
"""

from __future__ import annotations

import os
import re
import socket
from functools import cached_property
from threading import Event
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from pydantic import ValidationError

from pythonian_agents.language.model import OPENAI_URL, ModelError, NoAnswer, Reply, Request, one_line
from pythonian_agents.language.responses import Completion, Refusal, Usage
from pythonian_agents.language.token_limit import TokenLimit

if TYPE_CHECKING:
    import openai

_KEY = "OPENAI_API_KEY"
_TIMEOUT_SECONDS = 180.0
_MOST_REQUESTS = 8
"""In one call, while the request is fitted to the server."""
_CHARACTERS_A_TOKEN = 4
_SHORTEST_SECRET = 8
"""Local servers take a dummy key such as "x", which must not be blanked out of every reply."""


class RemoteModel:
    def __init__(
        self,
        name: str,
        base_url: str,
        reply_tokens: int | None = None,
        timeout: float = _TIMEOUT_SECONDS,
    ) -> None:
        self.name = name
        self._url = base_url.rstrip("/")
        self._server = _server_of(self._url)
        self._key = os.environ.get(_KEY, "").strip()
        at_openai = self._server == _server_of(OPENAI_URL)
        if not self._key and at_openai:
            raise ModelError(f"{name} needs a key: set {_KEY}, or give --base-url or --model hf:NAME")
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError(f"{_KEY} holds a character that no key has")
        self._limit = TokenLimit(reply_tokens, at_openai=at_openai)
        self._timeout = timeout
        self._answered = False

    def complete(self, request: Request, stop: Event) -> Reply:
        prompt = request.prompt
        for _ in range(_MOST_REQUESTS):
            response = self._post(prompt)
            if isinstance(response, Completion):
                return self._reply(prompt, response)
            refusal = response
            if refusal.ran_out_of_tokens:
                spent = self._limit.tokens(prompt)
                self._limit.allow_reasoning()
                return Reply("", len(prompt) // _CHARACTERS_A_TOKEN, spent, cut_off=True, estimated=True)
            if self._may_lack_v1(refusal):
                self._client.base_url = self._url = f"{self._url}/v1"
            elif not (refusal.faults_request and self._limit.fit(refusal.message, prompt)):
                break
        raise self._failure(refusal)

    @cached_property
    def _client(self) -> openai.OpenAI:
        import openai

        # The client insists on a key, and a local server ignores it.
        return openai.OpenAI(
            api_key=self._key or "none",
            base_url=self._url,
            timeout=openai.Timeout(self._timeout, connect=5.0),
        )

    def _post(self, prompt: str) -> Completion | Refusal:
        import openai

        limit: dict[str, Any] = {self._limit.name: self._limit.tokens(prompt)}
        # The client's errors may quote the key, so none is chained to ours.
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self.name, messages=[{"role": "user", "content": prompt}], **limit
            )
        except openai.APIStatusError as error:
            return Refusal.of(error.status_code, error.body)
        except openai.APITimeoutError:
            raise NoAnswer(f"{self._server} timed out") from None
        except openai.APIConnectionError as error:
            if not self._answered and _nobody_there(error):
                raise ModelError(f"no server answers at {self._server}") from None
            raise NoAnswer(f"the connection to {self._server} failed") from None
        try:
            completion = Completion.model_validate_json(response.content)
        except ValidationError:
            completion = Completion.model_validate({})
        if completion.error or not completion.model_fields_set:
            return Refusal.of(200, completion.error or "the response is no chat completion")
        return completion

    def _reply(self, prompt: str, completion: Completion) -> Reply:
        self._answered = True
        if completion.reasons:
            self._limit.allow_reasoning()
        text = self._without_key(completion.text)
        usage = completion.usage if isinstance(completion.usage, Usage) else None
        return Reply(
            text,
            usage.prompt_tokens if usage else len(prompt) // _CHARACTERS_A_TOKEN,
            usage.completion_tokens if usage else len(text) // _CHARACTERS_A_TOKEN,
            cut_off=completion.finish_reason == "length",
            estimated=usage is None,
        )

    def _may_lack_v1(self, refusal: Refusal) -> bool:
        """Servers announce their bare address, and most serve this API under /v1."""
        wrong_address = refusal.is_not_found and not self._lacks_model(refusal)
        return wrong_address and not self._answered and not self._url.endswith("/v1")

    def _lacks_model(self, refusal: Refusal) -> bool:
        if refusal.is_not_found and "model" in refusal.message.lower():
            return True
        named = self._is_named_in(refusal.message) and (refusal.is_not_found or self._is_doubtful(refusal))
        return named or refusal.code == "model_not_found"

    def _is_doubtful(self, refusal: Refusal) -> bool:
        """Some servers answer 400 to a wrong key or model. Once one has answered, neither is the cause."""
        return refusal.status in (400, 422) and not self._answered

    def _failure(self, refusal: Refusal) -> Exception:
        server, status, said = self._server, refusal.status, one_line(self._without_key(refusal.message))
        if self._lacks_model(refusal):
            return ModelError(f"{server} has no model {self.name} (HTTP {status})")
        if refusal.is_not_found:
            advice = "check --base-url, which usually ends in /v1"
            return ModelError(f"{server} has no chat API at that address (HTTP {status}: {said}); {advice}")
        blames_key = self._is_doubtful(refusal) and re.search(r"api.?key", said, re.IGNORECASE)
        if status in (401, 403) or blames_key or refusal.code == "invalid_api_key":
            fault = f"refused the key in {_KEY}" if self._key else f"needs a key: set {_KEY}"
            return ModelError(f"{server} {fault} (HTTP {status})")
        if status == 402 or refusal.code == "insufficient_quota":
            return ModelError(f"{server} says that the key in {_KEY} has no credit left")
        return NoAnswer(f"{server} answered HTTP {status}: {said}")

    def _is_named_in(self, message: str) -> bool:
        return re.search(rf"(?<![\w-]){re.escape(self.name)}(?![\w-])", message) is not None

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text


def _server_of(url: str) -> str:
    """The host and port alone: the rest of an address may hold a password."""
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and url.isprintable():
            return f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname
    except ValueError:
        pass
    raise ModelError("--base-url must be an address such as http://localhost:8000/v1")


def _nobody_there(error: BaseException | None) -> bool:
    while error is not None and not isinstance(error, ConnectionRefusedError | socket.gaierror):
        error = error.__cause__ or error.__context__
    return error is not None
