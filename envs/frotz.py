"""Jericho's build of Frotz, called through its C interface.

`jericho.FrotzEnv` wraps the same library. It takes longer to import than a game takes to play, mixes the
status line into the text, and can't tell that a game tried to save or quit.
"""

from __future__ import annotations

import ctypes
import os
import tempfile
from collections.abc import Callable
from ctypes import c_int, c_long, c_ubyte, c_ushort, c_void_p
from typing import Any, NamedTuple

from envs.characters import ESCAPE, Characters, escaped
from envs.frotz_library import Procedure, load_library
from envs.frotz_output import LIBRARY_BYTES, OutputBuffer
from envs.interface import CommandRefused, EmulatorFailed, GameError

# ESCAPE goes into the output before a letter: `w` as the main window resumes, `s` at each piece of the
# status line, `u` at each piece of the upper window's other rows.
_MARK = ESCAPE.encode("latin-1")
_STACK_WORDS = 1024
_READ_CHAR = 246


class Registers(NamedTuple):
    pc: int
    sp: int
    fp: int
    frames: int
    opcode: int
    window: int
    random: int
    random_interval: int
    random_counter: int


class Prompt(NamedTuple):
    """Where a story waits for input."""

    pc: int
    fp: int
    stack: bytes

    def calls(self) -> list[int]:
        """The address of the read, and of each call that led to it, from Frotz's frames (process.c)."""
        words, frame, addresses = memoryview(self.stack).cast("H"), self.fp, [self.pc]
        while frame + 4 <= _STACK_WORDS and words[frame + 1] >= frame:
            addresses.append(words[frame + 3] << 9 | words[frame + 2])
            frame = words[frame + 1] + 1
        return addresses


