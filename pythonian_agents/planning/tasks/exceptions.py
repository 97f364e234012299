"""Where a task's exceptions can't be applied. What isn't known to be food isn't thereby known not to be."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from memory.relations import CARRIES, IS
from pythonian_agents.english.everyday import is_familiar, plain_words
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import Fact, Never, Things
from pythonian_agents.planning.tasks.descriptions import Referents


def unclear_exceptions(
    referents: Referents, things: Things, nevers: Sequence[Never], fitting: Sequence[str]
) -> Iterator[tuple[str, list[str]]]:
    """The words of each exception, with the things that it may or may not cover."""
    names = referents.names
    for left_out in _left_out(things, nevers):
        if isinstance(left_out, str):
            words, unclear = left_out, [name for name in fitting if not names.can_tell(name, left_out)]
        elif left_out.quantity == "the":  # It is somewhere, perhaps under another name.
            words, unclear = left_out.noun, [] if referents.named(left_out) else list(fitting)
        else:
            words, unclear = (
                left_out.noun,
                [name for name in fitting if not _can_tell(referents, name, left_out)],
            )
        if unclear:
            yield words, unclear


def _can_tell(referents: Referents, name: str, things: Things) -> bool:
    *adjectives, noun = plain_words(things.noun)
    names = referents.names
    if is_familiar(noun) and not names.kind_of(things):
        return True
    if (kind := names.kind_of(things)) and names.is_a(name, kind) is False:
        return True
    return all(names.can_tell(name, word) for word in (*adjectives, noun))


def _left_out(things: Things, nevers: Sequence[Never]) -> Iterator[Things | str]:
    for relation, value, is_denied in things.tests:
        if is_denied and relation == IS and isinstance(value, str):
            yield value
        elif is_denied and relation == form.SAME_AS and isinstance(value, Things):
            yield from (each for each in (value, *value.options) if each.noun)
    # What may not be taken is an exception to "everything".
    yield from filter(None, map(_unfamiliar_object, nevers)) if not (things.noun or things.whole) else ()


def _unfamiliar_object(never: Never) -> Things | None:
    what = never.what
    things = what.object if isinstance(what, Fact) and what.relation in (CARRIES, form.TOUCHES) else None
    return things if isinstance(things, Things) and things.noun and not is_familiar(things.noun) else None
