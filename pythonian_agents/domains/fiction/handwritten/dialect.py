"""Which wording of each common command a world takes, from what it offers and from trial."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from memory import atlas
from memory.core import Memory
from memory.episodes import Episode
from memory.graph import Edit
from memory.relations import AT, PLAYER
from pythonian_agents.domains.fiction.handwritten.encodings import in_plain_lines
from pythonian_agents.domains.fiction.handwritten.fields import Part, entries, menu_in, parts_of
from pythonian_agents.domains.fiction.handwritten.hints import Hint, hints_in
from pythonian_agents.domains.fiction.replies import first_line
from pythonian_agents.domains.household.operators import UNLOCK
from pythonian_agents.english.commands import direction_of, parse
from pythonian_agents.english.text import without_article
from pythonian_agents.planning.domain import GO, GO_BY_INITIAL, GO_TO
from pythonian_agents.planning.operators import is_variable
from pythonian_agents.world.attempts import spelling
from pythonian_agents.world.digest import Digest
from pythonian_agents.world.outcomes import Refusal, refusal_at

TAKE, TAKE_FROM = "take ?thing", "take ?thing from ?holder"
DROP, PUT_IN = "drop ?thing", "insert ?thing into ?holder"
_TAKING = tuple(
    f"{verb} ?thing" for verb in ("take", "get", "pick up", "grab", "pickup", "collect", "gather")
)
_GOING_TO = "go to", "goto", "move to", "walk to", "travel to", "go", "move", "walk", "enter"
_WORDINGS = {
    GO: ("?way", GO, "move ?way", GO_BY_INITIAL, "walk ?way", "head ?way"),
    GO_TO: (*(f"{verb} ?place" for verb in _GOING_TO), "?place"),
    TAKE: _TAKING,
    TAKE_FROM: (TAKE, TAKE_FROM, *_TAKING[1:]),
    PUT_IN: ("put ?thing in ?holder", "place ?thing in ?holder", PUT_IN, "add ?thing to ?holder"),
    "put ?thing on ?holder": ("put ?thing on ?holder", "place ?thing on ?holder"),
    DROP: (DROP, "put down ?thing", "release ?thing"),
    UNLOCK: (UNLOCK, "use ?key on ?lock", "unlock ?lock", "use ?key"),
    "inventory": ("inventory", "i", "inv"),
    "look": ("look", "look around", "l"),
}
"""The usual wording first."""
_RARE_VERBS = "pickup", "collect", "gather", "head", "travel", "release", "add"
_DOUBT: dict[Refusal | None, int] = {"not understood": 9, "impossible": 2, "no exit": 3, "not here": 1}
"""What each refusal counts against a wording. Any other shows that the command was understood."""
_ENOUGH_DOUBT = 3
_STORY_BANNER = re.compile(r"\b(?:Release|Revision) \d+ */ *Serial|\bInfocom\b|\bInform v?\d")
_WITH_A_SLOT = re.compile(r"\b(?:[a-z]+ ){1,2}<[^>\n]{1,20}>(?: [a-z]+ <[^>\n]{1,20}>)?|\bn/s/e/w\b")
_SLOT = re.compile(r"<[^>]*>|\[[^]]*\]|\{[^}]*\}|\b(?:something|someone|somebody|item|object|thing)\b|\.\.\.")
_CAPITALS = re.compile(r"(?<=[a-z] )[A-Z]+\b")
_CODE = re.compile(r"\b\d{3,6}\b")
_GLOSS = re.compile(r" +(?:[-=\u2013\u2014]+) .*|: .*| \(.*| {2,}.*")
_LONGEST_COMMAND = 7
SLOT = "?"


def is_story(heading: str, text: str) -> bool:
    """A story's interpreter has a status line, and its library prints a banner."""
    return bool(heading or _STORY_BANNER.search(text))


def dialect_of(memory: Memory) -> Dialect | None:
    """None in a story, whose parser takes all the usual wordings."""
    if memory.episodes and memory.episodes[0].heading:
        return None
    dialect = Dialect.of(memory)
    return None if dialect.is_story else dialect


