"""A small program's sentences, reworded as a story would print them."""

from __future__ import annotations

import re

from pythonian_agents.domains.fiction.exits import exits_in
from pythonian_agents.domains.fiction.handwritten.fields import OTHER_WAYS
from pythonian_agents.domains.fiction.scenes import place_named, ways_mentioned
from pythonian_agents.english.text import sentences, words_of

SUBJECT = r"(?:[Yy]ou|[Ww]e|I|(?!The|It|There|This|That|An?\b|No)[A-Z][a-z]+)"
"""The player, in whatever person the world speaks."""
_SEEING = (
    rf"(?:(?P<lead>.*),(?: where)? |On the (?:floor|ground) |\w+ )?{SUBJECT}(?: can| could)?(?: also)?"
    r" (?:sees?|saw|finds?|notice[sd]?|spot(?:s|ted)?|sp(?:y|ies|ied)|ma[kd]es? out|detects?)"
)
_LYING_HERE = (
    r"(?:[Tt]here(?:'?s| is| are| was| were)|Some\w+ has left)(?!.* inside\b)(?=.* here\b|(?: \S+){2,4}$)"
    r"|Th\w+ room contains"
)
_SIGHT = re.compile(
    rf"(?=.{{0,400}}$)(?!(?:On|In|Inside|Under|Through) (?!the (?:floor|ground) ))(?:{_SEEING}|{_LYING_HERE})"
    r" (?P<things>(?:an?|some|the(?=.* (?:here|nearby))) [^.]*?)"
    r"(?: here| nearby| lying \w.*| on the (?:floor|ground))?\.?"
)
_INSIDE = re.compile(r"(?P<outer>\b\w+) here, with (?P<inner>(?:an?|some) [^.]{1,200}?) inside\.")
_STATE_FIRST = re.compile(r"(?<![(\w])(?P<state>open|closed|locked) (?P<name>[\w' -]+?)(?=,| and |\.|$)")
_SUPPOSED = re.compile(r"\b(?:[Uu]nless|[Ii]f you|must|shall|will need)\b")
_NO_PROSE = re.compile(r"\W*|<\d[\w /]+> *|What (?:do|will|would|now|next)\b.*\?\s*")
"""A rule, or a prompt."""

_OTHER_WAY = rf"(?:{'|'.join(sorted(OTHER_WAYS))})\b"
_OTHER_WAYS = re.compile(
    rf"\b(?:leads?|runs?|go|goes|continues?) ({_OTHER_WAY}(?:(?:,| and| or) {_OTHER_WAY})*)(?=[.,]|$)"
)
_WITH_A_THING = re.compile(r"\b(?:[Aa]n?|[Ss]ome|door|gate|hatch|portcullis|locked|closed|block\w*)\b")
_A_ROOM_BEYOND = re.compile(
    r"\b(?:an?|the) (?:[a-z]+ )?(?!door|gate|hatch|way)[a-z]+(?<!s) (to the (?:north|south|east|west))\b"
)
_ABOVE_OR_BELOW = re.compile(r"\b(?:is|lies|(?:can|could|may) \w+|to the) (up|down)\b(?=\W*$)")


def reworded(line: str) -> str:
    """With a line of its own for each sentence such as "You notice a key nearby"."""
    prose, lists = [], []
    for sentence in sentences(_INSIDE.sub(r"\g<outer> here. In the \g<outer> is \g<inner>.", line)):
        if sight := _SIGHT.fullmatch(sentence.strip()):
            prose += [f"{sight['lead']}."] * bool(sight["lead"])
            lists.append(f"You can see {with_states_apart(sight['things'])} here.")
        else:
            prose.append(_as_exits(sentence))
    return "" if _NO_PROSE.fullmatch(line) else "\n".join(filter(None, [" ".join(prose), *lists]))


def with_states_apart(things: str) -> str:
    """ "a closed tin" as "a tin (closed)", for a name has to last when the state changes."""
    return _STATE_FIRST.sub(r"\g<name> (\g<state>)", things)


def without_suppositions(line: str) -> str:
    """The rope in "unless you have a rope" is not there."""
    return " ".join(sentence for sentence in sentences(line) if not _SUPPOSED.search(sentence))


def tells_of_ways(text: str) -> bool:
    return bool(ways_mentioned(text) or other_ways(text) or _ABOVE_OR_BELOW.search(text))


def other_ways(text: str) -> list[str]:
    return [way for each in _OTHER_WAYS.findall(text) for way in words_of(each) if way not in ("and", "or")]


def _as_exits(sentence: str) -> str:
    """In "The hollow lies south", the hollow is another room and no thing of this one."""
    sentence = _A_ROOM_BEYOND.sub(r"a way \1", sentence)
    if (
        not sentence.startswith(("The ", "To the "))
        or _WITH_A_THING.search(sentence)
        or place_named(sentence)
    ):
        return sentence
    ways = exits_in(sentence) + _ABOVE_OR_BELOW.findall(sentence)
    return f"You can go {' or '.join(ways)}." if ways else sentence
