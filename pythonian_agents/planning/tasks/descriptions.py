"""Which known things a description fits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from memory import atlas
from memory.core import ISA
from memory.graph import Facts
from memory.index import Triplet
from memory.relations import (
    AT,
    CARRIES,
    CLOSED,
    DIRECTIONS,
    HAS_DOOR,
    HAS_EXIT,
    IN,
    IS,
    LOCKED,
    ON,
    OPEN,
    PLAYER,
    UNLOCKS,
    leads,
)
from pythonian_agents.english.commands import parse
from pythonian_agents.english.everyday import is_plural, singular
from pythonian_agents.english.states import rivals
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import Act, Fact, Origin, Room, Term, Test, Things
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.relations import DROPPED
from pythonian_agents.planning.tasks.naming import Names
from pythonian_agents.world.marks import FIXED, GONE, LISTED


class Referents:
    """A description goes by how a thing was when its part of the task began, or when it was next seen."""

    def __init__(self, model: WorldModel, since: int, *, loose: bool) -> None:
        self.model, self.memory, self.beliefs = model, model.memory, model.beliefs
        self.names, self.loose = Names(model), loose
        self.since = self.start = since
        self.bound: dict[Things, list[str]] = {}
        """What the finished parts of the task took each description to mean."""
        self.chosen: dict[Things, list[str]] = {}
        """The same for the part in hand, as far as it has been worked out."""

    def bind(self, things: Things, names: list[str]) -> None:
        self.bound.setdefault(things, names)
        for test in things.tests:
            if test.relation == form.SAME_AS and not test.negated and isinstance(test.value, Things):
                self.bind(test.value, names)

    def fitting(self, term: Term) -> list[str]:
        if isinstance(term, str):
            return [term]
        if isinstance(term, Room):
            return [room] if (room := self._room(term)) else []
        if isinstance(term, Origin):
            return [fact.object for name in self.fitting(term.of) if (fact := self.origin(name))]
        return self.bound[term] if term in self.bound else self._described_by(term)

    def _described_by(self, things: Things) -> list[str]:
        chosen = (names for each, names in self.chosen.items() if things in (each, each.whole))
        if things.quantity == "some" and (names := next(filter(None, chosen), None)):
            return names
        # A game's own objective says where things will be, which is a hint and no test.
        tests = () if self.is_taken_literally(things) else things.tests
        return [name for name in self.named(things) if all(self.passes(name, test, things) for test in tests)]

    def named(self, things: Things) -> list[str]:
        """All that the noun alone fits."""
        if things.options:
            options = [option for option in things.options if option in self.bound] or things.options
            return list(dict.fromkeys(name for option in options for name in self.fitting(option)))
        if same := things.whole:
            return self.fitting(same)
        return self.names.called(things, literally=self.is_taken_literally(things))

    def lid_owners(self, things: Things) -> list[str]:
        """For a bare "door" or "lid", the containers at hand that the task has had to do with."""
        if not self.loose or singular(things.noun) not in ("door", "lid") or things.tests:
            return []
        before, now = self.as_of(self.since), self.as_of(self.start)
        at_hand = [
            name
            for name in self.memory.of_kind("container")
            if atlas.room_of(now, name) == atlas.location(now)
        ]
        opened = [name for name in at_hand if now.holds(name, IS, OPEN) > before.holds(name, IS, OPEN)]
        is_any_lid = singular(things.noun) == "lid" and not self.named(things)
        return [name for name in at_hand if self.is_involved(name)] or opened or at_hand * is_any_lid

    def lies_in_what_was_named(self, name: str) -> bool:
        """As the key does in "open the safe and take the key"."""
        holder = atlas.holder(self.as_of(self.first_sight(name, self.start)), name) or ""
        return self.memory.kind(holder) == "container" and any(holder in some for some in self.bound.values())

    def is_involved(self, name: str) -> bool:
        """Whether the task has named it, or something that came out of it."""
        named = {each for names in self.bound.values() for each in names}
        return name in named or any((origin := self.origin(each)) and origin.object == name for each in named)

    def means_one(self, things: Things) -> bool:
        """In a story "the leaves" are the pile of leaves, and no search for more is owed."""
        if things.quantity == "the" or self.names.is_whole_name(things):
            return True
        is_bare_plural = (things.quantity, things.count) == ("all", 1) and is_plural(things.noun)
        names = self.named(things) if is_bare_plural and not self.model.domain.lists_everything else []
        return len(names) == 1 and self.memory.words(names[0]).endswith(f" {things.noun}")

    def is_taken_literally(self, things: Term) -> bool:
        return (
            not self.loose and isinstance(things, Things) and things.quantity == "the" and bool(things.noun)
        )

    def passes(self, name: str, test: Test, things: Things | None = None) -> bool:
        steps = (
            {self.start, self.since}
            if things and things.quantity == "the" and not test.negated
            else {self.start}
        )
        return any(self._held(name, test, self.first_sight(name, step)) for step in steps) != test.negated

    def first_sight(self, name: str, step: int) -> int:
        """The first step from this one on at which its place was known."""
        if atlas.holder(self.as_of(step), name):
            return step
        placings = [*self._placings(name), *self.beliefs.ever(None, HAS_DOOR, name)]
        sights = [span.since for fact in placings for span in self.beliefs.spans(fact)]
        is_a_door = self.memory.kind(name) == "door"
        return max(step, min((at for at in sights if at > step or is_a_door), default=self.memory.step))

    def origin(self, name: str) -> Triplet | None:
        """Where a thing lay when the task was set, or else before it was picked up."""
        spans = [
            (span.since, span.until, fact)
            for fact in self._placings(name)
            if fact.relation != CARRIES
            for span in self.beliefs.spans(fact)
        ]
        sight = self.first_sight(name, self.since)
        earlier = [(since, fact) for since, _, fact in spans if since <= sight]
        return max(earlier)[1] if earlier else None

    def as_of(self, step: int) -> Facts:
        return self.beliefs if step >= self.memory.step else self.beliefs.as_of(step)

    def suits(self, name: str, things: Things, parts: Sequence[Fact | Act], *, is_one: bool) -> bool:
        """Whether a general word can mean this thing here. "Take everything" isn't said of the stove."""
        if is_one:
            return self.memory.kind(name) != "room" or not any(is_moved(things, part) for part in parts)
        if self.model.marked(name, GONE) and not atlas.holder(self.as_of(self.start), name):
            return self.first_sight(name, self.start) < self.memory.step
        moves = any(is_moved(things, part) for part in parts)
        if moves and self._is_fixed(name) and not self._is_named_outright(name, things):
            return False
        is_anything = not (things.noun or things.options or things.whole) or (
            bool(things.noun) and self.names.kind_of(things) in ("appliance", "furniture")
        )
        return not is_anything or all(self._allows(name, part) for part in parts)

    def _allows(self, name: str, part: Fact | Act) -> bool:
        return not (isinstance(part, Fact) and part.relation == IS) or self.names.allows(
            name, str(part.object)
        )

    def _is_fixed(self, name: str) -> bool:
        kind = self.memory.kind(name)
        is_furniture = kind in ("container", "supporter") and self.model.domain.lists_everything
        return kind in ("room", "door") or is_furniture or self.model.marked(name, FIXED)

    def _is_named_outright(self, name: str, things: Things) -> bool:
        """As the table is in "take all the tables", which is then impossible and not empty."""
        return things.quantity == "all" and bool(things.noun) and self.names.kind_of(things) != "thing"

    def outermost(self, things: Things, names: list[str]) -> list[str]:
        """To take everything is to take the bottle, and the water goes with it."""
        holders = {name: (origin := self.origin(name)) and origin.object for name in names}
        return names if things.noun else [name for name in names if holders[name] not in names]

    def may_lie_there(self, things: Things) -> list[str]:
        """Prose may not have been understood to put these on the table that a description names."""
        if self.model.domain.lists_everything:
            return []
        supporters = [
            name
            for test in things.tests
            if test.relation in (ON, form.PLACED) and not test.negated
            for name in self.fitting(test.value)
            if self.memory.kind(name) != "room" and not self.names.may_open(name)
        ]
        rooms = {atlas.room_of(self.beliefs, name) for name in supporters}
        lying = (
            name
            for name in self.named(things)
            if name not in supporters and self.beliefs.value(name, AT) in rooms - {None}
        )
        return [
            name
            for name in lying
            if not (
                self._is_fixed(name)
                or not self.memory.notes.holds(name, IS, LISTED)
                or self.beliefs.ever(PLAYER, CARRIES, name)
            )
        ]

    def is_unseen_inside(self, holder: str) -> bool:
        if self.memory.kind(holder) == "door" or self.model.was_searched(holder):
            return False
        may_be_shut = not self.model.domain.lists_everything and self.names.may_open(holder)
        return self.beliefs.holds(holder, IS, CLOSED) or may_be_shut

    def _room(self, room: Room) -> str | None:
        here = atlas.location(self.as_of(self.start if room.when != "start" else self.since))
        if room.when != "previous":
            return here
        places = (self.memory.episodes[step].place for step in range(self.start, 0, -1))
        return next((place for place in places if place != here), None)

    def _placings(self, name: str) -> Iterator[Triplet]:
        for relation in AT, IN, ON:
            yield from self.beliefs.ever(name, relation)
        yield from self.beliefs.ever(PLAYER, CARRIES, name)

    def _held(self, name: str, test: Test, step: int) -> bool:
        relation, value, _ = test
        facts = self.as_of(step)
        if relation == form.CARRIED:
            return facts.holds(PLAYER, CARRIES, name)
        if isinstance(value, str) and relation in (IS, ISA, form.ALLOWS, form.SERVES):
            return self._has_quality(name, relation, value, step)
        if relation == HAS_EXIT and not self.model.domain.lists_everything:  # Prose leaves some exits out.
            return not self.model.attempts.refusals(self.model.domain.walk(self.memory, str(value)), name)
        if relation == form.HOLDS and isinstance(value, Origin) and name in self.fitting(value):
            return True
        return any(self._is_related(name, relation, other, facts) for other in self.fitting(value))

    def _is_related(self, name: str, relation: str, other: str, facts: Facts) -> bool:
        if relation in form.PLACES:
            return self._is_within(name, other, facts)
        match relation:
            case form.SAME_AS:
                return name == other
            case form.HOLDS:
                is_carried = self.as_of(self.start).holds(PLAYER, CARRIES, other)
                sight = self.first_sight(other, self.since if is_carried else self.start)
                return self._is_within(other, name, self.as_of(sight))
            case form.BESIDE if self.memory.kind(other) == "room":
                return any(self.beliefs.holds(name, leads(way), other) for way in DIRECTIONS)
            case form.BESIDE:
                beside = atlas.holder(self.as_of(self.first_sight(other, self.start)), other)
                return name != other and beside is not None and atlas.holder(facts, name) == beside
            case form.LEADS_TO:
                return self.beliefs.holds(other, HAS_DOOR, name) or self._unlocks(name, other)
            case form.UNLOCKED_BY:
                return self._unlocks(other, name)
        return (
            self._unlocks(name, other) if relation == UNLOCKS else self.beliefs.holds(name, relation, other)
        )

    def _unlocks(self, key: str, lock: str) -> bool:
        return bool(self.model.source_of(Triplet(key, UNLOCKS, lock)))

    def _is_within(self, name: str, place: str, facts: Facts) -> bool:
        if self.memory.kind(place) != "room":
            return atlas.holder(facts, name) == place
        is_there = atlas.room_of(facts, name) == place and not facts.holds(PLAYER, CARRIES, name)
        return is_there or self.beliefs.holds(place, HAS_DOOR, name)

    def _has_quality(self, name: str, relation: str, quality: str, step: int) -> bool:
        if relation == ISA:
            return self.model.is_a(name, quality)
        if relation == form.SERVES:
            return self.names.serves(name, quality)
        if relation == form.ALLOWS:
            return self.names.allows(name, quality)
        if quality == DROPPED:
            return self.as_of(step).value(name, AT) is not None
        if quality == form.OPENED:
            return self.as_of(step).holds(name, IS, OPEN) and bool(self.beliefs.ever(name, IS, CLOSED))
        if quality == "empty":
            return not self.is_unseen_inside(name) and not any(
                self.as_of(step).subjects(way, name) for way in (IN, ON)
            )
        if LOCKED in (quality, *rivals(quality)) and quality != OPEN:
            step = max(step, self._first_try(name))
        return self.model.holds(Triplet(name, IS, quality), step) or self.names.has_adjective(name, quality)

    def _first_try(self, lock: str) -> int:
        """Only trying to open it may show that it was locked all along, or wasn't."""
        shown = [
            step for state in (LOCKED, OPEN) for step in self.model.times_shown(Triplet(lock, IS, state))
        ]
        is_a_try = shown and parse(self.memory.episodes[min(shown)].command).verb == "open"
        return min(shown) if is_a_try else 0


def described(part: Fact | Act) -> list[Things]:
    terms = [term.of if isinstance(term, Origin) else term for term in form.terms_of(part)]
    return list(dict.fromkeys(term for term in terms if isinstance(term, Things)))


def is_moved(things: Things, part: Fact | Act) -> bool:
    if not isinstance(part, Fact):
        return False
    return (
        part.object is things if part.relation == CARRIES else part.subject is things and part.relation != IS
    )
