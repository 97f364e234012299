"""One typed line and its reply: which command each part of the reply answers."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from pythonian_agents.domains.textworld.commands import Command, refers_to
from pythonian_agents.domains.textworld.world import World
from pythonian_agents.world.outcomes import Refusal

_LAST_NOUN = ("parser", "it means")


class Turn:
    def __init__(self, world: World, commands: list[Command]) -> None:
        self.world = world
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
        if self.command.noun and self.command.noun != "it" and self.command.verb != "go":
            self.world.notes.put(*_LAST_NOUN, self.command.noun)
        if any(not verbs or command.verb in verbs for command in self.waiting):
            self.command = self.waiting.popleft()
            while verbs and self.command.verb not in verbs:
                self.command = self.waiting.popleft()
        elif verbs and self.command.verb not in verbs:
            self.command = Command()
        last = self.world.notes.value(*_LAST_NOUN) or ""
        for hint in self.hints:
            self.command = self._with(hint.lower())
        self.hints = []
        if self.command.noun in ("it", "them"):
            self.command = replace(self.command, noun=last)
        if self.command.second in ("it", "them"):
            self.command = replace(self.command, second=last)

    def handles_several(self) -> bool:
        return any(command.verb in ("take", "drop", "put") for command in (self.command, *self.waiting))

    def could_get(self, reply: Reply) -> bool:
        """Whether a line can be this reply. What is written on a note may look like any."""
        if (self.waiting[0] if self.waiting else self.command).verb != "examine":
            return True
        return "examine" in reply.verbs or (
            bool(self.waiting) and reply.refusal in ("question", "not here", "not understood")
        )

    def goes_on(self, reply: Reply, line: str, *, several: bool) -> bool:
        """Whether a line is a further answer to the same command."""
        if reply.verbs and self.command.verb not in reply.verbs:
            return False
        if several:
            return bool(self.subject)
        return "examine" in reply.verbs and refers_to(self.command.noun, line.rstrip("."))

    def noun(self) -> str | None:
        if self.subject:
            return self.world.names.handled(self.subject)
        return self.world.names.typed(self.command.noun)

    def second(self, among: list[str] | None = None) -> str | None:
        return self.world.names.typed(self.command.second, among)

    def key(self) -> str | None:
        """The second noun, which the player holds even if no inventory has said so."""
        return self.second(self.world.carried) or self.second()

    def _with(self, name: str) -> Command:
        noun = self.command.noun
        if not noun or (refers_to(noun, name) and not (noun == name and not self.command.second)):
            return replace(self.command, noun=name)
        return self.command if noun == name else replace(self.command, second=name)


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
