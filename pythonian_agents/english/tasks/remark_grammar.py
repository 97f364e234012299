"""The grammar of what asks for nothing: set phrases, small talk, remarks and reasons.

Their words are free, short of any that might ask for something.
"""

from __future__ import annotations

from itertools import count, pairwise, takewhile

from parsy import Parser, Result, peek

from memory.relations import DIRECTIONS
from pythonian_agents.english.everyday import is_a_person, is_a_place, is_familiar, is_of_kind, is_plural
from pythonian_agents.english.kinds import is_key
from pythonian_agents.english.tasks import phrasings
from pythonian_agents.english.tasks.complement_grammar import (
    STOPS,
    has_no_object,
    lead_in_at,
    link_at,
    object_part,
    row,
    subject_parts,
)
from pythonian_agents.english.tasks.names import (
    STARTS_AN_OBJECT,
    adverb_at,
    is_a_finite_verb,
    is_name_word,
    starts_an_object,
)
from pythonian_agents.english.tasks.noun_grammar import (
    adverbs,
    comma,
    noun,
    phrase,
)
from pythonian_agents.english.tasks.phrasings import FINITE_VERBS, OBLIGING
from pythonian_agents.english.tasks.syntax import Noun, Part, Remark
from pythonian_agents.english.tasks.tokens import Rule, Sentence, ahead, alt, one_of, seq, unless, word
from pythonian_agents.english.tasks.words import Word, general_sense
from pythonian_agents.english.text import word_set
from pythonian_agents.english.traits import traits
from pythonian_agents.english.wordnet.noun_kinds import is_a_thing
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


