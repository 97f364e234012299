"""Which commands may reach one story, by what they do in it."""

from __future__ import annotations

from functools import cached_property

from envs import guard
from envs.inspection import Story
from envs.interface import CommandRefused
from envs.zmachine import ZMachine

_PRINT_STATE = bytes.fromhex("56ee4f25db19")
"""TextWorld's `print_state`, as a dictionary spells it."""
_QUESTIONS_AT_MOST = 4
_FAILED_FILE = "Cannot open file"
"""What Frotz prints when a transcript, a recording or a replay can't have its file."""


def is_by_textworld(story: bytes) -> bool:
    return _PRINT_STATE in story


class StoryGuard:
    """A command that reads like one for the emulator is tried on a copy, and passes if it is a move."""

    def __init__(self, copy: ZMachine) -> None:
        self._copy = copy
        self._by_textworld = is_by_textworld(copy.story)

    def check(self, command: str, game: ZMachine) -> None:
        """Raises CommandRefused."""
        suspects = list(guard.suspects(command))
        # A menu's Q is a key like any other.
        if not suspects or (game.frotz.awaits_key and len(command) == 1):
            return
        has_own_verbs = not (self._by_textworld or game.frotz.awaits_key)
        for suspect in suspects:
            if not (has_own_verbs and suspect.may_be_a_move and self._knows(suspect.word)):
                raise CommandRefused(suspect.reason)
            if suspect.stands_alone and self._reaches_the_emulator(game, suspect.word):
                raise CommandRefused(suspect.reason)
        if self._reaches_the_emulator(game, command):
            raise CommandRefused(suspects[0].reason)

    def _reaches_the_emulator(self, game: ZMachine, command: str) -> bool:
        """On the copy, saying yes to whatever the command asks."""
        self._copy.set_state(game.get_state())
        frotz = self._copy.frotz
        if command == "undo":
            frotz.send("wait")  # Inform won't undo before the first move.
        prompt = frotz.prompt.calls()
        for line in command, *["yes"] * _QUESTIONS_AT_MOST:
            output = frotz.send(line[:1] if frotz.awaits_key else line)
            if frotz.interruption or _FAILED_FILE in output:
                return frotz.interruption != "error"
            if frotz.prompt.calls() == prompt:
                break
        return False

    def _knows(self, word: str) -> bool:
        return self._tables.stem(word) in self._words

    @cached_property
    def _tables(self) -> Story:
        return Story(self._copy.story)

    @cached_property
    def _words(self) -> set[str]:
        return {word.text for word in self._tables.dictionary.values()}
