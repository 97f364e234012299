"""clew view: open a stored run in the web view."""

import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing, suppress

from memory.embedder import default_embedder
from memory.store import Store
from pythonian_agents.cli.reasoning import load_domain
from pythonian_agents.cli.resuming import require_domain
from pythonian_agents.cli.terminal import say
from pythonian_agents.service.query_service import QueryService
from pythonian_agents.web.server import WebView
from pythonian_agents.web.stored import StoredChoice


def run(args: Namespace) -> int:
    with Store.read(args.memory) as store:
        runs = store.runs()
        if info := runs.get(args.run or len(runs)):
            require_domain(info, args.domain, args.memory)
        domain = load_domain(args.domain) if args.domain else None
        stored = StoredChoice(store, default_embedder(args.embedder), domain)
        queries = QueryService(stored.choose(args.run))
        with closing(queries), WebView(queries, args.web, stored=stored) as view:
            say(f"the stored run is at {view.url} until Ctrl-C")
            with suppress(KeyboardInterrupt):
                if sys.stdin.isatty():
                    webbrowser.open(view.url)
                threading.Event().wait()
    return 0
