"""An agent's line to its facilitator: staying registered, sending, and replying."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from threading import Event

from pythonian_agents.kqml import limits
from pythonian_agents.kqml.addresses import Address, url_of
from pythonian_agents.kqml.loop import Loop
from pythonian_agents.kqml.message import Message, RequestError
from pythonian_agents.kqml.outbox import Outbox
from pythonian_agents.kqml.terms import NIL, Symbol, Term, write
from pythonian_agents.kqml.traffic import Traffic
from pythonian_agents.kqml.waiting import Waiting, settle

FACILITATOR = Symbol("facilitator")

SILENCE_SECONDS = 4.0
"""A facilitator that restarted between two of our messages shows it only by never calling again."""
_LONGEST_SILENCE = 30.0
_SEARCH_SECONDS = 2.0

logger = logging.getLogger(__name__)


class Link:
    def __init__(self, name: str) -> None:
        self.name = Symbol(name)
        self.loop, self.traffic, self.waiting = Loop(), Traffic(), Waiting()
        self.outbox = Outbox(self.loop, lambda text: self.traffic.report("out", text), self._on_down)
        self.registered = Event()
        self.registrations = 0
        self.detour: Callable[[str, Message | None], object] | None = None
        """Takes each message and the request that it answers, for a subclass that overrides the sending."""
        self._advertisements: dict[tuple[Term, bool], Symbol] = {}
        self._heard_at = self._pinged_at = self._searched_at = 0.0
        self._silence = SILENCE_SECONDS
        self._is_open = self._said_waiting = False
        self.loop.call_at_close(self.waiting.abandon)

    def open(self, facilitator: Address, own: Address, find_port: Callable[[], int] | None) -> None:
        """Start the loop and register. `find_port` is asked again for as long as the facilitator is down."""
        self.outbox.address, self._own, self._find_port = facilitator, own, find_port
        self._searched_at = time.monotonic()
        self.register()
        self._is_open = True
        self.loop.call_soon(self._renew_after_silence)
        # Not a daemon: a script that starts an agent and then ends goes on serving, as with Pythonian.
        self.loop.start(daemon=False)

    def register(self) -> None:
        self._heard_at = time.monotonic()
        self.registrations += 1
        where = (url_of(self._own), NIL, NIL, self._own[1])
        registration = Message.of("register", sender=self.name, receiver=FACILITATOR, content=where)
        advertisements = [self._advertisement(*each) for each in list(self._advertisements)]
        self.outbox.greet([str(registration), *advertisements]).add_done_callback(self._on_registered)

    def advertise(self, pattern: Term, *, subscribable: bool) -> None:
        if (pattern, subscribable) not in self._advertisements:
            self._advertisements[pattern, subscribable] = self.waiting.new_id()
            if self._is_open:
                self.outbox.put([self._advertisement(pattern, subscribable)])

    def heard(self, message: Message) -> None:
        self._heard_at = now = time.monotonic()
        if message.performative == "ping":
            # A facilitator that pings less often than we expect is not to be pestered between pings.
            if self._pinged_at:
                self._silence = min(max(SILENCE_SECONDS, 1.5 * (now - self._pinged_at)), _LONGEST_SILENCE)
            self._pinged_at = now

    def send(self, messages: Iterable[Message | str]) -> Future[None]:
        """The future ends when the last has gone."""
        if self.detour is None:
            return self.queue(messages)
        for text in [str(message) for message in messages]:
            self.detour(text, None)
        return self.queue([])

    def queue(self, messages: Iterable[Message | str]) -> Future[None]:
        """Send with no detour."""
        self.wait_for_room()
        return self.outbox.put_with_receipt([str(message) for message in messages])

    def request(self, message: Message) -> Future[Term]:
        """The future ends with the content of the reply."""
        reply = self.waiting.expect(message)
        try:
            self.send([message])
        except Exception as error:
            settle(reply, error=error)
            raise
        return reply

    def envelope(self, request: Message) -> str:
        """The fields that take a reply back to whoever asked."""
        text = f":sender {write(self.name)}"
        if (sender := request.get("sender")) is not None:
            text += f" :receiver {write(sender)}"
        if (identifier := request.get("reply-with")) is not None:
            text += f" :in-reply-to {write(identifier)}"
        return text

    def post(self, request: Message, texts: Sequence[str], *, urgent: bool = False, share: float = 1) -> None:
        """Send a request's replies."""
        if self.detour is None:
            self.outbox.put(texts, urgent=urgent, share=share)
        else:
            for text in texts:
                self.detour(text, request)

    def reply(self, request: Message, content: Term) -> None:
        self.post(request, [f"(tell {self.envelope(request)} :content {write(content)})"])

    def refuse(self, request: Message, why: str) -> None:
        text = f"(error {self.envelope(request)} :content {write(str(why))})"
        try:
            self.post(request, [text])
        except RequestError as error:
            logger.debug("An error could not be sent: %s", error)
        except Exception as error:
            logger.warning("An override failed to send an error: %r", error)
            with suppress(RequestError):
                self.outbox.put([text])

    def wait_for_room(self) -> None:
        self.outbox.wait_until_within(limits.PACED_BACKLOG_BYTES)

    def _advertisement(self, pattern: Term, subscribable: bool) -> str:
        identifier, offer = self._advertisements[pattern, subscribable], pattern
        for performative in ("ask-all", "subscribe") if subscribable else ("ask-all",):
            offer = Message.of(
                performative, receiver=self.name, in_reply_to=identifier, content=offer
            ).to_term()
        return str(
            Message.of(
                "advertise", sender=self.name, receiver=FACILITATOR, reply_with=identifier, content=offer
            )
        )

    def _on_registered(self, sent: Future[None]) -> None:
        if sent.exception() is None:
            logger.debug("Registered as %s with %s:%d", self.name, *self.outbox.address)
            self._said_waiting = False
            self.registered.set()

    def _on_down(self) -> None:
        self.registered.clear()
        if not self._said_waiting:
            self._said_waiting = True
            logger.warning("Waiting for the facilitator at %s:%d", *self.outbox.address)
        self.register()
        if self._find_port and time.monotonic() > self._searched_at + _SEARCH_SECONDS:
            self._searched_at = time.monotonic()
            self.outbox.address = (self.outbox.address[0], self._find_port())

    def _renew_after_silence(self) -> None:
        # Messages that are still going out would show a restart by failing.
        if time.monotonic() > self._heard_at + self._silence and not self.outbox.backlog:
            self.register()
        self.loop.call_later(SILENCE_SECONDS / 8, self._renew_after_silence)
