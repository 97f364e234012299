"""TextWorld's text, line by line, as changes of belief."""

from __future__ import annotations

import re
from collections import deque

from envs.interface import RESTART, Observation
from memory import atlas
from memory.core import Memory
from memory.relations import CARRIES, CLOSED, DIRECTIONS, LOCKED, OPEN, PLAYER
from pythonian_agents.domains.textworld.commands import ACTIONS, PARSER, answered, commands_in
from pythonian_agents.domains.textworld.descriptions import parse_description
from pythonian_agents.domains.textworld.inventory import CARRYING, read_inventory
from pythonian_agents.domains.textworld.phrases import NAME, sentences
from pythonian_agents.domains.textworld.refusals import ASKED, OFFERED, REFUSALS
from pythonian_agents.domains.textworld.results import RESULTS
from pythonian_agents.domains.textworld.turn import Reply, Turn
from pythonian_agents.domains.textworld.writer import TextWorldWriter
from pythonian_agents.english.commands import Command
from pythonian_agents.english.text import without_article
from pythonian_agents.world.marks import EXAMINED, INGREDIENT
from pythonian_agents.world.outcomes import Refusal

# A banner in the same frame greets or exclaims.
_HEADING = re.compile(r"-= (?!Welcome to )(?P<room>.{1,200})(?<!!) =-(?: \(.{1,100}\))?")
_ASIDE = re.compile(r"Your score (?:has just|changed)|\*\*\* |You scored |Would you like to RESTART")
_BRACKETS = re.compile(rf"\((?P<taking>first taking )?(?P<names>{NAME}{NAME})\)")
_PREPOSITION = re.compile(r"(?:^| )(?:with|from|in|into|on) (?=the )|^with ")
_ONE_OF_SEVERAL = re.compile(rf"(?P<subject>{NAME}): (?P<reply>[A-Z(].*)")
_COOKERY = re.compile(r"\b(?:cook|recipe|meal\b|ingredient)", re.IGNORECASE)
_LOOKS_SO = {
    # The basic theme's grammar has these two the wrong way round.
    "It's a container. It is locked.": CLOSED,
    "It's a door. It is locked.": CLOSED,
    "It's a container. It is closed.": LOCKED,
    "It's a door. It is closed.": LOCKED,
    "It is open.": OPEN,
    "You can see inside it.": OPEN,
    "It is closed.": CLOSED,
    "the lid's in your way.": CLOSED,
    "It is locked.": LOCKED,
    "There is a lock on it": LOCKED,
}
_REPLIES = (*RESULTS, *REFUSALS)


def is_heading(line: str) -> bool:
    return bool(_HEADING.fullmatch(_tidy(line)))


