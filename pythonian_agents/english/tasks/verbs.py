"""What each clause asks for, by the sense of its verb: a method `_to_take` reads those of taking."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from memory.relations import OPEN, PLAYER
from pythonian_agents.english.everyday import is_a_place, is_of_kind, singular
from pythonian_agents.english.kinds import LOCKS
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.states import rivals
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.domain_verbs import DomainVerbs
from pythonian_agents.english.tasks.form import (
    Act,
    AllOf,
    AnyOf,
    Fact,
    Form,
    Heading,
    InOrder,
    Never,
    Things,
    UnreadableError,
    joined,
    leaves,
)
from pythonian_agents.english.tasks.frames import DESTINATIONS, Frame, frames_of
from pythonian_agents.english.tasks.objects import (
    IDLE_PARTICLES,
)
from pythonian_agents.english.tasks.syntax import Part
from pythonian_agents.english.tasks.words import general_sense

_MOST_TIMES = 100
_MOVING = "move", "carry", "bring", "return", "fetch", "take", "get", "remove"
_PLACING = "put", "drop", "leave", "keep", "want", "discard", *_MOVING[:4]


class ClauseReader(DomainVerbs):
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
        has_an_order = any(
            (frame.predicate and frame.repeats_noun) or "in order" in frame.particles for frame in frames
        )
        parts = [self._repeated(frame) for frame in frames]
        self._discourse.mention(self._role, *self._objects)
        if "or" in joints:
            return self._alternatives(frames, parts)
        is_ordered = joints & {"then", "after"} or sense in ("go", "visit") or has_an_order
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
        if verb == "get" and frame.noun is None and frame.has("with") and frame.has("into", "in"):
            lock, *described = frame.take("into", "in")
            if head(str(lock.noun)) in LOCKS:  # "Get into the safe with the key"
                return self._change(OPEN, Frame(noun=lock.noun, phrases=described + frame.phrases))
            frame.phrases += [lock, *described]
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
        stray = frame.particles - IDLE_PARTICLES - {"in", "inside", "on", "behind"}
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
                if part.noun.number or singular(str(part.noun)) in (
                    "minute",
                    "hour",
                    "while",
                    "turn",
                    "move",
                    "second",
                ):
                    raise UnreadableError(f'"{part}" has no place there')
                frame.phrases.remove(part)
                self._discourse.waive(part)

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
        if predicate.word in ("empty", "gone") and (frame.negated or self._negated):
            raise UnreadableError(f"it doesn't say what to do so that it is not {predicate.word}")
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


def forbidding(asked: Form) -> Form:
    return AllOf(tuple(Never(leaf) for leaf in leaves(asked) if isinstance(leaf, Fact | Act | Heading)))
