"""Text for a terminal, which must never take a game's words for control codes or markup."""

from __future__ import annotations

import re
import sys

from memory.text import escaped

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return escaped(text, _CONTROL)


def say(line: str) -> None:
    """One line about Clew itself, apart from its output."""
    print(f"clew: {printable(' '.join(line.split(chr(10))))}", file=sys.stderr, flush=True)
