"""The grammar of what follows a verb, and of subjects."""

from __future__ import annotations

from typing import Any

from parsy import Parser, peek, success

from memory.relations import DIRECTIONS
from pythonian_agents.english.everyday import is_a_place, is_familiar, is_of_kind
from pythonian_agents.english.kinds import is_text
from pythonian_agents.english.tasks import padding, phrasings
from pythonian_agents.english.tasks.names import STARTS_AN_OBJECT, adverb_at, is_name_word, starts_an_object
from pythonian_agents.english.tasks.noun_classes import is_in_a_room
from pythonian_agents.english.tasks.noun_grammar import (
    adverbs,
    affirmed,
    comma,
    name_words,
    noun,
    number,
    phrase,
    verb,
    where_it_was,
)
from pythonian_agents.english.tasks.phrasings import FINITE_VERBS, PARTICLES, STEPS
from pythonian_agents.english.tasks.syntax import Noun, Part
from pythonian_agents.english.tasks.tokens import (
    Phrases,
    Sentence,
    ahead,
    alt,
    one_of,
    remembered,
    seq,
    terminal,
    unless,
    word,
)
from pythonian_agents.english.tasks.words import general_sense
from pythonian_agents.english.wordnet.word_classes import is_third_person

IS_PART = Part("is")
TO_THE_END = Part("particle", "to the end")
_UNDONE = {"whole": "cut", "intact": "cut", "uncut": "cut", "raw": "cooked", "unopened": "open"}
STOPS = frozenset(",;:.!?()")
link_at, lead_in_at = Phrases(phrasings.LINKS), Phrases(padding.LEAD_INS)


def _flat(parts: Any) -> list[Part]:
    return [parts] if isinstance(parts, Part) else [part for some in parts or () for part in _flat(some)]


def row(*parsers: Parser) -> Parser:
    """The parts that these give, one after another."""
    return seq(*parsers).map(_flat)


def has_no_object(words: Sentence, at: int) -> bool:
    """Whether "open" is a state here, and not a verb."""
    after, adverb = words.at(at + 1), adverb_at(words, at + 1)
    if starts_an_object(words, at + 1):  # Unlike "the whole time"
        return bool(adverb and adverb[0] > 2 and has_ended(words, at + 1 + adverb[0]))
    return not is_name_word(after) or bool(adverb)


def has_ended(words: Sentence, at: int) -> bool:
    return words.at(at).text in STOPS | {"", "and", "then"}


def begins_a_statement(words: Sentence, at: int) -> bool:
    """With no comma before it, as in "the key is here it should be there"."""
    is_a_subject = words.at(at).text in ("it", "they") and words.at(at + 1).text in FINITE_VERBS
    return (
        (is_a_subject or words.at(at).text == "i")
        and is_name_word(words.at(at - 1))
        and not words.at(at - 1).verb
    )


def _ends_in_a_noun(words: Sentence, at: int) -> bool:
    """Unlike "before the milk spoils"."""
    return is_familiar(words.at(at - 1).text) or not is_third_person(words.at(at - 1).text)


def _follows_a_walk(words: Sentence, at: int) -> bool:
    """In "go back to where it was" nothing is put back."""
    verbs = (
        each.verb for each in reversed(words[:at]) if each.text not in ("back", "straight", "right", "over")
    )
    return general_sense(next(verbs, "")) in ("go", "return", "stay")


def _begins_a_ban(words: Sentence, at: int) -> bool:
    """As "on no account" does, though it looks like a phrase."""
    length, link = link_at(words, at) or (0, "")
    return link == "not" and length > 2 and words[at].text in ("on", "in", "at", "under", "by")


def _is_had_ready(words: Sentence, at: int) -> bool:
    """To have an onion ready is not to have it for a snack."""
    before, is_placed = words.at(at - 1), words.at(at + 1).text in ("in", "on", "at")
    if words.at(at).text != "ready" or is_placed or before.state or not is_name_word(before):
        return False
    clause = [each.text for each in words[max(at - 5, 0) : at]]
    return "have" in clause and {"in", "on", "at"}.isdisjoint(clause)


