"""Where a name begins and ends, told from its words and their neighbours."""

from __future__ import annotations

from memory.relations import DIRECTIONS
from pythonian_agents.english.everyday import is_a_person, is_familiar, is_plural
from pythonian_agents.english.lexicon import ADJECTIVES, NOUNS_LIKE_VERBS
from pythonian_agents.english.tasks import padding, phrasings
from pythonian_agents.english.tasks.phrasings import FIRST_IN_NAMES, NO_NAMES, NUMBERS, PARTICLES
from pythonian_agents.english.tasks.tokens import (
    Phrases,
    Sentence,
)
from pythonian_agents.english.tasks.words import Word, expand
from pythonian_agents.english.text import word_set
from pythonian_agents.english.wordnet.noun_kinds import is_a_thing
from pythonian_agents.english.wordnet.word_classes import (
    is_adjective,
    is_no_noun,
    is_past,
    is_third_person,
    is_verb,
)

STARTS_AN_OBJECT = word_set("the a an it them everything all both your my me some every each any another")
_AFTER_LABELS = word_set("and or then with in into on to from is unlocks opens that using")
_OPEN_ENDED = word_set("you can could would will must to not like want need have able")
_BEFORE_A_SUBJECT = word_set(", ; : and but so because") | {""}
_DETERMINERS = word_set("the my our that this those these your")
_PARTS = word_set("floor contents lock lid door rest top inside all one ones")
_BOUNDING = "exactly", "precisely", "just", "only"
_INTRANSITIVE = frozenset(
    expand("(stink|reek|hurt|ache|smell|look|leak|start|work|call|wait|want|need|like|love|hate)[s]")
)
"""They are nouns too, but hardly the last word of a name."""
_COMMANDS = word_set("take get grab open close shut unlock eat read dice fry examine")
"""With no punctuation, as in "open box take key", one of these ends a name."""
_LONGEST_NAME = 10
listed_adverb_at = Phrases(padding.ADVERBS)
_way_at = Phrases(phrasings.ON_THE_WAY)
_OF_A_ROUTE = word_set("to into toward from of through past across")


def is_on_a_way(words: Sentence, at: int) -> bool:
    way = _way_at(words, at)
    return bool(way and words.at(at + way[0]).text in _OF_A_ROUTE)


def adverb_at(words: Sentence, at: int) -> tuple[int, str] | None:
    """Not "no more" before an amount, "next" before "to", nor "on the way" before a place."""
    if is_on_a_way(words, at):
        return None
    found = listed_adverb_at(words, at)
    return None if found and _begins_more(found[1], words, at + found[0]) else found


def _begins_more(adverb: str, words: Sentence, end: int) -> bool:
    """As "after you" does in "after you open it", and "either" in "either key"."""
    after = words.at(end)
    first, last = adverb.split()[0], adverb.split()[-1]
    if first == "if" and last in ("not", "already"):
        return after.text.isalpha() and after.text not in ("and", "then", "please")
    if (
        first in ("after", "if", "when", "whenever")
        and last in _OPEN_ENDED
        and (end > len(adverb.split()) or first != "if" or last == "can")
    ):
        return bool(after.verb) or after.text in STARTS_AN_OBJECT | {"are", "can"}
    if adverb in ("no more", "no less"):
        return after.text.isalnum()
    if adverb == "whichever" or last == "through":
        return after.text.isalpha()
    if adverb in _BOUNDING:
        return after.text in NUMBERS or after.text.isdecimal()
    if adverb in ("either", "both"):
        return after.text == "of" or (is_name_word(after) and not (after.verb or after.state))
    if last in ("kind", "sort", "color", "colour", "sight", "reach", "way", "case"):
        return (
            after.text == "of"
            or (last == "case" and after.text.isalpha())
            or (last in ("color", "colour") and after.text.isalpha() and is_familiar(after.text))
        )
    return adverb == "next" and after.text in ("to", "door")


def starts_an_object(words: Sentence, at: int) -> bool:
    this = words.at(at).text
    is_a_demonstrative = this in ("this", "that", "these", "those") and _is_noun(words.at(at + 1))
    return this in STARTS_AN_OBJECT or is_a_demonstrative


def is_a_finite_verb(words: Sentence, at: int) -> bool:
    """After a subject, as in "the knife scares me". "The baby wipes on the table" has none."""
    this, after = words.at(at).text, words.at(at + 1)
    has_a_complement = (
        starts_an_object(words, at + 1)
        or is_adjective(after.text)
        or after.text in ("like", "so", "too", "us")
    )
    if is_past(this):
        return has_a_complement and not words.at(at).state
    is_many = is_plural(words.at(at - 1).text) or any(
        each.text == "and" for each in words[max(at - 4, 0) : at]
    )
    agrees = is_third_person(this) or (
        is_many
        and is_verb(this)
        and (words.at(at).verb in ("", "look", "keep") or is_a_person(words.at(at - 1).text))
    )
    is_verbal = has_a_complement or is_no_noun(this) or after.inflection == "ing" or this in _INTRANSITIVE
    return agrees and is_verbal and not is_familiar(this)


def _is_a_subject(words: Sentence, start: int) -> bool:
    return words.at(start - 1 - (words.at(start - 1).text in _DETERMINERS)).text in _BEFORE_A_SUBJECT


def is_name_word(each: Word) -> bool:
    return each.text not in NO_NAMES and each.text[-1:].isalnum()


def _is_inflected(each: Word) -> bool:
    """Whether a word can't end a name, as "sliced" and "quickly" can't."""
    text = each.text
    looks_inflected = (
        len(text) > 5 and text.endswith(("ly", "ed")) and not text.endswith(("fly", "eed", "erbed"))
    )
    is_verbal = (
        text in ("empty", "bare", "clear", "gone", "handy", "whole", "intact", "used")
        or each.state
        or each.inflection in ("ed", "ing")
        or looks_inflected
    )
    return bool(is_verbal) and text not in NOUNS_LIKE_VERBS


