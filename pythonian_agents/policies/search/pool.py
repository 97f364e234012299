"""Runs a worker on each core, passes their discoveries around, and replaces any that dies."""

from __future__ import annotations

import os
import tempfile
from collections import Counter
from contextlib import ExitStack

from envs.child import Child, ChildFailed
from pythonian_agents.policies.policy import PolicyError
from pythonian_agents.policies.search.messages import NOTE_BYTES, WorkerReport

_NEWS_KEPT = 16 * 2**20
"""Bytes of discoveries kept for a new worker to catch up on."""


class _Process:
    def __init__(self, worker: str, job: object, seed: int, banned: set[str], backlog: list[bytes]) -> None:
        self.seed, self.inbox = seed, backlog
        self.has_reported = False
        with ExitStack() as resources:
            self._note = resources.enter_context(tempfile.TemporaryFile(buffering=0))
            self._note.truncate(NOTE_BYTES)
            note = self._note.fileno()
            self.child = Child(f"{__package__}.{worker}", job, seed, note, banned, descriptors=[note])
            resources.callback(self.child.close)
            # With no news, which would fill the pipe while the child is still starting.
            self.child.send("work", [], banned)
            self.close = resources.pop_all().close

    def last_command(self) -> str:
        """The room's number and the command; empty if it never sent one."""
        return os.pread(self._note.fileno(), NOTE_BYTES, 0).decode(errors="replace").rstrip(" \0")


class WorkerPool:
    def __init__(self, worker: str, job: object, seed: int) -> None:
        """`worker` is a class of this package, as "module:name", and `job` is its first argument."""
        self.best: WorkerReport | None = None
        self.steps = self.rooms = self.restarts = 0
        self.finished = False
        self._worker, self._job, self._first_seed = worker, job, seed << 20
        self._processes: list[_Process] = []
        self._archive: list[bytes] = []
        self._archive_size = 0
        self._banned: set[str] = set()
        self._failures: Counter[str] = Counter()
        """By verb, and by room."""

    def start(self, size: int) -> None:
        for number in range(size):
            self._spawn(self._first_seed + number)

    def poll(self) -> None:
        """Take the reports that are ready, and send those workers back to work. Never waits."""
        for process in [process for process in self._processes if process.child.ready()]:
            try:
                report = process.child.receive(0)
            except Exception as failure:  # Whatever it was, the best sequence so far is still good.
                self._replace(process, failure)
                continue
            news, process.inbox, process.has_reported = process.inbox, [], True
            process.child.send("work", news, self._banned)
            self._accept(process, report)

    def close(self) -> None:
        while self._processes:
            self._processes.pop().close()

    def _spawn(self, seed: int) -> None:
        self._processes.append(_Process(self._worker, self._job, seed, self._banned, list(self._archive)))

    def _accept(self, author: _Process, report: WorkerReport) -> None:
        if self.best is None or report.quality > self.best.quality:
            self.best = report
        self.steps += report.steps
        self.rooms = max(self.rooms, report.rooms)
        self.finished |= report.finished
        if not report.news:
            return
        for process in self._processes:
            if process is not author:
                process.inbox.append(report.news)
        self._archive.append(report.news)
        self._archive_size += len(report.news)
        while self._archive_size > _NEWS_KEPT:
            self._archive_size -= len(self._archive.pop(0))

    def _replace(self, process: _Process, failure: Exception) -> None:
        label = process.last_command()
        self._processes.remove(process)
        process.close()
        if not process.has_reported and not (label and isinstance(failure, ChildFailed)):
            raise PolicyError(f"a search worker failed on starting: {str(failure) or type(failure).__name__}")
        if isinstance(failure, ChildFailed) and label not in self._banned:
            self._ban(label)
        self.restarts += 1
        self._spawn(process.seed + 1024)

    def _ban(self, label: str) -> None:
        """The fault may lie with the verb, or with a scene in that room, whatever is typed."""
        room, _, command = label.partition(" ")
        self._banned.add(label)
        for suspect in (f"room {room}", f"verb {command.partition(' ')[0]}"):
            self._failures[suspect] += 1
            if self._failures[suspect] >= 3:
                self._banned.add(suspect)
