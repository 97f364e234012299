"""A task that the rules can't read, put into facts by a model and handed to the planner."""

from __future__ import annotations

import json
from functools import cached_property

from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER
from pythonian_agents.language.consultant import Consultant
from pythonian_agents.language.model import NoAnswer, Reply
from pythonian_agents.language.replies import Goal, parse
from pythonian_agents.planning.tasks.reading import why_unread
from pythonian_agents.policies.llm.names import ModelNames
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context, Decision, PolicyError
from pythonian_agents.policies.pursuit import Pursuit, pursue

_GOAL = ("model", "goal")
_TRIES = ("model", "was asked for the goal")
_MOST_FACTS = 20


class Translation:
    def __init__(self, context: Context, consultant: Consultant) -> None:
        self._context, self._memory, self._consultant = context, context.memory, consultant
        self._task = context.task
        self._pursuit: tuple[list[Triplet], Pursuit] | None = None
        self.reached = False

    def is_wanted(self, planner: Planner, *, out_of_moves: bool) -> bool:
        """Once at the start, and once more when all is explored and the game's names are known."""
        tries = int(self._memory.notes.value(*_TRIES) or 0)
        unreadable = self._is_unreadable if self._context.goal else not planner.has_goal
        return bool(self._task) and unreadable and tries < 1 + out_of_moves

    def ask(self) -> None:
        """Raises NoAnswer and Stopped."""
        memory = self._memory
        with memory.lock:
            names = [name for name in memory.names if memory.kind(name)]
            task = ModelNames(memory, self._task)
            names.sort(key=lambda name: not any(map(task.is_said, name.split())))
        try:
            facts = self._consultant.ask("goal", {"goal": self._task, "names": names}, self._understand)
        except NoAnswer:
            self._note([])
            raise
        self._note(facts)

    def decide(self) -> Decision | None:
        """The planner's move towards the model's facts. None if there are none, or no way, or they hold."""
        stated = json.loads(self._memory.notes.value(*_GOAL) or "[]")
        if not stated:
            return None
        # A thing that the model named before it was seen may turn out to have a longer name.
        facts = self._merged(stated)
        try:
            if self._pursuit is None or self._pursuit[0] != facts:
                self._pursuit = facts, pursue(self._context, facts)
            if decision := self._pursuit[1].decide():
                return decision
            self.reached = self._pursuit[1].reached()
        except PolicyError:
            self.reached = False
        # A game that goes on has shown that these facts were not its objective.
        if not (self.reached and self._context.goal):
            with self._memory.transaction("model"):
                self._memory.notes.retract(*_GOAL)
        return None

    @cached_property
    def _is_unreadable(self) -> bool:
        """Whether the user's goal is. The planner would then pursue the game's own."""
        return bool(why_unread(self._context.brief(self._task, loose=True)))

    def _understand(self, reply: Reply) -> list[Triplet]:
        stated = parse(reply, Goal).facts[:_MOST_FACTS]
        with self._memory.lock:
            names, facts = ModelNames(self._memory, self._task), self._merged(stated)
            for fact in facts:
                if fact.relation not in (AT, IN, ON, IS) and fact[:2] != (PLAYER, CARRIES):
                    raise NoAnswer(f"{fact.relation!r} is none of the relations listed")
                for name in fact[:1] if fact.relation == IS else (fact.subject, fact.object):
                    if not (names.is_known(name) or names.is_mentioned(name)):
                        raise NoAnswer(f"{name!r} is neither in the task nor in the game")
            return [] if all(self._memory.beliefs.holds(*fact) for fact in facts) else facts

    def _merged(self, stated: list[Triplet]) -> list[Triplet]:
        names = ModelNames(self._memory, self._task)
        return [fact for words in stated if (fact := names.fact(*words))]

    def _note(self, facts: list[Triplet]) -> None:
        notes = self._memory.notes
        with self._memory.transaction("model"):
            notes.put(*_TRIES, str(int(notes.value(*_TRIES) or 0) + 1))
            notes.put(*_GOAL, json.dumps(facts))
