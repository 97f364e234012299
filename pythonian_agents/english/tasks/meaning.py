"""From a task's sentences to its logical form: its order, its prohibitions and its conditions."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from memory.relations import AT, CARRIES, IS, OPEN, PLAYER
from pythonian_agents.english.everyday import is_a_place
from pythonian_agents.english.tasks import conditions, form
from pythonian_agents.english.tasks.accounting import require_every_word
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
from pythonian_agents.english.tasks.grammar import parse
from pythonian_agents.english.tasks.objects import is_a_room, is_about_a_state
from pythonian_agents.english.tasks.references import Discourse, is_everywhere
from pythonian_agents.english.tasks.steps import Step, steps_of
from pythonian_agents.english.tasks.syntax import Clause, Noun, Remark
from pythonian_agents.english.tasks.verbs import ClauseReader, forbidding
from pythonian_agents.english.tasks.words import Lexicon, general_sense, sentences
from pythonian_agents.english.text import word_set

_LONGEST_QUOTE = 200
_MOST_PIECES = 20
_BETWEEN_ORDERS = re.compile(r"[,;:]|\b(?:and|then)\b")
_QUALIFYING = word_set("not never no without avoid if unless until except or")


class Meaning(NamedTuple):
    form: Form
    unread: tuple[str, ...]
    """For each sentence that was left out, whole or in part, why."""
    remarks: tuple[str, ...]
    """The sentences that were left out, and those that tell of things."""


def meaning_of(text: str, lexicon: Lexicon, is_known: Callable[[str], bool] | None = None) -> Meaning:
    """`is_known` says whether some words name a thing of this game. With it, every word must count."""
    reader, unread, remarks = _TaskReader(Discourse(lexicon, is_known or (lambda name: False))), [], []
    all_sentences = sentences(text)
    for sentence, following in pairwise([*all_sentences, ""]):
        try:
            fresh_steps = partial(steps_of, parse(sentence, lexicon), lexicon)
            steps, next_steps = fresh_steps(), _steps_if_readable(following, lexicon)
            if is_known:
                require_every_word(fresh_steps, partial(reader.trial, next_steps), reader.discourse.waived)
            reader.read(steps, next_steps)
        except UnreadableError as error:
            unread.append(_quoting(sentence, error))
            remarks.append(sentence)
            _salvage(sentence, reader, lexicon)
        else:
            remarks += [sentence] * any(step.is_a_remark for step in steps)
    return Meaning(reader.whole(), tuple(unread), tuple(remarks))


def _steps_if_readable(sentence: str, lexicon: Lexicon) -> list[Step]:
    with suppress(UnreadableError):
        return steps_of(parse(sentence, lexicon), lexicon)
    return []


def _salvage(sentence: str, reader: _TaskReader, lexicon: Lexicon) -> None:
    """Read the plain orders that stand beside what can't be read. An objective is worth trying in part."""
    is_qualified = any(word.text in _QUALIFYING for word in lexicon.words(sentence))
    for piece in () if is_qualified else _BETWEEN_ORDERS.split(sentence)[:_MOST_PIECES]:
        steps = _steps_if_readable(piece, lexicon)
        if steps and isinstance(steps[0].clause, Clause) and steps[0].clause.verb and steps[0].clause.parts:
            with suppress(UnreadableError):
                reader.read(steps, [])


def _quoting(sentence: str, error: UnreadableError) -> str:
    return f'can\'t read "{sentence.rstrip(".!?")[:_LONGEST_QUOTE]}": {str(error)[:_LONGEST_QUOTE]}'


