"""What a story tells of things that come into the player's hands, or leave them."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import takewhile
from typing import Literal

from pythonian_agents.domains.fiction.things import is_handy
from pythonian_agents.english.descriptions import narration, phrases_in

EVERYTHING = "everything"

Change = Literal["received", "taken", "dropped", "lost"]
"""Only things are "received". What is "taken" may be a step, a breath or a look."""

_YOU = r"(?:\b(?:[Yy]ou|I)(?:'ve| have)?|\b[Yy]ou\b.*?(?:,| and| then)) (?:\w+ly |\w+ to |then |also |now )?"
_AFTER, _BEFORE = r"(?P<after>.+)", r"^(?P<before>.+?)"
_SHORT = r"(?P<after>(?:(?!and )[\w'-]+ ){1,4}?)"
_HANDS = r"your (?:\w+ )?(?:hands?|arms|palm|pocket|grasp|grip|fingers)\b"
_GIVES = r"\b(?:g[ai]v(?:es?|ing)|pass(?:es|ing)|toss(?:es|ing)|throws|lends|returns?)"
_TAKE = r"(?:take|took|pick(?:ed)?|keep|grab|snatch|catch|scoop|gather|retrieve|collect|accept)(?: up)?"
_WORDINGS: list[tuple[Change, str]] = [
    (
        "dropped",
        rf"(?:{_YOU}(?:drop(?:ping)?|put down|leave|lean|fumble(?: away)?)|\bdrops) (?!.* into ){_AFTER}",
    ),
    ("dropped", rf"{_BEFORE} (?:falls?|drops?|slips?) (?:to|onto|from|out)\b"),
    ("lost", rf"{_YOU}(?:lose|put(?! on)|hand|give|swallow|eat) {_AFTER}"),
    ("lost", rf"\b(?:takes|grabs|seizes|accepts|steals|stole|pockets|swallows|eats) (?:up |away )?{_AFTER}"),
    ("lost", rf"\b(?:[Ss]natch|confiscat|devour|gobbl|consum|\w+s you of)\w* (?:up |away )?{_AFTER}"),
    ("lost", rf"{_BEFORE} (?:from you\b|(?:from|out of) {_HANDS}|(?:falls?|drops?|slips?) (?:into|away))"),
    ("lost", rf"{_BEFORE} (?:vanish|disappear|crumbl|disintegrat|dissolv|shatter|melts|evaporat|explodes)"),
    ("lost", rf"{_BEFORE} (?:(?:is|are) (?:gone|destroyed|consumed|lost)|\w+s away to)\b"),
    ("taken", rf"{_GIVES} you (?:back )?{_AFTER}"),
    ("taken", rf"(?:{_GIVES}|\bhands) {_SHORT}(?:back|to you)\b"),
    ("taken", r"\breturns? (?P<after>(?:it|them|your)\b.*)"),
    ("taken", rf"{_BEFORE} (?:into|(?:appears|lands|off?|away|loose) in) {_HANDS}"),
    ("taken", rf"{_YOU}(?:{_TAKE}|put on|put(?= it on your)|are left with) (?![^,.]* off\b(?! the)){_AFTER}"),
    ("received", rf"{_BEFORE},? which you (?:\w+ly )?(?:{_TAKE}|pocket)\b"),
    ("received", rf"(?:\bhand(?:s|ed|ing) you|{_YOU}(?:pick up|pocket|receive|are handed)) {_AFTER}"),
]
_PATTERNS = [(change, re.compile(wording)) for change, wording in _WORDINGS]
_SUPPOSED = re.compile(
    r"(?:^|, | but | and )[^,]*?(?:n't|'ll|'d|\b(?:[Nn]ot?|never|cannot|[Ii]f|would|might|could|should|must"
    r"|will|tries|try|almost|nearly))\b.*?(?=, but |$)|^.*\?$"
)
"""The part of a sentence that doesn't tell what happened."""
_ALL = re.compile(r"\byour (?:possessions|belongings|equipment|things)|\b[Ee]verything you (?:were|are|ha)")
_PRONOUN = re.compile(r"\b(?:[Ii]t|[Tt]hey|them)\b")
_OBJECT = re.compile(r"(?:an?|[Tt]he|some|your|his|her|two|three) ")
_AFTER_THE_OBJECT = re.compile(r" (?:from|with|in|into|on|onto|to|at|for|as|which|that)\b.*|[;:].*")
_NOT_THE_SUBJECT = re.compile(r"\b(?:with|by|at|for|in|into|on|his|her|its|their) [^,]*?(?=,| and |$)")
_LONGEST_SENTENCE = 400


def transfers(text: str, topic: str) -> list[tuple[Change, str]]:
    """Each change, and the words for its thing. `topic` is what "it" means until the text names a thing."""
    found, told = [], ""
    for sentence in narration(text):
        for change, match in _matches(sentence[:_LONGEST_SENTENCE]):
            before = match.string[: match.start(match.lastgroup or 0)]
            meant = _latest(before, _latest(told, topic))
            things = _things_in(match, meant, is_gain=change in ("received", "taken"))
            found += [(change, words) for words in things if words]
        told = f"{told} {sentence}"[-_LONGEST_SENTENCE:]
    return found


@lru_cache(maxsize=4096)
def _matches(sentence: str) -> list[tuple[Change, re.Match[str]]]:
    facts = _SUPPOSED.sub("", sentence)
    return [(change, match) for change, pattern in _PATTERNS if (match := pattern.search(facts))]


def _latest(text: str, topic: str) -> str:
    phrases = [
        each for each in phrases_in(text) if each.has_article and (each.is_new or is_handy(each.words))
    ]
    return max(reversed(phrases), key=lambda each: is_handy(each.words)).words if phrases else topic


def _things_in(match: re.Match[str], meant: str, *, is_gain: bool) -> list[str]:
    text = match[match.lastgroup or 0]
    if _ALL.search(text):
        return [EVERYTHING]
    if match.lastgroup == "after":
        entries = takewhile(_OBJECT.match, re.split(r",? and |, ", _AFTER_THE_OBJECT.sub("", text)))
        found = [phrase.words for entry in entries for phrase in phrases_in(entry)[:1]]
        return [meant] if _PRONOUN.match(text) else found
    if is_gain:
        return [_latest(text, meant)]
    named = [each.words for each in phrases_in(_NOT_THE_SUBJECT.sub("", text)) if each.has_article]
    return named or [meant] * bool(_PRONOUN.search(text))
