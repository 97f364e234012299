"""What the parser lets the player refer to in a state, and by which words."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from random import Random

from pythonian_agents.domains.fiction.replies import first_line, judge
from pythonian_agents.english.commands import direction_of
from pythonian_agents.english.lexicon import FUNCTION_WORDS
from pythonian_agents.policies.ideas.hints import codes, spells, suggested
from pythonian_agents.policies.search.knowledge import Knowledge
from pythonian_agents.policies.search.states import LOOK, State, Thing, applied
from pythonian_agents.policies.search.templates import is_within_bounds

_WORD = re.compile(r"[a-z][a-z0-9'-]*")
_NO_NAMES = {
    "all",
    "and",
    "but",
    "then",
    "except",
    "it",
    "me",
    "you",
    "your",
    "yourself",
    "myself",
    "i",
    "one",
}


class Sight:
    """Things come from the object tree and from the game's prose; `examine` tells which are in view."""

    def __init__(self, knowledge: Knowledge, chance: Random) -> None:
        self._known, self._world, self._chance = knowledge, knowledge.world, chance
        self._story = self._world.story
        self._owners: dict[str, list[int]] = defaultdict(list)
        for thing in self._story.objects.values():
            for word in dict.fromkeys(thing.words):
                self._owners[word].append(thing.number)
        self._titles: dict[int, list[str]] = {}
        self._asked_for_titles: set[int] = set()
        self._views: dict[Hashable, Thing | None] = {}
        self._unchecked: dict[int, dict[str, None]] = defaultdict(dict)
        self._checked: dict[int, set[str]] = defaultdict(set)
        self._scenery: dict[int, dict[str, Thing]] = defaultdict(dict)
        """By room, and then by description, which tells synonyms apart from other things."""
        self._spells: dict[str, None] = {}
        self.topics: dict[int, dict[str, None]] = defaultdict(dict)
        """The nouns and numbers met in each room, and under 0 those met anywhere."""
        self.hints: dict[int, dict[str, bool]] = defaultdict(dict)
        """The commands that each room's prose proposes, and whether each has been tried."""
        self.vocabulary = [word for word in sorted(self._world.grammar.nouns) if self._is_noun(word)]
        self._stock_refusal = self._commonest_reply_to_strange_nouns()

    def hear(self, room: int, text: str, subject: str = "") -> None:
        nouns = self._nouns_in(text)
        self._unchecked[room] |= dict.fromkeys(word for word in nouns if word not in self._checked[room])
        self._spells |= dict.fromkeys(word for word in spells(text) if self._is_noun(word))
        for scope in (room, 0):
            self.topics[scope] |= dict.fromkeys(nouns + codes(text))
        for command, _ in suggested(text, subject):
            self.hints[room].setdefault(command, False)

    def things(self, state: State, *, afresh: bool) -> list[Thing]:
        room, player = state.spot.room, self._world.player
        present = self._story.contents(state.ram, room) if room in self._story.objects else []
        if state.dark:
            return [self._known.names[n] for n in self._world.carried(state) if n in self._known.names]
        if afresh or room not in self._checked:
            self._checked[room].clear()
            self.hear(room, self._world.step(state, LOOK).text)
        for number in present:
            if not self._title(number) and (number not in self._asked_for_titles or afresh):
                self._asked_for_titles.add(number)
                self._titles[number] = self._nouns_in(self._world.printed_name(state, number))
        found = [
            thing
            for number in present
            if number != player and (thing := self._view(state, number, present, afresh))
        ]
        self._check_prose(state, present)
        return found + [thing for thing in self._scenery[room].values() if thing.number not in present]

    def _title(self, number: int) -> list[str]:
        if number not in self._titles:
            name = self._story.objects[number].name
            # Inform puts an identifier in brackets where the author gave no name.
            self._titles[number] = [] if name.startswith("(") else self._nouns_in(name)
        return self._titles[number]

    def _nouns_in(self, text: str) -> list[str]:
        return [word for word in _WORD.findall(text.lower()) if self._is_noun(word)]

    def _is_noun(self, word: str) -> bool:
        known = self._story.stem(word) in self._world.grammar.nouns
        ordinary = known and word not in _NO_NAMES and word not in FUNCTION_WORDS and not direction_of(word)
        return ordinary and bool(_WORD.fullmatch(word)) and is_within_bounds(word, self._story.word_length)

    def _commonest_reply_to_strange_nouns(self) -> str:
        nouns = self.vocabulary
        tried = (applied("examine", Thing(0, noun)) for noun in nouns[:: len(nouns) // 9 + 1])
        replies = Counter(first_line(self._world.step(self._world.ready, command).text) for command in tried)
        return next((reply for reply, count in replies.items() if count > max(3, replies.total() // 2)), "")

    def _examine(self, state: State, thing: Thing) -> str:
        """The thing's description, or nothing if it is out of view."""
        after = self._world.step(state, applied("examine", thing))
        reply = first_line(after.text)
        if reply == self._stock_refusal or not judge(reply).understood:
            return ""
        self.hear(state.spot.room, after.text, thing.phrase)
        return reply

    def _view(self, state: State, number: int, present: list[int], afresh: bool) -> Thing | None:
        ram, watch = state.ram, self._world.watch
        holder = self._story.parent(ram, number)
        key = (
            number,
            watch.attributes(ram, number),
            holder,
            holder != state.spot.room and watch.attributes(ram, holder),
        )
        if key not in self._views or afresh or (self._views[key] is None and self._chance.random() < 0.05):
            named = self._known.names.get(number)
            candidates = [named] * bool(named) + [
                Thing(number, phrase) for phrase in self._phrases(number, present)
            ]
            seen = (each for each in dict.fromkeys(candidates) if each and self._examine(state, each))
            thing = self._views[key] = next(seen, None)
            if thing:
                self._known.names[number] = thing
        return self._views[key]

    def _phrases(self, number: int, present: list[int]) -> list[str]:
        """The most particular first, so that it still fits when a like thing is near."""
        thing = self._story.objects[number]
        own = list(dict.fromkeys(word for word in thing.words if self._is_noun(word)))
        title = self._title(number)
        heads = [index for index, word in enumerate(title) if self._story.stem(word) in own]
        phrases = [" ".join(title[-4:]), *(" ".join(title[max(at - 1, 0) : at + 1]) for at in heads[-1:])]
        if not thing.words:
            # Its words are computed, and a leading one such as "raw" may stop applying.
            others = [set(self._title(other)) for other in present if other != number]
            endings = (title[at:] for at in range(1, len(title)))
            phrases += [
                " ".join(words) for words in endings if not any(other.issuperset(words) for other in others)
            ]
        peculiar = [word for word in own if all(n == number or n not in present for n in self._owners[word])]
        phrases += [title[at] for at in heads[-1:] if self._story.stem(title[at]) in peculiar]
        phrases += [word for word in own[:1] if word in peculiar]
        phrases += [" ".join(own[:4]), *sorted(peculiar, key=lambda word: len(self._owners[word]))[:2]]
        return [phrase for phrase in dict.fromkeys(phrases) if phrase]

    def _check_prose(self, state: State, present: list[int]) -> None:
        room = state.spot.room
        unchecked, checked = self._unchecked[room], self._checked[room]
        unchecked |= dict.fromkeys(word for word in self._spells if word not in checked)
        while unchecked:
            # Nouns come before adjectives, which some parsers take for nouns.
            word = next(
                (word for word in unchecked if self._story.stem(word) in self._owners), next(iter(unchecked))
            )
            del unchecked[word]
            checked.add(word)
            for thing in self._readings(state, word, present):
                if all(old.phrase != thing.phrase for old in self._scenery[room].values()) and (
                    description := self._examine(state, thing)
                ):
                    self._scenery[room].setdefault(description, thing)

    def _readings(self, state: State, word: str, present: list[int]) -> list[Thing]:
        """What a word may name besides the room's contents. ZIL keeps doors outside any room."""
        ram = state.ram
        owners = self._owners.get(self._story.stem(word), [])
        nowhere = [
            number
            for number in owners
            if self._world.room_of(ram, number) not in self._known.spots
            and number not in self._known.portable
        ]
        titled = [
            Thing(n, phrase)
            for n in nowhere[:6]
            for phrase in self._phrases(n, present)[:1]
            if word in phrase
        ]
        if self._story.stem(word) in self._world.grammar.adjectives:
            return []
        if any(n in owners or word in self._title(n) for n in present):
            return [thing for thing in titled if " " in thing.phrase]
        return [*titled, Thing(nowhere[0] if len(nowhere) == 1 else 0, word)]
