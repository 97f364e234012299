"""Cuts English into sentences and into clauses that each begin with a known verb."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from pythonian_agents.domains.household import cooking
from pythonian_agents.english.text import word_set

_WORDINGS = {
    "take": "take taken taking get got getting retrieve recover lift grab fetch collect gather obtain "
    "acquire steal stealing bring carry remove claim seize secure snatch pick picked picking",
    "find": "find found finding locate seek search hunt",
    "put": "put putting place placed placing insert inserted inserting deposit sit rest set setting lay "
    "store stash stow hide deliver hang",
    "drop": "drop dropped dropping ditch ditched throw toss tossed leave left leaving discard",
    "move": "move return transfer",
    "go": "go gone going gotten head navigate venture travel walk run proceed continue enter visit reach "
    "come",
    "open": "open opened opening",
    "close": "close closed closing shut shutting",
    "unlock": "unlock unlocked unlocking",
    "lock": "lock locked locking",
    "read": "read reading examine inspect check consult study",
    "look": "look",
    "eat": "eat ate eaten eating consume consumed enjoy devour",
    "make": "make prepare",
    "cook": "cook cooking heat",
    "fry": "fry frying saute sauté pan-fry",
    "roast": "roast roasting bake",
    "grill": "grill grilling barbecue broil",
    "cut": "cut",
    "slice": "slice slicing",
    "dice": "dice dicing cube",
    "chop": "chop chopping",
}
_VERBS = {word: verb for verb, words in _WORDINGS.items() for word in words.split()}
_BY_STATE = {
    **{state: verb for verb, state in (cooking.CUTS | cooking.COOKINGS).items()},
    **dict.fromkeys(("open", "opened", "wide open", "ajar"), "open"),
    **dict.fromkeys(("closed", "shut"), "close"),
    "locked": "lock",
    "unlocked": "unlock",
    "eaten": "eat",
    "cooked": "cook",
}
_STATE = "|".join(sorted(_BY_STATE, key=len, reverse=True))

_BEFORE_A_VERB = word_set(
    "to please then and also now first next finally lastly you can could should must will shall let's just "
    "have having after once before by you've you'll not don't never without do simply afterwards "
    "second third so but kindly mind finely thinly roughly gently carefully quickly"
)
_NO_VERB = _BEFORE_A_VERB | word_set(
    "with in on at from for of is are was has it's there's that's here's like all only about near inside if "
    "when follow"
)

_NO_ORDER = _NO_VERB - {"if", "when", "follow"} | word_set(
    "the a an this that these those it i we he she they there here my your our its each every some no one "
    "good thanks thank hello hi hey ok okay welcome hint note task goal objective mission step remember"
)
_STATEMENT = re.compile(r"\b(?:is|are|was|were|has|will|needs?|lies)\b|'s |'re ")
_CONDITION = re.compile(r"(?:only )?(?:if|unless|until|when|whenever|while|otherwise|else)\b(?! you\b)")

_LONGEST_SENTENCE = 2_000
"""Some of the patterns take time that grows with the square of a sentence's length."""

