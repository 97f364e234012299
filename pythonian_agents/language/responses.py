"""What Clew reads of a server's response. The client validates nothing, and servers leave out anything."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Self

from pydantic import AliasChoices, AliasPath, BaseModel, Field, JsonValue, NonNegativeInt

_MESSAGE = ("choices", 0, "message")


class Usage(BaseModel):
    prompt_tokens: NonNegativeInt
    completion_tokens: NonNegativeInt


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class Completion(BaseModel):
    content: str | list[_Part] | None = Field(None, validation_alias=AliasPath(*_MESSAGE, "content"))
    thoughts: JsonValue = Field(
        None,
        validation_alias=AliasChoices(
            AliasPath(*_MESSAGE, "reasoning"), AliasPath(*_MESSAGE, "reasoning_content")
        ),
    )
    finish_reason: str | None = Field(None, validation_alias=AliasPath("choices", 0, "finish_reason"))
    reasoning_tokens: int | None = Field(
        None, validation_alias=AliasPath("usage", "completion_tokens_details", "reasoning_tokens")
    )
    usage: Usage | JsonValue = Field(None, union_mode="left_to_right")
    error: JsonValue = Field(None, validation_alias=AliasChoices("error", AliasPath("choices", 0, "error")))

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(part.text for part in self.content if part.type in ("text", "output_text"))
        return self.content or ""

    @property
    def reasons(self) -> bool:
        """Whether the model thinks before it answers."""
        text = self.text.lstrip()
        silent = self.finish_reason == "length" and not text
        in_parts = isinstance(self.content, list) and any(part.type == "thinking" for part in self.content)
        in_tags = text.startswith("<think>") or "</think>" in text
        return any((self.reasoning_tokens, self.thoughts, silent, in_parts, in_tags))


@dataclass(frozen=True, slots=True)
class Refusal:
    status: int
    message: str
    code: object = None

    @classmethod
    def of(cls, status: int, error: object) -> Self:
        if not isinstance(error, dict):
            return cls(status, str(error))
        code = error.get("code")
        # A gateway that has already sent 200 puts the real status in the body.
        real = code if status == 200 and isinstance(code, int) and 400 <= code < 600 else status
        return cls(real, str(error.get("message", error)), code)

    @property
    def faults_request(self) -> bool:
        return self.status in (200, 400, 413, 422)

    @property
    def ran_out_of_tokens(self) -> bool:
        """OpenAI's way to say that a model's thoughts used up the limit."""
        return self.faults_request and "output limit was reached" in self.message

    @property
    def is_not_found(self) -> bool:
        # LM Studio answers 200 at an address that it doesn't serve.
        return self.status in (404, 405) or self.message.startswith("Unexpected endpoint")
