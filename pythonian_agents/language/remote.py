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

from pydantic import AliasPath, BaseModel, Field, JsonValue, NonNegativeInt, ValidationError

from pythonian_agents.language.model import (
    REPLY_TOKENS,
    ModelError,
    NoAnswer,
    Reply,
    Request,
    one_line,
)

if TYPE_CHECKING:
    import openai

_KEY = "OPENAI_API_KEY"
_OPENAI = "https://api.openai.com/v1"
_NEW_LIMIT, _OLD_LIMIT = "max_completion_tokens", "max_tokens"
_REASONING_TOKENS = 8000
_TIMEOUT_SECONDS = 180.0
_CHARACTERS_A_TOKEN = 4
_SHORTEST_SECRET = 8
"""Local servers take a dummy key such as "x", which must not be blanked out of every reply."""


class _Usage(BaseModel):
    prompt_tokens: NonNegativeInt
    completion_tokens: NonNegativeInt


class _Completion(BaseModel):
    """What Clew needs of a response. The client validates nothing, and servers leave out anything."""

    content: str | None = Field(None, validation_alias=AliasPath("choices", 0, "message", "content"))
    finish_reason: str | None = Field(None, validation_alias=AliasPath("choices", 0, "finish_reason"))
    reasoning_tokens: int | None = Field(
        None, validation_alias=AliasPath("usage", "completion_tokens_details", "reasoning_tokens")
    )
    usage: _Usage | JsonValue = Field(None, union_mode="left_to_right")

    @property
    def reasons(self) -> bool:
        """Whether the model thinks before it answers, which counts against the limit on its reply."""
        text = (self.content or "").lstrip()
        silent = self.finish_reason == "length" and not text
        return bool(self.reasoning_tokens) or silent or text.startswith("<think>")


class RemoteModel:
    def __init__(
        self,
        name: str,
        base_url: str | None,
        reply_tokens: int = REPLY_TOKENS,
        timeout: float = _TIMEOUT_SECONDS,
    ) -> None:
        self.name = name
        self._url = base_url or os.environ.get("OPENAI_BASE_URL") or _OPENAI
        self._server = _server_of(self._url)
        self._key = os.environ.get(_KEY, "").strip()
        if not self._key and self._server == _server_of(_OPENAI):
            raise ModelError(f"{name} needs a key: set {_KEY}, or give --base-url or --model hf:NAME")
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError(f"{_KEY} holds a character that no key has")
        self._limit_field, self._limit = _NEW_LIMIT, reply_tokens
        self._timeout = timeout
        self._answered = False

    def complete(self, request: Request, stop: Event) -> Reply:
        body = self._post(request.prompt)
        self._answered = True
        try:
            completion = _Completion.model_validate_json(body)
        except ValidationError:
            completion = _Completion.model_validate({})
        if completion.reasons:
            self._limit = _REASONING_TOKENS
        text = self._without_key(completion.content or "")
        usage = completion.usage if isinstance(completion.usage, _Usage) else None
        return Reply(
            text,
            usage.prompt_tokens if usage else len(request.prompt) // _CHARACTERS_A_TOKEN,
            usage.completion_tokens if usage else len(text) // _CHARACTERS_A_TOKEN,
            cut_off=completion.finish_reason == "length",
            estimated=usage is None,
        )

    @cached_property
    def _client(self) -> openai.OpenAI:
        import openai

        # The client insists on a key, and a local server ignores it.
        return openai.OpenAI(
            api_key=self._key or "none",
            base_url=self._url,
            timeout=openai.Timeout(self._timeout, connect=5.0),
        )

    def _post(self, prompt: str) -> bytes:
        import openai

        limit: dict[str, Any] = {self._limit_field: self._limit}
        # The client's errors may quote the key, so none is chained to ours.
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self.name, messages=[{"role": "user", "content": prompt}], **limit
            )
        except openai.APIStatusError as error:
            # OpenAI's reasoning models know only the limit's new name, and some servers only the old.
            if _NEW_LIMIT in limit and error.status_code in (400, 422) and _NEW_LIMIT in str(error.body):
                self._limit_field = _OLD_LIMIT
                return self._post(prompt)
            raise self._refusal(error) from None
        except openai.APITimeoutError:
            raise NoAnswer(f"{self._server} timed out") from None
        except openai.APIConnectionError as error:
            if not self._answered and _nobody_there(error):
                raise ModelError(f"no server answers at {self._server}") from None
            raise NoAnswer(f"the connection to {self._server} failed") from None
        content: bytes = response.content
        return content

    def _refusal(self, error: openai.APIStatusError) -> Exception:
        body = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        status, said = error.status_code, one_line(self._without_key(str(body)))
        # Some servers answer 400 to a wrong key or model. Once one has answered, neither is the cause.
        doubtful = status in (400, 422) and not self._answered
        if status == 404 or error.code == "model_not_found" or (doubtful and self._is_named_in(said)):
            return ModelError(f"{self._server} has no model {self.name} (HTTP {status})")
        if status in (401, 403) or (doubtful and re.search(r"api.?key", said, re.IGNORECASE)):
            fault = f"refused the key in {_KEY}" if self._key else f"needs a key: set {_KEY}"
            return ModelError(f"{self._server} {fault} (HTTP {status})")
        if status == 402 or error.code == "insufficient_quota":
            return ModelError(f"{self._server} says that the key in {_KEY} has no credit left")
        return NoAnswer(f"{self._server} answered HTTP {status}: {said}")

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
