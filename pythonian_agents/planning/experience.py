"""What the episodes of this life teach: which commands worked, which were refused, and why."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from envs.interface import RESTART
from memory.core import Memory
from memory.episodes import Episode
from memory.relations import IS
from pythonian_agents.planning.standard import STATE_AFTER
from pythonian_agents.world.names import meant
from pythonian_agents.world.outcomes import refusal_at

_READING = re.compile(r"(?:read|examine|x|look at|check|inspect) (?:the )?(.+)")
_WRONG_ROOM = re.compile(r"can only .+ in the ([^.!\n]+)", re.I)
_CHANGE = re.compile(r"(open|close|lock|unlock) (.+?)(?: with .+)?")


class Reading(NamedTuple):
    thing: str
    episode: Episode


class Experience:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._last: Episode | None = None
        self._begin(0)

    def _begin(self, step: int) -> None:
        self.born = step
        """The step at which this life began."""
        self.successes: dict[str, int] = {}
        """The step at which each command, in lower case, first worked."""
        self._refusals: dict[str, list[Episode]] = {}
        self._mentions: dict[str, tuple[int, dict[str | None, None]]] = {}
        self.refused_in: set[str | None] = set()
        self.readings: dict[str, Reading] = {}
        self.unknown_verbs: set[str] = set()
        self.already: dict[tuple[str, str], int] = {}
        """The step at which the game said that a thing was in a state already."""
        self.rooms_for: dict[str, str] = {}
        """The room that the game says a command belongs in."""

    def update(self) -> None:
        episodes, last = self._memory.episodes, self._last
        if last and (last.step >= len(episodes) or episodes[last.step] != last):
            last = None
        for episode in episodes.since(last.step + 1 if last else 0):
            self._learn(episode)
            self._last = episode

    def refusals_of(self, command: str) -> list[Episode]:
        return self._refusals.get(command.lower(), [])

    def rooms_mentioning(self, word: str) -> list[str]:
        """The rooms in which the game has used a word, other than to refuse a command."""
        memory = self._memory
        read, rooms = self._mentions.get(word, (self.born, {}))
        for episode in memory.episodes.since(read):
            if not episode.failed and re.search(rf"\b{re.escape(word)}\b", episode.text, re.I):
                is_last = episode.step == memory.step
                rooms[memory.location if is_last else memory.episodes[episode.step + 1].place] = None
        self._mentions[word] = memory.step + 1, rooms
        return list(filter(None, rooms))

    def changed_since(self, step: int, things: Iterable[str]) -> bool:
        """Whether the state of any of these things has changed after that step."""
        beliefs = self._memory.beliefs
        spans = (beliefs.spans(fact)[-1] for thing in things for fact in beliefs.ever(thing, IS))
        return any((span.until or span.since) > step for span in spans)

    def _learn(self, episode: Episode) -> None:
        command = " ".join(episode.command.lower().split())
        if episode.step == 0 or command == RESTART:
            self._begin(episode.step)
        elif episode.failed:
            self._learn_refusal(command, episode)
        else:
            self.successes.setdefault(command, episode.step)
            if read := _READING.fullmatch(command):
                thing = meant(self._memory, read[1], loose=True)
                self.readings.setdefault(thing, Reading(thing, episode))

    def _learn_refusal(self, command: str, episode: Episode) -> None:
        why = refusal_at(self._memory, episode.step)
        if why == "hands full":
            return
        self._refusals.setdefault(command, []).append(episode)
        self.refused_in.add(episode.place)
        if why == "not understood" and "not a verb" in episode.text:
            self.unknown_verbs.add(command.partition(" ")[0])
        elif room := _WRONG_ROOM.search(episode.text):
            self.rooms_for[command] = room[1].lower()
        elif why == "already so" and (change := _CHANGE.fullmatch(command)):
            self.already[change[2], STATE_AFTER[change[1]]] = episode.step
