"""The shapes of a model's answers, and finding one in what it wrote."""

from __future__ import annotations

import json
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, FiniteFloat, OnErrorOmit, ValidationError

from memory.index import Triplet
from pythonian_agents.language.model import NoAnswer, Reply, one_line

Line = Annotated[str, AfterValidator(one_line)]
Fact = Annotated[Triplet, AfterValidator(lambda fact: Triplet(*map(one_line, fact)))]
"""A list of three, or an object with a subject, a relation and an object."""


class Reading(BaseModel):
    """The answer to read.txt. One malformed fact doesn't cost a second call."""

    facts: list[OnErrorOmit[Fact]]
    outdated: list[OnErrorOmit[Fact]] = []
    focus: dict[Line, OnErrorOmit[FiniteFloat]] = {}


class Reasoned(BaseModel):
    what: Line
    why: Line = ""


class Choice(BaseModel):
    """The answer to act.txt."""

    goal: Line = ""
    subgoals: list[Reasoned] = []
    emotion: Reasoned | None = None
    reason: Line = ""
    command: str
    """As written, for the guard to judge."""


class Goal(BaseModel):
    """The answer to goal.txt."""

    facts: list[Fact]


Shape = TypeVar("Shape", bound=BaseModel)


def parse(reply: Reply, shape: type[Shape]) -> Shape:
    """The reply's first JSON object, whatever fence, preamble or thoughts surround it."""
    text = reply.text.rpartition("</think>")[2]
    try:
        found, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
    except (ValueError, RecursionError):
        fault = "was cut off" if reply.cut_off else "held no JSON object" if text.strip() else "was empty"
        raise NoAnswer(f"the reply {fault}") from None
    try:
        return shape.model_validate(found)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise NoAnswer(one_line(f"the reply had the wrong shape ({where}: {first['msg']})")) from None
