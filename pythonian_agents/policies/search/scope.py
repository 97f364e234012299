"""What the parser lets the player refer to in a state, and by which words."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache
from random import Random

from pythonian_agents.domains.fiction.replies import first_line, is_dark, judge
from pythonian_agents.english.commands import direction_of
from pythonian_agents.english.lexicon import FUNCTION_WORDS
from pythonian_agents.english.text import word_set
from pythonian_agents.policies.ideas.suggestions import codes, spells, suggested
from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.referents import Referents
from pythonian_agents.policies.search.states import LOOK, Condition, Conditions, State, Thing, applied
from pythonian_agents.policies.search.templates import is_within_bounds

_WORD = re.compile(r"[a-z][a-z0-9'-]*")
_NO_NAMES = word_set("all and but then except it me you your yourself myself i one")


class Scope:
    """Things come from the object tree and from the game's prose; `examine` tells which are in view."""

    def __init__(self, model: GameModel, rng: Random) -> None:
        self._model, self._simulator, self._rng = model, model.simulator, rng
        self._story = self._simulator.story
        self._owners: dict[str, list[int]] = defaultdict(list)
        for thing in self._story.objects.values():
            for word in dict.fromkeys(thing.words):
                self._owners[word].append(thing.number)
        self._referents = Referents(self._simulator)
        self._titles: dict[int, list[str]] = {}
        self._asked_for_titles: set[int] = set()
        self._views: dict[Hashable, Thing | None] = {}
        self._unchecked: dict[int, dict[str, None]] = defaultdict(dict)
        self._checked: dict[int, set[str]] = defaultdict(set)
        self._scenery: dict[int, dict[int | str, Thing]] = defaultdict(dict)
        """By room, and then by object or description, which tells synonyms apart from other things."""
        self.spells: dict[str, None] = {}
        self.topics: dict[int, dict[str, None]] = defaultdict(dict)
        """The nouns and numbers met in each room."""
        self.hints: dict[int, dict[str, bool]] = defaultdict(dict)
        """The commands that each room's prose proposes, and whether each has been tried."""
        self._is_noun = lru_cache(maxsize=20_000)(self._may_name_a_thing)
        self._lines_read: dict[int, set[int]] = defaultdict(set)
        """By room, their hashes."""
        self._fresh_visits: Counter[int] = Counter()
        self.vocabulary = [word for word in sorted(self._simulator.grammar.nouns) if self._is_noun(word)]
        self._stock_refusal = self._commonest_reply_to_strange_nouns()

    def read(self, room: int, text: str, subject: str = "") -> None:
        lines = set(map(hash, text.splitlines()))
        if lines <= self._lines_read[room]:
            return
        self._lines_read[room] |= lines
        nouns = self._nouns_in(text)
        self.spells |= dict.fromkeys(word for word in spells(text) if self._is_noun(word))
        self._unchecked[room] |= dict.fromkeys(
            word for word in nouns if word not in self._checked[room] and word not in self.spells
        )
        self.topics[room] |= dict.fromkeys(nouns + codes(text))
        for command, _ in suggested(text, subject):
            self.hints[room].setdefault(command, False)
        if is_dark(text):
            self.hints[room].setdefault("turn on light", False)

    def conditions(self, state: State, *, afresh: bool) -> Conditions:
        """The things in view."""
        carried, attributes = self._simulator.carried(state), self._simulator.noise.attributes
        return {
            each: Condition(each.number in carried, each.number and attributes(state.ram, each.number))
            for each in self._things(state, afresh)
        }

    def scenery(self, room: int) -> Iterable[Thing]:
        return self._scenery[room].values()

    def _things(self, state: State, afresh: bool) -> list[Thing]:
        room, present = state.position.room, self._simulator.present(state)
        if state.dark:
            return self._model.named(self._simulator.carried(state))
        self._fresh_visits[room] += afresh
        # Examining everything again is dear, and pays less each time.
        thorough = afresh and self._rng.random() * self._fresh_visits[room] < tuning.THOROUGH_VISITS
        if thorough:
            self._checked[room].clear()
            self._lines_read[room].clear()
        if afresh or room not in self._checked:
            self.read(room, self._simulator.step(state, LOOK).text)
        self._ask_for_titles(state, present, thorough)
        views = [self._view(state, n, present, thorough) for n in present if n != self._simulator.player]
        self._check_prose(state, present)
        scenery = [each for each in self._scenery[room].values() if each.number not in present]
        things = [*filter(None, views), *scenery]
        self._model.sightings.update((thing.number, room) for thing in things if thing.number)
        # Of things that are alike, the parser picks one.
        return list({thing.phrase: thing for thing in reversed(things)}.values())

    def _ask_for_titles(self, state: State, present: list[int], afresh: bool) -> None:
        for number in present:
            if not self._title(number) and (number not in self._asked_for_titles or afresh):
                self._asked_for_titles.add(number)
                self._titles[number] = self._nouns_in(self._simulator.printed_name(state, number))

    def _title(self, number: int) -> list[str]:
        if number not in self._titles:
            name = self._story.objects[number].name
            # Inform puts an identifier in brackets where the author gave no name.
            self._titles[number] = [] if name.startswith("(") else self._nouns_in(name)
        return self._titles[number]

    def _nouns_in(self, text: str) -> list[str]:
        return [word for word in _WORD.findall(text.lower()) if self._is_noun(word)]

    def _may_name_a_thing(self, word: str) -> bool:
        return self._story.stem(word) in self._simulator.grammar.nouns and self.may_type(word)

    def may_type(self, word: str) -> bool:
        ordinary = word not in _NO_NAMES and word not in FUNCTION_WORDS and not direction_of(word)
        return ordinary and bool(_WORD.fullmatch(word)) and is_within_bounds(word, self._story.word_length)

    def _commonest_reply_to_strange_nouns(self) -> str:
        nouns = self.vocabulary
        tried = (applied("examine", Thing(0, noun)) for noun in nouns[:: len(nouns) // 9 + 1])
        replies = Counter(
            first_line(self._simulator.step(self._simulator.ready, command).text) for command in tried
        )
        return next((reply for reply, count in replies.items() if count > max(3, replies.total() // 2)), "")

    def _examine(self, state: State, thing: Thing) -> tuple[str, set[int] | None]:
        """The thing's description, or nothing if it is out of view; and what the parser took it for."""
        text, found = self._referents.examine(state, thing)
        reply = first_line(text)
        if reply == self._stock_refusal or not judge(reply).understood:
            return "", found
        self.read(state.position.room, text, thing.phrase)
        return reply, found

    def _view(self, state: State, number: int, present: list[int], afresh: bool) -> Thing | None:
        ram, attributes = state.ram, self._simulator.noise.attributes
        holder = self._story.parent(ram, number)
        key = (
            number,
            attributes(ram, number),
            holder,
            holder != state.position.room and attributes(ram, holder),
        )
        is_stale = key not in self._views or afresh
        if is_stale or (self._views[key] is None and self._rng.random() < tuning.RETRY):
            self._views[key] = self._find_name(state, number, present)
        return self._views[key]

    def _find_name(self, state: State, number: int, present: list[int]) -> Thing | None:
        guesses = [Thing(number, phrase) for phrase in self._phrases(number, present)]
        doubtful = []
        for thing in dict.fromkeys(self._model.named([number]) + guesses):
            description, found = self._examine(state, thing)
            if description and (found is None or number in found):
                self._model.names[number] = thing
                return thing
            if description and not self._named_among(found or (), thing):
                doubtful.append(thing)
        # ZIL has other pronouns for people, and a description may change what "it" means.
        return min(doubtful, key=lambda thing: thing.phrase.count(" "), default=None)

    def _named_among(self, numbers: Iterable[int], thing: Thing) -> list[int]:
        owners = self._owners.get(self._story.stem(thing.phrase.rpartition(" ")[2]), ())
        return [number for number in numbers if number in owners]

    def _phrases(self, number: int, present: list[int]) -> list[str]:
        """The most particular first, so that it still fits when a like thing is near."""
        thing, title, stem = self._story.objects[number], self._title(number), self._story.stem
        own = list(dict.fromkeys(filter(self._is_noun, thing.words)))
        unique = self._unique(own, number, present)
        head = [index for index, word in enumerate(title) if stem(word) in own][-1:]
        phrases = [title[-4:], *(title[max(at - 1, 0) : at + 1] for at in head)]
        # Where its words are computed, a leading one such as "raw" may stop applying.
        phrases += [] if thing.words else self._distinct_endings(number, present)
        phrases += [[title[at]] for at in head if stem(title[at]) in unique]
        rarest = sorted(unique, key=lambda word: len(self._owners[word]))[:2]
        first = set(own[:1]).intersection(unique)
        pairs = [f"{word} {own[0]}" for word in title[:3] if own and stem(word) not in own[:1]]
        return list(
            filter(None, dict.fromkeys([*map(" ".join, phrases), *first, *pairs, " ".join(own[:4]), *rarest]))
        )

    def _unique(self, own: list[str], number: int, present: list[int]) -> list[str]:
        return [word for word in own if all(n == number or n not in present for n in self._owners[word])]

    def _distinct_endings(self, number: int, present: list[int]) -> list[list[str]]:
        title, others = self._title(number), [set(self._title(other)) for other in present if other != number]
        endings = (title[at:] for at in range(1, len(title)))
        return [ending for ending in endings if not any(other.issuperset(ending) for other in others)]

    def _check_prose(self, state: State, present: list[int]) -> None:
        room = state.position.room
        unchecked, checked = self._unchecked[room], self._checked[room]
        while unchecked:
            # Nouns come before adjectives, which some parsers take for nouns.
            word = next(
                (word for word in unchecked if self._story.stem(word) in self._owners), next(iter(unchecked))
            )
            del unchecked[word]
            checked.add(word)
            for thing in self._readings(state, word, present):
                if all(old.phrase != thing.phrase for old in self._scenery[room].values()):
                    self._note_scenery(state, thing)

    def _note_scenery(self, state: State, thing: Thing) -> None:
        description, found = self._examine(state, thing)
        if description and found != set():
            number = next(iter(self._named_among(found or (), thing)), 0)
            known = thing._replace(number=number) if number else thing
            self._scenery[state.position.room].setdefault(number or description, known)

    def _readings(self, state: State, word: str, present: list[int]) -> list[Thing]:
        """What a word may name besides the room's contents. ZIL keeps doors outside any room."""
        if self._story.stem(word) in self._simulator.grammar.adjectives:
            return []
        owners = self._owners.get(self._story.stem(word), [])
        nowhere = [number for number in owners if self._is_placeless(state, number)]
        # A ZIL room lists those that are in it.
        room = self._story.objects.get(state.position.room)
        listed = {*room.values, *state.ram[room.properties.start : room.properties.stop]} if room else set()
        nowhere = [number for number in nowhere if number in listed] or nowhere
        titled = self._titled(word, nowhere[:6], present)
        if any(n in owners or word in self._title(n) for n in present):
            return [thing for thing in titled if " " in thing.phrase]
        return [*titled, Thing(nowhere[0] if len(nowhere) == 1 else 0, word)]

    def _titled(self, word: str, numbers: list[int], present: list[int]) -> list[Thing]:
        return [
            Thing(n, phrase) for n in numbers for phrase in self._phrases(n, present)[:1] if word in phrase
        ]

    def _is_placeless(self, state: State, number: int) -> bool:
        room = self._simulator.room_of(state.ram, number)
        return room not in self._model.positions and number not in self._model.portable
