"""Resuming a long run, and killing a writer at random, through Python and through `clew serve`."""

import random
import re
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from time import perf_counter

from benchmarks.wire import Wire
from memory import Store
from pythonian_agents.cli.assembly import Settings, open_agent

MOVES = 10_000
COMMANDS = ["go up", "go down", "go left", "go right", "look"]
_EPISODE = re.compile(rb'\(gameEpisode (\d+) "([^"]*)"')
_PLAYER = f"""
import random, sys
from pythonian_agents.cli.assembly import Settings, open_agent
with open_agent("grid", Settings(memory=sys.argv[1], embedder="none")) as agent:
    print(flush=True)
    while episode := agent.send(random.choice({COMMANDS})).episode:
        sys.stdout.write(f"{{episode.step}} {{episode.command}}\\n")
        sys.stdout.flush()
"""


@contextmanager
def serving(game, *options):
    """A registered `clew serve`, which is killed afterwards."""
    with closing(Wire()) as wire:
        command = [sys.executable, "-m", "pythonian_agents", game, "-p", wire.port, "-l", 0, *options]
        with subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL) as process:
            try:
                wire.await_registration()
                yield wire, process
            finally:
                process.kill()


def resume(folder, game):
    """The grid is made too large to win within the budget; a story file is left to the explorer."""
    size = 2 * MOVES if game == "grid" else None
    settings = Settings(memory=folder / f"python-{Path(game).name}", size=size, embedder="none")
    times = [perf_counter()]
    with open_agent(game, settings) as agent:
        times.append(perf_counter())
        moves = sum(1 for _ in agent.play(MOVES))
        times.append(perf_counter())
    del agent
    times.append(perf_counter())
    with open_agent(game, settings) as agent:
        times.append(perf_counter())
        assert agent.memory.step == moves
    _report(f"{Path(game).name}, Python", moves, times)

    options = ["--memory", folder / f"kqml-{Path(game).name}", "--moves", MOVES]
    options += ["--size", size] if size else []
    times = [perf_counter()]
    with serving(game, *options) as (wire, _):
        times.append(perf_counter())
        identifier = wire.send("achieve", "(gameRun)")
        while (reply := wire.receive(timeout=600))[0] != identifier:
            pass
        times.append(perf_counter())
    moves = int(re.search(rb"\(gameStatus (\d+)", reply[1])[1])
    times.append(perf_counter())
    with serving(game, *options) as (wire, _):
        times.append(perf_counter())
        assert b"(gameStatus %d " % moves in wire.call("ask-one", "(gameStatus ?a ?b ?c ?d)")
    _report(f"{Path(game).name}, clew serve after a kill", moves, times)


def _report(what, moves, times):
    start, play, resumed = times[1] - times[0], times[2] - times[1], times[4] - times[3]
    print(
        f"Resuming {what}: {moves:,} moves took {play:.2f} s to play and {resumed:.3f} s to resume", end=" "
    )
    print(f"({resumed / play:.1%}); starting a new run takes {start:.3f} s")


def kills(folder, count):
    chance = random.Random(1)
    for name, victim in ("Python", _kill_a_player), ("KQML", _kill_a_server):
        path, acknowledged = folder / f"killed-{name}", []
        for _ in range(count):
            acknowledged += victim(path, chance.uniform(0, 0.05), chance)
        stored = {(episode.step, episode.command) for episode in Store.read(path).load().episodes}
        # A lost move's step would be acknowledged again after the next start.
        lost = len(acknowledged) - len({step for step, _ in stored.intersection(acknowledged)})
        print(f"{count} kills, {name}: {lost} of {len(acknowledged):,} acknowledged moves lost")


def _kill_a_player(path, delay, _):
    with subprocess.Popen(
        [sys.executable, "-c", _PLAYER, path], stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout.readline(), "the run did not resume"
        threading.Timer(delay, process.kill).start()
        return [(int(step), rest.strip()) for step, rest in (line.split(" ", 1) for line in process.stdout)]


def _kill_a_server(path, delay, chance):
    replies = []
    with serving("grid", "--memory", path) as (wire, process), suppress(OSError):
        threading.Timer(delay, process.kill).start()
        while True:
            wire.send("achieve", f'(gameStep "{chance.choice(COMMANDS)}")')
            while not (found := _EPISODE.search(wire.receive(timeout=0.1)[1])):
                pass
            replies.append((int(found[1]), found[2].decode()))
    return replies
