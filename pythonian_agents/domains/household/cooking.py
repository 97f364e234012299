"""What any player of cooking games knows about food and tools from their names."""

import re
from typing import Final

from pythonian_agents.english.noun_phrases import head

CUTS: Final = {"slice": "sliced", "dice": "diced", "chop": "chopped"}
COOKINGS: Final = {"fry": "fried", "roast": "roasted", "grill": "grilled"}
BURNED: Final = "burned"
MEAL: Final = "meal"
DISHES: Final = frozenset(
    {MEAL, "dinner", "lunch", "breakfast", "supper", "dish", "feast", "recipe", "something"}
)

TOOLS: Final = {
    **dict.fromkeys(CUTS.values(), ("knife", "cleaver", "blade")),
    "fried": ("stove", "hob", "cooker", "stovetop"),
    "roasted": ("oven",),
    "grilled": ("bbq", "barbecue", "barbeque", "grill", "toaster"),
}
"""The nouns of the tools that leave food in each state, the usual one first."""


def is_cookbook(name: str) -> bool:
    return bool(re.search(r"cook\w* ?book|recipe", name))


def cooks(name: str) -> str | None:
    """The state that this source of heat leaves food in."""
    return next((state for state in COOKINGS.values() if head(name) in TOOLS[state]), None)
