"""What each clause asks for, by the sense of its verb."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from memory.relations import AT, CARRIES, DIRECTIONS, IN, IS, ON, OPEN, PLAYER
from pythonian_agents.english.everyday import is_a_place, is_of_kind, singular
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.states import rivals
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import (
    NOTHING,
    PLACED,
    Act,
    AllOf,
    AnyOf,
    Explore,
    Fact,
    Form,
    Heading,
    If,
    InOrder,
    Never,
    Origin,
    Readings,
    Room,
    Term,
    Test,
    Things,
    UnreadableError,
    Win,
    joined,
    leaves,
)
from pythonian_agents.english.tasks.frames import DESTINATIONS, TOWARD, Frame, frames_of
from pythonian_agents.english.tasks.references import Discourse, Role, is_everywhere, narrowed
from pythonian_agents.english.tasks.syntax import Clause, Noun, Part
from pythonian_agents.english.tasks.words import expand, general_sense, verb_of

_MOST_TIMES = 100
_MOVING = "move", "carry", "bring", "return", "fetch", "take", "get", "remove"
_PLACING = "put", "drop", "leave", "keep", "want", "discard", *_MOVING[:4]
_IDLE_PARTICLES = {
    "up",
    "down",
    "out",
    "over",
    "around",
    "round",
    "along",
    "across",
    "off",
    "first",
    "away",
    "back",
}
_IT = Noun(pronoun="it")
_GO_BACK = AnyOf((Fact(PLAYER, AT, Room("start")), Win()))
"""There is no walking back once the game is won."""


class ClauseReader:
    def __init__(
        self, discourse: Discourse, clause: Clause, *, goes_on: bool = False, negated: bool = False
    ) -> None:
        """With `goes_on`, a later clause does something more with the same things."""
        self._discourse, self._lexicon, self._clause = discourse, discourse.lexicon, clause
        self._goes_on, self._negated = goes_on, negated
        self._objects: list[Term] = []
        self._previous: list[Term] = []
        self._role: Role = "thing"
        self._verb = clause.verb or "want"
        self._filled_place: list[Part] = []
        self.afterwards: list[Form] = []

    def read(self) -> Form:
        sense = self._lexicon.verbs.get(self._verb, "")
        frames = frames_of(
            self._clause.parts, self._discourse, is_placing=sense in _PLACING, is_moving=sense in _MOVING
        )
        if sense in ("swap",) and not self._commands(self._verb, frames[0]):
            return self._swap(frames)
        if len(frames) > 1 and all(
            frame.joint == "or" and frame.noun and not frame.repeats_noun for frame in frames[1:]
        ):
            return self._one_of(frames)
        joints = {frame.joint for frame in frames}
        changes_twice = any(frame.predicate and frame.repeats_noun for frame in frames)
        parts = [self._repeated(frame) for frame in frames]
        self._discourse.mention(self._role, *self._objects)
        if "or" in joints:
            return self._alternatives(frames, parts)
        is_ordered = joints & {"then", "after"} or sense in ("go", "visit") or changes_twice
        whole = joined(InOrder if is_ordered else AllOf, parts[::-1] if "after" in joints else parts)
        return joined(InOrder, [whole, *dict.fromkeys(self.afterwards)])

    def _alternatives(self, frames: list[Frame], parts: list[Form]) -> Form:
        if {frame.joint for frame in frames[1:]} != {"or"}:
            raise UnreadableError('it mixes "and" with "or"')
        return joined(AllOf if frames[0].negated else AnyOf, parts)

    def _one_of(self, frames: list[Frame]) -> Form:
        """ "The knife or the fork" is one thing, which a pronoun may go on with."""
        parts = [self._repeated(frame) for frame in frames]
        options = tuple(term for term in self._objects if isinstance(term, Things))
        self._discourse.mention(self._role, Things("", "some", options=options))
        return joined(InOrder, [self._alternatives(frames, parts), *dict.fromkeys(self.afterwards)])

    def _repeated(self, frame: Frame) -> Form:
        times, frame.times = frame.times, ""
        state = self._lexicon.results.get(self._lexicon.verbs.get(self._verb, ""), "")
        is_for_good = state in (
            *self._lexicon.broader,
            *self._lexicon.broader.values(),
            *self._lexicon.consuming,
        )
        if is_for_good and times not in ("", "1"):
            raise UnreadableError(f"a thing gets {state} only once")
        once = self._frame(
            self._verb,
            frame,
            afresh=times not in ("", "1") and not self._negated and state not in (OPEN, *rivals(OPEN)),
        )
        if not times.isdecimal() or times == "1":
            return once
        if not isinstance(once, Act | Heading) or int(times) > _MOST_TIMES:
            raise UnreadableError(f"that can't be done {times} times")
        return joined(InOrder, [once] * int(times))

    def _frame(self, verb: str, frame: Frame, *, afresh: bool = False) -> Form:
        is_a_search = general_sense(verb) in ("search", "look") or (
            verb == "check" and is_a_place(str(frame.noun or "it"))
        )
        if not is_a_search:
            self._drop_purpose(frame)
        for particle in sorted(frame.particles):
            if f"{verb} {particle}" in self._lexicon.verbs and not (
                particle == "down" and frame.has(*DESTINATIONS)
            ):
                verb, frame.particles = f"{verb} {particle}", frame.particles - {particle}
        sense = self._lexicon.verbs.get(verb, "")
        if frame.predicate:
            return self._predicated(sense, frame)
        asks_for_a_state = sense in self._lexicon.results and not afresh and frame.noun
        if not asks_for_a_state and (act := self._act(verb, frame)) is not None:
            return act
        if (dish := self._product(verb, frame)) is not None:
            return dish
        if sense in self._lexicon.results:
            return self._change(self._lexicon.results[sense], frame)
        method: Callable[[Frame], Form] | None = getattr(self, f"_to_{general_sense(verb)}", None)
        if method is None:
            raise UnreadableError(f'"{verb}" can\'t be used so in this game')
        stray = frame.particles - _IDLE_PARTICLES - {"in", "inside", "on", "behind"}
        if stray or (
            frame.ways
            and general_sense(verb) not in ("go", "move", "carry", "take", "bring", "exit", "leave")
        ):
            raise UnreadableError(f'"{[*stray, *frame.ways][0]}" has no place after "{verb}"')
        return method(frame)

    def _drop_purpose(self, frame: Frame) -> None:
        """ "For dinner" says why, "for an hour" how long, and "for the chest" which key."""
        for part in [part for part in frame.phrases if part.word == "for"]:
            if not is_a_place(str(part.noun)):
                if part.noun.count or singular(str(part.noun)) in (
                    "minute",
                    "hour",
                    "while",
                    "turn",
                    "move",
                    "second",
                ):
                    raise UnreadableError(f'"{part}" has no place there')
                frame.phrases.remove(part)

    # The things that a verb acts on.

    def _things(self, frame: Frame, role: Role = "thing", phrases: list[Part] | None = None) -> list[Term]:
        """A frame's noun, described by these phrases or else by all that it has left."""
        discourse, phrases = self._discourse, frame.phrases if phrases is None else phrases
        self._role = role
        if frame.repeats_noun and self._previous:
            return [narrowed(term, discourse.place_tests(phrases)) for term in self._previous]
        if frame.noun is None:
            raise UnreadableError(f"it doesn't say what to {self._verb}")
        terms = discourse.terms(frame.noun, role, [*frame.described, *phrases])
        if frame.exceptions:
            terms = [self._without(term, frame.exceptions) for term in terms]
        if frame.noun.pronoun.startswith("nothing") or frame.noun.determiner == "no":
            frame.negated = not frame.negated
        self._previous = terms
        self._objects += terms
        return terms

    def _without(self, term: Term, exceptions: list[Noun]) -> Term:
        if not isinstance(term, Things):
            raise UnreadableError(f'"{exceptions[0]}" is an exception to nothing')
        tests = []
        for noun in exceptions:
            is_one = noun.words[-1:] in (("one",), ("ones",)) and term.noun
            named = noun._replace(words=(*noun.words[:-1], term.noun.split()[-1])) if is_one else noun
            tests.append(Test(form.SAME_AS, self._discourse.term(named, "thing"), negated=True))
        is_a_pronoun = term in self._discourse.mentioned("thing", "holder")
        return narrowed(term, tuple(tests)) if is_a_pronoun else replace(term, tests=(*term.tests, *tests))

    def _each(self, frame: Frame, fact: Callable[[Term], Form], role: Role = "thing") -> Form:
        forms = [self._once_made(term, fact) for term in self._things(frame, role)]
        return self._signed(frame, joined(AllOf, forms))

    def _signed(self, frame: Frame, asked: Form) -> Form:
        if not frame.negated:
            return asked
        facts = [leaf for leaf in leaves(asked) if isinstance(leaf, Fact)]
        if self._clause.verb not in ("", "want", "leave", "keep"):
            return AllOf(tuple(map(Never, facts)))
        return joined(AllOf, [replace(fact, negated=not fact.negated) for fact in facts])

    def _once_made(self, term: Term, fact: Callable[[Term], Form]) -> Form:
        """ "A sliced carrot" is any carrot, once it has been sliced."""
        makes = isinstance(term, Things) and term.quantity == "some" and not self._negated
        made = (
            [t for t in term.tests if t.relation == IS and self._is_made(t)]
            if makes and isinstance(term, Things)
            else []
        )
        if not (made and isinstance(term, Things)):
            return fact(term)
        plain = replace(term, tests=tuple(test for test in term.tests if test not in made))
        self._objects[self._objects.index(term)] = plain
        return joined(InOrder, [AllOf(tuple(Fact(plain, IS, test.value) for test in made)), fact(plain)])

    def _is_made(self, test: Test) -> bool:
        return not test.negated and (
            test.value in self._lexicon.instruments or test.value in self._lexicon.broader.values()
        )

    def _place(self, phrases: list[Part], but: list[Term], role: Role = "holder") -> Term:
        place = self._discourse.term(phrases[0].noun, role, phrases[1:], but)
        self._discourse.mention("room" if is_of_kind(str(phrases[0].noun), "room") else role, place)
        return place

    # The domain's verbs.

    def _commands(self, verb: str, frame: Frame) -> list[str]:
        sense = self._lexicon.verbs.get(verb)
        return [command for command in self._lexicon.commands if verb_of(command) == sense]

    def _act(self, verb: str, frame: Frame) -> Form | None:
        """The command whose blanks and fixed words the clause fits."""
        for command in self._commands(verb, frame):
            rest = command.split()[len(verb_of(command).split()) :]
            if not rest and frame.noun is None and not frame.phrases:
                return Act(command)
            if rest and frame.noun and not any(word.startswith("?") for word in rest):
                if self._is_called(frame.noun, " ".join(rest)) and command not in self._lexicon.products:
                    self._discourse.place_tests(frame.phrases)
                    return Act(command)
                continue
            takes_a_thing = rest and frame.noun and rest[0].startswith("?")
            if takes_a_thing and (filled := self._filled(command, rest[1:], frame)) is not None:
                return filled
        return None

    def _filled(self, command: str, rest: list[str], frame: Frame) -> Form | None:
        links = [word for word in rest[:1] if rest[1:]]
        alike = {"in": ("in", "into"), "into": ("in", "into"), "on": ("on", "onto")}
        second = frame.take(*alike.get(links[0], links)) if links else []
        if (
            frame.has("with", *TOWARD)
            or frame.particles - _IDLE_PARTICLES
            or (links and not second and len(self._commands(self._verb, frame)) > 1)
        ):
            frame.phrases += second
            return None
        others = (self._place(second, [], "tool"),) if second else ()
        return self._each(frame, lambda thing: Act(command, (thing, *others)))

    def _is_called(self, noun: Noun, name: str) -> bool:
        names = (name, *expand(self._lexicon.synonyms.get(f"the {name}", "")))
        return any(f" {noun}".endswith(f" {each.removeprefix('the ')}") for each in names)

    def _product(self, verb: str, frame: Frame) -> Form | None:
        """To make the meal is to come to carry it."""
        sense = self._lexicon.verbs.get(verb)
        for command, product in self._lexicon.products.items():
            makers = verb_of(command), "make", *expand(self._lexicon.synonyms.get(command, ""))
            if frame.noun and self._is_called(frame.noun, product):
                is_made = sense in makers or verb in makers
                if is_made or (
                    sense in self._lexicon.results and str(frame.noun) not in ("recipe", "something")
                ):
                    frame.noun, frame.phrases = Noun("the", (product,)), [] if is_made else frame.phrases
                if is_made:
                    return self._each(frame, _carrying)
        return None

    def _change(self, state: str, frame: Frame) -> Form:
        if frame.has("for") and self._verb == "check":
            return self._to_search(frame)
        state, tool = self._with_what(state, frame)
        if stray := frame.particles - _IDLE_PARTICLES - {"behind"} or frame.ways:
            raise UnreadableError(f'"{min(stray)}" has no place there')
        role: Role = "holder" if OPEN in (state, *rivals(state)) or "locked" in rivals(state) else "thing"
        last = frame.phrases[-1] if frame.phrases else None
        if role == "holder" or not (last and last.word in ("in", "at") and _is_a_room(last.noun)):
            return self._each(frame, lambda thing: Fact(thing, IS, state, tool=tool), role)
        # "Eat the apple in the garden" says where it lies, or else where to eat it.
        frame.phrases.pop()
        room = self._place([last], [], "room")

        def in_the_room(thing: Term) -> Form:
            change = Fact(thing, IS, state, tool=tool)
            lying_there = replace(change, subject=narrowed(thing, (Test(IN, room),)))
            return AnyOf((lying_there, InOrder((_carrying(thing), Fact(PLAYER, AT, room), change))))

        return self._each(frame, in_the_room)

    def _with_what(self, state: str, frame: Frame) -> tuple[str, Things | None]:
        """The state, made exact by "into cubes" or "in the oven", and the tool that must be used."""
        lexicon = self._lexicon
        states = [each for each in lexicon.instruments if state in (each, lexicon.broader.get(each))]
        for part in [part for part in frame.phrases if states and part.word in ("into", "in")]:
            shape = lexicon.results.get(lexicon.verbs.get(singular(head(str(part.noun))), ""))
            if shape in states or singular(head(str(part.noun))) in ("piece", "bit", "chunk"):
                frame.phrases.remove(part)
                state = shape or state
        all_tools = {noun for nouns in lexicon.instruments.values() for noun in nouns}
        frame.phrases = [
            part._replace(word="with")
            if states and part.word != "from" and head(str(part.noun)) in all_tools
            else part
            for part in frame.phrases
        ]
        phrases = frame.take("with")
        tool = self._discourse.term(phrases[0].noun, "tool", phrases[1:]) if phrases else None
        if not isinstance(tool, Things):
            return state, None
        self._discourse.mention("tool", tool)
        if not states or not tool.noun:
            return state, tool
        fitting = [each for each in states if head(tool.noun) in lexicon.instruments[each]]
        if not fitting:
            raise UnreadableError(f"nothing gets {state} with a {tool.noun}")
        return fitting[0] if len(fitting) == 1 else state, tool if " " in tool.noun or tool.tests else None

    def _predicated(self, sense: str, frame: Frame) -> Form:
        """For "have it sliced", "it must be put in the box" and "leave it alone"."""
        predicate, frame.predicate = frame.predicate, None
        assert predicate
        if predicate.kind == "participle":
            negated, frame.negated = frame.negated, False
            asked = self._frame(predicate.word, frame)
            return forbidding(asked) if negated else asked
        if predicate.word == "alone":
            return AllOf(tuple(Never(Fact(PLAYER, form.TOUCHES, term)) for term in self._things(frame)))
        special = {"empty": self._to_empty, "held": self._to_take, "gone": self._to_remove}
        if predicate.word in special:
            return special[predicate.word](frame)
        is_a_change = (
            general_sense(self._verb) in ("want", "get", "leave", "keep", "make") or not self._clause.verb
        )
        changed = self._change(predicate.word, frame)
        if sense == "keep":
            undoing = (
                replace(leaf, negated=not leaf.negated) for leaf in leaves(changed) if isinstance(leaf, Fact)
            )
            return AllOf((changed, *map(Never, undoing)))
        if (
            is_a_change
            or self._lexicon.results.get(sense) == predicate.word
            or predicate.word in (OPEN, *rivals(OPEN))
        ):
            return changed
        rest = Frame(noun=frame.noun, repeats_noun=True)
        return joined(InOrder, [changed, self._frame(self._verb, rest)])

    # The verbs of every game.

    def _to_take(self, frame: Frame) -> Form:
        if frame.has(*TOWARD) or frame.ways or "back" in frame.particles:
            return self._to_carry(frame)
        if "on" in frame.particles:
            raise UnreadableError('"on" has no place there')
        if frame.has("with") and frame.phrases[-1].word == "with":
            raise UnreadableError(f'"{frame.phrases[-1]}" has no place there')
        taking = self._each(frame, _carrying)
        for term in self._previous:
            if isinstance(term, Things) and term.quantity == "the":
                unwanted = [
                    test.value for test in term.tests if test.relation == form.SAME_AS and test.negated
                ]
                taking = (
                    AllOf((taking, *(Never(_carrying(other)) for other in unwanted))) if unwanted else taking
                )
        if frame.is_for_the_caller:
            self._come_back()
        return taking

    def _come_back(self) -> None:
        if not (self._goes_on or self._negated):
            self.afterwards.append(_GO_BACK)

    def _to_get(self, frame: Frame) -> Form:
        if frame.noun is None:
            return self._to_go(frame)
        is_placing = frame.has(*TOWARD) or ("back" in frame.particles and frame.phrases)
        return self._to_carry(frame) if is_placing else self._to_take(frame)

    def _to_remove(self, frame: Frame) -> Form:
        return self._to_take(frame)

    def _to_fetch(self, frame: Frame) -> Form:
        frame.is_for_the_caller = True
        return self._to_take(frame)

    def _to_bring(self, frame: Frame) -> Form:
        destination = frame.phrases[-1].noun.pronoun if frame.phrases else ""
        if destination in ("me", "here"):
            frame.phrases.pop()
            self.afterwards += [_GO_BACK] * (not self._negated)
        elif frame.has(*TOWARD) or frame.ways or destination == "there":
            return self._to_carry(frame)
        elif self._verb in ("give", "hand", "pass") and not frame.is_for_the_caller:
            raise UnreadableError(f"it doesn't say whom to {self._verb} it to")
        elif "back" in frame.particles:
            self.afterwards += [_GO_BACK] * (not self._negated)
        frame.particles.discard("back")
        return self._to_fetch(frame)

    def _to_carry(self, frame: Frame) -> Form:
        if frame.ways:
            ways, frame.ways = frame.ways, []
            return joined(InOrder, [self._each(frame, _carrying), *map(Heading, ways)])
        if frame.phrases and frame.phrases[-1].noun.pronoun in ("me", "here") and self._verb != "move":
            return self._to_bring(frame)
        if not frame.has(*TOWARD) and "back" not in frame.particles and not _ends_there(frame):
            return self._each(frame, _carrying)
        if self._goes_on and frame.has("to"):
            destination = frame.take("to")
            taking = self._each(frame, _carrying)
            return joined(InOrder, [taking, Fact(PLAYER, AT, self._place(destination, self._previous))])
        return self._to_put(frame)

    def _to_move(self, frame: Frame) -> Form:
        if frame.noun is None:
            return self._to_go(frame)
        if self._negated and not frame.has(*TOWARD):
            return self._each(frame, _carrying)
        if frame.has("from") and not frame.has(*TOWARD) and frame.phrases[-1].word == "from":
            return self._each(frame, _carrying)
        return self._to_carry(frame) if frame.ways else self._to_put(frame)

    def _to_return(self, frame: Frame) -> Form:
        if frame.noun and self._verb == "replace" and frame.has("with"):
            return self._swap([frame])
        frame.particles.add("back")
        return self._to_go(frame) if frame.noun is None else self._to_put(frame)

    def _to_put(self, frame: Frame) -> Form:
        if frame.has("with") and frame.phrases[-1].word == "with" and len(frame.phrases) == 1:
            frame.phrases[-1] = frame.phrases[-1]._replace(word="beside")
        if not frame.has(*DESTINATIONS) and frame.particles & {"in", "inside"}:
            frame.phrases.append(Part("phrase", "in", (_IT,)))
        phrases = frame.phrases
        splits = [at for at, part in enumerate(phrases) if part.word in TOWARD][-1:]
        splits = splits or [at for at, part in enumerate(phrases) if part.word in DESTINATIONS]
        if not splits or (
            "back" in frame.particles and self._verb == "return" and not frame.has(*TOWARD, "at")
        ):
            if "back" in frame.particles:
                return self._each(frame, lambda thing: Fact(thing, PLACED, _origin(thing)))
            raise UnreadableError(
                f'"{phrases[-1]}" is no place to put a thing' if phrases else "it doesn't say where to"
            )
        # "From the shelf" describes the thing, wherever it stands.
        source = [] if phrases[-1].word != "from" else [phrases.pop()]
        things = self._things(frame, phrases=[*phrases[: splits[0]], *source])
        splits = [at for at in splits if at == splits[0] or not _is_a_floor(phrases[at - 1])]
        readings = [self._put(things, phrases[splits[0] : at], phrases[at:]) for at in splits]
        return self._signed(frame, joined(Readings, readings))

    def _put(self, things: list[Term], described: list[Part], destination: list[Part]) -> Form:
        tests = self._discourse.place_tests(described)
        preposition, place = destination[0].word, self._place(destination, things)
        if place == PLAYER:
            return joined(AllOf, [_carrying(narrowed(thing, tests)) for thing in things])
        if preposition == "beside" and isinstance(place, Things):
            if is_a_place(place.noun):
                preposition, place = "to", Things("room", tests=(Test(form.HOLDS, place),))
            else:
                preposition, place = "to", Origin(place)
        relation = {"in": IN, "into": IN, "on": ON, "onto": ON}.get(preposition, PLACED)
        relation = AT if _is_a_floor(destination[0]) else relation
        each = [
            self._once_made(thing, lambda it: Fact(narrowed(it, tests), relation, place)) for thing in things
        ]
        return joined(AllOf, each)

    def _to_drop(self, frame: Frame) -> Form:
        if (
            frame.has("at")
            and frame.phrases[0].noun.words
            and self._verb in ("throw", "toss", "chuck", "fling")
        ):
            raise UnreadableError(f"nothing can be thrown {frame.phrases[0]}")
        noun = frame.noun or _IT
        is_general = (
            noun.pronoun in ("everything", "else", "anything", "something") or noun.determiner == "all"
        )
        if is_general and not (noun.qualifiers or frame.phrases[1:] or frame.has("from")):
            frame.noun = noun._replace(qualifiers=(Part("verb", "carried"),))
        if frame.has(*DESTINATIONS) or "back" in frame.particles:
            return self._to_put(frame)
        return self._each(
            frame, lambda thing: Fact(thing, IS, "dropped") if self._negated else Fact(thing, AT, Room("now"))
        )

    def _to_discard(self, frame: Frame) -> Form:
        if frame.has(*DESTINATIONS[:4]):
            return self._to_put(frame)
        if self._verb.split()[0] in ("discard", "get") or self._negated:
            return self._to_drop(frame)
        return self._each(frame, lambda thing: Fact(thing, IN, Things("trash can")))

    def _to_leave(self, frame: Frame) -> Form:
        noun = frame.noun
        if noun is None or _is_a_room(noun) or is_everywhere(noun):
            return self._to_exit(frame)
        if frame.has(*DESTINATIONS) and not (_ends_there(frame) and self._was_only_found(frame)):
            return self._to_put(frame)
        frame.phrases = [part for part in frame.phrases if not part.noun.pronoun]
        things = self._things(frame)
        dropping = [If(_carrying(thing), Fact(thing, AT, Room("now")), NOTHING) for thing in things]
        return AllOf((*dropping, *(Never(_carrying(thing)) for thing in things)))

    def _was_only_found(self, frame: Frame) -> bool:
        return bool(frame.noun and frame.noun.pronoun in ("it", "them")) and general_sense(
            self._discourse.last_verb
        ) in ("find", "locate")

    def _to_exit(self, frame: Frame) -> Form:
        if frame.noun and is_everywhere(frame.noun):
            raise UnreadableError(f"there is no telling what is outside the {frame.noun}")
        if frame.ways or frame.has("through", "beside"):
            return self._to_go(replace(frame, noun=None))
        rooms = self._things(frame, "room") if frame.noun else [Room("now")]
        return joined(AllOf, [Fact(PLAYER, AT, room, negated=True) for room in rooms])

    def _to_keep(self, frame: Frame) -> Form:
        if frame.has("from") and frame.phrases[-1].word == "from":
            return self._to_want(frame)
        return self._to_put(frame) if frame.has(*DESTINATIONS) else self._each(frame, _carrying)

    def _to_want(self, frame: Frame) -> Form:
        noun = frame.noun
        if noun and noun.pronoun == "me" and not frame.is_for_the_caller:
            going = self._to_go(replace(frame, noun=None))
            return self._signed(frame, going)
        is_out = (
            frame.phrases and frame.phrases[-1].word == "from" and (not self._clause.verb or frame.described)
        )
        if is_out or (not frame.phrases and frame.particles & {"out", "off"}):
            return self._each(frame, _carrying)
        if frame.particles & {"on", "off"}:
            raise UnreadableError(f'"{min(frame.particles)}" is no state that is known here')
        if (frame.has(*DESTINATIONS) and frame.phrases[0].word != "from") or "back" in frame.particles:
            return self._to_put(frame)
        if frame.has("from") and frame.has(*TOWARD):
            return self._to_put(frame)
        if any(part.kind == "is" for part in self._clause.parts) and not self._clause.verb:
            raise UnreadableError(f'it doesn\'t say how or where "{noun}" is to be')
        return self._each(frame, _carrying)

    def _to_make(self, frame: Frame) -> Form:
        made = self._each(frame, lambda thing: NOTHING)
        if made == NOTHING:
            raise UnreadableError(f'there is no telling how to make "{frame.noun}"')
        return made

    def _to_find(self, frame: Frame) -> Form:
        return self._each(frame, lambda thing: Fact(PLAYER, form.FINDS, thing))

    def _to_locate(self, frame: Frame) -> Form:
        return self._each(frame, lambda thing: Fact(PLAYER, AT, thing))

    def _to_go(self, frame: Frame) -> Form:
        route = frame.take("through")
        if frame.has("from"):
            frame.take("from")
        load = frame.take("with")
        steps: list[Form] = [_carrying(self._place(load, [], "thing"))] if load else []
        ways = frame.ways or [way for way in ("up", "down") if way in frame.particles and not frame.phrases]
        if route and (
            way := next((word for word in route[0].noun.words[:-1] if word in DIRECTIONS[:8]), None)
        ):
            route, ways = [], [way]
        steps += [Fact(PLAYER, form.PASSES, self._place(route, [], "room"))] if route else []
        steps += map(Heading, ways)
        if frame.noun and not ways and frame.noun.pronoun != "me":
            if self._verb not in ("be", "go", "run", "walk", "head"):
                raise UnreadableError(f'"{frame.noun}" has no place after "{self._verb}"')
            self._discourse.require_a_noun(frame.noun)
            frame.phrases.insert(0, Part("phrase", "to", (frame.noun,)))
        if frame.phrases:
            if frame.phrases[0].word not in DESTINATIONS:
                raise UnreadableError(f'"{frame.phrases[0]}" is no place to go')
            steps.append(self._arrival(frame.phrases))
        elif "back" in frame.particles and not steps:
            steps.append(Fact(PLAYER, AT, Room("start" if self._discourse.last_verb else "previous")))
        elif not steps:
            ways = [way for way in ("in", "out") if {way, f"{way}side"} & frame.particles]
            if not ways and not self._goes_on:
                raise UnreadableError("it doesn't say where to go")
            steps += map(Heading, ways)
        return joined(InOrder, steps)

    def _arrival(self, phrases: list[Part]) -> Form:
        noun = phrases[0].noun
        if noun.pronoun == "me":
            return Fact(PLAYER, AT, Room("start"))
        place = self._place(phrases, [], "room" if _is_a_room(noun) or noun.pronoun else "holder")
        if (
            isinstance(place, Things)
            and place.quantity == "all"
            and singular(place.noun) in ("room", "cell")
            and not place.tests
        ):
            return Explore()
        if (
            phrases[0].word in ("into", "onto", "on")
            and isinstance(place, Things)
            and is_a_place(place.noun)
            and not _is_a_room(noun)
        ):
            raise UnreadableError(f"the player can't get {phrases[0]}")
        return Fact(PLAYER, AT, place)

    def _to_visit(self, frame: Frame) -> Form:
        if frame.noun is None:
            return self._to_go(frame)
        arrival = self._arrival(
            [Part("phrase", "into" if self._verb == "enter" else "to", (frame.noun,)), *frame.phrases]
        )
        if frame.exceptions and isinstance(arrival, Explore):
            return AllOf(
                (
                    arrival,
                    *(Never(Fact(PLAYER, AT, self._discourse.term(it, "room"))) for it in frame.exceptions),
                )
            )
        return arrival

    def _to_stay(self, frame: Frame) -> Form:
        if frame.noun:
            raise UnreadableError(f'"{frame.noun}" has no place after "{self._verb}"')
        if not frame.phrases or frame.phrases[0].noun.pronoun == "there":
            return NOTHING
        room = self._place(frame.phrases, [], "room")
        return AllOf((Fact(PLAYER, AT, room), Never(Fact(PLAYER, AT, room, negated=True))))

    def _to_empty(self, frame: Frame) -> Form:
        if frame.has("from"):
            return self._to_take(frame)
        destination = frame.take(*TOWARD)
        if frame.has("of"):
            frame.noun, frame.phrases = (
                frame.take("of")[0].noun,
                [Part("phrase", "from", (frame.noun or _IT,))],
            )
            return self._to_take(frame)
        exceptions, frame.exceptions = frame.exceptions, []
        holders = self._things(frame, "holder")
        self._objects = [term for term in self._objects if term not in holders]
        self._discourse.mention("holder", *holders)
        forms: list[Form] = []
        for holder in holders:
            where = Test(form.CARRIED) if holder == PLAYER else Test(PLACED, holder)
            contents = self._without(Things("", "all", 0, (where,)), exceptions)
            self._objects.append(contents)
            if destination:
                forms.append(self._put([contents], [], destination))
            else:
                forms.append(Fact(contents, AT, Room("now")) if holder == PLAYER else _carrying(contents))
        self._role = "thing"
        return joined(AllOf, forms)

    def _to_fill(self, frame: Frame) -> Form:
        load = frame.take("with")
        if load and frame.noun:
            holder = [
                Part("phrase", "to", (frame.noun,)),
                *[part for part in frame.phrases if part.word != "from"],
            ]
            self._filled_place = holder
            source = [part for part in frame.phrases if part.word == "from"]
            things = self._things(
                Frame(noun=load[0].noun, exceptions=frame.exceptions), phrases=load[1:] + source
            )
            return self._put(things, [], holder)
        if frame.joint and self._objects:
            return self._put(self._things(frame), [], self._filled_place)
        return self._to_put(frame)

    def _swap(self, frames: list[Frame]) -> Form:
        first = frames[0]
        second = first.take("with", "for")
        others = [Frame(noun=second[0].noun, phrases=second[1:])] if second else frames[1:]
        pair = [term for frame in (first, *others) for term in self._things(frame)]
        if len(pair) != 2 or not all(isinstance(term, Things) and term.quantity != "all" for term in pair):
            raise UnreadableError("it takes two things to swap")
        self._discourse.mention("thing", *pair)
        return AllOf(tuple(Fact(one, PLACED, _origin(other)) for one, other in (pair, pair[::-1])))

    def _to_use(self, frame: Frame) -> Form:
        target = frame.take("on", "in")
        if (
            not target
            or not frame.noun
            or not is_of_kind(str(frame.noun), "key")
            or "unlock" not in self._lexicon.results
        ):
            if self._negated:
                frame.phrases += target
                return self._each(frame, lambda thing: Fact(PLAYER, form.TOUCHES, thing))
            raise UnreadableError(f'it doesn\'t say what to use "{frame.noun}" for')
        tool = Part("phrase", "with", (frame.noun,))
        return self._frame("unlock", Frame(noun=target[0].noun, phrases=[*target[1:], tool, *frame.phrases]))

    def _to_search(self, frame: Frame) -> Form:
        sought = frame.take("for")
        if frame.noun is None and frame.phrases:
            frame.noun = frame.phrases.pop(0).noun
        if sought:
            where = [Part("phrase", "from", (frame.noun,)), *frame.phrases] if frame.noun else []
            return self._to_find(Frame(noun=sought[0].noun, phrases=where + sought[1:]))
        if frame.noun is None or is_everywhere(frame.noun) or str(frame.noun) == "everywhere":
            return Explore(in_containers=True)
        return self._each(frame, lambda place: Fact(PLAYER, form.SEES_INTO, place), "holder")

    def _to_look(self, frame: Frame) -> Form:
        if frame.particles & {"in", "inside"}:
            return self._to_search(Frame(noun=_IT))
        return self._to_explore(frame) if frame.noun or frame.phrases else Act("look")

    def _to_inventory(self, frame: Frame) -> Form:
        return Act("inventory")

    def _to_explore(self, frame: Frame) -> Form:
        if frame.noun is None and frame.phrases:
            frame.noun = frame.phrases.pop(0).noun
        if frame.noun is None or (
            (is_everywhere(frame.noun) or str(frame.noun) == "everything") and not frame.exceptions
        ):
            return Explore()
        return self._to_visit(frame)

    def _to_touch(self, frame: Frame) -> Form:
        if not self._negated:
            raise UnreadableError(f'"{self._verb}" is no verb of this game')
        return self._each(frame, lambda thing: Fact(PLAYER, form.TOUCHES, thing))

    def _to_avoid(self, frame: Frame) -> Form:
        return AllOf(tuple(Never(Fact(PLAYER, form.TOUCHES, term)) for term in self._things(frame)))

    def _to_win(self, frame: Frame) -> Form:
        if frame.phrases or str(frame.noun or "game") not in (
            "game",
            "quest",
            "objective",
            "task",
            "it",
            "puzzle",
        ):
            raise UnreadableError(f'only the game can be won, and not "{frame.noun}"')
        return Win()


def forbidding(asked: Form) -> Form:
    return AllOf(tuple(Never(leaf) for leaf in leaves(asked) if isinstance(leaf, Fact | Act | Heading)))


def _carrying(thing: Term) -> Fact:
    return Fact(PLAYER, CARRIES, thing)


def _origin(thing: Term) -> Origin:
    if not isinstance(thing, Things):
        raise UnreadableError("only a thing can be put back")
    return Origin(thing)


def _is_a_room(noun: Noun) -> bool:
    return noun.pronoun == "here" or bool(
        noun.words and (is_of_kind(str(noun), "room") or noun.words[0] == "room")
    )


def _is_a_floor(phrase: Part) -> bool:
    return phrase.noun.words[-1:] in (("floor",), ("ground",))


def _ends_there(frame: Frame) -> bool:
    return bool(frame.phrases) and frame.phrases[-1].noun.pronoun in ("there", "here")
