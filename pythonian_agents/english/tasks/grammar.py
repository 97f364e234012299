"""The grammar of a sentence. It accounts for every word, or fails at the first that it can't place."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from parsy import ParseError, Parser, alt, seq, success

from memory.relations import DIRECTIONS
from pythonian_agents.english.kinds import is_key
from pythonian_agents.english.tasks import phrasings
from pythonian_agents.english.tasks.form import UnreadableError
from pythonian_agents.english.tasks.noun_grammar import (
    STARTS_AN_OBJECT,
    adverbs,
    comma,
    is_name_word,
    lying,
    negation,
    noun,
    number,
    phrase,
    verb,
)
from pythonian_agents.english.tasks.phrasings import FINITE_VERBS, OBLIGING, PARTICLES
from pythonian_agents.english.tasks.syntax import Clause, Fronted, Item, Noun, Part, Remark
from pythonian_agents.english.tasks.tokens import Phrases, Sentence, ahead, one_of, terminal, word
from pythonian_agents.english.tasks.words import Lexicon
from pythonian_agents.english.text import word_set

_MOST_WORDS = 400
_IS = Part("is")
_STOPS = frozenset(",;:.!?()")
_LINKS, _LEAD_INS, _ADVERBS = (
    Phrases(phrasings.LINKS),
    Phrases(phrasings.LEAD_INS),
    Phrases(phrasings.ADVERBS),
)


def _flat(parts: Any) -> list[Part]:
    return [parts] if isinstance(parts, Part) else [part for some in parts or () for part in _flat(some)]


def _row(*parsers: Parser) -> Parser:
    """The parts that these give, one after another."""
    return seq(*parsers).map(_flat)


def _has_no_object(words: Sentence, at: int) -> bool:
    """Whether "open" is a state here, and not a verb."""
    after = words.at(at + 1)
    return after.text not in STARTS_AN_OBJECT and (not is_name_word(after) or bool(_ADVERBS(words, at + 1)))


def _is_a_particle(words: Sentence, at: int) -> bool:
    is_preposition = words.at(at).text in ("on", "in", "inside", "off", "behind", "around")
    return words.at(at).text in PARTICLES and (not is_preposition or _has_no_object(words, at))


# What follows a verb.

_object = noun.map(lambda found: Part("noun", "", (found,)))
_state = ahead(_has_no_object) >> alt(
    word(lambda each: each.state).map(lambda each: Part("state", each.state)),
    one_of(
        {
            "alone": """
                alone, be, untouched, undisturbed, (where|as) (it is|they are|it lies), in (place|peace),
                put
            """,
            "empty": "empty, bare, clear",
            "held": "handy, (in|on) hand, on your person",
            "gone": "gone",
        }
    ).map(lambda state: Part("state", state)),
)
_unmoved = one_of(
    "(where|as) (it is|they are|it lies|you find it), in (place|peace), to (itself|themselves)"
).result(Part("state", "alone"))
_origin = one_of(
    """[to] where (it|they) (was|were|came from|started|began) [before|originally|at first],
    [to] where you (found|got|took) (it|them) [from],
    (in|to|into|on) (its|their) (original|old|previous|former) (place|spot|position|location|places),
    back (in|to|into) (its|their) (place|spot|places)"""
).result(Part("particle", "back"))
_start = one_of(
    """
    [to] where (you|we) (started|began|were|came from|are now) [from|out|off], to the (start|beginning),
    home, to [the|your] (starting|original|first) (room|point|position|place|location), to the room
    [where|that] you (started|began) [in|from]
    """
).result(Part("phrase", "to", (Noun(pronoun="here"),)))
_where = (one_of("[to] where, [to] wherever") >> noun) << one_of("is, are, was, were, (is|are) kept")
_participle = ahead(
    lambda words, at: (
        (words.at(at).inflection == "ed" or words.at(at).text in ("put", "set")) and _has_no_object(words, at)
    )
) >> verb.map(lambda done: Part("participle", done))
_compass = word(lambda each: each.text.removesuffix("s").removesuffix("ward") in DIRECTIONS[:8]).map(
    lambda each: Part("way", each.text.removesuffix("s").removesuffix("ward"))
)
_way = alt(
    one_of("to the, toward the, to").optional()
    >> (_compass | one_of("left, right").map(lambda it: Part("way", it)))
    << ahead(
        lambda words, at: (
            not is_name_word(words.at(at))
            or words.at(at).verb
            or words.at(at + 1).text in _STEPS
            or words.at(at).text in DIRECTIONS
        )
    ),
    one_of(
        {"up": "upstairs, upward, upwards", "down": "downstairs, downward, downwards", "out": "outside"}
    ).map(lambda way: Part("way", way)),
)
_STEPS = ("times", "rooms", "room", "steps", "step", "cells", "cell", "squares", "spaces")
_times = alt(
    one_of({"2": "twice", "3": "thrice", "again": "again, once (more|again), one more time, a second time"}),
    number.map(str) << word(lambda each: each.text == "times"),
    number.map(str)
    << word(lambda each: each.text in _STEPS)
    << (_compass | one_of("up, down, left, right")).should_fail("").should_fail(""),
    ahead(lambda words, at: words.at(at - 1).text in DIRECTIONS)
    >> number.map(str)
    << word(lambda each: each.text in _STEPS),
    one_of({"1": "once, one time"})
    << ahead(lambda words, at: not words.at(at).text[:1].isalpha() or words.at(at).text in ("and", "then")),
).map(lambda count: Part("times", count))
_particle = terminal(
    lambda words, at: (1, Part("particle", words[at].text)) if _is_a_particle(words, at) else None
)
_first = one_of("first").result(Part("particle", "first")) << ahead(lambda words, at: not words.at(at).verb)

_subject = _row(
    _object,
    phrase.many(),
    (one_of("and") >> _row(success(Part("join", "and")), _object, phrase.many())).many(),
)
_finite = word(lambda each: each.text in FINITE_VERBS) | one_of("go (in|on|into|onto)")
_no_new_subject = (_row(_object, phrase.many()) >> adverbs >> _finite).should_fail("")
_listed = (comma.optional() >> one_of("and, or, nor") | comma) >> _no_new_subject >> noun
_exception = seq(
    comma.optional() >> (one_of(phrasings.EXCEPTIONS) | one_of("but") << _no_new_subject),
    alt(
        seq(noun, _listed.many()).combine(lambda first, rest: (first, *rest)),
        phrase.map(lambda place: (Noun(pronoun="everything", qualifiers=(place,)),)),
    ),
).combine(lambda _, nouns: Part("except", "except", nouns))
_aside = (
    word(lambda each: each.text == "(")
    >> alt(
        _exception,
        phrase,
        one_of("it is, they are") >> phrase,
        _object.map(lambda it: it._replace(kind="verb", word="same")),
    )
    << word(lambda each: each.text == ")")
)


def _is_inert(words: Sentence, at: int) -> tuple[int, list[Part]] | None:
    """An adverb, unless it begins a longer link or a noun: "only if", "both keys"."""
    adverb, link = _ADVERBS(words, at), _LINKS(words, at)
    if not adverb or (link and link[0] > adverb[0]):
        return None
    is_a_determiner = adverb[1] in ("both", "either") and words.at(at + 1).text != "the"
    is_a_way = adverb[1] == "right" and words.at(at - 1).verb in ("go", "move", "head", "walk", "step")
    is_a_preposition = adverb[1] == "next" and words.at(at + 1).text == "to"
    return None if is_a_determiner or is_a_way or is_a_preposition else (adverb[0], [])


_no_link = ahead(lambda words, at: (_LINKS(words, at) or (0,))[0] < 2)
_content = alt(
    _times,
    _origin,
    _start,
    _unmoved,
    _where.map(lambda thing: Part("phrase", "beside", (thing,))),
    _way,
    _no_link >> phrase,
    _state,
    _participle,
    _no_link >> _object,
)
_join = alt(
    comma.optional()
    >> one_of({"then": "[and] then, followed by, and (finally|lastly|afterwards|after that)"})
    << comma.optional(),
    comma.optional() >> one_of({"and": "and, plus, as well as", "or": "or, nor, or else, or failing that"}),
    comma.result(","),
).map(lambda joint: Part("join", joint))
_before = one_of({"then": "before", "after": "after"}).map(lambda joint: Part("join", joint))
_to_be = one_of("to (be|get|go|end up|stay|remain), being").result(_IS)
_part = alt(
    terminal(_is_inert),
    _exception,
    _aside,
    _to_be,
    _content,
    _particle,
    _first,
    _row(
        _join << terminal(_is_inert).many() << _no_new_subject,
        ahead(lambda words, at: not _LEAD_INS(words, at) or words.at(at).text in ("the", "a", "my", "your"))
        >> ahead(lambda words, at: words.at(at).inflection != "base" or words.at(at - 2).state),
        _content,
    ),
    _row(_before << _no_new_subject << ahead(lambda words, at: words.at(at).text == "the"), _object),
)
_parts = _part.many().map(_flat)

# Clauses.

_order = seq(terminal(lambda words, at: (0, words.at(at).inflection)), verb, _parts).combine(
    lambda inflection, action, parts: Clause(action, tuple(parts), is_inflected=inflection != "base")
)
_wish = one_of(
    """
    (i|we) [really|just|also|still] (want|need|require|would like|would love|would prefer|could use|could do
    with|fancy), (i|we) will (have|need), (can|could|may) (i|we) [please] (have|get), let me have, i am
    after, any chance of, how about, [it is|we are|i am] [only] missing, (all|what) (i|we) (want|need) is, i
    (want|would like|need) to (have|see)
    """
) >> ahead(
    lambda words, at: words.at(at).text not in ("you", "to", "for") and words.at(at).inflection != "ing"
)
_wanting = (_wish >> _parts).map(lambda parts: Clause("want", tuple(parts)))
_unwanted = seq(one_of("(i|we) (do not|no longer) want") >> _object, _parts).combine(
    lambda thing, parts: Clause("", (thing, _IS._replace(negated=True), *parts))
)


def _predicated(subject: list[Part], link: tuple[bool, bool], parts: list[Part]) -> Clause:
    return Clause("", (*subject, _IS._replace(negated=link[1]), *parts), is_statement=link[0])


_obliged = seq(
    one_of(phrasings.MODALS) >> adverbs >> negation << adverbs, one_of(phrasings.AFTER_MODALS)
).combine(lambda no, _: (False, bool(no)))
_copula = alt(
    _obliged,
    one_of("(is|are) not [allowed|supposed|meant] to (be|go), (does|do) not belong").result((False, True)),
    one_of(phrasings.BELONGING).result((False, False)),
    (one_of(phrasings.COPULAS) >> adverbs >> negation).map(lambda no: (True, bool(no))),
)
_needs_doing = _row(
    one_of(phrasings.NEEDING).result(_IS),
    ahead(lambda words, at: words.at(at).inflection in ("ing", "ed"))
    >> verb.map(lambda it: Part("participle", it)),
    (
        one_of("and [then], then")
        >> ahead(lambda words, at: words.at(at).inflection == "ing" and _has_no_object(words, at))
        >> verb.map(lambda it: [Part("join", "then"), Part("participle", it)])
    ).many(),
    _parts,
)
_off_limits = one_of("(is|are) (off limits|off-limits|out of bounds|forbidden)")
_some_parts = _row(
    adverbs.result([]),
    (lying << phrase.should_fail("").should_fail("")).optional().result([]),
    _part.at_least(1),
)


def _predicates_of(subject: list[Part]) -> Parser:
    return alt(
        _off_limits.result(Clause("avoid", tuple(subject))),
        seq(success(subject), _copula, _some_parts).combine(_predicated),
        _needs_doing.map(lambda parts: Clause("", (*subject, *parts))),
        one_of("contains, holds, has, (should|must) (contain|hold|have)").bind(
            lambda how: (_subject << one_of("(in|on) it").optional()).map(
                lambda held: Clause("", (*held, _IS, Part("phrase", "to", subject[0].nouns)), " " not in how)
            )
        ),
    )


_about_a_subject = (_subject << adverbs).bind(_predicates_of)
_existing = seq(
    one_of({"is": "there (is|are)", "not": "there (is|are) not", "must": "there (should|must|needs to) be"}),
    _object,
    _parts,
).combine(
    lambda how, thing, parts: Clause("", (thing, _IS._replace(negated=how == "not"), *parts), how != "must")
)
_holding = one_of(
    {
        "is": """
            you (have|have got|hold|carry|possess), you are [already|still] (holding|carrying|in possession
            of)
        """,
        "not": "you (do not|no longer) (have|hold|carry), you are (not|no longer) (holding|carrying)",
    }
)
_me = Part("noun", "", (Noun(pronoun="me"),))
_about_the_player = alt(
    seq(
        _holding << ahead(lambda words, at: words.at(at).text in STARTS_AN_OBJECT | {"no", "nothing", "two"}),
        _parts,
    ).combine(
        lambda how, parts: Clause(
            "want", (*parts, *[_IS._replace(negated=True), Part("state", "held")] * (how == "not")), True
        )
    ),
    seq(
        one_of("you are, you (get|arrive|end up)") >> adverbs >> negation,
        _row(_particle.optional(), phrase.at_least(1)),
    ).combine(lambda no, parts: Clause("", (_me, _IS._replace(negated=bool(no)), *parts), True)),
    (one_of("[be|end up|finish] (holding|carrying), be in possession of") >> _parts).map(
        lambda parts: Clause("take", tuple(parts))
    ),
    (one_of("you are (looking|searching|hunting) for") >> _parts).map(
        lambda parts: Clause("find", tuple(parts))
    ),
    (one_of("hands off") >> _parts).map(lambda parts: Clause("avoid", tuple(parts))),
)

# Remarks and reasons ask for nothing, so their words are free, short of any that might.


def _is_free(words: Sentence, at: int) -> bool:
    before, this, after = words.at(at - 1), words.at(at), words.at(at + 1)
    if this.text in ("and", "so", "but", "then", "or", "now"):
        return not (
            after.inflection == "base" or _set_phrase(words, at + 1) or after.text in STARTS_AN_OBJECT
        )
    begins_an_order = this.inflection == "base" and after.text == "the" and before.text not in _BEFORE_A_VERB
    return bool(this.text) and this.text not in _STOPS and not begins_an_order


def _free_words(barred: frozenset[str]) -> Parser:
    """The nouns in the rest of a clause, which must have none of these words."""

    def is_barred(words: Sentence, at: int) -> bool:
        return not barred.isdisjoint((words.at(at).text, f"{words.at(at).text} {words.at(at + 1).text}"))

    mention = ahead(lambda words, at: words.at(at).text in ("the", "a", "an", "my")) >> noun
    free = ahead(lambda words, at: _is_free(words, at) and not is_barred(words, at))
    nouns = (free >> (mention | word(bool).result(None))).many().map(lambda found: tuple(filter(None, found)))
    return nouns << ahead(lambda words, at: not is_barred(words, at))


def _speaks_of_a_key(words: Sentence, at: int) -> bool:
    return any(is_key(each.text) for each in words[at : at + 4])


_BEFORE_A_VERB = word_set("to can not i we will you they could might")
_boundary = ahead(
    lambda words, at: at == len(words) or words[at].text in _STOPS or _set_phrase(words, at) or words[at].verb
)
_statement = _free_words(
    OBLIGING | {"not to", "to be", "you to", "would like", "do not", "has to", "have to"}
)
_explanation = _free_words(word_set("without unless except never must should until before after"))
_reason = alt(
    one_of(phrasings.REASONS),
    one_of("(i|we) [will] (need|want) (it|them) (for|to|now|later), you will need (it|them)"),
) >> _explanation.result(Remark())
_asserting = word(lambda each: each.text in FINITE_VERBS - OBLIGING)
_remark = alt(
    seq(_subject << adverbs << _asserting, _statement).combine(
        lambda subject, nouns: (subject[0].noun, *nouns)
    ),
    one_of("i, we, you (are|were|look|seem|find yourself), you [will] need, (there|here) (is|are|was)")
    >> _statement,
    one_of("(i|we) (want|need|would like|have) to") >> word(lambda each: not each.verb) >> _statement,
    _subject >> one_of("needs, need") >> ahead(_speaks_of_a_key) >> _statement,
    _row(phrase) >> _asserting >> _statement,
).map(Remark)
_after_and = ahead(
    lambda words, at: (
        words.at(at - 1).text in ("and", "but", "which")
        and words.at(at).text in FINITE_VERBS - {"can", "could", "would", "will", "have", "need", "want"}
    )
)
_after_a_break = ahead(
    lambda words, at: not at or words[at - 1].text in _STOPS | {"and", "but", "so", "that"}
)


def _set_phrase(words: Sentence, at: int) -> tuple[int, str] | None:
    """The longest link, lead-in or adverb, unless a verb phrase as long begins here. A link wins a tie."""
    link = _LINKS(words, at)
    inert = max((found[0] for found in (_LEAD_INS(words, at), _ADVERBS(words, at)) if found), default=0)
    if (
        link
        and link[0] >= inert
        and not (link[1] == "if" and words[at].text == "should" and words.at(at + 1).text != "you")
    ):
        return link
    if words.at(at).text in ("you", "we") and inert == 1:
        return 1, "you"
    if words.at(at).text in ("have", "having", "had") and inert < 2:
        is_auxiliary = words.at(at + 1).inflection in ("ed", "base") or _ADVERBS(words, at + 1)
        return (1, "after" if words[at].text == "having" else "") if is_auxiliary else None
    return (inert, "") if inert else None


def _is_long_phrase(words: Sentence, at: int) -> bool:
    found = _set_phrase(words, at)
    return bool(found and (found[0] > 2 or (found[0] == 2 and words[at].text not in ("you", "the", "your"))))


def _ends_a_link(words: Sentence, at: int) -> bool:
    """Whether "if it is" ends here, and doesn't go on with "closed" or "on the table"."""
    this = words.at(at)
    begins_an_order = this.inflection in ("base", "ing") and not (this.state and _has_no_object(words, at))
    is_cut_short = words.at(at - 1).text == "is" or (words.at(at - 2).text, words.at(at - 1).text) == (
        "is",
        "not",
    )
    is_a_condition = any(words.at(at - back).text == "if" for back in (3, 4))
    return not (is_cut_short and is_a_condition) or begins_an_order or this.text in _STOPS


