"""A story running in this process, with no guard and no time limit. A faulty story takes the process down."""

from __future__ import annotations

import hashlib
import struct
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from envs.frotz import Frotz, Prompt, Registers, failure_of
from envs.interface import GameError, Observation, State
from envs.screen import place_in, read_screen, score_in, signs_of_ending, stated_score
from envs.story_file import read_story

_STATES: tuple[State, ...] = ("playing", "won", "lost")
_SNAPSHOT_HEAD = struct.Struct(">4sI6iq2iiB?HI")
_SNAPSHOT_FORMAT = b"ZM01"
_PAGES_AT_MOST = 8
"""Of titles or last words, between one prompt for a command and the next."""


def after_snapshot(data: bytes) -> bytes:
    """What follows a machine's snapshot."""
    return data[_SNAPSHOT_HEAD.size + _SNAPSHOT_HEAD.unpack_from(data)[-1] :]


def jericho_bindings(story: bytes) -> dict[str, Any]:
    """What Jericho has for this release, such as a walkthrough and its seed. Slow to import."""
    from jericho.defines import BINDINGS_DICT

    return dict(BINDINGS_DICT.get(hashlib.md5(story, usedforsecurity=False).hexdigest(), {}))


class MachineState(NamedTuple):
    ram: bytes
    stack: bytes
    registers: Registers
    seen: Observation
    quit: bool


