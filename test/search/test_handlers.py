"""What static analysis reads from a story's code, and what the search does with it."""

import pytest

from envs.grammar import Grammar
from envs.inspection import Story
from envs.zmachine import ZMachine
from pythonian_agents.policies.search.handlers import Handlers
from test.inform import compile_inform6

SOURCE = """
Global second; Global tide;
Attribute open; Property before;
Object hall "Hall";
Object -> bar "bar" with name 'bar';
Object -> oyster "oyster" with name 'oyster', before [;
    Pry, Cut: if (second ~= bar || tide == 0) "It holds."; give self open; "Pop.";
    Ask: if (second == 'pearl') "It is silent.";
];
[ Main; ]; [ PrySub; ]; [ CutSub; ]; [ AskSub; ]; [ PraySub; move bar to hall; ];
Verb 'pry' * noun 'with' held -> Pry;
Verb 'cut' * noun -> Cut;
Verb 'ask' * noun special -> Ask;
Verb 'pray' * -> Pray;
[ SkipSub; move bar to oyster; move oyster to hall; move hall to 1; ]; Verb 'skip' * -> Skip;
"""


@pytest.mark.parametrize("version", [3, 5, 8])
def test_a_routine_is_split_by_action_with_what_each_part_mentions(version):
    story = Story(compile_inform6(SOURCE, version).read_bytes())
    grammar = Grammar(story)
    handlers = Handlers(story, grammar)
    number = {thing.name: thing.number for thing in story.objects.values()}
    action = {form.verbs[0]: form.action for form in grammar.forms}
    parts = {each.actions: each for each in handlers.anchored_at[number["oyster"]]}
    forcing, asking = parts[frozenset((action["pry"], action["cut"]))], parts[frozenset((action["ask"],))]
    assert (list(forcing.objects), forcing.has_effect) == ([number["bar"]], True)
    assert (list(asking.words), asking.has_effect) == (["pearl"], False)
    assert forcing in handlers.reading[story.parent_address(number["bar"])]
    assert {action["pray"]} in [each.actions for each in handlers.anchored_at[number["Hall"]]]
    assert handlers.debugging_actions == {action["skip"]}


def test_a_story_with_no_abbreviations_survives_printing_a_number_as_a_string(tmp_path):
    source = """[ Main key; print "a"; @read_char 1 key; @print_paddr 0; print "b"; @read_char 1 key; ];"""
    story = bytearray(compile_inform6(source).read_bytes())
    story[0x18:0x1A] = bytes(2)
    (tmp_path / "story.z5").write_bytes(story)
    assert ZMachine(tmp_path / "story.z5", 1).step("x").text == "b"
