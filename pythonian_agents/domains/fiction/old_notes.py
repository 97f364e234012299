"""Brings the notes of a run stored before readers shared their marks to today's form."""

import json

from memory.core import Memory
from memory.relations import IS
from pythonian_agents.domains.fiction.rooms import TITLED
from pythonian_agents.domains.fiction.scenes import place_named, title_key
from pythonian_agents.world.marks import BEGAN, DISTURBED, FIXED, MARKED, VISITED


def upgrade_notes(memory: Memory) -> None:
    notes = memory.notes
    is_unmarked = memory.location and not notes.holds(memory.location, MARKED, VISITED)
    if is_unmarked or notes.match(None, "began"):
        _upgrade_rooms(memory)
        _upgrade_things(memory)


def _upgrade_rooms(memory: Memory) -> None:
    notes = memory.notes
    for room, _, title in notes.match(None, TITLED):
        notes.add(room, MARKED, VISITED)
        if place := place_named(memory.words(room)):
            notes.retract(room, TITLED, title)
            notes.add(room, TITLED, title_key(place))


def _upgrade_things(memory: Memory) -> None:
    notes = memory.notes
    for thing, _, first_place in notes.match(None, "began"):
        notes.add(thing, MARKED, DISTURBED)
        if fact := json.loads(first_place):
            notes.add(thing, BEGAN + fact[1], fact[2])
    for thing, _, state in notes.match(None, "began as"):
        notes.add(thing, BEGAN + IS, state)
    for thing in notes.subjects(IS, FIXED):
        notes.add(thing, MARKED, FIXED)
    for pattern in (None, "began"), (None, "began as"), (None, IS, FIXED):
        notes.retract(*pattern)
