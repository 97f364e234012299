"""`gamePursue` for a caller in Python: the same pursuit, and the same check that the task is done."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from memory.index import Triplet
from pythonian_agents.english.tasks.form import Form
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.policies import pursuit
from pythonian_agents.policies.policy import Context, Decision, PolicyError
from pythonian_agents.service.symbolic_memory import SymbolicMemory
from pythonian_agents.service.task_check import require_done


@dataclass(frozen=True)
class CheckedPursuit:
    _context: Context
    _pursuit: pursuit.Pursuit

    def decide(self) -> Decision | None:
        """Raises PolicyError if the goal is out of reach, or if the game hasn't shown it to be reached."""
        decision = self._pursuit.decide()
        if decision is None and self._pursuit.reached() and (doubt := self._doubt()):
            raise PolicyError(doubt)
        return decision

    def reached(self) -> bool:
        return self._pursuit.reached() and not self._doubt()

    def _doubt(self) -> str:
        if (report := self._pursuit.report()) is None:
            return ""
        memory = self._context.memory
        with memory.lock:
            listeners = list(memory.listeners)
            try:
                require_done(SymbolicMemory(self._context), report)
            except RequestError as error:
                return str(error)
            finally:
                memory.listeners[:] = listeners  # These symbols serve one look at the run.
        return ""


def pursue(context: Context, goal: Sequence[Triplet] | Form | str) -> CheckedPursuit:
    """A policy that plays until the goal holds. Raises PolicyError if the goal can't be read."""
    return CheckedPursuit(context, pursuit.pursue(context, goal))
