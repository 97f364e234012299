"""Answers to what a person types: a query, the name of a thing, or a goal."""

from __future__ import annotations

from itertools import islice

from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import substitute
from pythonian_agents.kqml.terms import Symbol, Term, head, read, write
from pythonian_agents.service.misspellings import Misspelling
from pythonian_agents.service.query_service import QueryService
from pythonian_agents.web.frames import Data

MAX_ANSWERS_SHOWN = 200
MAX_SUGGESTIONS = 50


def answers(queries: QueryService, query: Term, step: int | None) -> Data:
    queries.require_known_names(query)
    asked = query if step is None else (Symbol("gameAsOf"), step, query)
    found = queries.answer(asked, MAX_ANSWERS_SHOWN + 1)
    shown = [
        {"text": write(substitute(query, each)), "values": {name: _plain(each[name]) for name in each}}
        for each in found[:MAX_ANSWERS_SHOWN]
    ]
    return {"answers": shown, "more": len(found) > MAX_ANSWERS_SHOWN}


def things_called(queries: QueryService, words: str) -> Data:
    """The names that hold these words, and the thing that they stand for or else why there is none."""
    words = " ".join(words.split())
    with queries.reading() as symbolic:
        names, known = symbolic.memory.names, list(symbolic.things.symbols.values())
        found: Data = {
            "names": list(islice((name for name in names if words.lower() in name), MAX_SUGGESTIONS))
        }
        try:
            thing = words.lower() if words.lower() in names else symbolic.things.name(Symbol(words))
        except RequestError as ambiguity:
            return found | {"fault": str(ambiguity)}
    if thing or not words:
        return found | {"thing": thing}
    return found | {"fault": Misspelling(words, "is no name that the agent knows", known).message()}


def goal_in(text: str) -> Term:
    """A goal is a task in words, or a formula."""
    return read(text) if text.lstrip().startswith("(") else text


def meaning(queries: QueryService, text: str) -> Data:
    """The parts of a goal, as `gamePursue` would read it."""
    goal, variable = goal_in(text), Symbol("?goal")
    if isinstance(goal, str):
        goal = queries.answer((Symbol("gameMeaning"), goal, variable))[0][variable]
    parts = goal[1:] if isinstance(goal, tuple) and head(goal) == "and" else [goal]
    return {"parts": [write(part) for part in parts]}


def _plain(term: Term) -> str | float:
    return term if isinstance(term, str | int | float) else write(term)
