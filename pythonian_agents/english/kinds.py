"""What any player of household games knows about things from their names."""

import re
from typing import Final

from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import word_set

SYNONYMS: Final = (
    {"fridge", "refrigerator"},
    {"lamp", "lantern"},
    {"sofa", "couch"},
    {"bbq", "barbecue", "grill"},
    {"cookbook", "recipe book", "cook book", "recipe"},
    {"livingroom", "living room"},
    {"backyard", "back yard"},
)

TEXTS: Final = word_set(
    "note letter cookbook recipe scroll paper message memo diary journal map sign clue hint tag label "
    "slip scrap parchment postcard card page leaflet notice notebook plaque instructions riddle"
)
LOCKS: Final = word_set(
    "locker chest box safe trunk coffer cabinet crate case suitcase toolbox drawer dresser bureau cupboard "
    "wardrobe casket strongbox lockbox footlocker vault basket hamper barrel bin fridge refrigerator freezer "
    "portmanteau display container door gate hatch portal gateway passageway trapdoor"
)


def is_key(name: str) -> bool:
    word = head(name)
    if word in ("token", "fob") or re.search(r"\b(?:key|access|swipe) card\b", name):
        return True
    return word.endswith(("key", "keycard")) and not word.endswith(("monkey", "turkey", "donkey", "whiskey"))


def is_text(name: str) -> bool:
    return head(name) in TEXTS or bool(re.search(r"cook\w* ?book|recipe", name))


def speaks_of_locks(text: str) -> bool:
    """The text tells which key goes with which lock, as against giving an order to use one."""
    return bool(re.search(r"\b(?:unlocks|opens|fits)\b|key.* to (?:unlock|open)|(?:need|requir).*key", text))
