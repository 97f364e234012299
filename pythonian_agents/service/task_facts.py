"""What each relation of a logical form comes to in the evidence, once its terms are names."""

from __future__ import annotations

from collections.abc import Sequence

from memory.index import Triplet
from memory.relations import AT, CARRIES, CLOSED, HAS_DOOR, IS, LOCKED, OPEN, PLAYER, door_to, leads
from pythonian_agents.english.states import rivals
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import Act, Fact
from pythonian_agents.english.tasks.words import verb_of
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.relations import DROPPED
from pythonian_agents.planning.tasks.lexicon import label, lexicon_of
from pythonian_agents.service.evidence import Evidence, Move
from pythonian_agents.world.marks import FIXED, GONE

_UNLOCKED = "unlocked"
_LOOKING = "look", "examine", "inventory"


class GroundFacts:
    def __init__(self, evidence: Evidence, model: WorldModel) -> None:
        self._evidence, self._model, self._memory = evidence, model, model.memory
        domain = model.domain
        self._operators = [
            (each, domain.worded(model.memory, each)) for each in (*domain.operators, *domain.task_operators)
        ]

    def was_done(self, leaf: Fact | Act, start: int, end: int) -> bool:
        if isinstance(leaf, Act):
            moves = (move for move in self._evidence.moves(start, end) if self._is_act(leaf, move))
            return any(self._model.domain.confirms(move.command, move.reply) for move in moves)
        if leaf.relation == form.PASSES and self._memory.kind(str(leaf.object)) == "door":
            return any(self._crosses(str(leaf.object), move) for move in self._evidence.moves(start, end))
        if leaf.relation == form.PASSES:
            return any(self.holds(leaf, step) for step in range(start, end + 1))
        if leaf.tool and not self._was_so_when_seen(leaf, start, end):
            names = str(leaf.subject), leaf.tool.noun
            if not any(self._names_all(move, names) for move in self._evidence.moves(start, end)):
                return False
        return self.holds(leaf, end)

    def was_brought_about(self, leaf: Fact | Act, move: Move) -> bool:
        if isinstance(leaf, Act):
            return self._is_act(leaf, move)
        thing, other = str(leaf.subject), str(leaf.object)
        if leaf.relation == form.PASSES and self._memory.kind(other) == "door":
            return self._crosses(other, move)
        if leaf.relation == form.TOUCHES and self._memory.kind(other) != "room":
            return (
                other in move.things and not move.command.startswith(_LOOKING) and self._alters(move, other)
            )
        if leaf.tool and leaf.tool.noun not in move.things:
            return False
        # What was only seen for the first time was not done.
        is_acted_on = (other if leaf.relation == CARRIES else thing) in {PLAYER, *move.things}
        return is_acted_on and self.holds(leaf, move.step) and not self.holds(leaf, move.step - 1)

    def holds(self, fact: Fact, step: int) -> bool:
        thing, relation, other = str(fact.subject), fact.relation, fact.object
        if not fact.negated:
            return self._is_shown(step, thing, relation, other)
        if self._is_shown(step, thing, relation, other):
            return False
        if relation == IS and other in (OPEN, CLOSED, LOCKED):
            has_no_lid = self._memory.kind(thing) not in ("container", "door")
            return has_no_lid or any(self._is_shown(step, thing, IS, each) for each in rivals(str(other)))
        moved = str(other) if relation == CARRIES else thing
        is_accounted_for = self._evidence.holder(step, moved) or self._model.marked(moved, GONE)
        return (
            relation not in (*form.PLACES, CARRIES) or bool(is_accounted_for) or not self._memory.kind(moved)
        )

    def went(self, way: str, start: int, end: int) -> bool:
        before, after = (self._evidence.holder(step, PLAYER) or "" for step in (start, end))
        has_walked = any(way in move.things for move in self._evidence.moves(start, end))
        return has_walked or self._evidence.shows(end, after, leads(way), before)

    def was_open(self, thing: str, until: int) -> bool:
        begun = (span.since for span in self._memory.beliefs.spans(Triplet(thing, IS, OPEN)))
        return any(self._evidence.shows(step, thing, IS, OPEN) for step in (*begun, until) if step <= until)

    def _is_shown(self, step: int, thing: str, relation: str, other: form.Term) -> bool:
        evidence, name = self._evidence, str(other)
        if relation == IS:
            return self._is_in_state(step, thing, name)
        if thing != PLAYER and relation in form.PLACES:
            return evidence.holder(step, thing) == other
        if thing != PLAYER or relation not in (AT, form.FINDS, form.SEES_INTO, form.PASSES, form.TOUCHES):
            return evidence.shows(step, thing, relation, other if isinstance(other, int | float) else name)
        is_portable = self._memory.kind(name) == "item" and not self._model.marked(name, FIXED)
        if relation == form.FINDS and is_portable:
            return evidence.holder(step, name) == PLAYER
        here = evidence.holder(step, PLAYER) or ""
        is_near = here in (name, *evidence.holders(step, name)) or evidence.shows(step, here, HAS_DOOR, name)
        return is_near and not (relation == form.SEES_INTO and evidence.shows(step, name, IS, CLOSED))

    def _is_in_state(self, step: int, thing: str, state: str) -> bool:
        evidence, broader = self._evidence, lexicon_of(self._model.domain).broader
        states = {fact.object for fact in evidence.facts(step, thing, IS)}
        if state in states or state in map(broader.get, states):
            return True
        if state == DROPPED:
            return self._memory.kind(evidence.holder(step, thing) or "") == "room"
        if not states.isdisjoint(rivals(state)):
            return False
        # No reader perceives that a note is read, so there the game's accepting the command is the proof.
        verbs = {
            verb_of(worded.command)
            for _, worded in self._operators
            if any(effect[1:] == (IS, state) for effect in worded.gives)
            and not (state in (*broader, *broader.values()) and self._model.domain.lists_everything)
        }
        moves = (move for move in evidence.moves(0, step) if move.command.startswith(tuple(verbs)))
        return any(self._names_all(move, [thing]) for move in moves) or (
            state == _UNLOCKED and self.was_open(thing, step)
        )

    def _was_so_when_seen(self, fact: Fact, start: int, end: int) -> bool:
        thing = str(fact.subject)
        sight = next((at for at in range(start, end) if self._evidence.facts(at, thing, IS)), end)
        return self.holds(fact, sight) or self.holds(fact, start)

    def _alters(self, move: Move, thing: str) -> bool:
        """To take something from a table is not to touch the table."""
        return self._evidence.holder(move.step - 1, next(iter(move.things - {thing}), "")) != thing

    def _is_act(self, act: Act, move: Move) -> bool:
        verbs = [verb_of(worded.command) for own, worded in self._operators if label(own) == act.command]
        is_its_verb = move.command.startswith(tuple(verbs or [verb_of(act.command)]))
        return is_its_verb and self._names_all(move, [str(thing) for thing in act.things])

    def _names_all(self, move: Move, names: Sequence[str]) -> bool:
        spoken = f" {move.command} "
        return all(name in move.things or f" {self._memory.words(name).lower()} " in spoken for name in names)

    def _crosses(self, door: str, move: Move) -> bool:
        room = self._evidence.holder(move.step - 1, PLAYER) or ""
        return any(self._evidence.shows(move.step, room, door_to(way), door) for way in move.things)