_GREETING = re.compile(r"\A.*\btextworld(?:[!?.]| today\b[^.!]*[.!])(?: you do!)?", re.S)
_SENTENCE_END = re.compile(r"[.!?]+(?=\s|$)|\n\s*\n|\n(?=\s*(?:[-*•]|\d+[.)]))")
_NUMBERING = re.compile(r"(?:^|\s)\d[.)]\s")
_BREAK = re.compile(
    r"((?:\s*[,;:]\s*|\s+(?=(?:and|then|but|after|before|once)\b))(?:(?:and|then|but)\b,?\s*)*)"
)
_RECALLS = re.compile(r"(?:after|once|having|if you|when you)\b")
_NEGATION = re.compile(r"\b(?:not|don't|never|avoid|without|mustn't)\b")
_TELLS = re.compile(
    r"\b(?:unlocks|opens|fits)\b|\b(?:needs?|requires?|takes) (?!to |you ).* to (?:unlock|open)"
)
_ENSURE = r"(?:make (?:absolutely )?(?:sure|certain)|ensure|assure|make it so|double-?check|check|see to it)"

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"look and see", "ensure"),
        (r" \(([a-z][^()]* [^()]*)\)", r"; \1;"),
        (r"\b(?:don't|do not|never) forget to\b", "please"),
        (r",? (?:and then|and|then) (?:stop|wait|stay)(?: there)?$", ""),
        (r"\bboth (?=the )", ""),
        (r"\bgo (?:and )?(?=(?:get|fetch|find|grab|take|pick|open) )", ""),
        (r"\b(?:bring|carry) ([^,]+?) (?:back|here|back here)$", r"take \1 and go back"),
        (rf"(?<=ed) and then (?=(?:{_STATE})(?:$|,))", " and "),
        (r"\bcook what (?:the )?(?:cookbook|recipe) says\b", "make the meal"),
        (r",? (?=without \w+ing\b)", ", "),
        (r"\b(?:throw|toss)(?= [^,]+ at the )", "hurl"),
        (r"\b(go|head|walk|run|come|move) (?:over|on|straight|across|along) (?=(?:in)?to )", r"\1 "),
        (r"\bcut (?:up )?([^,]+?) into (slice|cube)s\b", r"\2 \1"),
        (r"\b(?:hunt|track) down\b|\byou(?: are|'re) (?:looking|searching|hunting) for\b", "find"),
        (r"\bsearch (?!for )[^,]+? for\b", "find"),
        (
            r"^(the [^,]+?) (?:must|should|has to|needs to|is to) be (?:found|taken|re(?:trieved|covered))",
            r"take \1",
        ),
        (
            r"^.*\b(?:win|won|ends)\b.* (?:when|once|if) you(?: are|'re)? (?:have|hold|holding) (?=the )",
            "take ",
        ),
        (r"\b(goal|objective|task) is to be (?:in|at)\b", r"\1 is to go to"),
        (r"^(the [^,]+?) belongs? (?=(?:in|on|inside) )", r"put \1 "),
        (rf"(^|please )(?:get|have) (the [^,]+? (?:{_STATE}))(?=$|,| and | then )", r"\1ensure \2"),
        (r",? (?:except(?: for)?|apart from|other than|besides|excluding) ", ", except "),
        (r"\bleave ([^,]+?) (?:alone|be|untouched|where it is)\b", r"don't take \1"),
        (r", (?=which (?:is|lies) (?:\w+ )?(?:in|inside|on) )", " "),
        (r"\bwhat you (?:have )?(?:cook|make|made|prepare)\w*|(?<=\beat )the result\b", "the meal"),
        (r"\bpick-up\b", "pick up"),
        (r"\b(pick(?:ed|ing)?|chop|cut|slice|dice|eat|gather|lock|open|close) up\b", r"\1"),
        (r"\b(?:put|set) down\b", "drop"),
        (r"\bpull(?:ed|ing)? open\b", "open"),
        (r"\b(?:get your hands on|get hold of)\b", "take"),
        (r"\bmake an (?:effort|attempt) to\b", "try to"),
        (r"\b(?:make|find) your way\b|\bget(?= (?:back )?to )", "go"),
        (r"\b(?:look|search|hunt) for\b", "find"),
        (r"\blook (?:at|over)\b", "read"),
        (r"\blook (?:in|inside|into)\b", "open"),
        (r"\bfollow the recipe\b", "make the meal"),
        (
            r"\b(?:insert|put|place|deposit) (.+?) into (.+?)(?:'s lock)? to ((?:un)?lock) it",
            r"\3 \2 with \1",
        ),
        (r"\b(?:take|pick|retrieve|recover|lift|get) ([^,]+?) and use it\b", r"take \1 and use \1"),
        (r"\buse ([^,]+?) to (\w+) (.+?)(?=,| and | then |$)", r"\2 \3 with \1"),
        (r"\b(?:use|try) ([^,]*key[^,]*?) (?:on|in) (.+?)(?=,| and | then |$)", r"unlock \2 with \1"),
        (r"\b(close|shut|lock) (.+?) (after .+) in it\b", r"\1 \2 \3 in \2"),
        (rf"\b({_ENSURE} .+ (?:{_STATE})) and (?:that )?(?=the [^,]+ (?:is|are) )", r"\1, ensure "),
        (r"(^|, )(from [^,]+), (.+)", r"\1\3 \2"),
        (rf"\b(?:missing|i want|i need|i'd like|i would like) (?=(?:an?|the|some) (?:{_STATE}) )", ", make "),
        (r"\b(?:i want|i need|i'd like|i would like) (?=(?:an?|the|some) )", ", ensure "),
        (rf"\b{_ENSURE}(?: that)? you(?: are|'re) (?:in|at)\b", "go to"),
        (rf"\b{_ENSURE}(?: that)? you(?: are|'re)? (?:have|hold|carry)(?:ing)?\b", "take"),
        (r"(^|, )((?:the|an?) [^,]+?) (?:must|should|has to|needs to) (?:be|end up|go)\b", r"\1ensure \2 is"),
        (rf"\b({_ENSURE} .+ (?:{_STATE})) and ({_STATE})(?=$|,| and )", r"\1, ensure it is \2"),
        (rf"\b(?:{_ENSURE}(?: that)?) ([^,]+?) (?:is|are|gets) (?=(?:in|on|inside) )", r"put \1 "),
    )
]
_STATE_WANTED = re.compile(
    rf"\b(?:{_ENSURE}(?: that)? ([^,]+?) (?:is|are|gets)|(?:ensure|leave|keep) ((?:the|it)\b[^,]*?))"
    rf" ({_STATE})(?=$|,| and | with | using | then )"
)


