"""Runs a worker on each core, passes their discoveries around, and replaces any that dies."""

from __future__ import annotations

import os
import tempfile
from collections import Counter
from contextlib import ExitStack

from envs.child import Child, ChildFailed
from pythonian_agents.english.commands import WAYS
from pythonian_agents.policies.policy import PolicyError
from pythonian_agents.policies.search.orders import NOTE_BYTES, Report

_NEWS_KEPT = 16 * 2**20
"""Bytes of discoveries kept for a new worker to catch up on."""


class _Member:
    def __init__(self, worker: str, brief: object, seed: int, banned: set[str], backlog: list[bytes]) -> None:
        self.inbox = backlog
        self.has_reported = False
        with ExitStack() as resources:
            self._note = resources.enter_context(tempfile.TemporaryFile(buffering=0))
            self._note.truncate(NOTE_BYTES)
            note = self._note.fileno()
            self.child = Child(f"{__package__}.{worker}", brief, seed, note, banned, descriptors=[note])
            resources.callback(self.child.close)
            # With no news, which would fill the pipe while the child is still starting.
            self.child.send("work", [], banned)
            self.close = resources.pop_all().close

    def last_command(self) -> str:
        """The room's number and the command; empty if it never sent one."""
        return os.pread(self._note.fileno(), NOTE_BYTES, 0).decode(errors="replace").rstrip(" \0")


class Team:
    def __init__(self, worker: str, brief: object, seed: int) -> None:
        """`worker` is a class of this package, as "module:name", and `brief` is its first argument."""
        self.best: Report | None = None
        self.steps = self.rooms = self.restarts = 0
        self.finished = False
        self._worker, self._brief, self._next_seed = worker, brief, seed << 20
        self._members: list[_Member] = []
        self._archive: list[bytes] = []
        self._archive_size = 0
        self._banned: set[str] = set()
        self._fatal_verbs: Counter[str] = Counter()

    def start(self, size: int) -> None:
        for _ in range(size):
            self._hire()

    def attend(self) -> None:
        """Take the reports that are ready, and send those workers back to work. Never waits."""
        for member in [member for member in self._members if member.child.ready()]:
            try:
                report = member.child.receive(0)
            except Exception as failure:  # Whatever it was, the best line so far is still good.
                self._replace(member, failure)
                continue
            news, member.inbox, member.has_reported = member.inbox, [], True
            member.child.send("work", news, self._banned)
            self._file(member, report)

    def close(self) -> None:
        while self._members:
            self._members.pop().close()

    def _hire(self) -> None:
        self._next_seed += 1
        self._members.append(
            _Member(self._worker, self._brief, self._next_seed, self._banned, list(self._archive))
        )

    def _file(self, author: _Member, report: Report) -> None:
        if self.best is None or report.merit > self.best.merit:
            self.best = report
        self.steps += report.steps
        self.rooms = max(self.rooms, report.rooms)
        self.finished |= report.finished
        if not report.news:
            return
        for member in self._members:
            if member is not author:
                member.inbox.append(report.news)
        self._archive.append(report.news)
        self._archive_size += len(report.news)
        while self._archive_size > _NEWS_KEPT:
            self._archive_size -= len(self._archive.pop(0))

    def _replace(self, member: _Member, failure: Exception) -> None:
        label = member.last_command()
        self._members.remove(member)
        member.close()
        if not member.has_reported and not (label and isinstance(failure, ChildFailed)):
            raise PolicyError(f"a search worker failed on starting: {str(failure) or type(failure).__name__}")
        if isinstance(failure, ChildFailed) and label not in self._banned:
            verb = label.partition(" ")[2].partition(" ")[0]
            self._banned.add(label)
            self._fatal_verbs[verb] += 1
            if self._fatal_verbs[verb] >= 3 and verb not in WAYS:
                self._banned.add(verb)
        self.restarts += 1
        self._hire()
