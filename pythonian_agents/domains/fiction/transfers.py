"""What a story tells of things that come into the player's hands, or leave them."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from pythonian_agents.domains.fiction.clauses import Clause, clauses_in
from pythonian_agents.domains.fiction.things import is_handy
from pythonian_agents.english.descriptions import phrases_in
from pythonian_agents.english.wordnet.word_classes import is_third_person

EVERYTHING = "everything"

Change = Literal["received", "taken", "dropped", "lost", "placed"]
"""Only things are "received". What is "taken" may be a step, a breath or a look.

What is "placed" may be a tool that stays in hand.
"""
GAINS: tuple[Change, ...] = "received", "taken"


class Transfer(NamedTuple):
    change: Change
    words: str
    antecedents: tuple[str, ...] = ()
    """Where the text says "it", all that it may mean. `words` are the likeliest."""
    successor: str = ""
    """What the thing was replaced by."""


def _verbs(stems: str) -> str:
    """A pattern for each verb's regular forms. Irregular ones are given as stems of their own."""
    forms = (
        f"{stem[:-1]}(?:e|es|ed|ing)" if stem.endswith("e") else f"{stem}(?:e?s|{stem[-1]}?(?:ed|ing))?"
        for stem in stems.split()
    )
    return rf"\b(?:{'|'.join(forms)})\b"


_GET = _verbs(
    "take took taken pick grab snatch seize catch caught scoop gather retrieve collect accept pocket acquire "
    "obtain recover reclaim pluck steal stole stolen swipe pilfer"
)
_OWN = _verbs("keep get got lift hoist heave extract remove grasp salvage")
"""These bring a thing into the player's hands, but seldom out of them when another does it."""
_COME_BY = _verbs("pocket receive buy bought purchase")
_FREE = _verbs("pull pry prise prize wrench work tug yank tear rip fish dig break snap wrest")
_GIVE = _verbs("give gave hand pass toss throw lend return slip award issue")
_PUT = _verbs(
    "put place set lay insert slip slide stuff tuck stow stash shove thrust press push pop drop toss throw "
    "hurl fling hang deposit load sling"
)
_DROP = _verbs("drop discard replace abandon")
_THROW = _verbs("throw threw toss hurl fling drop")
_CONSUME = _verbs("eat ate swallow devour gobble consume wolf gulp munch")
_DESTROY = _verbs("smash shatter destroy")
_VANISH = _verbs("vanish disappear crumble disintegrate dissolve shatter melt evaporate explode")
_FALL = _verbs("fall fell drop slip tumble clatter")

_AFTER, _BEFORE = r"(?P<after>.+)", r"^(?P<before>.*?)"
_OBJECT = r"(?P<after>(?:[\w',-]+ ){1,7}?)"
_HANDS = r"your (?:\w+ )?(?:hands?|arms|palms?|pockets?|grasp|grip|fingers|possession|inventory)\b"
_BE = r"\b(?:is|are|gets?|ha(?:s|ve) been) (?:\w+ly |now |all )?"

