"""The commands that a game's own words propose."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from envs.guard import check
from envs.interface import RESTART, CommandRefused
from pythonian_agents.english.descriptions import mentions, noun_phrases
from pythonian_agents.english.lexicon import FUNCTION_WORDS
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import word_set
from pythonian_agents.english.traits import traits

MUST_COME_FIRST, CHOICE, ABOARD = "must come first", "a numbered choice", "a ship's direction"

_OUT_OF_GAME = word_set("""
    about again amusing brief commands credits footnote full fullscore g help hint hints info instructions
    license menu notify objects oops places quit restart restore save score script superbrief undo verbose
    version walkthrough walkthru how what who why
""")
_VERBS = """
    answer attack blow board break burn buy call catch climb close cross cut dig drink eat enter feed fill
    fix flip flush follow hit kick kill knock lift light lower move open pay play pour press pull push
    raise read remove repair ride ring rub search shake shoot slide smash squeeze swing throw tie touch
    turn twist unlock untie wake wash wave wear wind
"""
_VERB = "|".join(_VERBS.split())

_QUOTED = re.compile(r"""(?<!\w)["']([A-Za-z][A-Za-z ]{1,30}?)[.,!]?["'](?!\w)""")
_TOLD_TO_TYPE = re.compile(r"\b(?:typ(?:e|ing)|try|command|better|use|just)\b[^.]{0,20}$", re.IGNORECASE)
_TOLD_TO_SAY = re.compile(r"\b(?:say|saying|speak|utter|word|password|phrase)\b[^.]{0,30}$", re.IGNORECASE)
_VOICE = re.compile(r"\b(?:speak(?:ing)?|spoken|stating|saying|aloud|voice|utter\w*|password|incantation)\b")
_CAPITALS = re.compile(r"(?<=[a-z:,] )[A-Z]{3,}(?: [A-Z]{2,}){0,3}\b")
_FIRST = re.compile(
    r"\b(?:(?:have|need|ought|want) to|should|must|better) (?!be (?!holding|wearing))"
    r"([a-z]+(?: [a-z'-]+){0,5}?) (?:first|before)\b"
)
_HINDRANCE = re.compile(
    r"(?:n't|not)\b[^.]* while (?:you're |you are )?(holding|carrying|wearing) ([^.]{3,40})"
)
_NEED = re.compile(r"\b(?:unless|until) you(?:'re| are) (holding|carrying|wearing) ([^.]{3,40})")
_ACTION = re.compile(
    rf"(?<!n't )(?<!not )(?<![Yy]ou )\b({_VERB}) (?:the|a|an|this|that) ([a-z' -]{{3,40}})", re.IGNORECASE
)
_AFFORDED = re.compile(
    rf"\b(?:(?:be|being|when|if|for|by|try) ({_VERB})\w?(?:e?d|ing)\b|(?:to|can|could|might|you) ({_VERB})\b)"
)
_CUES = {
    "enter {}": r"\b(?:get(?:ting)? in(?:to)?|(?:large|big) enough (?:to|for)|climb in(?:to)?)\b",
    "read {}": r"writ(?:ing|ten)|inscri|engrav|letters|printed|words",
    "open {}": r"\b(?:closed|shut|lid|hinge[sd]?|ajar|clasp)\b",
    "turn on {}": r"switched off|turned off|is off",
    "search {}": r"\b(?:something|hidden|buried|glint\w*|among|full of|filled with)\b",
    "look under {}": r"\b(?:under(?:neath)?|beneath)\b",
    "move {}": r"\b(?:loose|behind|crooked|askew|scratch\w*|wobbl\w*)\b",
    "pull {}": r"\b(?:loose|stick\w* out|protrud\w*)\b",
}
_ROOM_CUES = {
    "listen": r"\b(?:hear|sounds?|noises?|hum(?:s|ming)?|voices?|whisper|music|buzz|ticking)",
    "smell": r"\b(?:smell|odou?r|scent|stench|aroma)",
    "dig": r"\b(?:sand|soil|dug|buried|soft (?:earth|ground)|mound)",
    "swim": r"\b(?:lake|pool|river|pond|shore)\b",
    "pray": r"\b(?:altar|shrine|temple|chapel|church|pray)",
    "sleep": r"\b(?:tired|sleepy|drowsy|exhausted|yawn)",
    "hide": r"\b(?:hide|footsteps)\b",
}
_THREAT = re.compile(
    r"\b(?:[Tt]he|[Aa]n?) ([a-z' -]{3,40}?)(?:, [^.]{1,40},)? "
    r"(?:attacks|swings|lunges|charges|strikes|slashes|stabs|leaps at|snarls|blocks (?:your|all))\b"
)
_SPEAKER = re.compile(
    r"\b([A-Za-z]{3,}) (?:says|asks|replies|tells you|whispers|shouts|mutters|smiles|nods|sighs|shrugs|frowns"
    r"|(?:looks|stares|glances) at you|follows you|is (?:standing|sitting) here)\b"
)
_NUMBERED = re.compile(r"^\W{0,3}([1-9])[]).:] +\S", re.MULTILINE)
_QUESTION = re.compile(r"\b(?:Do|Did|Are|Will|Would|Can|Could|Have|Shall|Is|Want)\b[^.?]*\?['\"]\W*$")
_SHIPS_WAY = re.compile(r"\b(?:to|the) (port|starboard|fore|aft)\b(?! of)")
_HOME = re.compile(r"\b(?:leave|drop|put|store|deposit|bring)\b[^.]*\b(?:treasure|valuable|loot)", re.I)
_INDOORS = re.compile(r"\b(?:inside|in) (?:a|the|your) (?:\w+ )?(?:building|hut|house|cottage|home|cabin)\b")
_BANNER = re.compile(r"(?:^.+\n){0,4}^.*\bRelease \d.*$", re.MULTILINE)
_EXCLAIMED = re.compile(r"\bThere (?:is|are) ([^.!]{3,80}) here!")
_CODE = re.compile(r"(?<![\d.,/:])\b\d{3,6}\b(?![,/:]\d)")
_SPELL = re.compile(r"\b([a-z]{4,}) spell\b[:( ]*([^.)\n]*)")


@lru_cache(maxsize=2048)
def suggested(text: str, subject: str = "") -> list[tuple[str, str]]:
    """Commands with the kind of clue to each. `subject` is the thing that the text describes, if any."""
    text = without_banner(text)
    found = [*_quotations(text), *_instructions(text)]
    found += [(use.format(subject), "cue") for use, cue in _CUES.items() if subject and re.search(cue, text)]
    found += [(f"{verb} {subject}", "verb in its description") for verb in _verbs_in(text) if subject]
    found += [(verb, "cue in the air") for verb, cue in _ROOM_CUES.items() if re.search(cue, text)]
    found += [(number, CHOICE) for number in _NUMBERED.findall(text)]
    found += [(way, ABOARD) for way in _SHIPS_WAY.findall(text)]
    found += [("yes", "someone asks")] * bool(_QUESTION.search(text))
    return [(command, clue) for command, clue in found if is_playable(command)]


@lru_cache(maxsize=8192)
def is_playable(command: str) -> bool:
    """Whether a command is one move within the game."""
    parts = command.split()
    if not parts or parts[0] in _OUT_OF_GAME or re.search(r"[.,;]|\b(?:then|and)\b", command):
        return False
    try:
        return check(command) != RESTART
    except CommandRefused:
        return False


@lru_cache(maxsize=2048)
def attackers(text: str) -> list[str]:
    phrases = [phrase for subject in _THREAT.findall(text) for phrase in noun_phrases(subject)[:1]]
    return [head(phrase) for phrase in phrases if set(traits(phrase)) <= {"monster", "animal", "person"}]


def speakers(text: str) -> list[str]:
    """The nouns and names of those who act as people do."""
    return [word.lower() for word in _SPEAKER.findall(text) if noun_phrases(word)]


def tells_of_a_home(text: str, *, is_early: bool) -> bool:
    """Whether a text asks for treasures, or describes a shelter near the start."""
    return bool(_HOME.search(text) or (is_early and _INDOORS.search(text)))


def codes(text: str) -> list[str]:
    """The numbers that a keypad or a dial might want."""
    return _CODE.findall(text)


def menu_in(text: str) -> tuple[str, ...]:
    """The numbered lines that a text ends with, as in a conversation."""
    lines = [line.strip() for line in text.strip().splitlines() if line.strip()]
    choices = tuple(filter(_NUMBERED.match, lines))
    return choices if len(choices) > 1 and choices[-1] in lines[-2:] else ()


def without_banner(text: str) -> str:
    return _BANNER.sub("", text) if "Release" in text else text


def passwords(text: str) -> list[str]:
    return [command for command, clue in suggested(text) if clue == "password typed" and " " not in command]


def treasures(text: str) -> list[str]:
    """The oldest games end a treasure's description with an exclamation mark."""
    return [head(phrase) for words in _EXCLAIMED.findall(text) for phrase in noun_phrases(words)[:1]]


def topics(text: str) -> list[str]:
    """What a text speaks of as known, leaving out a story's title and credits."""
    return [head(phrase) for phrase, article in mentions(without_banner(text)) if article == "the"]


def spells(text: str) -> dict[str, str]:
    """Each spell that a text names, with what it says that the spell does."""
    return {word: gloss for word, gloss in _SPELL.findall(text.lower()) if gloss and noun_phrases(word)}


def _verbs_in(text: str) -> list[str]:
    """As in "it can be turned", "for pulling" or "you could ring it"."""
    return [found[found.lastindex or 0] for found in _AFFORDED.finditer(text)]


def _quotations(text: str) -> Iterator[tuple[str, str]]:
    for found in [*_QUOTED.finditer(text), *_CAPITALS.finditer(text)]:
        phrase, lead = found[found.lastindex or 0].lower().strip(), text[: found.start()][-60:]
        if len(phrase.split()) <= 4 and phrase.partition(" ")[0] not in _OUT_OF_GAME:
            yield from _uses_of_a_quotation(phrase, lead, text)


def _uses_of_a_quotation(phrase: str, lead: str, text: str) -> Iterator[tuple[str, str]]:
    if _TOLD_TO_SAY.search(lead):
        yield from ((f"say {phrase}", "password said"), (phrase, "password typed"))
    elif _TOLD_TO_TYPE.search(lead):
        yield phrase, "told to type"
    elif _VOICE.search(text):
        for word in dict.fromkeys([phrase, *phrase.split()]):
            if word not in FUNCTION_WORDS:
                yield from dict.fromkeys((f"say {word}", word), "near talk of speech").items()
    elif " " not in phrase and phrase not in FUNCTION_WORDS:
        yield from ((phrase, "quotation typed"), (f"say {phrase}", "quotation said"))


def _instructions(text: str) -> Iterator[tuple[str, str]]:
    for action in _FIRST.findall(text):
        if not action.startswith(("get o", "stand")):  # Getting up is a forced move.
            action = action.replace("be holding", "take").replace("be wearing", "wear")
            yield " ".join(word for word in action.split() if word != "the"), MUST_COME_FIRST
    for state, rest in _HINDRANCE.findall(text):
        for phrase in noun_phrases(rest)[:1]:
            yield f"{'remove' if state == 'wearing' else 'drop'} {head(phrase)}", MUST_COME_FIRST
    for state, rest in _NEED.findall(text):
        for phrase in noun_phrases(rest)[:1]:
            yield f"{'wear' if state == 'wearing' else 'take'} {head(phrase)}", MUST_COME_FIRST
    for verb, rest in _ACTION.findall(text):
        for phrase in noun_phrases(rest)[:1]:
            yield f"{verb.lower()} {head(phrase)}", "action mentioned"
