"""The operators for carrying, locks and cooking, and the states and relations that only they speak of."""

from typing import Final

from memory.relations import AT, CARRIES, CLOSED, IN, IS, LOCKED, ON, OPEN, PLAYER, UNLOCKS
from pythonian_agents.domains.household.cooking import COOKINGS, CUTS, MEAL
from pythonian_agents.planning.operators import Operator, Pattern
from pythonian_agents.planning.relations import DROPPED

UNLOCKED: Final = "unlocked"
READ: Final = "read"
EATEN: Final = "eaten"
CUT: Final = "cut"
COOKED: Final = "cooked"

SEEMS: Final = "seems"
"""(thing, seems, closed or locked): the best guess, where the game hasn't said."""
HELD_BY: Final = "is held by"
"""(thing, is held by, container or supporter), as seen or as some text says."""
MAY_FIT: Final = "may fit"
MAKES: Final = "makes food"
"""(tool, makes food, state)"""
MAY_TEACH: Final = "may hold the recipe for"
LACKS_VERB: Final = "lacks the verb"
PRESENT: Final = "present"
"""(thing, seems, present): it exists, so it needn't be made."""
TRIED: Final = "tried"

UNLOCK: Final = "unlock ?lock with ?key"
PREPARE: Final = "prepare meal"


def _holding(thing: str) -> Pattern:
    return PLAYER, CARRIES, thing


_THING, _KEY, _FOOD = _holding("?thing"), _holding("?key"), _holding("?food")
_HELD: Pattern = "?thing", HELD_BY, "?holder"
_FITS: Pattern = "?key", MAY_FIT, "?lock"


def _with_holder(command: str, effect: Pattern, *, taking: bool) -> tuple[Operator, Operator]:
    """One operator for a holder that must be opened first, and one for any other."""
    shut = "?holder", SEEMS, CLOSED
    given, hand = ((_HELD,), ()) if taking else ((), (_THING,))
    opened = *hand, ("?holder", IS, OPEN)
    return (
        Operator(command, (effect,), opened, hand, given=(*given, shut), at="?holder"),
        Operator(command, (effect,), hand, hand, given=given, unless=(shut,), at="?holder"),
    )


_MOVING = (
    *_with_holder("take ?thing from ?holder", _THING, taking=True),
    Operator("take ?thing", (_THING,), unless=(_HELD,), at="?thing"),
    *_with_holder("insert ?thing into ?holder", ("?thing", IN, "?holder"), taking=False),
    Operator("put ?thing on ?holder", (("?thing", ON, "?holder"),), (_THING,), (_THING,), at="?holder"),
    Operator(
        "drop ?thing",
        (("?thing", AT, "?room"),),
        (_THING,),
        (_THING,),
        at="?room",
        what="drop ?thing in ?room",
    ),
    Operator("drop ?thing", (("?thing", IS, DROPPED),), (_THING,), (_THING,)),
)

_IS_OPEN, _IS_CLOSED, _IS_UNLOCKED = (("?lock", IS, state) for state in (OPEN, CLOSED, UNLOCKED))
_SEEMS_LOCKED: Pattern = "?lock", SEEMS, LOCKED

_LOCKS = (
    Operator("open ?lock", (_IS_OPEN,), (_IS_UNLOCKED,), given=(_SEEMS_LOCKED,), at="?lock"),
    # A lock that refuses this often names its key, so trying it comes before trying keys.
    Operator("open ?lock", (_IS_OPEN, _IS_UNLOCKED), unless=(_SEEMS_LOCKED,), at="?lock"),
    Operator(UNLOCK, (_IS_UNLOCKED,), (_KEY,), given=(_SEEMS_LOCKED, _FITS), at="?lock"),
    # For a lock that may not be tried, because that would open it.
    Operator(UNLOCK, (_IS_UNLOCKED,), (_KEY,), given=(_FITS,), unless=(_SEEMS_LOCKED,), at="?lock"),
    Operator(UNLOCK, (("?key", UNLOCKS, "?lock"),), (_KEY, ("?lock", IS, LOCKED)), at="?lock"),
    Operator("open ?lock", (("?lock", IS, TRIED),), at="?lock"),
    Operator("close ?lock", (_IS_CLOSED,), ends=(_IS_OPEN,), at="?lock"),
    Operator(
        "lock ?lock with ?key", (("?lock", IS, LOCKED),), (_KEY, _IS_CLOSED), given=(_FITS,), at="?lock"
    ),
)

_READING = Operator("read ?thing", (("?thing", IS, READ),), at="?thing")

EXAMINING: Final = Operator("examine ?thing", (), at="?thing")

_KITCHEN = (
    *(
        Operator(
            f"{verb} ?food with ?tool",
            gives=(("?food", IS, state), ("?food", IS, CUT)),
            needs=(_FOOD, _holding("?tool")),
            given=(("?tool", MAKES, state),),
            unless=(("?food", IS, CUT),),
        )
        for verb, state in CUTS.items()
    ),
    *(
        Operator(
            "cook ?food with ?tool",
            gives=(("?food", IS, state), ("?food", IS, COOKED)),
            needs=(_FOOD,),
            given=(("?tool", MAKES, state),),
            unless=(("?food", IS, COOKED), (PLAYER, LACKS_VERB, "cook")),
            at="?tool",
            what=f"{verb} ?food with ?tool",
        )
        for verb, state in COOKINGS.items()
    ),
    # In a game with no verb for cooking, food is cooked by putting it on the stove.
    Operator(
        "put ?food on ?tool",
        gives=tuple(("?food", IS, state) for state in (*COOKINGS.values(), COOKED)),
        needs=(_FOOD,),
        ends=(_FOOD,),
        given=((PLAYER, LACKS_VERB, "cook"), ("?tool", MAKES, "fried")),
        at="?tool",
    ),
    # A recipe that has been read replaces this with an operator of its own.
    Operator(PREPARE, (_holding(MEAL),), (("?book", IS, READ),), given=(("?book", MAY_TEACH, MEAL),)),
    Operator("eat ?food", (("?food", IS, EATEN),), (_FOOD,), (_FOOD,)),
)

OPERATORS: Final = (*_KITCHEN, *_MOVING, *_LOCKS, _READING)
"""In order of preference."""

STATE_AFTER: Final = {
    **CUTS,
    **COOKINGS,
    "open": OPEN,
    "close": CLOSED,
    "lock": LOCKED,
    "unlock": UNLOCKED,
    "drop": DROPPED,
    "read": READ,
    "eat": EATEN,
    "cut": CUT,
    "cook": COOKED,
}
"""The state that each verb leaves a thing in."""
