"""Which things a sentence of prose speaks of, and which of them it says are there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from pythonian_agents.english.lexicon import ABSTRACT_NOUNS, DETERMINERS, FUNCTION_WORDS, VERBS_AFTER_NOUNS
from pythonian_agents.english.noun_phrases import MEASURES, PLURAL, is_determiner, is_inflected, may_be_noun
from pythonian_agents.english.text import sentences, word_set

Role = Literal["placed", "found", "subject", ""]
""" "A key lies here", "You find a key", "A troll blocks the way", or a mention in passing."""

_TOKEN = re.compile(r"[A-Za-z]+(?:['/-][A-Za-z0-9]+)*|\S")
_QUOTED_OR_NOTICE = re.compile(r'"[^"]*(?:"|$)|\[[^\]]*\]')
_QUOTED_NAME = re.compile(r'"[^",.!?]{0,30}"')
_INDEFINITE = word_set("a an some several two three four another")
_BEFORE_NO_NOUN = word_set("""
    you i he she it they we to can could would will must might may should not who which is was seems very
    too quite rather be
""")
_RESTING = word_set(
    "lie lies lying sit sits sitting rest rests resting stand stands standing hang hangs hanging lean leans "
    "leaning floats floating sticking protrudes protruding dangles dangling wedged tucked lodged embedded "
    "nestled nestles propped pinned scattered perched"
)
_PARTICIPLES = word_set("bound driven flung frozen sewn slung spun strung sunk torn worn wound woven")
_BEING = word_set("is are there's")
_FINDING = word_set(
    "find finds found see notice spot reveal reveals revealing uncover uncovering discover discovering "
    "unearth expose exposes exposing contains containing holds clutches clutching including holding"
)
_FINDING_IN_TWO = re.compile(
    r"come (?:upon|across)|(?:turn|dig) up|discovery of|make out|but for|filled with"
)
_ON_THE_GROUND = re.compile(r"(?:\w+ ){0,3}(?:(?:on|onto|to) the (?:floor|ground)|at your feet)")
_ARRIVING = word_set("appears falls drops flutters lands rolls slides tumbles pops")
_VERBS = VERBS_AFTER_NOUNS | _RESTING | _ARRIVING
_HEDGES = re.compile(
    r"\bwhat (?:looks|seems|appears) (?:like|to be) |\b(?:also|now|still|just|only) |\([^)]*\) ?"
)
_DENIALS = word_set("no not nothing never if would could might neither nor without")
_COMPARING = word_set("like as than resembles resembling need needs")
_PRONOUNS = word_set("i you he she it we they this that these those it's you're that's")
_AS_MODIFIERS = word_set(
    "very half rather fallen hidden lit bent lost stuck left right own single north south east west"
)
"""Function words that may stand between an article and its noun."""
_AMOUNTS = MEASURES | word_set("part amount number lot sort kind row array assortment jumble mass variety")
_HOLDER = r"(?P<relation>[Oo]n|[Ii]n)(?:side| top of)? (?:the|an?) (?P<holder>[\w' -]{2,40}?)"
_HOLDER_FIRST = re.compile(rf"(?:\w+ )?{_HOLDER},? (?:there )?(?:is|are|{'|'.join(sorted(_RESTING))})\b")
_HOLDER_LAST = re.compile(rf"\b(?:is|are|{'|'.join(sorted(_RESTING))}) {_HOLDER}[.,!]")
_NO_PART = word_set("very open closed locked")
"""Of a name, which has to last when the state changes."""
_MOST_WORDS = 4


class Phrase(NamedTuple):
    words: str
    """Without its article, in the text's own capitals."""
    role: Role
    is_new: bool
    """Brought in with "a" or "some", or by "there are"."""
    has_article: bool
    is_real: bool = True
    """The sentence neither denies it, nor supposes it, nor compares something to it."""


def narration(text: str) -> list[str]:
    """A text's sentences, without what is said aloud or put in square brackets."""
    lines = _QUOTED_OR_NOTICE.sub(
        lambda found: found[0] if _QUOTED_NAME.fullmatch(found[0]) else "", text
    ).splitlines()
    return [sentence for line in lines if line.strip() for sentence in sentences(line.strip())]


def noun_phrases(text: str) -> list[str]:
    """Guesses at the things that prose mentions, in lower case and in order of mention."""
    return list(dict.fromkeys(words for words, _ in mentions(text)))


