"""Ideas for following up a command that the author has provided for."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pythonian_agents.domains.fiction.replies import sounds_negative
from pythonian_agents.english.traits import traits
from pythonian_agents.policies.ideas.experience import Effect, Experience
from pythonian_agents.policies.ideas.fitted import band, crossed
from pythonian_agents.policies.ideas.idea import Idea, idea
from pythonian_agents.policies.ideas.priors import TAKE_A_TOOL, verbs_for
from pythonian_agents.policies.ideas.subjects import Subject

_LONG_REPLY = 90
_OUT_OF_REACH = re.compile(r"\b(?:reach|too (?:high|short)|tall enough)")
_FROM_HIGHER_UP = 0.5
"""Too few stories have this for a fit."""


def follow_ups(experience: Experience, room: str, tools: list[Subject]) -> Iterator[Idea]:
    unseen = experience.vocabulary.unseen
    for move in experience.leads.get(room, {}).values():
        if move.is_a_lead and _stands_out(experience, move) and (room, move.action.direct) not in unseen:
            yield from _with_tools(move, tools)
            if not move.asks_for_a_tool:
                yield from _second_tries(experience, move)


def _stands_out(experience: Experience, move: Effect) -> bool:
    """Until a verb's stock reply is known, a short one is most likely it, unless the verb suits the thing."""
    has_stock = move.action.verb in experience.vocabulary.verbs_with_stock_replies
    verb, noun, *_ = move.action
    is_apt = verb == "take" or "suited" in verbs_for(traits(noun or verb), "listed").get(verb, ())
    return has_stock or is_apt or move.asks_for_a_tool or len(move.reply) > _LONG_REPLY


def _tone(move: Effect) -> str:
    if move.asks_for_a_tool:
        return "asked for a tool"
    if move.verdict.failed:
        return "refused"
    tone = "put off" if sounds_negative(move.episode.text) else "answered"
    return f"{tone} at length" if len(move.reply) > _LONG_REPLY else tone


def _with_tools(move: Effect, tools: list[Subject]) -> Iterator[Idea]:
    verb, noun, _, indirect = move.action
    if noun not in ("", "all") and not indirect and verb in TAKE_A_TOOL:
        for tool in tools:
            if tool.typed != noun:
                fit = "suited" if TAKE_A_TOOL[verb].intersection(tool.kinds) else "unsuited"
                features = "with a tool", f"with a tool, {fit}", *crossed(f"tool for {verb}", _tone(move))
                yield idea(f"{verb} {noun} with {tool.typed}", "a tool may help", *features)


def _second_tries(experience: Experience, move: Effect) -> Iterator[Idea]:
    life, trial = experience.life, experience.trial(*move.room_command)
    if not trial or move.step < life.began or move.switched or move.lost:
        return
    if _OUT_OF_REACH.search(move.reply) and (boarded := life.boarded.get(move.place)):
        yield Idea(move.command, _FROM_HIGHER_UP, "I may reach it from here", renewed=boarded)
    causes = {
        "the room has changed": life.altered.get(move.place, 0),
        "I am better equipped": life.equipped,
        "what I have taken may help": max(life.taken.values(), default=0),
        "it may take several tries": 0 if trial.repeats else move.step + 1,
    }
    about = *crossed("second try", move.action.verb, _tone(move)), f"second try after {band(trial.tries)}"
    for why, step in causes.items():
        if step > move.step:
            yield idea(move.command, why, *about, f"second try, as {why}", renewed=step)
