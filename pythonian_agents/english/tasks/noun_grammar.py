"""The grammar of noun phrases, and of the phrases that prepositions begin."""

from __future__ import annotations

from itertools import chain
from typing import Any

from parsy import Parser, forward_declaration, peek, success

from memory.relations import DIRECTIONS
from pythonian_agents.english.everyday import is_a_person, is_a_place, is_familiar, is_of_kind, is_plural
from pythonian_agents.english.lexicon import DISTINGUISHING
from pythonian_agents.english.tasks import phrasings
from pythonian_agents.english.tasks.attachment import reattached
from pythonian_agents.english.tasks.form import CALLED_FOR, OPENED
from pythonian_agents.english.tasks.names import (
    STARTS_AN_OBJECT,
    adverb_at,
    is_name_word,
    is_on_a_way,
    listed_adverb_at,
    may_be_bare,
    name_at,
)
from pythonian_agents.english.tasks.phrasings import FIRST_IN_NAMES, NUMBERS, USES
from pythonian_agents.english.tasks.syntax import Noun, Part
from pythonian_agents.english.tasks.tokens import (
    Rule,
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
from pythonian_agents.english.tasks.words import Word
from pythonian_agents.english.wordnet.noun_kinds import is_a_thing
from pythonian_agents.english.wordnet.word_classes import is_verb


def _verb(words: Sentence, at: int) -> tuple[int, str] | None:
    """A verb with its particles."""
    stem = words.at(at).verb
    for length in range(min(4, len(words) - at) if stem else 0, 0, -1):
        phrase = " ".join([stem, *(each.text for each in words[at + 1 : at + length])])
        if phrase in words.lexicon.verbs and not _ends_in_a_preposition(words, at + length - 1, length):
            return length, phrase
    # Its particle comes after the object: "turn the lamp on".
    return (1, stem) if stem else None


def _ends_in_a_preposition(words: Sentence, last: int, length: int) -> bool:
    return length > 1 and (words[last].text, words.at(last + 1).text) in (("out", "of"), ("off", "of"))


def _may_be_a_use(each: Word) -> bool:
    """After "something to", a word that is no known noun is a verb, known or not."""
    return (
        each.inflection == "base" or each.text in USES or (is_name_word(each) and not is_familiar(each.text))
    )


def _is_in_a_name(words: Sentence, at: int) -> bool:
    return words.at(at).text == "of" or name_at(words, at) is not None


def _is_before_a_plural(words: Sentence, at: int) -> bool:
    """ "The eight ball" is one thing."""
    name = name_at(words, at)
    return (
        not name
        or words.at(at - 2).text != "the"
        or words.at(at - 1).text == "one"
        or any(map(is_plural, name[1]))
        or bool(is_of_kind(name[1][-1], "food"))
    )


def _makes_a_dish(words: Sentence, at: int) -> bool:
    """Whether a verb of cooking ends here."""
    verbs = (_verb(words, start) for start in (at - 1, at - 2))
    return any(found and words.lexicon.verbs.get(found[1]) in ("cook", "make", "prepare") for found in verbs)


def _qualified(noun: Noun, qualifiers: list[list[Part]]) -> Noun:
    for part in chain.from_iterable(qualifiers):
        noun, own = reattached(noun, part) if part.kind == "phrase" else (noun, part)
        noun = noun.qualified(own)
    return noun


def affirmed(noun: Noun) -> Noun:
    """ "But no apples" leaves out all of them."""
    return noun._replace(determiner="all") if noun.determiner == "no" else noun


def _is_only_what_it_is_for(words: Sentence, at: int) -> bool:
    """As in "bring me an apple to eat", where the one who eats is not the one who brings."""
    this, is_for_the_caller = (
        words.at(at),
        any(each.text in ("me", "us") for each in words[max(at - 6, 0) : at]),
    )
    is_last = words.at(at + 1 + (words.at(at + 1).text in ("with", "on", "later"))).text in (
        "",
        ".",
        ",",
        "!",
        "?",
        "please",
    )
    return is_last and is_verb(this.text) and not is_a_thing(this.text) and is_for_the_caller


def _possessed(owner: Noun, owned: tuple[str, ...] | None) -> Noun:
    if not owned:
        return owner
    return (
        Noun("the", owned)
        if is_a_person(str(owner))
        else Noun("the", owned).qualified(Part("phrase", "of", (owner,)))
    )


verb = terminal(_verb, lambda first: first.verb)
comma = word(lambda each: each.text == ",")
adverbs = terminal(adverb_at, listed_adverb_at.may_begin).many()
number = word(lambda each: each.text in NUMBERS or (each.text.isdecimal() and len(each.text) < 4)).map(
    lambda each: NUMBERS.get(each.text) or int(each.text)
)
negation = one_of("not, no longer, never, neither").optional()
lying = one_of(phrasings.LYING)
_noun, _said_of_it, _placed = forward_declaration(), forward_declaration(), forward_declaration()
noun = Rule(_noun, lambda first: _simple_noun.may_begin(first))

name_words = terminal(name_at, lambda first: is_name_word(first) or first.text in FIRST_IN_NAMES)
_determiner = one_of(phrasings.DETERMINERS)
_pronoun = unless("that (the|you|there|it)") >> one_of(phrasings.PRONOUNS).map(
    lambda pronoun: Noun(pronoun=pronoun)
)
_of_so_many = (number << ahead(_is_before_a_plural) << peek(name_words)).optional()
_partitive = (one_of("of [the|my|your|these|those]") >> _of_so_many | one_of("different, more")).optional()
_ends_there = ahead(lambda words, at: not is_name_word(words.at(at)) or words.at(at).verb)
_compass_point = one_of(", ".join(DIRECTIONS[:8]))
_simple_noun: Rule = alt(
    peek(one_of(phrasings.THE_DISH))
    >> ahead(_makes_a_dish)
    >> one_of(phrasings.THE_DISH).result(Noun("the", ("meal",))),
    (one_of("the contents of, all the contents of") >> noun).map(
        lambda owner: Noun("the", ("contents",), qualifiers=(Part("phrase", "of", (owner,)),))
    ),
    one_of({"else": "the (rest|others|remainder)"}).map(lambda rest: Noun(pronoun=rest)) << unless("of"),
    ahead(
        lambda words, at: (
            words.at(at - 1).text in ("take", "get")
            and words.at(at + 1).text in ("", ".", ",", "then", "and", "but", "except")
            and words.at(at + 2).text not in NUMBERS
        )
    )
    >> one_of("all").result(
        Noun(pronoun="everything").qualified(Part("phrase", "at", (Noun("the", ("room",)),)))
    ),  # As players type it
    peek(
        one_of(
            """
            the (result|rest of what|rest of it|rest of them|lot|whole lot|two of them|three of them), all of
            it
            """
        )
    )
    >> _pronoun
    << unless("of"),
    peek(one_of("all (three|four|five)"))
    >> _pronoun
    << ahead(lambda words, at: not _is_in_a_name(words, at)),
    seq(
        one_of(
            "all, (all|each|both|every one|each one) of (the|these|those), all the, the, those, these, my"
        ),
        number << ahead(_is_before_a_plural),
        _partitive >> name_words,
    ).combine(lambda _, count, words: Noun("all", words, number=count)),
    seq(one_of(phrasings.BOUNDS).optional(), number << unless("times"), _partitive >> name_words).combine(
        lambda bound, count, words: Noun(
            "some", words, number=count + (bound == "above"), is_bounded=bound == "upper"
        )
    ),
    (one_of("any") >> number << ahead(lambda words, at: not words.at(at).text[:1].isalpha())).map(
        lambda count: Noun("some", ("one",), number=count)
    ),
    (one_of("(any|either) [one] of [the|my|your|those|these]") >> _of_so_many >> name_words).map(
        lambda words: Noun("some", words, number=1)
    ),
    (one_of("your") >> name_words).map(lambda words: Noun("your", words)),
    one_of(
        "the (next|adjoining|adjacent|neighbouring|neighboring) room [over|along], the room next door"
    ).result(Noun("the", ("next", "room"))),
    seq(
        one_of(
            {
                "room": """
                    the room [that is|that lies|which is|which lies|lying] [just|immediately|directly|due]
                    [to the]
                """,
                "door": "the door (to|on) the",
            }
        ),
        _compass_point,
    ).combine(lambda what, way: Noun("the", (way, what)))
    << _ends_there,
    one_of("this [same|very] room").result(Noun(pronoun="here")) << _ends_there,
    one_of("this [same|very]")
    >> name_words.bind(
        lambda name: ahead(lambda *_: is_of_kind(" ".join(name), "room")).result(
            Noun("the", name).qualified(Part("noun", "", (Noun(pronoun="here"),)))
        )
    ),
    (one_of("the first") >> name_words << unless("you, that")).map(lambda it: Noun("the", ("first", *it))),
    (one_of("(its|their) [own]") >> name_words).map(lambda words: _possessed(Noun(pronoun="it"), words)),
    seq(one_of("which, what") >> name_words, _said_of_it).combine(
        lambda words, qualifiers: Noun("the", words).qualified(*qualifiers)
    ),
    seq(one_of("whichever, whatever") >> name_words, _placed.many(), _said_of_it).combine(
        lambda words, places, qualifiers: Noun("all" if is_plural(words[-1]) else "some", words).qualified(
            *places, *qualifiers
        )
    ),
    seq(_determiner, name_words).combine(Noun),
    _pronoun,
    one_of({"other": "the other", "another": "another", "some": "one"}).map(
        lambda which: Noun(which, ("one",))
    ),
    ahead(may_be_bare) >> name_words.map(lambda words: Noun("", words)),
)

_here = one_of({"here": "here, (in|over|right) here", "there": "there, (in|over|on) there"})
_here = unless("there (is|are)") >> _here
phrase = alt(
    _here.map(lambda where: Part("phrase", "at", (Noun(pronoun=where),))),
    one_of("from (inside|within)").result(Part("phrase", "from", (Noun(pronoun="it"),)))
    << noun.should_fail(""),
    one_of("on top").result(Part("phrase", "on", (Noun(pronoun="it"),))) << unless("of") << _ends_there,
    one_of("(at|by) your feet").result(Part("phrase", "on", (Noun("the", ("room", "floor")),))),
    ahead(lambda words, at: not is_on_a_way(words, at))
    >> seq(
        one_of(phrasings.PREPOSITIONS) << (one_of("either") << peek(one_of("the, a, an, my"))).optional(),
        noun | _here.map(lambda where: Noun(pronoun=where)),
    ).combine(lambda preposition, place: Part("phrase", preposition, (place,))),
)
_located = (
    lying.optional()
    >> adverbs
    >> phrase.bind(
        lambda found: ahead(
            lambda *_: found.word in ("in", "on", "at", "from", "beside", "with", "under", "behind")
        ).result(found._replace(word="beside") if found.word == "with" else found)
    )
)
_placed.become(_located)
_inside = one_of("inside, in there, within").result(Part("phrase", "in", (Noun(pronoun="it"),)))
_adjective = word(lambda each: each.state or is_name_word(each)).map(
    lambda each: Part("state", each.state or each.text)
)
_made_of = one_of("made (of|from|out of)") >> word(is_name_word).map(lambda each: Part("state", each.text))
_coloured_like = (one_of("the same (colour|color) as") >> noun).bind(
    lambda it: ahead(lambda *_: it.words[1:] and it.words[0] in DISTINGUISHING).result(
        Part("state", "".join(it.words[:1]))
    )
)
_property = alt(
    _made_of,
    _coloured_like,
    _located,
    _inside,
    (ahead(lambda words, at: words.at(at).text in ("a", "an", "the")) >> noun).map(
        lambda it: Part("noun", "", (it,))
    ),
    _adjective,
)


def _begins_a_property(words: Sentence, at: int) -> bool:
    """ "A pepper" does in "that is not an apple or a pepper"."""
    this = words.at(at)
    follows_a_kind = words.at(at - 1).text != "and" and {"a", "an"} & {
        each.text for each in words[max(at - 4, 0) : at]
    }
    return not this.verb and (
        this.text not in STARTS_AN_OBJECT or bool(follows_a_kind and this.text in ("a", "an"))
    )


def _listed_properties(negation: object, first: Part, rest: list[list[Any]]) -> list[Part]:
    parts = [first, *(part for _, part in rest)]
    if not negation and any(joint == "or" for joint, _ in rest):
        return [Part("noun", "", tuple(Noun(pronoun="everything").qualified(part) for part in parts))]
    return [part._replace(negated=bool(negation)) for part in parts]


_more_properties = seq(one_of("and, or, nor") << ahead(_begins_a_property), _property).many()
_carried = one_of(
    """
    you (are|were) [currently|still|now] (carrying|holding), you [currently] (carry|hold|have|have got|own)
    [on you|with you], you (picked up|took|collected|have picked up|have taken|have collected|just took|just
    picked up)
    """
).result([Part("verb", "carried")])
_findable = one_of(
    """
    you [can] (find|see|come across|reach|get|carry|pick up|take|lay your hands on|get your hands on|found),
    you can, as you can [find|carry], there (is|are), i (need|want|asked for)
    """
).result([]) << unless("not")
_acting = seq(
    one_of("does not, do not").optional(),
    one_of(
        {
            "unlocks": """
            unlocks, opens, (fits|fit) [to|in|into], (will|can|would) (unlock|open|fit), unlock, open, goes
            (with|to), matches, belongs to, works (on|in|for|with), is (for|needed for|needed to open|used to
            open)
            """,
            "holds": "holds, contains, has, hold, contain, have",
            "leads": "(leads|lead|goes) (to|into)",
        }
    ),
    noun << one_of("(in|on|inside) it").optional(),
).combine(
    lambda no, relation, other: [
        Part("verb", relation, (affirmed(other),), bool(no) != (other.determiner == "no"))
    ]
)
_being = seq(
    one_of("is, are, was, were, 's, lies, lie, sits, stands, rests, (has|have) been")
    >> adverbs
    >> negation
    << adverbs
    << one_of("being").optional(),
    _property,
    _more_properties,
).combine(_listed_properties)
_said_of_it.become(_acting | _being)
_ability = seq(one_of("you (can|could), can be"), word(lambda each: each.verb), one_of("with").optional())
_which = one_of("that, which, who")
_no_object = ahead(
    lambda words, at: (
        words.at(at).text not in STARTS_AN_OBJECT and not words.at(at + (words.at(at).text == "to")).verb
    )
)


_deed = word(lambda each: each.text in phrasings.TOOLS_FOR or each.inflection == "base").map(
    lambda it: it.text
)
_any_such = ahead(lambda words, at: words.at(at).text not in ("the", "it", "them", "with")) >> noun
"""What a tool is used on says nothing more of the tool, unless it is one thing, such as a lock."""
_use = alt(
    one_of("(you|one|people|we|i) [can|would|could]")
    >> _deed
    << (
        _any_such | one_of("the") >> name_words.bind(lambda it: ahead(lambda *_: is_plural(it[-1])))
    ).optional()
    << one_of("with")
    << unless("you")
    << noun.should_fail(""),
    one_of("(you|one|people|we|i) [can|would|could] use to, [is] used to")
    >> _deed
    << _any_such.optional()
    << _no_object,
)


def _holding(thing: Noun, tense: str) -> Part:
    return Part("verb", tense, (thing,))


_CAME_FROM = "(is|are) (from|out of), (was|were|used to be) [originally] (in|on), came (from|out of)"
_got = (
    one_of("you [just|first] (took|got|found|picked up|picked|fetched)") >> noun << one_of("up").optional()
).map(lambda thing: _holding(thing, "held"))
where_it_was = one_of("where, in which, from which") >> (
    _got << one_of("from").optional()
    | noun.map(lambda thing: _holding(thing, "held"))
    << one_of("(was|were|used to be|came from|started|began) [before|originally|at first]")
    << ahead(lambda words, at: not words.at(at).state)
)
_where_it_is = (
    one_of("where, in which")
    >> noun.map(lambda thing: _holding(thing, "holds"))
    << one_of("(is|are) [kept|located|now], lies, stands, sits, lives")
)
_relative = alt(
    _which.optional() >> one_of(phrasings.NOT_CALLED_FOR).result([Part("state", CALLED_FOR, negated=True)]),
    one_of("to")
    >> ahead(_is_only_what_it_is_for)
    >> word(bool).result([])
    << one_of("with, on, later").optional(),
    _made_of.map(lambda it: [it]),
    _which.optional()
    >> one_of(
        """
        (opened|unlocked) it, you [just] (used|have used) [for it|on it|to open it|to unlock it], you
        (opened|unlocked) it with
        """
    ).result([Part("verb", "used")]),
    _which.optional() >> one_of(phrasings.CALLED_FOR).result([Part("state", CALLED_FOR)]),
    _which.optional() >> _use.map(lambda action: [Part("verb", action)]),
    _which.optional() >> (_carried | _findable) << _no_object,
    _which.optional()
    >> one_of("you (open|opened|have opened)").result([Part("state", OPENED)])
    << _no_object,
    comma.optional() >> _which >> _said_of_it,
    # A pronoun takes no relative clause, so this one is of the noun before it.
    seq(
        peek(one_of("(in|on|inside|from|out of|off) (it|them|there)")) >> phrase, _which >> _said_of_it
    ).combine(lambda place, said: [place, *said]),
    _which
    >> one_of({"open": "opens, open, (will|can) open", "close": "closes, shuts", "lock": "locks"}).map(
        lambda action: [Part("can", action)]
    )
    << _no_object
    << _ends_there,
    seq(one_of("[that is] between") >> noun, one_of("and") >> noun).map(
        lambda rooms: [Part("verb", "leads", (room,)) for room in rooms]
    ),
    _which.optional()
    >> _ability.combine(lambda _, action, tool: [Part("verb" if tool else "can", action.verb)]),
    (
        _which.optional()
        >> ahead(lambda words, at: words.at(at).text in ("the", "it", "this"))
        >> noun
        << one_of("unlocks, opens, fits")
        << ahead(lambda words, at: words.at(at).text not in STARTS_AN_OBJECT)
    ).map(lambda key: [Part("verb", "is unlocked by", (key,))]),
    (
        _which.optional()
        >> (
            ahead(lambda words, at: words.at(at).text in ("the", "it", "they"))
            >> seq(noun, one_of({"holds": "(is|are) (in|on)", "held": _CAME_FROM})).combine(_holding)
            | _got << one_of("in, on, from, out of, off")
        )
        << ahead(
            lambda words, at: not is_name_word(words.at(at)) and words.at(at).text not in STARTS_AN_OBJECT
        )
    ).map(lambda holding: [holding]),
    (
        _which.optional()
        >> ahead(lambda words, at: words.at(at).text in ("the", "it"))
        >> noun
        << one_of("contains, holds, has (in|on|inside) it")
        << _no_object
        << ahead(lambda words, at: not is_name_word(words.at(at)))
    ).map(lambda holder: [Part("phrase", "from", (holder,))]),
    seq(one_of("containing"), noun).combine(lambda _, held: [Part("verb", "holds", (held,))]),
    (one_of("with") >> noun << one_of("(in|on|inside) it, inside")).map(
        lambda held: [Part("verb", "holds", (held,))]
    ),
    (one_of("leading (to|into)") >> noun).map(lambda room: [Part("verb", "leads", (room,))]),
    (ahead(lambda words, at: words.at(at).text != "left") >> lying >> adverbs >> phrase).map(
        lambda found: [found]
    ),
)
_relatives = _relative.many()
_after_pronoun = alt(
    ahead(lambda words, at: words.at(at - 1).text in ("what", "whatever", "that", "else")) >> _said_of_it,
    seq(
        one_of("[nice|good|tasty|sharp|suitable|quick] to") >> word(_may_be_a_use), one_of("with").optional()
    ).combine(lambda action, tool: [Part("verb" if tool else "can", action.text)])
    << ahead(lambda words, at: words.at(at).text not in STARTS_AN_OBJECT),
    (
        ahead(lambda words, at: not words.at(at).verb and not adverb_at(words, at))
        >> unless(phrasings.EXCEPTIONS)
        >> _adjective
    ).map(lambda it: [it]),
)


_furnished = (where_it_was | _where_it_is).map(lambda holding: [holding]) | alt(
    one_of("with") >> noun << one_of("in it").optional(),
    one_of("(where|in which) [there] (is|are), where you (find|see|can find|saw)") >> noun,
    one_of("of") >> noun.bind(lambda it: ahead(lambda *_: is_of_kind(str(it), "fixture")).result(it)),
).map(lambda held: [Part("verb", "holds", (held,))])


def _with_relatives(head: Noun) -> Parser:
    return _relatives.map(lambda found: _qualified(head, found))


def _qualifiers_of(head: Noun) -> Parser:
    if head.pronoun in ("it", "them", "me"):
        return success(head)
    if head.words in (("room",), ("place",)):
        return _furnished.optional([]).map(lambda found: _qualified(head, [found])).bind(_with_relatives)
    if head.words and is_a_place(str(head)):  # "On the table where it is" says to leave it alone.
        holding = where_it_was | unless("where (it|they)") >> _where_it_is
        return holding.at_most(1).map(lambda found: head.qualified(*found)).bind(_with_relatives)
    is_open = head.pronoun and head.pronoun != "contents"
    qualifiers = _after_pronoun.at_most(1) + _relatives if is_open else _relatives
    return qualifiers.map(lambda found: _qualified(head, found))


_owned = one_of("'s") >> name_words
_noun.become(remembered(seq(_simple_noun, _owned.optional()).combine(_possessed).bind(_qualifiers_of)))
