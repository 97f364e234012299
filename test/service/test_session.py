import random
import shutil
import threading

import pytest

from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import read, write
from pythonian_agents.service.vocabulary import QUERIES
from test.inform import compile_inform
from test.service.talk import Mirror, ask, do


def step_of(session):
    return session.agent.memory.step


def room_of(session):
    return ask(session.queries, "(gameLocation ?r)")[0][14:-1]


def hold_after_a_move(session):
    """Keep the running action between two moves until the second event is set."""
    held, released = threading.Event(), threading.Event()
    session.between_moves.append(lambda: (held.set(), released.wait(60)))
    return held, released


def test_a_step_replies_with_its_episode(open_session):
    session = open_session()
    assert do(session, '(gameStep "look")').startswith('(gameEpisode 1 "look" "-= Cell')
    assert do(session, "(gameStep)").startswith('(gameEpisode 2 "')
    assert do(session, '(gameStep "dance")').startswith("(gameEpisode 3")
    assert ask(session.queries, "(gameFailed ?r ?c)") == [f'(gameFailed {room_of(session)} "dance")']


def test_a_run_keeps_to_its_count_and_to_the_budget(open_session):
    session = open_session(size=100, moves=7)
    assert do(session, "(gameRun 3)").startswith("(gameStatus 3 ")
    assert do(session, "(gameRun)").startswith("(gameStatus 10 ")


def test_a_won_game_takes_no_more_moves(open_session):
    session = open_session()
    status = do(session, "(gameRun)")
    assert status.endswith("Game-Won)")
    assert do(session, "(gameRun)") == status
    for action in "(gameStep)", '(gameStep "look")', "(gameSearch 1)":
        with pytest.raises(RequestError, match="the game is won"):
            do(session, action)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("(gameDance)", "not an action"),
        ("(eval (quit))", "not an action"),
        ("(gameLocation ?r)", "not an action"),
        ("(gameRun 1 2)", r"use \(gameRun \[N\]\)"),
        ("(gameRun -1)", "no count"),
        ('(gameStep "look. save")', "save"),
        ("(gameStep 7)", "no text"),
        ("(gameStep ?command)", "unbound"),
        ("(gameGoTo Game-Narnia)", "no room"),
        ("(gameGoTo Game-Player)", "no room"),
        ("(gameRewind 5)", "no step 5"),
        pytest.param(f"(gamePursue (and{' (gameOn a b)' * 101}))", "at most 100 facts", id="many facts"),
        pytest.param(f"(gamePursue (gameOn a {'b' * 201}))", "at most 200 characters", id="a long name"),
        ("(gameSearch 0)", "more than 0"),
        ("(gameStart chess)", "no built-in"),
        ("(gamePursue (?relation Game-Knife Game-Table))", "no fact"),
        ('(gamePursue "frobnicate the zorkmid quietly")', "frobnicate"),
    ],
)
def test_a_wrong_action_names_its_fault_and_changes_nothing(open_session, action, cause):
    session = open_session()
    with pytest.raises(RequestError, match=cause):
        do(session, action)
    assert step_of(session) == 0


def test_a_sequence_ends_at_its_first_error(open_session):
    session = open_session()
    with pytest.raises(RequestError):
        do(session, "(gameStep)", "(gameRewind 9)", "(gameStep)")
    assert step_of(session) == 1


def test_stop_ends_the_running_action_and_spares_the_next(open_session):
    session = open_session(size=100)
    held, released = hold_after_a_move(session)
    run, later = (
        session.perform([read("(gameRun)"), read("(gameReset)")]),
        session.perform([read("(gameStep)")]),
    )
    assert held.wait(60)
    assert ask(session.queries, "(gameStatus 1 ?a ?b ?c)")
    stop = session.perform([read("(gameStop)")])
    released.set()
    assert write(stop.result(60)).startswith("(gameStatus 1 ")
    assert run.result(60) == stop.result()
    assert write(later.result(60)).startswith("(gameEpisode 2 ")


