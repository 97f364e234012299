"""The one record of what was tried, where, what failed and why."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from math import inf
from typing import NamedTuple

from envs.interface import RESTART
from memory.core import Memory
from memory.episodes import Episode
from memory.graph import Edit
from memory.index import Triplet
from pythonian_agents.english.commands import direction_of
from pythonian_agents.english.text import ARTICLES, words_of
from pythonian_agents.world.digest import Digest
from pythonian_agents.world.outcomes import Refusal, refusal_at, was_callers

ANYWHERE = "*"
"""In place of a room: all rooms together."""


class Attempt(NamedTuple):
    episode: Episode
    refusal: Refusal | None

    @property
    def step(self) -> int:
        return self.episode.step

    @property
    def room(self) -> str | None:
        return self.episode.place


def spelling(command: str) -> str:
    """The form under which a command is recorded."""
    return " ".join(command.lower().split())


@lru_cache(maxsize=16_384)
def meaning(command: str) -> str:
    """One form for "Go North", "north" and "n", and for "take the lamp" and "take lamp"."""
    return direction_of(command) or " ".join(word for word in words_of(command) if word not in ARTICLES)


class Attempts(Digest):
    """Get it with `Attempts.of(memory)`. Lists are oldest first."""

    def __init__(self) -> None:
        self.life_began = 0
        self.last_news = 0
        """The last step at which a fact was believed for the first time, or a caller moved or spoke."""
        self.best_score = -inf
        self.accepted: dict[str, Attempt] = {}
        """The first time in this life that each command worked."""
        self.refused: dict[str, list[Attempt]] = {}
        """In this life."""
        self.refused_in: set[str | None] = set()
        self.fatal: set[tuple[str | None, str]] = set()
        """Each room and command that has lost the game."""
        self.told: list[Edit] = []
        """What callers have told and untold."""
        self.replies: dict[str, int] = {}
        """Each text of this life that was no refusal, and its last step."""
        self.by_room: dict[str, dict[str, list[Attempt]]] = {}
        """In all lives, by the command's meaning. An unknown room has the empty name."""
        self._by_command: dict[str, list[Attempt]] = {}
        self._first_words: set[str] = set()
        self._since_news: list[Attempt] = []
        self._ever_believed: set[Triplet] = set()

    def ever(self, command: str, room: str | None = None) -> list[Attempt]:
        """A command's tries in all lives, in one room or anywhere."""
        tries = self._by_command.get(spelling(command), [])
        return tries if room is None else [attempt for attempt in tries if attempt.room == room]

    def this_life(self, command: str, room: str | None = None) -> list[Attempt]:
        return [attempt for attempt in self.ever(command, room) if attempt.step > self.life_began]

    def refusals(self, command: str, room: str | None = None) -> list[Attempt]:
        """In this life."""
        return [each for each in self.refused.get(spelling(command), ()) if room in (None, each.room)]

    def has_accepted(self, first_word: str) -> bool:
        """Whether any command that begins so has ever worked."""
        return first_word.lower() in self._first_words

    def last_accepted(self, command: str, step: int) -> int | None:
        """The last step of this life, up to `step`, at which a command worked."""
        steps = (each.step for each in reversed(self.ever(command)) if not each.refusal)
        return next((at for at in steps if self.life_began < at <= step), None)

    def still_failed(self, room: str, command: str, step: int) -> bool:
        """Whether the game refused a command's last try in a room up to `step`, however it was spelt."""
        tries = reversed(self.by_room.get(room, {}).get(meaning(command), ()))
        return next((bool(each.refusal) for each in tries if each.step <= step), False)

    def repeated(self, times: int, since: int = 0) -> set[tuple[str | None, str]]:
        """Each (room, command) that was given this often after `since`, with no news in between."""
        moves = (each for each in self._since_news if each.step > since)
        counts = Counter((each.room, each.episode.command) for each in moves)
        return {move for move, count in counts.items() if count >= times}

    def take_move(self, memory: Memory, episode: Episode, edits: list[Edit]) -> None:
        command, known = spelling(episode.command), len(self._ever_believed)
        self.best_score = max(self.best_score, episode.score)
        self._ever_believed.update(fact for kind, fact, _ in edits if kind == "add")
        if episode.step == 0 or command == RESTART:
            self.life_began, self.accepted, self.refused = episode.step, {}, {}
            self.refused_in, self.replies = set(), {episode.text: episode.step}
            self._hear_news(episode.step)
            return
        attempt = Attempt(
            episode, refusal_at(memory, episode.step) or "impossible" if episode.failed else None
        )
        self._record(self._answered(episode) or command, attempt)
        if len(self._ever_believed) > known or was_callers(memory, episode.step):
            self._hear_news(episode.step)
        else:
            self._since_news.append(attempt)

    def _answered(self, episode: Episode) -> str | None:
        """A number that answers the game's question completes the command that drew it."""
        for command, refusals in self.refused.items() if episode.command.isdigit() else ():
            if [(each.step, each.refusal) for each in refusals[-1:]] == [(episode.step - 1, "question")]:
                self.refused[command] = refusals[:-1]
                if not self.refused[command]:
                    del self.refused[command]
                return command
        return None

    def _record(self, command: str, attempt: Attempt) -> None:
        self._by_command.setdefault(command, []).append(attempt)
        for room in attempt.room or "", ANYWHERE:
            self.by_room.setdefault(room, {}).setdefault(meaning(command), []).append(attempt)
        if attempt.episode.state == "lost":
            self.fatal.add((attempt.room, command))
        if attempt.refusal:
            self.refused.setdefault(command, []).append(attempt)
            self.refused_in.add(attempt.room)
        else:
            self.accepted.setdefault(command, attempt)
            self._first_words.add(command.partition(" ")[0])
            self.replies[attempt.episode.text] = attempt.step

    def take_aside(self, edit: Edit) -> None:
        is_new = edit.kind == "add" and edit.fact not in self._ever_believed
        self._ever_believed.add(edit.fact)
        if edit.source.origin == "told":
            self.told.append(edit)
        if is_new or edit.source.origin == "told":
            self._hear_news(edit.source.step)

    def _hear_news(self, step: int) -> None:
        self.last_news, self._since_news = step, []
