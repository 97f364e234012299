"""How the reader of fiction takes commands and replies."""

import pytest

from pythonian_agents.domains.fiction.replies import Verdict, judge
from pythonian_agents.english.commands import parse
from pythonian_agents.english.descriptions import noun_phrases
from test.perception.transcripts import STUDY, after, remember


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ('I don\'t know the word "frob".', Verdict.UNKNOWN_WORD),
        ("That's not a verb I recognise.", Verdict.UNKNOWN_VERB),
        ("You can't see any such thing.", Verdict.UNSEEN),
        ("Which do you mean, the red key or the blue key?", Verdict.WHICH),
        ("What do you want to unlock the door with?", Verdict.INCOMPLETE),
        ("Unlock what?", Verdict.INCOMPLETE),
        ("So what?", Verdict.ANSWERED),
        ("I only understood you as far as wanting to look.", Verdict.GARBLED),
        ("You can't go that way.", Verdict.NO_WAY),
        ("You're carrying too many things already.", Verdict.OVERLOADED),
        ("(the anvil)\nThat's fixed in place.", Verdict.REFUSED),
        ("You find nothing of interest.", Verdict.DULL),
        ("Taken.\nThe parrot can't go that way.", Verdict.ANSWERED),
    ],
)
def test_judges_replies(text, verdict):
    assert judge(text) is verdict


def test_parses_commands():
    assert parse("Put the red key into a box.") == ("put", "red key", "into", "box")
    assert parse("switch on lamp") == ("turn on", "lamp", "", "")
    assert parse("") == ("", "", "", "")


def test_finds_nouns_and_leaves_verbs():
    text = "A small, rusty lever stands beside the oak desk. You notice a painting hanging there."
    assert noun_phrases(text) == ["rusty lever", "oak desk", "painting"]


def test_an_answer_completes_the_command_that_was_asked_about():
    memory = remember(
        STUDY, ("take key", "Which do you mean, the red key or the blue key?"), ("blue", "Taken.")
    )
    assert memory.beliefs.objects("player", "carries") == ["blue key"]


ODD_ERRORS = [
    "Blorp?",
    "That makes no sense to me.",
    "Nope.",
    "Please rephrase that, dear player.",
    "Can't do that.",
]


@pytest.mark.parametrize("error", ODD_ERRORS)
def test_an_error_in_unknown_words_makes_no_thing_and_fixes_none(error):
    memory = remember(STUDY, ("examine boards", error), ("take rug", error), ("take box", error))
    assert memory.beliefs.subjects("at", "study") == ["player", "tin box"]
    assert not memory.notes.subjects("marked", "fixed")
    assert remember(STUDY, ("take box", "The box is nailed down.")).notes.subjects("marked", "fixed") == [
        "tin box"
    ]


def test_a_reply_that_any_command_gets_is_no_description():
    shrug = "The narrator yawns and gazes at the horizon."
    memory = remember(STUDY, ("examine rug", shrug), ("frobnicate box", shrug), ("examine boards", shrug))
    assert memory.beliefs.subjects("at", "study") == ["player", "tin box"]


def test_commands_on_one_line_are_read_in_turn():
    beliefs = after(("take box. drop coin then north", "Taken.\n\nDropped.\n\nAttic\nDust."))
    assert beliefs.objects("player", "carries") == ["lamp", "bun", "tin box"]
    assert beliefs.holds("coin", "at", "study")
    assert beliefs.holds("attic", "north of", "study")


def test_a_refusal_tells_how_things_are():
    assert after(("put coin in box", "The tin box isn't open.")).holds("tin box", "is", "closed")
    moves = ("x box", "On the tin box is a key."), ("take key from box", "The key isn't in the tin box.")
    assert after(moves[0]).holds("key", "on", "tin box")
    assert after(*moves).holds("key", "at", "study")


def test_a_refusal_that_says_open_opens_nothing():
    assert not after(("open box", "Why open it now?")).holds("tin box", "is", "open")