_BY_ANYONE: list[tuple[Change, str]] = [
    ("lost", rf"{_BEFORE}\bno longer in {_HANDS}"),
    ("lost", rf"{_BEFORE}\b(?:from you\b|(?:from|out of) {_HANDS})"),
    ("dropped", rf"{_BEFORE}{_FALL} through {_HANDS}"),
    ("received", rf"{_PUT} {_OBJECT}(?:back )?(?:in|into) {_HANDS}"),
    (
        "taken",
        rf"{_BEFORE}\b(?:into|(?:appears|lands|off?|away|loose|free|now)(?: in its place)? in) {_HANDS}",
    ),
    ("taken", rf"\bleav(?:es|ing) you (?:holding|with) {_AFTER}"),
]
_BY_THE_PLAYER: list[tuple[Change, str]] = [
    ("lost", r"^(?:are|wake|awake|come|find)\b.*(?P<after>empty-handed)"),
    ("lost", rf"^are (?:\w+ly )?(?:relieved|stripped|robbed) of {_AFTER}"),
    (
        "received",
        rf"^(?:are (?:now )?(?:given|handed|awarded)|{_COME_BY}|pick(?:ed|ing)? up(?= an? | it)) {_AFTER}",
    ),
    ("dropped", rf"^are no longer (?:holding|carrying) {_AFTER}"),
    ("received", rf"^(?:are (?:now|left)|find yourself) (?:holding|carrying|wearing) {_AFTER}"),
    ("taken", rf"^(?:put on|now have|wield|equip) {_AFTER}"),
    ("taken", rf"^(?:are left with|come (?:away|up) with|help yourself to) {_AFTER}"),
    ("taken", rf"^(?:{_PUT}|{_OWN}|add) {_OBJECT}(?:in|into|on|onto|over|under|around|to) your\b"),
    ("dropped", rf"^(?:{_PUT}|leave|let) {_OBJECT}(?:down|back|aside|fall|drop|go|behind)\W*(?:again\W*)?$"),
    (
        "dropped",
        rf"^(?:{_DROP}|(?:put|set|lay) down|let go of) (?!.*\b(?:into|down) ){_AFTER}",
    ),
    ("dropped", rf"^(?:leave|lean|fumble(?: away)?) (?!.*ing\W*$){_AFTER}"),
    ("lost", rf"^{_GIVE} (?:(?:over|back|away) |(?=.* (?:to|over|back|away)\b)){_AFTER}"),
    ("lost", rf"^(?:give|hand) (?:him|her|them|[A-Z]\w+|the \w+) (?=the |your ){_AFTER}"),
    (
        "lost",
        rf"^{_THROW} {_OBJECT}(?:in|into|onto|down|through|at|over)\b",
    ),
    (
        "placed",
        rf"^(?!press|push){_PUT} {_OBJECT}(?:in|into|inside|on|onto|under|down|through|at|off)\b(?! *\W*$)",
    ),
    ("lost", rf"^(?:{_verbs('lose lost surrender')}|{_CONSUME}) {_AFTER}"),
    ("lost", rf"^{_DESTROY} (?!.*\b(?:against|into|on|through)\b){_AFTER}"),
    ("taken", rf"^{_FREE} (?:out |free |loose |(?=.* (?:out|free|loose|from)\b)){_AFTER}"),
    ("taken", rf"^(?:{_GET}|{_OWN})(?: up| out)? (?!.* off\W*$){_AFTER}"),
]
_BY_ANOTHER: list[tuple[Change, str]] = [
    ("received", rf"\bhand(?:s|ed|ing) (?:you (?:back )?|over |back ){_AFTER}"),
    ("received", rf"{_verbs('present reward provide supply')} you with {_AFTER}"),
    ("received", rf"\bhand(?:s|ed|ing) {_OBJECT}(?:back|over|to you)\b"),
    ("taken", rf"{_GIVE} you (?:back )?{_AFTER}"),
    ("taken", rf"{_GIVE} {_OBJECT}(?:back|(?<!next )(?<!close )to you)\b"),
    ("taken", r"\breturns? (?P<after>(?:it|them|your)\b.*)"),
    ("lost", rf"(?:\w+s you of|\w+s (?:off|away) with|\bconfiscat\w+) {_AFTER}"),
    ("lost", rf"{_BEFORE}(?:\b(?:turn|change|transform)(?:s|ed) into) (?P<successor>an? .+)"),
    ("lost", rf"{_BEFORE}(?:{_VANISH}|{_BE}(?:gone|destroyed|consumed|eaten|used up|reduced to))"),
    ("lost", rf"{_BEFORE}\b(?:(?:fade|burn|waste)s? (?:away|up)|goes up in|(?:bursts|breaks) into)\b"),
    ("lost", rf"{_BEFORE}\b\w+s (?:to|into) (?:dust|ash|ashes|pieces|nothing)\b"),
    ("lost", rf"{_BEFORE}{_BE}(?:lost|stolen|confiscated|missing|(?:taken|swept|carried|\w+ed|torn) away)\b"),
    ("lost", rf"{_BEFORE}(?:{_FALL}|{_verbs('sink sail roll')})(?: \w+ly)? (?:into|away|out of sight)\b"),
    ("dropped", rf"{_BEFORE}{_FALL}(?: \w+ly)? (?:to|onto|from|out)\b"),
    ("dropped", rf"{_BEFORE}\b(?:flies (?:by|past)|bounces off|lands (?:on|at|with))\b"),
    ("dropped", rf"\bdrops (?!.* into ){_AFTER}"),
    ("taken", rf"{_BEFORE}\b(?:is|are) (?:now )?yours\b"),
    ("lost", rf"\b\w+s (?:off|away) (?=your |the ){_AFTER}"),
    ("lost", rf"\b\w+s (?=your |the ){_OBJECT}away\b"),
    ("lost", rf"(?:{_GET}|{_CONSUME}) (?:up |away |down )?{_AFTER}"),
]
_PATTERNS = {
    is_players: [(change, re.compile(wording)) for change, wording in (*_BY_ANYONE, *wordings)]
    for is_players, wordings in ((True, _BY_THE_PLAYER), (False, _BY_ANOTHER))
}
_ALL = re.compile(
    r"\byour (?:possessions|belongings|equipment|things|stuff|inventory)|empty-handed|^everything\W*$"
    r"|\b(?:[Ee]verything|[Aa]ll|what(?:ever)?) (?:that )?you(?:'re| were| are| ha| own| carr)"
)
_PRONOUN = re.compile(r"\b(?:[Ii]t|[Tt]hey|them)\b")
_ARTICLE = re.compile(r"(?:an?|[Tt]he|some|your|his|her|two|three|one of the) ")
_AFTER_THE_OBJECT = re.compile(r" (?:from|with|in|into|on|onto|to|at|for|as|which|that)\b.*|[;:].*")
_NOT_THE_SUBJECT = re.compile(
    r"(?:\b(?:with|by|at|for|in|into|on|his|her|its|their)|(?<![Oo]ne) of(?= the| your)) [^,]*?(?=,| and |$)"
)
_TAKEN_TOO = re.compile(r"(?<=\w)[.!] +\(?Taken[.)]+")
_RECALLED_CLAUSES = 8


