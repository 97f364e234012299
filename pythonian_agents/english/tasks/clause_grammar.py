"""The grammar of orders, wishes and statements."""

from __future__ import annotations

from itertools import pairwise

from parsy import Parser, fail, peek, success

from pythonian_agents.english.everyday import is_a_person, is_a_place
from pythonian_agents.english.kinds import is_key
from pythonian_agents.english.tasks import phrasings
from pythonian_agents.english.tasks.complement_grammar import (
    IS_PART,
    any_part,
    any_parts,
    has_ended,
    has_no_object,
    object_part,
    particle_part,
    row,
    state_part,
    subject_parts,
)
from pythonian_agents.english.tasks.names import STARTS_AN_OBJECT
from pythonian_agents.english.tasks.noun_classes import is_fixed
from pythonian_agents.english.tasks.noun_grammar import adverbs, lying, negation, noun, phrase, verb
from pythonian_agents.english.tasks.syntax import Clause, Noun, Part
from pythonian_agents.english.tasks.tokens import Sentence, ahead, alt, one_of, seq, unless, word


def ordering(verb: str, parts: Parser) -> Parser:
    return parts.map(lambda found: Clause(verb, tuple(found)))


imperative = ahead(lambda words, at: words.at(at).verb) >> seq(
    peek(word(bool)).map(lambda each: each.inflection), verb, any_parts
).combine(lambda inflection, action, parts: Clause(action, tuple(parts), is_inflected=inflection != "base"))
desiring = (
    one_of("i, we").optional() >> adverbs >> one_of(phrasings.WANTING) << one_of("very much").optional()
)
_for_a_subject = one_of("for") >> ahead(lambda words, at: words.at(at).text in ("the", "all", "both", "my"))
_someone_wants = (
    noun.bind(lambda it: ahead(lambda *_: is_a_person(str(it))))
    >> one_of("wants, want, needs, need, would like")
    << peek(one_of("the, his, her, their"))
)


def _is_the_speakers_share(words: Sentence, at: int) -> bool:
    """As in "I'll take the knife, you take the fork"."""
    is_a_plan = [each.text for each in words[max(at - 2, 0) : at]] == ["will", "take"]
    return is_a_plan and any(
        one.text == "you" and other.inflection == "base" for one, other in pairwise(words[at:])
    )


wishing = (
    alt(_someone_wants, desiring << _for_a_subject.optional(), one_of(phrasings.WISHES))
    >> ahead(
        lambda words, at: words.at(at).text not in ("you", "to", "for") and words.at(at).inflection != "ing"
    )
    >> unless("it if")
    >> ahead(lambda words, at: not _is_the_speakers_share(words, at))
)
wanting = wishing >> ordering("want", any_parts)


def _not_wanted(parts: list[Part]) -> Clause:
    says_how = any(part.kind not in ("noun", "join") for part in parts)
    return Clause("", _each_denied(parts)) if says_how else Clause("do without", tuple(parts))


