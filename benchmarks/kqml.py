"""Clew's KQML beside stock Pythonian, each agent in its own process, on loopback.

python -m benchmarks.kqml
"""

from __future__ import annotations

import re
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import pairwise, takewhile
from statistics import median, quantiles

from benchmarks.wire import Wire, agent_process

LOCATION = "(gameLocation ?room)"
ROUNDS = 5
_STEP = re.compile(rb"^\(tell .*?:content \(game\w+ \(?(\d+)")


@dataclass(frozen=True)
class Subject:
    wire: Wire
    triplets: tuple[str, str] = ("ask-one", "(gameTriplets ?all)")
    watched: str = "(gameStep ?n)"
    change: str = "(gameRun 1)"
    polls: bool = False


def round_trip(subject: Subject) -> float:
    return median(_milliseconds(subject.wire, "ask-one", LOCATION) for _ in range(500))


def throughput(subject: Subject) -> float:
    seconds, lost = subject.wire.storm(LOCATION, clients=8, requests=2000, patience=5)
    if lost:
        raise RuntimeError(f"{lost} replies were lost, so the rate would mean nothing")
    return 2000 / seconds


def long_reply(subject: Subject) -> float:
    started = time.perf_counter()
    reply = subject.wire.call(*subject.triplets)
    milliseconds = (time.perf_counter() - started) * 1000
    if reply.count(b"gameNear") != 10_000:
        raise RuntimeError("the reply does not hold 10,000 triplets")
    return milliseconds


def change_to_tell(subject: Subject) -> float:
    """From sending the action that makes the change, so Clew's figure includes the move itself."""
    wire, times = subject.wire, []
    subscription = _subscribe(subject, "watcher")
    wire.drain(0.2)
    samples = 7 if subject.polls else 101
    for sample in range(samples):
        # Changes fall evenly over the second between two of stock's polls.
        time.sleep((sample + 0.5) / samples if subject.polls else 0.005)
        started = time.perf_counter()
        wire.send("achieve", f"(task :action {subject.change})")
        while not wire.await_reply(subscription).startswith(b"(tell"):
            pass
        times.append((time.perf_counter() - started) * 1000)
    wire.drain(0.2)
    return median(times)


def replies_lost(subject: Subject) -> int:
    return subject.wire.storm(LOCATION, clients=32, requests=1000, patience=0.25 if subject.polls else 5)[1]


def updates_lost(subject: Subject, subscribers: int = 1) -> int:
    """Of the updates that 1,000 quick moves owe each subscriber, those lost, repeated or out of order."""
    subscriptions = [_subscribe(subject, f"subscriber{number}") for number in range(subscribers)]
    subject.wire.drain(0.3)
    run = subject.wire.send("achieve", "(task :action (gameRun 1000))")
    messages = list(takewhile(lambda reply: reply[0] != run, iter(subject.wire.receive, None)))
    steps = defaultdict(list)
    for subscription, message in messages + subject.wire.drain(1.2):
        if found := _STEP.match(message):
            steps[subscription].append(int(found[1]))
    # The value from before the first move may have come too, if the subscriber was slow to hear it.
    last = max(max(steps[each], default=0) for each in subscriptions)
    faults = 0
    for each in subscriptions:
        heard = [step for step in steps[each] if step > last - 1000]
        faults += 1000 - len(set(heard)) + sum(later <= earlier for earlier, later in pairwise(heard))
    return faults


def ask_during_run(wire: Wire) -> float:
    run, waiting = wire.send("achieve", "(gameRun 1000)"), True
    times: list[float] = []
    while waiting or len(times) < 2:
        started, ask = time.perf_counter(), wire.send("ask-one", LOCATION)
        while (answered := wire.receive()[0]) != ask:
            waiting = waiting and answered != run
        times.append((time.perf_counter() - started) * 1000)
    return quantiles(times, n=100, method="inclusive")[98]


def _milliseconds(wire: Wire, performative: str, content: str) -> float:
    started = time.perf_counter()
    wire.call(performative, content)
    return (time.perf_counter() - started) * 1000


def _subscribe(subject: Subject, sender: str) -> bytes:
    subscription = subject.wire.send("subscribe", f"(ask-all :content {subject.watched})", sender)
    subject.wire.await_reply(subscription)
    return subscription


def _compare(title: str, measure: Callable[[Subject], float], subjects: list[Subject], rounds: int) -> None:
    """The agents take turns, so that a busy moment on the machine falls on all of them."""
    figures = [median(each) for each in zip(*([*map(measure, subjects)] for _ in range(rounds)), strict=True)]
    cells = [f"{each:,.0f}" if each >= 100 or each == int(each) else f"{each:.3g}" for each in figures]
    if measure not in (replies_lost, updates_lost):
        for at in (1, 2):
            gain = figures[at] / figures[0] if measure is throughput else figures[0] / figures[at]
            cells[at] += f" ({gain:,.1f}x)"
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    with ExitStack() as stack:

        def start(*arguments: str) -> Wire:
            return stack.enter_context(agent_process(*arguments))[0]

        def start_game() -> Subject:
            wire = start("pythonian_agents", "grid", "--size", "2500", "--embedder", "none")
            triplets = ("ask-all", "(gameTriplet ?a gameNear ?b)")
            return Subject(wire, triplets, "(gameLastEpisode ?n ?c ?t)", '(gameStep "look")')

        stock, mended = (
            Subject(start("benchmarks.kqml_agent", base), polls=True) for base in ("stock", "mended")
        )
        ported, game = Subject(start("benchmarks.kqml_agent", "clew")), start_game()
        for number in range(10_000):
            game.wire.call("tell", f"(gameNear Game-Thing{number} Game-Place{number % 100})")
        print("| Measure | Pythonian | CompanionAgent | `clew serve` |\n|---|---|---|---|")
        subjects = [mended, ported, game]
        _compare("`ask-one` round trip, median ms", round_trip, subjects, ROUNDS)
        _compare("Replies a second, 8 clients", throughput, subjects, ROUNDS)
        _compare("A reply of 10,000 triplets, ms", long_reply, subjects, 1)
        _compare("From a change to its `tell`, median ms", change_to_tell, subjects, 1)
        _compare("Replies lost of 1,000, 32 clients", replies_lost, [stock, ported, game], 1)
        _compare("Updates lost or out of order, 1,000 quick moves", updates_lost, subjects, 1)
        print(f"| The same with 100 subscriptions | | | {updates_lost(start_game(), 100)} |", flush=True)
        print(
            f"| An ask during `gameRun`, 99th percentile ms | | | {ask_during_run(start_game().wire):.3g} |"
        )


if __name__ == "__main__":
    main()
