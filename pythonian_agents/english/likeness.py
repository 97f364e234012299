"""Whether two names could be of one thing."""

from functools import lru_cache

from pythonian_agents.english.kinds import SYNONYMS
from pythonian_agents.english.lexicon import DISTINGUISHING
from pythonian_agents.english.noun_phrases import MEASURES, core, head
from pythonian_agents.english.text import words_of

_SYNONYM = {word: min(group) for group in SYNONYMS for word in group}


@lru_cache(maxsize=8192)
def stems(words: str) -> frozenset[str]:
    """A name's words, with plurals and synonyms made one."""
    singular = (word.removesuffix("s") for word in words_of(words.replace("'s", "")))
    return frozenset(_SYNONYM.get(word, word) for word in singular) - {"of", "the", "a", ""}


@lru_cache(maxsize=8192)
def _parts(name: str) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """What stands before a name's noun, the noun, and what follows it."""
    before, noun, after = name.lower().partition(head(name))
    return stems(before) - MEASURES, stems(noun), stems(after)


@lru_cache(maxsize=16384)
def are_alike(one: str, other: str) -> bool:
    """Whether two names differ only in what one leaves out, as "old brass lamp" and "brass lantern"."""
    (before, noun, after), (other_before, other_noun, other_after) = _parts(one), _parts(other)
    if noun != other_noun:
        short, long = sorted((one, other), key=lambda name: len(stems(name)))
        return stems(short) <= stems(long) and stems(core(short)[-1]) == stems(core(long)[-1])
    agree_before = before <= other_before or other_before <= before
    return agree_before and (after <= other_after or other_after <= after)


def contrast(one: str, other: str) -> bool:
    """Whether two names are plainly of two things, as "red button" and "blue button"."""
    these, those = stems(one) & DISTINGUISHING, stems(other) & DISTINGUISHING
    return bool(these - those and those - these)


def is_short_for(word: str, noun: str) -> bool:
    """As "trap" is for "mousetrap", and "photo" for "photograph". Some parsers read only six letters."""
    is_part = len(noun) - 3 > len(word) > 3 and (noun.endswith(word) or noun.startswith(word))
    return is_part or (len(word) == 6 and noun.startswith(word))
