"""clew serve: register with a running Companion and serve until stopped."""

from __future__ import annotations

import logging
import os
import sys
from argparse import Namespace
from contextlib import suppress

from pythonian_agents.cli.hosting import open_session, serving
from pythonian_agents.cli.settings import UsageError
from pythonian_agents.cli.terminal import say


def run(args: Namespace) -> int:
    logging.basicConfig(format="clew: %(message)s")
    logging.getLogger("pythonian_agents").setLevel(logging.DEBUG if args.debug else logging.INFO)
    connection = {
        "host": args.url,
        "port": args.port,
        "listener_port": args.listener_port,
        "verify_port": args.verify_port,
        "debug": args.debug,
        "allow": args.allow,
        "advertise_as": args.advertise,
    }
    with suppress(KeyboardInterrupt), open_session(args) as session:
        try:
            with serving(args, session, **connection) as agent:
                agent.wait_registered()
                say(f"{agent.name} is registered with {args.url}:{agent.port}")
                agent.wait()
        except ValueError as error:
            raise UsageError(str(error)) from error
    sys.stdout.flush()
    # Everything is closed. Python's own exit would wait for a thread that is loading a model.
    os._exit(0)
