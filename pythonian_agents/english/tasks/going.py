"""What the verbs of going, looking and searching ask for."""

from __future__ import annotations

from dataclasses import replace

from memory.relations import AT, DIRECTIONS, HAS_EXIT, PLAYER
from pythonian_agents.english.everyday import is_a_place, is_of_kind, singular
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.attachment import is_many
from pythonian_agents.english.tasks.form import (
    NOTHING,
    Act,
    AllOf,
    Explore,
    Fact,
    Form,
    Heading,
    InOrder,
    Never,
    Room,
    Test,
    Things,
    UnreadableError,
    Win,
    joined,
)
from pythonian_agents.english.tasks.frames import DESTINATIONS, Frame
from pythonian_agents.english.tasks.noun_classes import (
    is_a_former_place,
    is_everywhere,
    is_in_a_room,
    is_on_the_player,
)
from pythonian_agents.english.tasks.objects import IT, Objects, carrying, is_a_room
from pythonian_agents.english.tasks.syntax import Noun, Part
from pythonian_agents.english.traits import traits


class Going(Objects):
    def _to_find(self, frame: Frame) -> Form:
        return self._each(frame, lambda thing: Fact(PLAYER, form.FINDS, thing))

    def _to_locate(self, frame: Frame) -> Form:
        if frame.noun is None and frame.has("beside"):  # "Find out where it is"
            frame.noun = frame.take("beside")[0].noun
        if frame.noun and is_a_room(frame.noun):
            return self._to_visit(frame)
        return self._each(frame, lambda thing: Fact(PLAYER, AT, thing))

    def _to_go(self, frame: Frame) -> Form:
        self._discourse.waive(*frame.take("from"))
        steps = self._load(frame)
        is_a_return = "back" in frame.particles and not frame.ways
        if is_a_return or frame.has("to"):  # "By the hall" is by way of it.
            frame.phrases = [
                part._replace(word="through")
                if part.word == "beside" and is_a_room(part.noun) and str(frame.phrases[0].noun) != "room"
                else part
                for part in frame.phrases
            ]
        steps += (route := self._route(frame))
        if is_a_return and route and not frame.phrases:
            steps += self._away(frame)
        if self._verb == "finish" and str(frame.noun) in ("game", "quest"):
            return self._to_win(frame)
        if frame.noun and not frame.ways and frame.noun.pronoun != "me":
            if self._verb not in ("be", "go", "run", "walk", "head"):
                raise UnreadableError(f'"{frame.noun}" has no place after "{self._verb}"')
            self._discourse.require_a_noun(frame.noun)
            frame.phrases.insert(0, Part("phrase", "to", (frame.noun,)))
        if frame.phrases and frame.phrases[0].word not in DESTINATIONS:
            raise UnreadableError(f'"{frame.phrases[0]}" is no place to go')
        return joined(
            InOrder,
            [*steps, self._excepting(self._arrival(frame.phrases), frame)]
            if frame.phrases
            else steps or self._away(frame),
        )

    def _load(self, frame: Frame) -> list[Form]:
        """What "with the key" asks of a walk."""
        load = frame.take("with")
        in_hand = [part for part in load[1:] if is_on_the_player(part.noun)]
        self._discourse.waive(*in_hand)
        if not load:
            return []
        self._loads.append(self._place([part for part in load if part not in in_hand], [], "thing"))
        if "only" in frame.particles:
            self._carry_no_more(frame)
        return [carrying(self._loads[-1])]

    def _route(self, frame: Frame) -> list[Form]:
        through = frame.take("through")
        if ways := [word for part in through[:1] for word in part.noun.words[:-1] if word in DIRECTIONS[:8]]:
            self._discourse.waive(through[0])  # "The north door" is the way north.
            return [Heading(ways[0])]
        ways = frame.ways or [way for way in ("up", "down") if way in frame.particles and not frame.phrases]
        if "to the end" in frame.particles and ways[:1] == ways != [] and not frame.phrases:
            last_room = Things("room", "some", tests=(Test(HAS_EXIT, ways[0], negated=True),))
            return [AllOf((Fact(PLAYER, AT, last_room), *only_toward(ways)))]
        passing: list[Form] = []
        while through:
            passing.append(Fact(PLAYER, form.PASSES, self._place(through, [], "room")))
            through = frame.take("through")
        return [*passing, *map(Heading, ways)]

    def _away(self, frame: Frame) -> list[Form]:
        """With no place named."""
        if "back" in frame.particles:
            is_a_return = self._discourse.last_clause.verb or self._verb == "come"
            return [Fact(PLAYER, AT, Room("start" if is_a_return else "previous"))]
        if "elsewhere" in frame.particles or (self._negated and not frame.particles):
            return [Fact(PLAYER, AT, Room("now"), negated=True)]
        ways = [way for way in ("in", "out") if {way, f"{way}side"} & frame.particles]
        if ways == ["out"] and self._discourse.last_clause.verb:  # Of wherever the task has led
            return [Fact(PLAYER, AT, Room("now"), negated=True)]
        if ways == ["in"] and (rooms := self._discourse.mentioned("room")):
            return [Fact(PLAYER, AT, rooms[-1])]
        if not ways and not self._goes_on:
            raise UnreadableError("it doesn't say where to go")
        return [*map(Heading, ways)]

    def _arrival(self, phrases: list[Part]) -> Form:
        noun = phrases[0].noun
        if is_a_former_place(noun) and not phrases[1:]:
            self._discourse.waived.add(str(noun))
            origin = self._discourse.term(noun, "holder")
            return Fact(PLAYER, AT, Things("room", tests=(Test(form.HOLDS, origin),)))
        if noun.pronoun == "me":
            return Fact(PLAYER, AT, self._discourse.callers_room())
        if noun in (Noun("some", ("room",)), Noun("the", ("room",))) and not phrases[1:]:
            raise UnreadableError('it doesn\'t say which "room"')
        place = self._place(phrases, [], "room" if is_a_room(noun) or noun.pronoun else "holder")
        if isinstance(place, Things) and is_a_room(noun) and (place.quantity == "all" or place.count > 1):
            if place.quantity != "all":
                raise UnreadableError(f'it doesn\'t say which "{noun}"')
            is_every_room = singular(place.noun) in ("room", "cell")
            return Explore() if is_every_room and not place.tests else Fact(PLAYER, form.PASSES, place)
        if phrases[0].word in ("in", "into") and not is_a_room(noun) and _has_an_inside(noun):
            if "enter ?thing" not in self._lexicon.commands:
                raise UnreadableError(f"the player can't get {phrases[0]}")
            return Act("enter ?thing", (place,))
        if (
            phrases[0].word in ("into", "onto", "on")
            and isinstance(place, Things)
            and is_a_place(place.noun)
            and not is_a_room(noun)
        ):
            raise UnreadableError(f"the player can't get {phrases[0]}")
        return Fact(PLAYER, AT, place)

    def _to_visit(self, frame: Frame) -> Form:
        if frame.noun is None:
            return self._to_go(frame)
        arrival = self._arrival(
            [Part("phrase", "into" if self._verb == "enter" else "to", (frame.noun,)), *frame.phrases]
        )
        return self._excepting(arrival, frame)

    def _excepting(self, arrival: Form, frame: Frame) -> Form:
        if isinstance(arrival, Fact) and arrival.relation == AT:  # "To the pantry, not the kitchen"
            self._discourse.waive(*(part for part in self._clause.parts if part.kind == "except"))
        if frame.exceptions and isinstance(arrival, Explore):
            return AllOf(
                (
                    arrival,
                    *(Never(Fact(PLAYER, AT, self._discourse.term(it, "room"))) for it in frame.exceptions),
                )
            )
        return arrival

    def _to_exit(self, frame: Frame) -> Form:
        if frame.noun and is_everywhere(frame.noun):
            raise UnreadableError(f"there is no telling what is outside the {frame.noun}")
        if load := self._load(frame):
            return joined(InOrder, [*load, self._to_exit(frame)])
        if frame.ways or frame.has("through", "beside"):
            return self._to_go(replace(frame, noun=None))
        rooms = self._things(frame, "room") if frame.noun else [Room("now")]
        return joined(AllOf, [Fact(PLAYER, AT, room, negated=True) for room in rooms])

    def _to_stay(self, frame: Frame) -> Form:
        if frame.noun:
            raise UnreadableError(f'"{frame.noun}" has no place after "{self._verb}"')
        if frame.phrases[1:] and not self._negated and (load := self._load(frame)):
            return joined(InOrder, [*load, self._to_stay(frame)])
        if not frame.phrases or (frame.phrases[0].noun.pronoun == "there" and not self._negated):
            return NOTHING
        if frame.phrases[0].word in ("in", "on") and is_in_a_room(str(frame.phrases[0].noun)):
            raise UnreadableError(f"the player can't stay {frame.phrases[0]}")
        room = self._place(frame.phrases, [], "room")
        there = Fact(PLAYER, AT, room)
        # What was asked before is done first, wherever that takes the player.
        is_an_ending = (
            self._verb in ("wait", "stop") and self._discourse.last_clause.verb and not self._goes_on
        )
        return there if is_an_ending else AllOf((there, Never(replace(there, negated=True))))

    def _to_search(self, frame: Frame) -> Form:
        sought = frame.take("for")
        if frame.noun is None and frame.phrases:
            frame.noun = frame.phrases.pop(0).noun
        if frame.noun is None and self._verb.endswith((" in", " inside", " into", " through")):
            frame.noun = IT
        if sought:
            where = [Part("phrase", "from", (frame.noun,)), *frame.phrases] if frame.noun else []
            return self._to_find(Frame(noun=sought[0].noun, phrases=where + sought[1:]))
        if frame.noun is None or is_everywhere(frame.noun) or str(frame.noun) == "everywhere":
            return Explore(in_containers=True)
        if is_of_kind(str(frame.noun), "food") or is_of_kind(
            str(frame.noun), "key"
        ):  # Nothing is inside these.
            return self._to_find(frame)
        if is_a_room(frame.noun) and (self._verb == "check" or is_many(frame.noun)):
            visit = self._to_visit(frame)
            return Explore(in_containers=True) if visit == Explore() and self._verb != "check" else visit
        return self._each(frame, lambda place: Fact(PLAYER, form.SEES_INTO, place), "holder")

    def _to_look(self, frame: Frame) -> Form:
        if frame.particles & {"in", "inside"}:
            return self._to_search(Frame(noun=IT))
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
        self._require_a_thing(frame.noun or IT)
        things = self._things(frame)
        if self._verb == "do without" and self._goes_on:  # "I don't need the key, so drop it"
            self._discourse.waive(*self._clause.parts)
            return NOTHING
        return AllOf(tuple(Never(Fact(PLAYER, form.TOUCHES, term)) for term in things))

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


def _has_an_inside(noun: Noun) -> bool:
    """To stand by one is not to be in it."""
    return (
        is_everywhere(noun)
        or noun.words[-1:] in (("house",), ("building",))
        or "container" in traits(str(noun))
    )


def only_toward(ways: list[str]) -> list[Never]:
    return [Never(Heading(way)) for way in DIRECTIONS if way not in ways]
