"""Which room or thing some words stand for.

With adjectives on, a description may call the "sturdy chest" just "a chest". It goes by that noun
until the game prints its whole name, and then its facts move over.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from memory import atlas
from memory.index import Triplet
from memory.relations import AT, CARRIES, PLAYER, Kind
from pythonian_agents.domains.textworld.descriptions import Fixture
from pythonian_agents.english.text import ends_with
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.evidence import last_shown_step, shown_holder
from pythonian_agents.world.marks import MARKED
from pythonian_agents.world.names import could_mean, exact, in_view, partial

CUTS = ("sliced", "diced", "chopped")
COOKINGS = ("fried", "roasted", "grilled", "burned")
RAW = "raw"
FOOD_STATES = {*CUTS, *COOKINGS, RAW}

_UNSURE = "name unsure"
_LOOKS = "looks"
_ADJECTIVES = ("game", MARKED, "names with adjectives")
_COOKERY = ("game", MARKED, "cookery")
_MEASURE = ("game", "has the article")
_NO_ADJECTIVE = {"", "ordinary", "normal", "typical", "standard", "usual"}
"""What the grammar prints for a thing that has none."""


class NameResolver:
    def __init__(self, writer: BeliefWriter) -> None:
        self._writer, self._memory = writer, writer.memory
        self._beliefs, self._notes = writer.beliefs, writer.notes

    def is_known(self, words: str) -> bool:
        return self._memory.kind(words.lower()) is not None

    def is_unsure(self, name: str) -> bool:
        """Only a description has spoken of it, and perhaps not by its whole name."""
        return self._notes.holds(name, MARKED, _UNSURE)

    def room(self, words: str) -> str:
        name = next((n for n in self._bearers(words) if self._memory.kind(n) == "room"), None)
        return name or self._writer.introduce(words, "room")

    def thing(self, words: str, kind: Kind = "item") -> str:
        """The thing whose whole name the game has printed. It has this kind if it is new."""
        known = self._bearer(words) if kind in ("item", "door") else self.recognise(words)
        return known or self._writer.introduce(words, kind)

    def recognise(self, words: str) -> str | None:
        """The known thing whose whole name this is, though only its noun may have been seen so far."""
        if name := self._bearer(words):
            return name
        nouns = [name for name in self._unsure_here() if ends_with(words, self._memory.words(name))]
        return self._complete(max(nouns, key=lambda n: len(self._memory.words(n))), words) if nouns else None

    def item(self, words: str) -> tuple[str, list[str]]:
        """A listed thing and its states, as in "sliced fried carrot". "Raw meat" may be a name, too."""
        parts, states = self._without_measure(words).split(), []
        if self._notes.holds(*_COOKERY) or any(self.is_known(" ".join(parts[at:])) for at in (1, 2)):
            while len(parts) > 1 and parts[0] in FOOD_STATES and not self.is_known(" ".join(parts)):
                states.append(parts.pop(0))
        return self.thing(" ".join(parts)), states

    def handled(self, words: str) -> str:
        """The thing in the report of an action. That prints the bare name, which mends a wrong guess."""
        if not self.is_known(words):
            for name in in_view(self._memory):
                shorter, longer = sorted((name.split(), words.lower().split()), key=len)
                extra = longer[: len(longer) - len(shorter)]
                if longer == extra + shorter and (extra[-1:] == ["of"] or FOOD_STATES.issuperset(extra)):
                    return self._writer.rename(name, words)
        return self.thing(words)

    def drop_measure(self, name: str) -> None:
        """The parser doesn't know this "pair of boots", so "a pair of" is only its article."""
        measure, found, _ = self._memory.words(name).partition(" of ")
        if not found:
            return
        self._notes.add(*_MEASURE, measure)
        for item in self._memory.of_kind("item"):
            words = self._memory.words(item)
            was_handled = item != name and self._beliefs.ever(PLAYER, CARRIES, item)
            if words.startswith(f"{measure} of ") and not was_handled:
                self._writer.rename(item, words.removeprefix(f"{measure} of "))

    def _without_measure(self, words: str) -> str:
        """A name may start with "pair of", and so may an author's article. Its last words fit either."""
        measure, found, rest = words.partition(" of ")
        if not found or self.is_known(words):
            return words
        is_an_article = self._notes.holds(*_MEASURE, measure) or (measure == "pair" and " " in rest)
        return rest if is_an_article or (measure == "pair" and self.is_known(rest)) else words

    def typed(self, words: str, among: list[str] | None = None) -> str | None:
        """The one thing in view, or among these, that the player's words can mean."""
        words = " ".join(word for word in words.split() if word not in FOOD_STATES) or words
        among = in_view(self._memory) if among is None else among
        found = could_mean(self._memory, words, among, (exact, partial))
        found = found or could_mean(self._memory, words, filter(self.is_unsure, among), (ends_with,))
        return found[0] if len(found) == 1 else None

    def fixtures(self, room: str, described: list[Fixture]) -> list[str]:
        """A name for each fixture in a room's description."""
        free = self._furniture(room)
        found: dict[int, str] = {}
        for exactly in True, False:
            for at, fixture in enumerate(described):
                name = None if at in found else self._same(fixture, free, exactly)
                if name:
                    found[at] = name
                    free.remove(name)
        return [self._fixture(fixture, found.get(at)) for at, fixture in enumerate(described)]

    def notice_cookery(self) -> None:
        self._notes.add(*_COOKERY)

    def notice_adjectives(self) -> None:
        """Names include their adjectives, so those that were given apart can be joined."""
        if not self._notes.holds(*_ADJECTIVES):
            self._notes.add(*_ADJECTIVES)
            for name, _, adjective in self._notes.match(None, _LOOKS):
                self._complete(name, f"{adjective} {self._memory.words(name)}")

    def complete_from(self, name: str, text: str) -> str:
        """A fixture's name, given a sentence that starts with the whole of it."""
        noun = self._memory.words(name)
        start, found, _ = text[:100].partition(f" {noun} ")
        if found and start.startswith("The ") and self.is_unsure(name):
            return self._complete(name, f"{start[4:]} {noun}")
        return name

    def _same(self, fixture: Fixture, known: list[str], exactly: bool) -> str | None:
        words = self._words(fixture).lower()
        for name in known:
            theirs = self._memory.words(name).lower()
            if theirs == words if exactly else ends_with(theirs, words) or ends_with(words, theirs):
                return name
        return None

    def _words(self, fixture: Fixture) -> str:
        if fixture.adjective not in _NO_ADJECTIVE and self._notes.holds(*_ADJECTIVES):
            return f"{fixture.adjective} {fixture.words}"
        return fixture.words

    def _fixture(self, fixture: Fixture, name: str | None) -> str:
        words = self._words(fixture)
        if name is None:
            name = self._writer.introduce(words, fixture.kind or "container")
            self._notes.add(name, MARKED, _UNSURE)
        elif ends_with(words, self._memory.words(name)):
            name = self._writer.rename(name, words)
        if fixture.whole or words != fixture.words:
            self._settle(name)
        elif fixture.adjective not in _NO_ADJECTIVE and self.is_unsure(name):
            self._notes.put(name, _LOOKS, fixture.adjective)
        return name

    def _bearer(self, words: str) -> str | None:
        bearers = [name for name in self._bearers(words) if self._memory.kind(name) != "room"]
        if len(bearers) > 1:
            bearers.sort(key=lambda name: atlas.room_of(self._beliefs, name) != self._memory.location)
        return bearers[0] if bearers else None

    def _bearers(self, words: str) -> Iterator[str]:
        """Everything that has a kind and goes by these words."""
        first = " ".join(words.lower().split())
        if self._memory.kind(first):
            yield first
        for number in count(2):
            name = f"{first} ({number})"
            if name not in self._memory.names:
                return
            if self._memory.kind(name):
                yield name

    def _furniture(self, room: str) -> list[str]:
        """What the game has shown standing in a room. It never moves, whatever was told since."""
        return [
            fact.subject
            for fact in self._beliefs.ever(None, AT, room)
            if self._memory.kind(fact.subject) in ("container", "supporter") and self._stood(fact)
        ]

    def _stood(self, fact: Triplet) -> bool:
        if shown_holder(self._memory, fact.subject):
            return self._beliefs.holds(*fact)
        return last_shown_step(self._memory, fact) is not None

    def _unsure_here(self) -> list[str]:
        here = self._beliefs.subjects(AT, self._memory.location or "")
        return [name for name in here if self.is_unsure(name)]

    def _settle(self, name: str) -> None:
        self._notes.retract(name, MARKED, _UNSURE)
        self._notes.retract(name, _LOOKS)

    def _complete(self, name: str, words: str) -> str:
        self._settle(name)
        name = self._writer.rename(name, words)
        self.notice_adjectives()
        return name
