"""Whether an opening is TextWorld's. Any program may print its headings, so they are not enough."""

from __future__ import annotations

import re

from pythonian_agents.domains.textworld.descriptions import Description, parse_description
from pythonian_agents.domains.textworld.reader import is_heading
from pythonian_agents.english.commands import CARDINALS
from pythonian_agents.english.likeness import stems
from pythonian_agents.english.text import sentences, words_of

BANNER_LINE = re.compile(r"\s*[$\\|/_>][\s$\\|/_>]*")

_FIELD = re.compile(r"(?m)^\W*[A-Za-z][\w ]{0,24}:(?: |$)")
"""As "Exits: north", which TextWorld never prints."""
_EXIT = re.compile(r"\b(?:is an? (?:\w+ )?exit|is an? .* leading|try going) ")


def is_textworld(opening: str) -> bool:
    """By its banner, or where a harness has cut that off, by the first room's wording."""
    lines = opening.splitlines()
    at = next((at for at, line in enumerate(lines) if is_heading(line)), None)
    if at is None:
        return False
    has_banner = any("$$" in line and BANNER_LINE.fullmatch(line) for line in lines[:at])
    return has_banner or "TextWorld" in opening or _is_in_its_grammar(lines[at], lines[at + 1 :])


def _is_in_its_grammar(heading: str, lines: list[str]) -> bool:
    """A paragraph names the room. Those that follow give its things and all its exits in stock sentences."""
    text = "\n".join(lines).strip()
    introduction, gap, _ = text.partition("\n\n")
    if not gap or _FIELD.search(text) or stems(heading).isdisjoint(stems(introduction)):
        return False
    room = parse_description(heading.strip(" -="), tuple(filter(None, map(str.strip, lines))))
    of_ways = (each for each in sentences(text) if not set(words_of(each)).isdisjoint(CARDINALS))
    return room != Description() and all(map(_EXIT.search, of_ways))