def _is_a_particle(words: Sentence, at: int) -> bool:
    is_preposition = words.at(at).text in ("on", "in", "inside", "off", "behind", "around")
    return words.at(at).text in PARTICLES and (not is_preposition or has_no_object(words, at))


def _denied_state(words: Sentence, at: int) -> tuple[int, Part] | None:
    """For "uneaten", and for "whole", which is uncut."""
    if denied := words.lexicon.state_of(_UNDONE.get(words.at(at).text, "")):
        return 1, Part("state", denied, negated=True)
    state = words.at(at).text.startswith("un") and words.lexicon.state_of(words[at].text[2:])
    return (1, Part("state", state, negated=True)) if state else None


object_part = noun.map(lambda found: Part("noun", "", (found,)))
state_part = ahead(has_no_object) >> alt(
    unless("unlocked, unlit")
    >> terminal(_denied_state, lambda first: first.text in _UNDONE or first.text.startswith("un")),
    word(lambda each: each.state).map(lambda each: Part("state", each.state)),
    one_of(
        {
            "alone": "alone, be, untouched, undisturbed",
            "empty": "empty, bare, clear",
            "held": "handy, (in|on|to) hand, on your person",
            "gone": "gone",
        }
    ).map(lambda state: Part("state", state)),
)
_as_found = one_of(
    "[just|exactly] (as|the way|how|like) (you found it|you found them|it was|they were) [before|at first]"
).result(Part("state", "as found"))
_unmoved = one_of(
    """
    (where|as|the way) (it is|they are|it lies|they lie|it sits|it stands|you find it|you find them), as is,
    in (place|peace), to (itself|themselves)
    """
).result(Part("state", "alone")) << unless("of")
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
_where = one_of("[to] where, [to] wherever") >> (
    noun << one_of("is, are, was, were, (is|are) (kept|now), used to be, lies, sits")
    | one_of("is, are") >> noun
)
_participle = ahead(
    lambda words, at: (
        (words.at(at).inflection == "ed" or words.at(at).text in ("put", "set")) and has_no_object(words, at)
    )
) >> verb.map(lambda done: Part("participle", done))
_compass = word(lambda each: each.text.removesuffix("s").removesuffix("ward") in DIRECTIONS[:8]).map(
    lambda each: Part("way", each.text.removesuffix("s").removesuffix("ward"))
)
way_part = alt(
    one_of("to the, toward the, to").optional()
    >> (_compass | one_of("left, right").map(lambda it: Part("way", it)))
    << ahead(
        lambda words, at: (
            not is_name_word(words.at(at))
            or words.at(at).verb
            or words.at(at + 1).text in STEPS
            or words.at(at).text in DIRECTIONS
        )
    ),
    one_of(
        {"up": "upstairs, upward, upwards", "down": "downstairs, downward, downwards", "out": "outside"}
    ).map(lambda way: Part("way", way)),
)
_times = alt(
    one_of({"2": "twice", "3": "thrice", "again": "again, once (more|again), one more time, a second time"}),
    number.map(str) << word(lambda each: each.text == "times"),
    number.map(str)
    << word(lambda each: each.text in STEPS)
    << peek(_compass | one_of("up, down, left, right")),
    ahead(lambda words, at: words.at(at - 1).text in DIRECTIONS)
    >> number.map(str)
    << word(lambda each: each.text in STEPS),
    one_of({"1": "once, one time"})
    << ahead(lambda words, at: not words.at(at).text[:1].isalpha() or words.at(at).text in ("and", "then")),
).map(lambda count: Part("times", count))
particle_part = terminal(
    lambda words, at: (1, Part("particle", words[at].text)) if _is_a_particle(words, at) else None,
    lambda first: first.text in PARTICLES,
)
_first = one_of("first").result(Part("particle", "first")) << ahead(lambda words, at: not words.at(at).verb)