def _free_words(barred: frozenset[str]) -> Parser:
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
_BEFORE_A_VERB = word_set("to can not i we will you they could might")
rest_of_a_statement = _free_words(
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
_explanation = _free_words(word_set("without unless except never must should until before after"))
at_a_stop = ahead(lambda words, at: words.at(at).text in STOPS | {"", "and", "then"})


def _rest_of_the_clause(words: Sentence, at: int) -> list[Word]:
    return list(takewhile(lambda each: each.text not in STOPS | {"and", "but", "then"}, words[at:]))


def _is_only_a_purpose(words: Sentence, at: int) -> bool:
    """Unlike "to keep it shut", which asks for something."""
    return bool(at) and not any(each.state for each in _rest_of_the_clause(words, at))


def _is_only_a_deadline(words: Sentence, at: int) -> bool:
    """As what follows "before" is in "before the milk spoils": nothing that the player does."""
    said = _rest_of_the_clause(words, at)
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


def courtesy(words: Sentence, at: int) -> tuple[int, str] | None:
    """Words that are only polite: "if it is no great hassle", "I would owe you one if you"."""
    said = [each.text for each in _rest_of_the_clause(words, at)]
    if said[:1] in (["if"], ["when"], ["whenever"]):
        is_polite = phrasings.COURTESIES.intersection(said) and not any(
            is_familiar(it) and it not in phrasings.COURTESIES for it in said
        )
        return (
            (len(said), "")
            if is_polite
            and not any(
                each.inflection == "base" and each.text not in ("have", "get", "find", "be", "free")
                for each in words[at : at + len(said)]
            )
            else None
        )
    end = next((n for n in range(len(said)) if said[n : n + 2] == ["if", "you"]), 0)
    is_a_request = (
        said[1:2] == ["would"] and phrasings.GRATITUDE.intersection(said[:end]) and "not" not in said[:end]
    )
    return (end + 2, "") if is_a_request else None


_because = one_of(phrasings.REASONS) | one_of("as") << peek(row(object_part) >> one_of("is, are, has, have"))
_own_plan = one_of("(i|we) (want|need|would like|have|plan|intend|am going|are going|am about|have got) to")
reason = alt(
    ahead(lambda words, at: not at and words.at(at).text != "so")
    >> _because
    >> _explanation.map(lambda nouns: Remark(nouns)),
    alt(
        ahead(lambda words, at: at) >> _because,
        ahead(_is_only_a_purpose) >> one_of(phrasings.PURPOSES),
        ahead(lambda words, at: at)
        >> one_of("to")
        >> word(lambda each: is_verb(each.text) and not each.verb)
        >> at_a_stop,
        one_of("before") >> ahead(_is_only_a_deadline),
        one_of("(i|we) [will] (need|want) (it|them) (for|now|later), you will need (it|them)"),
        one_of("(i|we) [will] (need|want) (it|them) to") >> unless("be, go, get, end, stay, remain"),
        _own_plan >> word(lambda each: each.verb) >> one_of("it, them, myself, ourselves"),
        _own_plan
        >> one_of("make, bake, whip up")
        >> one_of("a, an, some")
        >> ahead(
            lambda words, at: (
                not words.at(at).state and not any(each.text == "meal" for each in words[at : at + 3])
            )
        ),
    )
    >> _explanation.result(Remark()),
)
_belongs_elsewhere = one_of(
    "(has|have) no (business|place), (is|are) [not] where (i|we) (want|like|need) (it|them)"
)
asserting = alt(
    word(lambda each: each.text in FINITE_VERBS - OBLIGING),
    ahead(is_a_finite_verb) >> word(lambda each: each.text not in OBLIGING),
    one_of("do not") >> word(lambda each: is_verb(each.text) and not each.verb and each.text not in OBLIGING),
)


def _described_nouns(parts: list[Part]) -> tuple[Noun, ...]:
    nouns: list[Noun] = []
    for before, part in pairwise([Part("join"), *parts]):
        if part.kind == "noun":
            nouns.append(part.noun)
        elif part.kind == "phrase" and part.word in ("in", "on", "from") and before.kind == "noun":
            nouns[-1] = nouns[-1].qualified(part)
    return tuple(nouns)


_subjects = subject_parts.map(_described_nouns)
_about_subjects = seq(_subjects << adverbs << asserting, rest_of_a_statement).combine(
    lambda subjects, nouns: Remark((*subjects, *nouns), subjects=subjects)
)
_a_person = noun.bind(lambda it: ahead(lambda *_: _is_animate(it)))
_any_finite_verb = word(lambda each: is_verb(each.text) or is_third_person(each.text) or is_past(each.text))
_plain_remark = _about_subjects | alt(
    _a_person
    >> adverbs
    >> (one_of("'s") | unless("want, wants, need, needs") >> _any_finite_verb)
    >> rest_of_a_statement,
    one_of("(i|we) (do not like|hate|love|like)")
    >> row(object_part).map(lambda it: (it[0].noun,))
    << rest_of_a_statement,
    one_of("i [can|could] never, (i|we) (should|must|ought to|have got to)")
    >> unless("want, have, need, like, ask, insist, get")
    >> rest_of_a_statement,
    one_of(phrasings.REMARKING) >> rest_of_a_statement,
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
        and words.at(at + 1).text not in ("is", "would", "will", "should")
    )


def _urges(words: Sentence, start: int, end: int) -> bool:
    """As "it would be wise to open the box" does, and "I forgot to open the box" doesn't."""
    texts = {each.text for each in words[start:end]}
    is_impersonal = words[start].text in ("it", "you", "your", "the") and not texts & {
        "too",
        "hard",
        "key",
        "me",
        "i",
    }
    return (
        is_impersonal
        and any(
            words[at].text == "to"
            and words.at(at + 1).inflection == "base"
            and starts_an_object(words, at + 2)
            for at in range(start, end)
        )
        and not any(is_key(text) for text in texts)
    )


def _weighed(words: Sentence, at: int) -> Result:
    """A remark, marked if it may be a wish."""
    found = _plain_remark(words, at)
    said = words[at : found.index] if found.status else ()
    if said and (_urges(words, at, found.index) or _is_a_relative_clause(words, at)):
        return Result.failure(at, "")
    offers_a_place = any(
        each.text in ("room", "space") and before.text in ("has", "is", "of", "more")
        for before, each in pairwise(said)
    )
    if offers_a_place or any(
        each.state or general_sense(each.verb) in ("take", "put", "avoid", "leave") for each in said
    ):
        found.value = found.value._replace(may_be_a_wish=True)
    return found


remark = Rule(_weighed)
_before_so = peek(comma.optional() >> one_of("so") >> unless("that"))
_someone = one_of("i, we, he, she, they") | _a_person
motive = seq(
    _subjects << adverbs,
    alt(
        word(lambda each: each.text in FINITE_VERBS)
        >> _free_words(word_set("without unless except until before after first"))
        << _before_so,
        one_of(phrasings.NEEDING)
        >> word(lambda each: each.text.endswith("ing") and not each.verb).result(())
        << ahead(lambda words, at: words.at(at).text in STOPS and words.at(at + 1).inflection == "base"),
    ),
).combine(lambda subjects, nouns: Remark((*subjects, *nouns), subjects=subjects))
"""Why the order after it is given: "the pizza should thaw, so take it out"."""
remark_like_an_order = alt(
    one_of(phrasings.TOPICS)
    >> _subjects.map(lambda nouns: Remark(nouns, subjects=nouns))
    << peek(one_of(":") | comma),
    one_of("(i|we) (am|are|will be) [waiting|sitting|lying|working|over] (in|on|at)")
    >> noun.bind(
        lambda place: ahead(lambda *_: is_a_place(str(place))).result(Remark((place,), speakers_place=place))
    )
    << at_a_stop,
    _subjects.map(lambda nouns: Remark(nouns, subjects=nouns))
    << alt(
        one_of("[will] (go|goes) (off|bad|stale)"),
        one_of("will, might")
        >> word(
            lambda each: (
                is_verb(each.text) and not each.verb and each.text not in ("need", "require", "belong", "do")
            )
        ),
    )
    << phrase.should_fail("")
    << noun.should_fail("")
    << _explanation,
    one_of("i (want|need|would like|have) to")
    >> word(lambda each: is_verb(each.text) and not (each.verb or each.text in ("know", "ask", "request")))
    >> rest_of_a_statement.map(Remark)
    << ahead(lambda words, at: words.at(at).text in STOPS and words.at(at + 1).text not in ("and", "then")),
    _own_plan >> word(bool) >> rest_of_a_statement.map(Remark) << _before_so,
    _someone
    >> one_of("want, wants, need, needs, fancy, fancies, would like, feel like")
    >> ahead(
        lambda words, at: (
            words.at(at).text not in ("the", "my", "you", "it", "them", "all", "both", "everything")
        )
    )
    >> _free_words(OBLIGING | {"the"}).map(lambda _: Remark())
    << _before_so,
    one_of("(i|we) (want|need|would like|have) to")
    >> word(lambda each: not each.verb)
    >> rest_of_a_statement.map(Remark)
    << peek(comma.optional() >> one_of("so")),
    ahead(speaks_of_a_key)
    >> _subjects.map(Remark)
    << one_of("(should|ought to|might|may) (fit|work|help|do) [it|the trick|the job]")
    << at_a_stop,
    unless("the")
    >> _subjects.map(lambda nouns: Remark(nouns, subjects=nouns))
    << one_of("will do, (is|are) fine")
    << at_a_stop,
    _subjects.map(lambda nouns: Remark(nouns, may_be_a_wish=True, subjects=nouns))
    << _belongs_elsewhere
    << rest_of_a_statement,
    _subjects.map(lambda nouns: Remark(nouns, may_be_a_wish=True, subjects=nouns))
    << one_of("(should|must) not be [left] [sitting|lying] (out|around|about)")
    << at_a_stop,
)
after_a_break = ahead(lambda words, at: not at or words[at - 1].text in STOPS | _BEFORE_A_CLAUSE)


def set_phrase(words: Sentence, at: int) -> tuple[int, str] | None:
    """The longest link, lead-in or adverb, unless a verb phrase as long begins here. A link wins a tie."""
    link = _link(words, at)
    inert = max((found[0] for found in (lead_in_at(words, at), adverb_at(words, at)) if found), default=0)
    if link and link[0] >= inert:
        return link
    this, after = words.at(at).text, words.at(at + 1)
    if this in phrasings.NEEDING_A_LINK and inert == 1:
        return 1, this
    if this in ("have", "having", "had") and inert < 2:
        is_auxiliary = after.inflection in ("ed", "base") or after.text == "first" or adverb_at(words, at + 1)
        return (1, "after" * (this == "having")) if is_auxiliary else None
    return (inert, "") if inert else _before_a_gerund(words, at)


def _link(words: Sentence, at: int) -> tuple[int, str] | None:
    link, this = link_at(words, at), words.at(at).text
    if this == "for" and words.at(at + 1).verb and words.at(at + 2).text in STARTS_AN_OBJECT:
        return 1, "to"
    if (
        link == (1, "after")
        and this == "after"
        and (words.at(at + 1).inflection == "base" or words.at(at + 1).text in STOPS | {"", "please"})
    ):  # "And after fry it"
        return 1, "then"
    if link == (1, "before") and words.at(at + 1).text in (".", "!", ""):
        return 1, "earlier"
    if link == (1, "first") and words.at(at - 1).text in ("having", "have"):
        return 1, ""
    if (
        this == "which"
        and words.at(at + 1).text in (OBLIGING & FINITE_VERBS) | {"you", "has", "have"}
        and words.at(at - 1).text == ","
    ):
        return 1, "and"
    takes_it_back = this == "no" or (
        this in ("sorry", "oops")
        and words.at(at + 2).text == "the"
        and not FINITE_VERBS.intersection(each.text for each in words[at:])
    )
    if takes_it_back and words.at(at + 1).text in (",", ";") and words.at(at - 1).text in ("", ",", ";"):
        return 1, "instead"
    if link == (1, "to") and words.at(at + 1).text == "the":
        return None
    if link and this == "if" and link[0] > 2 and not _ends_a_link(words, at + link[0]):
        return 1, "if"
    return None if link == (1, "if") and this == "should" and words.at(at + 1).text != "you" else link


def _before_a_gerund(words: Sentence, at: int) -> tuple[int, str] | None:
    """For "try opening it" and "on entering the hall"."""
    this, following = words.at(at).text, words.at(at + 2).text
    if (
        words.at(at + 1).inflection == "ing"
        and this in ("start", "begin", "go", "try")
        and words.at(at - 1).text == "not"
    ):
        return 1, ""
    if words.at(at + 1).inflection == "ing" and this == "avoid":
        return 1, "not"
    if words.at(at + 1).inflection != "ing" or words.at(at - 1).text in ("not", "never"):
        return None
    if this in ("keep", "try", "start", "begin", "get") and (
        following in STARTS_AN_OBJECT | {"until", "for"} or this == "keep"
    ):
        return 1, ""
    return (1, "after") if this == "on" and following in ("the", "it") else None


def _only_calls_out(words: Sentence) -> bool:
    """As "Bob" and "crikey" do before an order that is whole without them."""
    first, rest = words[0], [each.text for each in words[2:]]
    may_count = (
        first.verb or first.state or is_verb(first.text) or is_a_thing(first.text) or first.text in DIRECTIONS
    )
    goes_on = {"it", "them"} & {*rest[:5]} or {"and", "then", "or"} & {*rest[:1]}
    begins_afresh = (
        words.at(2).inflection == "base" or lead_in_at(words, 2) or rest[:1] in (["i"], ["my"], ["please"])
    )
    is_bare = is_name_word(first) and words.at(1).text == "," and not set_phrase(words, 0)
    return is_bare and bool(begins_afresh) and not (may_count or goes_on)


def aside(words: Sentence, at: int) -> tuple[int, str] | None:
    """Between two breaks, a word for whom the task is addressed to, or for the occasion."""
    end = next(n for n in count(at) if words.at(n).text in STOPS | {"", "again", "today", "tonight", "here"})
    said = [each.text for each in words[at:end]]
    if said[:1] and said[0] in phrasings.VOCATIVES and (len(said) == 1 or words[at + 1].verb):
        return 1, ""
    if len(said) == 1 and (is_a_person(said[0]) or (not at and _only_calls_out(words))):
        return 1, ""
    is_a_name = (
        0 < len(said) < 4
        and all(map(is_name_word, words[at:end]))
        and (words[at].inflection != "base" or words.at(end).text == ":")
    )
    return (
        (end - at + (words.at(end).text == "again"), "")
        if is_a_name and said[-1] in phrasings.OCCASIONS
        else None
    )


def small_talk(words: Sentence, at: int) -> tuple[int, Remark] | None:
    """A clause that begins as no order does, and speaks of no thing, place or errand."""
    if words.at(at).text not in phrasings.SMALL_TALK or _link(words, at):
        return None
    end = next(
        n
        for n in count(at + 1)
        if words.at(n).text in STOPS | {"but", "so", ""}
        and (words.at(n).text, words.at(n + 1).text) not in (("so", "much"), ("so", "very"))
    )
    said = [each.text for each in words[at:end]]
    is_a_request = ("you" in said and {"hope", "thank"}.isdisjoint(said[:2])) or (
        lead_in_at(words, at) or (0,)
    )[0] > end - at
    is_of_a_task = any(_may_be_of_a_task(words, n) for n in range(at + 1, end))
    return None if is_a_request or is_of_a_task else (end - at, Remark())


def _may_be_of_a_task(words: Sentence, at: int) -> bool:
    text, verb = words[at][:2]
    is_an_errand = general_sense(verb) in ("explore", "win", "search", "look", "exit", "leave", "return")
    is_named = is_familiar(text) and not (is_a_person(text) or adverb_at(words, at))
    return (
        is_an_errand
        or bool(words[at].state)
        or is_named
        or text in phrasings.NO_SMALL_TALK
        or text in DIRECTIONS[:8]
    )


def _ends_a_link(words: Sentence, at: int) -> bool:
    """Whether "if it is" ends here, and doesn't go on with "closed" or "on the table"."""
    this = words.at(at)
    return this.text in STOPS | {"then", ""} or (this.inflection == "base" and not has_no_object(words, at))


def is_about_a_speaker(words: Sentence, at: int) -> bool:
    return (
        words.at(at).text in ("you", "we") and words.at(at + 2).text != "to" and words.at(at + 3).text != "to"
    ) or (words.at(at + 1).text == "need" and words.at(at + 2).text in STARTS_AN_OBJECT)
