"""Every command, query and action, through each interface, on a small game and on a large one.

python -m benchmarks.interfaces
"""

import json
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

import psutil

from benchmarks.wire import Wire, agent_process
from pythonian_agents.cli.assembly import Assembly, Settings
from pythonian_agents.kqml.terms import read
from pythonian_agents.service.session import Session
from pythonian_agents.web.server import WebView

CLEW = str(Path(sys.executable).with_name("clew"))
LOCATION = "(gameLocation ?room)"
GAMES = {"cooking, 15 moves": ("cooking", 6, 15), "grid of 1,000, 10,000 moves": ("grid", 1000, 10_000)}
QUERIES = """
(gameTriplet ?s ?r ?o)
(gameAt Game-Player ?room)
(gamePlan ?goal ?steps)
(gameStatus ?step ?score ?most ?state)
(gameEpisode 7 ?command ?text)
(gameEpisode ?step ?command ?text)
(gameOutcome ?step ?result ?reward)
(gameRefusal ?step ?reason)
(gameAction 7 ?verb ?things)
(gameAction ?step ?verb ?things)
(gameAdded 7 ?fact)
(gameRetracted ?step ?fact)
(gameDeath ?step)
(gameLastAction ?action ?result ?why)
(gameObjective ?text)
(gameGoal ?fact)
(gameClue ?fact ?source)
(and (gameCase ?run ?game ?seed) (ist-Information ?run (gameLocation ?room)))
(gameOption ?command ?verb ?things)
(gameCommand ?command)
(and (gameAsOf 0 (gameLocation ?start)) (gameLocation ?here) (gamePath ?here ?start ?way))
(and (gameAsOf 0 (gameLocation ?start)) (gameLocation ?here) (gameGuessedPath ?here ?start ?way))
(and (gameLocation ?here) (isa ?room GameRoom) (gamePath ?here ?room ?way))
(gameMeaning "take the key and go north" ?goal)
(gameUnexploredExit ?room ?way)
(gameTried ?room ?command)
(gameFailed ?room ?command)
(gameRelated Game-Player 3 ?fact)
(gameRecall "an exit to the left" ?fact ?score)
(gameRecallEpisode "an exit to the left" ?step ?text)
(gameAsOf 9 (gameTriplet ?s ?r ?o))
(gameAsOf 9 (gameCommand ?command))
(gameSource (gameAt Game-Player ?room) ?step ?text)
(nameString ?thing ?words)
(isa ?thing GameRoom)
""".strip().splitlines()


def milliseconds(work, repeats=5):
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append((time.perf_counter() - started) * 1000)
    return median(times)


def row(label, *values):
    print(f"{label[:90]:90}", *(f"{value:9.2f}" for value in values), flush=True)


def command(*arguments):
    return milliseconds(
        lambda: subprocess.run([CLEW, *map(str, arguments)], check=True, capture_output=True), 3
    )


def store_run(game, size, moves, path):
    """Play for all of `moves`, pacing to and fro if the planner would win before that."""
    settings = Settings(size=size, memory=path, embedder="none")
    with Assembly(game, settings) as runs:
        agent = runs.agent
        list(agent.play(moves))
        if agent.last.state == "won":
            agent.rewind(agent.memory.step - 1)
        while agent.memory.step < moves:
            agent.send(f"go {('left', 'up', 'right', 'down')[agent.memory.step % 4]}")
    return settings


def time_queries(game, settings):
    with Assembly(game, settings) as runs, Session(runs) as session, WebView(session.queries) as view:
        web = HTTPConnection(urlsplit(view.url).netloc)

        def post(query):
            web.request(
                "POST", "/api/ask", json.dumps({"query": query}), {"Content-Type": "application/json"}
            )
            assert "answers" in json.load(web.getresponse())

        return [
            (
                milliseconds(lambda q=query: session.queries.answer(read(q))),
                milliseconds(lambda q=query: post(q)),
            )
            for query in QUERIES
        ]


