"""From a task's sentences to its logical form: its order, its prohibitions and its conditions."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple, TypeGuard

from memory.relations import AT, CARRIES, IS, OPEN, PLAYER
from pythonian_agents.english.everyday import is_a_person, is_a_place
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
from pythonian_agents.english.tasks.frames import specifies, with_noun_of
from pythonian_agents.english.tasks.grammar import parse
from pythonian_agents.english.tasks.objects import carrying, is_about_a_state, is_somewhere
from pythonian_agents.english.tasks.references import Discourse
from pythonian_agents.english.tasks.steps import Step, steps_of
from pythonian_agents.english.tasks.syntax import Clause, Noun, Part, Remark
from pythonian_agents.english.tasks.verbs import ClauseReader, forbidding
from pythonian_agents.english.tasks.words import Lexicon, general_sense
from pythonian_agents.english.text import typed_sentences, word_set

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


@lru_cache(maxsize=64)
def stated_meaning(text: str, lexicon: Lexicon) -> Meaning:
    """Of a game's own text, which reads the same whatever has been seen."""
    return meaning_of(text, lexicon)


def meaning_of(text: str, lexicon: Lexicon, is_known: Callable[[str], bool] | None = None) -> Meaning:
    """`is_known` says whether some words name a thing of this game. With it, every word must count."""
    reader, unread, remarks = _TaskReader(Discourse(lexicon, is_known or (lambda name: False))), [], []
    for sentence, following in pairwise([*typed_sentences(text), ""]):
        try:
            steps, next_steps = (
                steps_of(parse(sentence, lexicon), lexicon),
                _steps_if_readable(following, lexicon),
            )
            if is_known:
                require_every_word(steps, partial(reader.trial, next_steps), reader.discourse.waived)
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
        # A question that nothing turns on can't be answered by doing anything.
        asked = self.orders if any(leaves(InOrder(tuple(self.orders)))) else []
        orders = [_only_finding(order, forbidden) for order in asked]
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
        if self._asks_for_nothing(step, later):
            return
        if isinstance(step.clause, Clause) and step.clause.is_a_question:
            self.orders.append(If(conditions.condition(self.discourse, [step]), NOTHING, NOTHING))
            return
        follows_a_ban = (is_first and self.prohibitions) or self.last_forbade
        if self.orders and not follows_a_ban and self._corrects(step):
            self.orders.pop()
        asked, self.last_forbade = self._with_subordinates(step, later), "not" in step.links
        if _tidies_after_itself(asked):
            self.at_the_end.append(asked)
        elif merged := self._merged_with_the_last(step, asked):
            self.orders[-1] = merged
        elif (asked := self._without_prohibitions(asked, step)) != NOTHING:
            self.orders.insert(began if step.comes_first else len(self.orders), asked)

    def _asks_for_nothing(self, step: Step, later: list[Step]) -> bool:
        if step.clause == Remark(repeats_an_order=True) and self.discourse.last_told_of_things:
            raise UnreadableError("it doesn't say what is to be done about that")
        if step.clause != Remark():
            self.discourse.last_told_of_things = step.is_a_remark and step.clause != Remark(
                repeats_an_order=True
            )
        is_a_topic = not self.discourse.last_clause.verb and _is_a_topic(step, later)
        if is_a_topic and isinstance(step.clause, Clause):
            self.discourse.waive(*step.clause.parts)
        if is_a_topic or step.is_a_remark:
            self._mention(step.clause)
        if not (is_a_topic or step.is_a_remark or "needless" in step.links):
            return False
        if any(link in ("if", "unless", "until") for link, _ in step.subordinates):
            raise UnreadableError("its condition is on no order")
        return True

    def _corrects(self, step: Step) -> bool:
        """Whether it takes the place of the last order. If it is a bare noun, it is completed here."""
        is_marked = step.links & {"instead", "otherwise", "or"} == {"instead"}
        clause, last = step.clause, self.discourse.last_clause
        if step.subordinates or not isinstance(clause, Clause):
            return False
        if not _is_a_fragment(clause) or len(clause.parts) > 1:
            return is_marked
        noun = clause.parts[0].noun
        alike = [
            at
            for at, part in enumerate(last.parts)
            if part.nouns and is_somewhere(part.noun) == is_somewhere(noun)
        ]
        if not alike or not (
            is_marked or (step.links <= {",", ";"} and specifies(last.parts[alike[-1]].noun, noun))
        ):
            return is_marked
        parts = list(last.parts)
        parts[alike[-1]] = parts[alike[-1]]._replace(nouns=(with_noun_of(parts[alike[-1]].noun, noun),))
        step.clause = last._replace(parts=tuple(parts))
        return True

    def _merged_with_the_last(self, step: Step, asked: Form) -> Form | None:
        """The last order, if this is one of its branches or an alternative to it."""
        last = self.orders[-1] if self.orders else None
        if isinstance(last, If) and "otherwise" in step.links:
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
        if isinstance(other, Fact) and link in ("if", "unless"):
            return If(other, asked, NOTHING) if link == "if" else If(other, NOTHING, asked)
        nevers = [
            part for part in form.children(asked) if isinstance(part, Never) and isinstance(asked, AllOf)
        ]
        if nevers and link in ("until", "before"):
            # "Don't eat it until it is cooked" asks for both.
            then = [never.what for never in nevers] * ("not" in step.links and not self.orders)
            step.comes_first = True
            return InOrder((AllOf((other, *nevers)), *then))
        return self._in_time(link, asked, other, step)

    def _in_time(self, link: str, asked: Form, other: Form, step: Step) -> Form:
        if link == "until" and asked != NOTHING and not step.is_postponed:
            raise UnreadableError('only searching or a prohibition can go on "until"')
        if link == "after" and self.orders and _repeats(other, self.orders[-1]):
            return asked
        first, second = (asked, other) if link == "before" else (other, asked)
        # A search for the first would open things out of turn.
        early = [Never(leaf) for leaf in leaves(second) if _is_opening(leaf)] * (link in ("after", "before"))
        return joined(InOrder, [AllOf((first, *early)) if early else first, second])

    def _clause(self, step: Step, later: Sequence[Step]) -> Form:
        clause, negated = step.clause, "not" in step.links
        if not isinstance(clause, Clause):
            raise UnreadableError("it asks for nothing that can be done")
        is_elliptic = _is_a_fragment(clause) and not (negated and _is_a_ban(clause))
        if is_elliptic:
            clause = self._completed(clause, negated=negated)
        if negated and (taken_along := _not_left_behind(clause)):
            clause, negated, step.comes_first = taken_along, False, True
        goes_on = any(_goes_on(clause, each) for each in later[:2])
        asked = ClauseReader(self.discourse, clause, goes_on=goes_on, negated=negated).read()
        self.discourse.last_clause = clause._replace(verb=clause.verb or "want")
        if negated and is_about_a_state(clause) and not is_elliptic:  # Unlike "not the one on the table"
            return self._ruled_out(asked, step)
        return self._forbidden(asked, clause) if negated else asked

    def _forbidden(self, asked: Form, clause: Clause) -> Form:
        if (nevers := forbidding(asked)) == NOTHING:
            raise UnreadableError("that can't be forbidden")
        # "Don't take anything but the key" asks for the key.
        is_taking = general_sense(clause.verb) in ("take", "get")
        wanted = [noun for part in clause.parts if part.kind == "except" and is_taking for noun in part.nouns]
        return AllOf((*(carrying(self.discourse.term(noun, "thing")) for noun in wanted), *nevers.parts))

    def _ruled_out(self, asked: Form, step: Step) -> Form:
        """A state that is ruled out must be false at the end, even if it held at the start."""
        opposites = form.opposites(asked)
        if not opposites:
            raise UnreadableError("that can't be forbidden")
        if step.shares_a_condition or any(link in ("if", "unless") for link, _ in step.subordinates):
            return joined(AllOf, opposites)
        self.at_the_end += opposites
        return NOTHING

    def _completed(self, fragment: Clause, *, negated: bool) -> Clause:
        """ "The apple too" takes all but its noun from the clause before."""
        noun, last = fragment.parts[0].noun, self.discourse.last_clause
        is_telegraphic = [part.noun.determiner for part in fragment.parts[1:2] if part.kind == "phrase"] == [
            ""
        ]
        if not (is_telegraphic and len(noun.words) == 1):  # "Trowel on bench", unlike "dance on the bench"
            self.discourse.require_a_noun(noun)
        if (noun.pronoun or noun.words[-1:] == ("one",) or negated) and not last.verb:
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
        if isinstance(clause, Remark):
            for noun in reversed(clause.nouns):
                self._mention_noun(noun, [])
            return
        places = [part for part in clause.parts if part.kind == "phrase"]
        for noun in [part.noun for part in clause.parts if part.kind == "noun"][:1]:
            # "There is a key in the box" says which key, and "the key is in the box" doesn't.
            is_described = noun.determiner == "some" or noun.pronoun or _is_a_fragment(clause)
            with suppress(UnreadableError):
                self.discourse.place_tests([] if is_described else places)
            self._mention_noun(noun, places if is_described else [])

    def _mention_noun(self, noun: Noun, places: list[Part]) -> None:
        if noun.pronoun not in ("it", "them", "me") and not is_a_person(str(noun)):
            with suppress(UnreadableError):
                things = self.discourse.term(noun, "thing", places)
                self.discourse.mention("holder" if is_a_place(str(noun)) else "thing", things)


