"""The dictionary, the objects and the grammar, read from stories whose source is known."""

import struct

import pytest

from envs.grammar import Grammar, Slot
from envs.inspection import Story
from test.inform import compile_inform6

THING, HELD, TOPIC = Slot
SOURCE = """
Constant Grammar__Version = %d;
Attribute shiny;
Object hall "Great Hall";
Object -> box "oak box" with name 'oak' 'box';
Object -> -> coin "Coin #2" with name 'coin' 'sovereignty' has shiny;
Object -> cat "cat" with name 'cat' 'r2-d2-unit' 'tabby-coloured';
[ Main; ]; [ TakeSub; ]; [ UnlockSub; ]; [ JumpSub; ]; [ SaySub; ]; [ ScoreSub; ];
Verb 'take' 'get' * noun -> Take * 'up' noun -> Take;
Verb 'unlock' * noun 'with' held -> Unlock;
Verb 'jump' * -> Jump;
Verb 'say' * special -> Say;
Verb meta 'score' * -> Score;
"""


def story_of(version, grammar=1):
    return Story(compile_inform6(SOURCE % grammar, version).read_bytes())


def sentences(grammar):
    return {(form.verbs, form.tokens) for form in grammar.forms}


@pytest.mark.parametrize("version", [3, 5, 8])
def test_objects_have_their_names_words_and_places(version):
    story = story_of(version)
    number = {thing.name: thing.number for thing in story.objects.values()}
    hall, box, coin, cat = (number[name] for name in ("Great Hall", "oak box", "Coin #2", "cat"))
    assert max(story.objects) == cat
    assert story.objects[coin].words == ("coin", "sovereignty"[: story.word_length])
    assert story.children(story.image, hall) == [box, cat]
    assert story.contents(story.image, hall) == [box, cat, coin]
    assert story.holders(story.image, coin) == [box, hall]
    attributes = {n: story.image[story.entry(n) : story.parent_address(n)] for n in (coin, box)}
    assert any(attributes[coin]) and not any(attributes[box])


@pytest.mark.parametrize("version", [3, 5])
def test_a_word_is_cut_as_the_compiler_cuts_it(version):
    story = story_of(version)
    assert story.objects[max(story.objects)].words == tuple(
        map(story.stem, ("cat", "r2-d2-unit", "tabby-coloured"))
    )


def test_a_tree_with_a_loop_is_still_read_to_an_end():
    story = story_of(5)
    ram, last = bytearray(story.image), max(story.objects)
    struct.pack_into(">3H", ram, story.parent_address(last), last, last, last)
    assert story.contents(bytes(ram), last) == story.holders(bytes(ram), last) == [last]


@pytest.mark.parametrize("format_number", [1, 2])
def test_both_of_informs_grammars_are_read_without_their_meta_verbs(format_number):
    assert sentences(Grammar(story_of(5, format_number))) == {
        (("get", "take"), (THING,)),
        (("get", "take"), ("up", THING)),
        (("unlock",), (THING, "with", HELD)),
        (("jump",), ()),
        (("say",), (TOPIC,)),
    }


def zil_story(verbs):
    """A version 3 image with nothing but a dictionary and these entries for `jump`, `unlock` and `wake`."""
    words = {"jump": "41ff00", "north": "131f00", "unlock": "41fe00", "wake": "41fd00", "with": "08fe00"}
    dictionary = struct.pack(">BBH", 0, 7, len(words))
    for word, data in words.items():
        z = [ord(letter) - ord("a") + 6 for letter in word] + [5] * 6
        first, second = (z[at] << 10 | z[at + 1] << 5 | z[at + 2] for at in (0, 3))
        dictionary += struct.pack(">2H", first, second | 0x8000) + bytes.fromhex(data)
    image = bytearray(256)
    image[0], image[128 : 128 + len(dictionary)] = 3, dictionary
    struct.pack_into(">4H", image, 8, 128, 200, 64, 256)
    entries = [bytes.fromhex(entry) for entry in verbs]
    starts = [262 + sum(map(len, entries[:count])) for count in range(3)]
    return Story(bytes(image) + struct.pack(">3H", *starts) + b"".join(entries) + bytes(16))


@pytest.mark.parametrize(
    "verbs",
    [
        ("01 0000000000000001", "01 0200fe0000300202", "01 0100000000300003"),
        ("01 0000000000000001 00", "01 0200fe0000300202 00", "01 0100000000300003 00"),
        ("01 0001", "01 800200303e0002", "01 40030030"),
    ],
    ids=["fixed", "padded", "packed"],
)
def test_zils_grammars_are_read(verbs):
    assert sentences(Grammar(zil_story(verbs))) == {
        (("jump",), ()),
        (("unlock",), (THING, "with", HELD)),
        (("wake",), (THING,)),
    }


def test_tables_of_another_kind_give_no_forms():
    assert Grammar(zil_story(["ff" * 9] * 3)).forms == []
