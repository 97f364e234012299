"""What a main clause asks for, with its negation and its subordinate clauses."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeGuard, cast

from memory.relations import AT, DIRECTIONS, IS, OPEN, PLAYER
from pythonian_agents.english.everyday import is_plural
from pythonian_agents.english.tasks import conditions, form
from pythonian_agents.english.tasks.attachment import is_many
from pythonian_agents.english.tasks.carrying import back_to_the_caller
from pythonian_agents.english.tasks.form import (
    NOTHING,
    AllOf,
    AnyOf,
    Fact,
    Form,
    If,
    InOrder,
    Never,
    UnreadableError,
    joined,
    leaves,
)
from pythonian_agents.english.tasks.frames import TOWARD
from pythonian_agents.english.tasks.going import only_toward
from pythonian_agents.english.tasks.objects import carrying, is_a_room, is_about_a_state, is_somewhere
from pythonian_agents.english.tasks.references import Discourse
from pythonian_agents.english.tasks.steps import Step
from pythonian_agents.english.tasks.syntax import Clause, Noun, Part, Remark
from pythonian_agents.english.tasks.verbs import ClauseReader, forbidding
from pythonian_agents.english.tasks.words import general_sense

GETTING = {"take", "get", "fetch", "bring", "find", "want"}


@dataclass
class StepReader:
    discourse: Discourse
    orders: list[Form] = field(default_factory=list)
    at_the_end: list[Form] = field(default_factory=list)

    def _with_subordinates(self, step: Step, later: list[Step]) -> Form:
        forms: dict[int, Form] = {}
        for at, (_, clauses) in enumerate(step.subordinates):
            if clauses[0].is_fronted:
                with suppress(UnreadableError):  # Its pronoun may stand for something in the main clause.
                    forms[at] = self._subordinate(step, at)
        is_a_means = any(link == "until" for link, _ in step.subordinates) and "not" not in step.links
        spoken_of = self.discourse.last_mention("thing")
        asked = self._means(step, later) if is_a_means else self._clause(step, later)
        own = self.discourse.last_mention("thing")
        for at, (link, clauses) in enumerate(step.subordinates):
            if link == "before" and _is_only_leaving(clauses) and any(not each.is_a_remark for each in later):
                self.discourse.waived.update(
                    [link, *(str(part) for part in cast(Clause, clauses[0].clause).parts)]
                )
                continue  # What follows says where to.
            other = forms[at] if at in forms else self._subordinate(step, at)
            asked = self._linked(link, asked, other, step)
        is_taken_up = later and _verb_of(later[0]) in (_verb_of(some[0]) for _, some in step.subordinates)
        if own is not spoken_of and own is not self.discourse.last_mention("thing") and not is_taken_up:
            self.discourse.mention("thing", *own)  # A later "it" is what the main clause was about.
        return asked

    def _means(self, step: Step, later: list[Step]) -> Form:
        """What is left of a clause that goes on until something is so. That is what counts."""
        clause = step.clause
        if not isinstance(clause, Clause) or step.is_postponed:
            return self._clause(step, later)
        ways = [part.word for part in clause.parts if part.kind == "way" and part.word in DIRECTIONS[:8]]
        sense = general_sense(clause.verb)
        if ways and sense in ("go", "move"):
            return AllOf(tuple(only_toward(ways)))
        if sense in ("go", "search", "explore", "look", "stay"):
            return NOTHING
        is_a_trial = sense in ("take", "get", "remove", "use") or self.discourse.lexicon.verbs.get(
            clause.verb
        ) in ("open", "unlock", "read")
        nouns = [part.noun for part in clause.parts if part.kind == "noun"]
        if not (is_a_trial and nouns and all(map(is_many, nouns))) or any(
            part.word in TOWARD for part in clause.parts
        ):
            return self._clause(step, later)
        with suppress(UnreadableError):  # For what a pronoun may refer to
            self._clause(step, later)
        self.discourse.waive(*clause.parts)
        return NOTHING

    def _subordinate(self, step: Step, at: int) -> Form:
        link, clauses = step.subordinates[at]
        if link in ("if", "unless"):
            return conditions.condition(self.discourse, clauses)
        if link == "before" and _is_only_touching(clauses):
            return self._clause(replace(clauses[0], links={"not"}), [])
        forms = [self._clause(each, [*clauses[n + 1 :], step]) for n, each in enumerate(clauses)]
        return joined(AnyOf if any("or" in each.links for each in clauses) else InOrder, forms)

    def _linked(self, link: str, asked: Form, other: Form, step: Step) -> Form:
        if isinstance(other, Fact) and link in ("if", "unless"):
            return If(other, asked, NOTHING) if link == "if" else If(other, NOTHING, asked)
        nevers = [
            part for part in form.children(asked) if isinstance(part, Never) and isinstance(asked, AllOf)
        ]
        if link == "before" and other != NOTHING and not any(leaves(other)):  # "Before you touch it"
            return InOrder((AllOf((asked, *form.children(other))),))
        if nevers and link in ("until", "before"):
            # "Don't eat it until it is cooked" asks for both.
            deeds = [it.what for it in nevers if not (_is_touching(it.what) or _is_leaving(it.what))]
            then = deeds * ("not" in step.links and not self.orders)
            is_held_meanwhile = all(
                isinstance(it.what, Fact) and it.what.object == "dropped" for it in nevers
            )
            step.comes_first = "not" in step.links and not is_held_meanwhile
            return InOrder((AllOf((other, *nevers)), *then))
        return self._in_time(link, asked, other, step)

    def _in_time(self, link: str, asked: Form, other: Form, step: Step) -> Form:
        is_a_trip = (
            link == "until" and isinstance(other, Fact) and (other.subject, other.relation) == (PLAYER, AT)
        )
        if (
            is_a_trip
            and isinstance(asked, Fact)
            and asked == carrying(asked.object)
            and not step.is_postponed
        ):
            return joined(InOrder, [asked, other])  # "Carry it until you reach the attic"
        if link == "until" and asked != NOTHING and not step.is_postponed:
            raise UnreadableError('only searching or a prohibition can go on "until"')
        if link == "after" and self.orders and _repeats(other, self.orders[-1]):
            return asked
        first, second = (asked, other) if link == "before" else (other, asked)
        # A search for the first would open things out of turn.
        is_only_left_so = (
            link == "after" and isinstance(step.clause, Clause) and is_about_a_state(step.clause)
        )
        is_out_of_turn = link in ("after", "before") and not is_only_left_so
        early = [Never(leaf) for leaf in leaves(second) if _is_opening(leaf)] * is_out_of_turn
        return joined(InOrder, [AllOf((first, *early)) if early else first, second])

    def _clause(self, step: Step, later: Sequence[Step]) -> Form:
        clause, negated = step.clause, "not" in step.links
        if not isinstance(clause, Clause):
            raise UnreadableError("it asks for nothing that can be done")
        is_elliptic = is_a_fragment(clause) and not (negated and _is_a_ban(clause))
        if is_elliptic:
            clause = self._completed(clause, negated=negated)
        if negated and (taken_along := _not_left_behind(clause)):
            clause, negated, step.comes_first = taken_along, False, True
        if negated and (redirected := _to_the_other_place(clause)):
            self.discourse.waive(*clause.parts)
            clause, negated = redirected, False
        goes_on = any(_goes_on(clause, each) for each in later[:2])
        if (
            goes_on
            and not negated
            and _is_a_delivery_to_me(clause)
            and not any(map(has_a_pronoun, later[:2]))
        ):
            goes_on = not any(_is_a_walk(each) or "then" in each.links for each in later)
            self.at_the_end += [back_to_the_caller(self.discourse)] * goes_on
        asked = ClauseReader(self.discourse, clause, goes_on=goes_on, negated=negated).read()
        self.discourse.last_clause = clause._replace(verb=clause.verb or "want")
        if negated and is_about_a_state(clause) and not is_elliptic:  # Unlike "not the one on the table"
            return self._ruled_out(asked, step)
        return self._forbidden(asked, clause) if negated else asked

    def _forbidden(self, asked: Form, clause: Clause) -> Form:
        if (nevers := forbidding(asked)) == NOTHING:
            raise UnreadableError("that can't be forbidden")
        self._require_literal(clause)
        # "Don't take anything but the key" asks for the key.
        is_taking = general_sense(clause.verb) in ("take", "get")
        wanted = [noun for part in clause.parts if part.kind == "except" and is_taking for noun in part.nouns]
        return AllOf((*(carrying(self.discourse.term(noun, "thing")) for noun in wanted), *nevers.parts))

    def _require_literal(self, clause: Clause) -> None:
        """Read word for word, "don't take a peek in the box" forbids nothing, and so is always obeyed."""
        for noun in (part.noun for part in clause.parts if part.kind == "noun"):
            is_one = noun.words and not is_plural(noun.words[-1]) and noun.determiner in ("", "some", "your")
            if is_one and noun.words[-1] != "one" and not self.discourse.is_a_noun(Noun("", noun.words)):
                raise UnreadableError(f'there is no telling what "{noun}" is, and so what is forbidden')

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
        if not _is_telegraphic(fragment):
            self.discourse.require_a_noun(noun)
        is_placed = any(part.kind == "phrase" for part in fragment.parts) and noun.pronoun in (
            "nothing",
            "everything",
        )
        is_a_new_errand = not last.verb or general_sense(last.verb) in GETTING
        if is_a_room(noun) and is_a_new_errand and not (negated or fragment.parts[1:]):
            return fragment._replace(verb="go")
        if (noun.pronoun or noun.words[-1:] == ("one",) or negated) and not (last.verb or is_placed):
            raise UnreadableError("it asks for nothing to be done")
        if any(part.kind not in ("noun", "join") for part in fragment.parts):
            return fragment._replace(verb=last.verb if general_sense(last.verb) != "go" else "want")
        nouns = [at for at, part in enumerate(last.parts) if part.kind == "noun"]
        rest = (
            [part for part in last.parts[nouns[-1] + 1 :] if part[:2] != ("phrase", "from")] if nouns else []
        )
        is_kept = general_sense(last.verb) not in GETTING - {"bring", "want"}
        return Clause(last.verb, (*fragment.parts, *rest * is_kept))


def is_a_fragment(clause: Clause | Remark) -> bool:
    return isinstance(clause, Clause) and not clause.verb and all(part.kind != "is" for part in clause.parts)


def _is_telegraphic(fragment: Clause) -> bool:
    """As "trowel on bench" is, whose first word is no verb, and "dance on the bench" is not."""
    first, *rest = fragment.parts
    return len(first.noun.words) == 1 and any(
        part.kind == "phrase" and not part.noun.determiner for part in rest[:1]
    )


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


def _to_the_other_place(clause: Clause) -> Clause | None:
    """ "Don't put it on the table but on the shelf" asks to put it there, as "anywhere but" does."""
    *said, last = clause.parts or (Part("join"),)
    if last.kind != "except" or general_sense(clause.verb) not in ("put", "drop", "leave", "move", "go"):
        return None
    is_a_phrase = last.noun.pronoun == "everything" and last.noun.qualifiers
    if not (is_a_phrase or is_somewhere(last.noun)):
        return None
    place = last.noun.qualifiers[0] if is_a_phrase else Part("phrase", "to", last.nouns[:1])
    return clause._replace(parts=(*(part for part in said if part.kind != "phrase"), place))


def _goes_on(clause: Clause, later: Step) -> bool:
    """Whether a later clause takes up where this one leaves off."""
    if later.is_a_remark or later.links & {"not", "otherwise", "or"}:
        return False
    is_a_trip = not clause.parts or general_sense(clause.verb) in ("go", "fetch", "get", "bring", "take")
    is_a_delivery = any(part[:2] == ("phrase", "to") for part in clause.parts)
    return (is_a_trip and not is_a_delivery) or has_a_pronoun(later)


def has_a_pronoun(step: Step) -> bool:
    parts = step.clause.parts if isinstance(step.clause, Clause) else ()
    return any(noun.pronoun in ("it", "them") for part in parts for noun in part.nouns)


def _is_only_touching(steps: list[Step]) -> bool:
    return all(isinstance(it.clause, Clause) and general_sense(it.clause.verb) == "touch" for it in steps)


def _is_only_leaving(steps: list[Step]) -> bool:
    clause = steps[0].clause
    return (
        isinstance(clause, Clause)
        and not steps[1:]
        and general_sense(clause.verb) in ("leave", "exit")
        and all(part.nouns and is_a_room(part.noun) for part in clause.parts)
    )


def _is_leaving(what: Form) -> bool:
    """It doesn't say where to."""
    return isinstance(what, Fact) and what.negated and (what.subject, what.relation) == (PLAYER, AT)


def _is_touching(leaf: form.Leaf) -> bool:
    return isinstance(leaf, Fact) and leaf.relation == form.TOUCHES


def _is_opening(leaf: form.Leaf) -> TypeGuard[Fact]:
    return isinstance(leaf, Fact) and (leaf.relation, leaf.object, leaf.negated) == (IS, OPEN, False)


def _repeats(recalled: Form, last: Form) -> bool:
    return list(leaves(recalled)) == list(leaves(last))[-1:]


def _is_a_delivery_to_me(clause: Clause) -> bool:
    return general_sense(clause.verb) in GETTING and Part("noun", "", (Noun(pronoun="me"),)) in clause.parts


def _is_a_walk(step: Step) -> bool:
    return general_sense(_verb_of(step)) in ("go", "visit", "stay", "exit")


def _verb_of(step: Step) -> str:
    return step.clause.verb if isinstance(step.clause, Clause) else ""
