"""Sorts what follows a verb into one frame for each thing that it acts on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from pythonian_agents.english.everyday import is_a_place, is_of_kind, singular
from pythonian_agents.english.tasks.form import UnreadableError
from pythonian_agents.english.tasks.references import Discourse, is_adjectives
from pythonian_agents.english.tasks.syntax import Noun, Part

_LID_STATES = "open", "closed", "locked", "unlocked", "empty"
TOWARD = "to", "into", "onto"
DESTINATIONS = *TOWARD, "in", "on", "at", "beside"


@dataclass
class Frame:
    joint: str = ""
    """What joins it to the frame before."""
    noun: Noun | None = None
    described: list[Part] = field(default_factory=list)
    """The phrases that surely describe the noun."""
    phrases: list[Part] = field(default_factory=list)
    predicate: Part | None = None
    """A state or a participle."""
    negated: bool = False
    particles: set[str] = field(default_factory=set)
    ways: list[str] = field(default_factory=list)
    times: str = ""
    exceptions: list[Noun] = field(default_factory=list)
    contrasts: list[Part] = field(default_factory=list)
    is_for_the_caller: bool = False
    repeats_noun: bool = False
    """Its noun is the very thing of the frame before."""

    def take(self, *prepositions: str) -> list[Part]:
        """Remove the first phrase with one of these, and those that describe its noun."""
        start = next((at for at, part in enumerate(self.phrases) if part.word in prepositions), None)
        if start is None:
            return []
        rest = self.phrases[start + 1 :]
        describing = "in", "on", "of", "at", *["from"] * (self.phrases[start].word == "with")
        end = next((at for at, part in enumerate(rest) if part.word not in describing), len(rest))
        taken, self.phrases = self.phrases[start : start + 1 + end], self.phrases[:start] + rest[end:]
        return taken

    def has(self, *prepositions: str) -> bool:
        return any(part.word in prepositions for part in self.phrases)

    def add(self, part: Part, is_placing: bool) -> None:
        match part.kind:
            case "noun":
                self._add_noun(part.noun)
            case "phrase" if self._describes_an_exception(part, is_placing):
                self.exceptions[-1] = self.exceptions[-1].qualified(part)
            case "phrase":
                self.phrases.append(self._without_stray_qualities(part))
            case "is" | "state" | "participle":
                self._add_predicate(part)
            case "except" if is_placing and self._is_another_destination(part):
                self.contrasts.append(part)
            case "except":
                self.exceptions += part.nouns
            case "particle":
                self.particles.add(part.word)
            case "way":
                self.ways.append(part.word)
            case "times":
                self.times = part.word
            case _:
                self.noun = self.noun and self.noun.qualified(Part("noun", "", part.nouns))

    def _add_predicate(self, part: Part) -> None:
        if part.kind != "is" and self.predicate:
            raise UnreadableError(f'"{part}" has no place there')
        if self.noun:
            self.described, self.phrases = self.described + self.phrases, []
        self.predicate = self.predicate if part.kind == "is" else part
        self.negated |= part.negated

    def _without_stray_qualities(self, phrase: Part) -> Part:
        """In "everything in the fridge that is red" it isn't the fridge that is red."""
        place = phrase.noun
        stray = tuple(
            p for p in place.qualifiers if p.kind in ("state", "can", "noun") and p.word not in _LID_STATES
        )
        is_general = self.noun is not None and _is_general(self.noun)
        if not (self.noun and stray and (is_general or is_of_kind(str(place), "fixture"))):
            return phrase
        self.noun = self.noun.qualified(*stray)
        return phrase._replace(
            nouns=(place._replace(qualifiers=tuple(p for p in place.qualifiers if p not in stray)),)
        )

    def _add_noun(self, noun: Noun) -> None:
        if self.noun and self.noun.pronoun == "me":
            self.is_for_the_caller, self.noun = True, None
        if self.noun and self.noun.pronoun in ("it", "them") and noun.pronoun in ("everything", "them"):
            return
        if self.noun and not (self.noun.determiner or self.noun.pronoun):
            raise UnreadableError(f'"{self.noun.words[0]}" is no verb that is known here')
        if self.noun:
            raise UnreadableError(f'"{noun}" has no place after "{self.noun}"')
        self.noun = noun

    def _is_another_destination(self, exception: Part) -> bool:
        """ "In the box, not on the shelf" says no more than "in the box"."""
        is_a_phrase = exception.noun.pronoun == "everything" and bool(exception.noun.qualifiers)
        return is_a_phrase and self.has(*DESTINATIONS) and not (self.noun and _is_general(self.noun))

    def _describes_an_exception(self, part: Part, is_placing: bool) -> bool:
        if not self.exceptions or part.word not in ("in", "on") or self.exceptions[-1].qualifiers:
            return False
        is_vague = str(self.exceptions[-1]) in ("one", "ones", "everything", "them", "anything")
        return is_vague or not is_placing or (self.has(*DESTINATIONS) and bool(self.phrases[1:]))


