"""The grammar of a sentence. It accounts for every word, or fails at the first that it can't place."""

from __future__ import annotations

from functools import lru_cache
from itertools import count

from parsy import ParseError, Parser, peek, success

from memory.relations import DIRECTIONS
from pythonian_agents.english.everyday import is_a_person, is_familiar, is_plural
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
    is_name_word,
    lying,
    negation,
    noun,
    phrase,
    verb,
)
from pythonian_agents.english.tasks.phrasings import FINITE_VERBS, OBLIGING
from pythonian_agents.english.tasks.syntax import Clause, Fronted, Item, Noun, Part, Remark
from pythonian_agents.english.tasks.tokens import Sentence, ahead, alt, one_of, seq, terminal, unless, word
from pythonian_agents.english.tasks.words import Lexicon, general_sense
from pythonian_agents.english.text import word_set

_MOST_WORDS = 400


def _ordering(verb: str, parts: Parser) -> Parser:
    return parts.map(lambda found: Clause(verb, tuple(found)))


_order = ahead(lambda words, at: words.at(at).verb) >> seq(
    peek(word(bool)).map(lambda each: each.inflection), verb, any_parts
).combine(lambda inflection, action, parts: Clause(action, tuple(parts), is_inflected=inflection != "base"))
_desiring = one_of("i, we").optional() >> adverbs >> one_of(phrasings.WANTING) << adverbs
_for_a_subject = one_of("for") >> ahead(lambda words, at: words.at(at).text in ("the", "all", "both", "my"))
_wish = alt(_desiring << _for_a_subject.optional(), one_of(phrasings.WISHES)) >> ahead(
    lambda words, at: words.at(at).text not in ("you", "to", "for") and words.at(at).inflection != "ing"
)
_wanting = _wish >> _ordering("want", any_parts)


def _not_wanted(parts: list[Part]) -> Clause:
    says_how = any(part.kind not in ("noun", "join") for part in parts)
    return Clause("", _each_denied(parts)) if says_how else Clause("do without", tuple(parts))


_unwanted = one_of("(i|we) (do not|no longer|will not) (want|need)") >> row(object_part, any_parts).map(
    _not_wanted
)


def _each_denied(parts: list[Part]) -> tuple[Part, ...]:
    denial = IS_PART._replace(negated=True)
    return tuple(each for part in parts for each in ((part, denial) if part.kind == "noun" else (part,)))


def _holding_them(holder: Noun, held: list[Part], how: str) -> Clause:
    """For "the shelf has the book on it"."""
    things = held[:-1] if str(held[-1]) in ("in it", "on it") else held
    is_denied, place = "not" in how.split(), Part("phrase", "at", (holder,))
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
    one_of("(ends|end|winds) up, gets").result((False, False)),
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
_staying = one_of(phrasings.MODALS).optional() >> one_of("stay, stays, remain, remains, be kept")
_off_limits = one_of("(is|are) (off limits|off-limits|out of bounds|forbidden)")
_some_parts = row(
    adverbs.result([]),
    (lying << peek(particle_part.optional() >> phrase | state_part)).optional().result([]),
    any_part.at_least(1),
)


def _predicates_of(subject: list[Part]) -> Parser:
    return alt(
        _off_limits.result(Clause("avoid", tuple(subject))),
        _swapping.result(Clause("swap", tuple(subject))),
        _staying
        >> one_of("put").should_fail("")
        >> _ordering("keep", row(success(subject), success(IS_PART), _some_parts)),
        (_staying << one_of("put").optional()).result(Clause("avoid", tuple(subject))),
        seq(success(subject), _copula, _some_parts).combine(_predicated),
        _ordering("", row(success(subject), _needs_doing)),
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
    one_of("[be|end up|finish] (holding|carrying), be in possession of")
    >> _ordering("keep hold of", any_parts),
    one_of("you are (looking|searching|hunting) for") >> _ordering("find", any_parts),
    one_of("(i|we) (want|need|would like) you") >> _ordering("go", phrase.at_least(1)),
    one_of("hands off") >> _ordering("avoid", any_parts),
)

# Remarks and reasons ask for nothing, so their words are free, short of any that might.


def _is_free(words: Sentence, at: int) -> bool:
    before, this, after = words.at(at - 1), words.at(at), words.at(at + 1)
    if this.text in ("and", "so", "but", "then", "or", "now"):
        is_a_verb = after.inflection == "base" or after.text in _TELLING | {"i", "we"}
        return not (is_a_verb or _set_phrase(words, at + 1) or after.text in STARTS_AN_OBJECT)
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
    )


