"""The grammar of a sentence. It accounts for every word, or fails at the first that it can't place."""

from __future__ import annotations

from functools import lru_cache

from parsy import ParseError, Parser, alt, peek, seq, success

from pythonian_agents.english.kinds import is_key
from pythonian_agents.english.tasks import phrasings
from pythonian_agents.english.tasks.complement_grammar import (
    IS_PART,
    STOPS,
    any_part,
    any_parts,
    exception_part,
    has_no_object,
    lead_in_at,
    link_at,
    object_part,
    particle_part,
    row,
    state_part,
    subject_parts,
)
from pythonian_agents.english.tasks.form import UnreadableError
from pythonian_agents.english.tasks.noun_grammar import (
    STARTS_AN_OBJECT,
    adverb_at,
    adverbs,
    lying,
    negation,
    noun,
    phrase,
    verb,
)
from pythonian_agents.english.tasks.phrasings import FINITE_VERBS, OBLIGING
from pythonian_agents.english.tasks.syntax import Clause, Fronted, Item, Noun, Part, Remark
from pythonian_agents.english.tasks.tokens import Sentence, ahead, one_of, terminal, word
from pythonian_agents.english.tasks.words import Lexicon
from pythonian_agents.english.text import word_set

_MOST_WORDS = 400

_order = seq(terminal(lambda words, at: (0, words.at(at).inflection)), verb, any_parts).combine(
    lambda inflection, action, parts: Clause(action, tuple(parts), is_inflected=inflection != "base")
)
_wish = one_of(
    """
    (i|we) [really|just|also|still] (want|need|require|would like|would love|would prefer|could use|could do
    with|fancy), (i|we) (will|am going to|are going to) (have|need), (can|could|may) (i|we) [please]
    (have|get), let me have, i am after, any chance of, how about, [it is|we are|i am] [only] missing,
    (all|what) (i|we) (want|need) is, i (want|would like|need) to (have|see)
    """
) >> ahead(
    lambda words, at: words.at(at).text not in ("you", "to", "for") and words.at(at).inflection != "ing"
)
_wanting = (_wish >> any_parts).map(lambda parts: Clause("want", tuple(parts)))
_unwanted = seq(one_of("(i|we) (do not|no longer) want") >> object_part, any_parts).combine(
    lambda thing, parts: Clause("", _each_denied([thing, *parts]))
)


def _each_denied(parts: list[Part]) -> tuple[Part, ...]:
    denial = IS_PART._replace(negated=True)
    return tuple(each for part in parts for each in ((part, denial) if part.kind == "noun" else (part,)))


def _holding_them(holder: Noun, held: list[Part], how: str) -> Clause:
    """For "the shelf has the book on it"."""
    things = held[:-1] if str(held[-1]) in ("in it", "on it") else held
    is_denied, place = "not" in how.split(), Part("phrase", "to", (holder,))
    is_statement = how.split()[0] not in ("should", "must")
    return Clause("", (*things, IS_PART._replace(negated=is_denied), place), is_statement)


def _topic(subject: list[Part]) -> Noun:
    return next(part.noun for part in subject if part.kind == "noun")


def _predicated(subject: list[Part], link: tuple[bool, bool], parts: list[Part]) -> Clause:
    return Clause("", (*subject, IS_PART._replace(negated=link[1]), *parts), is_statement=link[0])


_obliged = seq(
    one_of(phrasings.MODALS) >> adverbs >> negation << adverbs, one_of(phrasings.AFTER_MODALS)
).combine(lambda no, _: (False, bool(no)))
_copula = alt(
    _obliged,
    one_of("(is|are) not [allowed|supposed|meant] to (be|go), (does|do) not belong").result((False, True)),
    one_of("(is|are) not (allowed|permitted)").result((False, True)),
    one_of("(does|do) not (stay|remain|end up)").result((True, True)),
    one_of(phrasings.BELONGING).result((False, False)),
    (one_of(phrasings.COPULAS) >> adverbs >> negation).map(lambda no: (True, bool(no))),
)
_needs_doing = row(
    one_of(phrasings.NEEDING).result(IS_PART),
    ahead(lambda words, at: words.at(at).inflection in ("ing", "ed"))
    >> verb.map(lambda it: Part("participle", it)),
    (
        one_of("and [then], then")
        >> ahead(lambda words, at: words.at(at).inflection == "ing" and has_no_object(words, at))
        >> verb.map(lambda it: [Part("join", "then"), Part("participle", it)])
    ).many(),
    any_parts,
)
_swapping = (one_of(phrasings.MODALS) | one_of("to")) >> one_of("(swap|switch|trade|change|exchange) places")
_staying = one_of(phrasings.MODALS) >> one_of("stay, remain, be kept")
_off_limits = one_of("(is|are) (off limits|off-limits|out of bounds|forbidden)")
_some_parts = row(
    adverbs.result([]),
    (lying << peek(phrase | state_part)).optional().result([]),
    any_part.at_least(1),
)


