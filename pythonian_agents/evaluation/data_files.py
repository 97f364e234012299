"""The files that a user's code reads from its own folder. A record stands only while they are unchanged."""

from __future__ import annotations

import hashlib
import os
import sys
import traceback
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any


class DataWatcher:
    """Hears every `open` for the rest of the process, since a module reads its data only when imported."""

    def __init__(self) -> None:
        self.folders: dict[str, Path] = {}
        """Each source file to watch, with the folder that it is imported from."""
        self._read: dict[str, dict[str, str]] = {}
        sys.addaudithook(self._hear)

    def read_by(self, sources: Mapping[str, Path]) -> dict[str, str]:
        """Each file, with its digest from when it was first read."""
        return {path: digest for source in sources for path, digest in self._read.get(source, {}).items()}

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or isinstance(arguments[0], int) or arguments[2] & (os.O_WRONLY | os.O_TRUNC):
            return
        path = Path(os.fsdecode(arguments[0])).absolute()
        if path.suffix in (".py", ".pyc") or "site-packages" in path.parts:
            return
        callers = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe()))
        source = next(filter(self.folders.__contains__, callers), None)
        if source and path.is_relative_to(self.folders[source]):
            read = self._read.setdefault(source, {})
            if str(path) not in read:
                read[str(path)] = ""  # Taking the digest opens the file again.
                read[str(path)] = digest_of(str(path))


def digest_of(path: str) -> str:
    """Empty for a file that can't be read."""
    with suppress(OSError, ValueError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:20]
    return ""
