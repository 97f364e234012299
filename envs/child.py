"""An object that lives in a child process, so that a hang or a crash in it costs only the child.

The child leads a process group of its own, and kills the whole group when its parent is gone.
"""

from __future__ import annotations

import contextlib
import importlib
import os
import pickle
import resource
import select
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

from envs.interface import GameError

# -S and -P: the child imports what the parent would, and nothing from the working folder.
_BOOT = "import sys; sys.path[:] = sys.argv[2:]; from envs.child import serve; serve(int(sys.argv[1]))"


class ChildFailed(GameError):
    """The child hung or died, and is now gone."""


class Child:
    """Calls go over pipes, one at a time. What a method raises is raised here."""

    def __init__(
        self,
        target: str,
        *arguments: object,
        folder: str | Path | None = None,
        descriptors: Sequence[int] = (),
    ) -> None:
        """Start building `target`, "module:name", from the arguments. The first call waits for that."""
        paths = [str(Path(path).absolute()) for path in sys.path] + [str(Path(__file__).parent.parent)]
        theirs, ours = os.pipe()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-S", "-P", "-c", _BOOT, str(theirs), *paths],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs, *descriptors],
                start_new_session=True,
                cwd=folder,
                # Children work side by side, a core each. TextWorld's generators iterate over sets.
                env={"OMP_NUM_THREADS": "1", **os.environ, "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
            )
        except OSError:
            os.close(ours)
            raise
        finally:
            os.close(theirs)
        self.close = weakref.finalize(self, _end, self._process, ours, os.getpid())
        """Kill the child and all that it started."""
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._readable = select.poll()
        self._readable.register(self._replies, select.POLLIN)
        self.send(target, *arguments)

    @property
    def pid(self) -> int:
        return self._process.pid

    def call(self, method: str, *arguments: object, seconds: float | None) -> Any:
        self.send(method, *arguments)
        return self.receive(seconds)

    def send(self, method: str, *arguments: object) -> None:
        """Start a call. `receive` must follow before the next."""
        if not self.close.alive:
            raise ChildFailed("is closed")
        # `receive` reports a child that has died.
        with contextlib.suppress(BrokenPipeError):
            self._requests.write(pickle.dumps((method, arguments)))
            self._requests.flush()

    def ready(self, seconds: float | None = 0) -> bool:
        """Whether `receive` has its answer within this time."""
        return bool(self._readable.poll(None if seconds is None else seconds * 1000))

    def receive(self, seconds: float | None) -> Any:
        try:
            if not self.ready(seconds):
                raise ChildFailed("hung")
            succeeded, value = pickle.load(self._replies)
        except (EOFError, pickle.UnpicklingError):
            self.close()
            raise ChildFailed("hung" if self._process.returncode == -signal.SIGPROF else "crashed") from None
        except BaseException:
            # Even after Ctrl-C: the answer to this call must never pass for the answer to the next.
            self.close()
            raise
        if not succeeded:
            raise value
        return value


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def limit_processor_time(seconds: float) -> None:
    """In a child: die after this much more computing, unless called again. Load doesn't count. 0 lifts it."""
    signal.setitimer(signal.ITIMER_PROF, seconds)


def forbid_files() -> None:
    """In a child: open no file from now on. That ends imports too."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (0, 0))


def serve(lifeline: int) -> None:
    """The child's main function."""
    requests, replies = _take_standard_streams()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    threading.Thread(target=_die_with_parent, args=[lifeline], daemon=True).start()
    target, arguments = pickle.load(requests)
    module, name = target.split(":")
    failure = None
    try:
        served = getattr(importlib.import_module(module), name)(*arguments)
    except Exception as error:
        failure = error
    while True:
        try:
            method, arguments = pickle.load(requests)
        except EOFError:
            time.sleep(60)  # The other thread is about to end the group.
            return
        try:
            reply = (False, failure) if failure else (True, getattr(served, method)(*arguments))
        except Exception as error:
            reply = False, error
        with contextlib.suppress(BrokenPipeError):
            replies.write(pickle.dumps(reply))
            replies.flush()


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes from libraries that read and print on their own."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return streams


def _die_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


def _end(process: subprocess.Popen[bytes], lifeline: int, parent: int) -> None:
    if os.getpid() != parent:
        return
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    os.close(lifeline)
    with contextlib.suppress(BrokenPipeError), process:
        pass
    process.wait()
