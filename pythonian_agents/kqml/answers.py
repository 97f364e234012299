"""Turn a query's answers into the replies that each kind of ask expects."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice

from pythonian_agents.kqml import limits
from pythonian_agents.kqml.message import Message, RequestError
from pythonian_agents.kqml.query import Bindings, in_context, substitute, variables
from pythonian_agents.kqml.terms import Dotted, Symbol, Term, brief, write

ASKS = ("ask-one", "ask-all", "ask-if", "stream-all")


def wants_bindings(response: Term | None) -> bool:
    form = response.lower().lstrip(":") if isinstance(response, str) else response
    if form not in ("bindings", "pattern", None, ()):
        raise RequestError(f":response is :pattern or :bindings, not {brief(response or ())}")
    return form == "bindings"


def answer_writer(query: Term, as_bindings: bool, *, alone: bool) -> Callable[[Bindings], str]:
    """How to write one answer. A binding list that is sent `alone` still goes inside a list of them."""
    if not as_bindings:
        return lambda bindings: write(substitute(query, bindings))
    names = variables(query)

    def binding_list(bindings: Bindings) -> str:
        pairs = tuple([Dotted(name, bindings[name]) for name in names if name in bindings])
        return write((pairs,) if alone else pairs)

    return binding_list


def replies(request: Message, envelope: str, answer: Callable[[Term, int], Iterable[Bindings]]) -> list[str]:
    kind, query = request.performative, request.content
    write_answer = answer_writer(query, wants_bindings(request.get("response")), alone=kind != "ask-all")
    limit = 1 if kind in ("ask-one", "ask-if") else limits.MAX_ANSWERS + 1
    answers = iter(answer(in_context(query, request.get("context")), limit))
    written: Iterable[str] = map(write_answer, islice(answers, limit))
    if kind == "stream-all":
        written = (f"(tell {envelope} :content {text})" for text in written)
    try:
        texts = _within_limits(written)
    finally:
        # A generator may hold a lock until it is closed.
        getattr(answers, "close", tuple)()
    if kind == "stream-all":
        return [*texts, f"(eos {envelope})"]
    if kind == "ask-if":
        content = "t" if texts else "nil"
    else:
        content = texts[0] if kind == "ask-one" and texts else f"({' '.join(texts)})"
    return [f"(tell {envelope} :content {content})"]


def _within_limits(texts: Iterable[str]) -> list[str]:
    kept, size = [], 0
    for text in texts:
        kept.append(text)
        size += len(text)
        if len(kept) > limits.MAX_ANSWERS or size > limits.MAX_REPLY_BYTES:
            raise too_many_answers()
    return kept


def too_many_answers() -> RequestError:
    most = f"{limits.MAX_ANSWERS:,} answers or {limits.MAX_REPLY_BYTES // limits.MEBIBYTE} MiB"
    return RequestError(f"the query has too many answers: the limit is {most}")


def read_bindings(pairs: Term) -> Bindings:
    """A binding list, in which Lisp prints `(?x . (a b))` as `(?x a b)`."""
    bindings: Bindings = {}
    for pair in pairs if isinstance(pairs, tuple) else (pairs,):
        if isinstance(pair, Dotted) and isinstance(pair.car, Symbol):
            bindings[pair.car] = pair.cdr
        elif isinstance(pair, tuple) and pair and isinstance(pair[0], Symbol):
            bindings[pair[0]] = pair[1:]
        else:
            raise RequestError(f"the reply holds {brief(pairs)} in place of a binding list")
    return bindings