unwanted = alt(
    one_of("(i|we) (do not|no longer|will not) (want|need)") >> row(object_part, any_parts).map(_not_wanted),
    one_of("never mind [about], (do not|no need to) (bother|worry) (with|about)")
    >> unless("that, it")
    >> ordering("do without", subject_parts),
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


def _place_for(held_by: list[Part]) -> Parser:
    place = topic(held_by)
    described = place.qualified(*held_by[1:])
    held = ahead(lambda *_: is_a_place(str(place))) >> one_of("to (have|hold|contain)") >> subject_parts
    return held.map(lambda things: _holding_them(described, things, "should"))


wanting_it_filled = wishing >> row(object_part, (unless("to") >> phrase).many()).bind(_place_for)
"""As in "I'd like the shelf to have a book on it"."""


def topic(subject: list[Part]) -> Noun:
    return next(part.noun for part in subject if part.kind == "noun")


def predicated(subject: list[Part], link: tuple[bool, bool], parts: list[Part]) -> Clause:
    return Clause("", (*subject, IS_PART._replace(negated=link[1]), *parts), is_statement=link[0])


_obliged = seq(
    one_of(phrasings.MODALS) >> one_of("all, each").optional() >> adverbs >> negation << adverbs,
    one_of(phrasings.AFTER_MODALS),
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
    one_of(phrasings.NEEDING).result(IS_PART) << one_of("being").optional(),
    ahead(lambda words, at: words.at(at).inflection in ("ing", "ed"))
    >> verb.map(lambda it: Part("participle", it)),
    (
        one_of("and [then], then")
        >> ahead(lambda words, at: words.at(at).inflection == "ing" and has_no_object(words, at))
        >> verb.map(lambda it: [Part("join", "then"), Part("participle", it)])
    ).many(),
    any_parts,
)
swapping = (one_of(phrasings.MODALS) | one_of("to")) >> one_of("(swap|switch|trade|change|exchange) places")
_staying = one_of(phrasings.MODALS).optional() >> one_of(
    "stay, stays, stayed, remain, remains, remained, be kept"
)
_off_limits = one_of("(is|are) (off limits|off-limits|out of bounds|forbidden)")
some_parts = row(
    adverbs.result([]),
    (lying << peek(particle_part.optional() >> phrase | state_part)).optional().result([]),
    any_part.at_least(1),
)


def _welcomed(subject: list[Part]) -> Clause:
    """ "The sofa will do" doesn't ask for the sofa, and doesn't say what it will do for."""
    return Clause("", (*subject, IS_PART)) if is_fixed(topic(subject)) else Clause("want", tuple(subject))


def predicates_of(subject: list[Part]) -> Parser:
    if is_a_person(str(topic(subject))):  # "The kids will be home soon" is a remark.
        return fail("")
    return alt(
        _off_limits.result(Clause("avoid", tuple(subject))),
        swapping.result(Clause("swap", tuple(subject))),
        one_of("left, kept") >> state_part.map(lambda state: Clause("leave", (*subject, state))),
        one_of(phrasings.WELCOME).result(_welcomed(subject))
        << ahead(lambda words, at: not topic(subject).pronoun and words.at(at).text not in ("if", "off"))
        << phrase.should_fail(""),
        _staying
        >> one_of("put").should_fail("")
        >> ordering("keep", row(success(subject), success(IS_PART), some_parts)),
        (_staying << one_of("put").optional()).result(Clause("avoid", tuple(subject))),
        seq(success(subject), _copula, some_parts).combine(predicated),
        one_of("(is|are) [also] (needed|wanted|required)").result(Clause("want", tuple(subject)))
        << ahead(lambda *_: not is_key(str(topic(subject)))),
        ordering("", row(success(subject), _needs_doing)),
        seq(
            one_of("contains, holds, has, (should|must|does not|should not|must not) (contain|hold|have)"),
            subject_parts,
        ).combine(lambda how, held: _holding_them(topic(subject), held, how)),
    )


about_a_subject = (subject_parts << one_of("all, each").optional() << adverbs).bind(predicates_of)
existing = seq(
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
about_the_player = alt(
    seq(
        _holding
        << ahead(lambda words, at: words.at(at).text in STARTS_AN_OBJECT | {"no", "nothing", "two", "only"}),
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
    one_of("you are (inside|in)").result(Clause("go", (Part("particle", "in"),), True)) << ahead(has_ended),
    one_of("[be|end up|finish] (holding|carrying), be in possession of")
    >> ordering("keep hold of", any_parts),
    one_of("you are (looking|searching|hunting) for") >> ordering("find", any_parts),
    one_of("(i|we) (want|need|would like) you") >> ordering("go", phrase.at_least(1)),
    one_of("[i will] (meet|see) you") >> ordering("go", phrase.at_least(1)),
    one_of("hands off") >> ordering("avoid", any_parts),
)


def _belonging(things: list[Part], place: Noun) -> Clause:
    return Clause("", (*things, IS_PART, Part("phrase", "at", (place,))))


_home = one_of("[proper|right|rightful|new|best] (place|home|spot)")
cleft = alt(
    ordering("want", subject_parts) << one_of("(is|are) (what|the one|all) (i|we) (want|need|am after)"),
    one_of("it is")
    >> ordering(
        "want",
        row(
            subject_parts
            << one_of("[that] (i|we) (want|need|am after|would like)").optional()
            << ahead(lambda words, at: words.at(at - 1).text in ("want", "need", "after", "like"))
            | object_part << ahead(lambda words, at: words.at(at - 1).text in ("want", "need")),
            any_parts,
        ),
    ),
    seq(one_of("the") >> _home >> one_of("for") >> subject_parts << one_of("is [in|on]"), noun).combine(
        _belonging
    ),
    seq(
        noun << one_of("is where"),
        subject_parts << one_of("goes, go, belongs, belong, (should|must) (go|be)"),
    ).combine(lambda place, things: _belonging(things, place)),
)
"""The part that matters comes first: "it is the knife that I need"."""
