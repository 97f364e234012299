"""The genre's usual verbs, for tasks that ask for them, and the replies that show that they worked."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Final

from memory.relations import CARRIES, IS, ON, PLAYER
from pythonian_agents.domains.fiction.replies import Verdict, first_line, judge, sounds_negative
from pythonian_agents.domains.household.lexicon import LEXICON as HOUSEHOLD
from pythonian_agents.english.commands import parse
from pythonian_agents.english.states import LIT, WORN
from pythonian_agents.planning.operators import Operator

_AT_A_THING = """
    examine, look under, look behind, turn off, extinguish, take off, climb, enter, sit on, push, pull,
    move, turn, ring, knock on, rub, touch, break, drink, smell, listen to, wake, talk to, attack, kill
"""
_WITH_A_THING = "give ?thing to, show ?thing to, throw ?thing at, tie ?thing to"
_WITH_A_TOOL = "attack", "kill", "break", "dig", "light"


def _holding(thing: str) -> tuple[tuple[str, str, str]]:
    return ((PLAYER, CARRIES, thing),)


PLAIN_TAKING: Final = Operator(
    "take ?thing", _holding("?thing"), given=(("?thing", ON, "?holder"),), at="?thing"
)
"""Prose may put a thing on another that the game doesn't count as its holder."""

TASK_OPERATORS: Final = (
    *(Operator(f"{verb} ?thing", (("?thing", IS, LIT),), at="?thing") for verb in ("turn on", "light")),
    Operator("wear ?thing", (("?thing", IS, WORN),), _holding("?thing")),
    Operator("wave ?thing", (), _holding("?thing")),
    *(Operator(f"{verb.strip()} ?thing", (), at="?thing") for verb in _AT_A_THING.split(",")),
    *(
        Operator(f"{start} ?other", (), _holding("?thing"), at="?other")
        for start in _WITH_A_THING.split(", ")
    ),
    *(Operator(f"{verb} ?thing with ?tool", (), _holding("?tool"), at="?thing") for verb in _WITH_A_TOOL),
    *(Operator(verb, ()) for verb in ("wait", "listen", "jump", "pray", "sleep")),
)

# A story shows no state for reading or eating, so its reply is all that there is to go by.
LEXICON: Final = replace(
    HOUSEHOLD,
    results={verb: state for verb, state in HOUSEHOLD.results.items() if verb not in ("read", "eat")},
    synonyms={
        **HOUSEHOLD.synonyms,
        "read": "read (through|over), reread, consult, peruse, skim",
        "turn on": "switch on, power (on|up), activate",
        "turn off": "switch off, power (off|down), deactivate",
        "extinguish": "put out, blow out, douse",
        "light": "light up, ignite",
        "wear": "put on, don, slip on",
        "climb": "climb up, scale",
        "enter": "get (in|into), climb (in|into|through), board",
        "push": "press",
        "pull": "tug, yank",
        "move": "move aside, push aside, shift",
        "break": "smash",
        "attack": "fight, hit, strike, stab",
        "kill": "slay, defeat",
        "give": "hand, hand over, offer",
        "talk to": "(speak|chat) (to|with), talk with",
    },
)

_HAS_MOVED = (
    r"\A\s*(?:\(.*\)\s*)?[^.!?\n]{3,60}(?:\n|\Z)"
    r"|\byou(?: are|'re| get| climb| step| sit)(?: now)? (?:in|into|inside|on|onto|up|down)\b"
)
"""A room's title, or word that the player is in or on the thing."""
_EVIDENCE = {
    **dict.fromkeys(("enter", "climb", "sit"), _HAS_MOVED),
    "kill": r"\b(?:dies|dead|slain|killed|breathes (?:his|her|its) last)\b",
    "wear": r"\b(?:put on|wearing|you wear|worn)\b",
    "turn on": r"\b(?:on|lit|comes to life)\b",
    "light": r"\b(?:on|lit|light|burn\w*)\b",
    "turn off": r"\b(?:off|out)\b",
    "eat": r"\b(?:eat|eaten|thank you|delicious)\b",
    "drink": r"\b(?:drink|thank you|thirst\w*)\b",
    "give": r"\b(?:takes?|accepts?|thanks?|grabs|catches|you give|you hand)\b",
}
_ONLY_LOOKING = (
    "examine",
    "look",
    "look under",
    "look behind",
    "inventory",
    "wait",
    "listen",
    "listen to",
    "smell",
)
_FEWEST_WORDS = 3
"""A shorter reply, such as "Bizarre!", is a quip unless it is one of the stock ones."""


def confirms(command: str, reply: str) -> bool:
    verb, verdict, line = parse(command).verb, judge(reply), first_line(reply)
    if verb in _ONLY_LOOKING:
        return not verdict.failed
    if (
        verdict is not Verdict.ANSWERED
        or line.rstrip().endswith("?")
        or (verb != "read" and sounds_negative(reply))
    ):
        return False
    # The parser of commands takes "kill" for "attack".
    if evidence := _EVIDENCE.get(command.split()[0]) or _EVIDENCE.get(verb):
        return bool(re.search(evidence, reply, re.IGNORECASE))
    return len(reply.split()) >= _FEWEST_WORDS or bool(
        re.match(r"(?:done|ok|okay|click|thrown)\b", line, re.IGNORECASE)
    )
