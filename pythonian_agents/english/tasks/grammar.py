"""The grammar of a sentence. It accounts for every word, or fails at the first that it can't place."""

from __future__ import annotations

from functools import lru_cache
from itertools import chain

from parsy import ParseError, peek, success

from memory.relations import DIRECTIONS
from pythonian_agents.english.everyday import is_familiar
from pythonian_agents.english.tasks import padding, phrasings, verb_lists
from pythonian_agents.english.tasks.asides import aside, courtesy, label, small_talk
from pythonian_agents.english.tasks.clause_grammar import (
    about_a_subject,
    about_the_player,
    cleft,
    desiring,
    existing,
    imperative,
    ordering,
    predicated,
    predicates_of,
    some_parts,
    swapping,
    unwanted,
    wanting,
    wanting_it_filled,
    wishing,
)
from pythonian_agents.english.tasks.complement_grammar import (
    IS_PART,
    STOPS,
    TO_THE_END,
    absolute,
    any_parts,
    begins_a_statement,
    exception_part,
    has_ended,
    has_no_object,
    lead_in_at,
    object_part,
    particle_part,
    row,
    state_part,
    subject_parts,
    way_part,
)
from pythonian_agents.english.tasks.form import UnreadableError
from pythonian_agents.english.tasks.noun_classes import is_fixed
from pythonian_agents.english.tasks.noun_grammar import (
    adverbs,
    comma,
    name_words,
    negation,
    noun,
    phrase,
    verb,
)
from pythonian_agents.english.tasks.phrasings import FINITE_VERBS
from pythonian_agents.english.tasks.reason_grammar import motive, reason, remark_like_an_order
from pythonian_agents.english.tasks.remark_grammar import (
    TELLING,
    after_a_break,
    asserting,
    at_a_stop,
    is_about_a_speaker,
    remark,
    rest_of_a_statement,
    speaks_of_a_key,
)
from pythonian_agents.english.tasks.set_phrases import set_phrase
from pythonian_agents.english.tasks.syntax import WHICH, Clause, Fronted, Item, Noun, Part, Remark
from pythonian_agents.english.tasks.tokens import Sentence, ahead, alt, one_of, seq, terminal, word
from pythonian_agents.english.tasks.words import Lexicon, general_sense
from pythonian_agents.english.text import word_set

_MOST_WORDS = 400
_MAY_BEGIN_AN_ORDER = TELLING | word_set("can could would will have need want")
_DOING_WITHOUT = "not need the", "not want the", "forget the", "skip the", "never mind the", "ignore the"
_boundary = ahead(
    lambda words, at: (
        at == len(words)
        or words[at].text in STOPS
        or set_phrase(words, at)
        or words[at].verb
        or begins_a_statement(words, at)
    )
)
_after_and = ahead(
    lambda words, at: (
        words.at(at - 1).text in ("and", "but", "which")
        and words.at(at).text in FINITE_VERBS - _MAY_BEGIN_AN_ORDER
    )
)


def _is_long_phrase(words: Sentence, at: int) -> bool:
    found = set_phrase(words, at)
    return bool(found and (found[0] > 2 or (found[0] == 2 and words[at].text not in ("you", "the", "your"))))


def _follows_a_wish(words: Sentence, at: int) -> bool:
    """What follows "I don't need the key, only" is wanted."""
    said = " ".join(each.text for each in words[:at])
    return words.at(at - 1).text == "," and any(denial in said for denial in _DOING_WITHOUT)


