"""Checks a task that the planner says is done, against what the game has shown since it was set.

The planner says only which things it took each description to mean, and when each part ended.
None of that is trusted, and what each relation means is stated here afresh, so that one mistake can't
make a false success.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from memory.relations import CARRIES, CLOSED, IS, LOCKED, PLAYER, door_to
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import Act, Fact, Form, Heading, Never, Origin, Things
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.planning.tasks.choices import is_true
from pythonian_agents.planning.tasks.descriptions import Referents, described, is_moved
from pythonian_agents.planning.tasks.progress import Finished, Report
from pythonian_agents.planning.tasks.searches import Searches
from pythonian_agents.planning.tasks.wording import as_order
from pythonian_agents.service.evidence import Evidence
from pythonian_agents.service.symbolic_memory import SymbolicMemory
from pythonian_agents.service.task_facts import GroundFacts
from pythonian_agents.world.marks import GONE, KEYLESS, SEARCHED
from pythonian_agents.world.names import kept_name


def require_done(symbolic: SymbolicMemory, report: Report) -> None:
    """Raises RequestError, which says what the game hasn't shown."""
    _TaskCheck(symbolic, report).run()


class _TaskCheck:
    def __init__(self, symbolic: SymbolicMemory, report: Report) -> None:
        self._report, self._memory, self._now = report, symbolic.memory, symbolic.memory.step
        self._evidence, self._model = Evidence(symbolic), report.model
        self._facts = GroundFacts(self._evidence, report.model)
        self._referents = Referents(report.model, report.since, loose=True)
        self._finished = list(report.finished)
        self._nevers = [part for part in form.parts_of(report.goal) if isinstance(part, Never)]
        self._bans: list[tuple[Never, int, int]] = []
        self._lasting: dict[str, tuple[int, list[Fact]]] = {}
        """For each thing, the last stage that spoke of it, and what that asked."""

    def run(self) -> None:
        goal = self._report.goal
        self._whole(goal if isinstance(goal, form.AllOf) else form.AllOf((goal,)), self._report.since)
        for never, start, end in self._bans:
            self._require_never(never, start, end)
        for thing, (_, facts) in self._lasting.items():
            for fact in () if self._model.marked(thing, GONE) else facts:
                _require(self._facts.holds(fact, self._now), f"it no longer holds: {as_order(fact)}")

    def _whole(self, goal: form.AllOf, start: int) -> None:
        self._bans += [(part, start, self._now) for part in goal.parts if isinstance(part, Never)]
        self._end_of(form.AllOf(tuple(part for part in goal.parts if not isinstance(part, Never))), start)

    def _end_of(self, goal: Form, start: int) -> int:
        """The step by which a part was done that could begin at `start`."""
        if isinstance(goal, form.InOrder):
            for part in goal.parts:
                start = self._end_of(part, start)
            return start
        if isinstance(goal, form.AllOf | Never):
            parts = goal.parts if isinstance(goal, form.AllOf) else (goal,)
            ends = [self._end_of(part, start) for part in parts if not isinstance(part, Never)]
            self._bans += [
                (part, start, max(ends, default=self._now)) for part in parts if isinstance(part, Never)
            ]
            return max(ends, default=start)
        if isinstance(goal, form.AnyOf | form.Readings):
            return self._end_of_any(goal.parts, start)
        finished = self._next(goal, start)
        if isinstance(goal, form.If):
            holds = is_true(goal.condition, self._referents, finished.chosen)
            return self._end_of(goal.then if holds else goal.otherwise, start)
        self._require_leaf(goal, finished)
        return finished.end

    def _end_of_any(self, options: Sequence[Form], start: int) -> int:
        for option in options[:-1]:
            before = list(self._finished), list(self._bans), dict(self._lasting)
            with suppress(RequestError):
                return self._end_of(option, start)
            self._finished, self._bans, self._lasting = before
        return self._end_of(options[-1], start)

    def _next(self, part: form.Leaf | form.If, start: int) -> Finished:
        found = next((each for each in self._finished if each.part is part), None)
        what = as_order(part.condition if isinstance(part, form.If) else part)
        if found is None or not start <= found.start <= found.end <= self._now:
            raise _not_shown(f"it was not done{' in its turn' * bool(found)}: {what}")
        self._finished.remove(found)
        self._referents.start = found.start
        return found

    def _require_leaf(self, leaf: form.Leaf, finished: Finished) -> None:
        start, end = finished.start, finished.end
        is_only_looking = isinstance(leaf, Fact) and leaf.relation in (form.SEES_INTO, form.PASSES)
        if PLAYER in self._lasting and self._lasting[PLAYER][0] != finished.stage:
            del self._lasting[PLAYER]  # Any later part may take the player elsewhere.
        if isinstance(leaf, form.Win):
            _require(self._evidence.is_won(end), "the game isn't won")
        elif isinstance(leaf, form.Explore):
            self._require_all_seen(in_containers=leaf.in_containers)
        elif isinstance(leaf, Heading):
            _require(self._facts.went(leaf.way, start, end), f"it didn't go {leaf.way}")
        else:
            choices = {things: self._verified(things, leaf, finished) for things in described(leaf)}
            for names in product(*choices.values()):
                ground = self._ground(leaf, dict(zip(choices, names, strict=True)))
                _require(self._facts.was_done(ground, start, end), f"it was not done: {as_order(ground)}")
                if isinstance(ground, Act):  # There is no telling what a command undoes.
                    self._lasting.clear()
                elif not is_only_looking:
                    self._keep(ground, finished.stage)

    def _keep(self, fact: Fact, stage: int) -> None:
        thing = str(fact.object if fact.relation == CARRIES else fact.subject)
        last, facts = self._lasting.get(thing, (stage, []))
        self._lasting[thing] = stage, [*(facts if last == stage else ()), fact]

    def _verified(self, things: Things, leaf: Fact | Act, finished: Finished) -> list[str]:
        """What the description stands for: the planner's choice if it fits, and for "all" the rest too."""
        referents = self._referents
        if things in referents.bound:
            return referents.bound[things]
        names = [kept_name(self._memory.beliefs, name) for name in finished.chosen.get(things, ())]
        fitting = referents.fitting(things)
        misfits = {*names} - {*fitting, *referents.lid_owners(things), things.noun}
        _require(not misfits, f"the {min(misfits, default='')} is not what it asks for: {as_order(leaf)}")
        is_one = referents.means_one(things)
        if things.quantity == "all" and not is_one and not 1 < things.count == len(names):
            owed = referents.outermost(things, [*names, *fitting]) if is_moved(things, leaf) else fitting
            names += [
                name for name in owed if name not in names and self._is_owed(name, things, leaf, finished)
            ]
            self._require_none_hidden(things, leaf)
        _require(len(names) >= things.count, f"it was done for too few: {as_order(leaf)}")
        referents.bind(things, names)
        return names

    def _is_owed(self, name: str, things: Things, leaf: Fact | Act, finished: Finished) -> bool:
        """What the task forbids is an exception to its "all"."""
        referents = self._referents
        banned = (term for never in self._nevers for term in form.terms_of(never.what))
        is_excepted = any(name in referents.fitting(term) for term in banned)
        was_seen = bool(self._evidence.holder(finished.end, name)) or self._memory.kind(name) in (
            "room",
            "door",
        )
        return was_seen and not is_excepted and referents.suits(name, things, [leaf], is_one=False)

    def _require_none_hidden(self, things: Things, leaf: Fact | Act) -> None:
        referents = self._referents
        for test in things.tests:
            for place in (
                referents.fitting(test.value) if test.relation in form.PLACES and not test.negated else ()
            ):
                _require(not self._is_unopened(place), f"the inside of the {place} hasn't been seen")
        searches = Searches(referents)
        if searches.search(things).is_everywhere:
            is_portable = bool(things.noun) or is_moved(things, leaf)
            self._require_all_seen(in_containers=is_portable and searches.may_be_inside(things))

    def _require_all_seen(self, *, in_containers: bool) -> None:
        if self._nevers or not self._model.domain.lists_everything:
            return  # A prohibition may bar the way, and prose names exits that are none.
        evidence, now = self._evidence, self._now
        for room, way in evidence.unexplored_exits(now):
            doors = [fact.object for fact in evidence.facts(now, room, door_to(way))]
            is_barred = any(evidence.shows(now, door, IS, CLOSED) for door in doors)
            was_tried = bool(
                self._model.attempts.ever(self._model.domain.walk(self._model.memory, way), room)
            )
            _require(is_barred or was_tried, f"nothing has been seen {way} of the {room}")
        for holder in self._memory.of_kind("container") if in_containers else ():
            is_locked = self._model.marked(holder, KEYLESS) or evidence.shows(now, holder, IS, LOCKED)
            _require(
                is_locked or not self._is_unopened(holder), f"the inside of the {holder} hasn't been seen"
            )

    def _is_unopened(self, holder: str) -> bool:
        was_seen = self._model.marked(holder, SEARCHED) or self._facts.was_open(holder, self._now)
        return self._evidence.shows(self._now, holder, IS, CLOSED) and not was_seen

    def _ground(self, leaf: Fact | Act, choice: Mapping[Things, str]) -> Fact | Act:
        def name(term: form.Term) -> str:
            if isinstance(term, Origin):
                origin = self._referents.origin(choice[term.of])
                return origin.object if origin else ""
            return choice[term] if isinstance(term, Things) else "".join(self._referents.fitting(term)[:1])

        if isinstance(leaf, Act):
            return Act(leaf.command, tuple(map(name, leaf.things)))
        tool = Things(name(leaf.tool)) if leaf.tool else None
        return replace(leaf, subject=name(leaf.subject), object=name(leaf.object), tool=tool)

    def _require_never(self, never: Never, start: int, end: int) -> None:
        what, self._referents.start = never.what, start
        moves = self._evidence.moves(start, end)
        if isinstance(what, Heading):
            _require(
                not any(what.way in move.things for move in moves), f"it went {what.way}, which is forbidden"
            )
            return
        choices = {things: self._referents.fitting(things) for things in described(what)}
        is_a_way = isinstance(what, Fact) and what.relation == form.PASSES
        for move in moves:
            involved = move.things | self._evidence.changed(move.step)
            for names in product(*choices.values()):
                if not names or not involved.isdisjoint(names) or is_a_way:
                    ground = self._ground(what, dict(zip(choices, names, strict=True)))
                    why = f"move {move.step} did what the task forbids: {move.command}"
                    _require(not self._facts.was_brought_about(ground, move), why)


def _require(is_so: bool, why_not: str) -> None:
    if not is_so:
        raise _not_shown(why_not)


def _not_shown(why: str) -> RequestError:
    return RequestError(f"the game hasn't shown that the task is done, for {why}")
