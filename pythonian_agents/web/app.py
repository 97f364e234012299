"""The web view's routes. The page pulls whole frames, so a slow or lost browser costs the game nothing."""

from __future__ import annotations

import asyncio
import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress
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
from memory.store import StoreError
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import KQMLSyntaxError, Symbol, read, write
from pythonian_agents.service.budgets import Rewound
from pythonian_agents.service.query_service import QueryService
from pythonian_agents.service.symbolic_memory import Moment
from pythonian_agents.service.tasks import current_plan
from pythonian_agents.web import questions
from pythonian_agents.web.controls import Controls
from pythonian_agents.web.frames import Data, Frames, shown_plan
from pythonian_agents.web.guard import OwnPageOnly

if TYPE_CHECKING:
    from pythonian_agents.service.game_agent import GameAgent
    from pythonian_agents.service.session import Session
    from pythonian_agents.web.stored import StoredChoice

_MESSAGES_KEPT, _MESSAGE_LENGTH = 60, 400
_WAIT_SECONDS, _POLL_SECONDS = 20, 0.015
_SHARE_OF_A_RUN = 0.02
"""While the game runs, frames are spaced so as to take no more of its time than this."""
_REQUEST_SECONDS = 0.001


class View:
    def __init__(
        self,
        queries: QueryService,
        session: Session | None,
        agent: GameAgent | None,
        stored: StoredChoice | None,
    ) -> None:
        self._queries, self._session, self._agent, self._stored = queries, session, agent, stored
        self._controls = Controls(session) if session else None
        self._frames: Frames | None = None
        self._run, self._changes, self._messages = uuid4().hex, 0, 0
        self._traffic: deque[tuple[int, str, str]] = deque(maxlen=_MESSAGES_KEPT)
        self._next_frame = 0.0
        self._closed = False
        queries.listeners.append(self._hear)
        self._stop_hearing: Callable[[], None] | None = agent and agent.add_traffic_listener(self._overhear)
        self.app = Starlette(
            routes=[
                Route("/api/frame", self._frame),
                Route("/api/plan", self._plan),
                Route("/api/names", self._names),
                Route("/api/ask", self._ask, methods=["POST"]),
                Route("/api/meaning", self._meaning, methods=["POST"]),
                Route("/api/act", self._act, methods=["POST"]),
                Route("/api/choose", self._choose, methods=["POST"]),
                Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
            ],
            middleware=[Middleware(OwnPageOnly)],
            exception_handlers=dict.fromkeys(
                (RequestError, KQMLSyntaxError, StoreError, ValueError), _refuse
            ),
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
    def _urgent_version(self) -> str:
        """What the page must hear of at once, even during a run."""
        return f"{self._run}-{self._is_busy}-{self._controls and self._controls.version}-"

    @property
    def _version(self) -> str:
        return f"{self._urgent_version}{self._changes}-{self._messages}"

    def _hear(self, change: Change | None) -> None:
        self._changes += 1
        if change is None:
            self._run = uuid4().hex
        if change is None or change.rewound:
            self._frames = None

    def _overhear(self, direction: str, text: str) -> None:
        if not text.startswith(("(ping", "(update")):
            self._messages += 1
            self._traffic.append((self._messages, direction, text[:_MESSAGE_LENGTH]))

    async def _frame(self, request: Request) -> Response:
        """With `after`, wait until there is something newer than that version."""
        query, step = request.query_params, _step_in(request)
        deadline = monotonic() + _WAIT_SECONDS
        while "after" in query and not self._is_due(query["after"]):
            if self._closed or monotonic() > deadline or await request.is_disconnected():
                return Response(status_code=204)
            await asyncio.sleep(_POLL_SECONDS)
        return await run_in_threadpool(self._render, query.get("run"), step, query.get("thing"))

    def _is_due(self, shown: str) -> bool:
        if not shown.startswith(self._urgent_version):
            return True
        return shown != self._version and not (self._is_busy and monotonic() < self._next_frame)

    def _render(self, run: str | None, step: int | None, thing: str | None) -> Response:
        started = thread_time()
        with self._queries.reading() as symbolic:
            # The version is read first, so that whatever changes meanwhile brings another frame.
            frame: Data = {"version": self._version, "run": self._run, "changes": self._changes}
            frame |= {"controls": self._controls and self._controls.state(), "replans": symbolic.replans}
            self._frames = self._frames or Frames(symbolic)
            # A step and a thing that were chosen in another run mean nothing in this one.
            frame |= self._frames.at(step, thing) if run in (None, self._run) else self._frames.at(None, None)
        if self._session:
            frame["title"] = self._session.agent.game.name
        elif self._stored:
            frame |= self._stored.state()
        if self._agent:
            subscribers = [
                (name, write(query)[:_MESSAGE_LENGTH]) for name, query in self._agent.subscribers()
            ]
            frame["kqml"] = {"subscribers": subscribers, "traffic": list(self._traffic)}
        response = _json(frame)
        self._next_frame = monotonic() + (thread_time() - started + _REQUEST_SECONDS) / _SHARE_OF_A_RUN
        return response

    def _plan(self, request: Request) -> Response:
        """A frame has the plan behind its move. This is the plan from there on, which takes planning."""

        def plan(present: Moment) -> Data:
            step = _step_in(request)
            moment = present if step is None else present.after(max(step, 0))
            return shown_plan(moment, current_plan(moment))

        while True:
            with suppress(Rewound):
                return _json(self._queries.read_at_length(plan))

    def _names(self, request: Request) -> Response:
        return _json(questions.things_called(self._queries, request.query_params.get("part", "")))

    async def _ask(self, request: Request) -> Response:
        body = await _body(request)
        query = read(_text(body, "query"))
        return _json(await run_in_threadpool(questions.answers, self._queries, query, body.get("step")))

    async def _meaning(self, request: Request) -> Response:
        goal = _text(await _body(request), "goal")
        return _json(await run_in_threadpool(questions.meaning, self._queries, goal))

    async def _act(self, request: Request) -> Response:
        if self._controls is None:
            raise RequestError("a stored run can't be played")
        body = await _body(request)
        if "command" in body:
            if played := self._controls.send(_text(body, "command")):
                await asyncio.wrap_future(played)
        elif "goal" in body:
            self._controls.begin((Symbol("gamePursue"), questions.goal_in(_text(body, "goal"))))
        else:
            self._controls.begin(read(_text(body, "action")))
        return _json({})

    async def _choose(self, request: Request) -> Response:
        if self._stored is None:
            raise RequestError("only clew view offers a choice of runs")
        number = int(_text(await _body(request), "run"))
        await run_in_threadpool(self._queries.turn_to, await run_in_threadpool(self._stored.choose, number))
        return _json({})


def _step_in(request: Request) -> int | None:
    return int(request.query_params["step"]) if "step" in request.query_params else None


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


def _json(data: object) -> Response:
    # ASCII, since a game's text may hold what UTF-8 can't encode.
    return Response(json.dumps(data, separators=(",", ":")), media_type="application/json")


def _refuse(_: Request, error: Exception) -> Response:
    return JSONResponse({"error": str(error)}, status_code=400)