def _is_a_fragment(clause: Clause | Remark) -> bool:
    return isinstance(clause, Clause) and not clause.verb and all(part.kind != "is" for part in clause.parts)


def _tidies_after_itself(asked: Form) -> bool:
    """As "close whatever you open" does, wherever it stands in the task."""
    things = asked.subject if isinstance(asked, Fact) else None
    return isinstance(things, Things) and not things.count and form.Test(IS, form.OPENED) in things.tests


def _is_a_ban(fragment: Clause) -> bool:
    """As what follows "no" is in "no knives on the table"."""
    first, *rest = fragment.parts
    is_bare = bool(first.noun.words) and not first.noun.determiner
    return is_bare and any(part.word in ("in", "on") for part in rest)


def _not_left_behind(clause: Clause) -> Clause | None:
    """ "Don't leave the key here" and "don't forget the key" ask to take it."""
    things = tuple(part for part in clause.parts if str(part) not in ("behind", "at here", "alone"))
    are_portable = all(
        part.kind == "join" or (part.kind == "noun" and not is_somewhere(part.noun)) for part in things
    )
    is_leaving = clause.verb in ("leave", "leave behind", "forget", "forget about")
    return Clause("take", things) if is_leaving and things and are_portable else None


def _goes_on(clause: Clause, later: Step) -> bool:
    """Whether a later clause takes up where this one leaves off."""
    if later.is_a_remark or "not" in later.links:
        return False
    is_a_trip = not clause.parts or general_sense(clause.verb) in ("go", "fetch", "get", "bring", "take")
    is_a_delivery = any(part[:2] == ("phrase", "to") for part in clause.parts)
    return (is_a_trip and not is_a_delivery) or _has_a_pronoun(later)


