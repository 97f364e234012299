"""Commands that a house allows and no plan would give: they spoil food, or rest on a guess."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import filterfalse, product

from memory.relations import IS, LOCKED
from pythonian_agents.domains.household.cooking import BURNED, MEAL, cooks, is_cookbook
from pythonian_agents.domains.household.operators import PREPARE, UNLOCK
from pythonian_agents.english.kinds import is_key, is_text
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.world.marks import KEYLESS, MISFITS

_COOK, _LOCK = "cook ?food with ?tool", "lock ?lock with ?key"


def unplanned_commands(model: WorldModel, in_view: list[str]) -> Iterator[str]:
    offered = {operator.command for operator in model.domain.operators}
    held, heat = list(filter(model.carries, in_view)), list(filter(cooks, in_view))
    say = partial(model.domain.say, model.memory)
    if _COOK in offered:
        foods = (thing for thing in held if _may_be_cooked(model, thing))
        yield from (say(_COOK, food=food, tool=tool) for food, tool in product(foods, heat))
    has_a_recipe = any(map(is_cookbook, model.things()))
    if PREPARE in offered and has_a_recipe and heat and not model.is_placed(MEAL):
        yield say(PREPARE)
    if UNLOCK in offered:
        for lock, key in product(filter(model.is_closed, in_view), filter(is_key, held)):
            yield from (say(command, lock=lock, key=key) for command in _turnings(model, key, lock))
    yield from (say("examine ?thing", thing=thing) for thing in filterfalse(is_text, in_view))


def _may_be_cooked(model: WorldModel, thing: str) -> bool:
    return not (is_key(thing) or is_text(thing) or model.beliefs.holds(thing, IS, BURNED))


def _turnings(model: WorldModel, key: str, lock: str) -> tuple[str, ...]:
    if model.marked(lock, KEYLESS) or model.memory.notes.holds(key, MISFITS, lock):
        return ()
    # A lock that hasn't been tried may be locked, however it is described.
    return (UNLOCK,) if model.beliefs.holds(lock, IS, LOCKED) else (UNLOCK, _LOCK)