def _predicates_of(subject: list[Part]) -> Parser:
    return alt(
        _off_limits.result(Clause("avoid", tuple(subject))),
        _swapping.result(Clause("swap", tuple(subject))),
        (_staying >> _some_parts).map(lambda parts: Clause("keep", (*subject, IS_PART, *parts))),
        seq(success(subject), _copula, _some_parts).combine(_predicated),
        _needs_doing.map(lambda parts: Clause("", (*subject, *parts))),
        seq(
            one_of("contains, holds, has, (should|must|does not|should not|must not) (contain|hold|have)"),
            subject_parts,
        ).combine(lambda how, held: _holding_them(_topic(subject), held, how)),
    )


_about_a_subject = (subject_parts << adverbs).bind(_predicates_of)
_existing = seq(
    one_of(
        {
            "is": "there (is|are)",
            "is not": "there (is|are) (not|no longer)",
            "must": "there (should|must|needs to) be",
            "must not": "there (should|must|may|can) (not|never|no longer) be",
        }
    ),
    object_part,
    any_parts,
).combine(
    lambda how, thing, parts: Clause(
        "", _each_denied([thing, *parts]) if "not" in how else (thing, IS_PART, *parts), "must" not in how
    )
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
        any_parts,
    ).combine(
        lambda how, parts: Clause(
            "want", (*parts, *[IS_PART._replace(negated=True), Part("state", "held")] * (how == "not")), True
        )
    ),
    seq(
        one_of("you are, you (get|arrive|end up)") >> adverbs >> negation,
        row(particle_part.optional(), phrase.at_least(1)),
    ).combine(lambda no, parts: Clause("", (_me, IS_PART._replace(negated=bool(no)), *parts), True)),
    (one_of("[be|end up|finish] (holding|carrying), be in possession of") >> any_parts).map(
        lambda parts: Clause("keep hold of", tuple(parts))
    ),
    (one_of("you are (looking|searching|hunting) for") >> any_parts).map(
        lambda parts: Clause("find", tuple(parts))
    ),
    (one_of("(i|we) (want|need|would like) you") >> phrase.at_least(1)).map(
        lambda parts: Clause("go", tuple(parts))
    ),
    (one_of("hands off") >> any_parts).map(lambda parts: Clause("avoid", tuple(parts))),
)

# Remarks and reasons ask for nothing, so their words are free, short of any that might.


def _is_free(words: Sentence, at: int) -> bool:
    before, this, after = words.at(at - 1), words.at(at), words.at(at + 1)
    if this.text in ("and", "so", "but", "then", "or", "now"):
        is_a_verb = after.inflection == "base" or after.text in _TELLING
        return not (is_a_verb or _set_phrase(words, at + 1) or after.text in STARTS_AN_OBJECT)
    begins_an_order = this.inflection == "base" and after.text == "the" and before.text not in _BEFORE_A_VERB
    return bool(this.text) and this.text not in STOPS and not begins_an_order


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


