"""The goal reader for orders given one after another."""

from __future__ import annotations

from textwrap import shorten

from memory import atlas
from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER, leads
from pythonian_agents.domains.household import cooking
from pythonian_agents.domains.household.instructions import Order, read_instructions
from pythonian_agents.domains.household.operators import STATE_AFTER
from pythonian_agents.domains.household.recipes import state_after
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskSource
from pythonian_agents.planning.relations import LEFT_BY, NEAR
from pythonian_agents.world.names import is_known, meant

_LONGEST_TITLE = 200


def read_sequence(brief: Brief) -> TaskSource | None:
    stages: list[list[Order]] = []
    for order in read_instructions(brief.text).orders:
        if order.forbidden or order.every or order.verb == "look":
            continue
        if order.alongside and stages:
            stages[-1].append(order)
        else:
            stages.append([order])
    return _Sequence(brief, stages).task if stages else None


def title_of(brief: Brief) -> str:
    """The task's own words if they are brief and to the point, or else its last order."""
    text = " ".join(brief.text.split())
    if len(text) <= _LONGEST_TITLE and "TextWorld" not in text:
        return text
    orders = [order for order in read_instructions(brief.text).orders if not order.forbidden]
    last = max((at for at, order in enumerate(orders) if not order.alongside), default=0)
    things = ", ".join(
        f"every {order.thing or 'thing'}" if order.every else order.thing for order in orders[last:]
    )
    verb = "go" if orders[last].verb == "head" else orders[last].verb
    return shorten(" ".join((verb, things, *(orders[last].into or ()))), _LONGEST_TITLE, placeholder=" ...")


def facts_of(order: Order, thing: str, brief: Brief) -> list[Triplet]:
    """What holds once an order has been carried out on a thing."""
    kind = brief.memory.kind
    facts = [Triplet(thing, IS, state) for state in order.states if state in cooking.TOOLS]
    if order.into:
        preposition, place = order.into[0], meant(brief.memory, order.into[1], loose=brief.loose)
        by_kind = {"room": AT, "container": IN, "supporter": ON}
        facts.append(Triplet(thing, by_kind.get(kind(place) or "", ON if "on" in preposition else IN), place))
    elif order.verb == "go" or (order.verb == "find" and kind(thing) not in (None, "item")):
        facts.append(Triplet(PLAYER, AT if kind(thing) in (None, "room") else NEAR, thing))
    elif order.verb in ("take", "find"):
        facts.append(Triplet(PLAYER, CARRIES, thing))
    elif order.verb in STATE_AFTER:
        facts.append(Triplet(thing, IS, state_after(order) or STATE_AFTER[order.verb]))
    return facts


class _Sequence:
    """Works out from the beliefs' history how far the orders have been followed, by whoever moved."""

    def __init__(self, brief: Brief, stages: list[list[Order]]) -> None:
        self._brief, self._memory, self._stages = brief, brief.memory, stages
        self._model = brief.domain.model(brief)
        self._title = title_of(brief)
        self._goals: dict[int, list[Goal]] = {}
        self._settled: set[int] = set()
        self._names = 0
        self._begin(brief.since)

    def _begin(self, step: int) -> None:
        self._start = self._step = step
        self._stage, self._room, self._stage_began = 0, self._location(step), step

    def task(self) -> Task:
        self._model.update()
        if self._model.attempts.life_began > self._start or self._step > self._memory.step:
            self._begin(max(self._model.attempts.life_began, self._brief.since))
        if self._names != len(self._memory.names):
            self._names = len(self._memory.names)
            self._goals = {stage: self._goals[stage] for stage in self._settled}
        self._catch_up()
        current = self._current()
        later = [
            goal for stage in range(self._stage + 1, len(self._stages)) for goal in self._goals_of(stage)
        ]
        if any(fact.object == cooking.MEAL for fact, _ in current):
            # The plan for the meal reads the cookbook anyway.
            later = [goal for goal in later if not cooking.is_cookbook(goal.fact.subject)]
        return Task(
            self._title,
            tuple(current),
            later=tuple(later),
            useful=tuple(self._useful(later)),
            since=self._stage_began,
        )

    def _catch_up(self) -> None:
        holds = self._model.holds
        unmet: Triplet | None = None
        while self._stage < len(self._stages):
            facts = [fact for fact, _ in self._current()]
            # What didn't hold a step ago most likely still doesn't.
            if unmet is None or unmet not in facts or holds(unmet, self._step):
                unmet = next((fact for fact in facts if not holds(fact, self._step)), None)
            if unmet is None:
                self._stage += 1
                self._room, self._stage_began = self._location(self._step), self._step
            elif self._step < self._memory.step:
                self._step += 1
            else:
                return

    def _current(self) -> list[Goal]:
        if self._stage == len(self._stages):
            return []
        goals = self._goals_of(self._stage)
        if not goals or goals[0].fact.relation != LEFT_BY:
            return goals
        (_, _, way), why = goals[0]
        beyond = self._memory.beliefs.subjects(leads(way), self._room)
        return [Goal(Triplet(PLAYER, AT, beyond[0]) if beyond else Triplet(self._room, LEFT_BY, way), why)]

    def _goals_of(self, stage: int) -> list[Goal]:
        if stage not in self._goals:
            why = f"it is part {stage + 1} of the task" if len(self._stages) > 1 else "the task says so"
            self._goals[stage] = [
                Goal(fact, why) for order in self._stages[stage] for fact in self._facts(order)
            ]
            if self._is_settled(stage):
                self._settled.add(stage)
        return self._goals[stage]

    def _facts(self, order: Order) -> list[Triplet]:
        if order.verb == "head":
            return [Triplet("", LEFT_BY, order.thing)]
        if (order.verb, order.thing) == ("go", "back"):
            return [Triplet(PLAYER, AT, self._location(self._start))]
        thing = meant(self._memory, order.thing, loose=self._brief.loose, rooms=order.verb in ("go", "find"))
        return facts_of(order, thing, self._brief)

    def _is_settled(self, stage: int) -> bool:
        """No name that is yet to be seen can change this stage's goals."""
        return all(
            order.verb == "head" or (is_known(self._memory, order.thing) and not order.into)
            for order in self._stages[stage]
        )

    def _useful(self, later: list[Goal]) -> list[Goal]:
        """Picking up what lies here and is needed later, unless the player has put it down."""
        beliefs, useful = self._memory.beliefs, []
        for (subject, relation, object_), why in later:
            if relation in (CARRIES, IN, ON) or (relation == AT and subject != PLAYER):
                carried = Triplet(PLAYER, CARRIES, object_ if relation == CARRIES else subject)
                if (
                    not beliefs.spans(carried)
                    and atlas.room_of(beliefs, carried.object) == self._memory.location
                ):
                    useful.append(Goal(carried, f"it is needed later: {why}"))
        return useful

    def _location(self, step: int) -> str:
        is_now = step == self._memory.step
        return atlas.location(self._memory.beliefs if is_now else self._memory.beliefs.as_of(step)) or ""