class Dialect(Digest):
    def __init__(self) -> None:
        self.is_story = False
        self.offered: dict[str, None] = {}
        """The commands that the world has listed, with SLOT for what is to be filled in."""
        self.wording = {command: wordings[0] for command, wordings in _WORDINGS.items()}
        self.hints: dict[Hint, None] = {}
        self.numbers: dict[str, None] = {}
        """Those that a lock might want."""
        self.choices: dict[str | None, dict[str, str]] = {}
        """By room, the whole commands that the world last offered there, each with what it is for."""
        self._accepted: set[str] = set()
        self._doubts: Counter[str] = Counter()
        self._refusing: set[str] = set()
        self._verbs_by_reply: defaultdict[str, set[str]] = defaultdict(set)

    def stock_replies(self, verb: str) -> set[str]:
        """The first lines that have refused a command, or have answered another verb than this."""
        return self._refusing.union(line for line, verbs in self._verbs_by_reply.items() if verbs - {verb})

    def is_settled(self, command: str) -> bool:
        return self.wording[command] in self._accepted

    def take_move(self, memory: Memory, episode: Episode, edits: list[Edit]) -> None:
        self.is_story = self.is_story or is_story(episode.heading, episode.text)
        if self.is_story:
            return
        self.offered |= dict.fromkeys(commands_offered(episode))
        self.hints |= dict.fromkeys(hints_in(episode.text))
        self.numbers |= dict.fromkeys(_CODE.findall(episode.text))
        if choices := _choices(episode.text):
            self.choices[memory.beliefs.as_of(episode.step).value(PLAYER, AT)] = choices
        if episode.step:
            self._note_reply(episode)
            self._weigh_wording(memory, episode)
        self.wording = {command: min(wordings, key=self._rank) for command, wordings in _WORDINGS.items()}

    def _note_reply(self, episode: Episode) -> None:
        if line := first_line(in_plain_lines(episode.text)):
            self._verbs_by_reply[line].add(parse(episode.command).verb)
            self._refusing.update([line] * episode.failed)

    def _weigh_wording(self, memory: Memory, episode: Episode) -> None:
        refusal = refusal_at(memory, episode.step) or "impossible" if episode.failed else None
        action, before = parse(in_usual_words(episode.command, [])), memory.beliefs.as_of(episode.step - 1)
        is_of_a_guess = action.verb == "take" and not atlas.holder(before, action.direct)
        for wording in self._wordings_of(spelling(episode.command)):
            if refusal not in _DOUBT:
                self._accepted.add(wording)
            elif refusal == "not understood" or not (is_of_a_guess or self._is_offered(wording)):
                self._doubts[wording] += _DOUBT[refusal]

    def take_aside(self, edit: Edit) -> None:
        """What a caller says has no bearing on the parser."""

    def _rank(self, wording: str) -> tuple[bool, int, int]:
        """Of the wordings that fit what is offered, the longest fits best."""
        fit = max(sum(not is_variable(word) for word in wording.split()), 1) * self._is_offered(wording)
        is_far_fetched = not fit and wording.partition(" ")[0] in _RARE_VERBS
        doubt = self._doubts[wording] + _DOUBT["not understood"] * 2 * is_far_fetched
        return wording not in self._accepted, doubt // _ENOUGH_DOUBT, -fit

    def _is_offered(self, wording: str) -> bool:
        if wording in ("?way", GO_BY_INITIAL):
            return any(direction_of(each) and _form_of_a_walk(each) == wording for each in self.offered)
        verb, _, rest = wording.partition(" ?")
        return any(
            f"{each} ".startswith(f"{verb} ") and all(f" {word} " in each for word in rest.split()[1::2])
            for each in self.offered
        )

    def _wordings_of(self, command: str) -> Iterator[str]:
        if direction_of(command):
            yield _form_of_a_walk(command)
        elif command.partition(" ")[0] not in ("help", "restart", ""):
            # A bare place can't be told from any other command, so it counts only while it is being tried.
            known = (each for family, some in _WORDINGS.items() if family != GO for each in some)
            fitting = [each for each in known if _pattern(each).fullmatch(command)]
            likeliest = max(fitting, key=lambda each: len(each.split()), default="")
            yield from [likeliest] * (likeliest != "?place" or likeliest == self.wording[GO_TO])


def in_usual_words(command: str, places: list[str]) -> str:
    """ "gather moss" as "take moss". `places` are those that this room's exits are named for."""
    said = spelling(command)
    for family in GO_TO, PUT_IN, TAKE, DROP, "inventory", "look":
        for wording in _WORDINGS[family]:
            found = _pattern(wording).fullmatch(said)
            if found and (family != GO_TO or without_article(found[1]) in places):
                names = map(without_article, found.groups())
                return " ".join(next(names) if is_variable(w) else w for w in _WORDINGS[family][0].split())
    return direction_of(said.removeprefix("head ")) or command


def destination_of(command: str) -> str | None:
    """Where a command that a world offers, such as "goto mill", leads."""
    for verb in _GOING_TO[:5]:
        place = command.lower().removeprefix(f"{verb} ")
        if place != command.lower() and SLOT not in as_template(command) and not direction_of(place):
            return without_article(place)
    return None


def commands_offered(episode: Episode) -> list[str]:
    text = episode.text
    listed = entries(parts_of(text), "commands")
    if listed is None and spelling(episode.command) == "help" and not episode.failed:
        listed = Part("commands", "\n".join(map(as_template, text.splitlines()))).entries
    slotted = (entry for each in _WITH_A_SLOT.findall(text) for entry in each.split("/"))
    words = (word for each in listed or () for word in (each.split() if _is_of_ways(each) else [each]))
    templates = map(as_template, [*words, *slotted])
    return [each for each in templates if each and len(each.split()) <= _LONGEST_COMMAND]


def _choices(text: str) -> dict[str, str]:
    listed = entries(parts_of(text), "commands") or ()
    return menu_in(text) or {each: each for each in listed if " " in each and SLOT not in as_template(each)}


def _is_of_ways(entry: str) -> bool:
    return all(map(direction_of, entry.split()))


def as_template(entry: str) -> str:
    bare = _GLOSS.sub("", entry.strip(" \t-*`"))
    return spelling(_SLOT.sub(SLOT, _CAPITALS.sub(SLOT, bare).lower()))


def _form_of_a_walk(command: str) -> str:
    *verb, way = command.split()
    return f"{' '.join(verb)} ?way" if verb else "?way" if way == direction_of(way) else GO_BY_INITIAL


@cache
def _pattern(wording: str) -> re.Pattern[str]:
    return re.compile(" ".join("(.+?)" if is_variable(word) else word for word in wording.split()))
