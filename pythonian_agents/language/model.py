"""What a language model is, and the ways in which asking one can go wrong."""

from __future__ import annotations

from dataclasses import dataclass
from threading import Event
from typing import Protocol

OPENAI_URL = "https://api.openai.com/v1"
REPLY_TOKENS = 500
"""Room for any reply that the prompts ask for, and the end of a model that rambles."""


class ModelError(Exception):
    """The run can't go on with this model. The message is one line that names the cause."""


class NoAnswer(Exception):
    """The model gave nothing of use this time. The message is one line that says why."""


class Stopped(Exception):
    """The caller stopped the run while the model was thinking."""


@dataclass(frozen=True, slots=True)
class Request:
    """A prompt that asks for one JSON object."""

    prompt: str
    commands: tuple[str, ...] = ()
    """Values for the object's "command", which a model that knows its likelihoods ranks."""


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    prompt_tokens: int
    completion_tokens: int
    cut_off: bool = False
    estimated: bool = False
    """The server counted no tokens, so the counts are guessed from the lengths."""
    ranking: tuple[str, ...] = ()
    """The request's commands, likeliest first; empty from a model that can't tell."""


class LanguageModel(Protocol):
    name: str

    def complete(self, request: Request, stop: Event) -> Reply:
        """Make one call. Raises ModelError or NoAnswer, or Stopped if it can heed `stop`."""


def one_line(text: str, limit: int = 200) -> str:
    """A model's or a server's words, fit for a name, a message or a terminal."""
    return " ".join("".join(c if c.isprintable() else " " for c in text[: 4 * limit]).split())[:limit]
