"""The words that readers, planners and queries agree on."""

from typing import Final, Literal

PLAYER: Final = "player"

AT: Final = "at"
IN: Final = "in"
ON: Final = "on"
CARRIES: Final = "carries"
IS: Final = "is"
HAS_EXIT: Final = "has exit"
HAS_DOOR: Final = "has door"
UNLOCKS: Final = "unlocks"

# What a laboratory shows. The vocabulary says what each means.
HAS_FOCUSED_ON: Final = "has focused on"
TERMINAL_OF: Final = "terminal of"
CONNECTED_TO: Final = "connected to"
MIXED_FROM: Final = "mixed from"
LIFE_STAGE: Final = "life stage"
GREW_FROM: Final = "grew from"
GREW_ON: Final = "grew on"
HAS_TRAIT: Final = "has trait"
TEMPERATURE_OF: Final = "temperature of"
MELTS_ABOVE: Final = "melts above"
MELTS_BELOW: Final = "melts below"
SLIDING_SPEED_OF: Final = "sliding speed of"
LIFE_SPAN_OF: Final = "life span of"
FACES: Final = "faces"

OPEN: Final = "open"
CLOSED: Final = "closed"
LOCKED: Final = "locked"
"""A locked thing is closed too."""

Kind = Literal["room", "container", "supporter", "door", "item"]

_PAIRS = {
    "north": "south",
    "east": "west",
    "northeast": "southwest",
    "northwest": "southeast",
    "up": "down",
    "in": "out",
    "left": "right",
}
OPPOSITE: Final = {one: other for pair in _PAIRS.items() for one, other in (pair, pair[::-1])}
DIRECTIONS: Final = tuple(OPPOSITE)


def leads(way: str) -> str:
    """The relation in (B, relation, A) when `way`, a direction or a whole command, takes one from A to B."""
    return f"{way} of" if way in OPPOSITE else f"reached by {way} from"


def way_of(relation: str) -> str | None:
    """The inverse of `leads`; None for a relation that is no passage."""
    if relation.endswith(" of"):
        return relation[:-3] if relation[:-3] in OPPOSITE else None
    if relation.startswith("reached by ") and relation.endswith(" from"):
        return relation[11:-5]
    return None


def door_to(direction: str) -> str:
    """The relation in (room, relation, door) for the door that bars an exit."""
    return f"has {direction} door"


def way_barred_in(relation: str) -> str | None:
    """The inverse of `door_to`; None for any other relation."""
    return relation[4:-5] or None if relation.startswith("has ") and relation.endswith(" door") else None
