"""The episodes, digested one by one. A resumed run comes to the same digest as an unbroken one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from envs.interface import RESTART
from memory.core import Memory
from memory.episodes import Episode
from memory.graph import Edit
from memory.relations import IS
from pythonian_agents.domains.fiction.reader import KEY_PRESS
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.english.commands import direction_of
from pythonian_agents.policies.ideas.experience.life import Life
from pythonian_agents.policies.ideas.experience.line import Deed, Line
from pythonian_agents.policies.ideas.experience.lore import Lore
from pythonian_agents.policies.ideas.experience.move import Move, is_fatal
from pythonian_agents.policies.ideas.experience.odds import NAMED_EXIT, Odds, exit_family, verb_family
from pythonian_agents.policies.ideas.experience.vocabulary import Vocabulary

ANYWHERE = "*"
"""In place of a room: a command's tries in all rooms together."""
_PASSING = re.compile(r"\b(?:first|closed|shut|locked|in the way|until|yet)\b")


@dataclass(slots=True)
class Trial:
    """The tries of one command in one place; the first three fields are of the last."""

    step: int = 0
    verdict: Verdict = Verdict.ANSWERED
    reply: str = ""
    count: int = 0
    """In the life of the last try."""
    stirred: bool = False
    survived: bool = False
    deaths: int = 0


class Experience:
    def __init__(self) -> None:
        self.trials: dict[tuple[str, str], Trial] = {}
        self.life, self.line = Life(), Line()
        self.vocabulary, self.odds, self.lore = Vocabulary(), Odds(), Lore()
        self.deaths: Counter[str] = Counter()
        self.surrenders = 0
        """Restarts that no death forced."""
        self.touched: dict[str, int] = {}
        """The last step that began or ended in each room."""
        self.map_revision = 0
        self._rearrangements = 0
        self._ever_taken: set[str] = set()
        self._obstacles: dict[str, Deed] = {}
        self._fatalities: dict[str, Deed] = {}
        self._last: Episode | None = None
        self._edits = 0
        self._last_edit: Edit | None = None

    @property
    def revision(self) -> Hashable:
        """Changes with all that bears on a room where the player is not."""
        learnt = self.vocabulary.revision, self.odds.revision, self.lore.revision
        return learnt, self.life.milestone, self._rearrangements

    def this_life(self, room: str, command: str) -> Trial | None:
        trial = self.trials.get((room, command))
        return trial if trial and trial.step > self.life.began else None

    def describes(self, memory: Memory) -> bool:
        """Whether all that was digested still stands, as it doesn't after a rewind."""
        last, edits = self._last, memory.beliefs.edits
        if last is not None and (last.step > memory.step or memory.episodes[last.step] is not last):
            return False
        return not self._edits or edits[self._edits - 1 : self._edits] == [self._last_edit]

    def catch_up(self, memory: Memory) -> None:
        for episode in memory.episodes.since(self._last.step + 1 if self._last else 0):
            points = episode.score - self._last.score if self._last else 0
            self._digest(memory, Move.of(episode, points, self._edits_up_to(memory, episode.step)))
            self._last = episode
        self._edits_up_to(memory, memory.step)

    def _edits_up_to(self, memory: Memory, step: int) -> list[Edit]:
        """The game's own among the edits not yet seen. A told fact may bear on anything."""
        edits, start = memory.beliefs.edits, self._edits
        while self._edits < len(edits) and edits[self._edits].source.step <= step:
            self._last_edit = edits[self._edits]
            self._edits += 1
        own = [edit for edit in edits[start : self._edits] if edit.source.origin == "game"]
        told = self._edits - start - len(own)
        self._rearrangements += told
        self.map_revision += told
        return own

    def _digest(self, memory: Memory, move: Move) -> None:
        if move.command == RESTART or self._last is None:
            self.surrenders += self._last is not None and not is_fatal(self._last)
            self.life = Life(move.step, move.step, move.step)
            self.line.end_life()
            self.map_revision += 1
        elif not memory.notes.holds(str(move.step), IS, KEY_PRESS):
            self._learn(memory, move)
        room = move.arrived or move.place
        self.life.rooms.add(room)
        self.touched[move.place] = self.touched[room] = move.step
        self._rearrangements += move.rearranged or move.rerouted
        self.map_revision += move.remapped
        if not is_fatal(move.episode):
            self.lore.learn(move)
        self.odds.revise(move.step)

    def _learn(self, memory: Memory, move: Move) -> None:
        key = move.place, move.command
        ever, lately = self.trials.get(key), self.this_life(*key)
        family = (
            exit_family(memory, move.place, move.way, move.step) if move.way else verb_family(move.command)
        )
        self._appraise(move, family)
        self.vocabulary.learn(move)
        if ever is None:
            self.odds.count(move, family)
        if lately is None:
            self.life.ventured = move.step
        if not is_fatal(move.episode):
            self.line.learn(move, unblocked=bool(ever and ever.verdict.failed and move.arrived))
            self.life.follow(move, repeated=bool(lately and lately.reply == move.reply))
        failures = move.verdict.failed or is_fatal(move.episode) or ever is None or ever.verdict.failed
        self.map_revision += failures and bool(move.way or move.arrived or (ever and ever.survived))
        self._record(move)

    def _appraise(self, move: Move, family: str) -> None:
        new_room = move.arrived is not None and move.arrived not in self.touched
        move.discovered = new_room or not self._ever_taken.issuperset(move.gained)
        self._ever_taken.update(move.gained)
        if move.way is None:
            answered = move.verdict is Verdict.ANSWERED
            move.own_reply = answered and not self.vocabulary.is_stock(move.reply, move.action.direct)
        elif move.verdict.failed and move.verdict is not Verdict.NO_WAY:
            # The same words for another direction, or in another room, just mean that there is no exit.
            first = self._obstacles.setdefault(move.reply, Deed(move.place, move.way))
            stock = first.room != move.place or (first.command != move.way and family != NAMED_EXIT)
            move.verdict = Verdict.NO_WAY if stock and not _PASSING.search(move.reply) else Verdict.REFUSED

    def _record(self, move: Move) -> None:
        fatal = is_fatal(move.episode)
        blamed = fatal and self._is_to_blame(move)
        self.deaths[move.place] += blamed
        for room in move.place, ANYWHERE:
            trial = self.trials.setdefault((room, move.command), Trial())
            trial.count = trial.count + 1 if trial.step > self.life.began else 1
            trial.step, trial.verdict, trial.reply = move.step, move.verdict, move.reply
            trial.stirred |= move.stirred or bool(move.gained)
            trial.survived |= not fatal and not move.verdict.failed
            trial.deaths += blamed

    def _is_to_blame(self, move: Move) -> bool:
        """A death that has come in the same words to another action in another room was a matter of time."""
        cause = move.episode.text.partition("**")[0].strip().rpartition("\n")[2]
        first = self._fatalities.setdefault(cause, Deed(move.place, move.command))
        if first.room == move.place or (move.way and direction_of(first.command)):
            return True
        self.trials[first].deaths = 0
        return False


_DIGESTS: WeakKeyDictionary[Memory, Experience] = WeakKeyDictionary()


def experience_of(memory: Memory) -> Experience:
    """The digest of a memory's episodes, brought up to date."""
    with memory.lock:
        experience = _DIGESTS.get(memory)
        if experience is None or not experience.describes(memory):
            experience = _DIGESTS[memory] = Experience()
        experience.catch_up(memory)
        return experience