@dataclass
class _TaskReader:
    discourse: Discourse
    orders: list[Form] = field(default_factory=list)
    prohibitions: list[Never] = field(default_factory=list)
    at_the_end: list[Form] = field(default_factory=list)
    last_forbade: bool = False

    def whole(self) -> Form:
        forbidden = [never.what for never in self.prohibitions]
        orders = [_only_finding(order, forbidden) for order in self.orders]
        return joined(AllOf, [joined(InOrder, [*orders, *self.at_the_end]), *self.prohibitions])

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
        draft = _TaskReader(self.discourse, list(self.orders), list(self.prohibitions), list(self.at_the_end))
        began = len(self.orders) - (bool(self.orders) and bool(steps) and steps[0].comes_first)
        for at, step in enumerate(steps):
            draft._add(step, [*steps[at + 1 :], *following], began, is_first=at == 0)
        self.orders, self.prohibitions, self.at_the_end = draft.orders, draft.prohibitions, draft.at_the_end

    def _add(self, step: Step, later: list[Step], began: int, *, is_first: bool) -> None:
        if not self.discourse.last_clause.verb and _is_a_topic(step, later):
            self._mention(step.clause)
            return
        if step.is_a_remark:
            self._mention(step.clause)
        if step.is_a_remark or "needless" in step.links:
            if any(link in ("if", "unless", "until") for link, _ in step.subordinates):
                raise UnreadableError("its condition is on no order")
            return
        asked, last = self._with_subordinates(step, later), self.orders[-1] if self.orders else None
        is_a_correction = step.links & {"instead", "otherwise", "or"} == {"instead"} and not step.subordinates
        if (
            is_a_correction
            and last is not None
            and not ((is_first and self.prohibitions) or self.last_forbade)
        ):
            self.orders.pop()
        self.last_forbade = "not" in step.links or "needless" in step.links
        if "otherwise" in step.links and isinstance(last, If):
            self.orders[-1] = _otherwise(last, asked)
        elif step.links & {"or", "otherwise"} and "not" not in step.links:
            if last is None:
                raise UnreadableError("it is the alternative to nothing")
            self.orders[-1] = joined(AnyOf, [last, asked])
        elif isinstance(last, If) and step.shares_a_condition and not is_first:
            is_in_then = last.otherwise == NOTHING
            branch = joined(InOrder, [last.then if is_in_then else last.otherwise, asked])
            self.orders[-1] = replace(last, then=branch) if is_in_then else replace(last, otherwise=branch)
        elif "if so" in step.links:
            raise UnreadableError('"if so" follows no question')
        elif (asked := self._without_prohibitions(asked, step)) != NOTHING:
            self.orders.insert(began if step.comes_first else len(self.orders), asked)

    def _without_prohibitions(self, asked: Form, step: Step) -> Form:
        """A prohibition holds for the whole task, unless it is of what the task has had done."""
        if not isinstance(asked, AllOf) or any(link == "until" for link, _ in step.subordinates):
            return asked
        done = [leaf for order in self.orders for leaf in leaves(order)]
        rest: list[Form] = []
        for part in asked.parts:
            if not isinstance(part, Never):
                rest.append(self._without_prohibitions(part, step))
            elif any(_undoes(part.what, leaf) for leaf in done):
                rest.append(part)
            else:
                self.prohibitions.append(part)
        return AllOf(tuple(rest)) if any(isinstance(part, Never) for part in rest) else joined(AllOf, rest)

    def _with_subordinates(self, step: Step, later: list[Step]) -> Form:
        forms: dict[int, Form] = {}
        for at, (_, clauses) in enumerate(step.subordinates):
            if clauses[0].is_fronted:
                with suppress(UnreadableError):  # Its pronoun may stand for something in the main clause.
                    forms[at] = self._subordinate(step, at)
        is_a_means = any(link == "until" for link, _ in step.subordinates) and "not" not in step.links
        asked = NOTHING if is_a_means and _is_a_way_of_searching(step.clause) else self._clause(step, later)
        for at, (link, _) in enumerate(step.subordinates):
            other = forms[at] if at in forms else self._subordinate(step, at)
            asked = self._linked(link, asked, other, step)
        return asked

    def _subordinate(self, step: Step, at: int) -> Form:
        link, clauses = step.subordinates[at]
        if link in ("if", "unless"):
            return conditions.condition(self.discourse, clauses)
        forms = [self._clause(each, [*clauses[n + 1 :], step]) for n, each in enumerate(clauses)]
        return joined(AnyOf if any("or" in each.links for each in clauses) else InOrder, forms)

    def _linked(self, link: str, asked: Form, other: Form, step: Step) -> Form:
        is_forbidden = isinstance(asked, AllOf) and any(isinstance(part, Never) for part in asked.parts)
        if link in ("if", "unless"):
            assert isinstance(other, Fact)
            return If(other, asked, NOTHING) if link == "if" else If(other, NOTHING, asked)
        if is_forbidden and link in ("until", "before"):
            assert isinstance(asked, AllOf)
            nevers = [part for part in asked.parts if isinstance(part, Never)]
            # "Don't eat it until it is cooked" asks for both.
            then = [never.what for never in nevers if "not" in step.links and len(self.orders) == 0]
            step.comes_first = True
            return InOrder((AllOf((other, *nevers)), *then))
        if link == "until":
            if asked != NOTHING and not step.is_postponed:
                raise UnreadableError('only searching or a prohibition can go on "until"')
            return joined(InOrder, [other, asked])
        if link == "after" and self.orders and _repeats(other, self.orders[-1]):
            return asked
        first, second = (other, asked) if link in ("after", "by") else (asked, other)
        if link in ("after", "before"):
            # A search for the first would open things out of turn.
            early = [Never(leaf) for leaf in leaves(second) if isinstance(leaf, Fact) and _is_opening(leaf)]
            first = AllOf((first, *early)) if early else first
        return joined(InOrder, [first, second])

    def _clause(self, step: Step, later: Sequence[Step]) -> Form:
        clause = step.clause
        if not isinstance(clause, Clause):
            raise UnreadableError("it asks for nothing that can be done")
        negated, is_a_contrast = "not" in step.links, False
        is_a_fragment = not clause.verb and all(part.kind != "is" for part in clause.parts)
        if is_a_fragment and not (negated and _is_a_ban(clause)):
            is_a_contrast = bool(self.discourse.last_clause.verb)  # "Not the one on the table"
            clause = self._completed(clause)
        if negated and (taken_along := _not_left_behind(clause)):
            clause, negated, step.comes_first = taken_along, False, True
        goes_on = any(
            not each.is_a_remark and "not" not in each.links and _goes_on(clause, each) for each in later[:2]
        )
        asked = ClauseReader(self.discourse, clause, goes_on=goes_on, negated=negated).read()
        self.discourse.last_clause = clause._replace(verb=clause.verb or "want")
        if negated and is_about_a_state(clause) and not is_a_contrast:
            return self._ruled_out(asked, step)
        exceptions = [part for part in clause.parts if part.kind == "except"]
        if negated and exceptions and general_sense(clause.verb) in ("take", "get"):
            # "Don't take anything but the key" asks for the key.
            wanted = [self.discourse.term(noun, "thing") for noun in exceptions[0].nouns]
            return AllOf(
                (*(Fact(PLAYER, CARRIES, each) for each in wanted), *form.children(forbidding(asked)))
            )
        if negated and (asked := forbidding(asked)) == NOTHING:
            raise UnreadableError("that can't be forbidden")
        return asked

    def _ruled_out(self, asked: Form, step: Step) -> Form:
        """A state that is ruled out must be false at the end, even if it held at the start."""
        opposites: list[Form] = [
            replace(leaf, negated=not leaf.negated) for leaf in leaves(asked) if isinstance(leaf, Fact)
        ]
        if not opposites:
            raise UnreadableError("that can't be forbidden")
        if step.shares_a_condition or any(link in ("if", "unless") for link, _ in step.subordinates):
            return joined(AllOf, opposites)
        self.at_the_end += opposites
        return NOTHING

    def _completed(self, fragment: Clause) -> Clause:
        """ "The apple too" takes all but its noun from the clause before."""
        noun, last = fragment.parts[0].noun, self.discourse.last_clause
        self.discourse.require_a_noun(noun)
        if (noun.pronoun or noun.words == ("one",)) and not last.verb:
            raise UnreadableError("it asks for nothing to be done")
        if any(part.kind not in ("noun", "join") for part in fragment.parts):
            return fragment._replace(verb=last.verb if general_sense(last.verb) != "go" else "want")
        nouns = [at for at, part in enumerate(last.parts) if part.kind == "noun"]
        rest = (
            [part for part in last.parts[nouns[-1] + 1 :] if part[:2] != ("phrase", "from")] if nouns else []
        )
        is_kept = general_sense(last.verb) not in ("take", "get", "fetch", "find")
        return Clause(last.verb, (*fragment.parts, *rest * is_kept))

    def _mention(self, clause: Clause | Remark) -> None:
        nouns = (
            clause.nouns[::-1]
            if isinstance(clause, Remark)
            else [part.noun for part in clause.parts if part.kind == "noun"][:1]
        )
        places = (
            [part for part in clause.parts if part.kind == "phrase"] if isinstance(clause, Clause) else []
        )
        for noun in nouns:
            with suppress(UnreadableError):
                is_new = noun.determiner == "some" or bool(noun.pronoun) or _is_a_fragment(clause)
                if not is_new:
                    self.discourse.place_tests(places)
                if noun.pronoun not in ("it", "them", "me"):
                    things = self.discourse.term(noun, "thing", places if is_new else [])
                    self.discourse.mention("holder" if is_a_place(str(noun)) else "thing", things)


