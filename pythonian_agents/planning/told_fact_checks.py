"""Checks, by playing, on what callers have told and untold."""

from __future__ import annotations

from collections.abc import Iterator

from memory import atlas
from memory.graph import Edit
from memory.index import Triplet
from memory.relations import AT, CARRIES, PLAYER, way_of
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.relations import LEFT_BY, LISTED_AFTER, SEEN_AFTER
from pythonian_agents.planning.situation import Situation


def is_lost(situation: Situation) -> bool:
    """Whether the player's place is unknown, or a caller's word. A walk would be mapped falsely."""
    told, last = situation.attempts.told, situation.memory.episodes[-1]
    if last.place and not situation.here and not told:
        return True
    if not told or situation.model.is_shown(Triplet(PLAYER, AT, situation.here)):
        return False
    looks = situation.attempts.ever(situation.model.domain.say(situation.memory, "look"))
    return not looks or looks[-1].step <= told[-1].source.step


def urgent_checks(situation: Situation) -> list[Goal]:
    """For what is at hand and was overruled: acting on it could spoil something."""
    overruled = (edit for edit in situation.attempts.told if edit.kind == "retract")
    checks = (check for edit in overruled for check in _checks(situation, edit))
    return [check for check in checks if check.fact.subject in (PLAYER, situation.here)]


def all_checks(situation: Situation) -> list[Goal]:
    """For when no way is left: a false fact, or a missing one, may be why."""
    return [check for edit in situation.attempts.told for check in _checks(situation, edit)]


def _checks(situation: Situation, edit: Edit) -> Iterator[Goal]:
    _, fact, (step, _, teller) = edit
    if situation.model.is_shown(fact):
        return
    why = f"it checks what {teller or 'a caller'} said"
    if way := way_of(fact.relation):
        if situation.beliefs.holds(*fact):
            yield Goal(Triplet(fact.object, LEFT_BY, way), why)
        return
    names = [name for name in fact.names if name != PLAYER]
    if fact.relation == CARRIES or any(atlas.holder(situation.beliefs, name) == PLAYER for name in names):
        yield Goal(Triplet(PLAYER, LISTED_AFTER, str(step)), why)
    for name in names:
        for room in [name] if situation.memory.kind(name) == "room" else situation.rooms_of(name):
            yield Goal(Triplet(room, SEEN_AFTER, str(step)), why)
