"""Which commands are to blame for the deaths and lost games of a run."""

from __future__ import annotations

from collections import Counter
from math import inf

from memory.core import Memory
from memory.episodes import Episode
from memory.graph import Edit
from memory.relations import IS
from pythonian_agents.domains.fiction.reader import KEY_PRESS
from pythonian_agents.english.commands import direction_of
from pythonian_agents.policies.ideas.experience.effect import RoomCommand, is_fatal
from pythonian_agents.policies.ideas.suggestions import attackers
from pythonian_agents.world.attempts import ANYWHERE, meaning
from pythonian_agents.world.digest import Digest


class Dangers(Digest):
    def __init__(self) -> None:
        self.deaths_in: Counter[str] = Counter()
        self.fights: set[str] = set()
        """The rooms where a creature did the killing, which takes luck."""
        self._counts: dict[tuple[str, str], list[tuple[int, int]]] = {}
        """Each step at which a command's number of deaths changed, with the new number."""
        self._typed: dict[tuple[str, str], RoomCommand] = {}
        self._first_suspects: dict[str, RoomCommand] = {}
        self._last_commands: Counter[tuple[str, str]] = Counter()

    def deaths(self, room: str, command: str, step: float = inf) -> int:
        counts = reversed(self._counts.get((room, meaning(command)), ()))
        return next((count for at, count in counts if at <= step), 0)

    def as_of(self, step: int) -> list[RoomCommand]:
        """Each dangerous command, as it was typed the first time that it killed."""
        return [typed for typed in self._typed.values() if typed.room and self.deaths(*typed, step)]

    def take_move(self, memory: Memory, episode: Episode, edits: list[Edit]) -> None:
        if not episode.step or not is_fatal(episode) or memory.notes.holds(str(episode.step), IS, KEY_PRESS):
            return
        room, command = suspect = RoomCommand(episode.place or "", episode.command)
        cause = episode.text.partition("**")[0].strip().rpartition("\n")[2]
        first = self._first_suspects.setdefault(cause, suspect)
        self._last_commands[room, meaning(command)] += 1
        # The same deed in the same room, twice, is no coincidence.
        is_again = self._last_commands[room, meaning(command)] > 1
        if is_again or first.room == room or (direction_of(command) and direction_of(first.command)):
            self.deaths_in[room] += 1
            self.fights.update([room] * bool(attackers(episode.text)))
            self._typed.setdefault((room, meaning(command)), suspect)
            for where in room, ANYWHERE:
                self._set(where, command, episode.step, self.deaths(where, command) + 1)
        else:
            # A death that comes in the same words to another action in another room was a matter of time.
            self._set(*first, episode.step, 0)

    def take_aside(self, edit: Edit) -> None:
        """Only moves kill."""

    def _set(self, room: str, command: str, step: int, count: int) -> None:
        self._counts.setdefault((room, meaning(command)), []).append((step, count))
