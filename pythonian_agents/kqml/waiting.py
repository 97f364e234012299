"""Requests that we sent, until their replies come."""

from __future__ import annotations

import secrets
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from itertools import count
from threading import Lock
from typing import Any

from pythonian_agents.kqml.limits import MAX_WAITING
from pythonian_agents.kqml.message import Message, RequestError
from pythonian_agents.kqml.terms import Symbol, Term, brief


def settle(future: Future[Any], result: object = None, error: Exception | None = None) -> None:
    """End a future, unless its owner has cancelled it."""
    with suppress(InvalidStateError):
        if error is None:
            future.set_result(result)
        else:
            future.set_exception(error)


def id_key(identifier: Term | None) -> str:
    """An id as it is compared: a Lisp on the way may have changed its case."""
    return str(identifier).lower()


def outcome(future: Future[Term], timeout: float | None, what: str) -> Term:
    try:
        return future.result(timeout)
    except TimeoutError:
        future.cancel()
        raise TimeoutError(f"no reply to {what} within {timeout} s") from None


class Waiting:
    def __init__(self) -> None:
        # The prefix keeps a late reply to an earlier process from passing for one of ours.
        self._prefix, self._numbers = f"id{secrets.token_hex(3)}-", count(1)
        self._futures: dict[str, tuple[Future[Term], str]] = {}
        """Each with its request's performative."""
        self._streams: dict[str, list[Term]] = {}
        self._lock = Lock()

    def new_id(self) -> Symbol:
        return Symbol(f"{self._prefix}{next(self._numbers)}")

    def expect(self, request: Message) -> Future[Term]:
        """Give the request an id if it has none. The future ends with the content of its reply."""
        key = id_key(request.fields.setdefault("reply-with", self.new_id()))
        future: Future[Term] = Future()
        with self._lock:
            self._futures[key] = future, request.performative
            if request.performative == "stream-all":
                self._streams[key] = []
            oldest = next(iter(self._futures.values()))[0] if len(self._futures) > MAX_WAITING else None
        future.add_done_callback(lambda _: self._forget(key))
        if oldest:
            settle(oldest, error=RequestError(f"no reply came before {MAX_WAITING:,} later requests"))
        return future

    def resolve(self, reply: Message) -> str | None:
        """The performative of the request that was waiting for this reply, if one was."""
        key = id_key(reply.get("in-reply-to"))
        (future, asked), stream = self._futures.get(key, (None, None)), self._streams.get(key)
        if future is None:
            return None
        content = reply.fields.get("content", ())
        if reply.performative in ("error", "sorry"):
            why = content or reply.get("comment") or reply.performative
            settle(future, error=RequestError(str(why) if isinstance(why, str) else brief(why)))
        elif stream is None:
            settle(future, content)
        elif reply.performative == "eos":
            settle(future, tuple(stream))
        else:
            stream.append(content)
        return asked

    def abandon(self) -> None:
        with self._lock:
            futures = list(self._futures.values())
        for future, _ in futures:
            settle(future, error=RequestError("stopped before the reply came"))

    def _forget(self, key: str) -> None:
        with self._lock:
            self._futures.pop(key, None)
            self._streams.pop(key, None)
