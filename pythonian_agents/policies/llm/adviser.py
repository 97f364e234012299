"""A model's choice of one move, checked, and the walks that it asks for."""

from __future__ import annotations

import re
from dataclasses import replace

from envs import guard
from envs.interface import RESTART, CommandRefused
from memory import atlas
from memory.plan import Plan, Subgoal
from pythonian_agents.language.consultant import Consultant
from pythonian_agents.language.model import NoAnswer, Reply, one_line
from pythonian_agents.language.replies import Choice, parse
from pythonian_agents.policies.ideas import commands_worth_trying
from pythonian_agents.policies.llm.briefing import Briefing
from pythonian_agents.policies.llm.loops import LoopCheck
from pythonian_agents.policies.llm.names import ModelNames
from pythonian_agents.policies.policy import Context, Decision
from pythonian_agents.world.attempts import meaning

_GO_TO = re.compile(r"(?:go|walk) (?:back )?to (.+)", re.IGNORECASE)
WALKING = "the model walks to "
_BY_MODEL = {"model_moves": 1}
_MOST_SUBGOALS = 8
_MOST_CANDIDATES = 20


class Adviser:
    def __init__(self, context: Context, consultant: Consultant) -> None:
        self._context, self._memory, self._consultant = context, context.memory, consultant
        self.briefing = Briefing(context)
        self._goal = one_line(self.briefing.goal)
        self._told_of_cap = False

    def billed(self, decision: Decision | None) -> Decision | None:
        """The decision with what it cost, and with word of the cap when that is reached."""
        if decision is None:
            return None
        if self._consultant.capped and not self._told_of_cap:
            self._told_of_cap = True
            decision = remarked(decision, "the run has made all its model calls, so the rules play on")
        return replace(decision, costs={**self._consultant.ledger.bill(), **decision.costs})

    def walk_on(self) -> Decision | None:
        """The next move of a `go to`, unless it has arrived, failed or been cut short by another's move."""
        memory = self._memory
        with memory.lock:
            plan, last = memory.plan, memory.episodes[-1]
            if not (plan and plan.destination and last.remark.startswith(WALKING)):
                return None
            # A walk can fail usefully, by finding a door closed.
            command = _first_step(self._context, plan.destination)
            if command is None or LoopCheck(memory).objection(command):
                return None
            return Decision(command, plan, WALKING + memory.words(plan.destination), _BY_MODEL)

    def choose(self) -> Decision:
        """Raises NoAnswer, also for a command that is overruled, and Stopped."""
        memory = self._memory
        with memory.lock:
            ideas = commands_worth_trying(memory, domain=self._context.domain)
            loops = LoopCheck(memory, ideas)
            commands = tuple(idea for idea in ideas if not loops.objection(idea))[:_MOST_CANDIDATES]
        fields = self.briefing.fields(loops, commands)
        decision = self._consultant.ask("act", fields, self._understand, commands)
        with memory.lock:
            # The prompt has shown the model its rut, so it isn't asked again.
            if objection := loops.objection(decision.command):
                raise NoAnswer(f"its {decision.command!r} was overruled, as it {objection}")
        return replace(decision, costs=_BY_MODEL)

    def _understand(self, reply: Reply) -> Decision:
        with self._memory.lock:
            if not reply.ranking:
                return self._decision(self._choice(reply))
            return self._ranked_decision(reply)

    def _choice(self, reply: Reply) -> Choice:
        choice = parse(reply, Choice)
        if self._consultant.prompts.has_example("act", reply.text):
            raise NoAnswer("the reply only copied the example")
        return choice

    def _ranked_decision(self, reply: Reply) -> Decision:
        """What the model wrote if that is a candidate or a walk, and else the likeliest candidate."""
        plan = Plan(self._goal)
        try:
            choice = self._choice(reply)
            plan = self._plan(choice)
            if _GO_TO.match(choice.command) or meaning(choice.command) in map(meaning, reply.ranking):
                return self._decision(choice)
        except NoAnswer:
            pass
        return Decision(reply.ranking[0], plan, f"the model's likeliest of {len(reply.ranking)} commands")

    def _decision(self, choice: Choice) -> Decision:
        memory = self._memory
        try:
            command = guard.check(choice.command.strip())
        except CommandRefused as refusal:
            raise NoAnswer(one_line(f"the command was refused: {refusal}")) from None
        if not command or command == RESTART:
            raise NoAnswer("the command must be a move in the game")
        if not (asked := _GO_TO.fullmatch(command)):
            return Decision(command, self._plan(choice), choice.reason)
        reachable = [room for room, _ in atlas.walk(memory.beliefs, memory.location or "")]
        room = ModelNames(memory).room(asked[1], [*reachable[1:], reachable[0]])
        if room is None or (first := _first_step(self._context, room)) is None:
            raise NoAnswer(
                f"the player is already in {room}" if room else f"no known way leads to {asked[1]}"
            )
        remark = f"{WALKING}{memory.words(room)}: {choice.reason}".removesuffix(": ")
        return Decision(first, self._plan(choice, room), remark)

    def _plan(self, choice: Choice, destination: str | None = None) -> Plan:
        subgoals = tuple(Subgoal(subgoal.what, subgoal.why) for subgoal in choice.subgoals[:_MOST_SUBGOALS])
        emotion = Subgoal(choice.emotion.what, choice.emotion.why) if choice.emotion else None
        return Plan(choice.goal or self._goal, subgoals, destination, emotion)


def remarked(decision: Decision, remark: str) -> Decision:
    return replace(decision, remark="; ".join(filter(None, (decision.remark, remark))))


def fallback(decision: Decision | None, mover: str, fault: NoAnswer) -> Decision | None:
    """The rules' decision, marked as made for want of the model's."""
    return decision and replace(
        decision, remark=f"{mover} moved for the model: {fault}", costs={"fallbacks": 1}
    )


def _first_step(context: Context, room: str) -> str | None:
    memory = context.memory
    way = atlas.route(memory.beliefs, memory.location or "", room)
    return context.domain.commands_along(memory, way[:1])[0] if way else None
