"""Puts what a task's clauses ask for together: their order, corrections, branches and prohibitions."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from memory.relations import AT, CARRIES, DIRECTIONS, IS, PLAYER
from pythonian_agents.english.everyday import is_a_person, is_a_place
from pythonian_agents.english.states import rivals
from pythonian_agents.english.tasks import conditions, form
from pythonian_agents.english.tasks.form import (
    NOTHING,
    AllOf,
    AnyOf,
    Fact,
    Form,
    If,
    InOrder,
    Never,
    Things,
    UnreadableError,
    joined,
    leaves,
)
from pythonian_agents.english.tasks.frames import TOWARD, specifies, with_noun_of
from pythonian_agents.english.tasks.objects import is_somewhere
from pythonian_agents.english.tasks.statements import (
    as_told_next,
    is_a_plain_placing,
    may_be_any_of_several,
    subjects_of,
)
from pythonian_agents.english.tasks.step_reader import GETTING, StepReader, has_a_pronoun, is_a_fragment
from pythonian_agents.english.tasks.steps import Step
from pythonian_agents.english.tasks.syntax import Clause, Noun, Part, Remark
from pythonian_agents.english.tasks.words import general_sense
from pythonian_agents.english.wordnet.noun_kinds import is_a_thing


@dataclass
class TaskReader(StepReader):
    prohibitions: list[Never] = field(default_factory=list)
    last_forbade: bool = False
    last_cancelled: bool = False

    def whole(self) -> Form:
        forbidden = [never.what for never in self.prohibitions]
        # A question that nothing turns on can't be answered by doing anything.
        asked = self.orders if any(leaves(InOrder(tuple(self.orders)))) else []
        orders = [_only_finding(order, forbidden) for order in asked]
        # What is left for the end may lead elsewhere, so it goes before a last walk.
        whole = joined(InOrder, orders)
        *earlier, last = whole.parts if isinstance(whole, InOrder) else (whole,)
        ends_in_a_walk = (
            _is_a_walk(last) and self.at_the_end and all(map(_tidies_after_itself, self.at_the_end))
        )
        in_turn = [*earlier, *self.at_the_end, last] if ends_in_a_walk else [*orders, *self.at_the_end]
        return joined(AllOf, [joined(InOrder, in_turn), *self.prohibitions])

    def trial(self, following: list[Step], steps: list[Step]) -> list[Form]:
        """What a sentence would add or change, were it read."""
        draft = replace(self, discourse=self.discourse.copy())
        draft.read(steps, following)
        changed = draft.orders[max(len(self.orders) - 1, 0) :]
        return [
            *changed,
            *draft.prohibitions[len(self.prohibitions) :],
            *draft.at_the_end[len(self.at_the_end) :],
        ]

    def read(self, steps: list[Step], following: list[Step]) -> None:
        """A sentence. If it can't be read, nothing of it is kept."""
        draft = TaskReader(
            self.discourse,
            list(self.orders),
            list(self.at_the_end),
            list(self.prohibitions),
            last_cancelled=self.last_cancelled,
        )
        began = len(self.orders)
        for at, step in enumerate(steps):
            later = [*steps[at + 1 :], *following]
            step.comes_first |= draft._is_an_afterthought(step, later)
            began -= bool(self.orders) and at == 0 and step.comes_first
            draft._add(step, later, began, is_first=at == 0)
        self.orders, self.prohibitions, self.at_the_end = draft.orders, draft.prohibitions, draft.at_the_end
        self.last_cancelled = draft.last_cancelled

    def _is_an_afterthought(self, step: Step, later: list[Step]) -> bool:
        """A "first" goes before the last order, unless it begins a list or follows a walk."""
        begins_a_list = any("then" in each.links or each.is_said_to_be_last for each in later)
        has_come = general_sense(self.discourse.last_clause.verb) in ("go", "visit")
        return "first" in step.links and not (begins_a_list or has_come)

    def _add(self, step: Step, later: list[Step], began: int, *, is_first: bool) -> None:
        for remark in (each.clause for each in (step, *later) if isinstance(each.clause, Remark)):
            self.discourse.callers_place = remark.speakers_place or self.discourse.callers_place
        if step.clause == Remark() and "instead" in step.links and is_first:
            del self.orders[len(self.orders) - (not self.last_cancelled) :]
            self.last_cancelled = True
        if self._asks_for_nothing(step, later):
            _require_no_condition(step)
            return
        if isinstance(step.clause, Clause) and step.clause.is_a_question:
            self.orders.append(If(conditions.condition(self.discourse, [step]), NOTHING, NOTHING))
            return
        if later and isinstance(step.clause, Clause):
            step.clause = as_told_next(step.clause, later[0])
        if "otherwise" in step.links and self.orders and isinstance(branch := self.orders[-1], If):
            self.discourse.mention(
                "thing", *[branch.condition.object] * (branch.condition.relation == CARRIES)
            )
        follows_a_ban = (is_first and self.prohibitions) or self.last_forbade
        is_whole = not is_a_fragment(step.clause)
        corrects = self.orders and not (follows_a_ban or self.last_cancelled) and self._corrects(step)
        corrected = self.orders.pop() if corrects else NOTHING
        asked, self.last_forbade = self._with_subordinates(step, later), "not" in step.links
        self.orders += _untouched_by(asked, corrected) * is_whole
        self.last_cancelled = False
        if _tidies_after_itself(asked) or _comes_last(step, later):
            self.at_the_end.append(asked)
        elif merged := self._merged_with_the_last(step, asked):
            self.orders[-1] = merged
        elif isinstance(asked, If) and "not" in step.links:
            self.orders.insert(0, asked)  # A ban that came after the orders would ban nothing.
        elif (asked := self._without_prohibitions(asked, step)) != NOTHING:
            self.orders.insert(began if step.comes_first else len(self.orders), asked)

    def _asks_for_nothing(self, step: Step, later: list[Step]) -> bool:
        if step.clause == Remark(repeats_an_order=True) and self.discourse.last_told_of_things:
            raise UnreadableError("it doesn't say what is to be done about that")
        goes_on_a_list = self.discourse.last_told_of_things and step.links in ({","}, {"and"}, {",", "and"})
        earlier = self.discourse.last_mention("thing") * goes_on_a_list
        if step.clause != Remark():
            self.discourse.last_told_of_things = step.is_a_remark and step.clause != Remark(
                repeats_an_order=True
            )
        is_a_topic = not self.discourse.last_clause.verb and _is_a_topic(
            step, later, may_be_a_list=goes_on_a_list
        )
        if is_a_topic and isinstance(step.clause, Clause):
            self.discourse.require_a_noun(step.clause.parts[0].noun)
            self.discourse.waive(*step.clause.parts)
        if is_a_topic or step.is_a_remark or "needless" in step.links:
            self._mention(step.clause)
            self.discourse.mention_too(*earlier)
        return is_a_topic or step.is_a_remark or "needless" in step.links

    def _corrects(self, step: Step) -> bool:
        """Whether it takes the place of the last order."""
        clause, last = step.clause, self.discourse.last_clause
        if step.subordinates or not isinstance(clause, Clause) or step.links & {"otherwise", "or", "if so"}:
            return False
        is_alike = (
            clause.verb in ("", last.verb)
            or {
                general_sense(clause.verb),
                general_sense(last.verb),
            }
            <= GETTING
        )
        is_a_ban = "not" in step.links or (
            general_sense(clause.verb) in ("avoid", "leave") and not clause.parts[1:]
        )
        is_marked = "instead" in step.links or ("actually" in step.links and (is_alike or is_a_ban))
        return (
            is_a_fragment(clause)
            and not clause.parts[1:]
            and self._amends(step, clause.parts[0].noun, is_marked)
        ) or is_marked

    def _amends(self, step: Step, noun: Noun, is_marked: bool) -> bool:
        """Makes the step the last clause over again, with this noun for its thing or its place."""
        last = self.discourse.last_clause
        alike = [
            at
            for at, part in enumerate(last.parts)
            if part.nouns and is_somewhere(part.noun) == is_somewhere(noun)
        ]
        if not alike or not (
            is_marked or (step.links <= {",", ";"} and specifies(last.parts[alike[-1]].noun, noun))
        ):
            return False
        parts = list(last.parts)
        parts[alike[-1]] = parts[alike[-1]]._replace(nouns=(with_noun_of(parts[alike[-1]].noun, noun),))
        step.clause = last._replace(parts=tuple(parts))
        return True

    def _merged_with_the_last(self, step: Step, asked: Form) -> Form | None:
        """The last order, if this is one of its branches or an alternative to it."""
        last = self.orders[-1] if self.orders else None
        if isinstance(last, If) and ("otherwise" in step.links or _is_the_other_case(last, asked)):
            return _otherwise(last, asked)
        if step.links & {"or", "otherwise"} and "not" not in step.links:
            if last is None:
                raise UnreadableError("it is the alternative to nothing")
            return joined(AnyOf, [last, asked])
        if isinstance(last, If) and (step.shares_a_condition or "if so" in step.links):
            if last.otherwise == NOTHING or "if so" in step.links:
                return replace(last, then=joined(InOrder, [last.then, asked]))
            return replace(last, otherwise=joined(InOrder, [last.otherwise, asked]))
        if "if so" in step.links:
            raise UnreadableError('"if so" follows no question')
        return None

    def _without_prohibitions(self, asked: Form, step: Step) -> Form:
        """A prohibition holds for the whole task, unless it is of what the task has had done."""
        if not isinstance(asked, AllOf) or any(link == "until" for link, _ in step.subordinates):
            return asked
        done = [leaf for order in self.orders for leaf in leaves(order)]
        rest: list[Form] = []
        for part in asked.parts:
            if not isinstance(part, Never):
                rest.append(self._without_prohibitions(part, step))
            elif (
                _is_of_this_order_alone(part, asked)
                or _stays_afterwards(part, step)
                or ("without" not in step.links and any(_undoes(part.what, leaf) for leaf in done))
            ):
                rest.append(part)
            else:
                self.prohibitions.append(part)
        return AllOf(tuple(rest)) if any(isinstance(part, Never) for part in rest) else joined(AllOf, rest)

    def _mention(self, clause: Clause | Remark) -> None:
        if isinstance(clause, Remark):
            others = clause.nouns[len(clause.subjects) :]
            for noun in reversed([it for it in others if is_a_thing(str(it))] or others):
                self._mention_together([noun], [])
            self._mention_together(clause.subjects, [])
            return
        places = [part for part in clause.parts if part.kind == "phrase"]
        named = [part.noun for part in clause.parts if part.kind == "noun"]
        is_equation = (
            clause.is_statement
            and named[1:]
            and named[0].words
            and not is_a_thing(str(named[0]))
            and named[-1].determiner == "the"
        )
        if nouns := named[-1:] if is_equation else subjects_of(clause):  # "Top priority is the key"
            # "There is a key in the box" says which key, and "the key is in the box" doesn't.
            described = list(takewhile(lambda part: part.kind == "phrase", clause.parts[1:]))
            is_described = (
                nouns[0].determiner == "some"
                or nouns[0].pronoun
                or is_a_fragment(clause)
                or (may_be_any_of_several(nouns[0]) and is_a_plain_placing(clause))
            )
            with suppress(UnreadableError):
                self.discourse.place_tests([] if is_described else places)
            self._mention_together(nouns, places if is_described else described)

    def _mention_together(self, nouns: Sequence[Noun], places: list[Part]) -> None:
        nouns = [it for it in nouns if it.pronoun not in ("it", "them", "me") and not is_a_person(str(it))]
        places = list(takewhile(lambda part: part.word != "for" or is_a_place(str(part.noun)), places))
        with suppress(UnreadableError):
            things = [self.discourse.term(noun, "thing", places) for noun in nouns]
            self.discourse.mention("holder" if all(is_a_place(str(it)) for it in nouns) else "thing", *things)


