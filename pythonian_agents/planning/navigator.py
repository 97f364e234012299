"""From a task to the next command: plan, fill the gaps with a lead, and take the first step."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass

from memory.atlas import Passage
from memory.index import Triplet
from memory.plan import Plan, Subgoal
from memory.relations import AT, IS, PLAYER
from pythonian_agents.planning import reasons
from pythonian_agents.planning.goals import Brief, Goal, Task
from pythonian_agents.planning.hands import Hands, takes
from pythonian_agents.planning.knowledge import Knowledge
from pythonian_agents.planning.leads import Inquiry
from pythonian_agents.planning.repetition import Repetition
from pythonian_agents.planning.schedule import next_step
from pythonian_agents.planning.search import Solution, Step, solve
from pythonian_agents.planning.situation import Situation
from pythonian_agents.planning.standard import LEFT_BY


@dataclass(frozen=True, slots=True)
class Move:
    command: str
    plan: Plan
    blind: bool = False
    """It explores with no clue to go by."""


@dataclass(frozen=True, slots=True)
class Impasse:
    missing: str
    """What stands in the way. Empty: the task is done."""


class Navigator:
    def __init__(self, brief: Brief, *, prose: bool = False) -> None:
        self._memory = brief.memory
        self.knowledge = Knowledge(brief)
        self._situation = Situation(self.knowledge, prose=prose)
        self._repetition = Repetition(brief.memory)
        self._blind = False
        self._route: deque[Passage] = deque()

    def next_move(self, task: Task, *, all_or_nothing: bool = False) -> Move | Impasse:
        """With `all_or_nothing`, one hopeless goal ends the task at once."""
        situation = self._situation
        situation.futile = self._repetition.futile(task)
        situation.forbidden = task.forbidden
        situation.final_room = next((room for (*rest, room), _ in task.goals if rest == [PLAYER, AT]), None)
        situation.update(task.operators)
        move = self._walk_on(task) or self._plan_afresh(task, all_or_nothing)
        if isinstance(move, Move):
            self._repetition.propose(situation.here, move.command)
            self._blind = move.blind
        return move

    def _walk_on(self, task: Task) -> Move | None:
        """Keep to the stored plan while walking it has shown nothing new."""
        plan, last = self._memory.plan, self._memory.episodes[-1]
        if not plan or plan.goal != task.title or not plan.destination or last.failed:
            return None
        walked = False
        for kind, fact, source in reversed(self._memory.beliefs.edits):
            if source.step < last.step:
                break
            is_a_door = fact.relation == IS and self._memory.kind(fact.subject) == "door"
            if source.origin == "told" or not (kind == "confirm" or is_a_door or fact[:2] == (PLAYER, AT)):
                return None
            walked = walked or kind == "add"
        if not walked:
            return None
        here = self._situation.here
        if self._route and self._route[0].end == here:
            self._route.popleft()
        if not self._route or (self._route[0].start, self._route[-1].end) != (here, plan.destination):
            self._route = deque(self._situation.routes().route(plan.destination))
        command = self._follow_route()
        return Move(command, plan, self._blind) if command else None

    def _command_for(self, step: Step) -> str | None:
        if step.room == self._situation.here:
            return step.action.command
        self._route = deque(self._situation.routes().route(step.room or ""))
        return self._follow_route()

    def _follow_route(self) -> str | None:
        """The command that opens the way for the route's next passage, or takes it."""
        if not self._route:
            return None
        start, way, _ = self._route[0]
        steps = self._steps(Goal(Triplet(start, LEFT_BY, way), ""))
        return steps[0].action.command if steps and steps[0].room == start else None

    def _plan_afresh(self, task: Task, all_or_nothing: bool) -> Move | Impasse:
        solution = solve(self._situation, task.goals)
        if solution.hopeless and all_or_nothing:
            return Impasse(self._why_not(solution.hopeless[0]))
        steps, lead, blind = solution.steps, None, False
        if solution.sought or task.explore == "first" or (task.explore == "last" and not steps):
            steps, lead, blind = self._inquire(task, solution)
        step, then = next_step(self._situation, task, steps, lead)
        command = step and self._command_for(step)
        if not step or not command:
            return Impasse(self._what_is_missing(solution))
        searching = steps[len(solution.steps) :]
        blind = blind and lead is not None and step in lead.chain()
        return Move(command, self._plan(task, step, [*then, *searching, *solution.steps], lead), blind)

    def _inquire(self, task: Task, solution: Solution) -> tuple[list[Step], Step | None, bool]:
        """The steps with those of a search added, the step that may end it, and whether that is a guess."""
        inquiry = Inquiry(self._situation, solution.sought, thorough=task.search_containers)
        if pockets := inquiry.pockets():
            return [*solution.steps, *self._steps(pockets)], None, False
        full = Hands(self.knowledge, [], set()).full
        passing = [
            step
            for step in self._steps(*inquiry.in_passing(), *task.useful)
            if step.room == self._situation.here and not step.after and not (full and takes(step))
        ]
        steps, clues = [*solution.steps, *passing], self._steps(*inquiry.clues)
        if whole := [step for step in clues if step.why and not any(first.sought for first in step.chain())]:
            nearest = min(whole, key=lambda step: self._situation.distance(step.room or ""))
            return [*steps, *nearest.chain()], nearest, False
        goal = inquiry.nearest_lead(following_a_clue=bool(clues))
        lead = self._steps(goal) if goal else []
        return [*steps, *clues, *lead], lead[-1] if lead else None, not clues

    def _steps(self, *goals: Goal) -> list[Step]:
        return solve(self._situation, goals).steps

    def _plan(self, task: Task, step: Step, steps: list[Step], lead: Step | None) -> Plan:
        is_an_exit = lead is not None and lead.fact.relation == LEFT_BY
        exploring = lead.chain() if lead and is_an_exit else []
        shown = [other for other in (step, *steps) if other not in exploring]
        subgoals = reasons.subgoals(self.knowledge, shown)
        if step in exploring:
            subgoals.sort(key=lambda subgoal: not subgoal.what.startswith("find "))
        if task.explore != "as needed" and (exploring or task.explore == "last"):
            survey = Subgoal("explore", "not every room has been seen")
            subgoals.insert(0 if step in exploring else len(subgoals), survey)
        subgoals += [Subgoal(reasons.in_words(self._memory, fact), why) for fact, why in task.later]
        return Plan(task.title, tuple(subgoals), None if step.room == self._situation.here else step.room)

    def _why_not(self, fact: Triplet) -> str:
        if fact in self._situation.forbidden:
            return f"can't {reasons.in_words(self._memory, fact)}: the task needs it, but forbids it"
        return reasons.why_not(self.knowledge, fact)

    def _what_is_missing(self, solution: Solution) -> str:
        words = self._memory.words
        if sought := list(dict.fromkeys(words(step.sought or "") for step in solution.sought)):
            more = f" or {len(sought) - 5} more" if len(sought) > 5 else ""
            return f"can't find a way to {', '.join(sought[:5])}{more}, and there is nowhere left to look"
        if solution.hopeless:
            return self._why_not(solution.hopeless[0])
        if solution.steps:
            cause = "the player can carry no more" if takes(solution.steps[0]) else "trying has had no effect"
            return f"can't {solution.steps[0].action.what}: {cause}"
        return ""