def frames_of(
    parts: Sequence[Part], discourse: Discourse, *, is_placing: bool, is_moving: bool
) -> list[Frame]:
    """`is_placing`: the verb needs a destination. `is_moving`: only "to" and the like give it one."""
    frames, parts = [Frame()], list(_without_nothing_but(parts))
    for part, after in zip(parts, [*parts[1:], None], strict=False):
        is_an_afterthought = (
            part.word == "," and after and after.kind == "phrase" and not frames[-1].has(after.word)
        )
        if part.kind == "join":
            frames += [] if is_an_afterthought else [Frame(part.word)]
        else:
            frames[-1].add(part, is_placing and not is_moving)
    if (
        frames[1:] and frames[-1].joint == "," and frames[-1].noun and frames[-1].noun == frames[-2].noun
    ):  # "A key, any key"
        again = frames.pop()
        frames[-1].phrases += again.phrases
    for frame in frames:
        discourse.waive(*frame.contrasts)
        is_a_destination = is_placing and not frame.has(*DESTINATIONS)
        if (
            frame.noun
            and frame.particles & {"in", "inside"}
            and not is_a_destination
            and _is_general(frame.noun)
        ):
            frame.described.append(Part("phrase", "in", (Noun(pronoun="it"),)))
    for at in reversed(range(len(frames) - 1)):
        frames[at + 1].joint = frames[at + 1].joint.replace(
            ",", "".join(f.joint for f in frames[at + 2 : at + 3]) or "and"
        )
        _share_a_noun(frames[at], frames[at + 1])
    for before, frame in pairwise(frames):
        if frame.noun and before.noun and before.noun.determiner and not discourse.is_a_noun(frame.noun):
            raise UnreadableError(f'"{frame.noun.words[0]}" is no verb or thing that is known here')
        _continue(before, frame, is_placing)
    for at in reversed(range(len(frames) - 1)):
        _share_backwards(frames[at], frames[at + 1], is_placing, is_moving)
    for before, frame in pairwise(frames):
        if is_placing and not frame.has(*DESTINATIONS) and not frame.predicate:
            frame.phrases += _destination(before, is_moving)
            frame.particles |= before.particles
    return frames


def _without_nothing_but(parts: Sequence[Part]) -> Iterator[Part]:
    """ "Nothing but the key" is "only the key"."""
    for before, part, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        if part.kind == "except" and before and str(before) == "nothing":
            yield Part("particle", "only")
            for at, noun in enumerate(part.nouns):
                yield from (*[Part("join", "and")] * bool(at), Part("noun", "", (noun,)))
        elif not (str(part) == "nothing" and after and after.kind == "except"):
            yield part


