"""The child process that plays a worker's games, one after another."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from pythonian_agents.evaluation.job import Job
from pythonian_agents.evaluation.record import Record, record_of
from pythonian_agents.service.errors import EXPECTED_ERRORS

_REPORT_EVERY = 1.0


class Player:
    def begin(self, job: Job, folder: str) -> None:
        """`folder` holds the job's files."""
        self._job, self._folder = job, folder
        self._playing = self._play()

    def advance(self) -> Record | None:
        """Play on for about a second, so that the worker can tell a long game from a hung one."""
        started = perf_counter()
        try:
            while (record := next(self._playing)) is None and perf_counter() - started < _REPORT_EVERY:
                pass
        except Exception as error:
            cause = str(error) if isinstance(error, EXPECTED_ERRORS) else f"{type(error).__name__}: {error}"
            at_home = self._job.game.removesuffix(Path(self._job.game).name)
            return self._job.failure(cause.replace(self._folder + os.sep, at_home))
        return record

    def _play(self) -> Iterator[Record | None]:
        job = self._job
        with job.open_agent(str(Path(self._folder, Path(job.game).name)) if job.files else job.game) as agent:
            started = perf_counter()
            for _ in agent.play(job.moves):
                yield None
            record = record_of(agent, job.policy, perf_counter() - started)
        yield record | {"game": job.game}
