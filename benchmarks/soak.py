"""Keep `clew serve` playing, with resets, 32 clients and facilitator restarts, and watch what it holds.

python -m benchmarks.soak 100000
"""

from __future__ import annotations

import re
import sys
import time
from argparse import ArgumentParser
from dataclasses import dataclass

import psutil

from benchmarks.wire import Wire, agent_process

CLIENTS = 32
MOVES_A_GAME = 1000
GAMES_A_RESTART = 5
LATE_THREADS = 1
"""The subscriptions' worker starts when an update is first too slow to make within the move."""
_STEP = re.compile(rb":content \(gameStatus (\d+)")


@dataclass
class Tally:
    moves: int = 0
    games: int = 0
    restarts: int = 0
    asks: int = 0
    lost: int = 0


def play_one_game(wire: Wire, tally: Tally) -> None:
    restarting = tally.games % GAMES_A_RESTART == GAMES_A_RESTART - 1
    if restarting:
        wire.close()
    run = wire.send("achieve", f"(TheSet (gameReset) (gameRun {MOVES_A_GAME}))")
    if restarting:
        time.sleep(0.3)
        wire.listen()
        wire.await_registration()
        tally.restarts += 1
    if restarting or not tally.games:
        wire.send("subscribe", "(ask-all :content (gameLocation ?room))")
    tally.games += 1
    status = None
    while status is None:
        unanswered = {wire.send("ask-one", "(gameLocation ?room)", f"client{n}") for n in range(CLIENTS)}
        tally.asks += CLIENTS
        try:
            while unanswered:
                answered, message = wire.receive(10)
                if message.startswith(b"(error"):
                    raise RuntimeError(message.decode())
                unanswered.discard(answered)
                status = _STEP.search(message) if answered == run else status
        except TimeoutError:
            tally.lost += len(unanswered)
        time.sleep(0.05)
    tally.moves += int(status[1])


def footprint(wire: Wire, pid: int) -> tuple[int, int, int]:
    """Threads, descriptors and resident megabytes, children included, once the agent is at rest."""
    wire.drain(0.3)
    family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    return (
        sum(process.num_threads() for process in family),
        sum(process.num_fds() for process in family),
        sum(process.memory_info().rss for process in family) // 10**6,
    )


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("moves", type=int)
    parser.add_argument("game", nargs="?", default="grid")
    parser.add_argument("--size", help="of a built-in game; the grid has 1,000 cells unless told")
    args = parser.parse_args()
    size = args.size or ("1000" if args.game == "grid" else None)
    tally, started = Tally(), time.perf_counter()
    with agent_process("pythonian_agents", args.game, *(["--size", size] if size else [])) as (wire, pid):
        play_one_game(wire, tally)
        first = footprint(wire, pid)
        while tally.moves < args.moves:
            play_one_game(wire, tally)
        last = footprint(wire, pid)
    print(f"{tally.moves:,} moves in {tally.games:,} games, {time.perf_counter() - started:.0f} s")
    print(f"{tally.restarts:,} facilitator restarts; {tally.lost:,} of {tally.asks:,} replies lost")
    for name, before, after in zip(("Threads", "Descriptors", "Resident MB"), first, last, strict=True):
        print(f"{name}: {before} after the first game, {after} after the last")
    return int(bool(tally.lost) or last[0] > first[0] + LATE_THREADS or last[1] > first[1])


if __name__ == "__main__":
    sys.exit(main())
