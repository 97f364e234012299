"""Which commands may reach a game.

This refuses what can be told from the words alone. The emulator stops whatever else would save, restore
or quit, such as a game's own synonym.
"""

from __future__ import annotations

import re

from envs.interface import RESTART, CommandRefused

MAX_COMMAND_BYTES = 100
"""Frotz writes a longer line past the end of a story's input buffer."""

_CLAUSE_BREAK = re.compile(r"""[.,;:!?"]|\b(?:then|and)\b""")
_CORRECTIONS = ("oops", "o", "again", "g")
# Version 3 dictionaries keep six letters of a word, so those are all that count.
_META = {
    word[:6]
    for word in (
        *("quit", "q", "restart", "undo", "script", "unscript", "noscript", "transcript", "notranscript"),
        *("#record", "#unrecord", "#command", "#random"),
    )
}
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


def check(command: str) -> str:
    """The command as the game should get it. `restart` passes only by itself."""
    command = check_characters(command)
    lower = command.lower()
    if lower == RESTART:
        return RESTART
    for clause in _CLAUSE_BREAK.split(lower):
        words = clause.split()
        while words and words[0] in _CORRECTIONS:
            del words[0]
        if words and _debugs(words):
            raise CommandRefused(f"{command!r} is one of TextWorld's debugging commands")
        if words and _is_meta(words[0][:6], words[1:]):
            raise CommandRefused(f"{words[0]!r} acts on the emulator and not in the game")
    return command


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
    return verb in _META or (verb in _ALSO_ORDINARY and _OF_THE_GAME.issuperset(rest))


def _debugs(words: list[str]) -> bool:
    # `oops` mends one word of the command before, so no part of these may pass.
    return (
        words[0].startswith(("tw-", "print_", "restrict"))
        or (words[0] in ("enable", "disable") and len(words) == 1)
        or len(_STATE_OPTION.intersection(words)) > 1
    )
