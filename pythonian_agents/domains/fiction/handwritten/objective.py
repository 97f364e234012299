"""The task that a hand-written world's opening text states."""

from __future__ import annotations

import re
from functools import lru_cache

from pythonian_agents.domains.fiction.handwritten.dialect import is_story
from pythonian_agents.domains.fiction.handwritten.fields import parts_of
from pythonian_agents.english.text import sentences

_VERBS = (
    "break|bring|carry|collect|deliver|dig|drop|escape|feed|fetch|find|fix|gather|get|give|grab|light|make|open"
    "|pick|place|put|reach|recover|repair|rescue|restore|retrieve|return|ring|show|steal|take|turn|unlock"
)
_STATED = re.compile(
    r"\b(?:your|the) (?:\w+ )?(?:goal|task|objective|mission|quest|job|aim)(?: \w+)? is(?: to)?:? (?P<own>.+)"
    rf"|(?:^|[\"':] ?|\b(?:must|to|please|go|should) )(?P<order>(?:{_VERBS})\b(?! <|(?-i: [A-Z]{{3}})).* .+)"
    r"|^(?P<any_order>(?!(?:in|on|at|to|for|with|from|of|by|and|but|as|if)\b)[a-z]+(?<![^s]s)(?<!ed)(?<!ing)"
    r" (?:the|an?|all|your|my) .+)",
    re.IGNORECASE,
)
_LONGEST_PLAIN_OPENING = 600
"""A longer one may be a story's, whose people give orders that are not the task."""
_TO_WIN = re.compile(r",? (?:in order )?to win(?: the game)?(?=\W*$)|^to:? ", re.IGNORECASE)


@lru_cache(maxsize=64)
def objective_in(opening: str) -> str:
    """A field such as "Goal:", or else the sentences that give orders. A story's opening states none."""
    parts = () if is_story("", opening) else parts_of(opening)
    orders = [part.text for part in parts if part.role == "goal"]
    if not orders and len(opening) <= _LONGEST_PLAIN_OPENING:
        said = (_STATED.search(each) for part in parts if not part.role for each in sentences(part.text))
        orders = [
            (found["own"] or found["order"] or found["any_order"]).rstrip('"') for found in said if found
        ]
    return " ".join(_TO_WIN.sub("", order.strip()) for order in orders)
