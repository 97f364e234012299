"""The web view's routes. The page pulls whole frames, so a slow or lost browser costs the game nothing."""

from __future__ import annotations

import asyncio
import json
from collections import deque
from collections.abc import Callable
from pathlib import Path
from time import monotonic, thread_time
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from memory.core import Change
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import substitute
from pythonian_agents.kqml.terms import KQMLSyntaxError, Symbol, Term, read, write
from pythonian_agents.service.query_service import QueryService
from pythonian_agents.web.frames import Frames
from pythonian_agents.web.guard import OwnPageOnly

if TYPE_CHECKING:
    from pythonian_agents.service.game_agent import GameAgent
    from pythonian_agents.service.session import Session

MAX_ANSWERS_SHOWN = 200
MAX_NAMES = 2000
_MESSAGES_KEPT, _MESSAGE_LENGTH = 60, 400
_WAIT_SECONDS, _GLANCE_SECONDS = 20, 0.015
_SHARE_OF_A_RUN = 0.02
"""While the game runs, frames are spaced so as to take no more of its time than this."""
_REQUEST_SECONDS = 0.001


class View:
    def __init__(
        self, queries: QueryService, session: Session | None, agent: GameAgent | None, title: str
    ) -> None:
        self._queries, self._session, self._agent, self._title = queries, session, agent, title
        self._frames: Frames | None = None
        self._identity, self._changes, self._messages = uuid4().hex, 0, 0
        self._traffic: deque[tuple[int, str, str]] = deque(maxlen=_MESSAGES_KEPT)
        self._next_frame = 0.0
        self._closed = False
        queries.listeners.append(self._hear)
        self._stop_hearing: Callable[[], None] | None = agent and agent.add_traffic_listener(self._overhear)
        self.app = Starlette(
            routes=[
                Route("/api/frame", self._frame),
                Route("/api/names", self._names),
                Route("/api/ask", self._ask, methods=["POST"]),
                Route("/api/act", self._act, methods=["POST"]),
                Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
            ],
            middleware=[Middleware(OwnPageOnly)],
            exception_handlers={RequestError: _refuse, KQMLSyntaxError: _refuse, ValueError: _refuse},
        )

    def close(self) -> None:
        self._closed = True
        self._queries.listeners.remove(self._hear)
        if self._stop_hearing:
            self._stop_hearing()

    @property
    def _is_busy(self) -> bool:
        return self._session is not None and self._session.jobs.is_busy

    @property
    def _version(self) -> str:
        return f"{self._identity}-{self._changes}-{self._messages}-{self._is_busy}"

    def _hear(self, change: Change | None) -> None:
        self._changes += 1
        if change is None or change.rewound:
            self._frames = None

    def _overhear(self, direction: str, text: str) -> None:
        if not text.startswith(("(ping", "(update")):
            self._messages += 1
            self._traffic.append((self._messages, direction, text[:_MESSAGE_LENGTH]))

    async def _frame(self, request: Request) -> Response:
        """With `after`, wait until there is something newer than that version."""
        query = request.query_params
        step = int(query["step"]) if "step" in query else None
        deadline = monotonic() + _WAIT_SECONDS
        while "after" in query and (query["after"] == self._version or self._is_too_soon()):
            if self._closed or monotonic() > deadline or await request.is_disconnected():
                return Response(status_code=204)
            await asyncio.sleep(_GLANCE_SECONDS)
        return await run_in_threadpool(self._render, step, query.get("thing"))

    def _is_too_soon(self) -> bool:
        return self._is_busy and monotonic() < self._next_frame

    def _render(self, step: int | None, thing: str | None) -> Response:
        started = thread_time()
        with self._queries.reading() as symbolic:
            self._frames = self._frames or Frames(symbolic)
            frame = {"version": self._version, "busy": self._is_busy, **self._frames.at(step, thing)}
        frame["title"] = self._session.agent.game.name if self._session else self._title
        frame["canAct"] = self._session is not None
        if self._agent:
            subscribers = [
                (name, write(query)[:_MESSAGE_LENGTH]) for name, query in self._agent.subscribers()
            ]
            frame["kqml"] = {"subscribers": subscribers, "traffic": list(self._traffic)}
        response = _json(frame)
        self._next_frame = monotonic() + (thread_time() - started + _REQUEST_SECONDS) / _SHARE_OF_A_RUN
        return response

    def _names(self, request: Request) -> Response:
        part = request.query_params.get("part", "").lower()
        with self._queries.reading() as symbolic:
            return _json([name for name in symbolic.memory.names if part in name][:MAX_NAMES])

    async def _ask(self, request: Request) -> Response:
        body = await _body(request)
        asked = query = read(_text(body, "query"))
        if body.get("step") is not None:
            asked = Symbol("gameAsOf"), body["step"], query
        await run_in_threadpool(self._queries.require_known_names, query)
        answers = await run_in_threadpool(self._queries.answer, asked, MAX_ANSWERS_SHOWN + 1)
        shown = [
            {"text": write(substitute(query, each)), "values": {name: _plain(each[name]) for name in each}}
            for each in answers[:MAX_ANSWERS_SHOWN]
        ]
        return _json({"answers": shown, "more": len(answers) > MAX_ANSWERS_SHOWN})

    async def _act(self, request: Request) -> Response:
        if self._session is None:
            raise RequestError("a stored run can't be played")
        body = await _body(request)
        action = (
            (Symbol("gameStep"), _text(body, "command")) if "command" in body else read(_text(body, "action"))
        )
        return _json({"reply": write(await asyncio.wrap_future(self._session.perform([action])))})


async def _body(request: Request) -> dict[str, Any]:
    body = await request.json()
    if not isinstance(body, dict) or not isinstance(body.get("step"), int | None):
        raise RequestError("the body must be a JSON object, and its step a whole number")
    return body


def _text(body: dict[str, Any], field: str) -> str:
    text = body.get(field)
    if not isinstance(text, str):
        raise RequestError(f"the body needs a string as its {field}")
    return text


def _plain(term: Term) -> str | float:
    return term if isinstance(term, str | int | float) else write(term)


def _json(data: object) -> Response:
    # ASCII, since a game's text may hold what UTF-8 can't encode.
    return Response(json.dumps(data, separators=(",", ":")), media_type="application/json")


def _refuse(_: Request, error: Exception) -> Response:
    return JSONResponse({"error": str(error)}, status_code=400)
