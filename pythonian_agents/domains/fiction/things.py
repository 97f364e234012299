"""Beliefs about things: which one a phrase means, where it is, and its state."""

from __future__ import annotations

import json

from memory import atlas
from memory.core import Memory
from memory.index import Triplet
from memory.relations import AT, CARRIES, CLOSED, HAS_DOOR, IN, IS, LOCKED, ON, OPEN, PLAYER
from pythonian_agents.english.noun_phrases import Item, core, head

LIT, WORN = "lit", "worn"
PORTABLE = "portable"
"""Notes (thing, IS, PORTABLE) once it has been carried."""
FIXED = "fixed"
"""Notes (thing, IS, FIXED) once the game has refused to let it be taken."""
LISTED = "listed"
"""Notes (thing, IS, LISTED) where the game named it, and it was not guessed from prose."""

_BEGAN, _BEGAN_AS, _CALLED, _NOT_CALLED = "began", "began as", "is called", "is not called"
_DOORS = ("door", "doors", "gate", "gates", "trapdoor", "hatch", "grating", "portcullis")
_REMARKS = {"providing light": LIT, "being worn": WORN, "closed": CLOSED, "open": OPEN, "locked": LOCKED}
_EXCLUDES = {OPEN: (CLOSED, LOCKED), CLOSED: (OPEN,), LOCKED: (OPEN,)}


def within(memory: Memory, holder: str) -> list[str]:
    """All that is in a room, in or on a thing, or carried by the player, at any depth."""
    beliefs = memory.beliefs
    if holder == PLAYER:
        found = beliefs.objects(PLAYER, CARRIES)
    else:
        found = [thing for relation in (AT, IN, ON) for thing in beliefs.subjects(relation, holder)]
        found = [thing for thing in found if thing != PLAYER]
    for outer in found:
        found += [t for t in beliefs.subjects(IN, outer) + beliefs.subjects(ON, outer) if t not in found]
    return found


def typed(memory: Memory, thing: str) -> str | None:
    """The words that the parser has taken for a thing, or else the likeliest that it has not turned down."""
    notes = memory.notes
    if called := notes.value(thing, _CALLED):
        return called
    words = [word for word in core(thing) if "'" not in word and word != "of"] or list(core(thing))
    pair = " ".join(words[-2:] if "of" not in core(thing) else words[-1:])
    return next((w for w in (pair, words[-1], words[0]) if not notes.holds(thing, _NOT_CALLED, w)), None)


class Things:
    def __init__(self, memory: Memory) -> None:
        self._memory, self._beliefs, self._notes = memory, memory.beliefs, memory.notes

    def in_view(self) -> list[str]:
        room = self._memory.location
        return within(self._memory, PLAYER) + (within(self._memory, room) if room else [])

    def meant_by(self, phrase: str) -> str | None:
        """The thing in view that has all the phrase's words in its name."""
        if not phrase:
            return None
        words, near = core(phrase), self.in_view()
        fits = [thing for thing in near if self._notes.holds(thing, _CALLED, phrase)]
        fits = fits or [thing for thing in near if set(words) <= set(core(thing))]
        return min(fits, key=lambda thing: (head(thing) != words[-1], len(core(thing))), default=None)

    def understood(self, thing: str, phrase: str) -> None:
        if not self._notes.match(thing, _CALLED):
            self._notes.add(thing, _CALLED, phrase)

    def misunderstood(self, thing: str, phrase: str, *, ambiguous: bool) -> None:
        """Either the words were wrong, or the thing has gone."""
        if ambiguous:
            self._notes.retract(thing, _CALLED, phrase)
        if not self._notes.match(thing, _CALLED):
            self._notes.add(thing, _NOT_CALLED, phrase)
        elif self._notes.holds(thing, _CALLED, phrase):
            self._memory.move(thing, None)

    def named(self, words: str) -> str | None:
        """The thing in view that the game calls just this."""
        name = " ".join(words.lower().split())
        return next((thing for thing in self.in_view() if self._memory.words(thing).lower() == name), None)

    def see(self, item: Item, relation: str, holder: str, *, guessed: bool = False) -> str:
        """Believe that a thing is at, in or on its holder; with CARRIES, that the player has it."""
        thing = self._known_as(item.words) or self._invent(item.words)
        if not guessed:
            self._notes.add(thing, IS, LISTED)
        self.place(thing, relation, holder)
        for remark, state in _REMARKS.items():
            if remark in item.remark:
                self.set_state(thing, state, found=True)
        return thing

    def place(self, thing: str, relation: str, holder: str) -> None:
        if thing == holder or (relation in (IN, ON) and holder in within(self._memory, thing)):
            return
        fact = Triplet(PLAYER, CARRIES, thing) if relation == CARRIES else Triplet(thing, relation, holder)
        if not self._notes.match(thing, _BEGAN):
            # What turns up in the player's hands may have come from anywhere.
            self._notes.add(thing, _BEGAN, json.dumps(None if relation == CARRIES else fact))
        self._memory.move(thing, fact)
        if relation == CARRIES:
            self._notes.add(thing, IS, PORTABLE)
        elif relation in (IN, ON):
            self._memory.set_kind(holder, "container" if relation == IN else "supporter")
        elif self._memory.kind(thing) == "door":
            self._beliefs.add(holder, HAS_DOOR, thing)

    def set_state(self, thing: str, state: str, *, found: bool = False) -> None:
        """`found` says that the player didn't bring the state about."""
        if found and not any(self._beliefs.ever(thing, IS, was) for was in (state, OPEN)):
            self._notes.add(thing, _BEGAN_AS, state)
        for other in _EXCLUDES.get(state, ()):
            self._beliefs.retract(thing, IS, other)
        self._beliefs.add(thing, IS, state)
        if state == LOCKED:
            self.set_state(thing, CLOSED, found=found)

    def forget(self, thing: str) -> None:
        """Take back a guess that proved to be another thing's second name."""
        self._beliefs.retract(thing)
        self._beliefs.retract(None, None, thing)
        self._notes.retract(thing, _BEGAN)

    def start_afresh(self) -> None:
        """Put everything back as it was first found."""
        for thing, _, began in self._notes.match(None, _BEGAN):
            fact = json.loads(began)
            self._memory.move(thing, fact and Triplet(*fact))
            first = self._notes.objects(thing, _BEGAN_AS)
            for state in self._beliefs.objects(thing, IS):
                if state not in first:
                    self._beliefs.retract(thing, IS, state)
            for state in first:
                self._beliefs.add(thing, IS, state)

    def _known_as(self, words: str) -> str | None:
        if same := self.named(words):
            return same
        name, near = " ".join(words.lower().split()), self.in_view()
        # A list can't show whether an "and" joins two names or stands within one.
        if wholes := [thing for thing in near if name in thing.split(" and ")]:
            return wholes[0]
        if self._memory.kind(name) not in (None, "room") and self._moves(name):
            return name
        for thing in near:
            guessed = head(thing) == head(name) and not self._notes.holds(thing, IS, LISTED)
            if guessed or thing in name.split(" and "):
                self.forget(thing)
        return None

    def _moves(self, thing: str) -> bool:
        return self._notes.holds(thing, IS, PORTABLE) or atlas.holder(self._beliefs, thing) is None

    def _invent(self, words: str) -> str:
        thing = self._memory.name(words)
        if self._memory.kind(thing) or thing == PLAYER:
            thing = self._memory.namesake(words)
        self._memory.set_kind(thing, "door" if head(thing) in _DOORS else "item")
        return thing
