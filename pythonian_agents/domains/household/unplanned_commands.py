"""Commands that a house allows and no plan would give: they spoil food, or rest on a guess."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from memory.relations import IS, LOCKED
from pythonian_agents.domains.household.cooking import BURNED, MEAL, cooks, is_cookbook
from pythonian_agents.domains.household.operators import PREPARE, UNLOCK
from pythonian_agents.english.kinds import is_key, is_text
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.world.marks import KEYLESS, MISFITS

_COOK, _LOCK = "cook ?food with ?tool", "lock ?lock with ?key"


def unplanned_commands(model: WorldModel, in_view: list[str]) -> Iterator[str]:
    memory, domain = model.memory, model.domain
    offered = {operator.command for operator in domain.operators}
    held = list(filter(model.carries, in_view))
    foods = [thing for thing in held if not (is_key(thing) or is_text(thing))]
    for food, tool in product(foods if _COOK in offered else (), filter(cooks, in_view)):
        if not memory.beliefs.holds(food, IS, BURNED):
            yield domain.say(memory, _COOK, food=food, tool=tool)
    has_a_recipe = any(map(is_cookbook, model.things()))
    if PREPARE in offered and has_a_recipe and not model.is_placed(MEAL) and any(map(cooks, in_view)):
        yield domain.say(memory, PREPARE)
    for lock, key in product(
        filter(model.is_closed, in_view), filter(is_key, held) if UNLOCK in offered else ()
    ):
        if _may_fit(model, key, lock):
            # A lock that hasn't been tried may be locked, however it is described.
            yield domain.say(memory, UNLOCK, lock=lock, key=key)
            if not memory.beliefs.holds(lock, IS, LOCKED):
                yield domain.say(memory, _LOCK, lock=lock, key=key)
    yield from (domain.say(memory, "examine ?thing", thing=thing) for thing in in_view if not is_text(thing))


def _may_fit(model: WorldModel, key: str, lock: str) -> bool:
    return not (model.marked(lock, KEYLESS) or model.memory.notes.holds(key, MISFITS, lock))
