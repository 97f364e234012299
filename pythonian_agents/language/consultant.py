"""Asking a model on a run's behalf: within its cap, never twice, and only until it is stopped."""

from __future__ import annotations

import json
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import asdict, replace
from hashlib import sha256
from threading import Event
from time import perf_counter
from typing import TypeVar

from memory.core import Memory
from pythonian_agents.language.background import start, wait_for
from pythonian_agents.language.ledger import Ledger
from pythonian_agents.language.model import LanguageModel, NoAnswer, Reply, Request, Stopped, one_line
from pythonian_agents.language.options import ModelOptions
from pythonian_agents.language.prompting import Field, Prompts

Answer = TypeVar("Answer")

_LONGEST_REST = 32
_HOPELESS_MOVES = 3


class Unavailable(NoAnswer):
    """No reply came, so there is no point in another call for this move."""


class Consultant:
    def __init__(self, model: LanguageModel, options: ModelOptions, memory: Memory, stop: Event) -> None:
        self._model, self._options, self._memory, self._stop = model, options, memory, stop
        self.prompts = Prompts(options.prompts)
        self.ledger = Ledger(memory)
        self._under_way: dict[str, Future[tuple[Reply, float]]] = {}
        self._outages = 0
        self._rest_until = 0

    @property
    def capped(self) -> bool:
        return self.ledger.calls >= self._options.max_calls

    def ask(
        self,
        prompt: str,
        fields: dict[str, Field],
        understand: Callable[[Reply], Answer],
        commands: tuple[str, ...] = (),
    ) -> Answer:
        """Raises NoAnswer if `understand` refuses the reply and a second try too, and Stopped."""
        request = Request(self.prompts.fill(prompt, fields), commands)
        reply = self._reply(request)
        try:
            return understand(reply)
        except NoAnswer as fault:
            # Where second tries have long been in vain, they would only double the bill.
            recent = self._memory.episodes.since(-_HOPELESS_MOVES)
            if all(episode.costs.get("fallbacks") for episode in recent):
                raise
            correction = self.prompts.fill("retry", {"fault": str(fault)})
        return understand(self._reply(replace(request, prompt=f"{request.prompt}\n{correction}")))

    def _reply(self, request: Request) -> Reply:
        asked = json.dumps([self._model.name, self._memory.step, request.prompt, request.commands])
        key = f"model reply {sha256(asked.encode()).hexdigest()}"
        self._collect_late_replies()
        if key not in self._memory.kept:
            self._call(key, request)
        stored = json.loads(self._memory.kept[key])
        return Reply(**stored | {"ranking": tuple(stored["ranking"])})

    def _call(self, key: str, request: Request) -> None:
        if key not in self._under_way:
            self._start(key, request)
        started = perf_counter()
        wait_for(self._under_way[key], self._stop)
        try:
            self._store(key)
        except Stopped:
            if self._stop.is_set():
                raise
            # The call gave up over an earlier stop.
            self._call(key, request)
        except NoAnswer as outage:
            self.ledger.charge(model_seconds=perf_counter() - started)
            # Each failure has used up the client's retries, which can take minutes.
            self._rest_until = self._memory.step + min(2**self._outages, _LONGEST_REST)
            self._outages += 1
            raise Unavailable(one_line(str(outage))) from None
        self._outages = 0

    def _start(self, key: str, request: Request) -> None:
        if self._stop.is_set():
            raise Stopped
        if self.capped:
            raise Unavailable(f"the run has made its {self._options.max_calls} model calls")
        if self._memory.step < self._rest_until:
            raise Unavailable(f"after failed calls, the model is left alone until step {self._rest_until}")
        self.ledger.charge(calls=1)

        def call() -> tuple[Reply, float]:
            started = perf_counter()
            return self._model.complete(request, self._stop), perf_counter() - started

        self._under_way[key] = start(call, daemon=True)

    def _collect_late_replies(self) -> None:
        """Calls that outlived a stop have been paid for all the same."""
        for key, future in list(self._under_way.items()):
            if future.done() and future.exception():
                del self._under_way[key]
            elif future.done():
                self._store(key)

    def _store(self, key: str) -> None:
        reply, seconds = self._under_way.pop(key).result()
        costs = {
            "answered_calls": 1,
            "prompt_tokens": reply.prompt_tokens,
            "completion_tokens": reply.completion_tokens,
            "model_seconds": seconds,
        }
        if reply.estimated:
            costs["estimated_calls"] = 1
        if price := self._options.price:
            costs["money"] = (reply.prompt_tokens * price[0] + reply.completion_tokens * price[1]) / 1e6
        self.ledger.charge(**costs)
        self._memory.keep(key, json.dumps(asdict(reply)))
