"""Jericho's build of Frotz, called through its C interface.

`jericho.FrotzEnv` wraps the same library. It takes longer to import than a game takes to play, mixes the
status line into the text, and can't tell that a game tried to save or quit.
"""

from __future__ import annotations

import ctypes
import os
import shutil
import tempfile
import weakref
from collections.abc import Callable
from ctypes import c_char_p, c_int, c_long, c_short, c_ubyte, c_ushort, c_void_p, string_at
from importlib.util import find_spec
from typing import Any, NamedTuple

from envs.interface import EmulatorFailed

MARK = b"\xac\xa4"
"""Put into the output before a letter: `w` as the main window resumes, `s` at each piece of the status
line, `u` at each piece of the upper window's other rows."""

_STACK_WORDS = 1024
_READ_CHAR = 246
_Opcode = ctypes.CFUNCTYPE(None)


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


class Frotz:
    """One story in a private copy of the library, whose state is global."""

    def __init__(self, path: str, story: bytes, seed: int) -> None:
        lib = self._lib = _load_library()
        self._story = story  # The library reads it in place.
        self._callbacks: list[object] = []
        self._window = c_int.in_dll(lib, "cwin")
        self._halted = c_int.in_dll(lib, "emulator_halted")
        self._argument = c_ushort.in_dll(lib, "zargs")
        self._argument_count = c_int.in_dll(lib, "zargc")
        self._stack = ctypes.addressof(c_ushort.in_dll(lib, "stack"))
        self.interruption = ""
        """Why the last `send` stopped short of a prompt: save, restore, restart, undo, quit or error."""

        self._hook("var_opcodes", 0x2B, self._set_window)
        self._hook("var_opcodes", 0x2F, self._set_cursor)
        self._hook("op0_opcodes", 0x0C, lambda: None)  # show_status
        self._trap_meta_opcodes()
        self.opening = self._start(os.fsencode(path), seed)
        if self._halted.value:
            raise failure_of(self.interruption or "error")
        memory: Any = (c_ubyte * lib.getRAMSize()).from_address(c_void_p.in_dll(lib, "zmp").value or 0)
        memory.library = lib  # A view may outlive this object.
        self.ram = memoryview(memory).cast("B")
        """The story's dynamic memory, live."""

    def send(self, line: bytes) -> bytes:
        """Type a line, run to the next prompt, and return the marked output."""
        lib = self._lib
        self.interruption = ""
        lib.dumb_clear_screen()
        if self._window.value:
            lib.os_display_string(MARK + b"u")
        lib.dumb_set_next_action(line + b"\n")
        lib.zstep()
        lib.run_free()
        if self._halted.value:
            self.interruption = self.interruption or "error"
            self._halted.value = 0
        return self._output()

    @property
    def awaits_key(self) -> bool:
        return bool(self._lib.get_opcode() == _READ_CHAR)

    def score(self, output: bytes) -> int:
        # For one release, Jericho reads the score as it cleans the text. Others write just before the text.
        self._clean(ctypes.byref(ctypes.create_string_buffer(b"  " + output + b"  "), 2))
        return int(self._lib.get_score())

    def max_score(self) -> int:
        """0 for a release that Jericho doesn't know."""
        return int(self._lib.get_max_score())

    def verdict(self, text: bytes) -> tuple[bool, bool]:
        """Whether Jericho takes this reply for a victory, and for a death."""
        self._lib.set_narrative_text(text)
        return self._lib.victory() > 0, self._lib.game_over() > 0

    def object_name(self, number: int) -> str:
        """Jericho's own call drops abbreviated words."""
        if not 0 < number < (256 if self._story[0] <= 3 else 65536):
            return ""
        self._lib.dumb_clear_screen()
        self._lib.print_object(number)
        return self._output().decode("latin-1").strip()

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
        return bytes(self.ram), string_at(self._stack + 2 * sp, 2 * (_STACK_WORDS - sp)), registers

    def set_state(self, ram: bytes, stack: bytes, registers: Registers) -> None:
        lib = self._lib
        self.ram[:] = ram
        ctypes.memmove(self._stack + 2 * _STACK_WORDS - len(stack), stack, len(stack))
        lib.setPC(registers.pc)
        lib.setSP(registers.sp)
        lib.setFP(registers.fp)
        lib.setFrameCount(registers.frames)
        lib.set_opcode(registers.opcode)
        lib.setRng(*registers[-3:])
        if self._window.value != registers.window:
            self._argument.value = registers.window
            lib.z_set_window()

    def _start(self, path: bytes, seed: int) -> bytes:
        lib = self._lib
        lib.setup(path, seed, self._story, len(self._story))
        # Jericho's cleaners cut each release's text at a guessed place; the marks do that exactly.
        release = c_int.in_dll(lib, "ROM_IDX").value
        cleaners = self._table("clean_observation_fns")
        self._clean = ctypes.CFUNCTYPE(c_void_p, c_void_p)(cleaners[release])
        cleaners[release] = ctypes.cast(lib.default_clean_observation, c_void_p)
        lib.shutdown()
        opening: bytes = lib.setup(path, seed, self._story, len(self._story))
        return opening + self._output()

    def _output(self) -> bytes:
        # The last word before a prompt would otherwise open the next reply.
        self._lib.flush_buffer()
        output: bytes = self._lib.dumb_get_screen()
        return output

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
        self._lib.os_display_string(MARK + (b"s" if self._window.value else b"w"))

    def _set_cursor(self) -> None:
        row = self._argument.value
        self._lib.z_set_cursor()
        if self._window.value:
            self._lib.os_display_string(MARK + (b"s" if row == 1 else b"u"))

    def _hook(self, table: str, index: int, action: Callable[[], None]) -> None:
        callback = _Opcode(action)
        self._callbacks.append(callback)
        self._table(table)[index] = ctypes.cast(callback, c_void_p)

    def _table(self, name: str) -> Any:
        return ctypes.pointer(c_void_p.in_dll(self._lib, name))


def failure_of(interruption: str) -> EmulatorFailed:
    deed = "hit a run-time error" if interruption == "error" else f"was stopped as it tried to {interruption}"
    return EmulatorFailed(f"the game {deed}")


def _load_library() -> ctypes.CDLL:
    jericho = find_spec("jericho")
    if jericho is None or jericho.origin is None:
        raise ModuleNotFoundError("story files need Jericho: pip install jericho")
    with tempfile.NamedTemporaryFile(suffix=".so") as copy:
        shutil.copyfile(jericho.origin.removesuffix("__init__.py") + "libfrotz.so", copy.name)
        lib = ctypes.CDLL(copy.name)
    lib.setup.argtypes = [c_char_p, c_int, c_char_p, ctypes.c_size_t]
    lib.setRng.argtypes = [c_long, c_int, c_int]
    lib.setup.restype = lib.dumb_get_screen.restype = c_char_p
    lib.get_score.restype = c_short
    lib.getRngA.restype = c_long
    shut_down = _Opcode(ctypes.cast(lib.shutdown, c_void_p).value or 0)
    weakref.finalize(lib, _unload, shut_down, lib._handle).atexit = False
    return lib


def _unload(shut_down: Callable[[], None], handle: int) -> None:
    shut_down()
    ctypes.CDLL(None).dlclose(c_void_p(handle))
