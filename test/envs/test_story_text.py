"""What goes into a story and comes out of it, and the files that it may come in."""

import struct
from contextlib import closing

import pytest

from envs.catalogue import open_game
from envs.frotz import signed_score
from envs.inspection import Story
from envs.interface import EmulatorFailed, GameError
from envs.screen import place_in
from test.inform import compile_inform6
from test.unruly import unruly_story

TALKER = """
Zcharacter table + '@{20ac}' '@{43a}' '@{43e}' '@{442}' '@{41a}' '@{bf}';
Array line -> 122; Array words -> 66;
[ Long n i; for (i = 1: i <= n: i++) print "Line ", i, " of a long speech.^"; ];
[ Main i;
  OPENING;
  for (::) {
    line->0 = 120; line->1 = 0; words->0 = 15; read line words;
    switch (words-->1) {
      'speak': Long(5000); print "*** You have won ***^^Would you like to RESTART, RESTORE or QUIT?";
      'rant': for (::) Long(100);
      'sign': @print_unicode $2603; @print_unicode $a1; print " @{20ac}5 caf@'e";
      'caf@'e', '@{43a}@{43e}@{442}': print "Known.";
      default: print line->1, ":"; for (i = 0: i < line->1: i++) print (char) line->(2 + i);
    }
  }
];
"""


def talker(opening='print "@{41a}@{43e}@{442}"'):
    return closing(open_game(str(compile_inform6(TALKER.replace("OPENING", opening)))))


def test_a_long_reply_is_whole_and_hides_no_win():
    with talker() as game:
        seen = game.step("speak")
    assert seen.text.splitlines()[:5000] == [f"Line {n} of a long speech." for n in range(1, 5001)]
    assert seen.state == "won"


def test_a_long_opening_is_whole():
    source = TALKER.replace("OPENING", "Long(1000)").partition(";")[2].replace("@{", "{")
    with closing(open_game(str(compile_inform6(source.replace("'{43a}{43e}{442}'", "'cat'"))))) as game:
        assert game.reset().text.splitlines() == [f"Line {n} of a long speech." for n in range(1, 1001)]
        assert game.step("café").text == "Known."


def test_a_reply_without_end_costs_only_the_command():
    with talker() as game:
        with pytest.raises(EmulatorFailed):
            game.step("rant")
        assert game.step("hi").text == "2:hi"


def test_characters_beyond_ascii_come_out_and_go_in():
    replies = {
        "sign": "☃¡ €5 café",
        "CAFÉ": "Known.",
        "cafe\u0301": "Known.",
        "Кот": "Known.",
        "5€ señor": "8:5€ señor",
        "it\u2019s 猫": "6:it's ?",
    }
    with talker() as game:
        assert game.reset().text == "Кот"
        assert {command: game.step(command).text for command in replies} == replies
        words = {word.text for word in Story(game.story.read_bytes()).dictionary.values()}
    assert "café" in words


def blorb(kind, content, padding=0):
    picture = b"PNG " + struct.pack(">I", padding) + bytes(padding)
    entries = struct.pack(">4sII4sII", b"Pict", 1, 48, b"Exec", 0, 48 + len(picture))
    chunks = b"RIdx" + struct.pack(">II", 28, 2) + entries + picture
    chunks += kind + struct.pack(">I", len(content)) + content
    return b"FORM" + struct.pack(">I", 4 + len(chunks)) + b"IFRS" + chunks


@pytest.mark.parametrize("name", ["STORY.DAT", "a.zblorb", "a.zlb", "a.blorb", "a.blb"])
def test_a_story_is_the_same_game_however_it_is_packed(tmp_path, name):
    story = unruly_story().read_bytes()
    (tmp_path / name).write_bytes(story if name.endswith("DAT") else blorb(b"ZCOD", story, 3_000_000))
    with closing(open_game(str(tmp_path / name))) as game, closing(open_game(str(unruly_story()))) as bare:
        assert (game.step("roll"), game.fingerprint) == (bare.step("roll"), bare.fingerprint)
        assert game.truth().location == "great hall"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (blorb(b"GLUL", b"Glul" + bytes(99)), "Glulx"),
        (b"Glul" + bytes(99), "Glulx"),
        (blorb(b"TAD3", bytes(99)), "not Z-code"),
        (blorb(b"ZCOD", b""), "not a Z-machine story"),
        (blorb(b"ZCOD", bytes(99)).replace(b"Exec", b"Snd "), "holds no game"),
        (blorb(b"ZCOD", bytes(99))[:40], "truncated"),
        (b"\6" + b"\1" * 999, "version 6"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_with_no_playable_story_says_what_it_holds(tmp_path, content, cause):
    (tmp_path / "a.blorb").write_bytes(content)
    with pytest.raises(GameError, match=cause):
        open_game(str(tmp_path / "a.blorb"))


@pytest.mark.parametrize("version", [1, 2, 7])
def test_the_rarer_versions_play(tmp_path, version):
    # Inform can't compile for 1 and 2, but text in lower case is the same there as in 3.
    source = """
        Global place; Global score; Global turns; Array line -> 62; Array words -> 62; Object hall "hall";
        [ Main; place = hall; print "hello";
          for (::) {
            line->0 = 60; line->1 = 0; words->0 = 9; read line words;
            if (words-->1 == 'excavate') print "you dig";
          }
        ];
    """
    story = compile_inform6(source, max(version, 3)).read_bytes()
    (tmp_path / f"a.z{version}").write_bytes(bytes([version]) + story[1:])
    with closing(open_game(str(tmp_path / f"a.z{version}"))) as game:
        assert (game.reset().text, game.step("excavate").text) == ("hello", "you dig")


@pytest.mark.parametrize(("version", "name"), [(1, "aBC<\n"), (2, "aBC-"), (3, "aBc:")])
def test_the_first_versions_lock_their_alphabets(version, name):
    codes = {1: (6, 4, 7, 8, 2, 27, 1, 5, 5), 2: (6, 4, 7, 8, 2, 28), 3: (6, 4, 7, 8, 5, 29)}[version]
    words = [a << 10 | b << 5 | c for a, b, c in zip(codes[::3], codes[1::3], codes[2::3], strict=True)]
    story = bytearray(unruly_story(3).read_bytes())
    hall = next(thing for thing in Story(bytes(story)).objects.values() if thing.name == "Great Hall")
    at, words[-1] = hall.properties.start + 1, words[-1] | 0x8000
    story[0], story[at : at + 2 * len(words)] = version, struct.pack(f">{len(words)}H", *words)
    assert Story(bytes(story)).objects[hall.number].name == name


@pytest.mark.parametrize(
    ("read", "maximum", "score"),
    [(255, 20, -1), (252, 100, -4), (101, 100, 101), (250, 250, 250), (255, 350, 255), (-10, 350, -10)],
)
def test_a_score_below_zero_is_not_taken_for_a_high_one(read, maximum, score):
    assert signed_score(read, maximum) == score


@pytest.mark.parametrize(
    ("status", "place"),
    [
        (["Room 101", "9:15 pm"], "Room 101"),
        (["Monday 9:15 pm"], ""),
        (["Score: 5"], ""),
        (["5/20"], ""),
        ([], ""),
    ],
)
def test_a_clock_or_a_score_drawn_alone_is_no_place(status, place):
    assert place_in(status) == place