def _is_about_a_speaker(words: Sentence, at: int) -> bool:
    return (
        words.at(at).text in ("you", "we") and words.at(at + 2).text != "to" and words.at(at + 3).text != "to"
    ) or (words.at(at + 1).text == "need" and words.at(at + 2).text in STARTS_AN_OBJECT)


_stop = word(lambda each: each.text in _STOPS).map(lambda each: "," if each.text in ",()" else ";")
_item = alt(
    _stop,
    _wanting << _boundary,
    _reason,
    ahead(_is_long_phrase) >> terminal(_set_phrase) << ahead(_ends_a_link),
    _about_the_player,
    _existing << _boundary,
    _unwanted,
    _about_a_subject << _boundary,
    _after_and >> _predicates_of([Part("noun", "", (Noun(pronoun="it"),))]) << _boundary,
    _after_and >> _asserting >> _statement.map(Remark),
    one_of("you [will] need") >> ahead(_speaks_of_a_key) >> _statement.map(Remark),
    ahead(_is_about_a_speaker) >> _after_a_break >> _remark,
    terminal(_set_phrase),
    _order,
    _after_a_break >> _remark,
    phrase.at_least(1).map(lambda parts: Fronted(tuple(parts))),
    _row(_object, _parts).map(lambda parts: Clause("", tuple(parts))),
)
_sentence = _item.many()


@lru_cache(maxsize=2048)
def parse(text: str, lexicon: Lexicon) -> tuple[Item, ...]:
    """Raises UnreadableError."""
    words = Sentence(text, lexicon)
    if len(words) > _MOST_WORDS:
        raise UnreadableError(f"a sentence may have at most {_MOST_WORDS} words")
    try:
        return tuple(_sentence.parse(words))
    except ParseError as error:
        raise UnreadableError(
            f'"{words[min(error.index, len(words) - 1)].text}" has no place there'
        ) from None
    except RecursionError:
        raise UnreadableError("its phrases are nested too deeply") from None