_telling = one_of("""
    see, check, read, find out, (tell|show) me, let me know, i (want|need|would like) to (know|see), i
    (wonder|am curious), (work|figure) out, [go] look and see, (have|take) a look [at], look at
""")
_inverted = seq(one_of("(is|are) [there]") >> object_part, any_parts).combine(
    lambda thing, parts: Clause("", (thing, IS_PART, *parts), is_statement=True)
)
_question = alt(
    _telling >> one_of("what") >> ordering("read", subject_parts) << one_of("says, say, has to say"),
    after_a_break >> one_of("what (does|do)") >> ordering("read", subject_parts) << one_of("say"),
    _telling >> one_of("what is written (in|on)") >> ordering("read", subject_parts),
    _telling >> one_of("what is (in|inside|on)") >> ordering("search", subject_parts) << at_a_stop,
    alt(
        one_of("(see|check|find out|look|look and see|tell me) (if|whether), check to see (if|whether)")
        >> (existing | about_the_player | about_a_subject),
        ahead(lambda words, at: words.at(len(words) - 1).text == "?") >> after_a_break >> _inverted,
    ).map(lambda clause: clause._replace(is_a_question=True)),
)
_passive_request = seq(
    one_of("can, could, would, may") >> subject_parts << adverbs << one_of("be, get, go"), some_parts
).combine(lambda subject, parts: predicated(subject, (False, False), parts))
_stop = word(lambda each: each.text in STOPS).map(lambda each: "," if each.text in ",()" else ";")
_before_an_order = ahead(
    lambda words, at: (
        (words.at(at).inflection == "base" and not has_no_object(words, at))
        or (
            words.at(at).inflection == "base"
            and (
                general_sense(words[at].verb) in ("go", "stay", "look", "search", "explore")
                or words[at].verb in verb_lists.SETTLING
            )
            and words.at(at - 1).text == "go"
        )
        or words.at(at + 1).text in ("if", "whether", "what", "a")
    )
)
_comment = word(lambda each: len(each.text) > 6 and each.text.endswith("ly") and not is_familiar(each.text))
_before_a_subject = ahead(
    lambda words, at: words.at(at).text in ("the", "there", "all", "no", "nothing", "it")
)
_fitting_place = (
    ahead(lambda words, at: words.at(at - 1).text in (",", ";"))
    >> noun.bind(
        lambda place: ahead(lambda *_: is_fixed(place)).result(Fronted((Part("phrase", "to", (place,)),)))
    )
    << one_of("will do")
    << ahead(lambda words, at: at >= len(words) - 1)
)
"""In "clear the table; the floor will do" it says where to."""
_item = alt(
    _stop,
    ahead(lambda words, at: not at) >> terminal(label),
    peek(one_of("(have|take) a look at what")) >> _question << _boundary,
    terminal(
        courtesy, lambda first: first.text in ("if", "when", "whenever", "i", "we", "you", "it", "that")
    ),
    one_of(
        "(have|take) a [good|quick] (look|peek), see what (we have|is there|there is|you can find)"
    ).result(Clause("look in", ()))
    << at_a_stop,
    ahead(
        lambda words, at: (
            words.at(at + 1).text in ("go", "get") and lead_in_at(words, at) == (1, words[at].text)
        )
    )
    >> terminal(set_phrase),
    (
        after_a_break
        | ahead(
            lambda words, at: words.at(at - 1).text in ("hey", "yo", "ok", "okay", "hi", "please", "thanks")
        )
    )
    >> terminal(aside),
    ahead(
        lambda words, at: (
            not at or words[at - 1].text == ";" or words.at(at - 2).text in ("no", "oh", "actually", "sorry")
        )
    )
    >> one_of(padding.INTERJECTIONS).result("")
    << peek(comma),
    one_of("be (a|an)") >> name_words >> peek(one_of("and") | comma).result(""),
    one_of("you (could|would) not").result("")
    << ahead(lambda words, at: [each.text for each in words[-3:-1]] in (["could", "you"], ["would", "you"])),
    after_a_break >> terminal(small_talk, lambda first: first.text in padding.SMALL_TALK),
    one_of("(do not|never) forget, remember").result("")
    << ahead(lambda words, at: words.at(at).inflection == "ing"),
    wishing >> ordering("swap", subject_parts) << swapping,
    one_of("have, make, let")
    >> ordering("swap", subject_parts)
    << one_of("(swap|switch|trade|change|exchange) places"),
    seq(one_of("let") >> object_part << one_of("drop, fall"), any_parts).combine(
        lambda thing, parts: Clause("drop", (thing, *parts))
    ),
    one_of("let") >> ordering("leave", row(object_part, phrase.at_least(1))) << at_a_stop,
    one_of("stop (holding|carrying)") >> ordering("drop", any_parts),
    after_a_break
    >> one_of(padding.URGINGS).result("")
    << ahead(lambda words, at: at == len(words) or words[at].text in STOPS),
    one_of("do") >> peek(one_of("the (recipe|cooking)")) >> ordering("make", any_parts),
    ahead(_follows_a_wish) >> one_of("only, just") >> ordering("want", subject_parts) << at_a_stop,
    seq(one_of("(i|we) would rather have") >> subject_parts << one_of("than"), noun).combine(
        lambda things, other: Clause("want", (*things, Part("except", "except", (other,))))
    ),
    one_of("(pop|slip) back")
    >> ahead(lambda words, at: has_ended(words, at) or words.at(at).text in ("here", "to"))
    >> ordering("go", row(success(Part("particle", "back")), any_parts)),
    one_of("put the lid (back|on|down|back on|back down), replace the lid").result(
        Clause("close", (Part("noun", "", (Noun("the", ("lid",)),)),))
    )
    << adverbs
    << at_a_stop,
    one_of("retrace your steps").result(Clause("go", (Part("particle", "back"),))) << at_a_stop,
    desiring >> one_of("that").result("ensure") << _before_a_subject,
    alt(desiring >> one_of("[that] you"), one_of("go, proceed to, go on to")).result("") << _before_an_order,
    one_of(padding.DOING_SO).result(Remark(repeats_an_order=True)) << adverbs << at_a_stop,
    seq(
        one_of("(have|take) a [good|quick|little|close|closer|careful|proper|brief]")
        >> (
            verb << one_of("of")
            | one_of({"look at": "(look|glance|peek) (at|over)", "look in": "(look|peek) (in|inside|into)"})
        ),
        any_parts,
    ).combine(lambda action, parts: Clause(action, tuple(parts))),
    one_of("(i|we) [just|only] (want|need|would like) to see")
    >> ordering("see", row(object_part))
    << at_a_stop,
    remark_like_an_order,
    wanting_it_filled << _boundary,
    wanting << _boundary,
    _fitting_place,
    seq(one_of("give") >> object_part, one_of("a [good|quick|nice|little]") >> verb).combine(
        lambda thing, action: Clause(action, (thing,))
    ),
    seq(one_of("let") >> subject_parts << one_of("stay, remain"), some_parts).combine(
        lambda things, parts: Clause("leave", (*things, IS_PART, *parts))
    ),
    one_of("check") >> about_a_subject.map(lambda clause: clause._replace(is_statement=False)) << _boundary,
    after_a_break
    >> (one_of("where (is|are), where did (i|you) (put|leave)") >> noun).map(lambda sought: Remark((sought,)))
    << one_of("at, gone, got to").optional(),
    cleft << _boundary,
    reason,
    unwanted,
    peek(one_of("instead of the, rather than the"))
    >> after_a_break
    >> exception_part.map(lambda it: Fronted((it,)))
    << comma,
    ahead(_is_long_phrase) >> terminal(set_phrase),
    _question << _boundary,
    _passive_request << _boundary,
    about_the_player,
    existing << _boundary,
    about_a_subject << _boundary,
    after_a_break >> motive,
    ahead(lambda words, at: words.at(at - 1).text == "which")
    >> _after_and
    >> predicates_of([WHICH])
    << _boundary,
    _after_and >> predicates_of([Part("noun", "", (Noun(pronoun="it"),))]) << _boundary,
    _after_and >> asserting >> rest_of_a_statement.map(Remark),
    one_of("you [will] need") >> ahead(speaks_of_a_key) >> rest_of_a_statement.map(Remark),
    alt(ahead(is_about_a_speaker), peek(one_of(padding.ASKING))) >> after_a_break >> remark,
    one_of("keep (going|heading|walking|moving), (carry|keep) on [going|heading]")
    >> ordering("go", row(way_part, success(TO_THE_END), any_parts)),
    terminal(set_phrase),
    after_a_break >> _comment.result("") << ahead(lambda words, at: not words.at(at).verb),
    ahead(lambda words, at: words.at(at).text == "using" and words.at(at - 1).text != "without")
    >> phrase.map(lambda tool: Fronted((tool,))),
    imperative,
    after_a_break
    >> seq(
        peek(one_of("into, onto, in, on, to, back")) >> particle_part.optional() >> phrase,
        one_of("with") >> object_part,
    ).combine(lambda place, thing: Clause("put", (thing, place))),
    (after_a_break | ahead(lambda words, at: words.at(at - 1).text == "first"))
    >> ahead(lambda words, at: words.at(at).text in DIRECTIONS[:4])
    >> ordering("go", row(way_part, any_parts)),
    after_a_break >> remark,
    (exception_part | phrase).at_least(1).map(lambda parts: Fronted(tuple(parts))),
    ordering("", row(object_part, any_parts)),
)
_LINKS_OF_ROUTES = {"to": "before", "into": "before", "through": "after", "from": "after"}
_on_the_way = (
    one_of(phrasings.ON_THE_WAY)
    >> ahead(
        lambda words, at: (
            (words.at(at).text in _LINKS_OF_ROUTES and words.at(at - 1).text != "back")
            or words.at(at).text == "to"
        )
    )
    >> phrase.map(lambda place: [_LINKS_OF_ROUTES[place.word], Clause("go", (place._replace(word="to"),))])
)
_done_with = one_of("(when|once|after) you (are|have) (done|finished) (with|using), after using") >> noun.map(
    lambda tool: [Remark((tool,)), "then"]
)
_run_on = ahead(begins_a_statement) >> _item.map(lambda item: [";", item])
_supposing = after_a_break >> seq(
    one_of("should") >> subject_parts, negation << one_of("[happen to|prove to|turn out to] be"), some_parts
).combine(lambda subject, no, parts: ["if", predicated(subject, (True, bool(no)), parts)])
_meanwhile = alt(
    absolute.map(lambda parts: Clause("", parts, is_statement=True)),
    one_of("while")
    >> about_a_subject.bind(
        lambda it: ahead(lambda *_: it.is_statement and it.parts[-1].kind == "state").result(it)
    ),
    after_a_break
    >> seq(one_of("with") >> subject_parts, state_part << peek(comma)).combine(
        lambda subject, state: predicated(subject, (True, False), [state])
    ),
).map(lambda state: ["after", state])
_if_so = seq(
    one_of("if, unless"), negation << one_of("already, still").optional(), state_part << at_a_stop
).combine(
    lambda link, no, state: [
        link,
        predicated([Part("noun", "", (Noun(pronoun="it"),))], (True, bool(no)), [state]),
    ]
)
_sentence = (
    alt(_on_the_way, _supposing, _meanwhile, _if_so, _done_with, _run_on, _item.map(lambda item: [item]))
    .many()
    .map(chain.from_iterable)
)


@lru_cache(maxsize=2048)
def parse(text: str, lexicon: Lexicon) -> tuple[Item, ...]:
    """Raises UnreadableError."""
    words = Sentence(text, lexicon)
    if len(words) > _MOST_WORDS:
        raise UnreadableError(f"a sentence may have at most {_MOST_WORDS} words")
    try:
        return tuple(_sentence.parse(words))
    except ParseError as error:
        stray = words.at(error.index).text
        is_at_the_end = error.index >= len(words) - 1 and stray in STOPS | {""}
        why = "its words don't make a whole order" if is_at_the_end else f'"{stray}" has no place there'
        raise UnreadableError(why) from None
    except RecursionError:
        raise UnreadableError("its phrases are nested too deeply") from None
