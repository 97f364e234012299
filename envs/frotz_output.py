"""Room for a long reply, in place of the 8,191 bytes that Jericho's Frotz has."""

from __future__ import annotations

import ctypes
import mmap
import secrets
import weakref
from ctypes import c_int, c_long, c_size_t, c_void_p

LIBRARY_BYTES = 8191
MAX_REPLY_BYTES = 1024 * 1024

_libc = ctypes.CDLL(None)
_libc.mmap.argtypes, _libc.mmap.restype = [c_void_p, c_size_t, c_int, c_int, c_int, c_long], c_void_p
_libc.mprotect.argtypes = [c_void_p, c_size_t, c_int]
_libc.munmap.argtypes = [c_void_p, c_size_t]


class OutputBuffer:
    """Frotz writes through a pointer for as long as `pointer - its own buffer < 8191` (dumb_output.c).

    That always holds in a buffer at a lower address. This one ends in a page that can't be written, so
    a story that prints without end crashes, and overwrites nothing.
    """

    def __init__(self, lib: ctypes.CDLL) -> None:
        lib.dumb_clear_screen()
        self._pointer = c_void_p.in_dll(lib, "screen_buffer_ptr")
        size = MAX_REPLY_BYTES + mmap.PAGESIZE
        self._start = _reserve_below(self._pointer.value or 0, size)
        weakref.finalize(self, _libc.munmap, self._start, size).atexit = False
        if _libc.mprotect(self._start, MAX_REPLY_BYTES, mmap.PROT_READ | mmap.PROT_WRITE):
            raise MemoryError("no room for the emulator's output")

    def clear(self) -> None:
        self._pointer.value = self._start

    def read(self) -> bytes:
        return ctypes.string_at(self._start, (self._pointer.value or 0) - self._start)


def _reserve_below(limit: int, size: int) -> int:
    # The kernel takes the address as a hint, and follows it where there is room.
    for _ in range(100):
        hint = (limit // 4 + secrets.randbelow(limit // 4)) // mmap.PAGESIZE * mmap.PAGESIZE
        start: int = _libc.mmap(hint, size, 0, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS, -1, 0)
        if start < limit:
            return start
        _libc.munmap(start, size)
    raise MemoryError("no room for the emulator's output")
