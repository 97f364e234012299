"""clew serve: register with a running Companion and serve until stopped."""

from __future__ import annotations

import logging
from argparse import Namespace

from pythonian_agents.cli.hosting import open_session, web_view
from pythonian_agents.cli.settings import UsageError
from pythonian_agents.service.game_agent import GameAgent


def run(args: Namespace) -> int:
    logging.basicConfig(format="clew: %(message)s")
    logging.getLogger("pythonian_agents").setLevel(logging.DEBUG if args.debug else logging.INFO)
    with open_session(args) as session:
        try:
            agent = GameAgent(
                session,
                name=args.name,
                host=args.url,
                port=args.port,
                listener_port=args.listener_port,
                verify_port=args.verify_port,
                debug=args.debug,
                allow=args.allow,
                advertise_as=args.advertise,
                wire_log=args.wire_log,
            )
            with web_view(args, session, agent), agent:
                agent.wait()
        except ValueError as error:
            raise UsageError(str(error)) from error
        except KeyboardInterrupt:
            pass
    return 0