class Clause(NamedTuple):
    verb: str
    rest: str
    recalls: bool = False
    """It may only repeat the order before: "Having opened the box, ..."."""
    forbidden: bool = False
    listed: bool = False
    """It borrows its verb from the clause before."""


def sentences(text: str) -> Iterator[str]:
    """Each sentence in lower case, without TextWorld's greeting."""
    text = re.sub(r'["“”*]', "", text.lower().replace("\u2019", "'"))
    if re.match(r"\s*1[.)]\s", text):
        text = _NUMBERING.sub(". ", text)
    for sentence in _SENTENCE_END.split(_GREETING.sub("", text) if "textworld" in text else text):
        if sentence := re.sub(r"^(?:[-•]|\d+\))", "", " ".join(sentence.split())).strip():
            yield sentence[:_LONGEST_SENTENCE]


def clauses(sentence: str) -> tuple[list[Clause], list[str]]:
    """A sentence's orders in the order of their doing, and the pieces that are part of none."""
    found: list[Clause] = []
    others, postponed, open_ended = [], [], False
    pieces = _BREAK.split(_plain(sentence))
    for joint, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        is_a_purpose = not found and piece.startswith("to ") and (piece != pieces[-1] or " you " in piece)
        fresh = [] if is_a_purpose or _TELLS.search(piece) else _clauses_in(piece, leading=not found)
        if fresh and piece.startswith("before") and not found:
            postponed += fresh
        elif fresh:
            at = len(found) - 1 if piece.startswith(("after", "once")) and not joint.strip() else len(found)
            found[at:at] = fresh
        elif open_ended and (more := _continued(found[-1], joint, piece)):
            found[-1:] = more
            continue
        else:
            others.append(piece)
        open_ended = bool(fresh and found)
    return _share_objects(found + postponed), others


