"""What the explorer makes of the run's attempts in a human-written game."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple, Self

from envs.interface import RESTART
from memory.core import Memory
from memory.episodes import Episode
from memory.graph import Edit
from memory.relations import IS
from pythonian_agents.domains.fiction.reader import KEY_PRESS
from pythonian_agents.domains.fiction.replies import Verdict, is_stock_refusal
from pythonian_agents.domains.fiction.survey import HINTS_AT
from pythonian_agents.english.commands import WAYS, parse
from pythonian_agents.policies.ideas.experience.best_life import BestLife
from pythonian_agents.policies.ideas.experience.dangers import Dangers
from pythonian_agents.policies.ideas.experience.effect import PASSIVE, Effect, RoomCommand, is_fatal
from pythonian_agents.policies.ideas.experience.life import Life
from pythonian_agents.policies.ideas.experience.odds import Odds
from pythonian_agents.policies.ideas.experience.replay_plan import ReplayPlan
from pythonian_agents.policies.ideas.experience.restraint import Restraint
from pythonian_agents.policies.ideas.experience.text_clues import TextClues, frame_of
from pythonian_agents.policies.ideas.experience.vocabulary import Vocabulary
from pythonian_agents.policies.ideas.fitted import Features
from pythonian_agents.world.attempts import ANYWHERE, Attempt, Attempts, meaning
from pythonian_agents.world.digest import Digest

_LEAST_NEW = 0.4
"""A life that dies with a smaller share of first tries was mostly a repeat of the one before."""
_TELLING = 25
"""Replies that begin with the same letters, this many, differ only in what else happened that turn."""
_TEMPORARY = re.compile(r"\b(?:first|closed|shut|locked|in the way|until|yet)\b")


class Trial(NamedTuple):
    """A summary of one command's attempts in one place; the first three fields are of the last."""

    step: int
    verdict: Verdict
    reply: str
    tries: int
    """In the life of the last try."""
    repeats: int
    """How many tries before the last got the same reply. Earlier lives count unless it has paid."""
    lives: int
    had_effect: bool
    paid: bool
    moved: bool
    survived: bool


class Appraisal(NamedTuple):
    sayable: str
    """The part of a command that parses: all, all but its tool, or none."""
    record: Features
    meaning: str
    frame: str


class Appraisals(dict[str, Appraisal]):
    def __init__(self, vocabulary: Vocabulary, odds: Odds) -> None:
        self._vocabulary, self._odds = vocabulary, odds
        self.revision = vocabulary.revision, odds.revision

    def __missing__(self, command: str) -> Appraisal:
        sayable = next(filter(self._vocabulary.can_say, (command, command.partition(" with ")[0])), "")
        record = () if command in WAYS else self._odds.record_of(command)
        self[command] = Appraisal(sayable, record, meaning(command), frame_of(parse(command)))
        return self[command]


