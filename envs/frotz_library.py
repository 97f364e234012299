"""Loads a private copy of Jericho's C library, whose state is global."""

from __future__ import annotations

import ctypes
import shutil
import tempfile
import weakref
from collections.abc import Callable
from ctypes import c_char_p, c_int, c_long, c_short, c_void_p
from importlib.util import find_spec

Procedure = ctypes.CFUNCTYPE(None)


def load_library() -> ctypes.CDLL:
    jericho = find_spec("jericho")
    if jericho is None or jericho.origin is None:
        raise ModuleNotFoundError("story files need Jericho: pip install jericho")
    with tempfile.NamedTemporaryFile(suffix=".so") as copy:
        shutil.copyfile(jericho.origin.removesuffix("__init__.py") + "libfrotz.so", copy.name)
        lib = ctypes.CDLL(copy.name)
    lib.setup.argtypes = [c_char_p, c_int, c_char_p, ctypes.c_size_t]
    lib.setRng.argtypes = [c_long, c_int, c_int]
    lib.setup.restype = c_char_p
    lib.get_score.restype = c_short
    lib.getRngA.restype = c_long
    shut_down = Procedure(ctypes.cast(lib.shutdown, c_void_p).value or 0)
    weakref.finalize(lib, _unload, shut_down, lib._handle).atexit = False
    return lib


def _unload(shut_down: Callable[[], None], handle: int) -> None:
    shut_down()
    ctypes.CDLL(None).dlclose(c_void_p(handle))
