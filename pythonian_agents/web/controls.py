"""What the page asks of the game. No request waits for a run, so a Stop can always follow it."""

from __future__ import annotations

from concurrent.futures import Future
from typing import TYPE_CHECKING

from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import Symbol, Term, head
from pythonian_agents.web.frames import Data

if TYPE_CHECKING:
    from pythonian_agents.service.session import Session


class Controls:
    """For the web server's own thread, apart from `version` and `state`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._queued: list[tuple[str, Future[Term]]] = []
        self._requests = 0

    @property
    def version(self) -> str:
        return f"{self._requests}.{sum(played.done() for _, played in self._queued)}"

    def state(self) -> Data:
        """A queued command is listed until it is played; one that fails, until the next request."""
        commands = [
            (command, str(played.exception()) if played.done() else None)
            for command, played in self._queued
            if not played.done() or played.exception()
        ]
        return {"busy": self._session.jobs.is_busy, "commands": commands}

    def send(self, command: str) -> Future[Term] | None:
        """Gives the move to wait for, unless the command has to queue behind another action."""
        must_queue = self._session.jobs.is_busy
        played = self._perform((Symbol("gameStep"), command))
        if not must_queue:
            return played
        self._queued = [*self._queued, (command, played)]
        self._requests += 1
        return None

    def begin(self, action: Term) -> None:
        """How it ends is told by `gameLastAction`. It never queues, since it would then outlive a Stop."""
        if self._session.jobs.is_busy and head(action) != "gamestop":
            raise RequestError("Clew is busy with another action; stop that first")
        self._perform(action)

    def _perform(self, action: Term) -> Future[Term]:
        self._queued = [(command, played) for command, played in self._queued if not played.done()]
        done = self._session.perform([action])
        self._requests += 1
        return done