def _require_no_condition(step: Step) -> None:
    if "ensure" in step.links and "so that" not in step.links:
        raise UnreadableError("there is no telling how to make sure of that")
    if any(link in ("if", "unless", "until") for link, _ in step.subordinates):
        raise UnreadableError("its condition is on no order")


def _is_a_walk(order: Form) -> bool:
    first = next(leaves(order), None) if isinstance(order, Fact | AnyOf) else None
    return isinstance(first, Fact) and (first.subject, first.relation) == (PLAYER, AT)


def _comes_last(step: Step, later: list[Step]) -> bool:
    if step.is_said_to_be_last and any("first" in each.links for each in later):
        return True
    parts = step.clause.parts if isinstance(step.clause, Clause) else ()
    return (
        Part("particle", "last") in parts
        and all(part.kind != "join" for part in parts)
        and "not" not in step.links
    )


def _tidies_after_itself(asked: Form) -> bool:
    """As "close whatever you open" does, wherever it stands in the task."""
    things = asked.subject if isinstance(asked, Fact) else None
    return isinstance(things, Things) and not things.count and form.Test(IS, form.OPENED) in things.tests


def _is_a_topic(step: Step, later: list[Step], *, may_be_a_list: bool) -> bool:
    """As the knife is in "the knife on the table, take it"."""
    parts = step.clause.parts if isinstance(step.clause, Clause) else ()
    kinds = {part.kind for part in parts}
    is_one_noun = is_a_fragment(step.clause) and kinds <= {"noun", "phrase", *["join"] * may_be_a_list}
    is_one_noun &= not any(one.kind == other.kind == "noun" for one, other in pairwise(parts))
    if not (is_one_noun and "not" not in step.links and later and has_a_pronoun(later[0])):
        return False
    return not (parts[1:] and parts[-1].kind == "phrase" and _is_an_order_of_its_own(parts[-1], later[0]))


