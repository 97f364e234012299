"""What kind of reply a game gave, by the wording of Infocom's parser and Inform's library."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import lru_cache

from pythonian_agents.english.commands import Command
from pythonian_agents.english.noun_phrases import head, listed
from pythonian_agents.world.outcomes import Refusal


class Verdict(Enum):
    UNKNOWN_WORD = auto()
    UNKNOWN_VERB = auto()
    UNSEEN = auto()
    """The noun is not here, or is mere decoration."""
    WHICH = auto()
    INCOMPLETE = auto()
    GARBLED = auto()
    TOO_DARK = auto()
    NO_WAY = auto()
    OVERLOADED = auto()
    DULL = auto()
    """Done, to no effect."""
    REFUSED = auto()
    ANSWERED = auto()

    @property
    def failed(self) -> bool:
        return self not in (Verdict.DULL, Verdict.ANSWERED)

    @property
    def understood(self) -> bool:
        """The parser found the verb and every noun."""
        return self in (Verdict.OVERLOADED, Verdict.DULL, Verdict.REFUSED, Verdict.ANSWERED)


_CANNOT = r"(?:can't|cannot|can not)"
_UNKNOWN_WORD = (
    r"(?:(?:don't|do not|doesn't) (?:know|understand|recogni[sz]e|need to use) the word"
    r"|the word(?= \S+ (?:isn't|is not))) [\"']([\w-]+(?:'\w+)?)"
)
_ERROR = (
    r"^\W*(?:sorry\W+)?(?:(?:syntax |parse |internal )?error|exception|traceback|invalid|illegal"
    r"|unrecogni[sz]ed|(?:unknown|bad|unsupported|no such|no known|not an? (?:valid|known))"
    r" (?:action|command|input|verb|option|direction|object|item|move)|usage(?=:)"
    r"|(?:command|action|input) (?:not|unknown|failed|is not)|(?:huh|what|eh|pardon|come again)\W*$"
    r"|i(?:'m| am) not sure what|(?:i )?(?:do not|did not|can't|cannot) (?:understand|parse)"
    r"|i don't know (?:what (?:you mean|that means)|that (?:word|command))"
    r"|that(?:'s not| is not| isn't) an? (?:valid|known)|(?:please )?try (?:again|something else))(?!\w)"
)
"""How programs other than Infocom's and Inform's parsers say that they didn't understand."""
_WORDINGS = {
    Verdict.UNKNOWN_WORD: _UNKNOWN_WORD,
    Verdict.UNKNOWN_VERB: r"not a verb|n't a verb|(?:know|recogni[sz]e|understand) that verb|no verb in"
    r"|find a verb|unknown (?:verb|command)|don't know how to do that",
    Verdict.UNSEEN: rf"{_CANNOT} see (?:any|that|the|\")(?!thing)|don't see (?:any|that)(?!thing)|see no such"
    r"|need to refer to|(?:not|n't) important|(?:just|only|merely) scenery|(?:not|n't) available"
    r"|discover nothing of interest in|referring to|(?:isn't|is not|aren't) here"
    r"|^what [\w-]+\?$",
    Verdict.WHICH: r"^\(?(?:which|who)\b.* do you mean",
    Verdict.INCOMPLETE: r"^(?:what|whom?|where|which way|how)\b.* (?:do you want|would you like) .*\?"
    r"|^(?!so |now |and |guess )[a-z]+ what\?$",
    Verdict.GARBLED: r"only understood you|(?:didn't|don't|couldn't) understand|isn't one i recogni"
    r"|(?:can't|cannot) (?:use|understand) the word"
    r"|noun missing|missing noun|used the word|beg your pardon|too many nouns|multiple (?:\w+ )?objects"
    r"|must (?:supply|specify|name|tell me(?! how))|have to (?:say|specify)|said too little"
    r"|seem to want to talk"
    r"|please (?:answer|give one)|should supply|one (?:thing |item |object )?at a time|more specific"
    rf"|{_ERROR}",
    Verdict.TOO_DARK: rf"too dark|{_CANNOT} see a thing",
    Verdict.NO_WAY: rf"{_CANNOT} go (?:that way|in that|there|\w+ from here)|no (?:exit|way to go)"
    r"|no (?:door|path|way) (?:that way|in that)"
    r"|(?:is|there's) a wall there|^[^.]*only (?:exits?|way out|go|obvious)\b|(?:n't|not) in anything",
    Verdict.OVERLOADED: r"(?:carrying|holding) too (?:many|much)|load is too heavy|hands are full"
    rf"|{_CANNOT} (?:carry|hold) (?:any ?more|that much|anything)",
    Verdict.DULL: r"nothing (?:special|unusual|of (?:interest|note)|interesting|happens|obvious|unexpected"
    r"|but|there|useful|out of|is on sale)|(?:find|see|hear|smell|feel|taste|reveals?) nothing|no effect"
    r"|no (?:reply|answer|response)|time passes|doesn't (?:seem to )?(?:work|do anything|help)"
    r"|fruitless|(?:is|are|it's) empty\.|unimpressed|seem interested|isn't notably|look ridiculous"
    r"|nothing practical|seems unnecessary",
    Verdict.REFUSED: rf"^(?:but |sorry, )?(?:you|i|it|that|they|the [\w ']{{1,30}}) (?:really |just )?"
    rf"(?:{_CANNOT}|couldn't|don't|doesn't|won't|wouldn't|aren't|isn't|haven't|are unable|must|need|would)\b"
    r"|^(?:that|it|they|you|there|he|she)(?:'s|'re| is| are) (?:not|no|hardly|plainly|nothing|too)\b"
    r"|\balready\b|fixed in place|hardly portable|securely|(?:is|are|it's|to be) (?:\w+ly )?locked"
    r"|(?:is|are) closed\.|seem to fit|(?:have|need|ought) to .* first|violence isn't|would achieve"
    r"|achieve nothing|only do that to|be serious|what a concept|not bloody|valiant attempt"
    r"|interesting idea|keep your hands|less than courteous|too heavy|would care for|dangerous act"
    r"|none at all|budge|^no[,.!]|^(?:don't|not likely|no way)|is in the way|(?:are|is) unable"
    r"|must tell me how|^there (?:isn't|is not) anything|don't think|don't suppose|\bno \w+ here|^i can't",
}
_PATTERNS = {verdict: re.compile(wording) for verdict, wording in _WORDINGS.items()}
_REFUSALS: dict[Verdict, Refusal] = {
    Verdict.UNKNOWN_WORD: "not understood",
    Verdict.UNKNOWN_VERB: "not understood",
    Verdict.GARBLED: "not understood",
    Verdict.UNSEEN: "not here",
    Verdict.WHICH: "question",
    Verdict.INCOMPLETE: "question",
    Verdict.TOO_DARK: "too dark",
    Verdict.NO_WAY: "no exit",
    Verdict.OVERLOADED: "hands full",
    Verdict.REFUSED: "impossible",
}
_REASONS: dict[Refusal, str] = {
    "already so": r"\balready\b",
    "wrong key": r"(?:n't|not) (?:seem to )?fit",
    "locked": r"(?<!not )(?<!n't )\blocked\b",
    "closed": r"\b(?:closed|shut)\b|(?:n't|not) open\.|open the .* first",
    "not held": r"(?:n't|not) (?:have|got|carrying|holding)",
    "fixed": r"fixed in place|hardly portable|securely|budge",
}
"""What a refusal in other words than the parser's may give as its reason."""
_FOR_ANY_NOUN = re.compile(
    r"not something (?:you|that) can|can't contain|would achieve|can't wear|are unable to\.|violence isn't"
    r"|only do that to|fixed in place|hardly portable|no good surface|must tell me how|be serious"
    r"|what a concept|not bloody|valiant attempt|interesting idea|keep your hands|less than courteous"
    r"|would care for|dangerous act|plainly inedible"
)
_LONGEST_STOCK_REPLY = 170
_SHORTEST_DESCRIPTION = 4
_ABOUT_THE_COMMAND = re.compile(
    r"^[^.]{0,40}\b(?:commands?|input|pars(?:e[dr]?|ing)|rephrase|syntax|vocabulary|understand|comprehend"
    r"|compute|makes? (?:no )?sense|you mean|no idea what|typo|try (?:again|something|another)"
    r"|(?:n't|not) do that(?=\W*$))\b|^no\W*$"
)
_ABOUT_A_THING = re.compile(
    r"^(?:it|they|he|she|an?|just an?)\b(?! (?:does|did|would|can|won)(?:n't| not|'t))"
)
_ASIDE = re.compile(r"\(.*\)|\[[^]]*\]")
_FIRST_SENTENCE = re.compile(r"[^.!?]*.?")
_NEGATION = re.compile(
    r"n't\b|\b(?:[Nn]ot?|[Nn]ever|(?<!revealing )[Nn]othing|cannot|[Ww]ould|too|[Ww]hy|silly)\b|\?$"
)
_DEATH = re.compile(
    r"\*{2}\s{0,8}You (?:have died|are dead)|Would you like to RESTART, RESTORE", re.IGNORECASE
)
_DARK = re.compile(
    r"^(?:It is|It's) (?:now )?(?:pitch|completely|totally)[ -](?:dark|black).{0,90}$|^Darkness$", re.M
)
_YES_OR_NO = re.compile(
    r"\by(?:es)? ?(?:/|or) ?no?\b|y is affirmative"
    r"|(?<!what )(?<!where )(?<!which )(?<!whom )(?<!how )"
    r"\b(?:do you (?:want|wish|need|really)|would you like|are you (?:sure|ready)"
    r"|have you played)[^.?]*\?\W*$",
    re.IGNORECASE,
)
_KEY_PRESS = re.compile(
    r"\b(?:press|hit|strike) (?:any key|a key|space|enter|return|the space)", re.IGNORECASE
)


