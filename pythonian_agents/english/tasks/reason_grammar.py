"""The grammar of what says why an order is given, and of remarks that begin as an order might."""

from __future__ import annotations

from parsy import peek

from pythonian_agents.english.everyday import is_a_person, is_a_place, is_familiar
from pythonian_agents.english.tasks import padding, phrasings
from pythonian_agents.english.tasks.complement_grammar import (
    STOPS,
    object_part,
    row,
)
from pythonian_agents.english.tasks.noun_grammar import (
    adverbs,
    comma,
    noun,
    phrase,
)
from pythonian_agents.english.tasks.phrasings import FINITE_VERBS, OBLIGING
from pythonian_agents.english.tasks.remark_grammar import (
    a_person,
    about,
    at_a_stop,
    explanation,
    free_words,
    rest_of_a_statement,
    rest_of_the_clause,
    speaks_of_a_key,
    subjects,
)
from pythonian_agents.english.tasks.syntax import Remark
from pythonian_agents.english.tasks.tokens import Sentence, ahead, alt, one_of, seq, unless, word
from pythonian_agents.english.tasks.words import general_sense
from pythonian_agents.english.text import word_set
from pythonian_agents.english.wordnet.word_classes import is_third_person, is_verb

_ASKING_VERBS = word_set("know ask request need require belong do")


def _is_only_a_purpose(words: Sentence, at: int) -> bool:
    """Unlike "to keep it shut", which asks for something."""
    return bool(at) and not any(each.state for each in rest_of_the_clause(words, at))


def _is_only_a_deadline(words: Sentence, at: int) -> bool:
    """As what follows "before" is in "before the milk spoils": nothing that the player does."""
    said = rest_of_the_clause(words, at)
    if words.at(at).text in ("i", "he", "she") or any(is_a_person(each.text) for each in said[:2]):
        return True
    is_asked = any(
        each.state or each.text == "you" or is_a_place(each.text) or each.inflection == "ed" for each in said
    )
    has_a_verb = any(
        each.text in FINITE_VERBS or (is_third_person(each.text) and not is_familiar(each.text))
        for each in said[1:]
    )
    return words.at(at).text in ("it", "the", "they") and has_a_verb and not is_asked


_because = one_of(padding.REASONS) | one_of("as") << peek(row(object_part) >> one_of("is, are, has, have"))
_own_plan = one_of("(i|we) (want|need|would like|have|plan|intend|am going|are going|am about|have got) to")


def _names_a_dish(words: Sentence, at: int) -> bool:
    """One that the game has no recipe for, unlike "a meal" or "a fried egg"."""
    return not words.at(at).state and all(each.text != "meal" for each in words[at : at + 3])


def _follows_a_swap(words: Sentence, at: int) -> bool:
    return any(general_sense(each.verb) == "swap" for each in words[:at])


_after_an_order = ahead(lambda words, at: at)
_unknown_verb = word(lambda each: is_verb(each.text) and not each.verb and each.text not in _ASKING_VERBS)
reason = alt(
    one_of(padding.SWAPPED).result(Remark()) << ahead(_follows_a_swap) << at_a_stop,
    ahead(lambda words, at: not at and words.at(at).text != "so") >> _because >> explanation.map(Remark),
    alt(
        _after_an_order >> _because,
        ahead(_is_only_a_purpose) >> one_of(padding.PURPOSES),
        _after_an_order >> one_of("to") >> _unknown_verb >> at_a_stop,
        one_of("before") >> ahead(_is_only_a_deadline),
        one_of("(i|we) [will] (need|want) (it|them) (for|now|later), you will need (it|them)"),
        one_of("(i|we) [will] (need|want) (it|them) to") >> unless("be, go, get, end, stay, remain"),
        _own_plan >> word(lambda each: each.verb) >> one_of("it, them, myself, ourselves"),
        _own_plan >> one_of("(make|bake|whip up) (a|an|some)") >> ahead(_names_a_dish),
    )
    >> explanation.result(Remark()),
)
_belongs_elsewhere = one_of(
    "(has|have) no (business|place), (is|are) [not] where (i|we) (want|like|need) (it|them)"
)
_before_so = peek(comma.optional() >> one_of("so") >> unless("that"))
_someone = one_of("i, we, he, she, they") | a_person
_unknown_deed = word(lambda each: each.text.endswith("ing") and not each.verb)
motive = seq(
    subjects << adverbs,
    alt(
        word(lambda each: each.text in FINITE_VERBS)
        >> free_words(word_set("without unless except until before after first"))
        << _before_so,
        one_of(phrasings.NEEDING)
        >> _unknown_deed.result(())
        << ahead(lambda words, at: words.at(at).text in STOPS and words.at(at + 1).inflection == "base"),
    ),
).combine(about)
"""Why the order after it is given: "the pizza should thaw, so take it out"."""
_whereabouts = one_of("(i|we) (am|are|will be) [waiting|sitting|lying|working|over] (in|on|at)") >> noun.bind(
    lambda place: ahead(lambda *_: is_a_place(str(place))).result(Remark((place,), speakers_place=place))
)
_foreseen = one_of("[will] (go|goes) (off|bad|stale)") | one_of("will, might") >> _unknown_verb
_before_a_new_order = ahead(
    lambda words, at: words.at(at).text in STOPS and words.at(at + 1).text not in ("and", "then")
)
_appetite = (
    _someone
    >> one_of("want, wants, need, needs, fancy, fancies, would like, feel like")
    >> unless("the, my, you, it, them, all, both, everything")
    >> free_words(OBLIGING | {"the"}).result(Remark())
)
_complaint = subjects.map(lambda nouns: about(nouns)._replace(may_be_a_wish=True)) << alt(
    _belongs_elsewhere >> rest_of_a_statement,
    one_of("(should|must) not be [left] [sitting|lying] (out|around|about)") >> at_a_stop,
)
_past_deed = (
    ahead(lambda words, at: not at)
    >> one_of("you [have|just|have just|must have|seem to have]")
    >> word(lambda each: each.inflection == "ed")
    >> rest_of_a_statement.map(lambda nouns: Remark(nouns, may_be_a_wish=True))
)
"""As "you left the fridge open" is, which doesn't ask to leave it so."""
remark_like_an_order = alt(
    _past_deed,
    one_of(padding.TOPICS) >> subjects.map(about) << peek(one_of(":") | comma),
    _whereabouts << at_a_stop,
    subjects.map(about) << _foreseen << (phrase | noun).should_fail("") << explanation,
    one_of("i (want|need|would like|have) to")
    >> _unknown_verb
    >> rest_of_a_statement.map(Remark)
    << _before_a_new_order,
    (_own_plan >> word(bool) >> rest_of_a_statement.map(Remark) | _appetite) << _before_so,
    ahead(speaks_of_a_key)
    >> subjects.map(Remark)
    << one_of("(should|ought to|might|may) (fit|work|help|do) [it|the trick|the job]")
    << at_a_stop,
    unless("the") >> subjects.map(about) << one_of("will do, (is|are) fine") << at_a_stop,
    _complaint,
    _after_an_order
    >> one_of("it, they")
    >> one_of(phrasings.NEEDING)
    >> _unknown_deed.result(Remark())
    << at_a_stop,
)
