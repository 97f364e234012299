"""The grammar of remarks, which ask for nothing.

Their words are free, short of any that might ask for something.
"""

from __future__ import annotations

from itertools import pairwise, takewhile

from parsy import Parser, Result

from pythonian_agents.english.everyday import is_a_person, is_familiar, is_of_kind, is_plural
from pythonian_agents.english.kinds import is_key
from pythonian_agents.english.tasks import padding
from pythonian_agents.english.tasks.complement_grammar import (
    STOPS,
    has_ended,
    object_part,
    row,
    subject_parts,
)
from pythonian_agents.english.tasks.names import (
    STARTS_AN_OBJECT,
    is_a_finite_verb,
    is_name_word,
    starts_an_object,
)
from pythonian_agents.english.tasks.noun_grammar import (
    adverbs,
    noun,
    phrase,
)
from pythonian_agents.english.tasks.phrasings import FINITE_VERBS, OBLIGING
from pythonian_agents.english.tasks.set_phrases import set_phrase
from pythonian_agents.english.tasks.syntax import Noun, Part, Remark
from pythonian_agents.english.tasks.tokens import Rule, Sentence, ahead, alt, one_of, seq, unless, word
from pythonian_agents.english.tasks.words import Word, general_sense
from pythonian_agents.english.text import word_set
from pythonian_agents.english.traits import traits
from pythonian_agents.english.wordnet.word_classes import is_past, is_third_person, is_verb


def _is_free(words: Sentence, at: int) -> bool:
    before, this, after = words.at(at - 1), words.at(at), words.at(at + 1)
    if this.text in ("and", "so", "but", "then", "or", "now"):
        is_a_verb = after.inflection == "base" or after.text in TELLING | {"i", "we", "need", "want"}
        return not (is_a_verb or set_phrase(words, at + 1) or after.text in STARTS_AN_OBJECT)
    begins_an_order = this.inflection == "base" and after.text == "the" and before.text not in _BEFORE_A_VERB
    return bool(this.text) and this.text not in STOPS and not begins_an_order


def _begins_a_mention(words: Sentence, at: int) -> bool:
    this = words.at(at)
    is_a_demonstrative = (
        this.text in ("that", "this") and is_name_word(words.at(at + 1)) and not words.at(at + 1).verb
    )
    return (
        is_a_demonstrative
        or this.text in ("the", "a", "an", "my", "our", "some")
        or (is_plural(this.text) and is_familiar(this.text))
        or bool(is_of_kind(this.text, "food") and not this.verb)
    )


def free_words(barred: frozenset[str]) -> Parser:
    """The nouns in the rest of a clause, which must have none of these words."""

    def is_barred(words: Sentence, at: int) -> bool:
        return not barred.isdisjoint((words.at(at).text, f"{words.at(at).text} {words.at(at + 1).text}"))

    mention = ahead(_begins_a_mention) >> noun
    free = ahead(lambda words, at: _is_free(words, at) and not is_barred(words, at))
    nouns = (free >> (mention | word(bool).result(None))).many().map(lambda found: tuple(filter(None, found)))
    return nouns << ahead(lambda words, at: not is_barred(words, at))


def _is_animate(noun: Noun) -> bool:
    return is_a_person(str(noun)) or "animal" in traits(str(noun))


def speaks_of_a_key(words: Sentence, at: int) -> bool:
    return any(is_key(each.text) for each in words[at : at + 4])


TELLING = word_set("tell show explain say")
_BEFORE_A_CLAUSE = word_set("yo hey ok okay oh um and but so that then think reckon guess believe suppose")
_EXPLAINING = word_set("too hard me i")
_BEFORE_A_VERB = word_set("to can not i we will you they could might")
rest_of_a_statement = free_words(
    OBLIGING
    | {
        "not to",
        "to be",
        "you to",
        "would like",
        "do not",
        "has to",
        "have to",
        "if",
        "could you",
        "appreciate",
    }
)
explanation = free_words(word_set("without unless except never must should until before after"))
at_a_stop = ahead(has_ended)


def rest_of_the_clause(words: Sentence, at: int) -> list[Word]:
    return list(takewhile(lambda each: each.text not in STOPS | {"and", "but", "then"}, words[at:]))


asserting = alt(
    word(lambda each: each.text in FINITE_VERBS - OBLIGING),
    ahead(is_a_finite_verb) >> word(lambda each: each.text not in OBLIGING),
    one_of("do not") >> word(lambda each: is_verb(each.text) and not each.verb and each.text not in OBLIGING),
)


