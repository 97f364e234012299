"""Finds a word that was parsed and then left out of the logical form, whichever rule left it out.

A word counts if the form has it, or would be another form with another word in its place.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from typing import get_args

from pythonian_agents.english.tasks.form import Form, Things, UnreadableError
from pythonian_agents.english.tasks.noun_classes import is_everywhere
from pythonian_agents.english.tasks.references import Discourse, Role
from pythonian_agents.english.tasks.steps import Step
from pythonian_agents.english.tasks.syntax import Clause, Noun, Part

_OTHER_WORD = "widget"
_OPPOSITES = {"before": "after", "after": "before", "if": "unless", "unless": "if"}


def require_every_word(steps: list[Step], read: Callable[[list[Step]], object], discourse: Discourse) -> None:
    """`read` gives what steps mean, and notes in the discourse which words are known to add nothing."""
    # What earlier sentences spoke of is the same in every variant, and may be large.
    earlier = {it: id(it) for it in discourse.mentioned(*get_args(Role)) if isinstance(it, Things)}
    words: set[str] = set()
    meant = _shape(read(_copied(steps, {})), dict(earlier), words)
    for step in _orders(steps):
        for what, variant in _varied_step(step, words | discourse.waived):
            if _shape_if_readable(read, _copied(steps, {id(step): variant}), earlier) == meant:
                raise UnreadableError(f'there is no telling what "{what}" adds to it')


def words_in(form: Form) -> set[str]:
    words: set[str] = set()
    _shape(form, {}, words)
    return words


def _copied(steps: list[Step], variants: dict[int, Step]) -> list[Step]:
    """Reading changes a step."""
    return [
        replace(step, subordinates=[(link, _copied(some, variants)) for link, some in step.subordinates])
        for step in (variants.get(id(each), each) for each in steps)
    ]


def _shape_if_readable(
    read: Callable[[list[Step]], object], steps: list[Step], earlier: dict[Things, int]
) -> int | None:
    with suppress(UnreadableError):
        return _shape(read(steps), dict(earlier), set())
    return None


def _orders(steps: list[Step]) -> list[Step]:
    """With their subordinate clauses, and without what a correction takes back."""
    last_correction = max((at for at, step in enumerate(steps) if "instead" in step.links), default=0)
    asking = (step for step in steps[last_correction:] if not (step.is_a_remark or "needless" in step.links))
    return [
        each for step in asking for each in (step, *(sub for _, some in step.subordinates for sub in some))
    ]


def _varied_step(step: Step, counted: set[str]) -> Iterator[tuple[str, Step]]:
    """Each word, with a change to it that must change the meaning."""
    if "not" in step.links:
        yield "not", replace(step, links=step.links - {"not"})
    for link in (_OPPOSITES.keys() - counted) & {
        link for link, some in step.subordinates if _names_a_thing(some[0])
    }:
        opposed = [(_OPPOSITES[own] if own == link else own, some) for own, some in step.subordinates]
        yield link, replace(step, subordinates=opposed)
    if isinstance(step.clause, Clause):
        for what, parts in _varied_parts(step.clause.parts, counted):
            yield what, replace(step, clause=step.clause._replace(parts=parts))


def _names_a_thing(step: Step) -> bool:
    """ "Before you go" has nothing to be put in order."""
    return isinstance(step.clause, Clause) and any(
        part.nouns or part.kind == "way" for part in step.clause.parts
    )


def _varied_parts(parts: Sequence[Part], counted: set[str]) -> Iterator[tuple[str, tuple[Part, ...]]]:
    if denials := [part for part in parts if part.negated]:
        # "Raw" is itself a denial, which "not" undoes.
        denials = [part for part in denials if part.kind == "is"] or denials
        yield "not", tuple(part._replace(negated=False) if part in denials else part for part in parts)
    for at, part in enumerate(parts):
        for what, others in _varied_part(part, counted):
            yield what, (*parts[:at], *others, *parts[at + 1 :])


def _varied_part(part: Part, counted: set[str]) -> Iterator[tuple[str, list[Part]]]:
    if str(part) in counted and part.nouns:
        return
    is_a_count = part.kind == "times" and part.word not in ("1", "again")
    if (is_a_count or part.kind in ("state", "way", "except", "can")) and part.word not in counted:
        yield str(part) + " times" * is_a_count, []
    for at, noun in enumerate(part.nouns):
        for what, other in _varied_noun(noun, counted):
            yield what, [part._replace(nouns=(*part.nouns[:at], other, *part.nouns[at + 1 :]))]


def _varied_noun(noun: Noun, counted: set[str]) -> Iterator[tuple[str, Noun]]:
    for at, word in enumerate(noun.words):
        if word not in counted and not is_everywhere(noun):
            yield word, noun._replace(words=(*noun.words[:at], _OTHER_WORD, *noun.words[at + 1 :]))
    if noun.number:
        yield str(noun.number), noun._replace(number=noun.number + 1)
    if noun.determiner == "no":
        yield "no", noun._replace(determiner="all")
    if noun.pronoun.startswith("nothing"):
        yield "nothing", noun._replace(pronoun="everything")
    for what, qualifiers in _varied_parts(noun.qualifiers, counted):
        yield what, noun._replace(qualifiers=qualifiers)


def _shape(value: object, shapes: dict[Things, int], words: set[str]) -> int:
    """Equal for forms that say the same, though their variables differ. It also gathers their words."""
    if isinstance(value, Things) and value in shapes:
        return shapes[value]
    if isinstance(value, str):
        words.update(value.split())
    if is_dataclass(value):
        parts = [type(value), *(getattr(value, each.name) for each in fields(value))]
    elif isinstance(value, tuple | list):
        parts = list(value)
    else:
        return hash(value)
    shape = hash(tuple(_shape(part, shapes, words) for part in parts))
    if isinstance(value, Things):
        shapes[value] = shape
    return shape
