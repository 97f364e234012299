"""A story's narration as clauses: who does something, and whether it really happens."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from pythonian_agents.english.descriptions import narration, phrases_in
from pythonian_agents.english.lexicon import ADJECTIVES, DETERMINERS
from pythonian_agents.english.text import word_set
from pythonian_agents.english.wordnet.word_classes import is_third_person

_JOINING = r"and|but|then|so|yet|as|while|when|before|after|until|because|although|though|only to|which|who"
_BREAK = re.compile(rf"((?:\s*[,;:()]\s*|\s*\.\.\.\s*|\s+--?\s+|(?:^|\s+|\b)(?i:{_JOINING})\s+)+)")
_ADVERBS = re.compile(
    r"^(?:(?:(?!fly)\w+ly|then|also|now(?! have)|just|even|seem to have"
    r"|in (?:exchange|return)|somehow|soon|at last|at once"
    r"|(?:manage|decide|proceed|stop|stoop|bend|pause|are able|are forced)[sd]? to) )+",
    re.IGNORECASE,
)
_PLAYER = re.compile(r"(?:[Yy]ou|I)(?:'ve| have(?= \w+(?:ed|en)\b)|(?P<are>'re|'m| am))?(?: |$)")
_LEAD_IN = re.compile(
    r".*\b(?:notices?|sees?|minds?|watch(?:es)?|ma(?:kes?|de|king)|lets?) (?=you \w)"
    r"|^(?i:with|in|at|on|for|under|inside|among) (?:[\w'-]+ ){1,7}?(?=you (?!an? |the |some )\w)"
    r"|^[Yy]ou (?:\w+ly )?(?:notice|find|reali[sz]e|see|discover) that "
)
"""What stands before a clause's own subject: "With a grunt you ...", "Nobody sees you ..."."""
_ASIDE = re.compile(r"(?m)^\s*\(.*\)$")
_SUBJECTS = DETERMINERS | word_set(
    "he she it they there that it's that's there's he's she's someone something"
)
_SUPPOSED = re.compile(
    r"(?:n't|'ll|'d|\b(?:[Nn]ot|[Nn]o(?! longer)|[Nn]ever|[Nn]othing|[Nn]obody|cannot"
    r"|can|[Ii]f|unless|would|might|may"
    r"|could|should|must|will|tr(?:y|ies|ying)|attempts?|wants?|needs?|(?:about|have|has|ought) to"
    r"|almost|nearly|[Bb]etter))\b"
)
_AFTER_A_PHRASE = re.compile(r" (?:from|with|in|into|on|onto|to|at|for)\b.*|\W+$")
_LONGEST_SENTENCE = 400


class Clause(NamedTuple):
    text: str
    """It begins with the verb if the player is the subject, or if it shares the subject of the last."""
    is_players: bool
    is_fact: bool
    """It is neither denied, nor supposed, nor asked."""
    subject: str = ""
    """The earlier words that hold the subject which it shares."""
    is_relative: bool = False
    """As "which you take", where the object is left out."""


def clauses_in(text: str) -> list[Clause]:
    """But for the parser's asides."""
    told = narration(_ASIDE.sub("", text))
    return [clause for sentence in told for clause in _clauses(sentence[:_LONGEST_SENTENCE])]


@lru_cache(maxsize=4096)
def _clauses(sentence: str) -> list[Clause]:
    found: list[Clause] = []
    for joint, piece in _pieces(sentence):
        last = found[-1] if found else None
        words = _ADVERBS.sub("", _LEAD_IN.sub("", piece))
        is_fact = not (sentence.endswith("?") or _SUPPOSED.search(words) or "before" in joint.lower().split())
        if player := _PLAYER.match(words):
            words = "are " * bool(player["are"]) + _ADVERBS.sub("", words[player.end() :])
            found.append(Clause(words, True, is_fact, is_relative="which" in joint))
        elif last is None or _has_a_subject(words):
            # "Picking up the key, you ..."
            is_participle = last is None and bool(re.match(r"\w+ing\b.*,", sentence))
            is_players = is_participle and bool(re.search(r", (?:you|I)\b", sentence))
            found.append(
                Clause(words[:1].lower() + words[1:] if is_participle else words, is_players, is_fact)
            )
        elif "which" in joint or "who" in joint:
            found.append(Clause(f"it {words}", False, is_fact))
        else:
            is_fact = is_fact and (last.is_fact or "and" not in joint.split() or "," in joint)
            found.append(Clause(words, last.is_players, is_fact, last.subject or last.text))
    return found


def _pieces(sentence: str) -> list[tuple[str, str]]:
    """Each clause, after what joins it to the last."""
    parts = ["", *_BREAK.split(sentence)]
    pieces: list[tuple[str, str]] = []
    for joint, piece in zip(parts[::2], parts[1::2], strict=True):
        if pieces and _goes_on(pieces[-1][1], joint, piece):
            pieces[-1] = pieces[-1][0], pieces[-1][1] + joint + piece
        elif re.search(r"\w", piece):
            pieces.append((joint, piece))
    return pieces


def _goes_on(before: str, joint: str, piece: str) -> bool:
    """Whether a comma or a conjunction only joins adjectives, or the items of a list."""
    *_, article, last = ["", "", *before.lower().split()]
    if article in DETERMINERS and (last in ADJECTIVES or last.endswith("ed")):
        return True
    first, _, rest = _AFTER_A_PHRASE.sub("", piece).partition(" ")
    is_a_phrase = first in DETERMINERS and any(rest.endswith(p.words) for p in phrases_in(piece)[:1])
    is_a_phrase = is_a_phrase and not (
        " " in rest and is_third_person(rest.rpartition(" ")[2]) and "," in joint
    )
    return (
        is_a_phrase
        and joint.strip(", ") in ("", "and")
        and not DETERMINERS.isdisjoint(before.lower().split())
    )


def _has_a_subject(words: str) -> bool:
    return words[:1].isupper() or words.partition(" ")[0] in _SUBJECTS | {"one", "all", "everything"}
