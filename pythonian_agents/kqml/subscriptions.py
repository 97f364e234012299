"""Who is subscribed to what, and the feed that carries each subscription's changes."""

from __future__ import annotations

from collections.abc import Callable
from threading import Lock

from pythonian_agents.kqml import limits
from pythonian_agents.kqml.answers import ASKS, answer_writer, too_many_answers, wants_bindings
from pythonian_agents.kqml.link import Link
from pythonian_agents.kqml.loop import Lane
from pythonian_agents.kqml.message import OK, Message, RequestError
from pythonian_agents.kqml.query import Bindings, canonical, in_context
from pythonian_agents.kqml.terms import Term, head
from pythonian_agents.kqml.waiting import id_key

Canceller = Callable[[], object]


class Feed:
    """Where one subscription's changes go. Any thread may use it, and it never blocks."""

    def __init__(self, link: Link, request: Message, on_failure: Callable[[Feed], None]) -> None:
        ask = _innermost(request)
        self.query, self.subscriber = ask.content, request.sender or ""
        self.context = ask.get("context") or request.get("context") or ()
        self.key = (self.subscriber.lower(), canonical(self.query), self.context)
        self.ids = [id_key(request.get("reply-with"))]
        """Its own, then those of the latest requests that repeated it."""
        self.registration = link.registrations
        self.cancel: Canceller = lambda: None
        self.response = ask.get("response") or request.get("response")
        self._write = answer_writer(self.query, wants_bindings(self.response), alone=True)
        self._link, self.request, self._on_failure = link, request, on_failure
        self._envelope = link.envelope(request)
        self._lock = Lock()
        self._held: list[str] | None = [f"(tell {self._envelope} :content {OK})"]
        """What was pushed before the subscription was accepted."""
        self._held_bytes = 0
        self._why_ended: str | None = None

    def push(self, bindings: Bindings, holds: bool = True) -> None:
        """Tell the subscriber of a new answer, or untell one that no longer holds."""
        if self._why_ended is None:
            self.put(f"({'tell' if holds else 'untell'} {self._envelope} :content {self._write(bindings)})")

    def put(self, text: str) -> None:
        try:
            with self._lock:
                if self._held is not None:
                    self._hold(self._held, text)
                elif self._why_ended is None:
                    self._link.post(self.request, [text], share=limits.BULK_SHARE)
        except RequestError as error:
            self.fail(str(error))

    def fail(self, why: str) -> None:
        """End the subscription with one error."""
        with self._lock:
            if self._why_ended is not None:
                return
            self._why_ended = why
            if self._held is not None:
                return
        self._on_failure(self)
        self._link.refuse(self.request, f"the subscription has ended: {why}")

    def open(self) -> None:
        with self._lock:
            if self._why_ended is not None:
                raise RequestError(self._why_ended)
            self._link.post(self.request, self._held or [], share=limits.BULK_SHARE)
            self._held = None

    def close(self) -> None:
        with self._lock:
            self._why_ended = "it was cancelled"

    def _hold(self, held: list[str], text: str) -> None:
        self._held_bytes += len(text)
        if len(held) > limits.MAX_ANSWERS or self._held_bytes > limits.MAX_REPLY_BYTES:
            raise too_many_answers()
        held.append(text)


class Subscriptions:
    """Requests reach it one at a time, as jobs of `lane`."""

    def __init__(self, link: Link, watch: Callable[[Term, Feed], Canceller], lane: Lane) -> None:
        self._link, self._watch, self._lane = link, watch, lane
        self._feeds: dict[tuple[str, Term, Term], Feed] = {}

    def current(self) -> list[Feed]:
        return list(self._feeds.values())

    def of(self, sender: str | None) -> list[Feed]:
        """A request that names no sender may mean any."""
        return [feed for feed in self.current() if sender is None or feed.key[0] == sender.lower()]

    def subscribe(self, request: Message) -> None:
        feed = Feed(self._link, request, self._on_failure)
        if earlier := self._feeds.get(feed.key):
            if earlier.registration == feed.registration:
                earlier.ids[1:] = [*earlier.ids[1:][-15:], *feed.ids]
                self._link.reply(request, OK)
                return
            # The facilitator may have restarted since, and then this subscriber has seen nothing yet.
            self._end(earlier)
        if len(self._feeds) >= limits.MAX_SUBSCRIPTIONS:
            raise RequestError(f"the limit of {limits.MAX_SUBSCRIPTIONS:,} subscriptions is reached")
        self._link.wait_for_room()
        self._feeds[feed.key] = feed
        try:
            feed.cancel = self._watch(in_context(feed.query, feed.context), feed)
            feed.open()
        except BaseException:
            self._end(feed)
            raise

    def unsubscribe(self, request: Message) -> None:
        named = _named_by(request, self.of(request.sender))
        if not named:
            raise RequestError(f"{request.performative} names no subscription of this sender")
        for feed in named:
            self._end(feed)
        self._link.reply(request, OK)

    def end_all(self) -> None:
        for feed in self.current():
            self._end(feed)

    def _on_failure(self, feed: Feed) -> None:
        # The pusher may hold the very lock that the canceller takes.
        self._lane.submit(lambda: self._end(feed), refusable=False)

    def _end(self, feed: Feed) -> None:
        feed.close()
        if self._feeds.get(feed.key) is feed and self._feeds.pop(feed.key, None) is not None:
            feed.cancel()


def _named_by(request: Message, feeds: list[Feed]) -> list[Feed]:
    """By id, or else by query."""
    content = _innermost(request).get("content")
    ids = {id_key(each) for each in (request.get("in-reply-to"), content) if each is not None}
    by_id = [feed for feed in feeds if not ids.isdisjoint(feed.ids)]
    if by_id or content is None:
        return by_id
    query = canonical(content)
    return [feed for feed in feeds if feed.key[1] == query]


def _innermost(request: Message) -> Message:
    """The message whose content is the query itself."""
    while (inner := request.get("content")) and head(inner) in (*ASKS, "subscribe"):
        request = Message.from_term(inner)
    return request
