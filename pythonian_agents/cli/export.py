"""clew export: write a stored memory to standard output."""

import sys
from argparse import Namespace

from memory.export import graphml, to_json
from memory.store import Store
from pythonian_agents.service.krf import case_file

_WRITERS = {"graphml": graphml, "json": to_json}


def run(args: Namespace) -> int:
    with Store.read(args.memory) as store:
        memory, runs = store.load(args.run), store.runs()
    goal = runs[args.run or max(runs)].goal
    text = case_file(memory, goal) if args.format == "krf" else _WRITERS[args.format](memory)
    sys.stdout.buffer.write(text.encode())
    return 0
