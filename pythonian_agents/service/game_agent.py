"""The agent that a Companion talks to."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import Any

from pythonian_agents.kqml.companion import CompanionAgent
from pythonian_agents.kqml.message import Message, RequestError
from pythonian_agents.kqml.query import Bindings, in_context
from pythonian_agents.kqml.terms import Term
from pythonian_agents.service.session import Session
from pythonian_agents.service.subscription import Feed
from pythonian_agents.service.symbolic_memory import is_game_fact
from pythonian_agents.service.vocabulary import QUERIES

_CATCH_UP_SECONDS = 1.0


class GameAgent(CompanionAgent):
    """Serves a session over KQML. Keyword arguments are CompanionAgent's."""

    name = "GameAgent"

    def __init__(self, session: Session, **connection: Any) -> None:
        super().__init__(**connection)
        self.session = session
        session.between_moves.append(self.wait_for_room)
        for entry in QUERIES:
            # isa and nameString are the Companion's own predicates too; it must not send us every use.
            if entry.name.startswith("game"):
                self.advertise(entry.pattern)
                self.advertise_subscribe(entry.pattern)

    def ping_content(self) -> Term:
        self.state = "busy" if self.session.jobs.is_busy else "idle"
        return super().ping_content()

    def answer(self, query: Term, limit: int) -> Iterable[Bindings]:
        queries = self.session.queries
        # Between actions, the reply to an ask is how a subscriber knows that it has heard everything.
        if not self.session.jobs.is_busy:
            queries.wait_for_subscribers(_CATCH_UP_SECONDS)
        return queries.stream(query, limit)

    def watch(self, query: Term, feed: Feed) -> Callable[[], object]:
        return self.session.queries.watch(query, feed)

    def achieve(self, actions: list[Term], request: Message) -> Future[Term]:
        def insert(microtheory: Term, facts: list[Term]) -> None:
            if request.sender is None:
                raise RequestError("gameExport needs a :sender to insert into")
            # Messages leave in order, so the reply follows the inserts with no wait for a slow peer.
            self.insert_microtheory(request.sender, facts, microtheory, wm_only=True)

        return self.session.perform(actions, insert)

    def told(self, fact: Term, request: Message, holds: bool) -> Future[None] | None:
        if not is_game_fact(fact):
            return None
        fact = in_context(fact, request.get("context"))
        return self.session.tell(fact, request.sender or "a caller", holds=holds)
