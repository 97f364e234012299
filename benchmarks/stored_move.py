"""What --memory adds to a move: python benchmarks/stored_move.py [FOLDER]

It uses only released names, so PYTHONPATH can point it at an older checkout.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from pythonian_agents.cli.assembly import Settings, open_agent

MOVES = 2000
COMMANDS = ["go up", "go right", "go down", "go left"]


def main():
    with (
        tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None) as folder,
        open_agent("grid", Settings(embedder="none")) as plain,
        open_agent("grid", Settings(embedder="none", memory=Path(folder, "run.db"))) as stored,
    ):
        times = {plain: [], stored: []}
        for move in range(MOVES):
            for agent, taken in times.items():
                started = perf_counter()
                agent.send(COMMANDS[move % len(COMMANDS)])
                taken.append(1000 * (perf_counter() - started))
    for name, taken in zip(["A move", "A stored move"], times.values(), strict=True):
        print(f"{name}: median {median(taken):.2f} ms, 99th percentile {quantiles(taken, n=100)[-1]:.2f} ms")


if __name__ == "__main__":
    main()
