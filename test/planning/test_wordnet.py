"""Kinds of things by their nouns alone."""

import pytest

from pythonian_agents.english.wordnet.noun_kinds import is_named_as


@pytest.mark.parametrize(
    ("name", "kind", "answer"),
    [
        ("red apple", "fruit", True),
        ("ripe quinces", "fruit", True),
        ("quince", "food", True),
        ("quince", "vegetable", False),
        ("old hymnal", "book", True),
        ("leather moccasins", "clothing", True),
        ("adze", "food", False),
        ("kinescope", "clothing", False),
        ("kinescope", "vegetable", False),
        ("kinescope", "tool", None),
        ("zorkmid", "food", None),
    ],
)
def test_a_noun_is_of_its_kind_and_the_wider_ones_unless_no_lexicon_has_it(name, kind, answer):
    assert is_named_as(name, kind) is answer
