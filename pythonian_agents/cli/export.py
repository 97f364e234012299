"""clew export: write a stored memory to standard output."""

import sys
from argparse import Namespace

from memory.export import graphml, to_json
from memory.store import Store
from pythonian_agents.service.krf import case_file

_WRITERS = {"krf": case_file, "graphml": graphml, "json": to_json}


def run(args: Namespace) -> int:
    with Store.read(args.memory) as store:
        text = _WRITERS[args.format](store.load(args.run))
    sys.stdout.buffer.write(text.encode())
    return 0
