"""Which commands may reach a game, as far as their words tell. `story_guard` asks the story itself."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from envs.interface import RESTART, CommandRefused

MAX_COMMAND_BYTES = 100
"""Frotz writes a longer line past the end of a story's input buffer."""

_CLAUSE_BREAK = re.compile(r"""[.,;:!?"]|\b(?:then|and)\b""")
_CORRECTIONS = ("oops", "o", "again", "g")
# Version 3 dictionaries keep six letters of a word, so those are all that count.
_NEVER_A_MOVE = ("unscri", "noscri", "notran", "#recor", "#unrec", "#comma", "#rando", "tw-", "print_")
_META = {"quit", "q", "restar", "undo", "script", "transc"}
_ALSO_ORDINARY = {"save", "restor", "record", "replay"}
"""Meta commands when they stand alone or speak of the game; a story may have its own use for them."""
_OF_THE_GAME = {
    "game",
    "story",
    "the",
    "my",
    "a",
    "this",
    "saved",
    "on",
    "off",
    "file",
    "position",
    "progress",
}
_STATE_OPTION = {"enable", "disable", "print", "state", "option"}


class Suspect(NamedTuple):
    """A clause that in most games is meant for the emulator or a debugger."""

    word: str
    reason: str
    stands_alone: bool = False
    """Nothing follows the word but such as `the game`."""

    @property
    def may_be_a_move(self) -> bool:
        return not self.word.startswith(_NEVER_A_MOVE)


def check(command: str) -> str:
    """The command as a game with no use of its own for such words should get it. `restart` passes alone."""
    command = check_characters(command)
    if command.lower() == RESTART:
        return RESTART
    for suspect in suspects(command):
        raise CommandRefused(suspect.reason)
    return command


def suspects(command: str) -> Iterator[Suspect]:
    for clause in _CLAUSE_BREAK.split(command.lower()):
        words = clause.split()
        while words and words[0] in _CORRECTIONS:
            del words[0]
        if words and _debugs(words):
            yield Suspect(words[0], f"{command!r} is one of TextWorld's debugging commands")
        elif words and _is_meta(words[0][:6], words[1:]):
            reason = f"{words[0]!r} acts on the emulator and not in the game"
            yield Suspect(words[0], reason, _OF_THE_GAME.issuperset(words[1:]))


def check_characters(command: str) -> str:
    if len(command) > 10 * MAX_COMMAND_BYTES or len(_utf8(command.strip(" "))) > MAX_COMMAND_BYTES:
        raise CommandRefused(f"a command may have at most {MAX_COMMAND_BYTES} bytes")
    if "\\" in command:
        raise CommandRefused("a command may have no backslash")
    if not command.isprintable():
        raise CommandRefused("a command must be one line with no control characters")
    return command.strip()


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")


def _is_meta(verb: str, rest: list[str]) -> bool:
    return (
        verb in _META or verb in _NEVER_A_MOVE or (verb in _ALSO_ORDINARY and _OF_THE_GAME.issuperset(rest))
    )


def _debugs(words: list[str]) -> bool:
    # `oops` mends one word of the command before, so no part of these may pass.
    return (
        words[0].startswith(("tw-", "print_", "restrict"))
        or (words[0] in ("enable", "disable") and len(words) == 1)
        or len(_STATE_OPTION.intersection(words)) > 1
    )
