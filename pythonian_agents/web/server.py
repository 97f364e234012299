"""Serves the web view from a thread, on loopback."""

from __future__ import annotations

import socket
import threading
from typing import TYPE_CHECKING, Self

from memory.extras import require

if TYPE_CHECKING:
    from pythonian_agents.service.game_agent import GameAgent
    from pythonian_agents.service.query_service import QueryService
    from pythonian_agents.service.session import Session
    from pythonian_agents.web.stored import StoredChoice


class WebView:
    """It shows a session, or else the `stored` runs of a file, which can be read but not played."""

    def __init__(
        self,
        queries: QueryService,
        port: int = 0,
        *,
        session: Session | None = None,
        agent: GameAgent | None = None,
        stored: StoredChoice | None = None,
    ) -> None:
        require("starlette", "web")
        uvicorn = require("uvicorn", "web")
        from pythonian_agents.web.app import View

        listener = socket.create_server(("127.0.0.1", port))
        # Accepted sockets inherit this; without it each reply waits 40 ms for a delayed ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        self._view = View(queries, session, agent, stored)
        config = uvicorn.Config(
            self._view.app, log_config=None, access_log=False, lifespan="off", ws="none", proxy_headers=False
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=self._server.run, args=[[listener]], name="clew-web", daemon=True
        )

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._view.close()
        self._server.should_exit = True
        self._thread.join(0.3)