_NEEDING_A_LINK = word_set("you we should must can could would will shall may")
_TELLING = word_set("tell show explain say")
_MAY_BEGIN_AN_ORDER = _TELLING | word_set("can could would will have need want")
_BEFORE_A_VERB = word_set("to can not i we will you they could might")
_boundary = ahead(
    lambda words, at: at == len(words) or words[at].text in STOPS or _set_phrase(words, at) or words[at].verb
)
_statement = _free_words(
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
_reason = alt(
    one_of(phrasings.REASONS),
    one_of("(i|we) [will] (need|want) (it|them) (for|to|now|later), you will need (it|them)"),
) >> _explanation.result(Remark())
_asserting = word(lambda each: each.text in FINITE_VERBS - OBLIGING)
_remark = alt(
    seq(subject_parts << adverbs << _asserting, _statement).combine(
        lambda subject, nouns: (_topic(subject), *nouns)
    ),
    one_of(
        """
            i, we, somebody, someone, you (are|were|look|seem|find yourself), you [will] need, (there|here)
            (is|are|was)
        """
    )
    >> _statement,
    one_of("(i|we) (want|need|would like|have) to") >> word(lambda each: not each.verb) >> _statement,
    subject_parts >> one_of("needs, need") >> ahead(_speaks_of_a_key) >> _statement,
    row(phrase) >> _asserting >> _statement,
).map(Remark)
_after_and = ahead(
    lambda words, at: (
        words.at(at - 1).text in ("and", "but", "which")
        and words.at(at).text in FINITE_VERBS - _MAY_BEGIN_AN_ORDER
    )
)
_after_a_break = ahead(lambda words, at: not at or words[at - 1].text in STOPS | {"and", "but", "so", "that"})


def _set_phrase(words: Sentence, at: int) -> tuple[int, str] | None:
    """The longest link, lead-in or adverb, unless a verb phrase as long begins here. A link wins a tie."""
    link = link_at(words, at)
    if link and words[at].text == "if" and link[0] > 2 and not _ends_a_link(words, at + link[0]):
        link = 1, "if"
    inert = max((found[0] for found in (lead_in_at(words, at), adverb_at(words, at)) if found), default=0)
    if (
        link
        and link[0] >= inert
        and not (link[1] == "if" and words[at].text == "should" and words.at(at + 1).text != "you")
    ):
        return link
    if (
        words.at(at).text in ("keep", "try", "start", "begin", "get")
        and words.at(at + 2).text in STARTS_AN_OBJECT | {"until", "for"}
        and words.at(at + 1).inflection == "ing"
        and not (inert or words.at(at - 1).text in ("not", "never"))
    ):
        return 1, ""
    if (
        words.at(at).text == "on"
        and words.at(at + 1).inflection == "ing"
        and words.at(at + 2).text in ("the", "it")
    ):
        return 1, "after"
    if words.at(at).text in _NEEDING_A_LINK and inert == 1:
        return 1, "you"
    if words.at(at).text in ("have", "having", "had") and inert < 2:
        is_auxiliary = words.at(at + 1).inflection in ("ed", "base") or adverb_at(words, at + 1)
        return (1, "after" if words[at].text == "having" else "") if is_auxiliary else None
    return (inert, "") if inert else None


def _is_long_phrase(words: Sentence, at: int) -> bool:
    found = _set_phrase(words, at)
    return bool(found and (found[0] > 2 or (found[0] == 2 and words[at].text not in ("you", "the", "your"))))


def _ends_a_link(words: Sentence, at: int) -> bool:
    """Whether "if it is" ends here, and doesn't go on with "closed" or "on the table"."""
    this = words.at(at)
    return this.text in STOPS | {"then"} or (this.inflection == "base" and not has_no_object(words, at))


def _is_about_a_speaker(words: Sentence, at: int) -> bool:
    return (
        words.at(at).text in ("you", "we") and words.at(at + 2).text != "to" and words.at(at + 3).text != "to"
    ) or (words.at(at + 1).text == "need" and words.at(at + 2).text in STARTS_AN_OBJECT)


_stop = word(lambda each: each.text in STOPS).map(lambda each: "," if each.text in ",()" else ";")
_item = alt(
    _stop,
    seq(_wish >> subject_parts, _swapping).combine(lambda pair, _: Clause("swap", tuple(pair))),
    _wanting << _boundary,
    (one_of("(see|check|read|find out) what") >> subject_parts << one_of("says, say")).map(
        lambda parts: Clause("read", tuple(parts))
    ),
    seq(one_of("let") >> subject_parts << one_of("stay, remain"), _some_parts).combine(
        lambda things, parts: Clause("leave", (*things, IS_PART, *parts))
    ),
    one_of("check") >> _about_a_subject.map(lambda clause: clause._replace(is_statement=False)) << _boundary,
    (one_of("where (is|are), where did (i|you) (put|leave)") >> noun).map(lambda sought: Remark((sought,))),
    _reason,
    ahead(_is_long_phrase) >> terminal(_set_phrase),
    _about_the_player,
    _existing << _boundary,
    _unwanted,
    _about_a_subject << _boundary,
    _after_and >> _predicates_of([Part("noun", "", (Noun(pronoun="it"),))]) << _boundary,
    _after_and >> _asserting >> _statement.map(Remark),
    one_of("you [will] need") >> ahead(_speaks_of_a_key) >> _statement.map(Remark),
    ahead(_is_about_a_speaker) >> _after_a_break >> _remark,
    terminal(_set_phrase),
    ahead(lambda words, at: words.at(at).text == "using") >> phrase.map(lambda tool: Fronted((tool,))),
    _order,
    _after_a_break >> _remark,
    (phrase | exception_part).at_least(1).map(lambda parts: Fronted(tuple(parts))),
    row(object_part, any_parts).map(lambda parts: Clause("", tuple(parts))),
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
