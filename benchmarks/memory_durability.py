"""Resuming a long run, and killing a writer at random, through Python and through `clew serve`."""

import random
import re
import shutil
import subprocess
import sys
import threading
from collections import Counter
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from time import perf_counter

from benchmarks.wire import Wire
from memory import Store, StoreError, atlas
from memory.relations import OPPOSITE
from pythonian_agents.cli.assembly import Settings, open_agent
from pythonian_agents.kqml.terms import Symbol, write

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
    """A story is left to the explorer. Elsewhere a caller sends the moves, which is the quickest play."""
    size, name = MOVES if game == "grid" else None, Path(game).name
    settings = Settings(memory=folder / f"python-{name}", size=size, embedder="none")
    times = [perf_counter()]
    with open_agent(game, settings) as agent:
        times.append(perf_counter())
        commands = [step.episode.command for step in (_wander(agent) if size else agent.play(MOVES))]
        times.append(perf_counter())
    del agent
    times.append(perf_counter())
    with open_agent(game, settings) as agent:
        times.append(perf_counter())
        assert agent.memory.step == len(commands)
    _report(f"{name}, Python", len(commands), times)

    options = ["--memory", folder / f"kqml-{name}", *(["--size", size] if size else [])]
    times = [perf_counter()]
    with serving(game, *options) as (wire, _):
        times.append(perf_counter())
        for command in commands:
            wire.call("achieve", write((Symbol("gameStep"), command)))
        times.append(perf_counter())
    times.append(perf_counter())
    with serving(game, *options) as (wire, _):
        times.append(perf_counter())
        assert b"(gameStatus %d " % len(commands) in wire.call("ask-one", "(gameStatus ?a ?b ?c ?d)")
    _report(f"{name}, clew serve after a kill", len(commands), times)


def _wander(agent):
    """A depth-first walk, which learns new facts on most moves."""
    memory, way_back = agent.memory, []
    for _ in range(MOVES):
        if exits := atlas.unexplored_exits(memory.beliefs, memory.location):
            way_back.append(OPPOSITE[exits[0][1]])
        yield agent.send(f"go {exits[0][1] if exits else way_back.pop()}")


def _report(what, moves, times):
    start, play, resumed = times[1] - times[0], times[2] - times[1], times[4] - times[3]
    print(f"Resuming {what}: {moves:,} moves played in {play:.2f} s")
    print(f"  resumed in {resumed:.3f} s ({resumed / play:.1%}), of which a new run would take {start:.3f} s")


def kills(folder, count):
    chance = random.Random(1)
    for name, victim in ("Python", _kill_a_player), ("KQML", _kill_a_server):
        path, acknowledged = folder / f"killed-{name}", []
        copies = Counter()
        for _ in range(count):
            acknowledged += victim(path, chance.uniform(0, 0.05), chance)
            copies[_copy_alone(path, acknowledged[-1][0] if acknowledged else 0)] += 1
        stored = {(episode.step, episode.command) for episode in Store.read(path).load().episodes}
        # A lost move's step would be acknowledged again after the next start.
        lost = len(acknowledged) - len({step for step, _ in stored.intersection(acknowledged)})
        print(f"{count} kills, {name}: {lost} of {len(acknowledged):,} acknowledged moves lost")
        print(f"  copies of the file alone: {dict(copies)}")


def _copy_alone(path, acknowledged):
    try:
        step = Store.read(shutil.copy(path, path.with_name("copy"))).load().step
    except StoreError as error:
        return "asked for the log" if "in the middle of a write" in str(error) else str(error)
    return "whole" if step >= acknowledged else "silently short"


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
