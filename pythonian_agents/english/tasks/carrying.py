"""What the verbs of taking, carrying and putting ask for."""

from __future__ import annotations

from dataclasses import replace

from memory.relations import AT, IN, IS, ON, PLAYER
from pythonian_agents.english.everyday import is_a_place, is_of_kind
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
    leaves,
)
from pythonian_agents.english.tasks.frames import DESTINATIONS, TOWARD, Frame
from pythonian_agents.english.tasks.going import Going
from pythonian_agents.english.tasks.noun_classes import OF_IT, is_everywhere, is_its_place, is_on_the_player
from pythonian_agents.english.tasks.objects import (
    IT,
    carrying,
    ends_there,
    is_a_floor,
    is_a_room,
    is_somewhere,
)
from pythonian_agents.english.tasks.references import Discourse, narrowed, origin_of
from pythonian_agents.english.tasks.syntax import Noun, Part
from pythonian_agents.english.tasks.words import expand, general_sense

_TAKING = "take", "get", "fetch", "bring", "remove", "move", "put"
_HOLDING = (
    *expand("hold [onto|on to], hang (onto|on to), keep [hold of], retain, carry, have"),
    *expand("(end up|come away|come back|return|report back) with"),
)
_WITHIN = frozenset(("in", "inside"))
_HEAPS = "load", "pile", "stack", "heap", "collection", "things", "stuff", "laundry", "washing"
_USUAL_PLACES = {
    "refrigerate": "fridge",
    "chill": "fridge",
    "freeze": "freezer",
    "shelve": "shelf",
    "reshelve": "shelf",
    "compost": "compost bin",
}