def _is_an_order_of_its_own(place: Part, following: Step) -> bool:
    """As "key in the box" is before "and shut it"."""
    verb = following.clause.verb if isinstance(following.clause, Clause) else ""
    is_of_the_place = verb.partition(" ")[0] in ("close", "shut", "lock") and is_a_place(str(place.noun))
    return place.word in TOWARD or bool(following.links & {"and", "then"}) or is_of_the_place


def _untouched_by(correction: Form, order: Form) -> list[Form]:
    """A correction that speaks of some things of a list leaves the others as they were."""

    def things_in(part: Form) -> set[form.Term]:
        facts = (each for each in form.parts_of(part) if isinstance(each, Fact))
        return {fact.object if fact.subject == PLAYER else fact.subject for fact in facts}

    parts = order.parts if isinstance(order, AllOf) else (order,)
    others = [part for part in parts if things_in(part).isdisjoint(things_in(correction))]
    is_a_ban = any(isinstance(part, Never) for part in form.children(correction))
    kept = joined(AllOf, others) if is_a_ban or len(others) < len(parts) else NOTHING
    return [kept] if kept != NOTHING else []


def _is_the_other_case(last: If, asked: Form) -> bool:
    """In "if it is shut, open it; if it is open, shut it" only one of the two is done."""
    if not isinstance(asked, If) or NOTHING in (last.then, asked.then):
        return False
    one, other = last.condition, asked.condition
    is_opposite = other == replace(one, negated=not one.negated)
    is_a_rival = one.relation != IS or other.object in rivals(str(one.object))
    is_of_one_thing = one.subject == other.subject != PLAYER and (one.relation == IS) == (
        other.relation == IS
    )
    return is_opposite or (is_of_one_thing and is_a_rival and not (one.negated or other.negated))


