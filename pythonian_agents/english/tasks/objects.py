"""The things that a clause acts on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from memory.relations import AT, CARRIES, IS, OPEN, PLAYER
from pythonian_agents.english.everyday import is_a_place, is_familiar, is_of_kind, singular
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.attachment import is_many
from pythonian_agents.english.tasks.form import (
    AllOf,
    Fact,
    Form,
    InOrder,
    Never,
    Term,
    Test,
    Things,
    UnreadableError,
    joined,
    leaves,
)
from pythonian_agents.english.tasks.frames import Frame
from pythonian_agents.english.tasks.noun_classes import is_adjectives, is_everywhere
from pythonian_agents.english.tasks.references import Discourse, Role, narrowed
from pythonian_agents.english.tasks.syntax import Clause, Noun, Part
from pythonian_agents.english.tasks.words import general_sense
from pythonian_agents.english.text import word_set
from pythonian_agents.english.wordnet.word_classes import is_adjective

IDLE_PARTICLES = word_set("up down out over around round along across off first last only away back") | {
    "with you",
    "in order",
    "out of the room",
}
IT = Noun(pronoun="it")
_OF_STATES = "", "want", "leave", "keep"


class Objects:
    def __init__(
        self, discourse: Discourse, clause: Clause, *, goes_on: bool = False, negated: bool = False
    ) -> None:
        """With `goes_on`, a later clause does something more with the same things."""
        self._discourse, self._lexicon, self._clause = discourse, discourse.lexicon, clause
        self._goes_on, self._negated = goes_on, negated
        self._objects: list[Term] = []
        discourse.in_hand = self._objects
        self._previous: list[Term] = []
        self._role: Role = "thing"
        self._verb = clause.verb or "want"
        self._filled_place: list[Part] = []
        self._alone_there: list[tuple[Fact, str]] = []
        """Each placing that "only" or "exactly" goes with, and the noun that it limits."""
        self._loads: list[Term] = []
        """What is taken along on a walk."""
        self._limited_loads: set[str] = set()
        """The nouns of which no more than its own things are to be carried. An empty one is any thing."""
        self.beforehand: list[Form] = []
        self.afterwards: list[Form] = []

    def _things(self, frame: Frame, role: Role = "thing", phrases: list[Part] | None = None) -> list[Term]:
        """A frame's noun, described by these phrases or else by all that it has left."""
        discourse, phrases = self._discourse, frame.phrases if phrases is None else phrases
        self._role = role
        if frame.repeats_noun and self._previous:
            return [narrowed(term, discourse.place_tests(phrases)) for term in self._previous]
        if frame.noun is None and discourse.mentioned("thing"):
            frame.noun = IT
        if frame.noun is None:
            raise UnreadableError(f"it doesn't say what to {self._verb}")
        described = [*frame.described, *phrases]
        if frame.noun == Noun(pronoun="everything") and not described and self._follows_a_look():
            described = [Part("phrase", "at", (Noun(pronoun="there"),))]
        elif (
            {"out", "off"}
            & {*self._verb.split(), *(part.word for part in self._clause.parts if part.kind == "particle")}
            and general_sense(self._verb) in ("take", "get", "remove")
            and (is_many(frame.noun) or frame.noun.pronoun in ("nothing", "anything"))
            and not (described or frame.noun.qualifiers)
            and discourse.mentioned("holder")
        ):
            described = [Part("phrase", "from", (IT,))]  # "Take everything out"
        terms = self._in_scope(frame, frame.noun, discourse.terms(frame.noun, role, described))
        self._previous = terms
        self._objects.extend(terms)
        return terms

    def _in_scope(self, frame: Frame, noun: Noun, terms: list[Term]) -> list[Term]:
        """Under the frame's exceptions and negation."""
        if frame.exceptions:
            terms = [self._without(term, frame.exceptions) for term in terms]
        is_denied = frame.negated or (self._negated and is_about_a_state(self._clause))
        if is_denied and _is_any_one(noun):  # "Not an apple" is no apple at all.
            terms = [replace(term, quantity="all") if isinstance(term, Things) else term for term in terms]
        frame.negated ^= noun.pronoun.startswith("nothing") or noun.determiner == "no"
        return terms

    def _follows_a_look(self) -> bool:
        """After "open the box" or "go to the hall", to take everything is to take all that is there."""
        last = self._discourse.last_clause.verb
        has_opened = self._lexicon.results.get(self._lexicon.verbs.get(last, "")) == OPEN
        has_come = general_sense(last) in ("go", "visit") and general_sense(self._verb) in ("take", "get")
        is_placed = bool(self._discourse.mentioned("room", "holder"))
        return is_placed and (has_opened or has_come or general_sense(last) == "search")

    def _without(self, term: Term, exceptions: list[Noun]) -> Term:
        if not isinstance(term, Things):
            raise UnreadableError(f'"{exceptions[0]}" is an exception to nothing')
        tests, is_a_pronoun = [], term in self._discourse.mentioned("thing", "holder")
        if any(it == IT for noun in exceptions for part in noun.qualifiers for it in part.nouns):
            self._discourse.mention("thing", term)  # "The key, but not the note next to it"
        for noun in exceptions:
            if noun.determiner == "some" and (noun.number or noun == Noun("some", ("one",))):  # "All but one"
                if noun.words != ("one",):
                    raise UnreadableError(f"it doesn't say which of the {noun} to leave out")
                kept = replace(term, quantity="some", count=noun.number or 1)
                self.beforehand.append(Fact(PLAYER, AT, kept))
                tests.append(Test(form.SAME_AS, kept, negated=True))
                continue
            if is_adjectives(noun) and not (
                noun.determiner and is_familiar(str(noun))
            ):  # "Any colour but purple"
                tests += [Test(IS, word, negated=True) for word in noun.words]
                continue
            is_one = noun.words[-1:] in (("one",), ("ones",)) and term.noun
            last = term.noun.rpartition(" ")[2]
            last = singular(last) if noun.words[-1:] == ("one",) else last
            named = noun._replace(words=(*noun.words[:-1], last)) if is_one else noun
            tests.append(Test(form.SAME_AS, self._discourse.term(named, "thing"), negated=True))
        return narrowed(term, tuple(tests)) if is_a_pronoun else replace(term, tests=(*term.tests, *tests))

    def _each(self, frame: Frame, fact: Callable[[Term], Form], role: Role = "thing") -> Form:
        forms = [self._once_made(term, fact) for term in self._things(frame, role)]
        return self._signed(frame, joined(AllOf, forms), fact)

    def _not_for_the_others(self, frame: Frame, fact: Callable[[Term], Fact]) -> list[Form]:
        """What "take the key, not the coin" and "take all but the coin" forbid."""
        named = (term for term in self._previous if isinstance(term, Things) and _excepts_anywhere(term))
        is_asked = frame.exceptions and not (self._negated or frame.negated)
        tests = (test for term in named for test in term.tests if is_asked)
        return [Never(fact(test.value)) for test in tests if test.relation == form.SAME_AS and test.negated]

    def _carry_no_more(self, frame: Frame, noun: str = "") -> None:
        if self._negated or frame.negated:
            raise UnreadableError('there is no telling what "not" denies')
        self._limited_loads.add(noun)

    def _nothing_else_carried(self) -> list[Fact]:
        """It is a stage of its own, since a key may be picked up on the way."""
        things = self._loads or self._objects
        others = Test(form.CARRIED), *(Test(form.SAME_AS, thing, negated=True) for thing in things)
        surplus = (Things(noun, "all", 0, others) for noun in sorted(self._limited_loads))
        return [replace(carrying(each), negated=True) for each in surplus]

    def _signed(self, frame: Frame, asked: Form, fact: Callable[[Term], Form] | None = None) -> Form:
        """`fact` says what is asked of an exception: "take no fruit but the apple" asks for the apple."""
        if not frame.negated:
            return asked
        if self._clause.verb not in _OF_STATES:
            wanted = [fact(self._discourse.term(it, self._role)) for it in frame.exceptions if fact]
            nevers = (Never(leaf) for leaf in leaves(asked) if isinstance(leaf, Fact))
            return AllOf((*wanted * (not self._negated), *nevers))
        return joined(AllOf, form.opposites(asked))

    def _once_made(self, term: Term, fact: Callable[[Term], Form]) -> Form:
        """ "A sliced carrot" is any carrot, once it has been sliced."""
        if self._negated or not (isinstance(term, Things) and term.quantity == "some"):
            return fact(term)
        if not (made := [test for test in term.tests if test.relation == IS and self._is_made(test)]):
            return fact(term)
        plain = replace(term, tests=tuple(test for test in term.tests if test not in made))
        self._objects[:] = [plain if each is term else each for each in self._objects]
        return joined(InOrder, [AllOf(tuple(Fact(plain, IS, test.value) for test in made)), fact(plain)])

    def _is_made(self, test: Test) -> bool:
        return not test.negated and (
            test.value in self._lexicon.instruments or test.value in self._lexicon.broader.values()
        )

    def _require_a_thing(self, noun: Noun) -> None:
        """Nothing is called "the shelf tidy", so a ban on touching it would always be obeyed."""
        *first, last = noun.words or ("",)
        trails = first and is_familiar(first[-1]) and is_adjective(last) and not is_familiar(str(noun))
        if trails and not self._discourse.is_known(str(noun)):
            raise UnreadableError(f'"{last}" is no state that is known here')

    def _place(self, phrases: list[Part], but: list[Term], role: Role = "holder") -> Term:
        place = self._discourse.term(phrases[0].noun, role, phrases[1:], but)
        self._discourse.mention("room" if is_of_kind(str(phrases[0].noun), "room") else role, place)
        return place