class Carrying(Going):
    def _to_take(self, frame: Frame) -> Form:
        is_sent_there = (
            frame.noun
            and frame.noun.pronoun in ("it", "them")
            and ends_there(frame)
            and not frame.phrases[1:]
        )
        if (
            frame.has(*TOWARD)
            or frame.ways
            or "back" in frame.particles
            or (is_sent_there and frame.phrases[0].word == "at")
        ):
            return self._to_carry(frame)
        stray = [
            *frame.particles & {"on"},
            *(str(part) for part in frame.phrases[-1:] if part.word == "with"),
        ]
        if stray:
            raise UnreadableError(f'"{stray[0]}" has no place there')
        if frame.noun and frame.noun.determiner == "another":
            frame.noun = frame.noun.qualified(Part("verb", "carried", negated=True))
        taking = self._taken(frame)
        if frame.is_for_the_caller:
            self._come_back()
        return joined(AllOf, [taking, *self._not_taken(frame)])

    def _taken(self, frame: Frame) -> Form:
        """What is taken out of a room is out only once the player is."""
        rooms = [part.noun for part in frame.phrases if part.word == "from"]
        taking = self._each(frame, carrying)
        if any(isinstance(term, Room) for term in self._previous) and not self._negated:
            raise UnreadableError(f'"{frame.noun}" is no thing that can be carried')
        if (
            "out of the room" not in frame.particles
            or not rooms
            or self._goes_on
            or self._negated
            or frame.is_for_the_caller
        ):
            return taking
        return joined(
            InOrder, [taking, Fact(PLAYER, AT, self._discourse.term(rooms[-1], "room"), negated=True)]
        )

    def _to_go(self, frame: Frame) -> Form:
        if self._verb == "stand" and frame.noun and frame.noun.pronoun != "me" and frame.has(*DESTINATIONS):
            return self._to_put(frame)
        is_an_errand = (
            self._verb in ("run", "walk", "rush", "sneak") and frame.noun and not is_somewhere(frame.noun)
        )
        return self._to_carry(frame) if is_an_errand and frame.has(*TOWARD) else super()._to_go(frame)

    def _not_taken(self, frame: Frame) -> list[Form]:
        """What "take the key, not the coin" forbids, and what "hold only the key" rules out."""
        is_of_the_load = self._verb in _HOLDING or (self._verb == "want" and self._clause.is_statement)
        if "only" in frame.particles and is_of_the_load:
            self._carry_no_more(frame)
        elif is_of_the_load and frame.noun and frame.noun.is_bounded:  # "Hold just one key"
            self._carry_no_more(frame, str(frame.noun))
        return self._not_for_the_others(frame, carrying)

    def _come_back(self) -> None:
        if not self._goes_on:
            self._go_back()

    def _go_back(self) -> None:
        self.afterwards += [back_to_the_caller(self._discourse)] * (not (self._negated or self.afterwards))

    def _to_get(self, frame: Frame) -> Form:
        if frame.noun is None:
            return self._to_go(frame)
        if frame.repeats_noun and frame.has("in", "on"):  # "Get it sliced and on the table"
            return self._to_put(frame)
        is_placing = frame.has(*TOWARD) or ("back" in frame.particles and frame.phrases)
        return self._to_carry(frame) if is_placing else self._to_take(frame)

    def _to_remove(self, frame: Frame) -> Form:
        is_emptying = self._verb == "unload" and is_a_place(str(frame.noun))
        return self._to_empty(frame) if is_emptying else self._to_take(frame)

    def _to_fetch(self, frame: Frame) -> Form:
        frame.is_for_the_caller = True
        return self._to_take(frame)

    def _to_bring(self, frame: Frame) -> Form:
        if frame.phrases[1:] and frame.phrases[-2].noun.pronoun == "me":  # "To me in the hall"
            self._discourse.callers_place = frame.phrases.pop().noun
        destination = frame.phrases[-1].noun.pronoun if frame.phrases else ""
        if destination in ("me", "here"):
            frame.phrases.pop()
            self._go_back()
        elif frame.has(*TOWARD) or frame.ways or destination == "there":
            return self._to_carry(frame)
        elif self._names_a_destination(frame):
            return self._to_put(frame)
        elif self._verb == "give" and not frame.is_for_the_caller:
            raise UnreadableError(f"it doesn't say whom to {self._verb} it to")
        elif "back" in frame.particles:
            self._go_back()
        frame.particles.discard("back")
        return self._to_fetch(frame)

    def _names_a_destination(self, frame: Frame) -> bool:
        """Unlike "bring me the key in the box", which says where it is now."""
        is_serving = self._verb.split()[0] in ("serve", "dish", "plate")
        is_placed = frame.has(*DESTINATIONS) and (is_serving or "back" in frame.particles)
        return not frame.is_for_the_caller and (
            is_placed or (frame.has("at") and is_a_room(frame.phrases[-1].noun))
        )

    def _to_carry(self, frame: Frame) -> Form:
        if frame.ways:
            ways, frame.ways = frame.ways, []
            return joined(InOrder, [self._each(frame, carrying), *map(Heading, ways)])
        if frame.phrases and frame.phrases[-1].noun.pronoun in ("me", "here") and self._verb != "move":
            return self._to_bring(frame)
        if not frame.has(*TOWARD) and "back" not in frame.particles and not ends_there(frame):
            return joined(AllOf, [self._each(frame, carrying), *self._not_taken(frame)])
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
            return self._taken(frame)
        if (
            frame.noun.pronoun in ("it", "them")
            and not (frame.phrases or frame.ways)
            and self._was_wanted_somewhere()
        ):
            return NOTHING
        return self._to_carry(frame) if frame.ways else self._to_put(frame)

    def _was_wanted_somewhere(self) -> bool:
        """After "it belongs on the table", "move it" asks for no more."""
        last = self._discourse.last_clause
        is_placed = any(part.kind == "phrase" and part.word in DESTINATIONS for part in last.parts)
        return last.verb == "want" and is_placed and Part("is") in last.parts and not self._clause.parts[1:]

    def _to_return(self, frame: Frame) -> Form:
        if frame.noun and self._verb == "replace" and frame.has("with"):
            return self._swap([frame])
        frame.particles.add("back")
        return self._to_go(frame) if frame.noun is None else self._to_put(frame)

    def _to_put(self, frame: Frame) -> Form:
        if "back" in frame.particles and frame.phrases and is_its_place(frame.phrases[-1].noun):
            self._discourse.waive(frame.phrases.pop())
        if frame.phrases[1:] and frame.phrases[-1].word == "with" and _is_the_rest(frame.phrases[-1].noun):
            self._discourse.waive(frame.phrases.pop())
        if frame.phrases[1:] and _is_what_lies_there(*frame.phrases[-2:]):
            self._discourse.waive(frame.phrases.pop(-2))
            frame.phrases[-1] = frame.phrases[-1]._replace(word=f"{frame.phrases[-1].word}to")
        phrases = _with_plain_destination(frame)
        splits = [at for at, part in enumerate(phrases) if part.word in TOWARD][-1:]
        splits = splits or [at for at, part in enumerate(phrases) if part.word in DESTINATIONS]
        is_returned = self._verb == "return" and not frame.has(*TOWARD, "at")
        if "at home" in frame.particles and not splits:
            raise UnreadableError(f'it doesn\'t say where "{frame.noun}" belongs')
        if "elsewhere" in frame.particles and not splits:
            return self._each(frame, _put_elsewhere)
        if "back" in frame.particles and (is_returned or not splits):
            return self._put_back(frame)
        if not splits:
            raise UnreadableError(
                f'"{phrases[-1]}" is no place to put a thing' if phrases else "it doesn't say where to"
            )
        if "back" in frame.particles and frame.noun == IT and not phrases[1:]:
            return self._put_back_what_came_from(frame)
        return self._put_at_one_of(frame, splits)

    def _put_back_what_came_from(self, frame: Frame) -> Form:
        """After "take the knife and slice the bread", what goes back on the table is what lay there."""
        earlier = list(dict.fromkeys(self._discourse.mentioned("thing")))[-2:]
        destination, putting = list(frame.phrases), self._put_at_one_of(frame, [0])
        if (
            not earlier[1:]
            or earlier[-1:] != self._objects
            or not isinstance(putting, Fact)
            or putting.negated
            or self._negated
        ):
            return putting
        other, last = (Fact(narrowed(it, (Test(PLACED, putting.object),)), form.EXISTS, "") for it in earlier)
        return If(last, putting, If(other, self._put(earlier[:1], [], destination), putting))

    def _put_back(self, frame: Frame) -> Form:
        """After "take the knife and slice the apple with it", "it" is the knife."""
        borrowed = [
            tool for tool in self._discourse.mentioned("tool") if tool in self._discourse.mentioned("thing")
        ]
        if frame.noun == IT and borrowed:
            self._discourse.mention("thing", borrowed[-1])
        if frame.noun and frame.noun.determiner == "some" and not (frame.noun.qualifiers or frame.phrases):
            raise UnreadableError(f'it doesn\'t say which "{frame.noun}" to put back')
        return self._each(frame, lambda thing: Fact(thing, PLACED, origin_of(thing)))

    def _put_at_one_of(self, frame: Frame, splits: list[int]) -> Form:
        """Each split is a phrase at which the description of the things may end and the destination begin."""
        phrases = frame.phrases
        # "From the shelf" describes the thing, wherever it stands.
        source = [] if phrases[-1].word != "from" else [phrases.pop()]
        things = self._things(frame, phrases=[*phrases[: splits[0]], *source])
        splits = [at for at in splits if at == splits[0] or _may_describe(phrases[at - 1])]
        readings = [self._put(things, phrases[splits[0] : at], phrases[at:]) for at in splits]
        asked = self._signed(
            frame, joined(Readings, readings), lambda thing: self._put([thing], [], phrases[splits[-1] :])
        )
        is_bounded = bool(frame.noun and frame.noun.is_bounded)
        is_a_state = general_sense(self._verb) in ("leave", "keep", "want")
        if not (is_a_state and (is_bounded or "only" in frame.particles)):
            return asked
        if not is_bounded and is_on_the_player(phrases[-1].noun):
            self._carry_no_more(frame)
            return asked
        if not isinstance(asked, Fact):
            raise UnreadableError('"only" has no place there')
        self._alone_there.append(
            (asked, things[0].noun if is_bounded and isinstance(things[0], Things) else "")
        )
        return asked

    def _nothing_else_there(self) -> list[Form]:
        """What "only" rules out is known once the whole list has been read."""
        others = tuple(Test(form.SAME_AS, thing, negated=True) for thing in self._objects)
        return [
            replace(it, subject=Things(noun, "all", 0, (Test(PLACED, it.object), *others)), negated=True)
            for it, noun in self._alone_there
        ]

    def _put(self, things: list[Term], described: list[Part], destination: list[Part]) -> Form:
        tests = self._discourse.place_tests(described)
        preposition, place = destination[0].word, self._place(destination, things)
        if place == PLAYER:
            return joined(AllOf, [carrying(narrowed(thing, tests)) for thing in things])
        is_any_floor = destination[0].noun.words in (("floor",), ("ground",)) and place == Room("now")
        if is_any_floor and not self._discourse.last_clause.verb:
            return joined(AllOf, [Fact(narrowed(thing, tests), IS, "dropped") for thing in things])
        has_just_placed = self._objects != things or general_sense(self._discourse.last_clause.verb) in (
            "put",
            "move",
        )
        is_with_the_last = destination[0].noun == IT and has_just_placed  # "And the fork beside it"
        if (
            preposition == "beside"
            and isinstance(place, Things)
            and not (is_with_the_last and is_a_place(place.noun))
        ):
            place = (
                Things("room", tests=(Test(form.HOLDS, place),)) if is_a_place(place.noun) else Origin(place)
            )
        relation = _relation_to(destination[0])
        is_an_order = general_sense(self._verb) not in ("want", "leave", "keep") and not self._negated
        elsewhere = (Test(PLACED, place, negated=True),) * (is_an_order and relation != AT)

        def placing(thing: Term) -> Fact:
            """To put an apple somewhere, one that lies there already won't do."""
            is_any_one = isinstance(thing, Things) and (thing.quantity, thing.count) == ("some", 1)
            is_new = is_any_one and thing not in self._discourse.mentioned("thing", "tool")
            return Fact(narrowed(thing, tests + elsewhere * is_new), relation, place)

        return joined(AllOf, [self._once_made(thing, placing) for thing in things])

    def _to_drop(self, frame: Frame) -> Form:
        if frame.is_for_the_caller:  # "Toss me the key"
            return self._to_fetch(frame)
        if (
            frame.has("at")
            and frame.phrases[0].noun.words
            and self._verb in ("throw", "toss", "chuck", "fling")
        ):
            raise UnreadableError(f"nothing can be thrown {frame.phrases[0]}")
        if [str(part) for part in frame.phrases] == ["at there"] and self._has_left_a_lid_down():
            self._discourse.waive(frame.phrases.pop())  # It is where the player stands.
        noun = frame.noun or IT
        is_general = (
            noun.pronoun in ("everything", "else", "anything", "something") or noun.determiner == "all"
        )
        if is_general and not (noun.qualifiers or frame.described or frame.phrases[1:] or frame.has("from")):
            frame.noun = noun.qualified(Part("verb", "carried"))
        if frame.has(*DESTINATIONS) or "back" in frame.particles:
            return self._to_put(frame)

        return self._each(
            frame, lambda it: Fact(it, IS, "dropped") if self._negated else Fact(it, AT, Room("now"))
        )

    def _has_left_a_lid_down(self) -> bool:
        return self._lexicon.verbs.get(self._discourse.last_clause.verb) in ("unlock", "lock", "close")

    def _to_discard(self, frame: Frame) -> Form:
        if frame.has(*DESTINATIONS[:5]):
            return self._to_put(frame)
        if self._verb.split()[0] in ("discard", "get") or (self._negated and self._verb not in _USUAL_PLACES):
            return self._to_drop(frame)
        place = Things(_USUAL_PLACES.get(self._verb, "trash can"))
        return self._each(frame, lambda thing: Fact(thing, PLACED, place))

    def _to_leave(self, frame: Frame) -> Form:
        noun = frame.noun
        if noun is None or is_a_room(noun) or is_everywhere(noun):
            return self._to_exit(frame)
        is_its_own = len(frame.phrases) == 1 and frame.phrases[0].noun.qualifiers == (OF_IT,)  # "In its box"
        if "back" in frame.particles:  # "Where you found it"
            return self._to_put(frame)
        if (
            noun == Noun(pronoun="everything")
            and frame.has(*DESTINATIONS)
            and not (self._negated or frame.exceptions or frame.phrases[1:] or frame.described)
        ):
            frame.noun = noun.qualified(Part("verb", "carried"))
        lies_there = self._is_all_that_lies_there(frame) or (
            (ends_there(frame) or is_its_own) and self._was_only_found(frame)
        )
        if (frame.has(*DESTINATIONS) or frame.has("with")) and not lies_there:
            return self._to_put(frame)
        self._discourse.waive(*frame.phrases * is_its_own)
        frame.phrases = [part for part in frame.phrases if not (part.noun.pronoun or is_its_own)]
        wanted = [carrying(self._discourse.term(noun, "thing")) for noun in frame.exceptions]
        self._require_a_thing(noun)
        things = self._things(frame)
        dropping = [If(carrying(thing), Fact(thing, AT, Room("now")), NOTHING) for thing in things]
        return AllOf((*wanted, *dropping, *(Never(carrying(thing)) for thing in things)))

    def _is_all_that_lies_there(self, frame: Frame) -> bool:
        """ "Leave everything else on the shelf" doesn't ask to bring the whole house there."""
        noun, follows_a_taking = frame.noun or IT, general_sense(self._discourse.last_clause.verb) in _TAKING
        is_the_rest = (noun.pronoun == "else" and follows_a_taking) or (
            noun.pronoun == "everything" and bool(frame.exceptions)
        )
        is_plain = not (noun.qualifiers or frame.described or frame.phrases[1:] or self._negated)
        return is_the_rest and is_plain and frame.has("in", "on")

    def _was_only_found(self, frame: Frame) -> bool:
        return bool(frame.noun and frame.noun.pronoun in ("it", "them")) and general_sense(
            self._discourse.last_clause.verb
        ) in ("find", "locate")

    def _to_keep(self, frame: Frame) -> Form:
        if frame.has("from") and frame.phrases[-1].word == "from":
            return self._kept_out(frame) if is_somewhere(frame.phrases[-1].noun) else self._to_want(frame)
        if frame.has(*DESTINATIONS) or frame.particles & _WITHIN:
            return self._to_put(frame)
        is_staying = frame.exceptions and Part("is") in self._clause.parts  # "All of it stays but the key"
        return self._to_avoid(frame) if is_staying else self._to_take(frame)

    def _kept_out(self, frame: Frame) -> Form:
        frame.phrases[-1] = frame.phrases[-1]._replace(word="at")
        there = self._put_at_one_of(frame, [len(frame.phrases) - 1])
        if self._negated or frame.negated:
            raise UnreadableError('there is no telling what "not" denies')
        return AllOf((*form.opposites(there), *(Never(it) for it in leaves(there) if isinstance(it, Fact))))

    def _to_want(self, frame: Frame) -> Form:
        noun = frame.noun
        if noun and noun.pronoun == "me" and not frame.is_for_the_caller:
            going = self._to_go(replace(frame, noun=None))
            return self._signed(frame, going)
        is_a_snack = self._verb == "have" and not frame.phrases and is_of_kind(str(noun), "food")
        if is_a_snack and (eaten := self._lexicon.results.get("eat")):
            return self._each(frame, lambda food: Fact(food, IS, eaten))
        if frame.particles & _WITHIN and not frame.phrases:
            return self._to_put(frame)
        is_placed = frame.phrases or "back" in frame.particles
        return self._wanted_where(frame) if is_placed else self._wanted(frame)

    def _wanted_where(self, frame: Frame) -> Form:
        first, last = (frame.phrases[at].word if frame.phrases else "" for at in (0, -1))
        if last == "from" and (not self._clause.verb or frame.described):  # "It must be out of the box"
            return self._taken(frame)
        is_placed = frame.has(*TOWARD) or (frame.has(*DESTINATIONS) and first != "from")
        is_placed |= first == last == "with" and not self._clause.verb  # "The fob goes with the key"
        return self._to_put(frame) if is_placed or "back" in frame.particles else self._wanted(frame)

    def _wanted(self, frame: Frame) -> Form:
        is_out = not frame.phrases and frame.particles & {"out", "off"}
        if frame.particles & {"on", "off"} and not is_out:
            raise UnreadableError(f'"{min(frame.particles)}" is no state that is known here')
        if any(part.kind == "is" for part in self._clause.parts) and not (self._clause.verb or is_out):
            raise UnreadableError(f'it doesn\'t say how or where "{frame.noun}" is to be')
        return joined(AllOf, [self._taken(frame), *self._not_taken(frame)])

    def _to_make(self, frame: Frame) -> Form:
        made = self._each(frame, lambda thing: NOTHING)
        if made == NOTHING:
            raise UnreadableError(f'there is no telling how to make "{frame.noun}"')
        return made

    def _to_empty(self, frame: Frame) -> Form:
        if frame.has("from") or str(frame.noun) in ("contents", "everything"):
            return self._to_take(frame)
        if frame.noun and is_a_floor(floor := Part("phrase", "from", (frame.noun,))):
            frame.noun, frame.phrases = Noun(pronoun="everything"), [floor, *frame.phrases]
            return self._to_take(frame)
        destination = frame.take(*TOWARD)
        if frame.has("of") and _is_all_that_it_holds(frame.phrases[-1].noun):
            self._discourse.waive(*frame.take("of"))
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
        if self._filled_place:
            return self._put(self._things(frame), [], self._filled_place)
        if self._verb in ("fill", "fill up", "cover") and not frame.phrases:
            raise UnreadableError(f"it doesn't say what to {self._verb} it with")
        return self._to_put(frame)

    def _swap(self, frames: list[Frame]) -> Form:
        first = frames[0]
        second = first.take("with", "for")
        others = [Frame(noun=second[0].noun, phrases=second[1:])] if second else frames[1:]
        pair = [term for frame in (first, *others) for term in self._things(frame)]
        # "The scissors" are one thing.
        pair = [
            replace(it, quantity="the")
            if isinstance(it, Things) and it.noun and it.count == 1 and it.quantity == "all"
            else it
            for it in pair
        ]
        if len(pair) != 2 or not all(isinstance(term, Things) and term.quantity != "all" for term in pair):
            raise UnreadableError("it takes two things to swap")
        self._discourse.mention("thing", *pair)
        return AllOf(tuple(Fact(one, PLACED, origin_of(other)) for one, other in (pair, pair[::-1])))