def test_a_told_fact_lands_between_the_moves_of_a_run(open_session):
    session = open_session(size=100)
    held, released = hold_after_a_move(session)
    run = session.perform([read("(gameRun 9)")])
    assert held.wait(60)
    told = session.tell(read('(gameSmellsOf Game-OldBoot "Rotten eggs")'), "reasoner")
    released.set()
    run.result(60), told.result(60)
    assert ask(session.queries, "(gameSource (gameSmellsOf old-boot ?x) ?n ?t)") == [
        '(gameSource (gameSmellsOf old-boot Game-RottenEggs) 2 "told by reasoner")'
    ]
    session.tell(read("(gameTriplet Game-OldBoot gameSmellsOf Game-RottenEggs)"), "x", holds=False).result(60)
    assert not ask(session.queries, "(gameSmellsOf ?a ?b)")


def test_a_told_name_is_asked_for_by_the_symbol_that_told_it(open_session):
    session = open_session()
    for symbol in "Game-BBQ", "Game-Box-2", "Game-Type1Key", "game-goldkey", "Game-Maze-7":
        session.tell(read(f"(gameIs {symbol} Game-Hot)"), "reasoner").result(60)
        assert ask(session.queries, f"(gameIs {symbol} ?state)") == [f"(gameIs {symbol} Game-Hot)"]
    session.tell(read("(gamesmellsof a b)"), "reasoner").result(60)
    assert ask(session.queries, "(gameSmellsOf ?x b)") == ["(gameSmellsOf Game-A b)"]


def test_a_thing_is_in_one_place(open_session):
    session = open_session()
    for fact in "(gameIn key box)", "(gameOn key table)":
        session.tell(read(fact), "reasoner").result(60)
    assert ask(session.queries, "(?r Game-Key ?where)") == ["(gameOn Game-Key Game-Table)"]


def test_go_to_walks_back(open_session):
    session = open_session(size=100)
    start = room_of(session)
    do(session, "(gameRun 12)")
    assert room_of(session) != start
    do(session, f"(gameGoTo {start})")
    assert room_of(session) == start


def test_go_to_keeps_to_the_map_in_a_story(open_session):
    story = compile_inform(
        "The Attic is a room. The Hall is a room. The Yard is east of the Hall. "
        "The Hall is below the Attic. Up from the Hall is nowhere."
    )
    session = open_session(str(story))
    plans = Mirror(session.queries, "(gamePlan ?goal ?steps)")
    do(session, '(gameStep "down")', '(gameStep "east")', "(gameGoTo Game-Hall)")
    session.queries.wait_for_subscribers(60)
    assert room_of(session) == "Game-Hall"
    assert any("this is a guess" in plan for _, plan in plans.heard)
    with pytest.raises(RequestError, match="no way there is known, and the one that was guessed"):
        do(session, "(gameGoTo Game-Attic)")
    assert [episode.command for episode in session.agent.memory.episodes.since(3)] == ["west", "up"]


def test_pursue_takes_facts_and_words(open_session):
    session = open_session("cooking")
    do(session, "(gamePursue (and (gameCarries Game-Player Game-Knife) (gameIs Game-Fridge Game-Open)))")
    assert ask(session.queries, "(and (gameCarries player knife) (gameIs fridge open))")
    do(session, '(gamePursue "put the knife in the fridge")')
    assert ask(session.queries, "(gameIn knife fridge)")


def test_a_rewind_takes_game_and_beliefs_back(open_session):
    session = open_session("cooking")
    do(session, "(gameRun 2)")
    before, reply = ask(session.queries, "(gameTriplet ?s ?r ?o)"), do(session, '(gameStep "look")')
    do(session, "(gameRun)", "(gameRewind 2)")
    assert ask(session.queries, "(gameTriplet ?s ?r ?o)") == before
    assert do(session, '(gameStep "look")') == reply


def test_start_opens_only_what_lies_in_the_games_folder(open_session, tmp_path):
    session = open_session("cooking", games=(games := tmp_path / "games"))
    games.mkdir()
    for path in games / "Mön jeu.Z8", tmp_path / "secret.z8":
        shutil.copy(session.agent.game.story, path)
    (games / "link.z8").symlink_to(tmp_path / "secret.z8")
    (games / "empty.z5").touch()
    do(session, "(gameStep)")
    for name in "../secret.z8", tmp_path / "secret.z8", "link.z8", "empty.z5", "a\0b", "x" * 5000:
        with pytest.raises(RequestError):
            do(session, f'(gameStart "{name}")')
    assert do(session, "(gameStep)").startswith("(gameEpisode 2 ")
    assert do(session, '(gameStart "Mön jeu.Z8")').startswith("(gameStatus 0 0 ")
    assert do(session, "(gameRun)").endswith("Game-Won)")