def _free_words(barred: frozenset[str]) -> Parser:
    """The nouns in the rest of a clause, which must have none of these words."""

    def is_barred(words: Sentence, at: int) -> bool:
        return not barred.isdisjoint((words.at(at).text, f"{words.at(at).text} {words.at(at + 1).text}"))

    mention = ahead(_begins_a_mention) >> noun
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
    ahead(lambda words, at: at or words.at(at).text != "so") >> one_of(phrasings.REASONS),
    one_of("(i|we) [will] (need|want) (it|them) (for|to|now|later), you will need (it|them)"),
) >> _explanation.result(Remark())
_asserting = word(lambda each: each.text in FINITE_VERBS - OBLIGING)
_remark = alt(
    seq(subject_parts << adverbs << _asserting, _statement).combine(
        lambda subject, nouns: (_topic(subject), *nouns)
    ),
    one_of("(i|we) (do not like|hate|love|like)")
    >> row(object_part).map(lambda it: (it[0].noun,))
    << _statement,
    one_of("i [can|could] never, (i|we) (should|must|ought to|have got to)")
    >> unless("want, have, need, like, ask, insist, get")
    >> _statement,
    one_of(phrasings.REMARKING) >> _statement,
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
_at_a_stop = ahead(lambda words, at: words.at(at).text in STOPS | {"", "and", "then"})
_after_a_break = ahead(lambda words, at: not at or words[at - 1].text in STOPS | {"and", "but", "so", "that"})


def _set_phrase(words: Sentence, at: int) -> tuple[int, str] | None:
    """The longest link, lead-in or adverb, unless a verb phrase as long begins here. A link wins a tie."""
    link = _link(words, at)
    inert = max((found[0] for found in (lead_in_at(words, at), adverb_at(words, at)) if found), default=0)
    if link and link[0] >= inert:
        return link
    this, after = words.at(at).text, words.at(at + 1)
    if this in _NEEDING_A_LINK and inert == 1:
        return 1, "you"
    if this in ("have", "having", "had") and inert < 2:
        is_auxiliary = after.inflection in ("ed", "base") or adverb_at(words, at + 1)
        return (1, "after" * (this == "having")) if is_auxiliary else None
    return (inert, "") if inert else _before_a_gerund(words, at)


def _link(words: Sentence, at: int) -> tuple[int, str] | None:
    link, this = link_at(words, at), words.at(at).text
    if this == "for" and words.at(at + 1).verb and words.at(at + 2).text in STARTS_AN_OBJECT:
        return 1, "to"
    if link and this == "if" and link[0] > 2 and not _ends_a_link(words, at + link[0]):
        return 1, "if"
    return None if link == (1, "if") and this == "should" and words.at(at + 1).text != "you" else link


def _before_a_gerund(words: Sentence, at: int) -> tuple[int, str] | None:
    """For "try opening it" and "on entering the hall"."""
    this, following = words.at(at).text, words.at(at + 2).text
    if words.at(at + 1).inflection != "ing" or words.at(at - 1).text in ("not", "never"):
        return None
    if this in ("keep", "try", "start", "begin", "get") and following in STARTS_AN_OBJECT | {"until", "for"}:
        return 1, ""
    return (1, "after") if this == "on" and following in ("the", "it") else None


def _small_talk(words: Sentence, at: int) -> tuple[int, Remark] | None:
    """A clause that begins as no order does, and speaks of no thing, place or errand."""
    if words.at(at).text not in phrasings.SMALL_TALK or link_at(words, at):
        return None
    end = next(n for n in count(at + 1) if words.at(n).text in STOPS | {"but", "so", ""})
    said = [each.text for each in words[at:end]]
    is_a_request = ("you" in said and "hope" not in said[:2]) or (lead_in_at(words, at) or (0,))[0] > end - at
    is_of_a_task = any(_may_be_of_a_task(words, n) for n in range(at + 1, end))
    return None if is_a_request or is_of_a_task else (end - at, Remark())


def _may_be_of_a_task(words: Sentence, at: int) -> bool:
    text, verb = words[at][:2]
    is_an_errand = general_sense(verb) in ("explore", "win", "search", "look", "exit", "leave", "return")
    is_a_thing = is_familiar(text) and not (is_a_person(text) or adverb_at(words, at))
    return is_an_errand or is_a_thing or text in phrasings.NO_SMALL_TALK or text in DIRECTIONS[:8]


def _is_long_phrase(words: Sentence, at: int) -> bool:
    found = _set_phrase(words, at)
    return bool(found and (found[0] > 2 or (found[0] == 2 and words[at].text not in ("you", "the", "your"))))


def _ends_a_link(words: Sentence, at: int) -> bool:
    """Whether "if it is" ends here, and doesn't go on with "closed" or "on the table"."""
    this = words.at(at)
    return this.text in STOPS | {"then", ""} or (this.inflection == "base" and not has_no_object(words, at))


def _is_about_a_speaker(words: Sentence, at: int) -> bool:
    return (
        words.at(at).text in ("you", "we") and words.at(at + 2).text != "to" and words.at(at + 3).text != "to"
    ) or (words.at(at + 1).text == "need" and words.at(at + 2).text in STARTS_AN_OBJECT)


_telling = one_of("""
    see, check, read, find out, (tell|show) me, let me know, i (want|need|would like) to know, [go] look and
    see, have a look
""")
_inverted = seq(one_of("(is|are) [there]") >> object_part, any_parts).combine(
    lambda thing, parts: Clause("", (thing, IS_PART, *parts), is_statement=True)
)
_question = alt(
    _telling >> one_of("what") >> _ordering("read", subject_parts) << one_of("says, say"),
    _telling >> one_of("what is written (in|on)") >> _ordering("read", subject_parts),
    _telling >> one_of("what is (in|inside|on)") >> _ordering("search", subject_parts) << _at_a_stop,
    alt(
        one_of("(see|check|find out|look|look and see|tell me) (if|whether), check to see (if|whether)")
        >> (_existing | _about_the_player | _about_a_subject),
        ahead(lambda words, at: words.at(len(words) - 1).text == "?") >> _after_a_break >> _inverted,
    ).map(lambda clause: clause._replace(is_a_question=True)),
)
_passive_request = seq(
    one_of("can, could, would, may") >> subject_parts << adverbs << one_of("be, get, go"), _some_parts
).combine(lambda subject, parts: _predicated(subject, (False, False), parts))
_stop = word(lambda each: each.text in STOPS).map(lambda each: "," if each.text in ",()" else ";")
_before_an_order = ahead(
    lambda words, at: (
        (words.at(at).inflection == "base" and not has_no_object(words, at))
        or words.at(at + 1).text in ("if", "whether", "what")
    )
)
_comment = word(lambda each: len(each.text) > 6 and each.text.endswith("ly") and not is_familiar(each.text))
_before_a_subject = ahead(
    lambda words, at: words.at(at).text in ("the", "there", "all", "no", "nothing", "it")
)
_item = alt(
    _stop,
    _after_a_break >> terminal(_small_talk, lambda first: first.text in phrasings.SMALL_TALK),
    one_of("(do not|never) forget, remember").result("")
    << ahead(lambda words, at: words.at(at).inflection == "ing"),
    _wish >> _ordering("swap", subject_parts) << _swapping,
    _desiring >> one_of("that").result("ensure") << _before_a_subject,
    alt(_desiring >> one_of("[that] you"), one_of("go")).result("") << _before_an_order,
    one_of(phrasings.DOING_SO).result(Remark(repeats_an_order=True)) << adverbs << _at_a_stop,
    seq(one_of("(have|take) a [good|quick|little]") >> verb, one_of("of") >> any_parts).combine(
        lambda action, parts: Clause(action, tuple(parts))
    ),
    _wanting << _boundary,
    seq(one_of("give") >> object_part, one_of("a [good|quick|nice|little]") >> verb).combine(
        lambda thing, action: Clause(action, (thing,))
    ),
    seq(one_of("let") >> subject_parts << one_of("stay, remain"), _some_parts).combine(
        lambda things, parts: Clause("leave", (*things, IS_PART, *parts))
    ),
    one_of("check") >> _about_a_subject.map(lambda clause: clause._replace(is_statement=False)) << _boundary,
    (one_of("where (is|are), where did (i|you) (put|leave)") >> noun).map(lambda sought: Remark((sought,))),
    _reason,
    ahead(_is_long_phrase) >> terminal(_set_phrase),
    _question << _boundary,
    _passive_request << _boundary,
    _about_the_player,
    _existing << _boundary,
    _unwanted,
    _about_a_subject << _boundary,
    _after_and >> _predicates_of([Part("noun", "", (Noun(pronoun="it"),))]) << _boundary,
    _after_and >> _asserting >> _statement.map(Remark),
    one_of("you [will] need") >> ahead(_speaks_of_a_key) >> _statement.map(Remark),
    alt(ahead(_is_about_a_speaker), peek(one_of("no idea, not sure"))) >> _after_a_break >> _remark,
    terminal(_set_phrase),
    _after_a_break >> _comment.result("") << ahead(lambda words, at: not words.at(at).verb),
    ahead(lambda words, at: words.at(at).text == "using") >> phrase.map(lambda tool: Fronted((tool,))),
    _order,
    _after_a_break >> _remark,
    (phrase | exception_part).at_least(1).map(lambda parts: Fronted(tuple(parts))),
    _ordering("", row(object_part, any_parts)),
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
