"""What serve, demo, console and play share: a session, its web view, and its KQML face."""

from __future__ import annotations

import gc
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any

from pythonian_agents.cli.assembly import Assembly
from pythonian_agents.cli.options import settings_of
from pythonian_agents.cli.terminal import say
from pythonian_agents.service.query_service import QueryService
from pythonian_agents.service.session import Session

if TYPE_CHECKING:
    from pythonian_agents.kqml.facilitator import Facilitator
    from pythonian_agents.service.game_agent import GameAgent


@contextmanager
def open_session(args: Namespace) -> Iterator[Session]:
    # By default, each system call of an ask would wait 5 ms for a busy game thread.
    sys.setswitchinterval(0.0002)
    settings, games = settings_of(args), getattr(args, "games", None)
    with Assembly(args.game, settings, say, games) as runs:
        # --moves is the budget of a game that is played, and of each action that is served.
        spent = runs.agent.memory.step if args.command == "play" else 0
        with Session(runs, moves=max(settings.moves - spent, 0), games=games) as session:
            gc.freeze()  # Or each full collection would stop every thread to search a resumed run.
            yield session


@contextmanager
def web_view(args: Namespace, session: Session, agent: GameAgent | None = None) -> Iterator[None]:
    """The live view, if --web asks for it."""
    with ExitStack() as stack:
        if args.web is not None:
            from pythonian_agents.web.server import WebView

            view = stack.enter_context(WebView(session.queries, args.web, session=session, agent=agent))
            say(f"the live view is at {view.url}")
        yield


@contextmanager
def serving(args: Namespace, session: Session, **connection: Any) -> Iterator[GameAgent]:
    from pythonian_agents.service.game_agent import GameAgent

    agent = GameAgent(session, name=args.name, wire_log=args.wire_log, **connection)
    try:
        with web_view(args, session, agent), agent:
            yield agent
    finally:
        # A signal may land inside `start`, once its threads run and before `with` would stop them.
        agent.stop()


@contextmanager
def embedded_pair(
    args: Namespace, on_traffic: Callable[[str, str], None] | None = None
) -> Iterator[tuple[Facilitator, QueryService]]:
    """A facilitator on a free port, with the game's agent registered."""
    from pythonian_agents.kqml.facilitator import Facilitator

    with open_session(args) as session, Facilitator() as facilitator:
        if on_traffic:
            facilitator.add_traffic_listener(on_traffic)
        with serving(args, session, port=facilitator.port, listener_port=0):
            facilitator.wait_for(args.name, timeout=30)
            yield facilitator, session.queries


def linger(args: Namespace) -> None:
    """Leave the live view up for a person at a terminal, who would otherwise never get to see it."""
    if args.web is not None and sys.stdin.isatty():
        say("the view stays open until Ctrl-C")
        with suppress(KeyboardInterrupt):
            threading.Event().wait()
