"""Beliefs about things: which one a phrase means, and what the parser calls it.

A thing keeps the name under which it was first seen. Its other names are aliases.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import count, takewhile

from memory import atlas
from memory.core import Memory
from memory.relations import AT, CARRIES, CLOSED, IN, IS, LOCKED, ON, OPEN, PLAYER, Kind
from pythonian_agents.domains.fiction.listings import Sighting
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.english.lexicon import PORTABLE_NOUNS
from pythonian_agents.english.likeness import are_alike, contrast, is_short_for, stems
from pythonian_agents.english.noun_phrases import core, count_in, head
from pythonian_agents.english.states import LIT, WORN
from pythonian_agents.english.text import word_set
from pythonian_agents.english.traits import traits
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.evidence import shown_holder
from pythonian_agents.world.marks import ALIAS, FIXED, SEARCHED
from pythonian_agents.world.marks import LISTED as LISTED
from pythonian_agents.world.names import in_view

PORTABLE = "portable"
"""Notes (thing, IS, PORTABLE) once it has been carried."""
REACHED_FOR = "reached for"
"""Notes (thing, IS, REACHED_FOR) after a reply to taking it that could be read either way."""

_LOOSELY_NAMED = "loosely named"
"""Notes (thing, IS, _LOOSELY_NAMED) until a list gives the game's own name for it."""
_CALLED, _NOT_CALLED = "is called", "is not called"
_DOORS = ("door", "doors", "gate", "gates", "trapdoor", "hatch", "grating", "portcullis")
_REMARKS = {"providing light": LIT, "being worn": WORN, "closed": CLOSED, "open": OPEN, "locked": LOCKED}
_OF_CONTENTS = re.compile(r"\b(?:in|on)\w* which\b.*")
_LANDSCAPE = word_set("backdrop entrance water soil climbable")
_HANDY = word_set(
    "key valuable weapon light clothing food writing spade rope vessel blade fire instrument wand object"
) | {"heavy tool"}
_FIXTURES = word_set("door writing button lever slot")
_ALIVE = {"person", "animal", "monster"}


def typed(memory: Memory, thing: str, near: list[str] | None = None) -> str | None:
    """The words that the parser has taken for a thing, or else the likeliest that it has not turned down.

    It must be told from the things that are `near`, by default those in view.
    """
    notes = memory.notes
    if called := notes.value(thing, _CALLED):
        return called
    name = next((alias for alias in notes.objects(thing, ALIAS) if are_alike(alias, thing)), thing)
    words = [word for word in core(name) if "'" not in word and word != "of"] or list(core(name))
    noun = head(name) if head(name) in words else words[-1]
    pair = " ".join(words[: words.index(noun) + 1][-2:])
    is_shared = any(other != thing and head(other) == noun for other in near or in_view(memory))
    likeliest = (pair, noun) if is_shared else (noun, pair)
    return next(
        (w for w in (*likeliest, words[-1], words[0]) if not notes.holds(thing, _NOT_CALLED, w)), None
    )


def is_concrete(words: str) -> bool:
    return is_handy(words) or not _LANDSCAPE.issuperset(traits(words))


def is_handy(words: str) -> bool:
    """Whether the noun is of something that can be picked up. Authors seldom mention one for nothing."""
    nouns = head(words), head(words).removesuffix("s")
    return not (_HANDY.isdisjoint(traits(words)) and PORTABLE_NOUNS.isdisjoint(nouns))


def is_alive(words: str) -> bool:
    return not _ALIVE.isdisjoint(traits(words)) or words.istitle()


