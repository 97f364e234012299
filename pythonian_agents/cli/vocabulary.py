"""clew vocabulary: print the .krf file that declares the vocabulary to Companions."""

from argparse import Namespace

from pythonian_agents.service.krf import vocabulary_file


def run(args: Namespace) -> int:
    print(vocabulary_file(args.name), end="")
    return 0