def _is_a_fragment(clause: Clause | Remark) -> bool:
    return isinstance(clause, Clause) and not clause.verb and all(part.kind != "is" for part in clause.parts)


def _is_a_ban(fragment: Clause) -> bool:
    """As what follows "no" is in "no knives on the table"."""
    first, *rest = fragment.parts
    is_bare = bool(first.noun.words) and not first.noun.determiner
    return is_bare and any(part.word in ("in", "on") for part in rest)


def _not_left_behind(clause: Clause) -> Clause | None:
    """ "Don't leave the key here" and "don't forget the key" ask to take it."""
    things = tuple(part for part in clause.parts if str(part) not in ("behind", "at here", "alone"))
    are_portable = all(
        part.kind == "join" or (part.kind == "noun" and not _is_somewhere(part.noun)) for part in things
    )
    is_leaving = clause.verb in ("leave", "leave behind", "forget", "forget about")
    return Clause("take", things) if is_leaving and things and are_portable else None


def _is_somewhere(noun: Noun) -> bool:
    return is_a_room(noun) or is_everywhere(noun) or is_a_place(str(noun))


def _goes_on(clause: Clause, later: Step) -> bool:
    """Whether a later clause takes up where this one leaves off."""
    is_a_trip = not clause.parts or general_sense(clause.verb) in ("go", "fetch", "get", "bring", "take")
    is_a_delivery = any(part[:2] == ("phrase", "to") for part in clause.parts)
    return (is_a_trip and not is_a_delivery) or _has_a_pronoun(later)