def _is_a_topic(step: Step, later: list[Step]) -> bool:
    """As the knife is in "the knife on the table, take it"."""
    kinds = {part.kind for part in step.clause.parts} if isinstance(step.clause, Clause) else set()
    is_one_noun = _is_a_fragment(step.clause) and kinds <= {"noun", "phrase"}
    return is_one_noun and "not" not in step.links and bool(later) and _has_a_pronoun(later[0])


def _has_a_pronoun(step: Step) -> bool:
    parts = step.clause.parts if isinstance(step.clause, Clause) else ()
    return any(noun.pronoun in ("it", "them") for part in parts for noun in part.nouns)


def _is_a_way_of_searching(clause: Clause | Remark) -> bool:
    if not isinstance(clause, Clause):
        return False
    return general_sense(clause.verb) in ("go", "search", "explore", "look", "stay")


def _is_opening(leaf: form.Leaf) -> TypeGuard[Fact]:
    return isinstance(leaf, Fact) and (leaf.relation, leaf.object, leaf.negated) == (IS, OPEN, False)


def _repeats(recalled: Form, last: Form) -> bool:
    return list(leaves(recalled)) == list(leaves(last))[-1:]


def _otherwise(condition: If, asked: Form) -> If:
    if condition.then == NOTHING != condition.otherwise:  # After "unless"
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
