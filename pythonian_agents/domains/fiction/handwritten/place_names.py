"""The name that a line gives to the player's room, in whatever words and person."""

from __future__ import annotations

import re
from itertools import takewhile

from pythonian_agents.domains.fiction.handwritten.prose import SUBJECT, tells_of_ways
from pythonian_agents.domains.fiction.replies import sounds_negative
from pythonian_agents.domains.fiction.scenes import place_named
from pythonian_agents.domains.fiction.things import is_alive
from pythonian_agents.english.descriptions import phrases_in
from pythonian_agents.english.everyday import is_of_kind
from pythonian_agents.english.lexicon import PLACE_NOUNS
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import sentences, without_article
from pythonian_agents.english.wordnet.word_classes import is_past

_ARRIVAL = re.compile(
    r"\b(?:Welcome(?: back)? to(?= the [a-z])|This is|(?:[Uu]r|[Yy]oure) (?:in|at)"
    rf"|{SUBJECT}(?:'ve| have| has)? (?:(?:enter|reach)(?:e?[sd])?|arrived? (?:in|at)"
    r"|(?:step(?:s|ped)?|walk(?:s|ed)?|c[ao]mes?|go(?:es)?|went) into(?! the (?:wall|door)))"
    rf"|{SUBJECT}(?:'re|'m| is| are| am| was| were| stands?| stood)(?: \w+ly| now| still| back| \w+ing)?"
    r" (?:in|at)) (?=the )"
)
_WITHOUT_AN_ARTICLE = re.compile(
    r"^(?:You(?: are|'re) (?:now |currently )?(?:in|at)|(?:The |Your )?[Cc]urrent (?:room|location) is)"
    r" (?!(?:an?|the|your|front|trouble|danger|bed|luck|no|darkness|total)\b)"
)
_LEADING = re.compile(
    r"([A-Z]\w+(?: [A-Z0-9]\w*){0,2}|[A-Z]\w+ (?!\w+[^s]s\b)[a-z]+)(?:[.:]| [-\u2013\u2014]) (?=[A-Z])"
)
_FRAMED = re.compile(r"[\[<=*#]+ *(\w[\w' -]{0,40}?) *[\]>=*#]+ +\w")
_DEFINITE = re.compile(r"\b[Tt]he ((?:\w+ )?\w+)(?=[.,!])")
_LABELLED = re.compile(r"[\w ]{1,24}?(?::| =) (?P<value>\w+(?:[ '-]\w+){0,2})")
_LOCATIVE = re.compile(
    r"\b(?:[Ii]n|into|inside|at|around|on) (?:the |an? )?"
    r"(?P<place>\w+(?:[ '-](?!(?:with|and|where|which|that|of|to|in|on|by)\b)\w+){0,2})(?=[.,;!)]|$| \W| \w)"
)


def place_in(line: str) -> str:
    """Where the line says outright that the player is."""
    line = _WITHOUT_AN_ARTICLE.sub("You are in the ", line[:1].upper() + line[1:])
    return place_named(_ARRIVAL.sub("You are in ", line))


def place_by_its_noun(line: str) -> str:
    """The first words for a place that a line opens with, such as "the hall" in "Hark, the hall at last"."""
    places = (words for words in _candidates(line) if head(words) in PLACE_NOUNS or is_of_kind(words, "room"))
    return next(places, "")


def likeliest_place(line: str) -> str:
    """For a line that is known to begin a room, whatever nouns it uses."""
    return next((words for words in _candidates(line) if not is_alive(words.lower())), "")


def _candidates(line: str) -> list[str]:
    """The likeliest first."""
    first = re.split(r";", sentences(line.strip())[0])[0] if line.strip() else ""
    if sounds_negative(first) or tells_of_ways(first):
        return []
    labelled, leading = _LABELLED.fullmatch(line.strip()), _LEADING.match(line)
    framed = _FRAMED.match(line)
    names = [labelled and labelled["value"], leading and leading[1], framed and framed[1]]
    locatives = [found["place"] for found in _LOCATIVE.finditer(first)]
    known = [phrase.words for phrase in phrases_in(first) if phrase.has_article and not phrase.is_new]
    # "The robot is in the lab" is of the lab, but "The lab smells of smoke in the corners" is too.
    by_grammar = [*locatives, *known] if not known or is_alive(known[0].lower()) else [*known, *locatives]
    return [
        _up_to_a_verb(without_article(words))
        for words in (*names, *by_grammar, *_DEFINITE.findall(first))
        if words
    ]


def _up_to_a_verb(words: str) -> str:
    """In the past tense, "the cellar stank" would pass for a name."""
    first, *rest = words.split()
    return " ".join([first, *takewhile(lambda word: not is_past(word), rest)])