@lru_cache(maxsize=1024)
def mentions(text: str) -> list[tuple[str, str]]:
    """Each phrase, with "a" if it brings in a thing, "the" after any other determiner, or else nothing."""
    return [
        (words, ("a" if phrase.is_new else "the") * phrase.has_article)
        for line in text.splitlines()
        for sentence in sentences(line.strip())
        for phrase in phrases_in(sentence)
        for words in phrase.words.lower().split(" of ")
    ]


def holder_in(sentence: str) -> tuple[str, str] | None:
    """ "on" and "desk" in "A pen lies on the desk" and "On the desk is a pen"."""
    found = _HOLDER_FIRST.match(sentence) or _HOLDER_LAST.search(sentence)
    return (found["relation"].lower(), found["holder"]) if found else None


@lru_cache(maxsize=4096)
def phrases_in(sentence: str) -> list[Phrase]:
    tokens = _TOKEN.findall(_HEDGES.sub("", sentence))
    words = [token.lower() for token in tokens]
    found: list[Phrase] = []
    listing: Role = ""
    previous_end = 0
    for opening, start, end in _spans(words):
        article, role = " ".join(words[opening:start]), _role(words, opening, end)
        if not role and _goes_on_with_a_list(words[previous_end:start], words[end : end + 1]):
            role = listing
        if role:
            listing = "" if role == "subject" else role
        previous_end = end
        is_bare = not article or _is_possessive(article)
        is_new = article in _INDEFINITE or (is_bare and role in ("placed", "found") and opening > 0)
        if name := _name(tokens[start:end]):
            found.append(Phrase(name, role, is_new, bool(article), _is_real(words[:opening])))
    return found


def _goes_on_with_a_list(before: list[str], after: list[str]) -> bool:
    return (
        len(before) > 1 and before[-2] in (",", "and") and before[-1] in _INDEFINITE and not _has_verb(after)
    )


def _spans(words: list[str]) -> Iterator[tuple[int, int, int]]:
    """Where each noun phrase opens, where its words begin after any article, and where they end."""
    at = 0
    while at < len(words):
        start = at + (is_determiner(words[at]) or _is_possessive(words[at]))
        before = words[at - 1] if at else ""
        is_verb = start == at and (before in _BEFORE_NO_NOUN or before.endswith(("n't", "'ll", "'ve", "'re")))
        end = start if is_verb else _end_of_phrase(words, start)
        if end > start and words[end : end + 1] == ["of"]:
            start, end = _with_complement(words, start, end)
        if end > start:
            yield at, start, end
        at = max(end, at + 1)


def _with_complement(words: list[str], start: int, end: int) -> tuple[int, int]:
    """ "A pot of gold" is one phrase, "part of a pole" a pole, and "a sword of great age" a sword."""
    inner = end + 1 + any(map(is_determiner, words[end + 1 : end + 2]))
    last, is_amount = _end_of_phrase(words, inner), words[end - 1] in _AMOUNTS
    is_cut_short = last < len(words) and _is_content(words[last]) and not _is_verb(words, inner, last)
    if last == inner or words[last - 1] in ABSTRACT_NOUNS or (is_cut_short and not is_amount):
        return start, end
    is_bare = inner == end + 1
    if is_bare and (words[end - 1] in MEASURES or (last == inner + 1 and not is_amount)):
        return start, last
    return (inner, last) if is_amount else (start, end)


def _end_of_phrase(words: list[str], start: int) -> int:
    end, has_article = start, start > 0 and (is_determiner(words[start - 1]) or "'" in words[start - 1])
    for at in range(start, len(words)):
        word, has_noun = words[at], end > start
        if has_article and _joins_adjectives(words, start, at, has_noun=has_noun):
            end = start
        elif has_article and not has_noun and _is_modifier(word):
            continue
        elif has_article and " ".join(words[at : at + 2]) in ("can is", "can of", "can lies", "can ."):
            return at + 1
        elif not _is_content(word) or (has_noun and _is_verb(words, start, at)):
            break
        elif may_be_noun(word):
            end = at + 1
    return end


def _joins_adjectives(words: list[str], start: int, at: int, *, has_noun: bool) -> bool:
    """As in "a sleek, shiny car", but not in "a sword, a lamp" or "a bag, bulging with coins"."""
    if has_noun:
        return words[at] == "," and at == start + 1 and _leads_to_a_noun(words, at + 1)
    return words[at] in (",", "and") and at > start


