"""A room's description, parsed. The patterns follow the house and basic themes' grammars."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from memory.relations import CLOSED, DIRECTIONS, LOCKED, OPEN, Kind
from pythonian_agents.domains.textworld.phrases import NAME, sentences
from pythonian_agents.english.text import ends_with, without_article


@dataclass(slots=True)
class Fixture:
    """A container or supporter. A description may give its noun alone, and its adjective apart."""

    words: str
    adjective: str = ""
    whole: bool = False
    """`words` are certainly its whole name."""
    kind: Kind | None = None
    state: str | None = None
    contents: str | None = None
    """The list as printed; None when out of sight."""
    grouped: bool = False


@dataclass(slots=True)
class Description:
    fixtures: list[Fixture] = field(default_factory=list)
    exits: list[str] = field(default_factory=list)
    doors: list[tuple[str, str, str | None]] = field(default_factory=list)
    """Each door's words, state and direction."""
    floor: list[str] = field(default_factory=list)
    """Lists as printed."""
    has_adjectives: bool = False
    """The wording shows that this game's names include their adjectives."""


Handler = Callable[[Description, re.Match[str]], None]
_RULES: list[tuple[re.Pattern[str], Handler]] = []

_SEE = r"(?:can )?(?:see|make out)"
_HERE = r"(?:here|in the room|nearby|close by|in the corner|right there by you)"
_SEVERAL = re.compile(rf"You {_SEE} (?P<list>an? (?!.* [io]n the ).{{1,400}}(?:, | and )an? .{{1,200}})")
_STATE = r"(?P<state>locked|opened|open|closed)"
_WAY = "(?:" + "|".join(sorted(set(DIRECTIONS) - {"in", "out"}, key=len, reverse=True)) + r")\b"
_ASIDE = re.compile(r"(?:, so there's that|, so why not take a picture, it'll last longer)?[.!?]{0,3}$")
_EXITS = re.compile(
    rf"\b(?:[Ee]xits?(?: un\w+)?(?: lies?)? (?:to the |leading |going )?|go(?:ing)? |leave by the )"
    rf"(?P<ways>{_WAY}(?:(?:,? and |, )(?:to )?(?:the )?{_WAY}){{0,11}})"
)
_LOOKS = re.compile(rf"(?P<noun>{NAME}), which looks (?P<adjective>{NAME}),?")
_LOOKING = re.compile(rf"(?P<adjective>{NAME}) looking (?P<noun>{NAME})")
_LEAD_INS = "|".join(
    (
        r"You see a gleam over in a corner, where you can see",
        r"It looks like it's|It's a- oh, never mind, it's just|Here's",
        rf"You scan the room(?:, seeing| for {NAME}, and you find)",
        rf"You smell {NAME}smell, and follow it to",
        r"Because look over there, it's|Look over there[!,]",
        r"You rest your hand against a wall, but you miss the wall and fall onto",
        r"You hear a noise behind you and spin around, but you can't see anything other than",
        r"If you haven't noticed it already, there seems to be something there by the wall, it's",
        r"When you stand up, you notice|The wall opens up to reveal",
        r"As if things weren't amazing enough already, you can even see",
        rf"You {_SEE}",
    )
)
_BEFORE_A_ROOM = "a", "an", "the", "every", "better", "possible", "this"


@lru_cache(maxsize=256)
def parse_description(heading: str, lines: tuple[str, ...]) -> Description:
    """The room under a heading. It is shared between callers, who leave it as it is."""
    room = Description(has_adjectives=bool(lines) and _splits_name(heading.lower(), lines[0].lower()))
    for line in lines:
        for sentence in sentences(line):
            _read(room, sentence)
    for fixture in room.fixtures:
        # A supporter or an open container is always followed by a word on what it holds.
        if fixture.kind is None and not fixture.grouped:
            fixture.kind, fixture.state = "container", CLOSED
    return room


def _splits_name(heading: str, introduction: str) -> bool:
    """As in "Steamy Kitchen: You are in a kitchen. A steamy one"."""
    words = heading.split()[:6]
    return any(
        any(" ".join((before, *words[at:])) in introduction for before in _BEFORE_A_ROOM)
        and re.search(
            rf"(?:an?|it|pretty|most|great|so|definitely) {re.escape(' '.join(words[:at]))}"
            r"(?: one| kind of| here| of all| vibes| room\. | all of|[.?]|$)",
            introduction,
        )
        for at in range(1, len(words))
    )


