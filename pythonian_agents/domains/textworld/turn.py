"""One typed line and its reply: which command each part of the reply answers."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from pythonian_agents.domains.textworld.writer import TextWorldWriter
from pythonian_agents.english.commands import Command
from pythonian_agents.english.text import words_of
from pythonian_agents.world.names import partial
from pythonian_agents.world.outcomes import Refusal

_LAST_NOUN = ("parser", "it means")


class Turn:
    def __init__(self, writer: TextWorldWriter, commands: list[Command]) -> None:
        self.writer = writer
        self.command = Command()
        self.waiting = deque(commands)
        self.hints: list[str] = []
        """The names that the parser gave in brackets for the next command."""
        self.subject = ""
        """The name in front of the line, when one command handles several things."""
        self.refusal: Refusal | None = None
        self.achieved = False

    def advance(self, verbs: tuple[str, ...] = ()) -> None:
        """Go on to the next command that has one of these verbs, or any verb."""
        if self.command.direct not in ("", "it") and self.command.verb != "go":
            self.writer.notes.put(*_LAST_NOUN, self.command.direct)
        self.command = self._next(verbs)
        for hint in self.hints:
            self.command = self._with(hint.lower())
        self.hints = []
        last = self.writer.notes.value(*_LAST_NOUN) or ""
        self.command = Command(*(last if part in ("it", "them") else part for part in self.command))

    def handles_several(self) -> bool:
        return any(command.verb in ("take", "drop", "put") for command in (self.command, *self.waiting))

    def could_get(self, reply: Reply) -> bool:
        """Whether a line can be this reply. What is written on a note may look like any."""
        if (self.waiting[0] if self.waiting else self.command).verb != "examine":
            return True
        return "examine" in reply.verbs or (
            bool(self.waiting) and reply.refusal in ("question", "not here", "not understood")
        )

    def receive(self, reply: Reply, line: str, subject: str) -> None:
        """Take a line as this reply to the command that it fits."""
        if not self._goes_on(reply, line, several=bool(subject)):
            self.advance(reply.verbs)
        self.subject = subject
        self.refusal = self.refusal or reply.refusal
        self.achieved |= reply.refusal is None

    def _goes_on(self, reply: Reply, line: str, *, several: bool) -> bool:
        """Whether a line is a further answer to the same command."""
        if reply.verbs and self.command.verb not in reply.verbs:
            return False
        if several:
            return bool(self.subject)
        return "examine" in reply.verbs and self._is_about_the_noun(line)

    def noun(self) -> str | None:
        if self.subject:
            return self.writer.names.handled(self.subject)
        return self.writer.names.typed(self.command.direct)

    def second(self, among: list[str] | None = None) -> str | None:
        return self.writer.names.typed(self.command.indirect, among)

    def key(self) -> str | None:
        """The second noun, which the player holds even if no inventory has said so."""
        return self.second(self.writer.carried) or self.second()

    def _is_about_the_noun(self, line: str) -> bool:
        return bool(self.command.direct) and set(words_of(self.command.direct)) <= set(words_of(line))

    def _next(self, verbs: tuple[str, ...]) -> Command:
        def fits(command: Command) -> bool:
            return not verbs or command.verb in verbs

        if not any(map(fits, self.waiting)):
            return self.command if fits(self.command) else Command()
        while not fits(self.waiting[0]):
            self.waiting.popleft()
        return self.waiting.popleft()

    def _with(self, name: str) -> Command:
        """The command with a name that the parser gave in brackets."""
        noun = self.command.direct
        if not noun or partial(noun, name):
            return self.command._replace(direct=name)
        return self.command._replace(indirect=name)


Effect = Callable[[Turn, re.Match[str]], None]


@dataclass(frozen=True, slots=True)
class Reply:
    """One of the game's stock replies."""

    pattern: re.Pattern[str]
    verbs: tuple[str, ...]
    """The commands that can get it; none stands for any."""
    effect: Effect | None = None
    refusal: Refusal | None = None


class Replies(list[Reply]):
    def add(self, pattern: str, verbs: str = "", refusal: Refusal | None = None) -> None:
        self.append(Reply(re.compile(pattern), tuple(verbs.split()), None, refusal))

    def on(self, pattern: str, verbs: str = "", refusal: Refusal | None = None) -> Callable[[Effect], Effect]:
        def register(effect: Effect) -> Effect:
            self.append(Reply(re.compile(pattern), tuple(verbs.split()), effect, refusal))
            return effect

        return register
