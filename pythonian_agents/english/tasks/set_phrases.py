"""Tells which link or lead-in begins at a word, where the lists alone leave it in doubt."""

from __future__ import annotations

from memory.relations import DIRECTIONS
from pythonian_agents.english.tasks import phrasings
from pythonian_agents.english.tasks.complement_grammar import (
    STOPS,
    has_no_object,
    lead_in_at,
    link_at,
)
from pythonian_agents.english.tasks.names import (
    STARTS_AN_OBJECT,
    adverb_at,
    starts_an_object,
)
from pythonian_agents.english.tasks.phrasings import FINITE_VERBS, OBLIGING
from pythonian_agents.english.tasks.tokens import Sentence
from pythonian_agents.english.tasks.words import general_sense


def set_phrase(words: Sentence, at: int) -> tuple[int, str] | None:
    """The longest link, lead-in or adverb, unless a verb phrase as long begins here. A link wins a tie."""
    link = link_beginning(words, at)
    inert = max((found[0] for found in (lead_in_at(words, at), adverb_at(words, at)) if found), default=0)
    if link and link[0] >= inert:
        return link
    this, after = words.at(at).text, words.at(at + 1)
    if (this, inert) == ("step", 1) and after.text.isalpha():
        return None
    if (this, after.text) == ("you", "see") and starts_an_object(words, at + 2):
        inert = 1
    if this in phrasings.NEEDING_A_LINK and inert == 1:
        return 1, this
    if this in ("have", "having", "had") and inert < 2:
        has_an_adverb = adverb_at(words, at + 1) and not starts_an_object(words, at + 2)
        is_auxiliary = after.inflection in ("ed", "base") or after.text == "first" or has_an_adverb
        return (1, "after" * (this == "having")) if is_auxiliary else None
    return (inert, "") if inert else _before_a_gerund(words, at)


def link_beginning(words: Sentence, at: int) -> tuple[int, str] | None:
    link, this, after = link_at(words, at), words.at(at).text, words.at(at + 1).text
    if sense := _sense_in_context(words, at, is_a_word=link is None or link[0] == 1):
        return 1, sense
    if link == (1, "first") and words.at(at - 1).text in ("having", "have"):
        return 1, ""
    if link and this == "if" and link[0] > 2 and not _ends_a_link(words, at + link[0]):
        return 1, "if"
    is_no_link = (link, after) == ((1, "to"), "the") or (
        link == (1, "if") and this == "should" and after != "you"
    )
    return None if is_no_link else link


def _sense_in_context(words: Sentence, at: int, *, is_a_word: bool) -> str:
    """The link that a word stands for only among certain neighbours."""
    before, after = words.at(at - 1).text, words.at(at + 1)
    is_set_off = before in ("", ",", ";") and after.text in (",", ";")
    match words.at(at).text:
        case "for" if after.verb and words.at(at + 2).text in STARTS_AN_OBJECT:
            return "to"
        case "after" if is_a_word and (after.inflection == "base" or after.text in STOPS | {"", "please"}):
            return "then"
        case "before" if after.text in (".", "!", ""):
            return "earlier"
        case "which" if before == "," and after.text in (OBLIGING & FINITE_VERBS) | {"you", "has", "have"}:
            return "and"
        case "should" if after.text == "you" and any(each.text in ("only", "until") for each in words[:at]):
            return ","  # "Only then should you open it"
        case "except" if after.text in ("do", "never", "leave", "keep"):
            return "and"
        case "neither" if after.inflection == "base":
            return "not"
        case "no" if is_set_off:
            return "instead"
        case "sorry" | "oops" if is_set_off and words.at(at + 2).text in ("the", *DIRECTIONS):
            return "instead" * FINITE_VERBS.isdisjoint(each.text for each in words[at:])
    return ""


def _before_a_gerund(words: Sentence, at: int) -> tuple[int, str] | None:
    """For "try opening it" and "on entering the hall"."""
    this, following = words.at(at).text, words.at(at + 2).text
    if words.at(at + 1).inflection != "ing":
        return None
    if words.at(at - 1).text in ("not", "never"):
        return (1, "") if this in ("start", "begin", "go", "try") else None
    has_an_object = following in STARTS_AN_OBJECT | {"until", "for"}
    if this == "keep" or (this in ("try", "start", "begin", "get") and has_an_object):
        return 1, ""
    if this == "avoid":
        return 1, "not"
    return (1, "after") if this == "on" and following in ("the", "it") else None


def _ends_a_link(words: Sentence, at: int) -> bool:
    """Whether "if it is" ends here, and doesn't go on with "closed" or "on the table"."""
    this = words.at(at)
    if general_sense(this.verb) in ("find", "locate") or this.text == "have":  # "If you can't find one"
        return False
    return this.text in STOPS | {"then", ""} or (this.inflection == "base" and not has_no_object(words, at))