def is_about_a_state(clause: Clause) -> bool:
    """Whether its negation rules out a state, which may hold already, and not an act."""
    sense = general_sense(clause.verb)
    says_how = any(part.kind in ("state", "phrase") for part in clause.parts)
    is_being = sense in ("leave", "want", "stay") or clause.verb in ("", "be", "end up", "finish", "end")
    return clause.verb in ("keep", "keep hold of") or (says_how and is_being)


def _is_any_one(noun: Noun) -> bool:
    return (noun.determiner == "some" and noun.number < 2) or noun.pronoun in ("anything", "something")


def carrying(thing: Term) -> Fact:
    return Fact(PLAYER, CARRIES, thing)


def is_a_room(noun: Noun) -> bool:
    return noun.pronoun == "here" or bool(
        noun.words and (is_of_kind(str(noun), "room") or noun.words[0] == "room")
    )


def is_somewhere(noun: Noun) -> bool:
    return is_a_room(noun) or is_everywhere(noun) or is_a_place(str(noun))


def is_a_floor(phrase: Part) -> bool:
    return phrase.noun.words[-1:] in (("floor",), ("ground",))


def ends_there(frame: Frame) -> bool:
    return bool(frame.phrases) and frame.phrases[-1].noun.pronoun in ("there", "here")


def _excepts_anywhere(things: Things) -> bool:
    """ "All in the chest but the key" is not about the key that opens it."""
    is_of_a_place = any(isinstance(test.value, Things) and not test.negated for test in things.tests)
    return things.quantity == "the" or (things.quantity == "all" and not is_of_a_place)