def first_line(text: str) -> str:
    """The reply proper: past the parser's asides, and before whatever else happens that turn."""
    lines = [line.strip() for line in text.strip().splitlines()] or [""]
    return next(filter(_is_reply, lines), lines[-1])


def _is_reply(line: str) -> bool:
    """Some parsers put their errors in brackets, like their asides."""
    return bool(line) and not (_ASIDE.fullmatch(line) and _judge(line).understood)


def judge(text: str) -> Verdict:
    return _judge(first_line(text))


@lru_cache(maxsize=4096)
def _judge(line: str) -> Verdict:
    if len(line) > _LONGEST_STOCK_REPLY:
        return Verdict.ANSWERED
    line = line.lower().strip("[]()")
    return next((verdict for verdict, pattern in _PATTERNS.items() if pattern.search(line)), Verdict.ANSWERED)


def refusal_in(text: str) -> Refusal | None:
    """Why a reply turns a command down, if it is worded as a refusal."""
    refusal, line = _REFUSALS.get(judge(text)), first_line(text).lower()
    if refusal != "impossible":
        return refusal
    return next((reason for reason, wording in _REASONS.items() if re.search(wording, line)), refusal)


def is_stock_refusal(text: str) -> bool:
    """Whether it is what Infocom's or Inform's library says where the author has provided nothing."""
    return judge(text) is Verdict.REFUSED and bool(_FOR_ANY_NOUN.search(first_line(text).lower()))


