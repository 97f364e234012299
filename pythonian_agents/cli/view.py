"""clew view: open a stored run in the web view."""

import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing, suppress

from memory.embedder import default_embedder
from memory.store import Store
from pythonian_agents.cli.terminal import say
from pythonian_agents.service.desk import QueryDesk
from pythonian_agents.service.knowledge import Knowledge
from pythonian_agents.web.server import WebView


def run(args: Namespace) -> int:
    with Store.read(args.memory) as store:
        knowledge = Knowledge(store.load(args.run), embedder=default_embedder(args.embedder))
        title = store.runs()[args.run or max(store.runs())].game
        with closing(QueryDesk(knowledge)) as desk, WebView(desk, args.web, title=title) as view:
            say(f"the stored run is at {view.url} until Ctrl-C")
            with suppress(KeyboardInterrupt):
                if sys.stdin.isatty():
                    webbrowser.open(view.url)
                threading.Event().wait()
    return 0
