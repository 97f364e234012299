"""What a run's episodes teach: what was tried, what worked, what killed, and what the parser knows."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from envs.interface import RESTART
from memory.core import Memory
from memory.episodes import Episode
from memory.graph import Edit
from memory.relations import AT, CARRIES, IN, IS, LOCKED, ON, OPEN, PLAYER, way_of
from pythonian_agents.perception.prose.commands import CARDINALS, DIAGONALS, Command, direction_of, parse
from pythonian_agents.perception.prose.listings import sightings
from pythonian_agents.perception.prose.reader import HINTS_AT
from pythonian_agents.perception.prose.replies import (
    Verdict,
    first_line,
    is_dark,
    judge,
    sounds_negative,
    tells_of_death,
    unknown_word,
)
from pythonian_agents.policies.ideas import hints

ANYWHERE = ""
"""In place of a room: the command's tries in all rooms together."""
PASSIVE = ("examine", "read", "look", "inventory", "verbose", "listen", "smell", "drop", "wait")

_NAMED_EXIT = "a named exit"
_ROUTINE = ("take ", "open ")
"""They succeed on what is plainly meant for them, which says nothing about other things."""
_EPOCH = 25
"""Weights change this often, so that what is worked out from them can be kept in between."""
_ANIMATE = re.compile(
    r"would care for that|less than courteous|hands to yourself|\b(?:[Hh]e|[Ss]he)(?:'s| is| looks)"
)


@dataclass(slots=True)
class Trial:
    """The tries of one command in one place."""

    step: int = 0
    verdict: Verdict = Verdict.ANSWERED
    reply: str = ""
    count: int = 0
    """In the life of the last try."""
    stirred: bool = False
    """It once got a reply of its own, so it may have changed something."""
    deaths: int = 0
    survived: bool = False


class Deed(NamedTuple):
    """A step on the way to the best state. With no command, being in the room is what counts."""

    room: str
    command: str


