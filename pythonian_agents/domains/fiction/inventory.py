"""The reply to `inventory`, in any of the genre's layouts."""

from __future__ import annotations

import re
from functools import lru_cache

from memory.relations import CARRIES
from pythonian_agents.domains.fiction.listings import Sighting, in_list, indented
from pythonian_agents.domains.fiction.replies import is_error
from pythonian_agents.english.text import sentences

_HEADER = re.compile(
    r"(?:[\w', ]{1,40} )?(?:carr(?:y|ies|ying)|hold(?:s|ing)?|wearing|ha(?:ve|s)|got|inventory|possessions)"
    r"[\w ]{0,30}:",
    re.IGNORECASE,
)
_SENTENCE = re.compile(
    r"(?:[\w ]{1,20}, )?(?:(?:you|i)(?: are|'re| am|'m)? (?:also |currently |now |only )?"
    r"(?P<verb>carry(?:ing)?|hold(?:ing)?|wearing|have)(?: with you| in your \w+)?|inventory(?=:)):? +"
    r"(?!(?:to|too|been|it|died|no idea)\b)(?P<items>.{1,2000}?)\.?",
    re.IGNORECASE,
)
_EMPTY_HANDED = re.compile(
    r"empty[- ]?handed|(?:carrying|holding|have|has|inventory):? (?:nothing|naught|empty|no possessions)"
    r"|(?:not|n't) (?:carrying|holding|have|got) anything|(?:hands are|inventory is) empty",
    re.IGNORECASE,
)
_SECOND_VERB = re.compile(r"[,;]? (?:and|but) (?:you(?: are|'re) |are )?(?=carrying|holding|wearing)")
_LINES_BEFORE_THE_LIST = 3


@lru_cache(maxsize=256)
def inventory_in(text: str) -> list[Sighting] | None:
    """All that the player has, holders first. None if the reply is no inventory."""
    if is_error(text):
        return None
    lines = [line for line in text.splitlines() if line.strip()]
    found = [seen for at, line in enumerate(lines) if _is_header(line) for seen in _under(lines[at:])]
    if any(map(_is_header, lines[:1])) and not found:
        return []
    return _with_sentences(found, "\n".join(lines[:_LINES_BEFORE_THE_LIST]))


def _with_sentences(found: list[Sighting], opening: str) -> list[Sighting] | None:
    is_empty = bool(_EMPTY_HANDED.search(opening))
    for match in filter(None, map(_SENTENCE.fullmatch, _sentences(opening))):
        verb, is_empty = (match["verb"] or "").lower(), is_empty or "$" in match["items"]
        # After a list, "You have a headache" is an event.
        if verb != "have" or (not found and opening.startswith(match[0])):
            found += in_list(match["items"], CARRIES, remark="being worn" if verb == "wearing" else "")
    return found if found or is_empty else None


def _is_header(line: str) -> bool:
    return not line.startswith(" ") and bool(_HEADER.fullmatch(line.strip()))


def _sentences(text: str) -> list[str]:
    lines = _SECOND_VERB.sub(".\nYou are ", text).splitlines()
    return [each.strip() for line in lines for each in sentences(line)]


def _under(lines: list[str]) -> list[Sighting]:
    header, *rest = lines
    if rest and not rest[0].startswith(" "):
        rest = [f" {line.lstrip('-* ')}" if _is_an_item(line) else line for line in rest]
    return list(indented([header, *rest], CARRIES))


def _is_an_item(line: str) -> bool:
    """In a list that isn't indented."""
    return len(line.split()) < 9 and not re.search(r"^You|[:!?]$|\b(?:is|are|you)\b", line.partition("(")[0])
