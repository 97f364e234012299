"""The one Pythonian subclass that benchmarks/kqml.py measures, on the base class that argv[1] names."""

from __future__ import annotations

import logging
import sys
import threading
from itertools import count
from typing import Any

from pythonian_agents.kqml import CompanionAgent, convert_to_int
from pythonian_agents.kqml.stock import Pythonian

TRIPLETS = [[f"Game-Thing{number}", "gameNear", f"Game-Place{number % 100}"] for number in range(10_000)]


class MendedPythonian(Pythonian):  # type: ignore[misc]
    """Stock, without the races that lose its replies: on the send socket, and on the dispatcher."""

    _sending = threading.Lock()

    def send(self, msg: Any) -> None:
        with self._sending:
            super().send(msg)

    def receive_eof(self) -> None:
        """Stock closes the newest connection here, whichever one ended."""


def main() -> None:
    # Stock logs three lines a request, which would count against it.
    logging.disable(logging.INFO)
    base: Any = {"stock": Pythonian, "mended": MendedPythonian, "clew": CompanionAgent}[sys.argv[1]]
    agent, steps, pattern = base.parse_command_line_args(sys.argv[1:]), count(1), "(gameStep ?n)"

    def run(moves: Any) -> str:
        for _ in range(convert_to_int(moves)):
            agent.update_subscription(pattern, next(steps))
        return "done"

    agent.add_ask(lambda: "Game-Kitchen", "gameLocation")
    agent.add_ask(lambda: [TRIPLETS], "gameTriplets")
    agent.add_ask(lambda: 0, "gameStep")
    agent.add_achieve(run, "gameRun")
    agent.add_subscription(pattern)
    # Stock's listener dies with the main thread.
    threading.Event().wait()


if __name__ == "__main__":
    main()
