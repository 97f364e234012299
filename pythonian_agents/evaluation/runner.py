"""The child process that plays a worker's games, one after another."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from time import perf_counter

from envs.tidiness import tidiness_of
from envs.user_code import UserCodeError
from pythonian_agents.agent import Agent
from pythonian_agents.evaluation.data_files import DataWatcher
from pythonian_agents.evaluation.job import Job, Played
from pythonian_agents.evaluation.record import record_of
from pythonian_agents.evaluation.transcripts import moves_as_text
from pythonian_agents.language.ledger import run_costs
from pythonian_agents.service.errors import EXPECTED_ERRORS

_REPORT_EVERY = 1.0
_watcher = cache(DataWatcher)


class Runner:
    def begin(self, job: Job, folder: str) -> None:
        """`folder` holds the job's files."""
        self._job, self._folder = job, folder
        self._agent: Agent | None = None
        self._playing = self._play()
        if job.sources:
            _watcher().folders |= job.sources

    def advance(self) -> Played | None:
        """Play on for about a second, so that the worker can tell a long game from a hung one."""
        started = perf_counter()
        try:
            while (played := next(self._playing)) is None and perf_counter() - started < _REPORT_EVERY:
                pass
        except Exception as error:
            cause = str(error) if isinstance(error, EXPECTED_ERRORS) else f"{type(error).__name__}: {error}"
            at_home = self._job.game.removesuffix(Path(self._job.game).name)
            played = self._job.failure(cause.replace(self._folder + os.sep, at_home))
            if self._agent and (costs := run_costs(self._agent.memory)):
                played.record["costs"] = costs
            if isinstance(error, UserCodeError):
                played = played._replace(trace=error.trace)
        if played and self._agent and self._job.wants_transcript:
            return played._replace(moves=moves_as_text(self._agent.memory.episodes))
        return played

    def _play(self) -> Iterator[Played | None]:
        job = self._job
        with job.open_agent(str(Path(self._folder, Path(job.game).name)) if job.files else job.game) as agent:
            self._agent = agent
            tidiness_of(agent.game)  # Bad answers are refused before the game is played.
            started = perf_counter()
            for _ in map(agent.send, job.replay["commands"]) if job.replay else agent.play(job.moves):
                yield None
            seconds = perf_counter() - started
            record = job.replay or record_of(agent, job.policy, seconds, job.moves, job.glance)
        if job.sources and (data := _watcher().read_by(job.sources)):
            record["data"] = data
        yield Played(record | {"game": job.game})
