"""How a reader changes beliefs. It knows rooms, doors and things, and no game's wording."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import chain, count

from memory import atlas
from memory.core import ISA, Memory
from memory.index import Triplet
from memory.relations import (
    AT,
    CARRIES,
    CLOSED,
    HAS_DOOR,
    IN,
    IS,
    LOCKED,
    ON,
    OPEN,
    OPPOSITE,
    PLAYER,
    UNLOCKS,
    Kind,
    door_to,
)
from pythonian_agents.english.states import EXCLUSIVE, rivals
from pythonian_agents.world.evidence import (
    FIRST_HAND,
    last_shown_step,
    shown,
    shown_holder,
    was_shown,
    whereabouts,
)
from pythonian_agents.world.map_writer import MapWriter
from pythonian_agents.world.marks import (
    ALIAS,
    BEGAN,
    CAPACITY,
    DISTURBED,
    FIXED,
    FULL,
    GONE,
    MARKED,
    SAME_AS,
    SEARCHED,
)
from pythonian_agents.world.names import within

_ASPECTS = (AT, IN, ON, CARRIES, IS)


class BeliefWriter(MapWriter):
    """The `see_` methods say how things are. `move`, `change` and `use_up` say what the player did.

    What the game shows overrules what was told, and nothing is ever inferred from what was only told.
    A writer keeps nothing of its own, so a new one carries on after a resume or a rewind.
    """

    def __init__(self, memory: Memory, exclusive: Iterable[Collection[str]] = ()) -> None:
        """`exclusive` adds groups of states that exclude one another, such as ("wet", "dry")."""
        super().__init__(memory)
        self._exclusive = (*EXCLUSIVE, *exclusive)

    @property
    def carried(self) -> list[str]:
        return self.beliefs.objects(PLAYER, CARRIES)

    # Names

    def name(self, words: str, kind: Kind = "item") -> str:
        """The room or thing that the game calls `words`, in a game where no two share a name."""
        name = self.memory.name(words)
        return name if self.memory.kind(name) else self.introduce(words, kind)

    def introduce(self, words: str, kind: Kind) -> str:
        """A name for a new room or thing: "box", or "box (2)" if that is taken."""
        name = self.memory.name(words)
        numbered = (f"{name} ({number})" for number in count(2))
        name = next(each for each in chain([name], numbered) if not self._is_in_use(each))
        self.memory.names.setdefault(name, self.memory.words(self.memory.name(words)))
        self.memory.set_kind(name, kind)
        return name

    def _is_in_use(self, name: str) -> bool:
        return name == PLAYER or bool(self.memory.kind(name) or self.beliefs.match(name, SAME_AS))

    def rename(self, old: str, words: str) -> str:
        """Move all that is known of a thing to its proper name."""
        new = self.memory.name(words)
        if new == old:
            return old
        if new == PLAYER or self.memory.kind(new) == "room":
            new = self.memory.namesake(words)
        # The name may have been heard before. What is in sight outranks what was believed under it.
        self.memory.move(new, None)
        self.beliefs.retract(new, IS)
        self.beliefs.retract(old, None, new)
        self.notes.retract(new, ISA)
        self._transfer(old, new)
        return new

    def merge(self, one: str, other: str) -> str:
        """Two things turn out to be one. It keeps the older name, and the whereabouts and states of `one`."""
        memory = self.memory
        kept = next(name for name in memory.names if name in (one, other))
        given_up = other if kept == one else one
        if atlas.holder(self.beliefs, one):
            self.see_missing(other)
        for state in self.beliefs.objects(one, IS):
            for rival in rivals(state, self._exclusive):
                self.beliefs.retract(other, IS, rival)
        for fact in self.beliefs.match(one, None, other) + self.beliefs.match(other, None, one):
            self.beliefs.retract(*fact)
        if self.is_marked(kept, DISTURBED):
            self._forget_start(given_up)
        self.notes.retract(given_up if memory.kind(given_up) == "item" else kept, ISA)
        self._transfer(given_up, kept)
        self.notes.add(kept, ALIAS, memory.words(given_up).lower())
        self.beliefs.add(given_up, SAME_AS, kept)
        return kept

    def _transfer(self, old: str, new: str) -> None:
        for fact, renamed in _renamings(self.notes.match(old), self.notes.match(None, None, old), new):
            self.notes.retract(*fact)
            self.notes.add(*renamed)
        for fact, renamed in _renamings(self.beliefs.match(old), self.beliefs.match(None, None, old), new):
            source = self.beliefs.source if was_shown(self.memory, fact) else self.beliefs.sources(fact)[-1]
            self.beliefs.retract(*fact)
            with self.memory.transaction(source.origin, source.teller):
                self.beliefs.add(*renamed)

    def forget(self, name: str) -> None:
        """Take back a room or thing that proved not to be one."""
        self.beliefs.retract(name)
        self.beliefs.retract(None, None, name)
        self._forget_start(name)

    # What the game showed

    def walk(self, way: str, room: str, *, returnable: bool = True) -> None:
        """Enter a room on a regular map, where a door has two sides and the opposite way leads back."""
        start, back = self.here, OPPOSITE[way]
        self.enter(room, way)
        if returnable:
            self.join(room, back, start)
        if door := atlas.door(self.beliefs, start, way):
            self.see_state(door, OPEN)
            self.beliefs.add(room, HAS_DOOR, door)
            self.beliefs.put(room, door_to(back), door)

    def see_at(self, thing: str, relation: str, holder: str) -> None:
        """A thing is at a room, in or on a holder, or with CARRIES and PLAYER, in hand."""
        fact = whereabouts(thing, relation, holder)
        if self.beliefs.holds(*fact):
            self.beliefs.add(*fact)
        elif holder and holder != thing and holder not in within(self.memory, thing):
            if shown_holder(self.memory, thing):
                self._note_start(thing)
            self.memory.move(thing, fact)
            self.unmark(thing, GONE)

    def see_contents(self, holder: str, relation: str, things: Collection[str]) -> None:
        """These things, and no others, are at, in, on or carried by a holder."""
        for thing in self.carried if relation == CARRIES else self.beliefs.subjects(relation, holder):
            if thing not in things and thing != PLAYER:
                self.see_missing(thing)
        for thing in things:
            self.see_at(thing, relation, holder)
        if relation in (IN, ON):
            self.drop_hearsay(None, ON if relation == IN else IN, holder)
        self.mark(holder, SEARCHED)
        if holder == PLAYER:
            self._count_capacity()

    def see_missing(self, thing: str) -> None:
        """A thing isn't where it was believed to be."""
        if shown_holder(self.memory, thing):
            self._note_start(thing)
        self.memory.move(thing, None)

    def see_state(self, thing: str, state: str) -> None:
        others = rivals(state, self._exclusive)
        if any(was_shown(self.memory, Triplet(thing, IS, other)) for other in others):
            self._note_start(thing)
        elif self.is_marked(thing, DISTURBED) and self._is_first_sight(thing, (state, *others)):
            self.notes.add(thing, BEGAN + IS, state)
        if state == LOCKED:
            self.see_state(thing, CLOSED)
        self._set_state(thing, state)

    def see_key(self, key: str, lock: str) -> None:
        self.beliefs.add(key, UNLOCKS, lock)
        self.drop_hearsay(None, UNLOCKS, lock)

    def see_hands_full(self, *, counted: bool = True) -> None:
        """The player was refused one more thing; `counted` unless it is weight that the game limits."""
        self.mark(PLAYER, FULL)
        if counted:
            self._count_capacity()

    # What the player did

    def move(self, thing: str, relation: str, holder: str) -> None:
        self._note_start(thing)
        if relation == CARRIES:
            self.unmark(thing, FIXED)
        elif self.beliefs.holds(PLAYER, CARRIES, thing):
            self.unmark(PLAYER, FULL)
        self.see_at(thing, relation, holder)

    def change(self, thing: str, state: str) -> None:
        self._note_start(thing)
        self._set_state(thing, state)

    def end_state(self, thing: str, state: str) -> None:
        """As unlocking ends "locked"."""
        self._note_start(thing)
        self.beliefs.retract(thing, IS, state)

    def use_up(self, thing: str) -> None:
        self._note_start(thing)
        self.memory.move(thing, None)
        self.mark(thing, GONE)
        self.unmark(PLAYER, FULL)

    def restart(self) -> None:
        """Put everything back as the game first showed it. The map stays."""
        for thing in self.notes.subjects(MARKED, DISTURBED):
            self.memory.move(thing, None)
            self.beliefs.retract(thing, IS)
            for relation in _ASPECTS:
                for object_ in self.notes.objects(thing, BEGAN + relation):
                    self.beliefs.add(*whereabouts(thing, relation, object_))
            self._forget_start(thing)
        for mark in GONE, FULL:
            self.notes.retract(None, MARKED, mark)

    def _set_state(self, thing: str, state: str) -> None:
        for other in rivals(state, self._exclusive):
            self.beliefs.retract(thing, IS, other)
        if state == LOCKED:
            self._set_state(thing, CLOSED)
        self.beliefs.add(thing, IS, state)

    def _is_first_sight(self, thing: str, states: Iterable[str]) -> bool:
        return all(last_shown_step(self.memory, Triplet(thing, IS, state)) is None for state in states)

    def _count_capacity(self) -> None:
        edits = self.beliefs.edits
        is_listed = self.is_marked(PLAYER, FULL) and self.is_marked(PLAYER, SEARCHED)
        if is_listed and all(
            edits.last_source(fact).origin in FIRST_HAND for fact in self.beliefs.ever(PLAYER, CARRIES)
        ):
            self.notes.put(PLAYER, CAPACITY, str(len(self.carried)))

    def _note_start(self, thing: str) -> None:
        """Note how a thing was before it first changed."""
        if self.is_marked(thing, DISTURBED):
            return
        self.mark(thing, DISTURBED)
        for relation in AT, IN, ON, IS:
            for fact in shown(self.memory, thing, relation):
                self.notes.add(thing, BEGAN + relation, fact.object)
        if shown(self.memory, PLAYER, CARRIES, thing):
            self.notes.add(thing, BEGAN + CARRIES, PLAYER)

    def _forget_start(self, thing: str) -> None:
        self.unmark(thing, DISTURBED)
        for relation in _ASPECTS:
            self.notes.retract(thing, BEGAN + relation)


def _renamings(about: list[Triplet], naming: list[Triplet], new: str) -> list[tuple[Triplet, Triplet]]:
    """A state, a kind or a mark may be spelt like a name without being one."""
    return [(fact, fact._replace(subject=new)) for fact in about] + [
        (fact, fact._replace(object=new))
        for fact in naming
        if fact.relation not in (IS, ISA, MARKED, ALIAS, BEGAN + IS) and fact not in about
    ]
