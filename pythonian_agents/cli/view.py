"""clew view: open a stored run in the web view."""

import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing, suppress

from memory.embedder import default_embedder
from memory.store import Store
from pythonian_agents.cli.terminal import say
from pythonian_agents.policies.policy import Context
from pythonian_agents.service.last_action import max_score_in
from pythonian_agents.service.query_service import QueryService
from pythonian_agents.service.symbolic_memory import SymbolicMemory
from pythonian_agents.web.server import WebView


def run(args: Namespace) -> int:
    with Store.read(args.memory) as store:
        memory, info = store.load(args.run), store.runs()[args.run or max(store.runs())]
        context = Context(memory, info.seed, info.goal, default_embedder(args.embedder))
        symbolic, title = SymbolicMemory(context, max_score_in(memory.notes)), info.game
        with closing(QueryService(symbolic)) as queries, WebView(queries, args.web, title=title) as view:
            say(f"the stored run is at {view.url} until Ctrl-C")
            with suppress(KeyboardInterrupt):
                if sys.stdin.isatty():
                    webbrowser.open(view.url)
                threading.Event().wait()
    return 0
