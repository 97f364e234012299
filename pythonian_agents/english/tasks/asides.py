"""Finds what only addresses the hearer, sets the scene or is polite."""

from __future__ import annotations

from itertools import count

from memory.relations import DIRECTIONS
from pythonian_agents.english.everyday import is_a_person, is_familiar
from pythonian_agents.english.lexicon import DISTINGUISHING
from pythonian_agents.english.tasks import padding
from pythonian_agents.english.tasks.complement_grammar import (
    STOPS,
    lead_in_at,
)
from pythonian_agents.english.tasks.names import (
    adverb_at,
    is_name_word,
)
from pythonian_agents.english.tasks.phrasings import AVERSE, NUMBERS, OBLIGING
from pythonian_agents.english.tasks.remark_grammar import rest_of_the_clause
from pythonian_agents.english.tasks.set_phrases import link_beginning, set_phrase
from pythonian_agents.english.tasks.syntax import Remark
from pythonian_agents.english.tasks.tokens import Phrases, Sentence
from pythonian_agents.english.tasks.words import general_sense
from pythonian_agents.english.text import word_set
from pythonian_agents.english.wordnet.noun_kinds import is_a_thing
from pythonian_agents.english.wordnet.word_classes import is_verb

_LIGHT_VERBS = word_set("have get find be")
_LONGEST_HEADING = 3
_wish_at = Phrases("(i|we) (want|need|would like|fancy), [it is] time for")


def courtesy(words: Sentence, at: int) -> tuple[int, str] | None:
    """Words that are only polite: "if it is no great hassle", "I would owe you one if you"."""
    clause = rest_of_the_clause(words, at)
    said = [each.text for each in clause]
    if words.at(at).text in ("if", "when", "whenever"):
        others = [each for each in clause if each.text not in padding.COURTESIES | _LIGHT_VERBS]
        says_more = any(is_familiar(each.text) or each.inflection == "base" for each in others)
        return None if says_more or padding.COURTESIES.isdisjoint(said) else (len(said), "")
    end = next((n for n in range(len(said)) if said[n : n + 2] == ["if", "you"]), 0)
    is_grateful = padding.GRATITUDE.intersection(said[:end]) and "not" not in said[:end]
    return (end + 2, "") if is_grateful and said[1] == "would" else None


def _only_calls_out(words: Sentence) -> bool:
    """As "Bob" and "crikey" do before an order that is whole without them."""
    first, rest = words[0], [each.text for each in words[2:]]
    may_count = (
        first.verb or first.state or is_verb(first.text) or is_a_thing(first.text) or first.text in DIRECTIONS
    )
    goes_on = {"it", "them"} & {*rest[:5]} or {"and", "then", "or"} & {*rest[:1]}
    begins_afresh = (
        words.at(2).inflection == "base" or lead_in_at(words, 2) or rest[:1] in (["i"], ["my"], ["please"])
    )
    is_bare = is_name_word(first) and words.at(1).text == "," and not set_phrase(words, 0)
    return is_bare and bool(begins_afresh) and not (may_count or goes_on)


def aside(words: Sentence, at: int) -> tuple[int, str] | None:
    """Between two breaks, a word for whom the task is addressed to, or for the occasion."""
    end = next(n for n in count(at) if words.at(n).text in STOPS | {"", "again", "today", "tonight", "here"})
    if end == at:
        return None
    if _is_a_call(words, at, is_alone=end == at + 1):
        return 1, ""
    is_no_order = words[at].inflection != "base" or words.at(end).text == ":"
    is_a_name = end - at <= _LONGEST_HEADING and all(map(is_name_word, words[at:end])) and is_no_order
    is_an_occasion = is_a_name and words[end - 1].text in padding.OCCASIONS
    return (end - at + (words.at(end).text == "again"), "") if is_an_occasion else None


def label(words: Sentence, at: int) -> tuple[int, str] | None:
    """What heads an order and names no thing: "some bedtime reading:", "two rooms:"."""
    start = at + (_wish_at(words, at) or (0,))[0]
    end = next(n for n in count(start) if words.at(n).text in STOPS | {""})
    if words.at(end).text != ":" or not 1 < end - start <= _LONGEST_HEADING + 1:
        return None
    first, *name = (each.text for each in words[start:end])
    is_a_route = first in NUMBERS and name in (["rooms"], ["steps"], ["moves"], ["stops"])
    is_a_pastime = name[-1] in padding.OCCASIONS or (name[-1].endswith("ing") and name[-1] != "warning")
    is_plain = all(map(is_name_word, words[start + 1 : end])) and (AVERSE | OBLIGING).isdisjoint(name)
    is_an_occasion = first in ("some", "a", "an") and is_a_pastime and is_plain and not is_familiar(name[-1])
    return (end - at, "") if is_a_route or is_an_occasion else None


def _is_a_call(words: Sentence, at: int, *, is_alone: bool) -> bool:
    text = words[at].text
    if text in padding.VOCATIVES:
        return is_alone or bool(words.at(at + 1).verb)
    is_someone = is_a_person(text) and not is_verb(text)  # Unlike "cook"
    return is_alone and (is_someone or (not at and _only_calls_out(words)))


def small_talk(words: Sentence, at: int) -> tuple[int, Remark] | None:
    """A clause that begins as no order does, and speaks of no thing, place or errand."""
    if words.at(at).text not in padding.SMALL_TALK or link_beginning(words, at):
        return None
    end = next(
        n
        for n in count(at + 1)
        if words.at(n).text in STOPS | {"but", "so", ""}
        and (words.at(n).text, words.at(n + 1).text) not in (("so", "much"), ("so", "very"))
    )
    said = [each.text for each in words[at:end]]
    is_a_request = ("you" in said and {"hope", "thank"}.isdisjoint(said[:2])) or (
        lead_in_at(words, at) or (0,)
    )[0] > end - at
    is_of_a_task = any(_may_be_of_a_task(words, n) for n in range(at + 1, end))
    return None if is_a_request or is_of_a_task else (end - at, Remark())


def _may_be_of_a_task(words: Sentence, at: int) -> bool:
    text, verb = words[at][:2]
    is_an_errand = general_sense(verb) in ("explore", "win", "search", "look", "exit", "leave", "return")
    is_named = is_familiar(text) and not (is_a_person(text) or adverb_at(words, at))
    return (
        is_an_errand
        or bool(words[at].state)
        or is_named
        or text in padding.NO_SMALL_TALK
        or text in DIRECTIONS[:8]
        or text in DISTINGUISHING - {"old", "new", "first", "right", "left"}
    )
