"""The solver for `isa`: the kind that the game has shown, and the category that follows from the name."""

from __future__ import annotations

from memory.core import ISA, Change
from memory.relations import IS
from pythonian_agents.domains.household.cooking import TOOLS
from pythonian_agents.english.categories import category
from pythonian_agents.service.symbolic_memory import Moment, Rows
from pythonian_agents.service.vocabulary import CATEGORIES, KINDS
from pythonian_agents.world.marks import INGREDIENT, MARKED

_PREPARED = frozenset(TOOLS)


def kinds(moment: Moment, thing: str | None, wanted: str | None) -> Rows:
    known = moment.symbolic.things.symbols
    for kind, collection in KINDS.items():
        has_categories = kind not in ("room", "door") and wanted not in KINDS.values()
        facts = moment.notes.match(thing, ISA, kind) if has_categories or wanted in (None, collection) else ()
        for name in (fact.subject for fact in facts if fact.subject in known):
            yield name, collection
            if has_categories and (found := _category(moment, name, kind)):
                yield name, CATEGORIES[found]


def kinds_touched(change: Change) -> Rows:
    notes = (fact for fact in change.notes_retracted + change.notes_added if fact.relation in (ISA, MARKED))
    states = (fact for fact in change.retracted + change.added if fact.relation == IS)
    return [fact[:1] for fact in (*notes, *states)]


def _category(moment: Moment, name: str, kind: str) -> str | None:
    by_name = category(name)
    if kind != "item":
        # An oven holds things and is still a tool; no food, key or text does.
        return by_name if by_name == "tool" else None
    is_prepared = not _PREPARED.isdisjoint(moment.beliefs.objects(name, IS))
    return by_name or ("food" if is_prepared or moment.notes.holds(name, MARKED, INGREDIENT) else None)
