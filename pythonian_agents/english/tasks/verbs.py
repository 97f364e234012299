"""What each clause asks for, by the sense of its verb: a method `_to_take` reads those of taking."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from operator import itemgetter

from memory.relations import CLOSED, IS, LOCKED, OPEN, PLAYER
from pythonian_agents.english.everyday import is_a_place, is_familiar, singular
from pythonian_agents.english.kinds import LOCKS, is_key, is_text
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.states import rivals
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.domain_verbs import DomainVerbs
from pythonian_agents.english.tasks.form import (
    NOTHING,
    Act,
    AllOf,
    AnyOf,
    Fact,
    Form,
    Heading,
    If,
    InOrder,
    Never,
    Term,
    Things,
    UnreadableError,
    joined,
    leaves,
    opposites,
)
from pythonian_agents.english.tasks.frames import DESTINATIONS, TOWARD, Frame, frames_of
from pythonian_agents.english.tasks.objects import (
    IDLE_PARTICLES,
    IT,
    carrying,
    ends_there,
    is_a_room,
    is_somewhere,
)
from pythonian_agents.english.tasks.references import narrowed
from pythonian_agents.english.tasks.syntax import Part
from pythonian_agents.english.tasks.verb_lists import SETTLING
from pythonian_agents.english.tasks.words import general_sense

_MOST_TIMES = 100
_SPANS = "minute", "hour", "while", "turn", "move", "second"
_TRAVELLING = "go", "move", "carry", "take", "bring", "exit", "leave"
_MOVING = "move", "carry", "bring", "return", "fetch", "take", "get", "remove"
_PLACING = "put", "drop", "leave", "keep", "want", "discard", *_MOVING[:4]


class ClauseReader(DomainVerbs):
    def read(self) -> Form:
        words = {part.word for part in self._clause.parts}
        if self._verb in ("set", "lay", "pile", "stack", "stuff", "pack") and _is_a_filling(
            self._clause.parts
        ):
            self._verb = "load"
        sense = self._lexicon.verbs.get(self._verb, "")
        is_placing = sense in _PLACING or (sense == "fill" and "with" not in words)
        parts = (
            _state_first(self._clause.parts)
            if sense in ("put", "drop", "move", "carry")
            else self._clause.parts
        )
        frames = frames_of(parts, self._discourse, is_placing=is_placing, is_moving=sense in _MOVING)
        if self._lexicon.verbs.get(self._with_particles(self._verb, replace(frames[0]))) == "swap":
            return self._swap(frames)
        forms = [self._repeated(frame) for frame in frames]
        if not self._negated and _are_alternatives(frames):
            # "The knife or the fork" is one thing, which a pronoun may go on with.
            options = tuple(term for term in self._objects if isinstance(term, Things))
            self._discourse.mention(self._role, Things("", "some", options=options))
        else:
            self._discourse.mention(self._role, *self._objects)
        asked = joined(AllOf, [self._joined(frames, forms, sense), *self._nothing_else_there()])
        shedding = self._nothing_else_carried()
        return joined(InOrder, [*self.beforehand, asked, *shedding, *dict.fromkeys(self.afterwards)])

    def _joined(self, frames: list[Frame], parts: list[Form], sense: str) -> Form:
        joints = {frame.joint for frame in frames[1:]}
        if "or" in joints:
            if joints != {"or"}:
                raise UnreadableError("it mixes a list with alternatives")
            return joined(AllOf if frames[0].negated else AnyOf, parts)
        turns = [("last" in frame.particles) - ("first" in frame.particles) for frame in frames]
        if len(set(turns)) > 1:
            return joined(
                InOrder, [part for _, part in sorted(zip(turns, parts, strict=True), key=itemgetter(0))]
            )
        is_ordered = joints & {"then", "after"} or sense in ("go", "visit") or self._has_an_order(frames)
        return joined(InOrder if is_ordered else AllOf, parts[::-1] if "after" in joints else parts)

    def _has_an_order(self, frames: list[Frame]) -> bool:
        # Reading has used up the predicates, so the clause is asked whether one thing had several.
        states = sum(part.kind in ("state", "participle") for part in self._clause.parts)
        is_a_series = states > 1 or (states and self._verb == "want")
        return any((is_a_series and frame.repeats_noun) or "in order" in frame.particles for frame in frames)

    def _repeated(self, frame: Frame) -> Form:
        times, frame.times = frame.times, ""
        state = self._lexicon.results.get(self._lexicon.verbs.get(self._verb, ""), "")
        if state in self._lexicon.lasting_states and times not in ("", "1"):
            raise UnreadableError(f"a thing gets {state} only once")
        once = self._frame(
            self._verb,
            frame,
            afresh=times not in ("", "1") and not self._negated and state not in (OPEN, *rivals(OPEN)),
        )
        if not times.isdecimal() or times == "1":
            return once
        is_a_trip = isinstance(once, InOrder) and sum(isinstance(it, Heading) for it in once.parts) == 1
        *before, repeated = form.children(once) if is_a_trip else (once,)  # "Take it two rooms west"
        if not isinstance(repeated, Act | Heading) or int(times) > _MOST_TIMES:
            raise UnreadableError(f"that can't be done {times} times")
        return joined(InOrder, [*before, *[repeated] * int(times)])

    def _frame(self, verb: str, frame: Frame, *, afresh: bool = False) -> Form:
        if verb in SETTLING and not frame.noun and frame.has("in") and is_a_room(frame.phrases[0].noun):
            return self._to_go(frame)
        if self._looks_at_a_room(verb, frame):
            return self._to_visit(frame)
        if (
            general_sense(verb) in ("go", "return", "visit")
            and (general_sense(verb) == "visit" or not frame.noun)
            and (errand := self._sought(frame))
        ):
            going = (
                self._frame(verb, frame)
                if frame.noun or frame.phrases or frame.ways or "back" in frame.particles
                else NOTHING
            )
            return joined(InOrder, [going, self._to_take(Frame(noun=errand[0].noun, phrases=errand[1:]))])
        if (
            general_sense(verb) in _MOVING
            and frame.noun
            and frame.has("through")
            and frame.has(*TOWARD)
            and not self._negated
        ):
            return self._carried_through(verb, frame)
        is_a_search = verb == "check" and _is_of_a_place(frame)
        if not is_a_search and general_sense(verb) not in ("search", "look"):
            self._drop_purpose(frame)
        if frame.has(*TOWARD):  # "Upstairs to the attic" says no more than "to the attic".
            frame.ways = self._only_needed(frame.ways, is_carried=bool(frame.noun))
        verb = "search" if is_a_search else self._with_particles(verb, frame)
        if (
            general_sense(verb) == "search"
            and not frame.noun
            and not frame.phrases[1:]
            and frame.has("in", "through")
        ):
            frame.noun = frame.phrases.pop().noun
        if self._looks_at_a_text(verb, frame):
            verb = "read"
        return self._by_its_verb(verb, frame, afresh=afresh)

    def _by_its_verb(self, verb: str, frame: Frame, *, afresh: bool) -> Form:
        sense = self._lexicon.verbs.get(verb, "")
        dish = self._dish_in(frame)
        if dish and frame.noun and (not frame.predicate or frame.predicate.word == "held"):
            self._discourse.waive(Part("noun", "", (frame.noun,)))
            frame.noun = frame.noun._replace(words=(dish,))
        if frame.predicate:
            return self._predicated(sense, frame)
        is_left = general_sense(verb) == "leave" and frame.has(*DESTINATIONS) and not ends_there(frame)
        if frame.noun == IT and (is_left or general_sense(verb) in ("put", "drop", "return", "discard")):
            self._prefer_the_tool()
        is_dining = verb == "have" and dish and all(is_a_room(part.noun) for part in frame.phrases)
        if is_dining and "eat" in self._lexicon.results:
            verb = sense = "eat"
        asks_for_a_state = sense in self._lexicon.results and not afresh and frame.noun
        if own := (None if asks_for_a_state else self._act(verb, frame)) or self._product(verb, frame):
            return own
        if sense in self._lexicon.results:
            return self._change(self._lexicon.results[sense], frame)
        return self._by_general_sense(verb, frame)

    def _carried_through(self, verb: str, frame: Frame) -> Form:
        stops = [part for part in frame.phrases if part.word == "through"]
        frame.phrases = [part for part in frame.phrases if part not in stops]
        route = self._route(Frame(phrases=stops))
        delivery = self._frame(verb, frame)
        return joined(InOrder, [*map(carrying, self._previous), *route, delivery])

    def _sought(self, frame: Frame) -> list[Part]:
        """ "Go back for the key" asks for the key, and "go back for dinner" doesn't."""
        nouns = [part.noun for part in frame.phrases if part.word == "for"]
        is_a_thing = nouns and (
            nouns[0].determiner == "the"
            or nouns[0].pronoun
            or (nouns[0].determiner and is_familiar(str(nouns[0])))
        )
        return frame.take("for") if is_a_thing else []

    def _looks_at_a_room(self, verb: str, frame: Frame) -> bool:
        is_looking = self._lexicon.verbs.get(verb) in ("read", "examine")
        return bool(
            is_looking and frame.noun and is_a_room(frame.noun) and not (frame.predicate or frame.phrases)
        )

    def _looks_at_a_text(self, verb: str, frame: Frame) -> bool:
        is_looking = self._lexicon.verbs.get(verb) in ("examine", "search") and verb != "examine"
        return (
            is_looking and "read" in self._lexicon.verbs and not frame.has("for") and is_text(str(frame.noun))
        )

    def _by_general_sense(self, verb: str, frame: Frame) -> Form:
        method: Callable[[Frame], Form] | None = getattr(self, f"_to_{general_sense(verb)}", None)
        if method is None:
            raise UnreadableError(f'"{verb}" can\'t be used so in this game')
        stray = [*frame.particles - IDLE_PARTICLES - {"in", "inside", "on", "behind"}]
        if general_sense(verb) in (*_PLACING, "go"):
            stray = [each for each in stray if each not in ("at home", "elsewhere", "to the end")]
        if stray := stray + frame.ways * (general_sense(verb) not in _TRAVELLING):
            raise UnreadableError(f'"{stray[0]}" has no place after "{verb}"')
        return method(frame)

    def _with_particles(self, verb: str, frame: Frame) -> str:
        if verb not in self._lexicon.verbs and frame.has("from"):  # "Dig it out of the box"
            frame.particles = frame.particles | {"out"}
        for particle in sorted(frame.particles - ({"down"} if frame.has(*DESTINATIONS) else set())):
            if f"{verb} {particle}" in self._lexicon.verbs:
                verb, frame.particles = f"{verb} {particle}", frame.particles - {particle}
        return verb

    def _only_needed(self, ways: list[str], *, is_carried: bool) -> list[str]:
        needless = [way for way in ways if is_carried or way in ("up", "down", "out")]
        self._discourse.waived.update(needless)
        return [way for way in ways if way not in needless]

    def _drop_purpose(self, frame: Frame) -> None:
        """ "For dinner" says why, "for an hour" how long, and "for the chest" which key."""
        for part in [part for part in frame.phrases if part.word == "for" and not is_a_place(str(part.noun))]:
            if part.noun.number or singular(str(part.noun)) in _SPANS:
                raise UnreadableError(f'"{part}" has no place there')
            frame.phrases.remove(part)
            self._discourse.waive(part)

    def _to_get(self, frame: Frame) -> Form:
        places = [part.noun for part in frame.phrases if part.word in ("into", "in")]
        if frame.noun is None and places and head(str(places[0])) in LOCKS:  # "Get into the safe"
            lock, *described = frame.take("into", "in")
            return self._change(OPEN, Frame(noun=lock.noun, phrases=described + frame.phrases))
        return super()._to_get(frame)

    def _predicated(self, sense: str, frame: Frame) -> Form:
        """For "have it sliced", "it must be put in the box" and "leave it alone"."""
        predicate, frame.predicate = frame.predicate, None
        assert predicate
        if predicate.kind == "participle":
            negated, frame.negated = frame.negated, False
            asked = self._frame(predicate.word, frame)
            return forbidding(asked) if negated else asked
        if predicate.word == "as found":
            return self._restored(frame)
        if predicate.word == "alone":
            if general_sense(self._verb) not in ("leave", "keep", *["want"] * (not frame.phrases)):
                raise UnreadableError(f'"{predicate}" has no place after "{self._verb}"')
            return self._to_avoid(frame)
        if predicate.word in ("empty", "gone") and (frame.negated or self._negated):
            raise UnreadableError(f"it doesn't say what to do so that it is not {predicate.word}")
        special = {"empty": self._to_empty, "held": self._to_take, "gone": self._to_remove}
        if predicate.word == "held" or predicate.word == "empty" == sense:  # "Have it handy", "strip it bare"
            self._discourse.waive(predicate)
        if predicate.word in special:
            return special[predicate.word](frame)
        return self._in_state(predicate.word, sense, frame)

    def _restored(self, frame: Frame) -> Form:
        last = self._lexicon.results.get(self._lexicon.verbs.get(self._discourse.last_clause.verb, ""), "")
        is_a_lid = (
            last in (OPEN, *rivals(OPEN), *rivals(LOCKED))
            or not self._discourse.mentioned("thing")
            or general_sense(self._discourse.last_clause.verb) == "search"
            if frame.noun == IT
            else is_somewhere(frame.noun or IT)
        )
        if not is_a_lid:
            return self._put_back(frame)

        def as_it_was(lock: Term) -> Form:
            restoring: Form = NOTHING
            for was, state in (OPEN, OPEN), (form.OPENED, CLOSED), (LOCKED, LOCKED):
                condition = Fact(narrowed(lock, (form.Test(IS, was),)), form.EXISTS, "")
                restoring = If(condition, Fact(lock, IS, state), restoring)
            return restoring

        return self._each(frame, as_it_was, "holder")

    def _in_state(self, state: str, sense: str, frame: Frame) -> Form:
        is_pronoun = frame.noun == IT
        is_its_door = (
            str(frame.noun) in ("door", "lid") and not frame.described and self._discourse.last_had_a_lid()
        )
        if is_its_door and frame.noun and state == OPEN and general_sense(self._verb) in ("leave", "keep"):
            self._discourse.waive(Part("noun", "", (frame.noun,)))
            frame.noun = IT
        is_placed = general_sense(self._verb) in ("put", "drop", *_MOVING[:4]) and frame.has(*DESTINATIONS)
        destination, frame.phrases = (frame.phrases, []) if is_placed else ([], frame.phrases)
        changed = self._change(state, frame)
        was_just_used = is_pronoun and general_sense(self._discourse.last_clause.verb) in (
            "put",
            "take",
            "get",
            "move",
        )
        if sense == "keep" and was_just_used:  # "Put the key in the box and keep it shut"
            return changed
        if sense == "keep":
            return AllOf((changed, *map(Never, opposites(changed))))
        is_all_that_is_asked = general_sense(self._verb) in ("want", "get", "leave", "make") or (
            state in (self._lexicon.results.get(sense), OPEN, *rivals(OPEN))
        )
        if is_all_that_is_asked:
            return changed
        return joined(
            InOrder,
            [
                changed,
                self._frame(self._verb, Frame(noun=frame.noun, phrases=destination, repeats_noun=True)),
            ],
        )

    def _last_spoke_of_a_key(self) -> bool:
        return any(isinstance(it, Things) and is_key(it.noun) for it in self._discourse.last_mention("thing"))

    def _to_use(self, frame: Frame) -> Form:
        target = frame.take("on", "in")
        locks = self._discourse.last_mention("holder")
        if (
            not (target or self._negated) and frame.noun == IT and locks
        ):  # "Find the key to the box and use it"
            keys = [
                key for key in self._things(frame) if isinstance(key, Things) and is_key(key.noun or "it")
            ]
            if keys and (unlocked := self._lexicon.results.get("unlock")):
                return Fact(locks[-1], IS, unlocked, tool=keys[0])
        if (
            not target
            or not frame.noun
            or not (is_key(str(frame.noun)) or (frame.noun == IT and self._last_spoke_of_a_key()))
            or "unlock" not in self._lexicon.results
        ):
            if self._negated:
                frame.phrases += target
                return self._each(frame, lambda thing: Fact(PLAYER, form.TOUCHES, thing))
            raise UnreadableError(f'it doesn\'t say what to use "{frame.noun}" for')
        tool = Part("phrase", "with", (frame.noun,))
        return self._frame("unlock", Frame(noun=target[0].noun, phrases=[*target[1:], tool, *frame.phrases]))