@dataclass(slots=True)
class Life:
    """What a restart undoes."""

    began: int = 0
    progressed: int = 0
    """The last step that scored or found something."""
    scored: int = 0
    operated: int = 0
    """The last step that worked a control, whose effect may lie elsewhere."""
    boarded: int = 0
    """The last step that got in or on something."""
    rooms: set[str] = field(default_factory=set)
    changed: dict[str, int] = field(default_factory=dict)
    """The last step that may have changed each room."""
    held: dict[str, int] = field(default_factory=dict)
    """When each thing was last taken."""
    lightened: int = 0
    given_up: set[str] = field(default_factory=set)
    """Things put down on purpose."""
    surprises: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often a passage led somewhere other than the time before."""
    stirrings: list[tuple[Deed, int]] = field(default_factory=list)


@dataclass(slots=True)
class _Outcome:
    """What one move did to the beliefs."""

    room: str | None = None
    gained: list[str] = field(default_factory=list)
    parted: list[str] = field(default_factory=list)
    opened: bool = False
    revealed: bool = False
    new_passage: bool = False
    rerouted: bool = False


class Experience:
    """A digest of the episodes, and nothing more: any run gives the same one, resumed or not."""

    def __init__(self) -> None:
        self.trials: dict[tuple[str, str], Trial] = {}
        self.life = Life()
        self.deeds: dict[Deed, int] = {}
        """With the step of each one's discovery."""
        self.unknown: set[str] = set()
        """Words that the parser lacks."""
        self.unknown_verbs: set[str] = set()
        self.wanted: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        """For a room and a noun in it, the words that came up in replies about it."""
        self.luck: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0])
        """How many of the nouns looked for in each room were missing, and how many found."""
        self.sweeps = [0, 0]
        """How often a "take all" that took nothing named nothing, and how often it named something."""
        self.topics: Counter[str] = Counter()
        self._causes: dict[str, Deed] = {}
        self._spare: set[str] = set()
        self._hauls: dict[Deed, list[str]] = {}
        self._garbled: Counter[tuple[str, str, bool]] = Counter()
        self._parsed: set[tuple[str, str, bool]] = set()
        self.unseen: dict[tuple[str, str], int] = {}
        """When a noun was last not found in a room."""
        self.suggestions: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self.attackers: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.codes: dict[str, None] = {}
        self.spells: dict[str, str] = {}
        self.animate: set[str] = set()
        self.prized: set[str] = set()
        """Things that scored when they were taken."""
        self.rewarded: dict[Command, None] = {}
        """Commands with two nouns that scored."""
        self.deaths: Counter[str] = Counter()
        self.surrenders = 0
        """Restarts that no death forced."""
        self.touched: dict[str, int] = {}
        """The last step that began or ended in each room."""
        self.map_edits = 0
        self.told = 0
        self.epoch = 0
        self._weights: dict[str, float] = {}
        self._tries: Counter[str] = Counter()
        self._rewards: defaultdict[str, float] = defaultdict(float)
        self._shapes: dict[str, str] = {}
        self._ever_held: set[str] = set()
        self._last: Episode | None = None
        self._edits = 0
        self._last_edit: Edit | None = None

    def weight(self, family: str) -> float:
        """How much better than expected this family of commands has done in this game."""
        return self._weights.get(family, 1.0)

    def can_say(self, command: str) -> bool:
        """Whether the parser may take a command's words and form."""
        words, form = command.split(), _form(parse(command))
        if words[0] in self.unknown_verbs or not self.unknown.isdisjoint(words):
            return False
        return self._garbled[form] < 2 or form in self._parsed

    def this_life(self, room: str, command: str) -> Trial | None:
        trial = self.trials.get((room, command))
        return trial if trial and trial.step > self.life.began else None

    def describes(self, memory: Memory) -> bool:
        """Whether all that was digested still stands, as it doesn't after a rewind."""
        last, edits = self._last, memory.beliefs.edits
        episodes_stand = last is None or (last.step <= memory.step and memory.episodes[last.step] is last)
        return episodes_stand and (
            not self._edits or edits[self._edits - 1 : self._edits] == [self._last_edit]
        )

    def catch_up(self, memory: Memory) -> None:
        for episode in memory.episodes.since(self._last.step + 1 if self._last else 0):
            self._digest(memory, episode, self._outcome(memory, episode.step))
            self._last = episode
        self._outcome(memory, memory.step)

    def _outcome(self, memory: Memory, step: int) -> _Outcome:
        outcome, edits = _Outcome(), memory.beliefs.edits
        while self._edits < len(edits) and edits[self._edits].source.step <= step:
            edit = self._last_edit = edits[self._edits]
            self._edits += 1
            if edit.source.origin != "game":
                self.told += 1
            elif edit.kind != "confirm":
                self._note(edit, outcome)
        return outcome

    def _note(self, edit: Edit, outcome: _Outcome) -> None:
        (subject, relation, object_), added = edit.fact, edit.kind == "add"
        if way_of(relation):
            self.map_edits += 1
            outcome.new_passage |= added
            outcome.rerouted |= not added
        elif relation == CARRIES:
            (outcome.gained if added else outcome.parted).append(object_)
        elif subject == PLAYER and relation == AT and added:
            outcome.room = object_
        elif relation == IS:
            outcome.opened |= object_ == (OPEN if added else LOCKED)
        elif relation in (AT, IN, ON):
            outcome.revealed |= added

    def _digest(self, memory: Memory, episode: Episode, outcome: _Outcome) -> None:
        step, place = episode.step, episode.place or ""
        room = outcome.room or place
        if episode.command == RESTART or self._last is None:
            self.surrenders += self._last is not None and not is_fatal(self._last)
            self.life = Life(step, step)
            for deed, haul in self._hauls.items():
                if haul and self._spare.issuperset(haul):
                    self.deeds.pop(deed, None)
        else:
            self._learn(memory, episode, outcome, episode.score - self._last.score)
        self.life.rooms.add(room)
        self.touched[place] = self.touched[room] = step
        if not is_fatal(episode):
            self._read_hints(episode, room)
        if step % _EPOCH == 0:
            self.epoch = step
            self._weights = {
                family: min(
                    max((1 + 2 * self._rewards[family]) / (1 + 0.12 * tries), 0.1),
                    1.0 if family in _ROUTINE else 3.0,
                )
                for family, tries in self._tries.items()
            }

    def _learn(self, memory: Memory, episode: Episode, outcome: _Outcome, points: int) -> None:
        place, way = episode.place or "", direction_of(episode.command)
        command = way or episode.command
        action, verdict = parse(command), self._verdict(memory, episode, outcome, way)
        fresh = (place, command) not in self.trials
        own_reply = verdict is Verdict.ANSWERED and self._is_own_reply(action, episode.text)
        stirred = not way and (
            outcome.opened or (own_reply and action.verb not in PASSIVE and not sounds_negative(episode.text))
        )
        found = bool(outcome.room and outcome.room not in self.touched) or not self._ever_held.issuperset(
            outcome.gained
        )
        self._learn_words(place, action, verdict, episode)
        if not is_fatal(episode):
            self._keep_line(episode, Deed(place, command), outcome, points)
            self._follow(episode, Deed(place, command), outcome, stirred, own_reply)
        if points > 1:
            self.life.scored = episode.step
        if points > 0 or found:
            self.life.progressed = episode.step
        if fresh:
            family = family_of(memory, place, command, episode.step)
            self._tries[family] += 1
            self._rewards[family] += 1.0 if points > 0 or found or outcome.opened else 0.06 * own_reply
        if verdict is not Verdict.TOO_DARK:
            self._record(episode, command, verdict, stirred or bool(outcome.gained))

    def _verdict(self, memory: Memory, episode: Episode, outcome: _Outcome, way: str | None) -> Verdict:
        if outcome.room or is_fatal(episode) or (way and not episode.failed):
            return Verdict.ANSWERED
        verdict = judge(episode.text)
        if (
            way
            and verdict is not Verdict.NO_WAY
            and family_of(memory, episode.place or "", way, episode.step) != _NAMED_EXIT
        ):
            # The same words for another direction are this game's way of saying that there is no exit.
            stock = self._shapes.setdefault(first_line(episode.text), way) != way
            return Verdict.NO_WAY if stock and not re.search(r"\bfirst\b", episode.text) else Verdict.REFUSED
        return Verdict.REFUSED if episode.failed and not verdict.failed else verdict

    def _is_own_reply(self, action: Command, text: str) -> bool:
        """Whether the author wrote this reply for this noun, unlike a default that any noun gets."""
        shape = first_line(text).lower()
        for noun in filter(None, (action.direct, action.indirect)):
            shape = re.sub(
                rf"(?:\b(?:the|an?) (?:[\w'-]+ ){{0,3}})?{re.escape(noun.split()[-1])}\w*", "_", shape
            )
        return self._shapes.setdefault(shape, action.direct) == action.direct

    def _learn_words(self, place: str, action: Command, verdict: Verdict, episode: Episode) -> None:
        if verdict is Verdict.UNKNOWN_WORD:
            self.unknown.add(unknown_word(episode.text) or "")
        elif verdict is Verdict.UNKNOWN_VERB:
            self.unknown_verbs.add(episode.command.partition(" ")[0])
        elif verdict in (Verdict.GARBLED, Verdict.INCOMPLETE):
            self._garbled[_form(action)] += 1
        elif verdict.understood:
            self._parsed.add(_form(action))
        if not action.direct or action.direct == "all" or (action.indirect and action.verb != "attack"):
            return
        if verdict in (Verdict.UNSEEN, Verdict.WHICH) or (
            verdict is Verdict.GARBLED and action.verb in ("take", "examine")
        ):
            self.unseen[place, action.direct] = episode.step
        if action.verb == "examine":
            self.luck[place][verdict.understood] += 1
        if verdict.understood:
            if (action.verb == "examine" or episode.failed) and not sightings(episode.text):
                self.wanted[place, action.direct].update(
                    re.findall("[a-z]+", first_line(episode.text).lower())
                )
            if _ANIMATE.search(first_line(episode.text)):
                self.animate.add(action.direct)

    def _record(self, episode: Episode, command: str, verdict: Verdict, stirred: bool) -> None:
        place, fatal = episode.place or "", is_fatal(episode)
        fatal = fatal and self._is_to_blame(episode, command)
        self.deaths[place] += fatal
        for key in {(place, command), (ANYWHERE, command)}:
            trial = self.trials.setdefault(key, Trial())
            if (
                key[0]
                and direction_of(command)
                and (fatal or verdict.failed or trial.verdict.failed or not trial.step)
            ):
                self.map_edits += 1
            trial.count = trial.count + 1 if trial.step > self.life.began else 1
            trial.step, trial.verdict, trial.reply = episode.step, verdict, first_line(episode.text)
            trial.stirred |= stirred
            trial.deaths += fatal
            trial.survived |= not fatal and not verdict.failed

    def _is_to_blame(self, episode: Episode, command: str) -> bool:
        """A death that has come in the same words to another command in another room was a matter of time."""
        cause = episode.text.partition("**")[0].strip().rpartition("\n")[2]
        deed = Deed(episode.place or "", command)
        first = self._causes.setdefault(cause, deed)
        walking = direction_of(command) and direction_of(first.command)
        if first.room == deed.room or walking:
            return True
        self.trials[first].deaths = 0
        return False

    def _follow(
        self, episode: Episode, deed: Deed, outcome: _Outcome, stirred: bool, own_reply: bool
    ) -> None:
        life, step, action = self.life, episode.step, parse(deed.command)
        before = self.this_life(*deed)
        if stirred and (outcome.opened or before is None or before.reply != first_line(episode.text)):
            life.changed[deed.room] = step
            if action.verb in ("push", "pull", "turn", "turn on", "type", "set"):
                life.operated = step
            elif action.verb in ("enter", "sit on", "stand on") and not outcome.room:
                life.boarded = step
        if (stirred and not (outcome.parted or outcome.gained)) or (
            own_reply and outcome.revealed and not outcome.room
        ):
            life.stirrings.append((deed, step))
        life.held.update(dict.fromkeys(outcome.gained, step))
        self._ever_held.update(outcome.gained)
        if outcome.parted:
            life.lightened = step
        if action.verb == "drop":
            life.given_up.update(outcome.parted)
            self._spare.update(outcome.parted)
        if outcome.rerouted:
            life.surprises[deed] += 1
        if action.direct == "all" and not outcome.gained:
            self.sweeps[outcome.revealed] += 1

    def _keep_line(self, episode: Episode, deed: Deed, outcome: _Outcome, points: int) -> None:
        """Remember what gained something, and the few actions before it that may have made it possible."""
        action, before = parse(deed.command), self.trials.get(deed)
        gained = action.verb != "inventory" and any(thing not in self._ever_held for thing in outcome.gained)
        unblocked = bool(before and before.verdict.failed and outcome.room)
        if points > 0 and outcome.room and direction_of(deed.command):
            self.deeds.setdefault(Deed(outcome.room, ""), episode.step)
        elif (points > 0 and action.verb not in ("inventory", "look", "verbose")) or gained:
            self.deeds.setdefault(deed, episode.step)
            self._hauls[deed] = [] if points > 0 else outcome.gained
        if points > 0:
            self.prized.update(outcome.gained)
            if action.indirect:
                self.rewarded[action] = None
                self.life.given_up.update(thing for thing in self.life.held if action.direct in thing)
        if points > 0 or gained or unblocked or (outcome.new_passage and outcome.room not in self.touched):
            nearby = [cause for cause in self.life.stirrings[-40:] if cause[0].room == deed.room]
            for cause, step in nearby[-3:] or (self.life.stirrings[-2:] if unblocked else []):
                self.deeds.setdefault(cause, step)

    def _read_hints(self, episode: Episode, room: str) -> None:
        action, text = parse(episode.command), episode.text
        if not (judge(text).understood or direction_of(episode.command)) or is_dark(text):
            return
        subject = action.direct if action.verb in ("examine", "read") and not episode.failed else ""
        for command, chance in hints.suggested(text, subject):
            self.suggestions[room][command] = max(chance, self.suggestions[room].get(command, 0.0))
        if action.verb != "attack":
            self.attackers[room].update(dict.fromkeys(hints.attackers(text)))
        if episode.step == 0 or ('"' in text and self._shapes.setdefault(text, "") == ""):
            self._shapes[text] = "read"
            self.topics.update(dict.fromkeys(hints.topics(text.partition("Release ")[0]), 1))
        if subject:
            self.codes.update(dict.fromkeys(hints.codes(text)))
        self.spells = hints.spells(text) | self.spells


