"""AriGraph's loop in two calls a move: the model reads, Clew recalls, and the model plans and acts."""

from __future__ import annotations

from pythonian_agents.language.consultant import Consultant
from pythonian_agents.language.model import LanguageModel, NoAnswer, Stopped
from pythonian_agents.language.options import ModelOptions
from pythonian_agents.policies.explorer import Explorer
from pythonian_agents.policies.llm.adviser import Adviser, fallback, remarked
from pythonian_agents.policies.llm.reading import read_latest
from pythonian_agents.policies.policy import Context, Decision

_MOST_IDLE_MOVES = 2


class ModelPolicy:
    def __init__(self, context: Context, model: LanguageModel, options: ModelOptions) -> None:
        self._context, self._memory = context, context.memory
        self._consultant = Consultant(model, options, context.memory, context.stop)
        self._adviser = Adviser(context, self._consultant)
        # One that only stands in for a move must not throw the model's game away.
        self._stand_in = Explorer(context, may_restart=False)
        self._successor = Explorer(context, may_restart=not context.goal)

    def decide(self) -> Decision | None:
        if self._memory.episodes[-1].state != "playing":
            return None if self._context.goal else self._successor.decide()
        try:
            return self._adviser.billed(self._adviser.walk_on() or self._think())
        except Stopped:
            return None

    def _think(self) -> Decision | None:
        if self._consultant.capped:
            return self._successor.decide()
        self._adviser.briefing.prepare()
        try:
            unread = read_latest(self._memory, self._consultant)
            return remarked(self._adviser.choose(), unread)
        except NoAnswer as fault:
            return fallback(self._stand_in.decide() or self._idle(), "the explorer", fault)

    def _idle(self) -> Decision | None:
        """With nothing left to explore, a move that gives the model another turn."""
        recent = self._memory.episodes.since(-_MOST_IDLE_MOVES)
        if self._memory.plan is None or all(e.command == "look" and e.costs.get("fallbacks") for e in recent):
            return None
        return Decision("look", self._memory.plan)