class Experience(Digest):
    def __init__(self) -> None:
        self.life, self.replay, self.best_life = Life(), ReplayPlan(), BestLife()
        self.vocabulary, self.odds, self.clues = Vocabulary(), Odds(), TextClues()
        self.dangers, self._attempts, self.restraint = Dangers(), Attempts(), Restraint()
        self._appraisals = Appraisals(self.vocabulary, self.odds)
        self.voluntary_restarts = 0
        self.touched: dict[str, int] = {}
        """The last step that began or ended in each room."""
        self.map_revision = self._rearrangements = 0
        self.effects: dict[int, Effect] = {}
        self.ignored: set[int] = set()
        """The steps that a restraint swallowed, and that now count as no tries."""
        self._summaries: dict[tuple[str, str], Trial | None] = {}
        self.spent: defaultdict[str, set[str]] = defaultdict(set)
        """By room, the commands that only a change there could make worth another try."""
        self.leads: defaultdict[str, dict[str, Effect]] = defaultdict(dict)
        """By room, the last try of each command that the author has provided for, and that gained nothing."""
        self._good_again: list[RoomCommand] = []
        self._ever_taken: set[str] = set()
        self._obstacles: dict[str, RoomCommand] = {}

    @classmethod
    def of(cls, memory: Memory) -> Self:
        with memory.lock:
            experience = super().of(memory)
            experience.dangers, experience._attempts = Dangers.of(memory), Attempts.of(memory)
            return experience

    @property
    def revision(self) -> Hashable:
        """Changes with all that bears on a room where the player is not."""
        learnt: tuple[int, ...] = self.vocabulary.revision, self.odds.revision, self.clues.revision
        learnt += (len(self.vocabulary.verbs_with_stock_replies), bool(self.life.overloaded))
        return learnt, self.life.milestone, self._rearrangements

    def trial(self, room: str, command: str) -> Trial | None:
        attempts = self.attempts_in(room).get(command := meaning(command))
        if attempts and (room, command) not in self._summaries:
            # A key press has no effect on record, and nor has a step that is yet to be taken in.
            steps = (each.step for each in attempts if each.step not in self.ignored)
            effects = [self.effects[step] for step in steps if step in self.effects]
            self._summaries[room, command] = _summary(effects) if effects else None
        return self._summaries[room, command] if attempts else None

    def appraisals(self) -> Appraisals:
        if self._appraisals.revision != (self.vocabulary.revision, self.odds.revision):
            self._appraisals = Appraisals(self.vocabulary, self.odds)
        return self._appraisals

    def attempts_in(self, room: str) -> Mapping[str, list[Attempt]]:
        return self._attempts.by_room.get(room, {})

    def this_life(self, room: str, command: str) -> Trial | None:
        trial = self.trial(room, command)
        return trial if trial and trial.step > self.life.began else None

    def take_aside(self, edit: Edit) -> None:
        """A told fact may bear on anything."""
        self._rearrangements += 1
        self.map_revision += 1

    def take_move(self, memory: Memory, episode: Episode, edits: list[Edit]) -> None:
        before, self._attempts = self._episode, Attempts.of(memory)
        move = Effect.of(episode, episode.score - before.score if before else 0, self.life.began, edits)
        if move.command == RESTART or before is None:
            has_died = before is not None and is_fatal(before)
            self.voluntary_restarts += before is not None and not has_died
            self._begin_life(move.step, has_died=has_died)
        elif not memory.notes.holds(str(move.step), IS, KEY_PRESS):
            self._learn(memory, move)
            self._forget(self.restraint.follow(move))
        room = move.arrived or move.place
        self.life.rooms.add(room)
        self.life.first_room = self.life.first_room or move.arrived or ""
        self.touched[move.place] = self.touched[room] = move.step
        self._rearrangements += move.far_reaching or move.rerouted
        self.map_revision += move.remapped
        if not move.fatal:
            self.clues.learn(move)
        self.odds.revise(move.step)

    def _begin_life(self, step: int, *, has_died: bool) -> None:
        if not self.life.first_tries:
            self.spent.clear()
        if has_died and self.life.first_tries < _LEAST_NEW * (step - self.life.began):
            self.replay.shorten(self.effects.get(step - 1))
        for room, command in self._good_again:
            self.spent[room].discard(command)
        self.restraint.end()
        self.best_life.begin_life(first_tries=self.life.first_tries, fell_short=self.replay.fell_short)
        self.life = Life(step, step, step)
        self.replay.begin_life()
        self.map_revision += 1

    def _learn(self, memory: Memory, move: Effect) -> None:
        ever, lately = self.trial(move.place, move.command), self.this_life(move.place, move.command)
        self._appraise(memory, move)
        if not self.restraint.swallows(move):
            self.vocabulary.learn(move)
        if ever is None and not self.restraint.swallows(move):
            self.odds.count(move, was_named=_was_named(memory, move))
            self._appraisals.pop(move.command, None)
            self.life.first_tries += 1
        if lately is None:
            self.life.last_new_try = move.step
        self._record(move)
        self.best_life.follow(move)
        if not move.fatal:
            now = self.trial(move.place, move.command)
            self.replay.learn(move, unblocked=bool(ever and ever.verdict.failed and move.arrived))
            self.life.follow(move, repeated=bool(lately and now and now.repeats))
        self._renew(noun for noun, step in self.life.prepared.items() if step == move.step)
        self.map_revision += _may_change_routes(move, ever)
        self.map_revision += self.life.turned_back(move, is_known=lately is not None)

    def _renew(self, nouns: Iterable[str]) -> None:
        for noun in nouns:
            for commands in self.spent.values():
                commands -= {command for command in commands if f" {noun}" in command}

    def _forget(self, ignored: list[Effect]) -> None:
        for move in ignored:
            self.ignored.add(move.step)
            self.leads[move.place].pop(move.command, None)
            self.vocabulary.forget(move)
            self.clues.swept.discard(move.place)
            for room in move.place, ANYWHERE:
                self._summaries.pop((room, meaning(move.command)), None)
                self.spent[room].discard(move.command)
        self._rearrangements += bool(ignored)
        self.map_revision += bool(ignored)

    def _record(self, move: Effect) -> None:
        self.effects[move.step] = move
        if move.is_a_lead:
            self.leads[move.place][move.command] = move
        elif not move.lacked_the_noun:
            self.leads[move.place].pop(move.command, None)
        is_read = move.action.verb == "examine" and move.own_reply and self.clues.examining_reads
        for room in move.place, ANYWHERE:
            self._summaries.pop((room, meaning(move.command)), None)
            self.spent[room].update([f"read {move.action.direct}"] * is_read)
            self.spent[room].update(f"take {noun}" for noun in move.immovables if room != ANYWHERE)
            if not move.lacked_the_noun:
                self.spent[room].add(move.command)
            if move.had_effect or move.gained or move.fatal or move.verdict is Verdict.TOO_DARK:
                self._good_again.append(RoomCommand(room, move.command))

    def _appraise(self, memory: Memory, move: Effect) -> None:
        new_room = move.arrived is not None and move.arrived not in self.touched
        move.discovered = new_room or not (move.episode.failed or self._ever_taken.issuperset(move.gained))
        self._ever_taken.update(move.gained)
        move.fetched = not move.episode.failed and any(each not in self.life.taken for each in move.gained)
        move.news = "" if move.afterword in self.life.heard else move.afterword
        is_single = move.way is None and move.action.direct != "all"
        if is_single and move.verdict in (Verdict.ANSWERED, Verdict.REFUSED):
            self._appraise_reply(move)
        elif move.way and move.verdict.failed and move.verdict is not Verdict.NO_WAY:
            move.verdict = Verdict.NO_WAY if self._means_no_exit(memory, move) else Verdict.REFUSED

    def _appraise_reply(self, move: Effect) -> None:
        """A reply that a second noun gets was stock the first time too."""
        first = self.vocabulary.first_with_reply(move)
        move.own_words = first is move or (first.room_command == move.room_command and first.own_words)
        move.own_words &= not is_stock_refusal(move.reply)
        is_same_verb = first.action.verb == move.action.verb and first.action.verb not in PASSIVE
        if is_same_verb and first.action != move.action and first.own_words and not first.rearranged:
            first.own_words = False
            self._rearrangements += 1
            for room in first.place, ANYWHERE:
                self._summaries.pop((room, meaning(first.command)), None)

    def _means_no_exit(self, memory: Memory, move: Effect) -> bool:
        """The same words for another direction, or in another room, tell of no obstacle."""
        first = self._obstacles.setdefault(move.reply, RoomCommand(move.place, move.command))
        stock = first.room != move.place or (first.command != move.way and not _was_named(memory, move))
        return stock and not _TEMPORARY.search(move.reply)


def _was_named(memory: Memory, move: Effect) -> bool:
    hints = memory.notes.match(move.place, HINTS_AT, move.way) if move.way else []
    return bool(hints) and memory.notes.sources(hints[0])[0].step < move.step


def _summary(effects: list[Effect]) -> Trial:
    last = effects[-1]
    lately = [each for each in effects if each.life_began == last.life_began]
    paid = any(each.paid for each in effects)
    replies = [each.reply[:_TELLING] for each in (lately if paid else effects)]
    repeats = replies.count(replies[-1]) - 1
    had_effect = any(each.had_effect or each.gained for each in effects)
    survived = any(not each.verdict.failed and not each.fatal for each in effects)
    counts = len(lately), repeats, len({each.life_began for each in effects})
    return Trial(last.step, last.verdict, last.reply, *counts, had_effect, paid, bool(last.arrived), survived)


def _may_change_routes(move: Effect, before: Trial | None) -> bool:
    went_as_ever = before and before.moved and move.arrived and not move.fatal
    return not went_as_ever and bool(move.way or move.arrived or (before and before.survived))
