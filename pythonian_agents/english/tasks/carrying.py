"""What the verbs of taking, carrying and putting ask for."""

from __future__ import annotations

from dataclasses import replace

from memory.relations import AT, IN, IS, ON, PLAYER
from pythonian_agents.english.everyday import is_a_place
from pythonian_agents.english.kinds import LOCKS
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import (
    NOTHING,
    PLACED,
    AllOf,
    AnyOf,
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
)
from pythonian_agents.english.tasks.frames import DESTINATIONS, TOWARD, Frame
from pythonian_agents.english.tasks.going import Going
from pythonian_agents.english.tasks.objects import (
    IT,
    carrying,
    ends_there,
    is_a_floor,
    is_a_room,
    origin_of,
)
from pythonian_agents.english.tasks.references import is_everywhere, narrowed
from pythonian_agents.english.tasks.syntax import Part
from pythonian_agents.english.tasks.words import general_sense

_GO_BACK = AnyOf((Fact(PLAYER, AT, Room("start")), Win()))
"""There is no walking back once the game is won."""


class Carrying(Going):
    def _to_take(self, frame: Frame) -> Form:
        if frame.has(*TOWARD) or frame.ways or "back" in frame.particles:
            return self._to_carry(frame)
        if "on" in frame.particles:
            raise UnreadableError('"on" has no place there')
        if frame.has("with") and frame.phrases[-1].word == "with":
            raise UnreadableError(f'"{frame.phrases[-1]}" has no place there')
        if frame.noun and frame.noun.determiner == "another":
            not_in_hand = Part("verb", "carried", negated=True)
            frame.noun = frame.noun._replace(qualifiers=(*frame.noun.qualifiers, not_in_hand))
        taking = self._each(frame, carrying)
        for term in self._previous:
            if isinstance(term, Things) and term.quantity == "the" and frame.exceptions:
                unwanted = [
                    test.value for test in term.tests if test.relation == form.SAME_AS and test.negated
                ]
                taking = (
                    AllOf((taking, *(Never(carrying(other)) for other in unwanted))) if unwanted else taking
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
        elif self._verb == "give" and not frame.is_for_the_caller:
            raise UnreadableError(f"it doesn't say whom to {self._verb} it to")
        elif "back" in frame.particles:
            self.afterwards += [_GO_BACK] * (not self._negated)
        frame.particles.discard("back")
        return self._to_fetch(frame)

    def _to_carry(self, frame: Frame) -> Form:
        if frame.ways:
            ways, frame.ways = frame.ways, []
            return joined(InOrder, [self._each(frame, carrying), *map(Heading, ways)])
        if frame.phrases and frame.phrases[-1].noun.pronoun in ("me", "here") and self._verb != "move":
            return self._to_bring(frame)
        if not frame.has(*TOWARD) and "back" not in frame.particles and not ends_there(frame):
            return self._each(frame, carrying)
        if (self._goes_on or "with you" in frame.particles) and frame.has("to"):
            destination = frame.take("to")
            taking = self._each(frame, carrying)
            return joined(InOrder, [taking, Fact(PLAYER, AT, self._place(destination, self._previous))])
        return self._to_put(frame)

    def _to_move(self, frame: Frame) -> Form:
        if frame.noun is None:
            return self._to_go(frame)
        if self._negated and not frame.has(*TOWARD):
            return self._each(frame, carrying)
        if frame.has("from") and not frame.has(*TOWARD) and frame.phrases[-1].word == "from":
            return self._each(frame, carrying)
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
            frame.phrases.append(Part("phrase", "in", (IT,)))
        phrases = frame.phrases
        if phrases[1:] and phrases[-1].word == "beside" and phrases[-2].word in ("in", "on", "into", "onto"):
            # "On the shelf next to the vase" is the shelf that has the vase.
            holding, place = Part("verb", "holds", phrases.pop().nouns), phrases[-1].noun
            phrases[-1] = phrases[-1]._replace(
                nouns=(place._replace(qualifiers=(*place.qualifiers, holding)),)
            )
        splits = [at for at, part in enumerate(phrases) if part.word in TOWARD][-1:]
        splits = splits or [at for at, part in enumerate(phrases) if part.word in DESTINATIONS]
        if not splits or (
            "back" in frame.particles and self._verb == "return" and not frame.has(*TOWARD, "at")
        ):
            if "back" in frame.particles:
                return self._each(frame, lambda thing: Fact(thing, PLACED, origin_of(thing)))
            raise UnreadableError(
                f'"{phrases[-1]}" is no place to put a thing' if phrases else "it doesn't say where to"
            )
        # "From the shelf" describes the thing, wherever it stands.
        source = [] if phrases[-1].word != "from" else [phrases.pop()]
        things = self._things(frame, phrases=[*phrases[: splits[0]], *source])
        splits = [at for at in splits if at == splits[0] or not is_a_floor(phrases[at - 1])]
        readings = [self._put(things, phrases[splits[0] : at], phrases[at:]) for at in splits]
        asked = self._signed(frame, joined(Readings, readings))
        if "only" not in frame.particles or general_sense(self._verb) not in ("leave", "keep", "want"):
            return asked
        if not isinstance(asked, Fact) or self._objects != things:
            raise UnreadableError('"only" has no place there')
        others = Test(PLACED, asked.object), Test(form.SAME_AS, asked.subject, negated=True)
        return AllOf((asked, replace(asked, subject=Things("", "all", 0, others), negated=True)))

    def _put(self, things: list[Term], described: list[Part], destination: list[Part]) -> Form:
        tests = self._discourse.place_tests(described)
        preposition, place = destination[0].word, self._place(destination, things)
        if place == PLAYER:
            return joined(AllOf, [carrying(narrowed(thing, tests)) for thing in things])
        if preposition == "beside" and isinstance(place, Things):
            if is_a_place(place.noun):
                preposition, place = "to", Things("room", tests=(Test(form.HOLDS, place),))
            else:
                preposition, place = "to", Origin(place)
        relation = {"in": IN, "into": IN, "on": ON, "onto": ON}.get(preposition, PLACED)
        if is_a_floor(destination[0]) or is_a_room(destination[0].noun):
            relation = AT
        elif relation == IN and head(str(destination[0].noun)) not in LOCKS:  # A bowl may be a supporter.
            relation = PLACED
        is_an_order = general_sense(self._verb) not in ("want", "leave", "keep") and not self._negated
        elsewhere = (Test(PLACED, place, negated=True),) * (is_an_order and relation != AT)

        def placing(thing: Term) -> Fact:
            """To put an apple somewhere, one that lies there already won't do."""
            is_any_one = isinstance(thing, Things) and (thing.quantity, thing.count) == ("some", 1)
            is_new = is_any_one and thing not in self._discourse.mentioned("thing", "tool")
            return Fact(narrowed(thing, tests + elsewhere * is_new), relation, place)

        return joined(AllOf, [self._once_made(thing, placing) for thing in things])

    def _to_drop(self, frame: Frame) -> Form:
        if (
            frame.has("at")
            and frame.phrases[0].noun.words
            and self._verb in ("throw", "toss", "chuck", "fling")
        ):
            raise UnreadableError(f"nothing can be thrown {frame.phrases[0]}")
        noun = frame.noun or IT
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
        if noun is None or is_a_room(noun) or is_everywhere(noun):
            return self._to_exit(frame)
        if frame.has(*DESTINATIONS) and not (ends_there(frame) and self._was_only_found(frame)):
            return self._to_put(frame)
        frame.phrases = [part for part in frame.phrases if not part.noun.pronoun]
        things = self._things(frame)
        dropping = [If(carrying(thing), Fact(thing, AT, Room("now")), NOTHING) for thing in things]
        return AllOf((*dropping, *(Never(carrying(thing)) for thing in things)))

    def _was_only_found(self, frame: Frame) -> bool:
        return bool(frame.noun and frame.noun.pronoun in ("it", "them")) and general_sense(
            self._discourse.last_clause.verb
        ) in ("find", "locate")

    def _to_keep(self, frame: Frame) -> Form:
        if frame.has("from") and frame.phrases[-1].word == "from":
            return self._to_want(frame)
        return self._to_put(frame) if frame.has(*DESTINATIONS) else self._each(frame, carrying)

    def _to_want(self, frame: Frame) -> Form:
        noun = frame.noun
        if noun and noun.pronoun == "me" and not frame.is_for_the_caller:
            going = self._to_go(replace(frame, noun=None))
            return self._signed(frame, going)
        is_out = (
            frame.phrases and frame.phrases[-1].word == "from" and (not self._clause.verb or frame.described)
        )
        if is_out or (not frame.phrases and frame.particles & {"out", "off"}):
            return self._each(frame, carrying)
        if frame.particles & {"on", "off"}:
            raise UnreadableError(f'"{min(frame.particles)}" is no state that is known here')
        if (frame.has(*DESTINATIONS) and frame.phrases[0].word != "from") or "back" in frame.particles:
            return self._to_put(frame)
        if frame.has("from") and frame.has(*TOWARD):
            return self._to_put(frame)
        if any(part.kind == "is" for part in self._clause.parts) and not self._clause.verb:
            raise UnreadableError(f'it doesn\'t say how or where "{noun}" is to be')
        return self._each(frame, carrying)

    def _to_make(self, frame: Frame) -> Form:
        made = self._each(frame, lambda thing: NOTHING)
        if made == NOTHING:
            raise UnreadableError(f'there is no telling how to make "{frame.noun}"')
        return made

    def _to_empty(self, frame: Frame) -> Form:
        if frame.has("from") or str(frame.noun) in ("contents", "everything"):
            return self._to_take(frame)
        destination = frame.take(*TOWARD)
        if frame.has("of"):
            frame.noun, frame.phrases = (
                frame.take("of")[0].noun,
                [Part("phrase", "from", (frame.noun or IT,))],
            )
            return self._to_take(frame)
        exceptions, frame.exceptions = frame.exceptions, []
        holders = self._things(frame, "holder")
        self._objects[:] = [term for term in self._objects if term not in holders]
        self._discourse.mention("holder", *holders)
        forms: list[Form] = []
        for holder in holders:
            where = Test(form.CARRIED) if holder == PLAYER else Test(PLACED, holder)
            contents = self._without(Things("", "all", 0, (where,)), exceptions)
            self._objects.append(contents)
            if destination:
                forms.append(self._put([contents], [], destination))
            else:
                forms.append(Fact(contents, AT, Room("now")) if holder == PLAYER else carrying(contents))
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
        return AllOf(tuple(Fact(one, PLACED, origin_of(other)) for one, other in (pair, pair[::-1])))