class Things:
    def __init__(self, writer: BeliefWriter) -> None:
        self._writer, self._memory, self._notes = writer, writer.memory, writer.notes
        self.view_cache = lru_cache(maxsize=1)(lambda _: in_view(writer.memory))
        """By the count of edits, and so to be cleared after memory may have gone back."""

    @property
    def near(self) -> list[str]:
        """What is in view. It is asked for many times between two edits."""
        return self.view_cache(len(self._memory.beliefs.edits))

    def names(self, thing: str) -> list[str]:
        return [self._memory.words(thing).lower(), *self._notes.objects(thing, ALIAS)]

    def is_loosely_named(self, thing: str) -> bool:
        return self._notes.holds(thing, IS, _LOOSELY_NAMED) or not self._notes.holds(thing, IS, LISTED)

    def is_proven(self, thing: str) -> bool:
        """Whether the game has listed it, or its parser has found it."""
        is_found = self._notes.match(thing, _CALLED) or self._notes.holds(thing, IS, PORTABLE)
        return bool(is_found) or not self.is_loosely_named(thing)

    def is_portable(self, thing: str | None, words: str) -> bool:
        """Whether a thing that goes by these words is likely to be."""
        return is_handy(words) or any(self._notes.holds(thing or "", IS, note) for note in (PORTABLE, LISTED))

    def is_guessed(self, thing: str) -> bool:
        """Whether it was seen, and only under a name from prose or a command."""
        return self.is_loosely_named(thing) and shown_holder(self._memory, thing) is not None

    def is_mentioned(self, thing: str, text: str) -> bool:
        said = stems(text)
        return any(stems(noun) <= said for name in self.names(thing) for noun in (head(name), core(name)[-1]))

    def meant_by(self, phrase: str, among: list[str] | None = None) -> str | None:
        """The thing, in view or `among` some, that has all the phrase's words in its names."""
        if not phrase:
            return None
        near, said = self.near if among is None else among, stems(" ".join(core(phrase)))
        fits = [thing for thing in near if self._notes.holds(thing, _CALLED, phrase)]
        fits = fits or [thing for thing in near if said and said <= stems(" ".join(self.names(thing)))]
        fits = fits or [thing for thing in near if is_short_for(phrase, head(thing))]
        return min(fits, key=lambda thing: (head(thing) != head(phrase), len(core(thing))), default=None)

    def like(self, words: str, among: Iterable[str]) -> str | None:
        """The thing that these could be other words for, with as few left out or added as may be."""
        fits = [(name, thing) for thing in among for name in self.names(thing) if are_alike(words, name)]
        return min(fits, key=lambda fit: len(stems(fit[0]) ^ stems(words)), default=("", None))[1]

    def same_kind(self, words: str, among: Iterable[str]) -> str | None:
        """The only loosely named thing with this noun, such as the "narrow pole" for "fiberglass pole"."""
        fits = [thing for thing in among if self.is_guessed(thing) and not contrast(thing, words)]
        fits = [thing for thing in fits if stems(head(thing)) <= stems(words)]
        return fits[0] if len(fits) == 1 else None

    def understood(self, thing: str, phrase: str) -> None:
        if not self._notes.match(thing, _CALLED):
            self._notes.add(thing, _CALLED, phrase)

    def misunderstood(self, thing: str, phrase: str, verdict: Verdict) -> None:
        """Either the words were wrong, or the thing has gone, or it was never here."""
        if verdict is Verdict.WHICH:
            self._notes.retract(thing, _CALLED, phrase)
        is_absent = shown_holder(self._memory, thing) is None or self._notes.holds(thing, _CALLED, phrase)
        is_unproven = self.is_loosely_named(thing) and not self._notes.holds(thing, IS, PORTABLE)
        is_no_thing = is_unproven and head(thing) == phrase and verdict is not Verdict.WHICH
        if is_no_thing or (is_absent and verdict is Verdict.UNSEEN):
            self._writer.see_missing(thing)
        if not self._notes.match(thing, _CALLED):
            self._notes.add(thing, _NOT_CALLED, phrase)

    def is_refused(self, words: str) -> bool:
        """Whether the parser has turned down the noun of a thing by this name."""
        return self._notes.holds(words.lower(), _NOT_CALLED, head(words))

    def see_all(
        self, found: list[Sighting], *, is_inventory: bool = False, besides: Sequence[str] = ()
    ) -> list[str]:
        """Believe a list, in which no two entries are one thing, and none is among `besides`."""
        near = self.near
        seen: list[str] = []
        exact = [thing for sighting in found if (thing := self._called(sighting.item.words, near))]
        for item, relation, holder, is_loose in found:
            others = [thing for thing in exact if item.words.lower() not in self.names(thing)]
            others += [*seen, *besides]
            outer = self._holder(holder, seen, besides) if holder else PLAYER if relation == CARRIES else None
            place = (relation, outer) if outer else (AT, self._writer.here)
            number, words = count_in(item.words)
            several = self._several(words, others, is_carried=is_inventory) if number > 1 else []
            for thing in several[:number] or [self._identify(words, others, is_inventory, loose=is_loose)]:
                self.place(thing, *place, remark=item.remark)
                self._notes.add(thing, IS, LISTED)
                seen.append(thing)
        return seen

    def see(self, words: str, relation: str, holder: str, *, besides: Collection[str] = ()) -> str:
        """Believe in a thing that prose or a command has named."""
        thing = self._identify(words, besides, relation == CARRIES, loose=True)
        self.place(thing, relation, holder)
        return thing

    def listed_as(self, words: str, besides: Collection[str], *, is_carried: bool) -> str:
        """The thing that the game calls just this, in its report on a command."""
        lying = [] if is_carried else [thing for thing in self._lying_here() if thing not in besides]
        if not self.like(words, lying) and (guessed := self.same_kind(words, lying)):
            self.add_alias(guessed, words)
        thing = self._identify(words, besides, is_carried, loose=False)
        self._notes.add(thing, IS, LISTED)
        if thing not in self.near:
            self.place(thing, AT, self._writer.here)
        return thing

    def place(self, thing: str, relation: str, holder: str, remark: str = "") -> None:
        if relation == CARRIES:
            self.move(thing, relation, holder)
        elif self._memory.kind(thing) == "door" and self._is_next_door(thing):
            self._writer.see_door(thing)
        else:
            self._writer.see_at(thing, relation, holder)
            self._learn_from_place(thing, relation, holder)
        for words, state in _REMARKS.items():
            if re.search(rf"\b{words}\b", _OF_CONTENTS.sub("", remark)):
                self._writer.see_state(thing, state)

    def move(self, thing: str, relation: str, holder: str) -> None:
        """What first turns up in the player's hands may have come from anywhere, so it begins nowhere."""
        self._writer.move(thing, relation, holder)
        self._notes.retract(thing, IS, REACHED_FOR)
        self._learn_from_place(thing, relation, holder)

    def add_alias(self, thing: str, words: str) -> None:
        if (name := " ".join(words.lower().split())) not in self.names(thing):
            self._notes.add(thing, ALIAS, name)

    def unite(self, one: str, other: str) -> str:
        """Two things turn out to be one. It keeps the older name, and the whereabouts of `one`."""
        is_loose = self.is_loosely_named(one) and self.is_loosely_named(other)
        kept = self._writer.merge(one, other)
        if not is_loose:
            self._notes.retract(kept, IS, _LOOSELY_NAMED)
        return kept

    def _holder(self, words: str, listed: list[str], besides: Sequence[str]) -> str:
        near = [thing for thing in self.near if thing not in besides]
        holder = self._called(words, listed[::-1]) or self.meant_by(words, near) or self.like(words, near)
        holder = holder or self.see(words, AT, self._writer.here, besides=besides)
        self._writer.mark(holder, SEARCHED)
        return holder

    def _several(self, plural: str, besides: list[str], *, is_carried: bool) -> list[str]:
        """The known things that "three coins" counts."""
        near = self._writer.carried if is_carried else self._lying_here()
        return [thing for thing in near if thing not in besides and self.like(plural, [thing])]

    def _identify(self, words: str, besides: Collection[str], is_carried: bool, *, loose: bool) -> str:
        near = [thing for thing in self.near if thing not in besides]
        thing = self._called(words, near)
        if thing is None:
            come = self._come_here(words, besides, is_carried, is_listed=not loose)
            thing = self._named_otherwise(words, near, is_carried, loose=loose)
            if thing and come and not loose and self.is_loosely_named(thing):
                thing = self.unite(thing, come)
            thing = thing or come or self._introduce(words)
            self.add_alias(thing, words)
        if not self._memory.kind(thing):  # It had only been told of.
            self._memory.set_kind(thing, _kind_of(words))
        if not loose:
            self._notes.retract(thing, IS, _LOOSELY_NAMED)
        return thing

    def _named_otherwise(self, words: str, near: list[str], is_carried: bool, *, loose: bool) -> str | None:
        held = [each for each in near if each in self._writer.carried]
        lying = [each for each in near if each not in held]
        # A list may show on the floor what was believed to be in hand, under a name from prose.
        unsure = lying if loose else filter(self.is_loosely_named, lying + held)
        held = held if is_carried else []
        named = self.like(words, held) or self.like(words, unsure) or self.same_kind(words, held)
        return named or self.left_here(words, lying, loose=loose)

    def left_here(self, words: str, lying: Iterable[str], *, loose: bool) -> str | None:
        """The one thing with this noun that the player has put down. A room may word it anew each time."""
        left = [t for t in lying if self._notes.holds(t, IS, PORTABLE) and (loose or self.is_guessed(t))]
        fits = [thing for thing in left if head(thing) == head(words) and not contrast(thing, words)]
        return fits[0] if len(fits) == 1 else None

    def _introduce(self, words: str) -> str:
        thing = self._writer.introduce(words, _kind_of(words))
        self._notes.add(thing, IS, _LOOSELY_NAMED)
        return thing

    def _lying_here(self) -> list[str]:
        carried = self._writer.carried
        return [thing for thing in self.near if thing not in carried]

    def _called(self, words: str, among: list[str]) -> str | None:
        name = " ".join(words.lower().split())
        # A list can't show whether an "and" joins two names or stands within one.
        return next((thing for thing in among if name in (*self.names(thing), *thing.split(" and "))), None)

    def known_as(self, words: str) -> list[str]:
        """Every thing that goes by this name, wherever it is."""
        name, memory = " ".join(words.lower().split()), self._memory
        numbered = takewhile(memory.names.__contains__, (f"{name} ({number})" for number in count(2)))
        found = dict.fromkeys([name, *numbered, *self._notes.subjects(ALIAS, name)])
        return [thing for thing in found if memory.kind(thing) not in (None, "room")]

    def _come_here(
        self, words: str, besides: Collection[str], is_carried: bool, *, is_listed: bool
    ) -> str | None:
        """A thing that was last seen out of view, and may be the one that is here."""
        memory, taken = self._memory, {*self.near, *besides}
        away = [thing for thing in self.known_as(words) if thing not in taken]
        away.sort(key=lambda thing: shown_holder(memory, thing) is not None)
        if found := [
            thing for thing in away if is_carried or self._moves(thing) or self._is_seen_from_here(thing)
        ]:
            return found[0]
        portable = (thing for thing in self._notes.subjects(IS, PORTABLE) if thing not in taken)
        astray = (
            t
            for t in portable
            if not atlas.holder(memory.beliefs, t) or (is_listed and self._is_next_door(t))
        )
        return self.like(words, astray)

    def _moves(self, thing: str) -> bool:
        is_movable = is_alive(self._memory.words(thing)) or self._notes.holds(thing, IS, PORTABLE)
        return is_movable or self._is_loose_object(thing) or shown_holder(self._memory, thing) is None

    def _is_loose_object(self, thing: str) -> bool:
        """A story may move what the player never held. A plain "box", or a sign, may be any other."""
        is_singled_out = self._notes.holds(thing, IS, LISTED) and " " in self._memory.words(thing)
        is_fixture = self._writer.is_marked(thing, FIXED) or not _FIXTURES.isdisjoint(traits(thing))
        return is_singled_out and not is_fixture and (is_handy(thing) or not self.is_loosely_named(thing))

    def _is_seen_from_here(self, thing: str) -> bool:
        """A door or a ladder has two ends, and a creature may follow. A plain "door" may be any other."""
        spans_rooms = "door" in traits(thing) or self.is_loosely_named(thing)
        return spans_rooms and " " in self._memory.words(thing) and self._is_next_door(thing)

    def _is_next_door(self, thing: str) -> bool:
        beliefs, here = self._memory.beliefs, self._writer.here
        room = beliefs.value(thing, AT)
        if room is None or room == here:
            return False
        return any(
            way.end == end
            for start, end in ((room, here), (here, room))
            for way in atlas.passages(beliefs, start)
        )

    def _learn_from_place(self, thing: str, relation: str, holder: str) -> None:
        if relation == CARRIES:
            self._notes.add(thing, IS, PORTABLE)
        elif relation in (IN, ON) and thing != holder:
            self._memory.set_kind(holder, "container" if relation == IN else "supporter")
        elif self._memory.kind(thing) == "door":
            self._writer.see_door(thing)


def _kind_of(words: str) -> Kind:
    return "door" if head(words) in _DOORS else "item"