def is_error(text: str) -> bool:
    """Whether a reply says that the command wasn't understood."""
    return refusal_in(text) == "not understood"


def sounds_negative(text: str) -> bool:
    """Whether a reply in the author's own words begins like a refusal or a joke."""
    sentence = _FIRST_SENTENCE.match(first_line(text))
    return bool(sentence and _NEGATION.search(sentence[0]))


def blames_the_noun(action: Command, verdict: Verdict) -> bool:
    """Whether a reply shows that the parser can't find, or can't single out, the direct object."""
    if verdict is Verdict.GARBLED:
        return action.verb in ("take", "examine") and not action.indirect
    return verdict in (Verdict.UNSEEN, Verdict.WHICH) and (action.verb == "attack" or not action.indirect)


def blames_the_command(text: str) -> bool:
    """Whether a reply in other words than a known parser's is about the command itself."""
    return bool(_ABOUT_THE_COMMAND.search(first_line(text).lower()[:_LONGEST_STOCK_REPLY]))


def found_the_noun(action: Command, text: str) -> bool:
    """Whether a reply shows that the parser found the noun, as an error in unknown words doesn't."""
    verdict, reply = judge(text), first_line(text).lower()
    if not verdict.understood or blames_the_command(text):
        return False
    if verdict is not Verdict.ANSWERED:
        return verdict is not Verdict.REFUSED or action.verb != "examine" or "special" in reply
    names_it = bool(action.direct) and head(action.direct) in text.partition("\n\n")[0].lower()
    is_terse = len(reply.split()) < _SHORTEST_DESCRIPTION
    if (
        names_it
        or len(reply) > _LONGEST_STOCK_REPLY
        or re.match(r"(?:taken|done|ok|okay|dropped|opened)\b", reply)
    ):
        return True
    return bool(_ABOUT_A_THING.search(reply)) or not (is_terse or sounds_negative(text))


def choices_in(text: str) -> list[str]:
    """The things between which the parser asks to choose."""
    question = first_line(text) if judge(text) is Verdict.WHICH else ""
    return [item.words for item in listed(question.partition(" mean")[2].strip(", )]"))]


def unknown_word(text: str) -> str | None:
    found = _PATTERNS[Verdict.UNKNOWN_WORD].search(first_line(text).lower())
    return found[1] if found else None


def tells_of_death(text: str) -> bool:
    """Or of any other end."""
    return bool(_DEATH.search(text))


def is_dark(text: str) -> bool:
    return bool(_DARK.search(text))


def asks_yes_or_no(text: str) -> bool:
    return bool(_YES_OR_NO.search(_last_line(text))) and judge(text) not in (
        Verdict.INCOMPLETE,
        Verdict.WHICH,
    )


def asks_for_a_key(text: str) -> bool:
    return bool(_KEY_PRESS.search(_last_line(text)))


def _last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2][-_LONGEST_STOCK_REPLY:]