def _goes_on(words: Sentence, at: int) -> bool:
    """Whether a name that has begun takes in this word."""
    before, after = words.at(at - 1), words.at(at + 1)
    match words.at(at).text:
        case "of":
            return _is_one_name_with_of(before.text, after, words.at(at + 2).text)
        case "a" | "an" | "the" if before.text == "of":
            return True
        case "a" | "i":
            return before.text == "type" or not (
                is_name_word(after) or after.text in NO_NAMES - _AFTER_LABELS
            )
        case "'s":  # In "Henderson's key" no thing owns another.
            return is_name_word(after) and not is_familiar(before.text) and after.text not in _PARTS
        case "off" | "down" | "up" | "out":
            return before.text.endswith(("ed", "shut")) and _is_noun(after)
        case "can":
            return before.text.endswith("ing") or not (after.verb or after.text in ("not", "you"))
    return _is_a_plain_name_word(words, at)


def _is_one_name_with_of(first: str, after: Word, last: str) -> bool:
    """As "half of a bag" and "quote of the day" are, and "the contents of the box" is not."""
    if after.text not in ("a", "an", "the"):
        return is_name_word(after) and first not in _PARTS
    return not (first in _PARTS or is_familiar(first) or (after.text == "the" and is_familiar(last)))


def _is_a_plain_name_word(words: Sentence, at: int) -> bool:
    this, after, adverb = words.at(at), words.at(at + 1), adverb_at(words, at)
    is_a_verb = (
        this.text in ("stay", "remain", "go")
        or after.text == "places"
        or (this.text in ("drop", "fall") and words.at(at - 3).text == "let")
        or (after.text == "to" and this.text in ("head", "walk"))
    )
    has_an_object = (
        this.verb
        and (after.text in STARTS_AN_OBJECT or after.text in DIRECTIONS[:4])
        and not (
            words.at(at - 1).text not in ("", ",")
            and is_familiar(this.text)
            and not is_familiar(words.at(at - 1).text)
        )
    )
    begins_an_order = this.text in _COMMANDS and is_familiar(words.at(at - 1).text) and _is_noun(after)
    is_an_adverb = adverb and not _is_noun(words.at(at + adverb[0]))
    is_a_distance = this.text in NUMBERS and after.text in phrasings.STEPS
    begins_a_phrase = is_an_adverb or is_a_distance or after.text == "times" or _way_at(words, at)
    return is_name_word(this) and not (is_a_verb or begins_an_order or has_an_object or begins_a_phrase)


def _is_noun(each: Word) -> bool:
    return is_name_word(each) and not _is_inflected(each)


def _may_end_a_name(each: Word) -> bool:
    return not (each.text in ADJECTIVES or is_no_noun(each.text) or _is_inflected(each))


def _trails(words: Sentence, start: int, end: int) -> bool:
    """Whether the last word is no noun and follows one, as in "the apple unwashed"."""
    return (
        is_no_noun(words[end - 1].text)
        and words[end - 1].text not in ADJECTIVES
        and any(map(_may_end_a_name, words[start : end - 1]))
    )


def _end_of_name(words: Sentence, start: int) -> int:
    end, is_a_subject = start + 1, _is_a_subject(words, start)
    while end - start < _LONGEST_NAME and _goes_on(words, end):
        if is_a_subject and _may_end_a_name(words[end - 1]) and is_a_finite_verb(words, end):
            break
        end += 1
    while end > start and (
        _is_inflected(words[end - 1]) or words[end - 1].text == "of" or _trails(words, start, end)
    ):
        end -= 1
    # "The potato sliced using" has a state in it, and "the hard boiled egg" hasn't.
    states = [at for at in range(start + 1, end) if words[at].state and words.at(at + 1).verb]
    return states[0] if states and words.at(end).text in STARTS_AN_OBJECT else end


def name_at(words: Sentence, start: int) -> tuple[int, tuple[str, ...]] | None:
    first, has_determiner = words.at(start), words.at(start - 1).text in ("the", "a", "my", "your")
    if not (is_name_word(first) or (has_determiner and first.text in FIRST_IN_NAMES)):
        return None
    end = _end_of_name(words, start)
    end += end == start and words.at(start - 1).text == "the" and not first.state
    name = " ".join(each.text for each in words[start:end]).replace(" 's", "'s")
    return (end - start, tuple(name.split())) if name else None


def may_be_bare(words: Sentence, at: int) -> bool:
    """Whether a name with no determiner may begin here, where a verb, a state or a direction might."""
    this, after = words.at(at), words.at(at + 1)
    if this.text in DIRECTIONS or this.text in PARTICLES or adverb_at(words, at):
        return _is_noun(after) and not after.verb and this.text in DIRECTIONS[:4]
    follows_a_verb = words.at(at - 1).verb or words.at(at - 1).text in (
        "with",
        "using",
        "from",
        "of",
        "into",
        "on",
        "in",
    )
    if (
        words.at(at - 1).text == "to"
        and is_verb(this.text)
        and not (is_a_thing(this.text) or is_name_word(after) or starts_an_object(words, at + 1))
    ):
        return False
    if _way_at(words, at) or (this.inflection == "ing" and after.text in DIRECTIONS):
        return False
    if is_familiar(this.text) and not (
        starts_an_object(words, at + 1) or is_name_word(after) or after.text in PARTICLES
    ):
        return True
    return not this.verb or bool(follows_a_verb and after.text not in STARTS_AN_OBJECT and this.text != "go")