def _may_describe(phrase: Part) -> bool:
    """Nobody picks a thing out as "the key on something"."""
    return not (
        is_a_floor(phrase)
        or phrase.noun.determiner == "some"
        or phrase.noun.pronoun in ("something", "anything")
    )


def _put_elsewhere(thing: Term) -> Form:
    return Fact(thing, PLACED, Things("supporter", "some", tests=(Test(form.HOLDS, thing, negated=True),)))


def _with_plain_destination(frame: Frame) -> list[Part]:
    """Its phrases, with "with the keys", "to what is in the box", "inside" and the like spelt out."""
    phrases = frame.phrases
    if phrases and phrases[-1].word in ("to", "with") and phrases[-1].noun.pronoun == "everything":
        phrases[-1:] = [it for it in phrases[-1].noun.qualifiers if it.kind == "phrase"] or phrases[-1:]
    if phrases[1:] and phrases[0].word == "with" and phrases[1].word in ("in", "on"):
        phrases.append(phrases.pop(0))  # "With the key on the shelf" is on the shelf with it.
    if [part.word for part in phrases] == ["with"]:
        phrases[-1] = phrases[-1]._replace(word="beside")
    if not frame.has(*DESTINATIONS) and frame.particles & _WITHIN:
        phrases.append(Part("phrase", "in", (IT,)))
    if (
        phrases[1:]
        and phrases[-1].word in ("beside", "with")
        and phrases[-2].word in ("in", "on", "into", "onto")
        and not is_a_floor(phrases[-2])
    ):
        holding = Part("verb", "holds", phrases.pop().nouns)
        phrases[-1] = phrases[-1]._replace(nouns=(phrases[-1].noun.qualified(holding),))
    return phrases


def _relation_to(destination: Part) -> str:
    if is_a_floor(destination) or is_a_room(destination.noun):
        return AT
    if (
        destination.word in ("in", "into") and head(str(destination.noun)) in LOCKS
    ):  # A bowl may be a supporter.
        return IN
    return ON if destination.word in ("on", "onto") else PLACED


def back_to_the_caller(discourse: Discourse) -> Form:
    """There is no walking back once the game is won."""
    return AnyOf((Fact(PLAYER, AT, discourse.callers_room()), Win()))


def _is_the_rest(noun: Noun) -> bool:
    """Unlike "the other shoes", which says which rack."""
    return noun.pronoun == "else" or str(noun) in ("stuff", "things")


def _is_what_lies_there(heap: Part, place: Part) -> bool:
    """To add a thing "to the load in the washer" is to put it in the washer."""
    is_a_heap = str(heap.noun) in _HEAPS and heap.noun.determiner == "the" and not heap.noun.qualifiers
    return is_a_heap and heap.word in (*TOWARD, "with") and place.word in ("in", "on")


def _is_all_that_it_holds(noun: Noun) -> bool:
    return str(noun) in ("contents", "everything") and noun.qualifiers in ((), (OF_IT,))