def _share_a_noun(frame: Frame, after: Frame) -> None:
    """In "the red and green peppers" each is one pepper, and so is "the green one" after "the red pepper"."""
    if frame.noun and after.noun and frame.noun.words and after.noun.words[-1:] == ("one",):
        after.noun = after.noun._replace(words=(*after.noun.words[:-1], singular(frame.noun.words[-1])))
    if frame.noun and after.noun and is_adjectives(frame.noun) and after.noun.words[1:] and not frame.phrases:
        own, *middle, last = after.noun.words
        is_definite = frame.noun.determiner in ("the", "both")
        last = singular(last) if is_definite else last
        determiner = "the" if is_definite else frame.noun.determiner
        frame.noun = frame.noun._replace(determiner=determiner, words=(*frame.noun.words, *middle, last))
        after.noun = after.noun._replace(determiner=determiner, words=(own, *middle, last))


def _continue(before: Frame, frame: Frame, is_placing: bool) -> None:
    """Fill in what a frame leaves out because the one before has said it."""
    if before.noun is None:
        if frame.noun and before.phrases:
            frame.phrases.insert(0, before.phrases[0]._replace(nouns=(frame.noun,)))
            frame.noun = None
        return
    if frame.noun and before.noun.determiner == "no" and frame.joint == "or":
        frame.noun = frame.noun._replace(determiner="no")
    if (
        frame.noun
        and before.phrases
        and is_a_place(str(frame.noun))
        and _may_have_more_places(before, frame, is_placing)
    ):
        place = before.phrases[-1]._replace(nouns=(frame.noun,))
        frame.noun, frame.phrases = before.noun, [*before.phrases[:-1], place, *frame.phrases]
        frame.exceptions = before.exceptions = before.exceptions + frame.exceptions
        frame.repeats_noun = frame.joint == "or" and is_placing and not _is_many(before.noun)
    elif frame.noun is None and not frame.ways:
        frame.noun, frame.repeats_noun = before.noun, not (_is_many(before.noun) and frame.has("from"))
        frame.repeats_noun &= is_placing or bool(frame.predicate) or not _is_many(before.noun)
        frame.negated |= before.negated and frame.joint == "or"


def _may_have_more_places(before: Frame, frame: Frame, is_placing: bool) -> bool:
    assert before.noun
    return frame.joint == "or" or (
        _is_many(before.noun) and not frame.predicate and (not is_placing or bool(frame.phrases))
    )


def _is_general(noun: Noun) -> bool:
    return _is_many(noun) or noun.determiner == "some" or noun.pronoun in ("anything", "something")


def _is_many(noun: Noun) -> bool:
    is_plural = bool(noun.words) and singular(noun.words[-1]) != noun.words[-1]
    return is_plural or noun.determiner in ("all", "both") or noun.pronoun in ("everything", "else")


def _share_backwards(frame: Frame, after: Frame, is_placing: bool, is_moving: bool) -> None:
    if frame.noun is None or after.repeats_noun:
        return
    is_bare = not frame.phrases and not frame.predicate
    if after.predicate and is_bare:
        frame.predicate, frame.negated, frame.phrases = after.predicate, after.negated, list(after.phrases)
    elif is_placing and not frame.predicate:
        needs_one = frame.noun == after.noun or (is_moving and after.has(*TOWARD))
        if not frame.has(*(TOWARD if needs_one else DESTINATIONS)):
            frame.phrases += _destination(after, is_moving or frame.noun == after.noun)
            frame.negated = after.negated
    elif is_bare:
        is_shared = _is_many(frame.noun) or not (after.noun and after.noun.determiner)
        frame.phrases = list(after.phrases) if is_shared else replace(after).take("with", "to")
    if is_bare or is_placing:
        frame.particles |= after.particles - {"first"}
        frame.exceptions = frame.exceptions or after.exceptions * _is_many(frame.noun)


def _destination(frame: Frame, may_have_a_source: bool) -> list[Part]:
    starts = [at for at, part in enumerate(frame.phrases) if part.word in TOWARD]
    others = [at for at, part in enumerate(frame.phrases) if part.word in DESTINATIONS]
    starts = starts or (others[-1:] if may_have_a_source else others)
    return frame.phrases[starts[0] :] if starts else []
