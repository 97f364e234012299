"""The fact that an "if" or an "unless" turns on."""

from __future__ import annotations

from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import NOTHING, AllOf, AnyOf, Fact, Form, Things, UnreadableError
from pythonian_agents.english.tasks.references import Discourse, narrowed
from pythonian_agents.english.tasks.steps import Step
from pythonian_agents.english.tasks.syntax import Clause, Noun
from pythonian_agents.english.tasks.verbs import ClauseReader
from pythonian_agents.english.tasks.words import general_sense


def condition(discourse: Discourse, steps: list[Step]) -> Fact:
    clause = steps[0].clause
    if len(steps) > 1 or not isinstance(clause, Clause) or not clause.parts:
        raise UnreadableError("a condition may only be one fact")
    if general_sense(clause.verb) in ("find", "locate") or _is_existential(clause):
        return _existence(discourse, clause, is_denied="not" in steps[0].links)
    if [str(part) for part in clause.parts[2:]] == ["at there"] and not discourse.mentioned("room", "holder"):
        return _existence(discourse, clause._replace(parts=clause.parts[:2]), is_denied=False)
    if clause.is_statement and any(part.word == "empty" for part in clause.parts):
        affirmed = clause._replace(parts=tuple(part._replace(negated=False) for part in clause.parts))
        contents = _the_only_fact(ClauseReader(discourse, affirmed).read()).object
        return Fact(contents, form.EXISTS, "", affirmed == clause)
    asked = ClauseReader(discourse, clause).read() if clause.is_statement else NOTHING
    if isinstance(asked, AnyOf | AllOf) and (of_several := _of_several(asked)):
        return of_several
    if not isinstance(asked, Fact):
        raise UnreadableError("a condition must say where or how one thing is")
    if isinstance(asked.subject, Things) and asked.subject.quantity == "some":  # "If a door is open"
        test = form.Test(asked.relation, asked.object, asked.negated)
        return Fact(narrowed(asked.subject, (test,)), form.EXISTS, "")
    return asked


def _of_several(asked: AnyOf | AllOf) -> Fact | None:
    """ "If the box or the safe is open" asks whether one is, and "and" whether none isn't."""
    facts = [
        part
        for part in asked.parts
        if isinstance(part, Fact) and isinstance(part.subject, Things) and part.subject.quantity == "the"
    ]
    if len(facts) != len(asked.parts) or len({(it.relation, it.object, it.negated) for it in facts}) != 1:
        return None
    is_of_all, options = (
        isinstance(asked, AllOf),
        tuple(it.subject for it in facts if isinstance(it.subject, Things)),
    )
    test = form.Test(facts[0].relation, facts[0].object, facts[0].negated != is_of_all)
    return Fact(Things("", "some", tests=(test,), options=options), form.EXISTS, "", is_of_all)


def _existence(discourse: Discourse, clause: Clause, *, is_denied: bool) -> Fact:
    parts = tuple(part for part in clause.parts if part.kind != "is")
    found = _the_only_fact(ClauseReader(discourse, Clause("find", parts), negated=True).read())
    if (
        parts[0].nouns
        and parts[0].noun.words == ("one",)
        and isinstance(found.object, Things)
        and not found.object.noun
    ):
        raise UnreadableError('nothing before it says what "one" is')
    is_none = any(noun.determiner == "no" or noun.pronoun == "nothing" for noun in parts[0].nouns)
    return Fact(
        found.object, form.EXISTS, "", is_denied or is_none or any(part.negated for part in clause.parts)
    )


def _the_only_fact(asked: Form) -> Fact:
    while len(parts := form.children(asked)) == 1:
        asked = parts[0]
    if not isinstance(asked, Fact):
        raise UnreadableError("a condition may only be one fact")
    return asked


def _is_existential(clause: Clause) -> bool:
    subject: Noun = clause.parts[0].noun if clause.parts[0].nouns else Noun()
    is_bare = bool(subject.words) and not subject.determiner  # "If there is milk in the fridge"
    is_indefinite = (
        is_bare
        or subject.determiner in ("some", "no")
        or subject.pronoun in ("anything", "something", "nothing")
    )
    return is_indefinite and not clause.verb and not any(part.kind == "state" for part in clause.parts)
