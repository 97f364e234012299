"""clew export: write a stored memory to standard output."""

import sys
from argparse import Namespace

from memory.export import graphml, to_json
from memory.store import Store
from pythonian_agents.cli.reasoning import load_domain
from pythonian_agents.cli.resuming import require_domain
from pythonian_agents.service.krf import case_file

_WRITERS = {"graphml": graphml, "json": to_json}


def run(args: Namespace) -> int:
    with Store.read(args.memory) as store:
        number = args.run or len(store.runs())
        memory, info = store.load(number), store.runs()[number]
    if args.format == "krf":
        # A case holds the objective and the goal, which the domain reads.
        require_domain(info, args.domain, args.memory)
        text = case_file(memory, info.goal, load_domain(args.domain) if info.domain else None)
    else:
        text = _WRITERS[args.format](memory)
    sys.stdout.buffer.write(text.encode())
    return 0
