"""Stored runs, and writers in other processes that can be killed."""

import subprocess
import sys

from memory import RunInfo, Store

INFO = RunInfo("grid", "print", 1, 9, "Find the coin")
WRITER = """
import itertools, resource, sys
from memory import RunInfo, Store, StoreError
store = Store.open(sys.argv[1], "grid", "print")
memory = store.load() if store.runs() else store.begin(RunInfo("grid", "print"))
def move():
    with memory.episode("wait", "Time passes. " * 50):
        memory.beliefs.put("clock", "shows", str(len(memory.episodes)))
    print(memory.step, flush=True)
"""


def writer(path):
    return Store.open(path, "grid", "print")


def play(memory, moves):
    for _ in range(moves):
        with memory.episode("wait", "Time passes. " * 20):
            memory.beliefs.put("clock", "shows", str(len(memory.episodes)))
    return memory


def stored(path, moves=3):
    with writer(path) as store:
        return play(store.begin(INFO), moves)


def child(path, script):
    command = [sys.executable, "-c", WRITER + script, path]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def killed_after(path, moves):
    """Kill a writer in full flow, and give the last step that it acknowledged."""
    with child(path, "while True: move()") as process:
        steps = [process.stdout.readline() for _ in range(moves)]
        process.kill()
        return int([*steps, *process.stdout][-1])


def killed_in_mid_write(path, pages=3):
    """The system kills this writer as it adds a page, after it has changed others."""
    limit = (path.stat().st_size if path.exists() else 0) + 4096 * (pages + 5)
    script = (
        "import signal; signal.signal(signal.SIGXFSZ, signal.SIG_DFL)\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))\n"
        "while True: move()"
    )
    with child(path, script) as process:
        return int(process.stdout.readlines()[-1])


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}
