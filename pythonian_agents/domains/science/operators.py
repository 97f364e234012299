"""What can be done in a laboratory. The model adds the needs that depend on where things lie."""

from memory.relations import (
    AT,
    CARRIES,
    CLOSED,
    CONNECTED_TO,
    HAS_FOCUSED_ON,
    IN,
    IS,
    ON,
    OPEN,
    PLAYER,
)
from pythonian_agents.domains.science.relations import (
    BROKEN,
    DUG,
    EXAMINED,
    FOCUSED_AS,
    LIQUID,
    LISTED,
    MEASURED,
    MIXED,
    OFF,
    READ,
    RUNNING,
    UNPLUGGED,
    WAITED,
)
from pythonian_agents.planning.operators import Operator

_HELD = PLAYER, CARRIES, "?thing"
_FLOWS = "?thing", IS, LIQUID
_INSIDE = "?thing", IN, "?holder"
_IN_VESSEL = "?thing", IN, "?vessel"
_THERMOMETER = PLAYER, CARRIES, "thermometer"


def _switch(verb: str, state: str, former: str) -> Operator:
    gives, ends = ("?thing", IS, state), ("?thing", IS, former)
    broken, what = ("?thing", IS, BROKEN), f"turn {state} ?thing"
    return Operator(f"{verb} ?thing", (gives,), ends=(ends,), unless=(broken,), at="?thing", what=what)


OPERATORS = (
    Operator("pick up ?thing", (_HELD,), unless=(_FLOWS,), at="?thing", what="take ?thing"),
    Operator(
        "put down ?thing", (("?thing", AT, "?room"),), (_HELD,), (_HELD,), at="?room", what="drop ?thing"
    ),
    Operator(
        "move ?thing to ?holder",
        (_INSIDE,),
        (_HELD,),
        unless=(_FLOWS,),
        at="?holder",
        what="put ?thing in ?holder",
    ),
    Operator(
        "move ?thing to ?holder",
        (("?thing", ON, "?holder"),),
        (_HELD,),
        at="?holder",
        what="put ?thing on ?holder",
    ),
    Operator(
        "pour ?vessel into ?holder",
        (_INSIDE,),
        ((PLAYER, CARRIES, "?vessel"),),
        given=(_IN_VESSEL, _FLOWS),
        at="?holder",
    ),
    Operator(
        "dunk ?holder in ?vessel",
        (_INSIDE,),
        ((PLAYER, CARRIES, "?holder"),),
        given=(_IN_VESSEL, _FLOWS),
        at="?vessel",
    ),
    Operator("open ?thing", (("?thing", IS, OPEN),), ends=(("?thing", IS, CLOSED),), at="?thing"),
    Operator("close ?thing", (("?thing", IS, CLOSED),), ends=(("?thing", IS, OPEN),), at="?thing"),
    _switch("activate", RUNNING, OFF),
    _switch("deactivate", OFF, RUNNING),
    Operator(
        "connect ?one to ?other",
        (("?one", CONNECTED_TO, "?other"),),
        ((PLAYER, CARRIES, "?other"),),
        at="?one",
    ),
    Operator(
        "focus on ?thing", ((PLAYER, HAS_FOCUSED_ON, "?thing"), ("?thing", FOCUSED_AS, "?stage")), at="?thing"
    ),
    Operator("look at ?thing", (("?thing", EXAMINED, "?step"),), at="?thing"),
    Operator("look in ?thing", (("?thing", IS, LISTED),), at="?thing"),
    Operator("read ?thing", (("?thing", READ, "?step"),), at="?thing"),
    Operator(
        "use thermometer on ?thing",
        (("?thing", MEASURED, "?step"),),
        (_THERMOMETER,),
        at="?thing",
        what="measure the temperature of ?thing",
    ),
    Operator("disconnect ?thing", (("?thing", UNPLUGGED, "?step"),), at="?thing"),
    Operator("mix ?thing", (("?thing", MIXED, "?step"),), at="?thing"),
    Operator(
        "use shovel on ?thing",
        (("?thing", DUG, "?step"),),
        ((PLAYER, CARRIES, "shovel"),),
        at="?thing",
        what="dig ?thing",
    ),
    Operator("wait", ((PLAYER, WAITED, "?step"),)),
)