def looks_like_order(piece: str) -> bool:
    order = re.match(r"(?:(?:please|then|now|first|finally) )*([a-z]+) (?:the|an?|your|my|me|us) \w", piece)
    return bool(order and order[1] not in _NO_VERB and not re.search(r"[^s]s$|\w{3}(?:ing|ed)$", order[1]))


def asks_for_something(piece: str) -> bool:
    """Whether a piece with no known verb is an order or a condition, rather than a remark."""
    words = list(dropwhile(_BEFORE_A_VERB.__contains__, re.findall(r"[a-z][\w'-]*", piece)))
    if piece.startswith("without "):
        return True
    if not words or _NEGATION.search(piece) or _TELLS.search(piece):
        return False
    if _CONDITION.match(piece) or looks_like_order(piece):
        return True
    is_a_remark = words[0] in _NO_ORDER or "'" in words[0] or _STATEMENT.search(piece)
    return not is_a_remark and words[0] not in ("if", "when")


def _plain(sentence: str) -> str:
    """The sentence with roundabout orders put as imperatives."""
    for pattern, replacement in _REWRITES:
        sentence = pattern.sub(replacement, sentence)
    sentence = _STATE_WANTED.sub(lambda wish: f"{_BY_STATE[wish[3]]} {wish[1] or wish[2]}", sentence)
    sentence = re.sub(r"\bensure ([^,]+ (?:in|on|inside) )", r"put \1", sentence)
    return re.sub(r"\bensure (?=(?:the|an?|some) )", "take ", sentence)


def _clauses_in(piece: str, *, leading: bool) -> list[Clause]:
    words = piece.split()
    starts = [
        i for i, word in enumerate(words) if word in _VERBS and (i == 0 or words[i - 1] in _BEFORE_A_VERB)
    ]
    # After the first verb, only "to" brings in another: "take the key to open the door".
    starts = starts[:1] + [i for i in starts[1:] if words[i - 1] == "to" and words[i + 1 : i + 2] == ["the"]]
    if not starts or (starts[0] and words[0] in ("the", "a", "an") and words[starts[0] - 1] != "to"):
        return []
    lead_in = " ".join(words[: starts[0]])
    recalls = leading and (bool(_RECALLS.match(lead_in)) or words[starts[0]].endswith("ing"))
    ends = [i - 1 for i in starts[1:]] + [len(words)]
    return [
        Clause(_VERBS[words[i]], " ".join(words[i + 1 : end]), recalls, bool(_NEGATION.search(lead_in)))
        for i, end in zip(starts, ends, strict=True)
    ]


def _continued(clause: Clause, joint: str, piece: str) -> list[Clause]:
    """A clause with a piece that has no verb of its own, or nothing if the piece is about something else."""
    first = piece.partition(" ")[0]
    if first in ("with", "using", "from"):
        return [clause._replace(rest=f"{clause.rest} {piece}")]
    if first in ("not", "except") or ("but" in joint and first not in _NO_VERB):
        return [clause, Clause(clause.verb, re.sub(r"^(?:not|except) ", "", piece), forbidden=True)]
    stated = re.search(r"\b(?:is|are|it|they|them|you|i|we|will|that|there|please|thanks?)\b", piece)
    if not piece or ";" in joint or stated or first in _NO_VERB or looks_like_order(piece):
        return []
    if clause.verb == "go" or re.search(r" (?:in|into|on|onto|from|to|with) ", f" {clause.rest}"):
        return [clause, clause._replace(rest=piece, listed=clause.verb != "go")]
    return [clause._replace(rest=f"{clause.rest}, {piece}")]


def _share_objects(found: list[Clause]) -> list[Clause]:
    """Give each verb of "unlock and open the box" its object."""
    for i in reversed(range(len(found) - 1)):
        if not found[i].rest and found[i].verb not in ("go", "look"):
            found[i] = found[i]._replace(rest=found[i + 1].rest)
    return found
