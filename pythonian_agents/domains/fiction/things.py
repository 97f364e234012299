"""Beliefs about things: which one a phrase means, and what the parser calls it."""

from __future__ import annotations

from memory.core import Memory
from memory.relations import CARRIES, CLOSED, IN, IS, LOCKED, ON, OPEN, Kind
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.english.noun_phrases import Item, core, head
from pythonian_agents.english.states import LIT, WORN
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.evidence import shown_holder
from pythonian_agents.world.names import could_mean, in_view, partial

PORTABLE = "portable"
"""Notes (thing, IS, PORTABLE) once it has been carried."""
LISTED = "listed"
"""Notes (thing, IS, LISTED) where the game named it, and it was not guessed from prose."""

_CALLED, _NOT_CALLED = "is called", "is not called"
_DOORS = ("door", "doors", "gate", "gates", "trapdoor", "hatch", "grating", "portcullis")
_REMARKS = {"providing light": LIT, "being worn": WORN, "closed": CLOSED, "open": OPEN, "locked": LOCKED}


def typed(memory: Memory, thing: str) -> str | None:
    """The words that the parser has taken for a thing, or else the likeliest that it has not turned down."""
    notes = memory.notes
    if called := notes.value(thing, _CALLED):
        return called
    words = [word for word in core(thing) if "'" not in word and word != "of"] or list(core(thing))
    pair = " ".join(words[-2:] if "of" not in core(thing) else words[-1:])
    return next((w for w in (pair, words[-1], words[0]) if not notes.holds(thing, _NOT_CALLED, w)), None)


class Things:
    def __init__(self, writer: BeliefWriter) -> None:
        self._writer, self._memory, self._notes = writer, writer.memory, writer.notes

    def meant_by(self, phrase: str) -> str | None:
        """The thing in view that has all the phrase's words in its name."""
        if not phrase:
            return None
        near = in_view(self._memory)
        fits = [thing for thing in near if self._notes.holds(thing, _CALLED, phrase)]
        fits = fits or could_mean(self._memory, " ".join(core(phrase)), near, (partial,))
        return min(fits, key=lambda thing: (head(thing) != head(phrase), len(core(thing))), default=None)

    def understood(self, thing: str, phrase: str) -> None:
        if not self._notes.match(thing, _CALLED):
            self._notes.add(thing, _CALLED, phrase)

    def misunderstood(self, thing: str, phrase: str, verdict: Verdict) -> None:
        """Either the words were wrong, or the thing has gone, or it was never here."""
        if verdict is Verdict.WHICH:
            self._notes.retract(thing, _CALLED, phrase)
        is_absent = shown_holder(self._memory, thing) is None or self._notes.holds(thing, _CALLED, phrase)
        if is_absent and verdict is Verdict.UNSEEN:
            self._writer.see_missing(thing)
        elif not self._notes.match(thing, _CALLED):
            self._notes.add(thing, _NOT_CALLED, phrase)

    def named(self, words: str) -> str | None:
        """The thing in view that the game calls just this."""
        name, memory = " ".join(words.lower().split()), self._memory
        return next((thing for thing in in_view(memory) if memory.words(thing).lower() == name), None)

    def see(self, item: Item, relation: str, holder: str, *, guessed: bool = False) -> str:
        """Believe that a thing is at, in or on its holder; with CARRIES, that the player has it."""
        thing = self._known_as(item.words) or self._writer.introduce(item.words, _kind_of(item.words))
        if not self._memory.kind(thing):  # It had only been told of.
            self._memory.set_kind(thing, _kind_of(item.words))
        if not guessed:
            self._notes.add(thing, IS, LISTED)
        if relation == CARRIES:
            self.move(thing, relation, holder)
        else:
            self._writer.see_at(thing, relation, holder)
            self._learn_from_place(thing, relation, holder)
        for remark, state in _REMARKS.items():
            if remark in item.remark:
                self._writer.see_state(thing, state)
        return thing

    def move(self, thing: str, relation: str, holder: str) -> None:
        """What first turns up in the player's hands may have come from anywhere, so it begins nowhere."""
        self._writer.move(thing, relation, holder)
        self._learn_from_place(thing, relation, holder)

    def _learn_from_place(self, thing: str, relation: str, holder: str) -> None:
        if relation == CARRIES:
            self._notes.add(thing, IS, PORTABLE)
        elif relation in (IN, ON) and thing != holder:
            self._memory.set_kind(holder, "container" if relation == IN else "supporter")
        elif self._memory.kind(thing) == "door":
            self._writer.see_door(thing)

    def _known_as(self, words: str) -> str | None:
        name, near = " ".join(words.lower().split()), in_view(self._memory)
        # A list can't show whether an "and" joins two names or stands within one.
        if same := self.named(words) or next((thing for thing in near if name in thing.split(" and ")), None):
            return same
        if self._may_have_come_here(name):
            return name
        for thing in near:
            if self._was_a_guess_at(thing, name):
                self._writer.forget(thing)
        return None

    def _may_have_come_here(self, thing: str) -> bool:
        moves = self._notes.holds(thing, IS, PORTABLE) or shown_holder(self._memory, thing) is None
        return moves and self._memory.kind(thing) not in (None, "room")

    def _was_a_guess_at(self, thing: str, name: str) -> bool:
        is_guessed = head(thing) == head(name) and not self._notes.holds(thing, IS, LISTED)
        return is_guessed or thing in name.split(" and ")


def _kind_of(words: str) -> Kind:
    return "door" if head(words) in _DOORS else "item"
