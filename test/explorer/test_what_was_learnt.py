"""What a Companion can ask about failed and deadly commands."""

from contextlib import contextmanager

from pythonian_agents.cli.assembly import Assembly
from pythonian_agents.cli.settings import Settings
from pythonian_agents.service.session import Session
from test.explorer.stories import MANOR
from test.inform import compile_inform
from test.service.talk import Mirror, ask, do

POISON = """
"Poison" by Anon

The Hall is a room. The Yard is east of the Hall.
Every turn when the turn count is 3:
	say "The poison does its work.";
	end the story saying "You have died".
"""


@contextmanager
def playing(source):
    with (
        Assembly(str(compile_inform(source)), Settings(embedder="none")) as runs,
        Session(runs, moves=99, games=None) as session,
    ):
        yield session


def send(session, *commands):
    do(session, *(f'(gameStep "{command}")' for command in commands))


def commands(session, query):
    return [answer.split('"')[1] for answer in ask(session.queries, query)]


def test_a_command_that_has_since_worked_is_not_listed_as_failed():
    with playing(MANOR) as session:
        mirror = Mirror(session.queries, "(gameFailed ?r ?c)")
        send(session, "no", "n", "frobnicate")
        assert commands(session, "(gameFailed ?r ?c)") == ["n", "frobnicate"]
        send(session, "look under mat", "take key", "unlock door with key", "open door", "go north")
        assert commands(session, "(gameFailed ?r ?c)") == ["frobnicate"]
        assert commands(session, "(gameAsOf 2 (gameFailed ?r ?c))") == ["n"]
        assert mirror.holds == set(ask(session.queries, "(gameFailed ?r ?c)"))
        do(session, "(gameRewind 5)")
        assert commands(session, "(gameFailed ?r ?c)") == ["n", "frobnicate"]
        assert (mirror.holds, mirror.failure) == (set(ask(session.queries, "(gameFailed ?r ?c)")), None)


def test_a_deadly_command_is_a_danger_until_a_rewind():
    with playing(MANOR) as session:
        mirror = Mirror(session.queries, "(gameDanger ?r ?c)")
        send(session, "no", "east")
        room = ask(session.queries, "(gameLocation ?r)")[0].split()[1].rstrip(")")
        send(session, "east", "restart")
        assert ask(session.queries, "(gameDanger ?r ?c)") == [f'(gameDanger {room} "east")']
        assert mirror.holds == {f'(gameDanger {room} "east")'}
        assert ask(session.queries, "(gameAsOf 2 (gameDanger ?r ?c))") == []
        do(session, "(gameRewind 2)")
        assert ask(session.queries, "(gameDanger ?r ?c)") == []
        assert (mirror.holds, mirror.failure) == (set(), None)


def test_a_death_that_was_a_matter_of_time_clears_the_command():
    with playing(POISON) as session:
        mirror = Mirror(session.queries, "(gameDanger ?r ?c)")
        send(session, "wait", "wait", "jump")
        assert (
            mirror.holds
            == set(ask(session.queries, "(gameDanger ?r ?c)"))
            == {'(gameDanger Game-Hall "jump")'}
        )
        send(session, "restart", "east", "wait", "listen")
        assert ask(session.queries, "(gameDanger ?r ?c)") == []
        assert commands(session, "(gameAsOf 3 (gameDanger ?r ?c))") == ["jump"]
        assert (mirror.holds, mirror.failure) == (set(), None)