def _state_first(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    """In "put it on the table, sliced" the state comes about before the putting."""
    said = [part for part in parts if part != Part("join", ",")]
    is_trailing = (
        said[2:]
        and said[0].kind == "noun"
        and said[-1].kind == "state"
        and {part.kind for part in said[1:-1]} == {"phrase"}
    )
    return (said[0], said[-1], *said[1:-1]) if is_trailing else parts


def _is_a_filling(parts: tuple[Part, ...]) -> bool:
    """As in "set the table with the plates"."""
    is_of_a_place = bool(parts[1:]) and parts[0].kind == "noun" and is_a_place(str(parts[0].noun))
    return is_of_a_place and parts[1].word == "with" and all(part.word not in DESTINATIONS for part in parts)


def _is_of_a_place(frame: Frame) -> bool:
    return not frame.predicate and (not frame.noun or is_somewhere(frame.noun))


def _are_alternatives(frames: list[Frame]) -> bool:
    """Unlike "neither the knife nor the fork", which speaks of both."""
    return bool(frames[1:]) and all(
        frame.joint == "or" and frame.noun and not (frame.repeats_noun or frame.negated)
        for frame in frames[1:]
    )


def forbidding(asked: Form) -> AllOf:
    return AllOf(tuple(Never(leaf) for leaf in leaves(asked) if isinstance(leaf, Fact | Act | Heading)))
