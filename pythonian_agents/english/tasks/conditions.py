"""The fact that an "if" or an "unless" turns on."""

from __future__ import annotations

from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import (
    NOTHING,
    Fact,
    Form,
    Things,
    UnreadableError,
)
from pythonian_agents.english.tasks.references import Discourse, narrowed
from pythonian_agents.english.tasks.steps import Step
from pythonian_agents.english.tasks.syntax import Clause, Noun
from pythonian_agents.english.tasks.verbs import ClauseReader
from pythonian_agents.english.tasks.words import general_sense


def condition(discourse: Discourse, steps: list[Step]) -> Fact:
    step = steps[0]
    clause, sense = (
        step.clause,
        general_sense(step.clause.verb) if isinstance(step.clause, Clause) else "",
    )
    if len(steps) > 1 or not isinstance(clause, Clause):
        raise UnreadableError("a condition may only be one fact")
    is_of_being_there = sense in ("find", "locate") or (clause.parts and _is_existential(clause))
    if is_of_being_there:
        parts = tuple(part for part in clause.parts if part.kind != "is")
        sought = ClauseReader(discourse, Clause("find", parts), negated=True).read()
        found = _the_only_fact(sought)
        is_denied = (
            "not" in step.links
            or any(part.negated for part in clause.parts)
            or (parts[0].nouns and (parts[0].noun.determiner == "no" or parts[0].noun.pronoun == "nothing"))
        )
        return Fact(found.object, form.EXISTS, "", bool(is_denied))
    if clause.is_statement and any(part.word == "empty" for part in clause.parts):
        affirmed = clause._replace(parts=tuple(part._replace(negated=False) for part in clause.parts))
        contents = _the_only_fact(ClauseReader(discourse, affirmed).read()).object
        return Fact(contents, form.EXISTS, "", affirmed == clause)
    asked = ClauseReader(discourse, clause).read() if clause.is_statement else NOTHING
    if not isinstance(asked, Fact):
        raise UnreadableError("a condition must say where or how one thing is")
    if isinstance(asked.subject, Things) and asked.subject.quantity == "some":  # "If a door is open"
        test = form.Test(asked.relation, asked.object, asked.negated)
        return Fact(narrowed(asked.subject, (test,)), form.EXISTS, "")
    return asked


def _the_only_fact(asked: Form) -> Fact:
    while len(parts := form.children(asked)) == 1:
        asked = parts[0]
    if not isinstance(asked, Fact):
        raise UnreadableError("a condition may only be one fact")
    return asked


def _is_existential(clause: Clause) -> bool:
    subject: Noun = clause.parts[0].noun if clause.parts[0].nouns else Noun()
    is_indefinite = subject.determiner in ("some", "no") or subject.pronoun in (
        "anything",
        "something",
        "nothing",
    )
    return is_indefinite and not clause.verb and not any(part.kind == "state" for part in clause.parts)
