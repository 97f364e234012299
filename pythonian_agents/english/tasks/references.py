"""From noun phrases to the things that they pick out, with pronouns resolved."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import Literal, TypeGuard

from memory.relations import DIRECTIONS, IN, IS, ON, PLAYER, UNLOCKS, leads
from pythonian_agents.english.everyday import (
    ANYTHING,
    is_a_compound_of,
    is_a_place,
    is_familiar,
    is_of_kind,
    is_plural,
    kind_called,
    singular,
)
from pythonian_agents.english.kinds import LOCKS, is_key
from pythonian_agents.english.lexicon import ADJECTIVES, DISTINGUISHING
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import Origin, Room, Term, Test, Things, UnreadableError
from pythonian_agents.english.tasks.noun_classes import (
    FLOORS,
    MORE_ADJECTIVES,
    OF_IT,
    is_a_former_place,
    is_a_superlative,
    is_adjectives,
    is_everywhere,
    is_in_a_room,
    is_no_thing,
    is_on_the_player,
)
from pythonian_agents.english.tasks.phrasings import NUMBERS, TOOLS_FOR, USES
from pythonian_agents.english.tasks.syntax import Clause, Noun, Part
from pythonian_agents.english.tasks.words import Lexicon
from pythonian_agents.english.text import word_set
from pythonian_agents.english.wordnet.noun_kinds import is_a_thing
from pythonian_agents.english.wordnet.word_classes import is_verb

Role = Literal["thing", "holder", "room", "tool"]

_VAGUE = word_set("useful interesting important")
_ORDINALS = {"former": 0, "first": 0, "second": 1, "third": 2, "latter": -1, "last": -1}
_FITTING = word_set("right correct matching proper appropriate")
"""Said of a key, they add nothing to the lock that it is for."""
_ANAPHORS = word_set("stuff things items objects")
_MEASURES = word_set("piece bit item article kind sort type variety")
_RELATIONS = {
    "unlocks": UNLOCKS,
    "holds": form.HOLDS,
    "held": form.HOLDS,
    "leads": form.LEADS_TO,
    form.UNLOCKED_BY: form.UNLOCKED_BY,
}
_PLACES = {
    "in": IN,
    "on": ON,
    "at": form.PLACED,
    "from": form.PLACED,
    "of": form.PLACED,
    "beside": form.BESIDE,
}
_LIKELY_ROLES: dict[Role, tuple[Role, ...]] = {
    "thing": ("thing",),
    "holder": ("holder",),
    "room": ("room", "holder"),
    "tool": ("tool", "thing"),
}
_KEPT_IN = {
    **dict.fromkeys(("trash", "garbage", "rubbish"), "trash can"),
    "compost": "compost bin",
    "recycling": "recycling bin",
    "wash": "washing machine",
}
"""As a place, "the trash" is what holds it."""
_ROOMS = {
    "here": Room("start"),
    "room": Room("now"),
    "sight": Room("now"),
    "view": Room("now"),
    "previous room": Room("previous"),
    "last room": Room("previous"),
}


class Discourse:
    """What a task has spoken of so far."""

    def __init__(self, lexicon: Lexicon, is_known: Callable[[str], bool]) -> None:
        self.lexicon, self.is_known = lexicon, is_known
        self.last_clause = Clause("", ())
        self.in_hand: list[Term] = []
        """What the clause that is being read has acted on so far."""
        self.last_told_of_things = False
        """The last clause was a statement about things, and no order."""
        self.callers_place: Noun | None = None
        """Where whoever set the task has said that they are."""
        self.waived: set[str] = set()
        """The words that a rule has found to add nothing."""
        self._mentions: list[tuple[Role, tuple[Term, ...]]] = []

    def copy(self) -> Discourse:
        other = copy(self)
        other._mentions = list(self._mentions)
        return other

    def waive(self, *parts: Part) -> None:
        self.waived.update(map(str, parts))

    def mention(self, role: Role, *terms: Term) -> None:
        if terms := tuple(term for term in terms if isinstance(term, Things)):
            self._mentions.append((role, terms))

    def last_mention(self, role: Role) -> tuple[Term, ...]:
        return next((terms for was, terms in reversed(self._mentions) if was == role), ())

    def mention_too(self, *things: Term) -> None:
        """With the things that were last spoken of, as one list."""
        if things:
            self.mention("thing", *dict.fromkeys((*things, *self.last_mention("thing"))))

    def callers_room(self) -> Term:
        return self.term(self.callers_place, "room") if self.callers_place else Room("start")

    def last_had_a_lid(self) -> bool:
        return any(map(_has_a_lid, self.last_mention("holder")))

    def mentioned(self, *roles: Role) -> list[Term]:
        return [term for role, terms in self._mentions if role in roles for term in terms]

    def is_a_noun(self, noun: Noun) -> bool:
        """Whether words with no article are surely a thing, and not a verb that the lexicon lacks."""
        name = str(noun)
        is_listed = (
            is_familiar(name)
            or (name in DISTINGUISHING and bool(self._mentions))
            or (is_a_thing(name) and not any(map(is_verb, noun.words[:1])))
        )
        return bool(noun.determiner or noun.pronoun or noun.number) or is_listed or self.is_known(name)

    def require_a_noun(self, noun: Noun) -> None:
        first = "".join(noun.words[:1])
        is_no_verb = first in ADJECTIVES | MORE_ADJECTIVES or (is_a_thing(first) and not is_verb(first))
        may_have_a_verb = not noun.determiner and noun.words[1:] and not is_no_verb
        if not self.is_a_noun(noun) or (may_have_a_verb and not self.is_known(str(noun))):
            raise UnreadableError(f'"{noun.words[0]}" is no verb that is known here')

    def terms(
        self, noun: Noun, role: Role, phrases: Sequence[Part] = (), but: Sequence[Term] = ()
    ) -> list[Term]:
        """What a noun and the phrases after it stand for. No pronoun stands for one in `but`."""
        if (
            noun.determiner == "the"
            and str(noun) in _ANAPHORS
            and not (phrases or noun.qualifiers)
            and self.last_mention("thing")
        ):
            self.waived.add(str(noun))
            return list(self.last_mention("thing"))
        if noun.pronoun in ("it", "them", "one of them"):
            found = self._antecedents(noun.pronoun, role, but)
            tests = self.place_tests(phrases)
            return [narrowed(term, tests) if tests else term for term in found]
        return [self._term(noun, role, phrases)]

    def term(self, noun: Noun, role: Role, phrases: Sequence[Part] = (), but: Sequence[Term] = ()) -> Term:
        return _any_of(self.terms(noun, role, phrases, but))

    def place_tests(self, phrases: Sequence[Part]) -> tuple[Test, ...]:
        """For a row of phrases, each of which describes the noun of the one before."""
        if not phrases:
            return ()
        first, *rest = phrases
        if first.word == "for" and is_a_place(str(first.noun)):
            self.mention("holder", lock := self.term(first.noun, "holder", rest))
            return (Test(UNLOCKS, lock),)
        if first.word == "to" and not rest:
            self.mention("holder", beyond := self.term(first.noun, "holder"))
            return (Test(form.LEADS_TO, beyond),)
        if first.word not in _PLACES:
            raise UnreadableError(f'"{first}" has no place there')
        if is_everywhere(first.noun) and not rest:
            return ()
        words = first.noun.words
        if words and words[-1] in FLOORS:
            room = [Part("phrase", "in", (Noun("the", words[:-1]),))] if words[1:] else rest
            return Test(IS, "dropped", first.negated), *self.place_tests(room)
        place = self.term(first.noun, "holder", rest)
        if place == PLAYER:
            return (Test(form.CARRIED, "", first.negated),)
        self.mention("holder", place)
        return (Test(_PLACES[first.word], place, first.negated),)

    def _term(self, noun: Noun, role: Role, phrases: Sequence[Part]) -> Term:
        name = str(noun)
        if (deictic := self._deictic(noun, phrases)) is not None:
            return deictic
        if noun.determiner == "the" and noun.words[0] in _ORDINALS and not self.is_known(name):
            return self._by_its_turn(noun, role, phrases)
        if is_a_former_place(noun) and not phrases:
            self.waived.add(name)
            return origin_of(self.term(noun.qualifiers[0].noun, "thing"))
        if is_no_thing(noun) and not self.is_known(name):
            raise UnreadableError(f'"{name}" is no thing or place')
        if (room := self._room_nearby(noun, phrases)) is not None:
            return room
        if role != "thing" and name in _KEPT_IN:
            self.waived.add(name)
            noun = noun._replace(words=tuple(_KEPT_IN[name].split()))
        return self._contents(noun, phrases) if name == "contents" else self._described(noun, role, phrases)

    def _by_its_turn(self, noun: Noun, role: Role, phrases: Sequence[Part]) -> Term:
        """For "the first one" and "the second key", of those that were spoken of."""
        ordinal, *rest = noun.words
        name = "" if rest == ["one"] else " ".join(rest)
        lists = [terms for _, terms in self._mentions if terms[1:]][-1:]
        for terms in (*lists, tuple(dict.fromkeys(self.mentioned(role)))):
            alike = [it for it in terms if isinstance(it, Things) and it.noun.endswith(name)]
            if len(alike) > max(_ORDINALS[ordinal], 1):
                return narrowed(alike[_ORDINALS[ordinal]], self.place_tests(phrases))
        if alike and name:
            raise UnreadableError(f'there is no telling which is the "{noun}"')
        is_any = ordinal == "first" and rest
        return self._described(
            noun._replace(determiner="some", words=tuple(rest)) if is_any else noun, role, phrases
        )

    def _room_nearby(self, noun: Noun, phrases: Sequence[Part]) -> Things | None:
        """For "the room south of here", "the northern room" and "the next room"."""
        others = [word.removesuffix("ern") for word in noun.words if word != "room"]
        if len(noun.words) != 2 or len(others) != 1 or others[0] not in (*DIRECTIONS[:8], "next"):
            return None
        if phrases and phrases[0].word not in ("of", "from"):
            raise UnreadableError(f'"{phrases[0]}" has no place there')
        here = self.term(phrases[0].noun, "room", phrases[1:]) if phrases else Room("now")
        if others == ["next"]:
            return Things("room", "some", tests=(Test(form.BESIDE, here),))
        return Things("room", tests=(Test(leads(others[0]), here),))

    def _deictic(self, noun: Noun, phrases: Sequence[Part]) -> Term | None:
        """The player, or the room that "here", "there" or "the floor" stands for."""
        name = str(noun)
        if is_on_the_player(noun):
            return PLAYER
        if noun.pronoun == "there":
            return next(reversed(self.mentioned("room", "holder")), Room("now"))
        if noun.words[-1:] and noun.words[-1] in FLOORS:
            room = Noun("the", noun.words[:-1]) if noun.words[1:] else phrases[0].noun if phrases else None
            if not room:
                return Room("now")
            place = self._term(room, "room", ())
            is_by_a_thing = not noun.words[1:] and phrases[0].word in ("beside", "with")
            return Things("room", tests=(Test(form.HOLDS, place),)) if is_by_a_thing else room_of(place)
        is_plain = noun.determiner in ("", "the") and not (noun.qualifiers or phrases)
        return _ROOMS.get(name) if is_plain else None

    def _described(self, noun: Noun, role: Role, phrases: Sequence[Part]) -> Things:
        things = self._quantified(noun, role)
        # "The chest's key" is the key for it.
        qualifiers = (
            tuple(map(_as_for, noun.qualifiers)) if is_key(things.noun or ANYTHING) else noun.qualifiers
        )
        if (
            role == "holder"
            and things.noun not in ("door", "lid")
            and qualifiers == (OF_IT,)
            and not is_key(things.noun)
        ):
            qualifiers = ()  # "Its hook" is the one hook that there is.
        tests = (*self._tests(qualifiers), *self.place_tests(phrases))
        tests += self._implied_tests(noun, role, things, is_placed=bool(phrases))
        if singular(things.noun) == "ingredient" and not any(
            test.relation in (IN, ON, form.PLACED) or test.value == form.CALLED_FOR for test in tests
        ):
            tests += (Test(IS, form.CALLED_FOR),)
        things = replace(things, tests=things.tests + tests)
        if Test(IS, form.OPENED) in tests and (noun.pronoun or things.quantity != "the"):
            return replace(things, quantity="all", count=0)  # There may turn out to be none.
        if noun.pronoun == "anything" and tests:  # "Close anything that is open"
            things = replace(things, quantity="all")
        return things if things.tests or things.quantity != "the" else self._same_as_before(things)

    def _implied_tests(self, noun: Noun, role: Role, things: Things, *, is_placed: bool) -> tuple[Test, ...]:
        if noun.pronoun in ("else", "nothing else") or noun.determiner in ("other", "another"):
            # "The other one" is one of the apples that were spoken of.
            is_a_location = role in ("holder", "room") and is_a_place(things.noun or ANYTHING)
            earlier = [*self.mentioned(role, "tool"), *self.in_hand]
            if is_a_location:
                earlier = [it for it in (*self.mentioned("room"), *earlier) if _may_be_the_same(it, things)]
            others = (
                it for it in earlier if _is_plural(things) or not _is_plural(it) or _is_narrower(it, things)
            )
            tests = tuple(Test(form.SAME_AS, other, negated=True) for other in others)
            if not tests and is_of_kind(things.noun or ANYTHING, "room"):
                return (Test(form.SAME_AS, Room("now"), negated=True),)
            if not tests and is_a_location and self.in_hand:  # Other than the one that it lies on
                return (Test(form.HOLDS, self.in_hand[-1], negated=True),)
            if not (tests or noun.qualifiers or is_placed) and things.quantity == "the":
                raise UnreadableError(f'nothing before it says which is the other "{noun}"')
            return tests
        return (Test(form.CARRIED),) * (noun.determiner == "your" and things.quantity == "all")

    def _quantified(self, noun: Noun, role: Role) -> Things:
        if noun.pronoun == "else":
            return self._the_rest()
        if noun.pronoun:
            return Things("", "some" if noun.pronoun in ("something", "anything") else "all")
        words, last = _without_measures(noun), self._last_things(role)
        if _FITTING.intersection(noun.words) and is_key(str(noun)):
            self.waived.update(_FITTING)
        quantity, count = _amount(noun, words)
        is_a_short_name = self._begins_an_earlier_name(noun) and not self.is_known(str(noun))
        if is_a_short_name or (
            last.noun and is_adjectives(noun) and not is_familiar(str(noun))
        ):  # "The purple"
            words.append("one")
        is_one = words[-1] in ("one", "ones")
        if is_one:
            words[-1] = singular((last.noun or ANYTHING).split()[-1])
        name, tests = self._name_and_states(words)
        is_one_of_those = is_one and last.quantity != "the" and not noun.qualifiers
        return Things(name, quantity, count, tests + self._like_the_last() * is_one_of_those)

    def _begins_an_earlier_name(self, noun: Noun) -> bool:
        """As "the silver" does after "the silver key"."""
        names = [it.noun for it in self.mentioned("thing") if isinstance(it, Things)]
        is_a_quality = noun.determiner == "the" and (is_adjectives(noun) or str(noun) in DISTINGUISHING)
        return is_a_quality and bool(names) and f"{noun} {names[-1].rpartition(' ')[2]}" in names

    def _name_and_states(self, words: list[str]) -> tuple[str, tuple[Test, ...]]:
        """ "Closed" and "non-red" are tests, and no part of a name."""
        if vague := _VAGUE.intersection(words):
            raise UnreadableError(f'there is no telling what is "{min(vague)}"')
        if ranked := [
            word for word in words[:-1] if is_a_superlative(word) and not self.is_known(" ".join(words))
        ]:
            raise UnreadableError(f'there is no telling which is the "{ranked[0]}"')
        name, tests = [], []
        for word, after in pairwise(words):
            if word.startswith("non-") and (word[4:] in ADJECTIVES or kind_called(word[4:])):
                tests.append(Test(IS, word[4:], negated=True))
            elif (state := word if word == "empty" else self.lexicon.state_of(word)) and after != "off":
                tests.append(Test(IS, state))
            else:
                name.append(re.sub(r"-colou?red$", "", word))
        is_anything = not name and kind_called(singular(words[-1])) == ANYTHING
        return "" if is_anything else " ".join([*name, words[-1]]), tuple(tests)

    def _last_things(self, role: Role = "thing") -> Things:
        places = self.mentioned("holder", "room") if role in ("holder", "room") else []
        terms = places or [*(self.mentioned("thing") or self.mentioned("holder")), *self.in_hand]
        return next((term for term in reversed(terms) if isinstance(term, Things)), Things())

    def _like_the_last(self) -> tuple[Test, ...]:
        """The place that the last things came from."""
        return tuple(test for test in self._last_things().tests if test.relation in _PLACES.values())

    def _the_rest(self) -> Things:
        last = self._last_things()
        return Things(last.noun if last.quantity == "some" else "", "all", tests=self._like_the_last())

    def _same_as_before(self, things: Things) -> Things:
        """ "The potato" is the red potato that was spoken of."""
        earlier = self.mentioned("thing", "holder", "room", "tool")
        if things.noun == "door":  # Since a container was spoken of, it may be that one's door.
            earlier = list(takewhile(lambda term: not _has_a_lid(term), reversed(earlier)))[::-1]
        fitting = [
            term
            for term in earlier
            if isinstance(term, Things)
            and (term.quantity == "the" or (term.quantity, term.count) == ("some", 1))
            and term.noun
            and not (term.tests and is_a_place(term.noun))
            and (f" {term.noun}".endswith(f" {things.noun}") or is_a_compound_of(term.noun, things.noun))
            and (term.noun == things.noun or (" " not in things.noun and not self.is_known(things.noun)))
        ]
        return fitting[-1] if len(set(fitting)) == 1 else things

    def _contents(self, noun: Noun, phrases: Sequence[Part]) -> Things:
        if phrases and not noun.qualifiers and phrases[0].word in ("from", "in", "of"):
            return Things("", "all", tests=self.place_tests(phrases))
        owner = noun.qualifiers[0].noun if noun.qualifiers else Noun(pronoun="it")
        return Things("", "all", tests=self.place_tests([Part("phrase", "of", (owner,)), *phrases]))

    def _tests(self, qualifiers: Sequence[Part]) -> Iterator[Test]:
        for part in qualifiers:
            if part.kind == "phrase":
                yield from self.place_tests([part])
            elif part.kind == "state" and part.word in _VAGUE | {"precious", "good", "nice", "special"}:
                raise UnreadableError(f'there is no telling what is "{part.word}"')
            elif part.kind == "state":
                yield Test(IS, part.word, part.negated)
            elif part.kind == "noun":
                yield Test(
                    form.SAME_AS, _any_of([self.term(noun, "thing") for noun in part.nouns]), part.negated
                )
            elif part.word == "carried":
                yield Test(form.CARRIED, "", part.negated)
            elif part.word in _RELATIONS:
                yield Test(_RELATIONS[part.word], self._related(part), part.negated)
            elif part.kind == "verb" and part.word in TOOLS_FOR:
                yield Test(IS, TOOLS_FOR[part.word])
            elif state := self.lexicon.results.get(sense := self.lexicon.verbs.get(part.word, "")):
                yield Test(form.ALLOWS if part.kind == "can" else form.SERVES, state)
            elif part.word in USES:
                yield Test(IS, USES[part.word])
            elif part.word != "used" and sense not in ("take", "carry", "get", "find", "move"):
                raise UnreadableError(f"there is no telling what one can {part.word}")

    def _related(self, qualifier: Part) -> Term:
        if qualifier.word == "held":
            return origin_of(self.term(qualifier.noun, "thing"))
        is_portable = qualifier.word in ("holds", form.UNLOCKED_BY) and qualifier.noun.pronoun
        return self.term(qualifier.noun, "thing" if is_portable else "holder")

    def _antecedents(self, pronoun: str, role: Role, but: Sequence[Term]) -> list[Term]:
        mentions = [(was, terms) for was, terms in reversed(self._mentions) if not set(terms) & set(but)]
        ranked = [terms for was, terms in mentions if was in _LIKELY_ROLES[role]]
        ranked = ranked or [terms for was, terms in mentions if (was, role) != ("room", "thing")]
        ranked = ranked or [(term,) for term in reversed(self.in_hand) if term not in but]
        if not ranked:
            raise UnreadableError(f'nothing before it says what "{pronoun}" is')
        if pronoun == "it":
            is_a_heap = (
                _is_plural(first := ranked[0][0]) and isinstance(first, Things) and not is_plural(first.noun)
            )
            return list(ranked[0]) if is_a_heap else [ranked[0][-1]]
        found = _several(ranked)
        return found if pronoun == "them" else [Things("", "some", options=tuple(filter(_are_things, found)))]


_MASS_KINDS = (
    "food",
    "footwear",
    "cutlery",
    "crockery",
    "clothing",
    "jewelry",
    "garbage",
    "bedding",
    "cookware",
    "fruit",
)


def _several(mentions: list[tuple[Term, ...]]) -> list[Term]:
    """What "them" stands for, given the latest mention first."""
    first, *rest = mentions[0]
    if rest or _is_plural(first):
        return [first, *rest]
    if isinstance(first, Things) and first.options:  # "The knife or the fork" is one thing, and they are two.
        return list(first.options)
    found = list(dict.fromkeys(term for terms in reversed(mentions) for term in terms))
    if not (found[1:] or (isinstance(first, Things) and any(map(is_plural, first.noun.split())))):
        raise UnreadableError("it speaks of several things, and only one has been named")
    return found


def _without_measures(noun: Noun) -> list[str]:
    words = [word for word in noun.words if not (word in _FITTING and is_key(str(noun)))]
    if words[0] in ("other", "remaining") and words[1:]:
        words = words[1:]
    # "The pair of" may be one thing or two, so it means all that go by the name.
    is_a_measure = singular(words[0]) in _MEASURES or (words[0] == "pair" and noun.determiner != "some")
    return words[2:] if is_a_measure and words[1:2] == ["of"] and words[2:] else words


def _amount(noun: Noun, words: list[str]) -> tuple[Literal["the", "some", "all"], int]:
    count = noun.number or NUMBERS.get(noun.determiner, 0)
    is_many = is_plural(head(" ".join(words))) or noun.words[0] in ("kinds", "sorts", "types", "varieties")
    if count or (noun.determiner in ("some", "another") and not is_many):
        return "all" if noun.determiner == "all" else "some", count or 1
    if (
        noun.determiner == "both" and not is_many and is_a_place(" ".join(words))
    ):  # "Both the box and the bag"
        return "the", 1
    is_mass = words[-1] in ("stuff", "veg") or (
        not words[1:] and words[0] != "shoe" and kind_called(words[0]) in _MASS_KINDS
    )
    is_all = noun.determiner in ("all", "both", "no") or is_mass or is_many
    return ("all", 1 + (noun.determiner == "both")) if is_all else ("the", 1)


def _any_of(terms: list[Term]) -> Term:
    return terms[0] if len(terms) == 1 else Things("", "all", options=tuple(filter(_are_things, terms)))


def _as_for(part: Part) -> Part:
    if part.word == "used":
        return part._replace(word="unlocks", nouns=(Noun(pronoun="it"),))
    return part._replace(kind="verb", word="unlocks") if part[:2] == ("phrase", "of") else part


def _are_things(term: Term) -> TypeGuard[Things]:
    return isinstance(term, Things)


def _has_a_lid(term: Term) -> bool:
    return isinstance(term, Things) and bool(term.noun) and head(term.noun) in LOCKS - {"door"}


def _is_plural(term: Term) -> bool:
    return isinstance(term, Things) and (term.quantity == "all" or term.count > 1)


def origin_of(thing: Term) -> Origin:
    if not isinstance(thing, Things):
        raise UnreadableError("only a thing can be put back")
    return Origin(thing)


def narrowed(term: Term, tests: tuple[Test, ...]) -> Term:
    """The same things, if they pass more tests."""
    if not isinstance(term, Things) or not tests:
        return term
    return Things("", term.quantity, term.count, (Test(form.SAME_AS, term), *tests))


def room_of(place: Term) -> Term:
    is_a_holder = isinstance(place, Things) and is_in_a_room(place.noun)
    return Things("room", tests=(Test(form.HOLDS, place),)) if is_a_holder else place


def _may_be_the_same(term: Term, place: Things) -> bool:
    """Both are rooms, or both are something in a room."""
    return (
        isinstance(term, Things)
        and is_a_place(term.noun or ANYTHING)
        and (bool(is_of_kind(term.noun, "room")) == bool(is_of_kind(place.noun, "room")))
    )


def _is_narrower(term: Term, things: Things) -> bool:
    """As "the bell peppers" are than "the other pepper"."""
    return isinstance(term, Things) and len(term.noun.split()) > len(things.noun.split()) > 0
