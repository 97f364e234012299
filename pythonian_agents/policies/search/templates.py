"""One way to say each action in the story's grammar, and how promising the genre makes it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from envs.grammar import Form, Grammar, Slot
from envs.inspection import Story
from pythonian_agents.english.text import word_set
from pythonian_agents.policies.ideas import priors
from pythonian_agents.policies.ideas.suggestions import is_playable
from pythonian_agents.policies.search import tuning

TOPIC = "{topic}"
_STOCK_VERBS = word_set("""
    adjust ask blow bother burn buy consult damn dig drink embrace empty fill get go read hop kiss leave
    listen lock look no push say smell sing sorry squash swing take taste tell think tie wake wave yes
""")
_OUT_OF_BOUNDS = word_set("""
    abstract actions changes goto gonear messages purloin random routines rules scope showobj showverb
    showme test timers trace tree solution solve cheat clue clues hints walkthrough credits verbose version
    debug diagnose super superbrief inventory inv i bug nouns pronouns die q rape molest fuck shit
    all each every everything both verify short long normal allhints
""")
"""Debugging, spoilers, talk about the game and obscenities, where a story doesn't flag them."""
_PLAIN_VERBS = word_set(
    "look take put throw turn go get rub ring say give push pull stand sit tie wake ask tell"
)
_PLAINEST = dict.fromkeys(("take {}", "examine {}", "drop {}", "close {}", "look", "enter", "exit"), 0.002)


class Template(NamedTuple):
    text: str
    """With `{}` for each thing and `{topic}` for a word."""
    held: tuple[bool, ...]
    """For each thing, whether the grammar wants it in hand."""
    chance: float
    action: int = -1
    """Its number in the story's grammar."""


def templates_of(story: Story, grammar: Grammar) -> list[Template]:
    usual = priors.usual() | _PLAINEST
    if not grammar.forms:
        return [Template(text, (False,) * text.count("{}"), chance) for text, chance in usual.items()]
    whole = {_cut(text, story.word_length): text for text in usual}
    actions: dict[tuple[int, int, bool], list[Template]] = defaultdict(list)
    for form in grammar.forms:
        held = _wanted_in_hand(form)
        # An author adds a verb for a reason.
        chances = tuning.AUTHORS_CHANCES if _STOCK_VERBS.isdisjoint(form.verbs) else tuning.STOCK_CHANCES
        for cut in _spellings(form, story.word_length) if len(held) <= 2 else ():
            text = whole.get(cut, cut)
            actions[form.action, len(held), TOPIC in text].append(
                Template(text, held, usual.get(text, chances[len(held)]), form.action)
            )

    def awkwardness(template: Template) -> tuple[bool, ...]:
        verb = template.text.partition(" ")[0]
        odd_verb = not 3 <= len(verb) < story.word_length
        return template.text not in usual, "} {" in template.text, verb not in _PLAIN_VERBS, odd_verb

    return [min(spellings, key=awkwardness) for spellings in actions.values()]


@lru_cache(maxsize=4096)
def is_within_bounds(word: str, length: int) -> bool:
    """Whether a dictionary word, cut to this length, may be typed."""
    return is_playable(word) and all(word[:length] != banned[:length] for banned in _OUT_OF_BOUNDS)


def _wanted_in_hand(form: Form) -> tuple[bool, ...]:
    return tuple(token is Slot.HELD for token in form.tokens if token in (Slot.HELD, Slot.THING))


def _cut(text: str, length: int) -> str:
    return " ".join(word[:length] for word in text.split())


def _spellings(form: Form, length: int) -> Iterator[str]:
    rest = [
        TOPIC if token is Slot.TOPIC else "{}" if isinstance(token, Slot) else token for token in form.tokens
    ]
    for verb in (verb for verb in form.verbs if is_within_bounds(verb, length)):
        text = " ".join((verb, *rest))
        if (
            re.fullmatch(r"(?:[a-z ]|\{\}|\{topic\})+", text)
            and _OUT_OF_BOUNDS.isdisjoint(rest)
            and is_playable(text)
        ):
            yield text
