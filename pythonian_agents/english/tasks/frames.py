"""Sorts what follows a verb into one frame for each thing that it acts on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from pythonian_agents.english.everyday import is_a_place, is_of_kind, kind_called, singular
from pythonian_agents.english.kinds import LOCKS
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.tasks.attachment import is_general, is_many, reattached
from pythonian_agents.english.tasks.form import UnreadableError
from pythonian_agents.english.tasks.lists import spelt_out
from pythonian_agents.english.tasks.noun_classes import is_adjectives, is_fixed
from pythonian_agents.english.tasks.phrasings import NUMBERS
from pythonian_agents.english.tasks.references import Discourse
from pythonian_agents.english.tasks.syntax import Noun, Part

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
            case "phrase" if self._says_which_key(part, is_placing) and self.noun:
                self.noun = self.noun.qualified(part)
            case "phrase" if self._describes_an_exception(part, is_placing):
                self.exceptions[-1] = self.exceptions[-1].qualified(part)
            case "phrase":
                self._add_phrase(part)
            case "is" | "state" | "participle":
                self._add_predicate(part)
            case "except" if is_placing and self._is_another_destination(part):
                self.contrasts.append(part)
            case "except":
                self.exceptions += part.nouns
            case "particle" if part.word in ("all", "one"):
                self.noun = self.noun and _recounted(self.noun, part.word)
            case "particle":
                self.particles.add(part.word)
            case "way":
                self.ways.append(part.word)
            case "times":
                self.times = part.word
            case _:
                self.noun = self.noun and self.noun.qualified(Part("noun", "", part.nouns))

    def _add_phrase(self, phrase: Part) -> None:
        if self.noun:
            self.noun, phrase = reattached(self.noun, phrase)
        self.phrases.append(phrase)

    def _add_predicate(self, part: Part) -> None:
        if part.kind != "is" and self.predicate:
            raise UnreadableError(f'"{part}" has no place there')
        if self.noun:
            self.described, self.phrases = self.described + self.phrases, []
        self.predicate = self.predicate if part.kind == "is" else part
        self.negated = self.negated | part.negated if part.kind == "is" else self.negated ^ part.negated

    def _add_noun(self, noun: Noun) -> None:
        if self.noun and self.noun.pronoun == "me":
            self.is_for_the_caller, self.noun = True, None
        is_repeated = self.noun and (self.noun.pronoun in ("it", "them") or is_many(self.noun))
        if is_repeated and noun in (Noun(pronoun="everything"), Noun(pronoun="them")):
            return
        if self.noun and not (self.noun.determiner or self.noun.pronoun):
            raise UnreadableError(f'"{self.noun.words[0]}" is no verb that is known here')
        if self.noun:
            raise UnreadableError(f'"{noun}" has no place after "{self.noun}"')
        self.noun = noun

    def _is_another_destination(self, exception: Part) -> bool:
        """ "In the box, not on the shelf" says no more than "in the box"."""
        is_a_phrase = exception.noun.pronoun == "everything" and bool(exception.noun.qualifiers)
        return is_a_phrase and self.has(*DESTINATIONS) and not (self.noun and is_general(self.noun))

    def _says_which_key(self, phrase: Part, is_placing: bool) -> bool:
        """For "get the key to the safe"."""
        is_a_key = self.noun and self.noun.words == ("key",) and not (self.phrases or self.noun.qualifiers)
        is_to_a_lock = phrase.word == "to" and head(str(phrase.noun)) in LOCKS
        return bool(is_a_key and is_to_a_lock and (self.is_for_the_caller or not is_placing))

    def _describes_an_exception(self, part: Part, is_placing: bool) -> bool:
        if not self.exceptions or part.word not in ("in", "on", "at") or self.exceptions[-1].qualifiers:
            return False
        is_vague = str(self.exceptions[-1]) in ("one", "ones", "everything", "them", "anything")
        return is_vague or not is_placing or (self.has(*DESTINATIONS) and bool(self.phrases[1:]))


def _recounted(noun: Noun, amount: str) -> Noun:
    """For "the fish, all of it" and "anything red, one will do"."""
    if amount == "all":
        return noun._replace(determiner="all") if noun.determiner == "the" and not is_many(noun) else noun
    if noun.pronoun in ("anything", "everything"):
        return noun._replace(pronoun="something")
    return noun._replace(determiner="some", number=1) if noun.words and is_many(noun) else noun


def frames_of(
    parts: Sequence[Part], discourse: Discourse, *, is_placing: bool, is_moving: bool
) -> list[Frame]:
    """`is_placing`: the verb needs a destination. `is_moving`: only "to" and the like give it one."""
    frames = _split(spelt_out(parts), is_placing and not is_moving)
    for frame in frames:
        discourse.waive(*frame.contrasts)
        _take_inside_as_a_place(frame, is_placing)
    for at in reversed(range(1, len(frames))):
        frames[at].joint = frames[at].joint.replace(",", frames[at + 1].joint if frames[at + 1 :] else "and")
        _share_a_noun(frames[at - 1], frames[at])
    for before, frame in pairwise(frames):
        if frame.noun and before.noun and before.noun.determiner and not discourse.is_a_noun(frame.noun):
            raise UnreadableError(f'"{frame.noun.words[0]}" is no verb or thing that is known here')
        (_include if frame.joint == "including" else _continue)(before, frame, is_placing)
    _share_phrases(frames, is_placing, is_moving)
    return frames


def _split(parts: list[Part], needs_a_place: bool) -> list[Frame]:
    frames = [Frame()]
    for part, after in zip(parts, [*parts[1:], None], strict=False):
        if part.kind != "join":
            frames[-1].add(part, needs_a_place)
        elif not (after and _is_an_afterthought(frames[-1], part.word, after)):
            frames.append(Frame(part.word))
    before, last = frames[-2].noun if frames[1:] else None, frames[-1]
    if (
        last.joint == ","
        and before
        and last.noun
        and last.noun[:2] in (("the", ("one",)), ("the", ("ones",)))
        and not frames[-2].phrases
    ):
        frames.pop()  # "The brass key, the one in the hall"
        frames[-1].noun, frames[-1].phrases = before.qualified(*last.noun.qualifiers), last.phrases
    elif last.joint == "," and before and last.noun and _restates(before, last.noun):
        frames.pop()  # "A key, any key"
        frames[-1].noun = with_noun_of(before, last.noun)
        frames[-1].phrases += last.phrases
        frames[-1].particles |= last.particles
    return frames


def _restates(earlier: Noun, noun: Noun) -> bool:
    count = earlier.number or NUMBERS.get(earlier.determiner)
    is_its_number = noun.words == ("one",) and noun.number == count  # "Two keys, any two"
    return noun == earlier or bool(is_its_number) or specifies(earlier, noun)


def _is_an_afterthought(frame: Frame, joint: str, part: Part) -> bool:
    """As in "take the key, from the box" and "move it off the bed and onto the floor"."""
    ends_a_route = (
        joint == "and" and part.word in DESTINATIONS and frame.has("from") and not frame.has(*TOWARD)
    )
    is_where_it_ends_up = frame.predicate and part.word in DESTINATIONS  # "The onion chopped, on the table"
    return (
        part.kind == "phrase"
        and not (frame.has(part.word) or is_where_it_ends_up)
        and (joint == "," or ends_a_route)
    )


def specifies(general: Noun, noun: Noun) -> bool:
    """As "the red one" does after "a potato", and "the apple" after "a snack"."""
    if not noun.words or len(general.words) != 1 or is_many(general) or general.qualifiers:
        return False
    kind = kind_called(general.words[0])
    is_of_it = general.determiner == "some" and kind and is_of_kind(str(noun), kind)
    return bool(is_of_it) or (len(noun.words) > 1 and noun.words[-1] in ("one", general.words[0]))


def with_noun_of(earlier: Noun, noun: Noun) -> Noun:
    """ "The green one" is a pepper after "the red pepper"."""
    is_one = earlier.words and noun.words[-1:] == ("one",)
    return noun._replace(words=(*noun.words[:-1], singular(earlier.words[-1]))) if is_one else noun


def _take_inside_as_a_place(frame: Frame, is_placing: bool) -> None:
    is_a_destination = is_placing and not frame.has(*DESTINATIONS)
    is_described = frame.noun and (
        is_general(frame.noun) or ("inside" in frame.particles and frame.noun.words)
    )
    if is_described and frame.particles & {"in", "inside"} and not is_a_destination:
        frame.particles -= {"in", "inside"}
        frame.described.append(Part("phrase", "in", (Noun(pronoun="it"),)))


def _share_phrases(frames: list[Frame], is_placing: bool, is_moving: bool) -> None:
    for frame, after in reversed(list(pairwise(frames))):
        if frame.noun and not after.repeats_noun:
            _share_backwards(frame, after, is_placing, is_moving)
    for before, frame in pairwise(frames):
        if is_placing and not (frame.has(*DESTINATIONS) or frame.predicate or "elsewhere" in frame.particles):
            frame.phrases += _destination(before, is_moving)
            frame.particles |= before.particles


def _share_a_noun(frame: Frame, after: Frame) -> None:
    """In "the red and green peppers" each is one pepper."""
    if frame.noun and after.noun:
        after.noun = with_noun_of(frame.noun, after.noun)
    if frame.noun and after.noun and is_adjectives(frame.noun) and after.noun.words[1:] and not frame.phrases:
        own, *middle, last = after.noun.words
        is_definite = frame.noun.determiner in ("the", "both")
        last = singular(last) if is_definite else last
        determiner = "the" if is_definite else frame.noun.determiner
        frame.noun = frame.noun._replace(determiner=determiner, words=(*frame.noun.words, *middle, last))
        after.noun = after.noun._replace(determiner=determiner, words=(own, *middle, last))


def _include(whole: Frame, frame: Frame, is_placing: bool) -> None:
    """What is done to "all the food" is done to what it is said to include."""
    if not (whole.noun and frame.noun and is_many(whole.noun)):
        raise UnreadableError('"including" has no place there')
    if frame.noun.pronoun or frame.noun.words in (("one",), ("ones",)):  # "Including those in the box"
        frame.noun = whole.noun.qualified(*frame.noun.qualifiers)
    if is_placing and not frame.has(*TOWARD) and whole.has(*DESTINATIONS):
        frame.described, frame.phrases = frame.phrases, _destination(whole, may_have_a_source=True)
    frame.predicate, frame.negated = frame.predicate or whole.predicate, whole.negated


def _continue(before: Frame, frame: Frame, is_placing: bool) -> None:
    """Fill in what a frame leaves out because the one before has said it."""
    if before.noun is None:
        follows_a_load = before.phrases and before.phrases[-1].word == "with" and frame.joint != "then"
        if frame.noun and follows_a_load and not is_fixed(frame.noun):
            load = before.phrases[-1]._replace(nouns=(frame.noun,))  # "To the hall with the key and the coin"
            frame.noun, frame.phrases = None, [*before.phrases[:-1], load, *frame.phrases]
        elif frame.noun and before.phrases:
            frame.phrases.insert(0, before.phrases[0]._replace(nouns=(frame.noun,)))
            frame.noun = None
        return
    if frame.noun:
        _continue_with_a_noun(before, before.noun, frame, frame.noun, is_placing)
    elif not frame.ways:
        has_more_sources = frame.has("from") or not (is_placing or frame.predicate)
        frame.noun, frame.repeats_noun = before.noun, not (is_many(before.noun) and has_more_sources)
        frame.negated |= before.negated and frame.joint == "or"


def _continue_with_a_noun(before: Frame, earlier: Noun, frame: Frame, noun: Noun, is_placing: bool) -> None:
    """The noun may be one more place: "on the shelf or the table"."""
    if earlier.determiner == "no" and frame.joint == "or":
        frame.noun = noun = noun._replace(determiner="no")
    is_another_source = is_many(earlier) and not frame.predicate and (not is_placing or frame.phrases)
    if before.phrases and is_a_place(str(noun)) and (frame.joint == "or" or is_another_source):
        place = before.phrases[-1]._replace(nouns=(noun,))
        frame.noun, frame.phrases = earlier, [*before.phrases[:-1], place, *frame.phrases]
        frame.negated |= before.negated
        frame.exceptions = before.exceptions = before.exceptions + frame.exceptions
        frame.repeats_noun = frame.joint == "or" and is_placing and not is_many(earlier)
    elif is_placing and before.has(*DESTINATIONS) and is_of_kind(str(noun), "fixture") and _is_bare(frame):
        frame.noun, frame.phrases = earlier, [before.phrases[-1]._replace(nouns=(noun,))]
        frame.negated |= before.negated
        frame.repeats_noun = frame.joint == "then" or earlier.determiner != "some"


def _is_bare(frame: Frame) -> bool:
    return not frame.phrases and not frame.predicate


def _share_backwards(frame: Frame, after: Frame, is_placing: bool, is_moving: bool) -> None:
    is_bare, are_many = _is_bare(frame), bool(frame.noun and is_many(frame.noun))
    if after.predicate and is_bare:
        frame.predicate, frame.negated, frame.phrases = after.predicate, after.negated, list(after.phrases)
    elif is_placing and not frame.predicate:
        _share_a_destination(frame, after, is_moving)
    elif is_bare:
        is_shared = are_many or not (after.noun and after.noun.determiner)
        frame.phrases = list(after.phrases) if is_shared else replace(after).take("with", "to")
    if is_bare or is_placing:
        frame.particles |= after.particles - {"first", "last"}
        frame.exceptions = frame.exceptions or after.exceptions * are_many


def _share_a_destination(frame: Frame, after: Frame, is_moving: bool) -> None:
    is_one_each = bool(frame.noun and frame.noun.determiner == "some") and not after.phrases[1:]
    is_a_source = frame.noun == after.noun and not (frame.has("from") or is_one_each)
    needs_one = is_a_source or (is_moving and after.has(*TOWARD))
    if not frame.has(*(TOWARD if needs_one else DESTINATIONS)):
        frame.phrases += _destination(after, is_moving or frame.noun == after.noun)
        frame.negated = after.negated


def _destination(frame: Frame, may_have_a_source: bool) -> list[Part]:
    starts = [at for at, part in enumerate(frame.phrases) if part.word in TOWARD]
    others = [at for at, part in enumerate(frame.phrases) if part.word in DESTINATIONS]
    starts = starts or (others[-1:] if may_have_a_source else others)
    return frame.phrases[starts[0] :] if starts else []
