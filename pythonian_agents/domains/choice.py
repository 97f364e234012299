"""Which reader a game needs, judged from its opening text."""

import re

from memory.core import Memory
from pythonian_agents.world.reader import Reader

_TEXTWORLD_HEADING = re.compile(r"^\s*-= .+ =-\s*$", re.MULTILINE)


def is_textworld(opening: str) -> bool:
    """Whether the game words its rooms as TextWorld does. The grid does too."""
    return bool(_TEXTWORLD_HEADING.search(opening))


def reader_for(memory: Memory, opening: str) -> Reader:
    if is_textworld(opening):
        from pythonian_agents.domains.textworld import TextWorldReader

        return TextWorldReader(memory)
    from pythonian_agents.domains.fiction import ProseReader

    return ProseReader(memory)