def about(topics: tuple[Noun, ...], others: tuple[Noun, ...] = ()) -> Remark:
    return Remark((*topics, *others), subjects=topics)


def _described_nouns(parts: list[Part]) -> tuple[Noun, ...]:
    nouns: list[Noun] = []
    for before, part in pairwise([Part("join"), *parts]):
        if part.kind == "noun":
            nouns.append(part.noun)
        elif part.kind == "phrase" and part.word in ("in", "on", "from") and before.kind == "noun":
            nouns[-1] = nouns[-1].qualified(part)
    return tuple(nouns)


subjects = subject_parts.map(_described_nouns)
_about_subjects = seq(subjects << adverbs << asserting, rest_of_a_statement).combine(about)
a_person = noun.bind(lambda it: ahead(lambda *_: _is_animate(it)))
_any_finite_verb = word(lambda each: is_verb(each.text) or is_third_person(each.text) or is_past(each.text))
_plain_remark = _about_subjects | alt(
    a_person
    >> adverbs
    >> (one_of("'s") | unless("want, wants, need, needs") >> _any_finite_verb)
    >> rest_of_a_statement,
    one_of("(i|we) (do not like|hate|love|like)")
    >> row(object_part).map(lambda it: (it[0].noun,))
    << rest_of_a_statement,
    one_of("i [can|could] never, (i|we) (should|must|ought to|have got to)")
    >> unless("want, have, need, like, ask, insist, get")
    >> rest_of_a_statement,
    one_of(padding.REMARKING) >> rest_of_a_statement,
    one_of("(i|we) (want|need|would like|have) to")
    >> word(lambda each: not each.verb)
    >> rest_of_a_statement,
    subject_parts >> one_of("needs, need") >> ahead(speaks_of_a_key) >> rest_of_a_statement,
    row(phrase) >> asserting >> rest_of_a_statement,
).map(Remark)


def _is_a_relative_clause(words: Sentence, at: int) -> bool:
    """It says which thing is meant, so it can't be passed over."""
    follows_a_name = words.at(at - 1).text == "," and is_familiar(words.at(at - 2).text)
    return (
        follows_a_name
        and words.at(at).text == "that"
        and is_third_person(words.at(at + 1).text)
        and not is_familiar(words.at(at + 1).text)
    )


def _urges(words: Sentence, start: int, end: int) -> bool:
    """As "it would be wise to open the box" does, and "I forgot to open the box" doesn't."""
    texts = {each.text for each in words[start:end]}
    only_explains = texts & _EXPLAINING or any(map(is_key, texts))
    infinitives = (at + 1 for at in range(start, end) if words[at].text == "to")
    has_an_errand = any(
        words.at(at).inflection == "base" and starts_an_object(words, at + 1) for at in infinitives
    )
    return words[start].text in ("it", "you", "your", "the") and has_an_errand and not only_explains


def _may_be_a_wish(said: list[Word]) -> bool:
    texts = [each.text for each in said]
    offers_a_place = any(
        one in ("has", "is", "of", "more") and other in ("room", "space") for one, other in pairwise(texts)
    )
    adds_a_thing = texts[-1] == "too" or texts[-2:] == ["as", "well"]
    has_a_deed = any(
        each.state or general_sense(each.verb) in ("take", "put", "avoid", "leave") for each in said
    )
    return offers_a_place or adds_a_thing or has_a_deed


def _weighed(words: Sentence, at: int) -> Result:
    """A remark, marked if it may be a wish."""
    found = _plain_remark(words, at)
    if not found.status:
        return found
    if _urges(words, at, found.index) or _is_a_relative_clause(words, at):
        return Result.failure(at, "")
    said = words[at : found.index]
    found.value = found.value._replace(
        may_be_a_wish=_may_be_a_wish(said), said=frozenset(each.state or each.text for each in said)
    )
    return found


remark = Rule(_weighed)
after_a_break = ahead(lambda words, at: not at or words[at - 1].text in STOPS | _BEFORE_A_CLAUSE)


def is_about_a_speaker(words: Sentence, at: int) -> bool:
    return (
        words.at(at).text in ("you", "we") and words.at(at + 2).text != "to" and words.at(at + 3).text != "to"
    ) or (words.at(at + 1).text == "need" and words.at(at + 2).text in STARTS_AN_OBJECT)
