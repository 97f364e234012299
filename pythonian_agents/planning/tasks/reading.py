"""The one reader of tasks in words: a caller's, a user's goal, a game's objective or a note."""

from __future__ import annotations

from functools import partial
from textwrap import shorten

from pythonian_agents.english.tasks.form import NOTHING, Form, leaves
from pythonian_agents.english.tasks.meaning import Meaning, meaning_of, stated_meaning
from pythonian_agents.planning.conflicts import require_possible
from pythonian_agents.planning.goals import Brief, TaskError, TaskSource
from pythonian_agents.planning.readers import read_task
from pythonian_agents.planning.tasks.lexicon import lexicon_of
from pythonian_agents.planning.tasks.progress import TaskProgress
from pythonian_agents.planning.tasks.wording import as_order
from pythonian_agents.world.names import is_known

LONGEST_TASK = 20_000
_LONGEST_TITLE = 200


def read_with_grammar(brief: Brief) -> TaskSource | None:
    """The goal reader for whatever the grammar can read. The task lists the sentences that it can't."""
    meaning = read_meaning(brief)
    if not any(leaves(meaning.form)):
        return None
    return _progress(brief, meaning.form, is_strict=False, unread=meaning.unread)


def why_unread(brief: Brief) -> tuple[str, ...]:
    """Empty if the words are read whole, or there are none."""
    if not brief.text.strip():
        return ()
    if source := read_task(brief):
        return source().unread
    return read_meaning(brief).unread or (_asks_for_nothing(brief),)


def _asks_for_nothing(brief: Brief) -> str:
    return f'can\'t read a goal in "{" ".join(brief.text.split())[:_LONGEST_TITLE]}": it asks for nothing'


def read_meaning(brief: Brief) -> Meaning:
    text = brief.domain.without_filler(brief.text)
    # Only a caller's words may go by what has been seen: an objective must read the same after a resume.
    if not brief.loose:
        return stated_meaning(text, lexicon_of(brief.domain))
    return meaning_of(text, lexicon_of(brief.domain), partial(is_known, brief.memory))


def own_task(brief: Brief) -> TaskSource | None:
    """What one of the domain's own readers makes of a caller's words."""
    return read_task(
        brief, [reader for reader in brief.domain.goal_readers if reader is not read_with_grammar]
    )


def read_whole(brief: Brief) -> Form:
    """Raises TaskError unless every word is accounted for."""
    meaning = read_meaning(brief)
    if meaning.unread:
        raise TaskError(meaning.unread[0])
    if meaning.form == NOTHING:
        raise TaskError(_asks_for_nothing(brief))
    require_possible(meaning.form, lexicon_of(brief.domain))
    return meaning.form


def request(brief: Brief, goal: Form) -> TaskSource:
    """A goal that is done only once the game has shown all of it."""
    require_possible(goal, lexicon_of(brief.domain))
    return _progress(brief, goal, is_strict=True)


def _progress(brief: Brief, goal: Form, *, is_strict: bool, unread: tuple[str, ...] = ()) -> TaskProgress:
    title = " ".join(brief.text.split())
    if not title or len(title) > _LONGEST_TITLE or brief.domain.without_filler(brief.text) != brief.text:
        parts = list(leaves(goal))[-1 if title else 0 :]
        title = shorten(" and ".join(map(as_order, parts)), _LONGEST_TITLE, placeholder=" ...")
    return TaskProgress(brief, goal, title, is_strict=is_strict, unread=unread)