class ZMachine:
    """Plays exactly as `jericho.FrotzEnv(path, seed)` does, but never saves, restores, undoes or quits."""

    def __init__(self, path: str | Path, seed: int) -> None:
        self.story = read_story(Path(path), str(path))
        # Where Jericho has no seed for 0 to stand for, it takes the clock; Clew never does.
        self.frotz = Frotz(self.story, seed or max(jericho_bindings(self.story).get("seed", 0), 0))
        self.ram = self.frotz.ram
        """The story's dynamic memory, live."""
        self.seen = Observation("")
        """The last reply."""
        self._quit = False
        self._version = self.story[0]
        self._globals = int.from_bytes(self.story[12:14])
        self._original = int.from_bytes(self.story[: len(self.ram)])
        self._checksum = zlib.crc32(self.story[64:])

        self.known = self.frotz.max_score() > 0
        """Whether Jericho knows where this release keeps its score."""
        score, maximum = (None, self.frotz.max_score()) if self.known else self._ask_score()
        self.max_score = maximum
        self._tells_score = score is not None
        self.seen = self._observe(self.frotz.opening, self.frotz.prompt)
        self._start = self.get_state()

    def reset(self) -> Observation:
        self.set_state(self._start)
        return self.seen

    def step(self, command: str) -> Observation:
        """Send a command. After a GameError the machine is good for nothing until its state is set."""
        if self._quit:
            return replace(self.seen, text="The game is over.", typed=None, died=False)
        frotz = self.frotz
        # Frotz would feed the rest of the line to later prompts for a key, in place of later commands.
        line, prompt = command[:1] if frotz.awaits_key else command, frotz.prompt
        seen = self.conclude(command, frotz.send(line), prompt)
        return seen if line == command else replace(seen, typed=line)

    def conclude(self, command: str, output: str, prompt: Prompt) -> Observation:
        """The rest of a step, once Frotz has been sent the command at that prompt."""
        if self.frotz.interruption:
            self._bear_interruption(command, output)
        self.seen = self._observe(output, prompt)
        return self.seen

    def get_state(self) -> MachineState:
        return MachineState(*self.frotz.get_state(), self.seen, self._quit)

    def set_state(self, state: MachineState) -> None:
        ram, stack, registers, self.seen, self._quit = state
        self.frotz.set_state(ram, stack, registers)

    def snapshot(self) -> bytes:
        ram, stack, registers, seen, quit = self.get_state()
        heading = seen.heading.encode()
        standing = seen.score, _STATES.index(seen.state), quit, len(heading)
        body = zlib.compress(self._difference(ram) + heading + stack, 1)
        return _SNAPSHOT_HEAD.pack(_SNAPSHOT_FORMAT, self._checksum, *registers, *standing, len(body)) + body

    def restore(self, snapshot: bytes) -> None:
        try:
            form, checksum, *registers, score, state, quit, length, size = _SNAPSHOT_HEAD.unpack_from(
                snapshot
            )
            # Whoever holds the machine may keep more after its snapshot.
            body = zlib.decompress(snapshot[_SNAPSHOT_HEAD.size :][:size])
        except (struct.error, zlib.error):
            raise GameError("the snapshot is damaged") from None
        ram, rest = body[: len(self.ram)], body[len(self.ram) :]
        heading, stack = rest[:length], rest[length:]
        if (form, checksum) != (_SNAPSHOT_FORMAT, self._checksum) or len(stack) > 2048:
            raise GameError("the snapshot is of another game")
        seen = Observation("", score, _STATES[state], heading.decode())
        self.set_state(MachineState(self._difference(ram), stack, Registers(*registers), seen, quit))

    def global_variable(self, number: int) -> int:
        address = self._globals + 2 * number
        return int.from_bytes(self.ram[address : address + 2], signed=True)

    def _difference(self, ram: bytes) -> bytes:
        """Memory against the story file, which is mostly zeros; and back."""
        return (int.from_bytes(ram) ^ self._original).to_bytes(len(self.ram))

    def _bear_interruption(self, command: str, output: str) -> None:
        reason = self.frotz.interruption
        asked_for = self.seen.state != "playing" or command.lower() in ("y", "yes")
        if reason != "quit" or asked_for or not read_screen(output).text:
            raise failure_of(reason)
        self._quit = True

    def _observe(self, output: str, prompt_before: Prompt) -> Observation:
        text, status = read_screen(output)
        if self._version <= 3:
            heading = self.frotz.object_name(self.global_variable(0))
        else:
            heading = place_in(status) or self.seen.heading
        if self.known:
            score, won, life_ended = self.frotz.standing(output, text)
        else:
            score, won, life_ended = self._shown_score(text, status), False, False
        if self.seen.state != "playing":
            return Observation(text, score, self.seen.state, heading)
        if won:
            return Observation(text, score, "won", heading)
        state, died = self._outcome(text, score, life_ended, prompt_before)
        return Observation(text, score, state, heading, died=died)

    def _outcome(self, text: str, score: int, life_ended: bool, prompt_before: Prompt) -> tuple[State, bool]:
        """The state, and whether the player died. An ending that claims no victory is a loss."""
        signs = signs_of_ending(text)
        if not (self._quit or signs.last_question):
            may_be_over = life_ended or signs.defeat or signs.victory or signs.the_end
            if not may_be_over or self._goes_on(prompt_before):
                return "playing", life_ended or signs.death
        full_marks = self.max_score is not None and score >= self.max_score
        # In some releases Jericho takes every last question for a loss, and misses the victory.
        won = not signs.defeat and (signs.victory or (not life_ended and (full_marks or signs.the_end)))
        return ("won", False) if won else ("lost", signs.death)

    def _goes_on(self, prompt_before: Prompt) -> bool:
        """Whether keys and consent lead back to that prompt, or to one that tells commands apart."""
        frotz, before = self.frotz, self.frotz.get_state()
        goes_on = False
        for _ in range(_PAGES_AT_MOST):
            goes_on = not frotz.awaits_key and (
                frotz.prompt.calls() == prompt_before.calls()
                or self._reply_to("look") != self._reply_to("inventory")
            )
            frotz.send("y" if frotz.awaits_key else "yes")
            if goes_on or frotz.interruption:
                break
        frotz.set_state(*before)
        return goes_on

    def _reply_to(self, command: str) -> str:
        before = self.frotz.get_state()
        output = self.frotz.send(command)
        self.frotz.set_state(*before)
        return read_screen(output).text

    def _shown_score(self, text: str, status: list[str]) -> int:
        shows_time = self.story[1] & 2
        if self._version <= 3 and not shows_time:
            return self.global_variable(1)
        score = score_in(status)
        if score is None or "***" in text:
            stated = stated_score(text)[0]
            score = score if stated is None else stated
        if score is None and self._tells_score:
            score = self._ask_score()[0]
        return self.seen.score if score is None else score

    def _ask_score(self) -> tuple[int | None, int | None]:
        """What `score` would say here, once past any title pages."""
        if self._quit:
            return None, None
        frotz, before = self.frotz, self.frotz.get_state()
        for _ in range(_PAGES_AT_MOST):
            if frotz.awaits_key and not frotz.interruption:
                frotz.send("")
        reply = "" if frotz.awaits_key or frotz.interruption else frotz.send("score")
        frotz.set_state(*before)
        return stated_score(read_screen(reply).text)
