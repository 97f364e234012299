"""What is believed of each thing, and the way between a thing and the parser's words for it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memory import atlas
from memory.core import ISA, Memory
from memory.relations import GREW_FROM, HAS_DOOR, IS, LIFE_STAGE, PLAYER
from pythonian_agents.domains.science.descriptions import substance_and_phase
from pythonian_agents.domains.science.relations import ANSWERS_TO, CALLED, DEAD, PHASES, PLANT, SEED
from pythonian_agents.english.text import ends_with, without_article
from pythonian_agents.world import names
from pythonian_agents.world.marks import MARKED

INVENTORY = "inventory"
_TERMINAL = re.compile(r"(.+) (anode|cathode|terminal \d)")
_ADJECTIVES = re.compile(r"^(?:\S+ )+(?=\S\S+(?: \S)?$)")
"""All but the last word, or the last two in "substance B"."""
_TITLE = re.compile(r" \(.*\)$")


def owner_of(terminal: str) -> str:
    """The thing that has a terminal such as "battery anode". Any other name stands for itself."""
    found = _TERMINAL.fullmatch(terminal)
    return found[1] if found else terminal


class Things:
    def __init__(self, memory: Memory) -> None:
        self.memory, self._beliefs, self._notes = memory, memory.beliefs, memory.notes

    def called(self, thing: str) -> str:
        if thing == PLAYER:
            return INVENTORY
        return str(self._notes.value(thing, CALLED) or self.memory.words(thing)).lower()

    def is_a(self, thing: str, *nouns: str) -> bool:
        """Whether its name, less any number or title, is one of these or ends with one."""
        name = _TITLE.sub("", self.memory.words(thing).lower()).rstrip(" 0123456789")
        return any(name == noun or ends_with(name, noun) for noun in nouns)

    def has_state(self, thing: str, state: str) -> bool:
        return self._beliefs.holds(thing, IS, state)

    def phase(self, thing: str) -> str | None:
        return next((phase for phase in PHASES if self.has_state(thing, phase)), None)

    def stage(self, thing: str) -> str | None:
        return self._beliefs.value(thing, LIFE_STAGE)

    def is_alive(self, thing: str) -> bool:
        """A caterpillar's description gives no stage, but it was seen to hatch."""
        stage = self.stage(thing)
        return stage != DEAD if stage else self._beliefs.value(thing, GREW_FROM) is not None

    def is_plant(self, thing: str) -> bool:
        return self._notes.holds(thing, MARKED, PLANT)

    def is_animal(self, thing: str) -> bool:
        return self.is_alive(thing) and not self.is_plant(thing)

    def grown(self, thing: str) -> str:
        """What a living thing has become by now."""
        later = self._beliefs.subjects(GREW_FROM, thing)
        return self.grown(later[0]) if later and not self.room(thing) else thing

    def last(self, thing: str, deed: str) -> int:
        """The step at which one of DEEDS was last done to a thing, or -1."""
        return int(self._notes.value(thing, deed) or -1)

    def holder(self, thing: str) -> str:
        return atlas.holder(self._beliefs, thing) or ""

    def holders(self, thing: str) -> Iterator[str]:
        """From the innermost to the room. Told facts may go round in a circle."""
        seen = {thing}
        while (thing := self.holder(thing)) and thing not in seen:
            seen.add(thing)
            yield thing

    def room(self, thing: str) -> str | None:
        return atlas.room_of(self._beliefs, thing)

    def contents(self, holder: str) -> list[str]:
        return names.contents(self._beliefs, holder)

    def around(self, thing: str) -> list[str]:
        """All that is in its room."""
        return names.within(self.memory, self.room(thing) or "")

    def at_hand(self, thing: str) -> list[str]:
        """All that the player could reach while standing by it."""
        return self.around(thing) + names.within(self.memory, PLAYER)

    def placed(self) -> list[str]:
        """All whose room is known, in order of first sight."""
        return [name for name, _, kind in self._notes.match(None, ISA) if kind != "room" and self.room(name)]

    def answers_to(self, thing: str, words: str) -> bool:
        called = self.called(thing)
        known = called, _TITLE.sub("", called), self._full_words(thing), self._notes.value(thing, ANSWERS_TO)
        return words in known or ends_with(called, words)

    def named(self, words: str) -> list[str]:
        """What a task may mean, whatever phase it has since taken. The very name shuts out longer ones."""
        placed, (substance, phase) = self.placed(), substance_and_phase(words)
        exact = [thing for thing in placed if self.memory.words(thing).lower() == substance]
        exact = [thing for thing in exact if phase is None or self._beliefs.ever(thing, IS, phase)]
        return exact or [thing for thing in placed if self.answers_to(thing, words)]

    def holds(self, outer: str, inner: str) -> bool:
        """Whether a thing in view that is called the first holds one that is called the second."""
        held = (thing for holder in self.meant_by(outer.lower()) for thing in self.contents(holder))
        return inner.lower() in map(self.called, held)

    def referent(self, thing: str, *, short: bool = False) -> str:
        """Words that pick a thing out for the parser, as far as any can. `short` leaves out adjectives."""
        kind, owner = self.memory.kind(thing), owner_of(thing)
        if kind == "door":
            sides = self._beliefs.subjects(HAS_DOOR, thing)
            return f"door to {next((side for side in sides if side != self.memory.location), '')}"
        if kind is None and owner != thing:
            return f"{thing.removeprefix(owner).strip()} in {self._noun(owner, short=short)}"
        return self._apart_from_rivals(thing, self._noun(thing, short=short))

    def _apart_from_rivals(self, thing: str, words: str) -> str:
        holder = self.holder(thing)
        others = (other for other in self.at_hand(thing) if holder and other != thing)
        rivals_holders = {self.holder(other) for other in others if self.answers_to(other, words)}
        if holder in rivals_holders:
            is_a_vessel = self.memory.kind(thing) == "container"
            words = f"{words} containing {self._load(thing)}" if is_a_vessel else self._full_words(thing)
        # What grows on a plant may share a name with the plant itself.
        is_unclear = rivals_holders - {holder} or self.is_plant(holder)
        return f"{words} in {self._noun(holder)}" if is_unclear else words

    def meant_by(self, phrase: str) -> list[str]:
        """The things in view that a command's phrase could stand for."""
        return self._meant(without_article(phrase), names.in_view(self.memory))

    def _meant(self, phrase: str, things: list[str]) -> list[str]:
        if found := [thing for thing in things if self.answers_to(thing, phrase)]:
            return sorted(found, key=lambda thing: self.called(thing) != phrase)
        for split in re.finditer(" [io]n ", phrase):
            inner, outer = phrase[: split.start()], phrase[split.end() :]
            holders = self._meant(outer, [*things, PLAYER, self.memory.location or ""])
            if found := [thing for thing in self._meant(inner, things) if self.holder(thing) in holders]:
                return found
        vessel, is_by_load, load = phrase.partition(" containing ")
        return (
            [thing for thing in self._meant(vessel, things) if self._load(thing) == load]
            if is_by_load
            else []
        )

    def _noun(self, thing: str, *, short: bool = False) -> str:
        words = _TITLE.sub("", self.called(thing))
        return self._notes.value(thing, ANSWERS_TO) or _ADJECTIVES.sub("", words) if short else words

    def _full_words(self, thing: str) -> str:
        stage, called = self.stage(thing), self.called(thing)
        return (
            f"{called} in the {stage} stage" if self.is_plant(thing) and stage not in (SEED, DEAD) else called
        )

    def _load(self, vessel: str) -> str:
        return " and ".join(sorted(set(map(self.called, self.contents(vessel))))) or "nothing"
