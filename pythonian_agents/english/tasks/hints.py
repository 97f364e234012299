"""Finds a remark that may be meant as an order or an exception, and that the orders don't heed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pythonian_agents.english.everyday import (
    is_a_person,
    is_a_place,
    is_familiar,
    is_of_kind,
    kind_called,
    plain_words,
    singular,
)
from pythonian_agents.english.lexicon import DISTINGUISHING
from pythonian_agents.english.states import rivals
from pythonian_agents.english.tasks.accounting import words_in
from pythonian_agents.english.tasks.form import Form, Things, leaves, terms_of
from pythonian_agents.english.tasks.phrasings import AVERSE, HINTING
from pythonian_agents.english.tasks.steps import Step
from pythonian_agents.english.tasks.syntax import Noun, Remark
from pythonian_agents.english.tasks.words import Lexicon

_TASTES = frozenset({"like", "prefer", "hate"})


class _Told(NamedTuple):
    nouns: list[Noun]
    said: set[str]
    may_be_a_wish: bool


class Hints:
    def __init__(self, whole: Form, lexicon: Lexicon) -> None:
        self._lexicon, self._named = lexicon, set(map(singular, words_in(whole)))
        self._terms = [term for leaf in leaves(whole) for term in terms_of(leaf)]
        self._general = [it for it in self._terms if isinstance(it, Things) and it.quantity != "the"]

    def unheeded(self, remark: Step, *, follows_the_orders: bool) -> str:
        """The words that nothing is done about, if something may have to be."""
        told = _told_in(remark)
        afterthoughts = [*self._wished_for(told), *self._amounts(told)] * follows_the_orders
        doubts = [*self._tastes(told), *self._left_out(told), *afterthoughts]
        return doubts[0] if doubts and self._terms else ""

    def _tastes(self, told: _Told) -> Iterator[str]:
        """As in "I like it sliced"."""
        states = (word for word in sorted(told.said) if self._lexicon.state_of(word) and told.said & _TASTES)
        return (state for state in states if self._named.isdisjoint((state, *rivals(state))))

    def _left_out(self, told: _Told) -> Iterator[str]:
        """As in "the red apple is rotten, so bring me an apple"."""
        for noun in told.nouns if told.said & AVERSE else ():
            is_new = noun.words and not self._named.issuperset(plain_words(str(noun).removesuffix(" one")))
            if is_new and any(_may_cover(things, noun) for things in self._general):
                yield str(noun)

    def _amounts(self, told: _Told) -> list[str]:
        """As in "two will do", after an order that asks for all."""
        is_about_all = any(things.quantity == "all" and things.count < 2 for things in self._general)
        return [
            str(noun) for noun in told.nouns[:1] if noun.number and is_about_all and "there" not in told.said
        ]

    def _wished_for(self, told: _Told) -> list[str]:
        is_about_all = any(things.quantity == "all" for things in self._general)
        names = (str(noun) for noun in told.nouns if noun.words and noun.determiner in ("the", ""))
        things = (name for name in names if is_familiar(name) and not is_a_person(name))
        new = (name for name in things if plain_words(name)[-1] not in self._named)
        colours = sorted((told.said & DISTINGUISHING) - self._named) * (
            bool(self._general) and "be" in told.said
        )
        return [
            name for name in new if told.may_be_a_wish or (is_about_all and not is_a_place(name))
        ] + colours


def _may_cover(things: Things, noun: Noun) -> bool:
    (*adjectives, general), words = plain_words(things.noun), plain_words(str(noun))
    kind = kind_called(general)
    return (words[-1] in (general, "one") and {*adjectives} <= {*words}) or bool(
        kind and is_of_kind(str(noun), kind)
    )


def _told_in(remark: Step) -> _Told:
    clause = remark.clause
    if isinstance(clause, Remark):
        nouns, said, is_marked = list(clause.nouns), set(clause.said), clause.may_be_a_wish
    else:
        nouns = [noun for part in clause.parts for noun in part.nouns]
        said = {word for part in clause.parts for word in f"{part} {'not' * part.negated}".split()}
        # "The shelf has room", "it is for the table"
        is_marked = bool(
            remark.subordinates or said & {"room", "space"} & {str(clause.parts[0])} or "for" in said
        )
    return _Told(
        nouns, said, is_marked or bool(HINTING & (said | remark.links)) or "actually" in remark.links
    )