@lru_cache(maxsize=256)
def transfers(text: str, topic: str) -> list[Transfer]:
    """In the order told. `topic` is what "it" means until the text names a thing."""
    found: list[Transfer] = []
    clauses = clauses_in(_TAKEN_TOO.sub(", which you take.", text))
    for at, clause in enumerate(clauses):
        if read := _match(clause):
            change, match = read
            told = [each.text for each in clauses[:at][-_RECALLED_CLAUSES:]]
            successor = "".join(_objects(match.groupdict().get("successor", ""))[:1])
            named = _named(match, clause, is_gain=change in GAINS)
            if named is None:
                meant = _antecedents([*told, match.string[: match.start()]], topic)
                change = "received" if clause.is_relative and change == "taken" else change
                found.append(Transfer(change, meant[0], meant, successor))
            found += [Transfer(change, words, (), successor) for words in named or ()]
    return [each for each in found if each.words]


def _match(clause: Clause) -> tuple[Change, re.Match[str]] | None:
    if not clause.is_fact:
        return None
    text = (
        re.sub(r"^(\w+(?: up)?)\b(?! (?:an?|the|your|it) )", r"\1 it", clause.text)
        if clause.is_relative
        else clause.text
    )
    matches = ((change, pattern.search(text)) for change, pattern in _PATTERNS[clause.is_players])
    return next(((change, match) for change, match in matches if match), None)


def _named(match: re.Match[str], clause: Clause, *, is_gain: bool) -> list[str] | None:
    """The things that a match is about. None for "it"."""
    is_object = "after" in match.groupdict()
    text = match["after"] if is_object else match["before"]
    if _ALL.search(text):
        return [] if is_gain else [EVERYTHING]
    if not (is_object or clause.is_players or phrases_in(text) or _PRONOUN.search(text)):
        text = clause.subject
    # "A bun" is one that the story has not spoken of, and so none of the player's.
    if not is_gain and not clause.is_players and re.match(r"[Aa]n? ", text) and is_object:
        return []
    if is_object:
        return None if _PRONOUN.match(text) else _objects(text)
    *words, last = text.split() or [""]
    # Cut off from the rest of its clause, "the lamp slips" would be a name.
    subject = (
        " ".join(words)
        if len(words) > 1 and is_third_person(last) and _is_cut_at_a_preposition(match)
        else text
    )
    named = [each.words for each in phrases_in(_NOT_THE_SUBJECT.sub("", subject)) if each.has_article]
    if _PRONOUN.search(text) and not any(map(is_handy, named)):
        return None
    return named[-1:] if is_gain else named


def _is_cut_at_a_preposition(match: re.Match[str]) -> bool:
    return match.string.startswith(("from ", "out of ", "into "), match.end("before"))


def _objects(text: str) -> list[str]:
    text = re.sub(r"\b(an?|the) \w+(?:,| but| and) (?!an? |the |some |your )", r"\1 ", text)
    entries = takewhile(_ARTICLE.match, re.split(r",? and |, ", _AFTER_THE_OBJECT.sub("", text)))
    return [phrase.words for entry in entries for phrase in phrases_in(entry)[:1]]


def _antecedents(told: list[str], topic: str) -> tuple[str, ...]:
    """The likeliest first: what can be carried, what is new, the command's noun, and then the rest."""
    phrases = [each for clause in told for each in phrases_in(clause) if each.has_article][::-1]
    handy = [each.words for each in phrases if is_handy(each.words)]
    new = [each.words for each in phrases if each.is_new]
    subjects = [each.words for each in phrases if each.role == "subject"]
    return *handy, *new, topic, *subjects
