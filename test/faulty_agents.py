"""Agents that fail as a whole, for an evaluation's child process to import."""

import os
import signal
import time

from pythonian_agents.cli.assembly import Settings, open_agent


def open_faulty(game):
    if game == "cooking":
        os.kill(os.getpid(), signal.SIGKILL)
    if game == "hunt":
        time.sleep(600)
    if game == "clean":
        raise KeyError("mop")
    return open_agent(game, Settings(policy="explorer", embedder="none"))
