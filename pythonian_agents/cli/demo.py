"""clew demo: a stand-in for a Companion subscribes, asks, and has the game played, over real sockets."""

from __future__ import annotations

from argparse import Namespace
from contextlib import suppress

from pythonian_agents.cli.hosting import embedded_pair, linger
from pythonian_agents.cli.terminal import printable
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import write


def run(args: Namespace) -> int:
    def show(direction: str, text: str) -> None:
        # The next announcement meets the same fault on the main thread, where it ends the demo.
        with suppress(OSError):
            print(f"{'<-' if direction == 'in' else '->'} {printable(text.strip())}\n", end="", flush=True)

    def announce(part: str) -> None:
        print(f"\n;; {part}\n", end="", flush=True)

    name = args.name
    announce(f"{name} registers with a facilitator. -> is to the agent, and <- is from it.")
    with embedded_pair(args, show) as (companion, _):
        announce("Subscribe to the location and the plan.")
        for query in "(gameLocation ?room)", "(gamePlan ?goal ?steps)":
            companion.subscribe(name, query, lambda message: None)
        announce("Ask what the agent believes.")
        companion.ask(name, "(gameLocation ?room)", performative="ask-one")
        companion.ask(name, "(and (gameLocation ?room) (gameAt ?thing ?room))", response="bindings")
        announce("Have it make one move.")
        with suppress(RequestError):  # A resumed game may be over, and the error is shown like any reply.
            companion.achieve(name, "(gameStep)")
        announce("Have it play on, and hear each change.")
        status = companion.achieve(name, "(gameRun)")
        announce("Ask what it has learnt.")
        companion.ask(name, "(isa ?room GameRoom)")
        companion.ask(name, "(gameCarries Game-Player ?thing)")
        announce(f"The run ended with {write(status)}")
        linger(args)
    return 0