def _read(room: Description, sentence: str) -> None:
    body = sentence[:-60] + _ASIDE.sub("", sentence[-60:], count=1)
    # Only the mark tells an empty container ("is empty!") from an empty supporter in a group.
    body += "!" if sentence.endswith(" is empty!") else ""
    if several := _SEVERAL.fullmatch(body):
        for member in _members(several["list"]):
            _read(room, f"You see {member}")
        return
    for pattern, handler in _RULES:
        if match := pattern.fullmatch(body):
            handler(room, match)
            return
    for exits in _EXITS.finditer(body):
        room.exits += re.findall(rf"\b{_WAY}", exits["ways"])


def _rule(*patterns: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _RULES.extend((re.compile(pattern), handler) for pattern in patterns)
        return handler

    return register


def _state(word: str) -> str:
    return OPEN if word == "opened" else word


def _referent(room: Description, words: str) -> Fixture:
    """The fixture that a later sentence speaks of, which may reveal its whole name."""
    # A group's members are described in order; any other sentence is about the latest fixture.
    waiting = [fixture for fixture in room.fixtures[-20:] if fixture.grouped and fixture.kind is None]
    for fixture in waiting + room.fixtures[:-21:-1]:
        if words in (fixture.words, f"{fixture.adjective} one") or ends_with(fixture.words, words):
            return fixture
        if ends_with(words, fixture.words) and (
            not fixture.grouped or words == f"{fixture.adjective} {fixture.words}"
        ):
            room.has_adjectives |= words == f"{fixture.adjective} {fixture.words}"
            fixture.words, fixture.adjective, fixture.whole = words, "", True
            return fixture
    room.fixtures.append(Fixture(words))
    return room.fixtures[-1]


def _holds(fixture: Fixture, kind: Kind, contents: str) -> None:
    fixture.kind, fixture.contents = kind, contents
    fixture.state = OPEN if kind == "container" else None


@_rule(r"There (?:is|are) (?P<list>.+) on the (?:floor|ground)")
def _floor(room: Description, match: re.Match[str]) -> None:
    room.floor.append(match["list"])


@_rule(rf"There is an? (?:{_STATE} )?(?!exit )(?P<door>{NAME}) leading (?P<way>{_WAY})")
def _door(room: Description, match: re.Match[str]) -> None:
    room.doors.append((match["door"], _state(match["state"] or OPEN), match["way"]))
    room.exits.append(match["way"])


@_rule(rf"There are \w+ {_STATE} doors(?: here)?, (?P<list>.{{1,400}}?)(?:, here)?")
def _doors(room: Description, match: re.Match[str]) -> None:
    room.doors += [(without_article(door), match["state"], None) for door in _members(match["list"])]


def _members(text: str) -> list[str]:
    return re.split(r"(?:, | and )(?=an? |one )", text)


@_rule(
    rf"(?:You can see|Your attention is drawn to|There are) (?:two|several) (?P<shared>{NAME})s(?: here)?, "
    r"(?P<list>(?:one|an?) .{1,600}?)(?:, here)?"
)
def _group(room: Description, match: re.Match[str]) -> None:
    shared = match["shared"]
    for member in _members(match["list"]):
        if member.startswith("one "):
            room.has_adjectives = True
            room.fixtures.append(Fixture(shared, member[4:], grouped=True))
        else:
            adjective = shared.removesuffix("thing").strip()
            room.fixtures.append(Fixture(without_article(member), adjective, grouped=True))


@_rule(
    rf"On the (?P<name>{NAME}),? (?:you {_SEE}|is|are) (?P<list>.+)",
    rf"You {_SEE} (?P<list>.+) on the (?P<name>{NAME})",
)
def _on(room: Description, match: re.Match[str]) -> None:
    fixture = _referent(room, match["name"])
    fixture.whole |= match.string.startswith("On") and not fixture.grouped
    _holds(fixture, "supporter", match["list"])


@_rule(
    rf"The (?P<name>{NAME}) (?P<verb>contains|holds) (?P<list>.+)",
    rf"The (?P<name>{NAME}) (?P<verb>has|is filled with|reveals inside it|shelters|offers you|reveals to you)"
    r" (?P<list>(?:an? |some |nothing).*)",
)
def _contains(room: Description, match: re.Match[str]) -> None:
    if match["verb"] not in ("contains", "holds") and not any(f.grouped for f in room.fixtures[-20:]):
        return
    fixture = _referent(room, match["name"])
    fixture.whole |= not fixture.grouped
    supports = match["verb"] == "holds" and not fixture.grouped and fixture.kind is None
    _holds(fixture, "supporter" if supports else "container", match["list"])


@_rule(
    rf"In the (?P<name>{NAME}), you can see (?P<list>.+)",
    rf"You can see (?P<list>.+) in the (?!room$|corner$)(?P<name>{NAME})",
    rf"There (?:is |are )?(?P<list>(?:an? |some |nothing).*?) (?:found )?in the (?!room$)(?P<name>{NAME})",
)
def _in(room: Description, match: re.Match[str]) -> None:
    known = len(room.fixtures)
    fixture = _referent(room, match["name"])
    if len(room.fixtures) > known:  # Mere prose: "There is a chill in the air".
        room.fixtures.pop()
    else:
        _holds(fixture, "container", match["list"])


def _current(room: Description) -> list[Fixture]:
    """The fixture that a sentence without a name is about, if there is one."""
    waiting = [fixture for fixture in room.fixtures[-20:] if fixture.grouped and fixture.kind is None]
    return waiting[:1] or room.fixtures[-1:]


@_rule(
    r"Oh, how they also contained (?P<list>.+)",
    rf"(?P<list>)The (?P<noun>{NAME}) is empty(?:!|, what a horrible day)",
    r"(?P<list>)What kind of nightmare TextWorld is this",
)
def _inside_it(room: Description, match: re.Match[str]) -> None:
    for fixture in _current(room):
        _holds(fixture, "container", match["list"] or "nothing")
        # "You see a sturdy chest. The chest is empty!"
        room.has_adjectives |= ends_with(fixture.words, match.groupdict().get("noun") or "")


@_rule(
    rf"(?:But |Unfortunately, )?[Tt]here isn't a thing on {NAME}",
    rf"(?:But t|T)he {NAME} (?:is empty(?:, unfortunately)?|appears to be empty|hasn't got anything on it)",
    r"(?:But oh no! t|T)here's nothing on this piece of \w+|What a letdown, there's nothing here"
    r"|Looks like someone's already been here and taken everything off it, though"
    r"|However, the .{1,220}, has nothing on it",
)
def _bare_top(room: Description, match: re.Match[str]) -> None:
    for fixture in _current(room):
        _holds(fixture, "container" if fixture.kind == "container" else "supporter", "nothing")


@_rule(rf"The (?P<name>{NAME}) is (?P<quality>[\w -]{{1,40}})")
def _quality(room: Description, match: re.Match[str]) -> None:
    if not room.fixtures:
        return
    latest = room.fixtures[-1]
    if match["quality"] in (CLOSED, LOCKED) and (latest.grouped or latest.words == match["name"]):
        fixture = _referent(room, match["name"])
        fixture.kind, fixture.state = "container", match["quality"]
    elif latest.words == match["name"] and latest.kind is None:
        latest.adjective = match["quality"]


@_rule(
    rf"(?:You {_SEE}|There is) an? {_STATE} (?P<name>{NAME})(?: {_HERE})?",
    rf"An? {_STATE} (?P<name>{NAME}) is {_HERE}",
)
def _container(room: Description, match: re.Match[str]) -> None:
    fixture = Fixture(match["name"], kind="container", state=_state(match["state"]))
    if apart := _LOOKS.fullmatch(fixture.words) or _LOOKING.fullmatch(fixture.words):
        fixture.words, fixture.adjective = apart["noun"], apart["adjective"]
    room.fixtures.append(fixture)


@_rule(rf"(?:{_LEAD_INS}) an? (?P<name>{NAME})(?: here)?", rf"There is an? (?P<name>{NAME}) here")
def _fixture(room: Description, match: re.Match[str]) -> None:
    room.fixtures.append(Fixture(match["name"]))