class TextWorldReader:
    def __init__(self, memory: Memory) -> None:
        self._memory, self._writer = memory, TextWorldWriter(memory)

    def read(self, command: str, seen: Observation) -> Refusal | None:
        lines = deque(seen.text.splitlines())
        if command in ("", RESTART) and (command or not self._memory.episodes):
            self._begin(lines)
            command = ""
        self._writer.recover_position()
        turn = Turn(self._writer, self._commands(command))
        while lines:
            if line := _tidy(lines.popleft()):
                self._read_line(turn, line, lines)
        turn.advance()
        return None if turn.achieved else turn.refusal

    def _begin(self, lines: deque[str]) -> None:
        """Skip the banner and the objective, whose sentences aren't reports."""
        self._writer.restart()
        while lines and not is_heading(lines[0]):
            if _COOKERY.search(lines.popleft()):
                self._writer.names.notice_cookery()

    def _commands(self, line: str) -> list[Command]:
        notes, commands = self._memory.notes, list(commands_in(line))
        asked, offered = commands_in(notes.value(*ASKED) or ""), notes.objects(*OFFERED)
        if asked and commands and not PARSER.knows(commands[0]):
            commands[0] = answered(asked[0], str(commands[0]), offered)
        notes.retract(*ASKED)
        notes.retract(*OFFERED)
        for at, command in enumerate(commands):
            if command.verb == "again":
                commands[at] = commands[at - 1] if at else self._previous()
        return commands

    def _previous(self) -> Command:
        for step in range(len(self._memory.episodes) - 1, 0, -1):
            if said := [c for c in commands_in(self._memory.episodes[step].command) if c.verb != "again"]:
                return said[-1]
        return Command()

    def _read_line(self, turn: Turn, line: str, rest: deque[str]) -> None:
        if heading := _HEADING.fullmatch(line):
            self._read_room(turn, heading["room"], rest)
        elif carrying := CARRYING.fullmatch(line):
            turn.advance(("inventory",))
            turn.achieved = True
            is_a_list = line.endswith(":")
            read_inventory(self._writer, carrying["list"], _paragraph(rest) if is_a_list else [])
        elif brackets := _BRACKETS.fullmatch(line):
            self._read_brackets(turn, brackets)
        elif line == "Ingredients:":
            self._writer.names.notice_cookery()
            for words in filter(str.strip, _paragraph(rest)):
                self._writer.mark(self._writer.names.thing(words), INGREDIENT)
        elif not _ASIDE.match(line) and not self._read_stock_reply(turn, line):
            self._read_description(turn, line)

    def _read_room(self, turn: Turn, heading: str, rest: deque[str]) -> None:
        turn.advance(("go", "look"))
        lines: list[str] = []
        while rest:
            line = _tidy(rest[0])
            if is_heading(line) or (lines and turn.waiting and _is_a_reply(line)):
                break
            rest.popleft()
            if line:
                lines.append(line)
        if any("cookbook" in line for line in lines):
            self._writer.names.notice_cookery()
        self._writer.see_room(heading, parse_description(heading, tuple(lines)), self._way(turn))
        turn.achieved = True

    def _way(self, turn: Turn) -> str | None:
        if turn.command.verb != "go" or turn.command.way:
            return turn.command.way
        door, writer = turn.noun(), self._writer
        return next(
            (w for w in DIRECTIONS if door and atlas.door(writer.beliefs, writer.here, w) == door), None
        )

    def _read_brackets(self, turn: Turn, brackets: re.Match[str]) -> None:
        """The parser says which things it assumed, or what it did first."""
        if brackets["taking"]:
            if thing := self._writer.names.recognise(without_article(brackets["names"])):
                self._writer.move(thing, CARRIES, PLAYER)
            return
        for phrase in _PREPOSITION.split(brackets["names"]):
            if words := without_article(phrase).strip():
                self._writer.names.recognise(words)
                turn.hints.append(words)

    def _read_stock_reply(self, turn: Turn, line: str) -> bool:
        several = _ONE_OF_SEVERAL.fullmatch(line) if turn.handles_several() else None
        found = _stock_reply(several["reply"] if several else line)
        if found is None or not (several or turn.could_get(found[0])):
            return False
        reply, match = found
        turn.receive(reply, line, several["subject"] if several else "")
        if reply.effect and self._writer.here:
            reply.effect(turn, match)
        return True

    def _read_description(self, turn: Turn, line: str) -> None:
        if not turn.waiting or turn.waiting[0].verb in ACTIONS:
            return
        turn.advance()
        turn.achieved = True
        thing = turn.noun() if turn.command.verb == "examine" else None
        if thing is None:
            return
        thing = self._writer.names.complete_from(thing, line)
        self._writer.mark(thing, EXAMINED)
        if self._memory.kind(thing) in ("container", "door"):
            state = next((state for sign, state in _LOOKS_SO.items() if sign in line), None)
            if state:
                self._writer.see_state(thing, state)


def _tidy(line: str) -> str:
    return " ".join(line.split())


def _paragraph(lines: deque[str]) -> list[str]:
    taken = []
    while lines and lines[0].strip():
        taken.append(lines.popleft())
    return taken


def _stock_reply(line: str) -> tuple[Reply, re.Match[str]] | None:
    for reply in _REPLIES:
        match = reply.pattern.fullmatch(line)
        # No name runs over a sentence's end, as in "The box looks strong. It is closed."
        if match and all(len(sentences(part or "")) == 1 for part in match.groups()):
            return reply, match
    return None


def _is_a_reply(line: str) -> bool:
    """Whether a line answers a later command in a chain, and so ends a room's description."""
    several = _ONE_OF_SEVERAL.fullmatch(line)
    return bool(
        CARRYING.fullmatch(line)
        or _BRACKETS.fullmatch(line)
        or line == "Ingredients:"
        or _stock_reply(several["reply"] if several else line)
    )