def time_actions(wire, moves):
    start = wire.call("ask-one", f"(gameAsOf 0 {LOCATION})").decode().split()[-1].rstrip(")")
    actions = '(gameStep "look")', "(gameStep)", f"(gameRewind {moves - 1})", f"(gameGoTo {start})"
    for action in *actions, f"(gamePursue (gameLocation {start}))", "(gameExport Mt)", "(gameReset)":
        row(action, milliseconds(lambda action=action: wire.call("achieve", action), 1))
    for number in range(100):
        wire.call("subscribe", f"(ask-all :content {LOCATION})", f"subscriber{number}")
    row("(gameRun 10), with 100 subscriptions", milliseconds(lambda: wire.call("achieve", "(gameRun 10)"), 1))


def time_game(game, size, moves, folder):
    path = folder / f"{game}.db"
    settings = store_run(game, size, moves, path)
    flags = game, "--size", str(size), "--embedder", "none"
    row("clew play --json, from the start", command("play", *flags, "--json", "--moves", moves))
    row(
        "clew play --json, resuming at the end",
        command("play", *flags, "--json", "--moves", 0, "--memory", path),
    )
    for form in "krf", "graphml", "json":
        row(f"clew export --format {form}", command("export", path, "--format", form))
    print(f"{'':90}    Python       web      KQML")
    others = time_queries(game, settings)
    with agent_process("pythonian_agents", *flags, "--memory", str(path)) as (wire, pid):
        for query, times in zip(QUERIES, others, strict=True):
            row(query, *times, milliseconds(lambda query=query: wire.call("ask-all", query)))
        time_actions(wire, moves)
        row("resident memory, emulator included (MB)", resident_megabytes(pid))


def resident_megabytes(pid):
    process = psutil.Process(pid)
    return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / 1e6


def time_to_register():
    with closing(Wire()) as wire:
        started = time.perf_counter()
        with subprocess.Popen(
            [CLEW, "serve", "-p", str(wire.port), "-l", "0"], stderr=subprocess.DEVNULL
        ) as clew:
            wire.await_registration()
            elapsed = time.perf_counter() - started
            clew.terminate()
    return elapsed * 1000


def asks_during(action, *flags):
    """The 99th percentile of asks, 5 ms apart, from the start of an action that outlasts them."""
    with agent_process("pythonian_agents", *map(str, flags)) as (wire, _):
        wire.send("achieve", action)
        times = []
        for _ in range(400):
            times.append(milliseconds(lambda: wire.call("ask-one", LOCATION), 1))
            time.sleep(0.005)
        with socket.create_connection(("127.0.0.1", wire.agent_port)) as ping:
            ping.sendall(b"(ping)")
            if b":state busy" not in ping.recv(4096):
                raise RuntimeError(f"{action} ended before the asks did")
    return quantiles(times, n=100)[98]


def main():
    print("Milliseconds, at the median unless stated.")
    row("clew --help", command("--help"))
    row("clew vocabulary", command("vocabulary"))
    row("clew demo", command("demo"))
    row("clew serve, to registered", median(time_to_register() for _ in range(5)))
    during_run = asks_during("(gameRun)", "grid", "--size", 20_000, "--moves", 100_000)
    row("an ask during gameRun, 99th percentile", during_run)
    row("an ask during gameSearch, 99th percentile", asks_during("(gameSearch 60)", "hunt", "--size", 75))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        model = (
            "--policy",
            "llm",
            "--model",
            "silent",
            "--base-url",
            f"http://127.0.0.1:{silent.getsockname()[1]}",
        )
        row(
            "an ask during a model's call, 99th percentile",
            asks_during("(gameRun)", *model, "--embedder", "none"),
        )
    with tempfile.TemporaryDirectory() as folder:
        for label, game in GAMES.items():
            print(f"\n{label}")
            time_game(*game, Path(folder))


if __name__ == "__main__":
    main()