_finite = word(lambda each: each.text in FINITE_VERBS) | one_of("go (in|on|into|onto)")
_no_new_subject = (row(object_part, phrase.many()) >> adverbs >> _finite).should_fail("")
_out_of_turn = noun << one_of("first, last") << ahead(lambda words, at: not words.at(at).verb)
_listed = (comma.optional() >> one_of("and, or, nor") | comma) >> ahead(
    lambda words, at: words.at(at).inflection != "base"
)
_set_off = comma >> one_of(phrasings.EXCEPTIONS) >> noun << peek(comma >> one_of("and"))
"""Between its two commas, it doesn't reach what follows "and"."""
_excepting = (
    comma.optional()
    >> (
        ahead(lambda words, at: words.at(at - 1).text == "nothing") >> one_of("but")
        | one_of(phrasings.EXCEPTIONS)
        | one_of("but")
        << _no_new_subject
        << _out_of_turn.should_fail("")
        << unless("whatever (you do|happens), hands off")
        << ahead(lambda words, at: not _begins_a_ban(words, at))
    )
    << one_of("only, also").should_fail("")
    << ahead(
        lambda words, at: (
            f"{words.at(at - 1).text} {words.at(at).text}" not in ("save it", "save them", "not both")
        )
    )
)


def _exception(excepting: Parser, another: Parser) -> Parser:
    nouns = alt(
        _set_off.map(lambda it: (it,)),
        excepting
        >> alt(
            seq(noun, another.many()).combine(lambda first, rest: (first, *rest)),
            phrase.map(lambda place: (Noun(pronoun="everything", qualifiers=(place,)),)),
        ),
    )
    return nouns.map(lambda found: Part("except", "except", tuple(map(affirmed, found))))


exception_part = _exception(_excepting, _listed >> _no_new_subject >> noun)
_after_all = ahead(lambda words, at: words.at(at - 1).text in ("all", "everything")) >> one_of("but")
_in_a_subject = _exception(_after_all | _excepting, _listed >> noun)
"""The verb that follows "all but the key and the coin" is the verb of them all."""
_only = one_of("only, just").result(Part("particle", "only")) << ahead(
    lambda words, at: words.at(at).text in STARTS_AN_OBJECT
)
_described = remembered(row(object_part, alt(adverbs >> phrase, _in_a_subject).many()))
subject_parts = row(
    _only.optional(),
    one_of("both").optional().result([])
    << ahead(lambda words, at: words.at(at - 1).text != "both" or words.at(at).text == "the")
    | success([]),
    _described,
    row(
        (
            comma.optional() >> one_of({"and": "and", "or": "or, nor"})
            | comma.result(",")
            << ahead(lambda words, at: any(each.text in ("and", "nor") for each in words[at : at + 5]))
            << _no_new_subject
        ).map(lambda joint: Part("join", joint)),
        _described,
    ).many(),
)
_aside = (
    word(lambda each: each.text == "(")
    >> alt(
        exception_part,
        peek(one_of("no")) >> noun.map(lambda it: Part("except", "except", (affirmed(it),))),
        phrase,
        one_of("it is, they are") >> phrase,
        terminal(adverb_at).result([]) << peek(word(lambda each: each.text == ")")),
        object_part.map(lambda it: it._replace(kind="verb", word="same")),
    )
    << word(lambda each: each.text == ")")
)


def _is_inert(words: Sentence, at: int) -> tuple[int, list[Part]] | None:
    """An adverb, unless it begins a longer link or a noun: "only if", "both keys"."""
    adverb, link = adverb_at(words, at), link_at(words, at)
    if not adverb or (link and link[0] > adverb[0]):
        return None
    is_floating = adverb[1] == "both" and is_name_word(words.at(at - 1)) and not words.at(at - 1).verb
    is_a_determiner = (
        adverb[1] in ("both", "either") and words.at(at + 1).text != "the" and not is_floating
    ) or (adverb[1] == "somewhere" and words.at(at + 1).text == "else")
    is_a_way = adverb[1] == "right" and words.at(at - 1).verb in ("go", "move", "head", "walk", "step")
    return None if is_a_determiner or is_a_way else (adverb[0], [])