class Frotz:
    """One story in a private copy of the library."""

    def __init__(self, story: bytes, seed: int) -> None:
        lib = self._lib = load_library()
        self._story = story  # The library reads it in place.
        self._characters = Characters(story)
        self._buffer = OutputBuffer(lib)
        self._scratch = ctypes.create_string_buffer(LIBRARY_BYTES + 5)
        self._callbacks: list[object] = []
        self._window = c_int.in_dll(lib, "cwin")
        self._halted = c_int.in_dll(lib, "emulator_halted")
        self._prints_to_memory = c_int.in_dll(lib, "ostream_memory")
        self._argument = c_ushort.in_dll(lib, "zargs")
        self._argument_count = c_int.in_dll(lib, "zargc")
        self._stack = memoryview((c_ubyte * (2 * _STACK_WORDS)).in_dll(lib, "stack")).cast("B")
        self.lines_sent, self.is_running, self.halts = 0, False, 0
        self.interruption = ""
        """Why the last `send` stopped short of a prompt: save, restore, restart, undo, quit or error."""

        self._hook("var_opcodes", 0x2B, self._set_window)
        self._hook("var_opcodes", 0x2F, self._set_cursor)
        self._hook("op0_opcodes", 0x0C, lambda: None)  # show_status
        self._hook("ext_opcodes", 0x0B, self._print_unicode)
        self._hook("ext_opcodes", 0x0C, self._check_unicode)
        if not any(story[0x18:0x1A]):
            self._hook("op1_opcodes", 0x0D, self._print_if_a_string)
        self._trap_meta_opcodes()
        opening = self._start(seed)
        if self._halted.value:
            deed = f"tried to {self.interruption}" if self.interruption else "hit a run-time error"
            raise GameError(f"the game {deed}")
        image: Any = (c_ubyte * c_long.in_dll(lib, "story_size").value).from_address(
            c_void_p.in_dll(lib, "zmp").value or 0
        )
        image.library = lib  # A view may outlive this object.
        self._image = memoryview(image).cast("B")
        self.ram = self._image[: lib.getRAMSize()]
        """The story's dynamic memory, live."""
        may_have_lost_text = len(opening) >= LIBRARY_BYTES or self._characters.latin1_table
        self.opening = self._start_again() if may_have_lost_text else self._characters.decode(opening)

    def send(self, line: str) -> str:
        """Type a line, run to the next prompt, and return the marked output."""
        output = self._run(self._characters.encode(line))
        # Up to version 3, the first line is the status line of the move before.
        return output.partition("\n")[2] if self._story[0] <= 3 else output

    def halt(self) -> None:
        """From another thread: end the `send` that is running, as a run-time error would."""
        self.halts += 1
        self._halted.value = 1

    @property
    def prompt(self) -> Prompt:
        return Prompt(self._lib.getPC(), self._lib.getFP(), bytes(self._stack))

    @property
    def awaits_key(self) -> bool:
        return bool(self._lib.get_opcode() == _READ_CHAR)

    def standing(self, output: str, text: str) -> tuple[int, bool, bool]:
        """Jericho's score, and whether it takes this reply for a victory, and for the end of a life."""
        lib = self._lib
        # For one release, Jericho reads the score as it cleans the text. Others write just before the text.
        self._scratch.value = b"  " + _for_jericho(output) + b"  "
        self._clean(ctypes.byref(self._scratch, 2))
        # For another, the score is 1 at its banner.
        lib.set_narrative_text(_for_jericho(text))
        return signed_score(lib.get_score(), self.max_score()), lib.victory() > 0, lib.game_over() > 0

    def max_score(self) -> int:
        """0 for a release that Jericho doesn't know."""
        return int(self._lib.get_max_score())

    def player(self) -> int:
        """The player's object, in a release that Jericho knows."""
        return int(self._lib.get_self_object_num())

    def object_name(self, number: int) -> str:
        """Jericho's own call drops abbreviated words."""
        if not 0 < number < (256 if self._story[0] <= 3 else 65536):
            return ""
        self._buffer.clear()
        self._lib.print_object(number)
        return self._output().strip()

    def get_state(self) -> tuple[bytes, bytes, Registers]:
        lib = self._lib
        sp = lib.getSP()
        registers = Registers(
            lib.getPC(),
            sp,
            lib.getFP(),
            lib.getFrameCount(),
            lib.get_opcode(),
            self._window.value,
            lib.getRngA(),
            lib.getRngInterval(),
            lib.getRngCounter(),
        )
        return bytes(self.ram), bytes(self._stack[2 * sp :]), registers

    def set_state(self, ram: bytes, stack: bytes, registers: Registers) -> None:
        lib = self._lib
        self.ram[:] = ram
        self._stack[2 * _STACK_WORDS - len(stack) :] = stack
        lib.setPC(registers.pc)
        lib.setSP(registers.sp)
        lib.setFP(registers.fp)
        lib.setFrameCount(registers.frames)
        lib.set_opcode(registers.opcode)
        lib.setRng(*registers[-3:])
        if self._window.value != registers.window:
            self._argument.value = registers.window
            lib.z_set_window()

    def _start(self, seed: int) -> bytes:
        lib = self._lib
        # Jericho tells a release by the checksum of a file, and takes any file named tw-* for TextWorld's.
        with tempfile.NamedTemporaryFile(prefix="story", suffix=".dat") as file:
            file.write(self._story)
            file.flush()
            arguments = os.fsencode(file.name), seed, self._story, len(self._story)
            opening: bytes = lib.setup(*arguments)
            # Jericho's cleaners cut each release's text at a guessed place; the marks do that exactly.
            release = c_int.in_dll(lib, "ROM_IDX").value
            cleaners = self._table("clean_observation_fns")
            self._clean = ctypes.CFUNCTYPE(c_void_p, c_void_p)(cleaners[release])
            if release:
                cleaners[release] = ctypes.cast(lib.default_clean_observation, c_void_p)
                lib.shutdown()
                lib.dumb_clear_screen()
                opening = lib.setup(*arguments)
        self._buffer.clear()
        lib.flush_buffer()
        return opening + self._buffer.read()

    def _start_again(self) -> str:
        """What Jericho's `setup` does, but into the larger buffer and with all the story's characters."""
        lib = self._lib
        lib.z_restart()
        lib.set_opcode(lib.get_next_opcode() & 0xFF)
        opening = self._run(b"")
        self._buffer.clear()
        lib.take_intro_actions()
        return opening + self._output()

    def _run(self, line: bytes) -> str:
        lib, characters = self._lib, self._characters
        self.interruption = ""
        self._buffer.clear()
        if self._window.value:
            lib.os_display_string(_MARK + b"u")
        lib.dumb_set_next_action(line + b"\n")
        if characters.latin1_table:
            table = self._image[characters.address :][: len(characters.latin1_table)]
            own_table, table[:] = bytes(table), characters.latin1_table
        self.lines_sent, self.is_running = self.lines_sent + 1, True
        lib.zstep()
        lib.run_free()
        self.is_running = False
        if characters.latin1_table:
            table[:] = own_table
        output = self._output()
        if self._halted.value:
            self.interruption = self.interruption or "error"
            self._halted.value = 0
            # No saved state holds where the output goes.
            while self._prints_to_memory.value:
                lib.memory_close()
            c_int.in_dll(lib, "ostream_screen").value = 1
        return output

    def _output(self) -> str:
        # The last word before a prompt would otherwise open the next reply.
        self._lib.flush_buffer()
        return self._characters.decode(self._buffer.read())

    def _print_if_a_string(self) -> None:
        """Strings lie past the dynamic memory. Other bytes may read as abbreviations, and in a story that has
        no table of them Frotz expands the header, recursively, until its stack overflows.
        """
        packing = 2 if self._story[0] <= 3 else 4 if self._story[0] <= 5 else 8
        if self._story[0] in (6, 7) or self._argument.value * packing >= int.from_bytes(
            self._story[0x0E:0x10]
        ):
            self._lib.z_print_paddr()

    def _print_unicode(self) -> None:
        code = self._argument.value
        if code < 0x80 or self._prints_to_memory.value:
            self._lib.z_print_unicode()
            return
        # Frotz's buffer for a word is short.
        self._lib.flush_buffer()
        for byte in escaped(code):
            self._lib.print_char(byte)

    def _check_unicode(self) -> None:
        if self._argument.value <= 0xFF:
            self._lib.z_check_unicode()
        else:
            can_be_typed = chr(self._argument.value) in self._characters.table
            self._lib.store(3 if can_be_typed else 1)

    def _trap_meta_opcodes(self) -> None:
        for table, index, name in (
            ("op0_opcodes", 0x05, "save"),
            ("op0_opcodes", 0x06, "restore"),
            ("op0_opcodes", 0x07, "restart"),
            ("op0_opcodes", 0x0A, "quit"),
            ("ext_opcodes", 0x00, "save"),
            ("ext_opcodes", 0x01, "restore"),
            ("ext_opcodes", 0x0A, "undo"),
        ):
            self._hook(table, index, self._trap(name))
        # With no undo, the copy that Inform makes for it each turn is wasted.
        self._hook("ext_opcodes", 0x09, lambda: self._lib.store(1))

    def _trap(self, name: str) -> Callable[[], None]:
        def trap() -> None:
            if self._argument_count.value:
                # A game's own side file, such as its settings: it plays on without one.
                self._lib.store(0)
            else:
                self.interruption, self._halted.value = name, 1

        return trap

    def _set_window(self) -> None:
        self._lib.z_set_window()
        self._lib.os_display_string(_MARK + (b"s" if self._window.value else b"w"))

    def _set_cursor(self) -> None:
        row = self._argument.value
        self._lib.z_set_cursor()
        if self._window.value:
            self._lib.os_display_string(_MARK + (b"s" if row == 1 else b"u"))

    def _hook(self, table: str, index: int, action: Callable[[], None]) -> None:
        callback = Procedure(action)
        self._callbacks.append(callback)
        self._table(table)[index] = ctypes.cast(callback, c_void_p)

    def _table(self, name: str) -> Any:
        return ctypes.pointer(c_void_p.in_dll(self._lib, name))


def failure_of(interruption: str) -> GameError:
    if interruption == "error":
        return EmulatorFailed("the game hit a run-time error")
    return CommandRefused(f"the game would {interruption}, which acts on the emulator")


def signed_score(score: int, maximum: int) -> int:
    """Where the maximum fits in a byte, Jericho reads only the score's low byte, so -1 comes as 255."""
    return score - 256 if maximum < 256 and (maximum + 256) // 2 < score < 256 else score


def _for_jericho(text: str) -> bytes:
    """The end of a reply, as much as Jericho's own buffer takes."""
    return text[-LIBRARY_BYTES:].encode("latin-1", "replace")
