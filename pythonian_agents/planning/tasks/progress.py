"""How far a task has got, worked out from the history of beliefs, whoever made the moves."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from memory.index import Triplet
from memory.relations import AT, CARRIES, IS, OPEN, PLAYER
from pythonian_agents.english.everyday import is_a_place
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import (
    Act,
    AllOf,
    AnyOf,
    Explore,
    Fact,
    Form,
    Heading,
    If,
    InOrder,
    Never,
    Readings,
    Things,
    Win,
    leaves,
)
from pythonian_agents.planning.conflicts import still_wanted
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskSource
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.navigator import Impasse, Navigator
from pythonian_agents.planning.readers import read_task
from pythonian_agents.planning.reasons import in_words
from pythonian_agents.planning.relations import ACCEPTED_AFTER, LEFT_BY, NEAR, negated
from pythonian_agents.planning.tasks.choices import choose, decide
from pythonian_agents.planning.tasks.descriptions import Referents
from pythonian_agents.planning.tasks.grounding import Grounder
from pythonian_agents.planning.tasks.look_ahead import LookAhead
from pythonian_agents.planning.tasks.needs import Need, Needs


class _Stage(NamedTuple):
    form: Form
    nevers: tuple[Never, ...] = ()


class Finished(NamedTuple):
    part: Form
    stage: int
    """The parts of one stage had to hold together."""
    start: int
    end: int
    chosen: Mapping[Things, list[str]]


class Report(NamedTuple):
    """The planner's account of how it did a task, for a check that doesn't trust it."""

    goal: Form
    since: int
    finished: Sequence[Finished]
    model: WorldModel


class TaskProgress:
    """The task source for a logical form. Its task has a `lack` for as long as anything is left to do."""

    def __init__(
        self, brief: Brief, goal: Form, title: str, *, is_strict: bool, unread: tuple[str, ...] = ()
    ) -> None:
        """`is_strict`: a caller waits to hear that it was done, so nothing is taken on chance."""
        self._brief, self._goal, self._title, self._is_strict, self._unread = (
            brief,
            goal,
            title,
            is_strict,
            unread,
        )
        self._memory = brief.memory
        self._navigator = Navigator(with_background(brief))
        self._model = self._navigator.model
        self._count = sum(1 for _ in leaves(goal))
        self._step, self._breach = brief.since, ""
        self._agenda: list[_Stage] = []
        self._begin(brief.since)

    def __call__(self) -> Task:
        self._model.update(tuple(self._brief.domain.task_operators))
        life_began, now = self._model.attempts.life_began, self._memory.step
        if life_began > self._referents.since or self._step > now:
            self._begin(max(life_began, self._brief.since))
        self._explored: dict[bool, bool] = {}
        stage, naming, _ = self._literal
        if (
            self._step < now
            and self._agenda
            and self._agenda[0].form is stage
            and naming == self._memory.naming
        ):
            self._step += 1  # Nothing has come to light that could change the last step's verdict.
        while (need := self._advance()) is not None and self._step < now:
            self._step = self._next_chance(need, now)
            self._check_prohibitions()
        if self._breach:
            return Task(self._title, lack=self._breach)
        return self._task(need) if need else self._last_check()

    def _next_chance(self, need: Need, now: int) -> int:
        """The next step worth checking. A need that is the same at every step waits for an unmet fact."""
        holds, is_constant = self._grounder.holds, need is self._literal[2] and not self._nevers
        unmet = next((fact for fact in need.facts if is_constant and not holds(fact, self._step)), None)
        steps: Iterable[int] = range(self._step + 1, now)
        if unmet and unmet.relation == CARRIES and self._model.is_perceived(unmet):
            steps = (step for step in self._model.times_shown(unmet) if self._step < step < now)
        return next((step for step in steps if not unmet or holds(unmet, step)), now)

    def report(self) -> Report:
        return Report(self._goal, self._referents.since, self._finished, self._model)

    def _begin(self, step: int) -> None:
        self._referents = Referents(self._model, step, loose=self._brief.loose)
        self._grounder = Grounder(self._referents)
        self._step, self._agenda = step, [_Stage(self._goal)]
        self._done: list[list[Triplet]] = []
        self._finished: list[Finished] = []
        self._nevers: tuple[Never, ...] = ()
        self._literal: tuple[Form | None, object, Need] = None, None, Need()
        self._breach = self._doubt = ""
        self._look_ahead = LookAhead(self._referents)

    def _advance(self) -> Need | None:
        """Finish the stages that were met at this step. None once all are."""
        while self._unfold():
            stage, needs = self._agenda[0], self._needs()
            need, rest = self._need_of(stage.form, needs)
            if rest is not None:
                self._finished.append(
                    Finished(stage.form, len(self._done), self._referents.start, self._step, need.chosen)
                )
                self._agenda[:1] = [stage._replace(form=rest)]
            elif needs.is_met(need):
                self._finish(need)
            else:
                return need
        return None

    def _unfold(self) -> bool:
        """Split the first stage until it is one thing to do. False if none is left."""
        while self._agenda:
            whole, nevers = self._agenda[0]
            self._nevers = nevers
            if not isinstance(whole, InOrder | AllOf | Never) or (
                isinstance(whole, AllOf) and _is_one_stage(whole)
            ):
                return True
            parts = [whole] if isinstance(whole, Never) else list(whole.parts)
            own = tuple(part for part in parts if isinstance(part, Never))
            others: list[Form] = [part for part in parts if not isinstance(part, Never)]
            if own and others and isinstance(whole, AllOf):
                others = [form.joined(AllOf, others)]
            # A prohibition with nothing beside it holds from here on.
            rest = [stage._replace(nevers=stage.nevers + own * (not others)) for stage in self._agenda[1:]]
            self._agenda = [_Stage(part, nevers + own) for part in others] + rest
        return False

    def _needs(self) -> Needs:
        return Needs(
            self._referents,
            self._step,
            self._nevers,
            self._forbidden(),
            self._is_explored,
            is_strict=self._is_strict,
        )

    def _need_of(self, stage: Form, needs: Needs) -> tuple[Need, Form | None]:
        """What a stage needs, or else the form that it has turned out to stand for."""
        if isinstance(stage, Heading):
            return Need([self._grounder.heading(stage.way)], obstacle=self._grounder.no_way(stage.way)), None
        if isinstance(stage, Explore):
            return Need(
                explores=not self._is_explored(stage.in_containers), in_containers=stage.in_containers
            ), None
        if isinstance(stage, Win):
            is_won = self._memory.episodes[self._step].state == "won" or not self._is_strict
            return Need(obstacle="" if is_won else "the game isn't won"), None
        if isinstance(stage, If):
            return decide(stage, self._referents, needs)
        if isinstance(stage, AnyOf | Readings):
            return choose(
                stage, lambda part: self._need_of(part, needs)[0], needs, self._model, self._is_strict
            )
        parts = stage.parts if isinstance(stage, AllOf) else (stage,)
        if self._literal[0] is stage and self._still_means_the_same(self._literal[2]):
            return self._literal[2], None
        need = needs.of([part for part in parts if isinstance(part, Fact | Act)])
        if all(map(self._depends_on_names_alone, parts)):
            self._literal = stage, self._memory.naming, need
        return need, None

    def _still_means_the_same(self, need: Need) -> bool:
        stage, naming, _ = self._literal
        fitting = self._referents.fitting
        if naming == self._memory.naming or all(
            fitting(it) in ([], names) for it, names in need.chosen.items()
        ):
            self._literal = stage, self._memory.naming, need
            return True
        return False

    def _depends_on_names_alone(self, part: Form) -> bool:
        if not isinstance(part, Fact) or part.relation not in (CARRIES, IS):
            return False
        terms = form.terms_of(part)
        return all(isinstance(term, str) or self._referents.is_taken_literally(term) for term in terms)

    def _finish(self, need: Need) -> None:
        for things, names in need.chosen.items():
            self._referents.bind(things, names)
        stage, end = self._agenda.pop(0).form, self._step
        self._done.append(need.facts)
        self._doubt = self._doubt or need.doubt
        if self._step < self._memory.step and _is_open_ended(stage):
            self._step = max(self._step, self._last_discovery())
        start, self._referents.start = self._referents.start, self._step
        self._finished += [Finished(leaf, len(self._done), start, end, need.chosen) for leaf in leaves(stage)]

    def _last_discovery(self) -> int:
        """Until then there was somewhere left to look."""
        sights = [Triplet(PLAYER, AT, room) for room in self._memory.of_kind("room")]
        sights += [Triplet(holder, IS, OPEN) for holder in self._memory.of_kind("container")]
        return max((min(self._model.times_shown(fact), default=0) for fact in sights), default=0)

    def _forbidden(self) -> frozenset[Triplet]:
        return frozenset(fact for never in self._nevers for fact in self._grounder.forbidden(never.what))

    def _check_prohibitions(self) -> None:
        """A first step into the unknown may turn out to have been a forbidden one."""
        step, holds = self._step, self._model.holds
        for fact in sorted(self._forbidden()) if self._is_strict else ():
            is_new = fact.relation != LEFT_BY and holds(fact, step) and not holds(fact, step - 1)
            was_only_seen = (
                fact.subject != PLAYER and self._referents.first_sight(fact.subject, step - 1) == step
            )
            if is_new and not was_only_seen and not self._breach:
                what = in_words(self._model, fact)
                self._breach = f"the task forbids it to {what}, which move {step} turned out to do"

    def _is_explored(self, in_containers: bool) -> bool:
        if in_containers not in self._explored:
            search = Task(self._title, (), "last", in_containers, forbidden=self._forbidden())
            self._explored[in_containers] = isinstance(self._navigator.next_move(search), Impasse)
        return self._explored[in_containers]

    def _task(self, need: Need) -> Task:
        stage, *to_come = (each.form for each in self._agenda)
        later = self._look_ahead.goals(to_come, len(self._done) + 2)
        if isinstance(stage, Win):
            return self._winning()
        is_one_of_several = self._count > 1 and (later or self._done)
        why = f"it is part {len(self._done) + 1} of the task" if is_one_of_several else "the task says so"
        return Task(
            self._title,
            () if need.obstacle else (*need.looks, *(Goal(fact, why) for fact in self._facts_for_now(need))),
            "as needed" if not need.explores or need.obstacle else "last",
            search_containers=need.in_containers
            or (need.is_guessed and self._is_strict and _only_looks(need)),
            later=tuple(later),
            useful=() if self._is_strict else tuple(self._look_ahead.useful(later)),
            operators=(*need.operators, *self._brief.domain.task_operators),
            forbidden=self._forbidden(),
            since=self._referents.start,
            known=partial(self._called_for, [*need.facts, *(fact for fact, _ in later)]),
            lack=need.obstacle or "the game didn't show that it was done",
            unread=self._unread,
        )

    def _facts_for_now(self, need: Need) -> list[Triplet]:
        # A search may need a key that was to be put away, or open what was to be shut.
        waits = (need.explores or need.looks) and any(fact.relation != CARRIES for fact in need.facts)
        return [] if waits else [fact for fact in need.facts if not self._is_accepted(fact)]

    def _called_for(self, to_do: Sequence[Triplet] = ()) -> list[Triplet]:
        """The facts of every part, done or not, without the looks that are only a means."""
        optional = {
            id(leaf) for part in form.parts_of(self._goal) if isinstance(part, AnyOf) for leaf in leaves(part)
        }
        done = (
            each
            for each in self._finished
            if isinstance(each.part, form.Leaf) and id(each.part) not in optional
        )
        stages = dict.fromkeys(each.stage for each in done)
        return [*(fact for stage in stages for fact in self._done[stage - 1]), *to_do]

    def _is_accepted(self, fact: Triplet) -> bool:
        return fact.relation == ACCEPTED_AFTER and self._grounder.holds(fact, self._step)

    def _winning(self) -> Task:
        task = self._own_task() if self._own_task else Task(self._title)
        why = (
            "the game's own task is done, but the game isn't won"
            if self._own_task
            else "the game states no task that can be read"
        )
        return replace(task, lack=task.lack or why, forbidden=task.forbidden | self._forbidden())

    @cached_property
    def _own_task(self) -> TaskSource | None:
        return read_task(replace(self._brief, text=self._brief.background, background="", since=0))

    def _last_check(self) -> Task:
        """What an earlier part asked for must still hold, unless a later part asked otherwise."""
        if not self._is_strict:
            return Task(self._title, known=self._called_for, unread=self._unread)
        wanted = [*still_wanted(self._model, self._done), *self._rooms_to_leave()]
        if all(map(self._model.holds, wanted)):
            return Task(self._title, lack=self._doubt)
        goals = tuple(Goal(fact, "the task asks for it, and it has been undone") for fact in wanted)
        lack = "its parts can't all hold at once"
        return Task(
            self._title,
            goals,
            operators=tuple(self._brief.domain.task_operators),
            forbidden=self._forbidden(),
            lack=lack,
        )

    def _rooms_to_leave(self) -> list[Triplet]:
        """To stay out of a room is also not to end in it, though the task began there."""
        here = Triplet(PLAYER, AT, self._memory.location or "")
        parts = self._goal.parts if isinstance(self._goal, AllOf) else (self._goal,)
        ruled_out = [part.what for part in parts if isinstance(part, Never)]
        avoided = [what for what in ruled_out if isinstance(what, Fact) and what.relation == form.TOUCHES]
        is_in_one = any(
            isinstance(what.object, Things) and what.object.noun and here in self._grounder.forbidden(what)
            for what in avoided
        )
        return [negated(here)] * is_in_one


def with_background(brief: Brief) -> Brief:
    """The brief for a navigator, which takes hints from the game's own task too."""
    background = brief.domain.without_filler(brief.background)
    return replace(brief, text=f"{brief.text}\n\n{background}") if background else brief


def _is_one_stage(whole: AllOf) -> bool:
    return bool(whole.parts) and all(isinstance(part, Fact | Act) for part in whole.parts)


def _is_open_ended(stage: Form) -> bool:
    terms = [term for leaf in leaves(stage) for term in form.terms_of(leaf)]
    return isinstance(stage, Explore) or any(
        isinstance(term, Things) and term.quantity == "all" for term in terms
    )


def _only_looks(need: Need) -> bool:
    """What is only to be found may lie in anything too."""
    return any(
        fact.relation == ACCEPTED_AFTER or (fact.relation == NEAR and not is_a_place(fact.object))
        for fact in need.facts
    )
