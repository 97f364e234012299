"""A logical form's parts in words, for titles and errors."""

from __future__ import annotations

from memory.relations import CARRIES, IN, IS, ON, PLAYER, UNLOCKS
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import Origin, Room, Term, Test, Things

_LINKS = {
    form.PLACED: "in or on",
    form.CARRIED: "that is carried",
    form.SAME_AS: "that is",
    form.ALLOWS: "that can be",
    form.SERVES: "that makes things",
    form.LEADS_TO: "to",
    form.UNLOCKED_BY: "that is unlocked by",
    form.HOLDS: "that holds",
    UNLOCKS: "that unlocks",
    IS: "that is",
}


def in_words(term: Term) -> str:
    """A description, briefly."""
    if isinstance(term, str):
        return term
    if not isinstance(term, Things):
        return "place that it came from" if isinstance(term, Origin) else "room"
    if term.options:
        return " or ".join(map(in_words, term.options))
    tests = (_test_in_words(test) for test in term.tests if test.value is not term.whole)
    return " ".join([in_words(term.whole or term.noun or "thing"), *tests])


def _test_in_words(test: Test) -> str:
    if test.relation == form.HOLDS and isinstance(test.value, Origin) and not test.negated:
        return f"that the {in_words(test.value.of)} came from"
    link = _LINKS.get(test.relation, test.relation)
    if test.negated:
        link = link.replace("that is", "that is not") if "that is" in link else f"not {link}"
    return f"{link} {'the ' * isinstance(test.value, Things | Room)}{in_words(test.value)}".strip()


def as_order(leaf: form.Leaf) -> str:
    if isinstance(leaf, form.Act):
        words = iter(map(in_words, leaf.things))
        return " ".join(
            next(words, "") if word.startswith("?") else word for word in leaf.command.split()
        ).strip()
    if not isinstance(leaf, form.Fact):
        return f"go {leaf.way}" if isinstance(leaf, form.Heading) else type(leaf).__name__.lower()
    subject, object_ = in_words(leaf.subject), in_words(leaf.object)
    if leaf.subject == PLAYER and not leaf.negated:
        return f"{'get' if leaf.relation in (CARRIES, form.FINDS) else 'go to'} {object_}"
    if leaf.relation in form.PLACES and not leaf.negated:
        return f"put {subject} {ON if leaf.relation == ON else IN} {object_}"
    return f"see that {subject} {'not ' * leaf.negated}{leaf.relation} {object_}".replace("not is", "is not")