def _is_modifier(word: str) -> bool:
    return word in _AS_MODIFIERS or _is_possessive(word)


def _is_verb(words: list[str], start: int, at: int) -> bool:
    """Whether a word that follows a noun has left the phrase."""
    word, after = words[at], "".join(words[at + 1 : at + 2])
    if word in _VERBS:
        return True
    if is_inflected(word) or word in _PARTICIPLES:
        return not _leads_to_a_noun(words, at + 1) or bool(word.endswith("ing") and PLURAL.search(after))
    is_singular = start > 0 and words[start - 1] in ("a", "an", "another")
    lacks_a_verb = start == 1 and after.isalpha() and not _has_verb(words[at + 1 :]) and after not in _RESTING
    is_no_noun = is_singular or lacks_a_verb or after in DETERMINERS or PLURAL.search(words[at - 1])
    return bool(is_no_noun and PLURAL.search(word))


def _leads_to_a_noun(words: list[str], start: int) -> bool:
    for word in words[start : start + 3]:
        if not _is_content(word) or word in _RESTING:
            return False
        if may_be_noun(word):
            return True
    return False


def _is_content(word: str) -> bool:
    return word[0].isalpha() and word not in FUNCTION_WORDS and "'" not in word


def _is_possessive(word: str) -> bool:
    return word.endswith("'s") and word[:-2] not in FUNCTION_WORDS


def _name(tokens: list[str]) -> str:
    """The last few words, past any comma. Empty for what is no thing."""
    noun = tokens.index("of") if "of" in tokens else len(tokens)
    if tokens[noun - 1].lower() in ABSTRACT_NOUNS:
        return ""
    commas = [at for at in range(noun) if tokens[at].lower() in (",", "and", "own")]
    kept = tokens[max(commas, default=-1) + 1 : noun]
    kept = [word for word in kept[:-1] if not word.endswith("ly") and word not in _NO_PART] + kept[-1:]
    return " ".join(kept[-_MOST_WORDS:] + [token for token in tokens[noun:] if token not in (",", "and")])


def _role(words: list[str], opening: int, end: int) -> Role:
    before, article, rest = words[:opening], words[opening], words[end:]
    if not _is_real(before):
        return ""
    if not before:
        return "placed" if _is_placed(rest) else "subject"
    if before[-1] in _FINDING or _FINDING_IN_TWO.fullmatch(" ".join(before[-2:])):
        return "found"
    if _is_put_there(before) or (article in DETERMINERS and _ON_THE_GROUND.match(" ".join(rest))):
        return "placed"
    if article in _INDEFINITE and _turns_up(before, rest):
        return "found"
    return "placed" if before[-1] in (",", "and", ";") and _is_placed(rest[:2]) else ""


def _is_put_there(before: list[str]) -> bool:
    """By "There is" or "On the desk lies"."""
    is_inverted = (
        len(before) > 2 and before[0] not in DETERMINERS and _PRONOUNS.isdisjoint([before[0], *before[-3:]])
    )
    is_existential = "there" in before[-2:] or before[-1] == "there's"
    return (before[-1] in _BEING or before[-1] in _RESTING) and (is_existential or is_inverted)


def _turns_up(before: list[str], rest: list[str]) -> bool:
    verb = next((word for word in rest if word not in (",", "which")), "")
    # "You find, at last, a key" and "revealing the edge of a door"
    return verb in _ARRIVING or (before[-1] in (",", "of") and not _FINDING.isdisjoint(before[-7:]))


def _is_real(before: list[str]) -> bool:
    is_denied = any(word in _DENIALS or word.endswith("n't") for word in before[-6:])
    return not is_denied and _COMPARING.isdisjoint(before[-1:])


def _is_placed(rest: list[str]) -> bool:
    """Whether what follows a subject says where it lies."""
    is_said_to_be = re.search(r"\b(?:is|are) (?:\w+ ){0,2}(?:here|on|in)\b", " ".join(rest))
    return bool(is_said_to_be) or not _RESTING.isdisjoint(rest)


def _has_verb(words: list[str]) -> bool:
    return any(word in _BEING or word in VERBS_AFTER_NOUNS or word in ("leads", "lead") for word in words)
