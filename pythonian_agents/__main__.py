"""python -m pythonian_agents [GAME] is clew serve [GAME]."""

import sys

from pythonian_agents.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["serve", *sys.argv[1:]]))