def _is_a_topic(step: Step, later: list[Step]) -> bool:
    """As the knife is in "the knife on the table, take it"."""
    clause = step.clause
    is_a_fragment = (
        isinstance(clause, Clause)
        and not clause.verb
        and all(part.kind in ("noun", "phrase") for part in clause.parts)
    )
    return is_a_fragment and "not" not in step.links and bool(later) and _has_a_pronoun(later[0])


def _has_a_pronoun(step: Step) -> bool:
    parts = step.clause.parts if isinstance(step.clause, Clause) else ()
    return any(noun.pronoun in ("it", "them") for part in parts for noun in part.nouns)


def _is_a_way_of_searching(clause: Clause | Remark) -> bool:
    if not isinstance(clause, Clause):
        return False
    return general_sense(clause.verb) in ("go", "search", "explore", "look", "stay")


def _is_opening(fact: Fact) -> bool:
    return (fact.relation, fact.object, fact.negated) == (IS, OPEN, False)


def _repeats(recalled: Form, last: Form) -> bool:
    return list(leaves(recalled)) == list(leaves(last))[-1:]


def _otherwise(condition: If, asked: Form) -> If:
    if condition.then == NOTHING:
        return replace(condition, then=asked)
    inner = condition.otherwise
    return replace(condition, otherwise=_otherwise(inner, asked) if isinstance(inner, If) else asked)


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
