import pytest
from hypothesis import given
from hypothesis import strategies as st

from envs.guard import MAX_COMMAND_BYTES, check
from envs.interface import CommandRefused

META = [
    *("save", "SAVE", "save game", "save the game", "restore", "restor", "restorexyz", "quit", "q", "undo"),
    *("script", "script on", "transcript", "transcrib", "unscript", "recording on", "replay", "#record"),
    *("restar", "restart game", "print_state", "print_st", "tw-print max_score", "tw-trace-actions"),
    *("restrict commands", "enable print state option", "enable xyzzy state option", "enable"),
]


@pytest.mark.parametrize("form", ["{}", "look. {}", "n.{}.s", "n, {}", "n then {}", "n and {}", "oops {}"])
def test_meta_commands_are_refused_anywhere_in_a_chain(form):
    for command in META:
        with pytest.raises(CommandRefused):
            check(form.format(command))


def test_restart_passes_only_by_itself():
    assert check("  ReStart ") == "restart"
    for command in "look. restart", "restart.", "again. restart":
        with pytest.raises(CommandRefused):
            check(command)


@pytest.mark.parametrize(
    "command",
    ["read script", "save the princess", "restore painting", "play record", "rest", "ask Q about it", ""],
)
def test_ordinary_commands_pass(command):
    assert check(f" {command} ") == command


@pytest.mark.parametrize("command", ["a\nb", "a\r", "a\tb", "a\0", "\x12", "a\\b", "\ud800", "é" * 51])
def test_unsafe_characters_and_lengths_are_refused(command):
    with pytest.raises(CommandRefused) as refusal:
        check(command)
    assert str(refusal.value).isprintable()


@given(st.text())
def test_whatever_passes_is_one_short_line_that_passes_again(text):
    try:
        command = check(text)
    except CommandRefused:
        return
    assert command.isprintable() and "\\" not in command and len(command.encode()) <= MAX_COMMAND_BYTES
    assert check(command) == command