def _otherwise(condition: If, asked: Form) -> If:
    if condition.then == NOTHING != condition.otherwise:  # After "unless"
        return replace(condition, then=asked)
    inner = condition.otherwise
    return replace(condition, otherwise=_otherwise(inner, asked) if isinstance(inner, If) else asked)


def _stays_afterwards(never: Never, step: Step) -> bool:
    """As "then stay in the hall" does."""
    what = never.what
    is_leaving = isinstance(what, Fact) and (what.subject, what.relation, what.negated) == (PLAYER, AT, True)
    return is_leaving and "then" in step.links and "not" not in step.links


def _is_of_this_order_alone(never: Never, order: AllOf) -> bool:
    """The course of "go as far west as you can", or the exception of "take all but the key"."""
    if isinstance(never.what, form.Heading):
        barred = [it for it in order.parts if isinstance(it, Never) and isinstance(it.what, form.Heading)]
        return len(DIRECTIONS) // 2 < len(barred) < len(order.parts)
    terms = (term for leaf in leaves(order) for term in form.terms_of(leaf))
    tests = (test for it in terms if isinstance(it, Things) and it.quantity == "all" for test in it.tests)
    excepted = [test.value for test in tests if test.relation == form.SAME_AS and test.negated]
    return any(term in excepted for term in form.terms_of(never.what))


def _undoes(forbidden: form.Leaf, done: form.Leaf) -> bool:
    """Whether the task has itself asked for what it now forbids, as in "put it down and leave it alone"."""
    if not (isinstance(forbidden, Fact) and isinstance(done, Fact)):
        return forbidden == done
    if done.relation == form.FINDS or (
        done.relation == AT and done.subject == PLAYER and forbidden.relation != AT
    ):
        return False
    if forbidden.relation in (form.TOUCHES, CARRIES):
        return forbidden.object == (done.object if done.subject == PLAYER else done.subject)
    return replace(forbidden, tool=None) == replace(done, tool=None)


def _only_finding(order: Form, forbidden: list[Fact | form.Act | form.Heading]) -> Form:
    """To find what may not be taken is to stand by it."""
    if isinstance(order, form.Group):
        return type(order)(tuple(_only_finding(part, forbidden) for part in order.parts))
    if (
        isinstance(order, Fact)
        and order.relation == form.FINDS
        and any(_may_cover(each, order) for each in forbidden)
    ):
        return replace(order, relation=AT)
    return order


def _may_cover(forbidden: form.Leaf, finding: Fact) -> bool:
    if not (isinstance(forbidden, Fact) and forbidden.relation in (CARRIES, form.TOUCHES)):
        return False
    things = forbidden.object
    return things == finding.object or (isinstance(things, Things) and not things.noun and not things.tests)
