"""A temporary folder that is removed even if its process is killed."""

from __future__ import annotations

import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_folder(files: Mapping[str, bytes]) -> Iterator[Path]:
    """A shell in a session of its own removes it when the pipe from this process closes."""
    folder = Path(tempfile.mkdtemp(prefix="clew-game-"))
    with subprocess.Popen(
        ["/bin/sh", "-c", 'read -r _; command -p rm -rf -- "$0"', folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ):
        for name, content in files.items():
            (folder / name).write_bytes(content)
        yield folder