def test_size_and_goal_go_with_the_first_game_alone(open_session):
    session = open_session(size=100, goal="Go up")
    first = ask(session.queries, "(and (gameEpisode 0 ?c ?t) (gamePlan ?g ?s))")
    do(session, "(gameStart cooking)")
    assert not ask(session.queries, '(gamePlan "Go up" ?s)')
    do(session, "(gameStart GRID)")
    assert ask(session.queries, "(and (gameEpisode 0 ?c ?t) (gamePlan ?g ?s))") == first


SUBSCRIBED = [
    *(
        write(entry.pattern)
        for entry in QUERIES
        if not any(argument.must_be_bound for argument in entry.arguments)
    ),
    "(and (gameLocation ?r) (gameAt ?x ?r) (isa ?x ?kind) (nameString ?x ?words))",
    "(and (gameLocation ?r) (gameNorthOf ?a ?b) (gamePath ?r ?a ?way))",
    "(gameRelated Game-Player 2 ?fact)",
    "(gameSource (gameCarries ?who ?what) ?step ?text)",
    "(gameAsOf 4 (gameTriplet ?s ?r ?o))",
    "(ist-Information SomeMt ?fact)",
    "(gameOn Game-Knife ?where)",
]


@pytest.mark.parametrize("seed", range(3))
def test_subscribers_hold_what_asks_give_whatever_happens(open_session, seed):
    session, chance = open_session("cooking"), random.Random(seed)
    mirrors = [Mirror(session.queries, query) for query in SUBSCRIBED]
    for _ in range(40):
        rare = [f"(gameRewind {chance.randint(0, step_of(session))})", "(gameReset)", "(gameStart cooking)"]
        usual = ["(gameRun 1)", "(gameRun 3)", '(gameStep "go north")', '(gameStep "take all")']
        playing = session.agent.last.state == "playing"
        do(session, chance.choice(usual if playing and chance.random() < 0.8 else [*rare, rare[0]]))
        session.tell(read("(gameOn knife shelf)"), "x", holds=chance.random() < 0.1).result(60)
        for mirror in mirrors:
            assert (mirror.failure, mirror.holds) == (None, set(ask(session.queries, mirror.query))), (
                mirror.query
            )


def test_a_subscriber_hears_each_move_in_order_until_it_cancels(open_session):
    session = open_session(size=100)
    mirror = Mirror(session.queries, "(gameStatus ?step ?score ?most ?state)")
    do(session, "(gameRun 20)")
    mirror.cancel()
    do(session, "(gameRun 2)")
    steps = [(holds, read(fact)[1]) for holds, fact in mirror.heard]
    assert steps == [(holds, step) for step in range(21) for holds in (True, False)][:-1]


def test_a_subscription_to_recall_follows_the_beliefs(open_session):
    session, heard = open_session(), threading.Event()
    mirror = Mirror(session.queries, '(gameRecall "dragon" ?fact ?score)')
    mirror.push = lambda bindings, holds: "Game-Dragon" in write(tuple(bindings.values())) and heard.set()
    session.tell(read("(gameIs dragon asleep)"), "reasoner")
    assert heard.wait(60)


def test_every_run_is_kept_and_the_latest_resumes_under_the_same_symbols(tmp_path):
    from memory.store import Store
    from pythonian_agents.cli.assembly import Assembly, Settings
    from pythonian_agents.service.session import Session

    settings = Settings(memory=tmp_path / "memory.db", embedder="none")
    queries = "(gameTriplet ?s ?r ?o)", "(gamePlan ?g ?s)", "(gameEpisode ?n ?c ?t)", "(nameString ?x ?w)"
    with Assembly("grid", settings) as runs, Session(runs) as session:
        do(session, "(gameRun 2)", "(gameReset)", "(gameStart cooking)", "(gameRun 4)")
        before = [ask(session.queries, query) for query in queries]
    with Assembly("grid", settings) as runs, Session(runs) as session:
        assert [ask(session.queries, query) for query in queries] == before
        assert do(session, "(gameRun)").endswith("Game-Won)")
    with Store.read(settings.memory) as store:
        assert [run.game for run in store.runs().values()] == ["grid", "grid", "cooking"]