def _form(action: Command) -> tuple[str, str, bool]:
    return action.verb, action.preposition, bool(action.direct)


def is_fatal(episode: Episode) -> bool:
    return episode.state == "lost" or tells_of_death(episode.text)


def family_of(memory: Memory, room: str, command: str, step: int) -> str:
    """The commands whose record says most about this one's chances, as things stood before `step`."""
    way = direction_of(command)
    if way is None:
        action = parse(command)
        return f"{action.verb} {action.preposition}" if action.direct != "all" else command
    notes = memory.notes
    hinted = [fact[2] for fact in notes.match(room, HINTS_AT) if notes.sources(fact)[0].step < step]
    if way in hinted:
        return _NAMED_EXIT
    group = "a cardinal" if way in CARDINALS else "a diagonal" if way in DIAGONALS else f"the {way}"
    return f"{group} exit" + (" beside named ones" if hinted else "")


_DIGESTS: WeakKeyDictionary[Memory, Experience] = WeakKeyDictionary()


def experience_of(memory: Memory) -> Experience:
    """The digest of a memory's episodes, brought up to date."""
    with memory.lock:
        experience = _DIGESTS.get(memory)
        if experience is None or not experience.describes(memory):
            experience = _DIGESTS[memory] = Experience()
        experience.catch_up(memory)
        return experience
