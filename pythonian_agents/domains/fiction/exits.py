"""Which of the directions that a description names are ways out."""

from __future__ import annotations

import re
from functools import lru_cache

from pythonian_agents.domains.fiction.scenes import exits_listed, ways_mentioned
from pythonian_agents.english.text import sentences

_POINT = r"(?:north|south)[- ]?(?:east|west)|north|south|east|west"
_SIDE = re.compile(
    rf"\b(?:{_POINT})(?:ern|most|ernmost)?(?:(?:,| and| or) (?:the )?(?:{_POINT})(?:ern)?)*"
    r" (?:end|edge|side|corner|wall|part|portion|half|shore|bank|face|rim|section)s?\b"
)
_POSITION = re.compile(
    rf"^(?:you(?: are|'re)|this is)(?: \w+ing)? (?:at|in|on|the)\b(?: the)?"
    rf" (?P<here>{_POINT})(?:ern|most)? \w+"
    rf"(?: of an? (?:\w+ )*(?P<run>(?:{_POINT})[-/](?:{_POINT})))?"
)
_BEARING = re.compile(rf"\b(?:{_POINT}) of (?:the|an?) ")
_OPENING = re.compile(
    r"\b(?:door|gate|passage|opening|exit|arch|tunnel|stair|steps|ladder|path|road|street|trail|corridor|hall"
    r"|entrance|hole|crawl|lead|continu|go\b|goes)"
)
_NO_WAY = re.compile(
    r"\b(?:blocks?|blocking|prevents?|(?:im|un)(?:pass|penetr|climb|reach|scal)\w+"
    r"|once led|bricked|collapsed|no (?:way|exit))\b"
)
_VIEW = re.compile(
    r"\b(?:ocean|sea|walls?|windows?|cliffs?|precipice|chasm|abyss|swamp|mountains?|view|seen|distan\w+|looks"
    r"|wind|breeze|sun|ceiling|beam)\b"
)
_CLAUSE_BREAK = re.compile(
    r";|,? (?:while|but|although|though) |, and |,? and (?=an? |the (?!north|south|east|west))"
)


@lru_cache(maxsize=1024)
def exits_in(text: str) -> list[str]:
    """Not "the south edge", "west of the house" or "the sea lies north", which only say where things are."""
    clauses = (
        clause
        for line in text.splitlines()
        for sentence in sentences(line)
        for clause in _CLAUSE_BREAK.split(sentence)
    )
    return list(
        dict.fromkeys([*(way for clause in clauses for way in _ways_out(clause)), *exits_listed(text)])
    )


def _far_end(position: re.Match[str]) -> str:
    """From the west end of an east-west hall, the way is east."""
    return (position["run"] or "").replace(position["here"], "")


def _ways_out(clause: str) -> list[str]:
    lower = clause.lower().strip()
    rest = _POSITION.sub(_far_end, lower)
    if lower.startswith(("you are", "you're", "this is")):
        rest = _BEARING.sub("", rest)
    has_opening = _OPENING.search(rest)
    if _NO_WAY.search(rest) or (_VIEW.search(rest) and not has_opening):
        return []
    rest = rest if has_opening else _SIDE.sub("", rest)
    # Only capitals make "N" a direction.
    return ways_mentioned(clause if rest == lower else rest)
