"""The planner and the explorer play, and a model is asked only where they are at a loss."""

from __future__ import annotations

from pythonian_agents.domains.household.clues import read_clues
from pythonian_agents.domains.household.recipes import read_recipe
from pythonian_agents.language.consultant import Consultant, Unavailable
from pythonian_agents.language.model import LanguageModel, NoAnswer, Stopped
from pythonian_agents.language.options import ModelOptions
from pythonian_agents.policies.llm.adviser import Adviser, fallback, remarked
from pythonian_agents.policies.llm.briefing import shows_a_text
from pythonian_agents.policies.llm.patience import ADVISED, Patience
from pythonian_agents.policies.llm.reading import read_latest
from pythonian_agents.policies.llm.translation import Translation
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context, Decision

_UNREAD = ("model", "has learned nothing from text")


class Assist:
    def __init__(self, context: Context, model: LanguageModel, options: ModelOptions) -> None:
        self._context, self._memory = context, context.memory
        self._consultant = Consultant(model, options, context.memory, context.stop)
        self._adviser = Adviser(context, self._consultant)
        self._planner = Planner(context)
        self._translation = Translation(context, self._consultant)

    def decide(self) -> Decision | None:
        if self._memory.episodes[-1].state != "playing":
            return self._planner.decide()
        try:
            unread = self._read_hard_text()
            decision = self._adviser.walk_on() or self._decide()
            return self._adviser.billed(decision and remarked(decision, unread))
        except Stopped:
            return None

    def _decide(self) -> Decision | None:
        decision = self._translation.decide()
        if decision or (self._translation.reached and self._context.goal):
            return decision
        own = self._planner.decide()
        if self._consultant.capped:
            return own
        try:
            if self._translation.is_wanted(self._planner, out_of_moves=own is None):
                self._translation.ask()
                if decision := self._translation.decide():
                    return remarked(decision, "the model has put the goal into facts")
            if self._planner.stuck and Patience.of(self._memory).is_spent(out_of_moves=own is None):
                return remarked(self._adviser.choose(), ADVISED)
        except NoAnswer as fault:
            return fallback(own, "the planner", fault)
        return own

    def _read_hard_text(self) -> str:
        """Have the model read a text that the rules made nothing of. Says so if it couldn't."""
        memory, last = self._memory, self._memory.episodes[-1]
        if not shows_a_text(last) or self._consultant.capped:
            return ""
        if read_recipe(last.text) or read_clues(last.text, "key") or memory.notes.holds(*_UNREAD, last.text):
            return ""
        # While texts teach it nothing, the model gets only the 1st, 2nd, 4th, 8th...
        number, fault = len(memory.notes.match(*_UNREAD)) + 1, ""
        if number.bit_count() == 1:
            try:
                fault = read_latest(memory, self._consultant)
            except Unavailable as outage:
                return str(outage)
        edits = memory.beliefs.edits
        helped = any(edit.source.origin == "model" for edit in edits[edits.count_through(last.step - 1) :])
        with memory.transaction("model"):
            if helped:
                memory.notes.retract(*_UNREAD)
            else:
                memory.notes.add(*_UNREAD, last.text)
        return fault
