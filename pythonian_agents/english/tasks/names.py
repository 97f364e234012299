"""Where a name begins and ends, told from its words and their neighbours."""

from __future__ import annotations

from memory.relations import DIRECTIONS
from pythonian_agents.english.everyday import is_familiar
from pythonian_agents.english.lexicon import NOUNS_LIKE_VERBS
from pythonian_agents.english.tasks import phrasings
from pythonian_agents.english.tasks.phrasings import FIRST_IN_NAMES, NO_NAMES, NUMBERS, PARTICLES
from pythonian_agents.english.tasks.tokens import (
    Phrases,
    Sentence,
)
from pythonian_agents.english.tasks.words import Word
from pythonian_agents.english.text import word_set

STARTS_AN_OBJECT = word_set("the a an it them everything all both your my me some every each any another")
_AFTER_LABELS = word_set("and or then with in into on to from is unlocks opens that using")
_PARTS = word_set("floor contents lock lid door rest top inside all one ones")
_BOUNDING = "exactly", "precisely", "just", "only"
_LONGEST_NAME = 10
listed_adverb_at = Phrases(phrasings.ADVERBS)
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
    after = words.at(at + found[0]).text if found else ""
    is_an_amount = found and found[1] in ("no more", "no less") and after.isalnum()
    is_an_amount = is_an_amount or (
        found and found[1] in _BOUNDING and (after in NUMBERS or after.isdecimal())
    )
    return None if is_an_amount or (found and (found[1], after) == ("next", "to")) else found


def is_name_word(each: Word) -> bool:
    return each.text not in NO_NAMES and each.text[-1:].isalnum()


def _is_inflected(each: Word) -> bool:
    """Whether a word can't end a name, as "sliced" and "quickly" can't."""
    text = each.text
    looks_inflected = (
        len(text) > 5 and text.endswith(("ly", "ed")) and not text.endswith(("fly", "eed", "erbed"))
    )
    is_verbal = (
        text in ("empty", "bare", "gone", "handy")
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
    is_a_verb = this.text in ("stay", "remain", "go") or (
        after.text == "to" and this.text in ("head", "walk")
    )
    has_an_object = this.verb and (after.text in STARTS_AN_OBJECT or after.text in DIRECTIONS[:4])
    is_an_adverb = adverb and not _is_noun(words.at(at + adverb[0]))
    begins_a_phrase = is_an_adverb or after.text == "times" or _way_at(words, at)
    return is_name_word(this) and not (is_a_verb or has_an_object or begins_a_phrase)


def _is_noun(each: Word) -> bool:
    return is_name_word(each) and not _is_inflected(each)


def _end_of_name(words: Sentence, start: int) -> int:
    end = start + 1
    while end - start < _LONGEST_NAME and _goes_on(words, end):
        end += 1
    while end > start and (_is_inflected(words[end - 1]) or words[end - 1].text == "of"):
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
        "into",
        "on",
        "in",
    )
    if _way_at(words, at):
        return False
    return not this.verb or bool(follows_a_verb and after.text not in STARTS_AN_OBJECT and this.text != "go")
