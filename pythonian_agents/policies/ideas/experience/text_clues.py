"""The clues that a game's text has dropped."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sized
from typing import NamedTuple

from pythonian_agents.domains.fiction.replies import Verdict, is_dark, is_error
from pythonian_agents.domains.fiction.scenes import ways_mentioned
from pythonian_agents.english.commands import Command
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import words_of
from pythonian_agents.english.traits import traits
from pythonian_agents.policies.ideas import suggestions
from pythonian_agents.policies.ideas.experience.effect import Effect, title
from pythonian_agents.policies.ideas.fitted import Features, band
from pythonian_agents.policies.ideas.idea import NEVER
from pythonian_agents.policies.ideas.signs_of_ways import ways_implied
from pythonian_agents.world.attempts import ANYWHERE

_ANIMATE = re.compile(
    r"would care for that|less than courteous|hands to yourself|^(?:He|She)(?:'s| is| looks)"
)
_REFUSED_IN_A_LIST = re.compile(r": .*(?:hardly portable|fixed in place)")
_TOPIC = re.compile(r"\b(?:[Tt]he|[Oo]ur|[Yy]our|[Mm]y|[Tt]his) ([a-z]{4,})\b")
_PRONOUN = re.compile(r"\b(?:it|them)\b")
_BEDS = ("bed", "bunk", "cot", "hammock", "mattress")
_LOOKING = ("examine", "read", "search", "look in", "look under", "look behind")
_NOTICING = ("examine", "search", "listen", "smell", "push", "pull", "move", "open", "turn")
_NEAR_THE_START, _LONGEST_QUIP = 2, 110
_WHERE_ONE_SCORED, _WHERE_ONE_MAY = 0.9, 0.5
"""The value of leaving a treasure in a room. Too few stories pay for this for a fit."""


def frame_of(action: Command) -> str:
    """A command with two nouns, less the tool or the topic."""
    target = action.direct if action.preposition in ("with", "about") else action.indirect
    return action.indirect and f"{action.verb} {action.preposition} {target}"


class _Record(NamedTuple):
    """How one noun has answered."""

    description: str = ""
    marks: Features = ()
    fruitless: int = 0


class TextClues:
    def __init__(self) -> None:
        self.suggestions: defaultdict[str, dict[tuple[str, str], int]] = defaultdict(dict)
        """For each room, each command proposed there with its clue, and when news last proposed it."""
        self.homes: set[str] = set()
        """The rooms where treasures may belong."""
        self._deposits: defaultdict[str, list[bool]] = defaultdict(list)
        self.frames_failed: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """For each room, how many tools or topics have come to nothing in each frame."""
        self.swept: set[str] = set()
        """The rooms where "take all" was tried."""
        self.sweeps_list_scenery = False
        """Whether it names even what can't be taken, so that it tells which nouns are things."""
        self.examining_reads = False
        """Whether reading last told no more than examining had."""
        self._depths: dict[str, int] = {}
        """The fewest moves in which each room has been reached from the start."""
        self._records: dict[tuple[str, str], _Record] = {}
        self.attackers: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.nouns_found: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0])
        """How many of the nouns looked for in each room were missing, and how many found."""
        self.words: defaultdict[str, dict[str, None]] = defaultdict(dict)
        """For each room, the words of the texts that could have told of a thing there."""
        self.scenes: defaultdict[str, set[str]] = defaultdict(set)
        """The same for the texts that showed the room itself."""
        self.signs_of_ways: defaultdict[str, frozenset[str]] = defaultdict(frozenset)
        """For each room, the ways that its texts imply without giving them as exits."""
        self.names_of_carried: set[str] = set()
        self.topics: dict[str, str] = {}
        """What one might ask a person about, each with how it came up."""
        self.first_described_in: dict[str, str] = {}
        """The room of each description that is a thing's own."""
        self.spells: dict[str, str] = {}
        self.animate: set[str] = set()
        self.scoring: set[str] = set()
        """Things that scored when they were taken."""
        self.treasures: set[str] = set()
        """The nouns of things that the text has marked as treasures."""
        self.menu: tuple[str, ...] = ()
        """The numbered choices that the last reply offers."""
        self.chosen: Counter[tuple[tuple[str, ...], str]] = Counter()
        """How often each number was given to each menu."""
        self.codes: dict[str, None] = {}
        self.rewarded: dict[Command, None] = {}
        """Commands with two nouns that scored."""

    @property
    def revision(self) -> int:
        """Grows with all that isn't about one room."""
        found: tuple[Sized, ...] = self.topics, self.spells, self.animate, self.scoring, self.rewarded
        found += self.treasures, self.codes
        return sum(map(len, found)) + len(self.names_of_carried) + self.sweeps_list_scenery

    def record_of(self, room: str, noun: str) -> Features:
        record = self._records.get((room, noun))
        marks = (*record.marks, f"{band(min(record.fruitless, 16))} fruitless") if record else ("untried",)
        if not record and room != ANYWHERE and noun.rpartition(" ")[2] not in self.scenes[room]:
            marks = ("untried, and not in the scene",)
        return (*marks, "after take all") if room in self.swept else marks

    def description_of(self, room: str, noun: str) -> str:
        return self._records.get((room, noun), _Record()).description

    def is_treasure(self, thing: str) -> bool:
        return thing in self.scoring or head(thing) in self.treasures or "valuable" in traits(thing)

    def worth_of_a_deposit(self, room: str) -> float:
        """Certain where one has scored, and worth one try where they may belong."""
        deposits = self._deposits.get(room, [])
        return _WHERE_ONE_SCORED if any(deposits) else _WHERE_ONE_MAY * (room in self.homes and not deposits)

    def learn(self, move: Effect) -> None:
        action = move.action
        if self.menu and move.command.isdigit():
            self.chosen[self.menu, move.command] += 1
        self.menu = () if action.verb in _LOOKING else suggestions.menu_in(move.episode.text)
        self._learn_from_the_outcome(move)
        if action.direct and not action.indirect and not move.way:
            self._learn_of_the_noun(move, action.direct)
        if _tells_something(move):
            self._read(move)

    def _learn_from_the_outcome(self, move: Effect) -> None:
        action = move.action
        if action.verb == "examine" or move.verdict is Verdict.UNSEEN:
            self.nouns_found[move.place][move.verdict.understood] += 1
        if action.indirect and not (move.paid or move.own_reply):
            self.frames_failed[move.place][frame_of(action)] += 1
        if move.command == "take all" and move.verdict is not Verdict.GARBLED:
            self.swept.add(move.place)
            self.sweeps_list_scenery |= len(_REFUSED_IN_A_LIST.findall(move.episode.text)) > 1
        is_treasure = any(self.is_treasure(thing) for thing in move.lost)
        if action.verb == "drop" and (is_treasure or move.points > 0):
            self._deposits[move.place].append(move.points > 0)
        if move.points > 0:
            self.scoring.update(move.gained)
            if action.indirect:
                self.rewarded[action] = None

    def _learn_of_the_noun(self, move: Effect, noun: str) -> None:
        description = self.description_of(move.place, noun)
        if move.action.verb == "read" and description and (move.own_reply or move.reply == description):
            self.examining_reads = move.reply == description
        for where in move.place, ANYWHERE:
            self._records[where, noun] = _after(self._records.get((where, noun)), move)
        if move.action.verb == "take" and re.search("already (?:have|hold|carr|got)", move.reply):
            self.names_of_carried.add(noun)
        if move.opened and "door" in traits(noun):
            self.suggestions[move.place][f"enter {noun}", "a door has opened"] = NEVER
        if move.boarded and head(noun) in _BEDS:
            self.suggestions[move.place]["sleep", "cue"] = move.step
        if move.action.verb == "open" and move.arrived is None and "locked" in move.reply:
            self.suggestions[move.place][f"unlock {noun}", "it is locked"] = NEVER
        if move.action.verb == "examine" and move.own_reply:
            self.topics.setdefault(head(noun), "was described")
            self.first_described_in.setdefault(move.reply, move.place)
        if _ANIMATE.search(move.reply):
            self.animate.add(head(noun))

    def _read(self, move: Effect) -> None:
        text, action, room = move.episode.text, move.action, move.arrived or move.place
        subject = action.direct if action.verb in ("examine", "read") and not move.episode.failed else ""
        # What "it" stood for is lost by the time that a suggestion is taken up.
        lasting = (each for each in suggestions.suggested(text, subject) if not _PRONOUN.search(each[0]))
        self.suggestions[room] = dict.fromkeys(lasting, NEVER) | self.suggestions[room]
        self.suggestions[room].update(dict.fromkeys(suggestions.suggested(move.news), move.step + 1))
        if move.arrived or move.step == 0 or action.verb == "look":
            self.scenes[room].update(words_of(text))
            self.signs_of_ways[room] |= ways_implied(_scene_in(text, room))
        elif move.own_reply and action.verb in _NOTICING and "writing" not in traits(action.direct or "it"):
            self.signs_of_ways[room] |= frozenset(ways_mentioned(move.reply))
        self.animate.update(suggestions.speakers(text))
        if _may_name_things(move):
            self.words[room].update(dict.fromkeys(words_of(suggestions.without_banner(text))))
        depth = self._depths.get(move.place, -1) + bool(move.arrived)
        self._depths[room] = min(depth, self._depths.get(room, depth))
        is_early = bool(move.arrived) and self._depths[room] <= _NEAR_THE_START
        if suggestions.tells_of_a_home(text, is_early=is_early):
            self.homes.add(room)
        if action.verb != "attack":
            self.attackers[room].update(dict.fromkeys(suggestions.attackers(text)))
        for topic in _TOPIC.findall(" ".join(text.split('"')[1::2])):
            self.topics.setdefault(topic, "was spoken of")
        if not move.step or "writing" in traits(subject or "nothing"):
            for topic in suggestions.topics(text):
                self.topics.setdefault(topic, "was written of" if move.step else "is in the opening")
        if move.step and not move.arrived and action.verb not in ("verbose", "inventory", "look"):
            self.codes.update(dict.fromkeys(suggestions.codes(text) + suggestions.passwords(text)))
        self.treasures.update(suggestions.treasures(text))
        self.spells = suggestions.spells(text) | self.spells