_no_link = ahead(lambda words, at: (link_at(words, at) or (0,))[0] < 2) >> unless(
    "in case (you|i|we|it|they|the|there|of)"
)
absolute = seq(
    one_of("with") >> object_part << adverbs,
    one_of({"in": "inside [it], in it", "on": "on it, on top", "from": "out of it"}) << ahead(has_ended),
).combine(lambda thing, where: (thing, IS_PART, Part("phrase", where, (Noun(pronoun="it"),))))
"""As in "lock it with the letter inside"."""
_content = alt(
    _times,
    ahead(lambda words, at: not words.at(at - 1).verb)
    >> one_of("over, across")
    >> peek(one_of("the"))
    >> noun.bind(lambda it: ahead(lambda *_: is_in_a_room(str(it))).result(Part("phrase", "onto", (it,)))),
    one_of("next door").result(Part("phrase", "to", (Noun("the", ("next", "room")),))),
    one_of("somewhere else, elsewhere").result(Part("particle", "elsewhere")),
    ahead(_follows_a_walk)
    >> one_of("to").optional()
    >> where_it_was.map(lambda held: Part("phrase", "to", (Noun("the", ("room",), qualifiers=(held,)),))),
    _origin,
    _start,
    _unmoved,
    _as_found,
    _where.map(lambda thing: Part("phrase", "beside", (thing,))),
    one_of("left")
    >> ahead(
        lambda words, at: not words.at(at - 2).verb and words.at(at).text in ("in", "on", "there", "here")
    )
    >> phrase,
    ahead(lambda words, at: is_a_place(words.at(at - 1).text)) >> one_of("left, kept") >> state_part,
    way_part,
    one_of("waiting, ready and waiting").optional() >> _no_link >> absolute.should_fail("") >> phrase,
    one_of("standing, hanging, lying, sitting, swinging") >> (phrase | adverbs >> state_part | particle_part),
    state_part,
    _no_link >> _participle,
    _no_link >> ahead(lambda words, at: not begins_a_statement(words, at)) >> object_part,
)
_join = alt(
    comma.optional()
    >> one_of(
        {
            "then": """
            [and] then, followed by, and (finally|lastly|afterwards|after that|thereafter|subsequently)
            """
        }
    )
    << comma.optional(),
    comma.optional()
    >> one_of(
        {
            "and": "and, plus, as well as, but also, (along|together) with",
            "or": "or, nor, or else, or failing that",
        }
    ),
    comma.optional() >> one_of({"including": "including, [and] even, not forgetting, especially"}),
    comma.optional() >> one_of({"and": "but"}) << peek(_out_of_turn),
    comma.result(",") << unless("(only|just) the"),
).map(lambda joint: Part("join", joint))
_before = one_of({"then": "before", "after": "after"}).map(lambda joint: Part("join", joint))
_to_be = one_of("to (be|get|go|end up|stay|remain), being").result(IS_PART) << ahead(
    lambda words, at: (
        (
            words.at(at).text not in STARTS_AN_OBJECT | {"out", "hold", "rid"}
            and words.at(at).inflection != "base"
            and (words.at(at - 1).text, words.at(at).text) not in (("get", "into"), ("get", "inside"))
        )
        or words.at(at).state
        or words.at(at).text in ("put", "empty")
    )
)
_announcement = one_of(
    """
    (the following|these) [things|items|objects|two|three] :, (both|all three|all four) [of these|of
    them|things] :, (whichever|whatever) [one] you (like|prefer|want|choose) :
    """
).result([])
_out_of_a_room = one_of("out of, away from") >> noun.bind(
    lambda room: ahead(lambda *_: room.pronoun == "here" or is_of_kind(str(room), "room")).result(
        [Part("particle", "out of the room"), Part("phrase", "from", (room,))]
    )
)
_by_the_book = alt(
    one_of(
        """
        according to, [as] per, [by] following, in accordance with, as (described|written|directed|set
        out|laid out) (in|by)
        """
    )
    >> noun,
    one_of("[just|exactly] (as|like|how|the way)")
    >> noun
    << one_of("says [to], describes, tells you [to], directs, instructs"),
).bind(lambda text: ahead(lambda *_: is_text(str(text))).result(Part("phrase", "according to", (text,))))
any_part = alt(
    comma.optional() >> one_of(phrasings.SET_PARTICLES).map(lambda particle: Part("particle", particle)),
    _only,
    (
        one_of("(with|holding|carrying) (only|just|nothing but|nothing except)")
        >> peek(one_of("the"))
        >> noun
    ).map(lambda load: [Part("phrase", "with", (load,)), Part("particle", "only")]),
    one_of("and back [again|here]").result(
        [Part("join", "then"), Part("phrase", "to", (Noun(pronoun="here"),))]
    ),
    (
        comma
        >> one_of(
            """
            (both|all|each|every one) of (them|it), (both|all) (pieces|kinds|bits|ones), every (piece|bit|one)
            """
        )
    ).result(Part("particle", "all")),
    row(
        one_of("all the way, as far").result(TO_THE_END),
        way_part << one_of("as (you can|possible|it goes) [go|get]").optional(),
    ),
    ahead(lambda words, at: any(each.text in DIRECTIONS for each in words[max(at - 1, 0) : at + 7]))
    >> one_of(phrasings.TO_THE_END).result(TO_THE_END),
    ahead(_is_had_ready) >> one_of("ready").result(Part("state", "held")),
    terminal(_is_inert),
    comma >> terminal(_is_inert).at_least(1) >> exception_part,
    comma.optional() >> _by_the_book,
    _announcement,
    (comma | peek(one_of("but")))
    >> one_of("[but] (just|only) one [thing|item|of them|of the two]").result(Part("particle", "one"))
    << ahead(has_ended),
    one_of("(whichever|whatever) [one] you (like|prefer|want|choose)").result([])
    << comma
    << ahead(lambda words, at: words.at(at).text in STARTS_AN_OBJECT and words.at(at - 5).verb),
    one_of(
        """
        if (there is not one|there is none|there are none|there are not any|not|you can not|you can not find
        one|you can not find it)
        """
    ).result([])
    << ahead(
        lambda words, at: words.at(at).text in STOPS | {""} and any(each.text == "or" for each in words[:at])
    ),
    comma >> object_part.map(lambda it: it._replace(kind="verb", word="same")) << one_of("only"),
    (comma >> noun << one_of("excepted, aside")).map(lambda it: Part("except", "except", (it,))),
    comma >> one_of("all, everything, all of it, all of them") >> exception_part,
    row(
        comma.optional() >> one_of("with").result(Part("join", "and")),
        object_part,
        one_of("left, kept").optional() >> peek(word(lambda each: each.state)) >> state_part,
    ),
    one_of("until")
    >> noun.bind(
        lambda place: ahead(
            lambda words, at: is_a_place(str(place)) and words.at(at).text in STOPS | {"", "and"}
        ).result(Part("phrase", "to", (place,)))
    ),
    one_of("until (only|just), until nothing but")
    >> noun.map(lambda kept: Part("except", "except", (kept,)))
    << one_of("(is|are) left [there|in it|on it], remains, remain"),
    row(comma.result(Part("join", "including")), object_part << one_of("included, and all")),
    comma >> (state_part | _participle) >> particle_part.optional() >> one_of("or not").result([]),
    one_of(":") >> (state_part | _participle),
    _out_of_a_room,
    seq(
        comma.optional() >> one_of("not") >> phrase, comma.optional() >> one_of("but [rather]") >> phrase
    ).combine(
        lambda wrong, right: [
            right,
            Part("except", "except", (Noun(pronoun="everything", qualifiers=(wrong,)),)),
        ]
    ),
    comma.optional()
    >> one_of("(and|but) no (other|others)").result(Part("particle", "only"))
    << name_words.optional(),
    exception_part,
    _aside,
    _to_be,
    _content,
    unless(f"along with, in [which|that] case, {phrasings.ON_THE_WAY}") >> particle_part,
    _first,
    row(
        _join << terminal(_is_inert).many() << _no_new_subject,
        ahead(lambda words, at: not lead_in_at(words, at) or words.at(at).text in ("the", "a", "my", "your"))
        >> ahead(lambda words, at: words.at(at).inflection != "base" or words.at(at - 2).state),
        one_of("back").result(Part("particle", "back")) << peek(_content) | success([]),
        _content << unless("i mean"),
    ),
    row(
        _before << _no_new_subject << ahead(lambda words, at: words.at(at).text == "the"),
        object_part << ahead(_ends_in_a_noun),
    ),
)
any_parts = any_part.many().map(_flat)