def _scene_in(text: str, room: str) -> str:
    """Without what was said above the room's heading."""
    return text[max(text.lower().rfind(f"{title(room)}\n"), 0) :]


def _tells_something(move: Effect) -> bool:
    is_understood = move.verdict.understood or (move.way and not is_error(move.episode.text))
    return bool(is_understood) and not is_dark(move.episode.text)


def _may_name_things(move: Effect) -> bool:
    """The nouns in a short reply to an action are mostly those of a stock joke."""
    is_looking = move.action.verb in (*_LOOKING, "look", "listen")
    is_long = len(move.episode.text) > _LONGEST_QUIP and move.command != "verbose"
    return bool(move.way or move.arrived or move.paid or move.news) or is_looking or is_long


def _after(record: _Record | None, move: Effect) -> _Record:
    description, marks, fruitless = record or _Record()
    if move.action.verb == "examine":
        # "Nothing special" tells two things apart only where it names them.
        is_particular = move.verdict is Verdict.ANSWERED or " about " in move.reply
        description, mark = move.reply * is_particular, "described" if move.own_reply else "plain"
    elif move.action.verb not in _LOOKING and description and move.reply == description:
        # One reply to every verb is how authors dismiss scenery.
        mark = "brushed off"
    else:
        mark = "has answered" if move.own_reply and move.action.verb not in (*_LOOKING, "take") else ""
    marks = tuple(sorted({*marks, mark} - {""}))
    return _Record(description, marks, fruitless + (not move.own_reply and not move.paid))
