import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from pythonian_agents.cli.assembly import Settings, open_agent
from pythonian_agents.evaluation.comparison import compare
from pythonian_agents.evaluation.estimates import estimate, estimate_rate
from pythonian_agents.evaluation.record import record_of
from pythonian_agents.evaluation.summary import summarise
from pythonian_agents.evaluation.tables import WRITERS
from test.evaluation.test_eval_parts import record
from test.scripted_server import ScriptedServer, choice, kind_of, refusal
from test.unruly import unruly_story
from test.web.browser import open_browser, texts

BOTH = ["--policy", "planner", "--policy", "explorer"]


def rows(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


def test_the_interval_agrees_with_the_normal_one_on_many_games_or_many_seeds():
    normal = pytest.approx((0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.006)
    assert estimate((f"game {n}", n % 2) for n in range(400)).bounds == normal
    assert estimate(("game", n % 2) for n in range(400)).bounds == normal


def test_identical_runs_of_a_game_are_one_sample():
    once = [(f"game {n}", n / 10) for n in range(10)]
    assert estimate(once * 3).bounds == pytest.approx(estimate(once).bounds)
    assert estimate([("game", 0.4)] * 3) == (0.4, None, 1)
    assert estimate_rate([(game, True) for game, _ in once * 3]).bounds == pytest.approx(
        (0.6915, 1), abs=1e-4
    )


def test_a_paired_difference_sees_what_separate_intervals_hide():
    records = [
        record(f"game {n}", policy, score=10 * n + gain, max_score=100)
        for n in range(8)
        for policy, gain in (("old", 0), ("new", 2 + n % 2), ("other", 1 - n % 2 * 2))
    ]
    overall = compare(records, {each["game"]: each["game"] for each in records})
    assert [(*each.cells()[1:3], each.better()) for each in overall if each.games == "all"] == [
        ("old - new", "8", "new"),
        ("old - other", "8", "neither"),
        ("new - other", "8", "new"),
    ]
    assert overall[0].cells() == ("game 0", "old - new", "1", "-2.0%", "new (only 1 sample)")


def test_a_name_stays_text_in_every_table():
    summaries = summarise([record(won=True)], {"a": "=a_b|<i>%\\\n"})
    assert "\n'=a_b|<i>%\\ ,planner,1,1,1.0," in WRITERS[".csv"](summaries, [])
    assert r"=a\_b\textbar{}\textless{}i\textgreater{}\%\textbackslash{}  &" in WRITERS[".tex"](summaries, [])
    assert r"| =a\_b\|\<i\>%\\  |" in WRITERS[".md"](summaries, [])


def test_points_after_a_death_count_only_from_a_restart():
    with open_agent("grid", Settings(embedder="none")) as agent:

        def after(command, score, **fields):
            episodes = agent.memory.episodes
            episodes.append(replace(episodes[0], step=len(episodes), command=command, score=score, **fields))
            made = record_of(agent, "planner", 0)
            return made["score"], made["won"], made["stopped"]

        assert after("take egg", 10) == (10, False, "gave up")
        assert after("jump", 0, died=True) == (10, False, "lost")
        assert after("take gold", 50, state="won") == (10, False, "lost")
        assert after("restart", 0) == (10, False, "gave up")
        assert after("take gold", 20, state="won") == (20, True, "won")


def test_a_model_that_never_answers_fails_and_each_server_has_its_own_records(clew, monkeypatch):
    model = ["--policy", "llm", "--model", "m", "--moves", "4"]
    arguments = ["eval", "grid", "--policy", "planner", *model, "--records", "runs", "--table", "t.csv"]
    with ScriptedServer(lambda _: refusal(503, "busy")) as server, ScriptedServer() as other:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        status, out, err = clew("play", "grid", *model, "--json")
        assert (status, json.loads(out)["stopped"], "never answered" in err) == (2, "error", True)
        status, _, err = clew(*arguments)
        assert (status, "503" in err) == (2, True)
        assert [rows("t.csv")[1][name] for name in ("wins", "score", "failed")] == ["0", "0.0", "1"]

        server.script = lambda prompt: choice("inventory") if kind_of(prompt) == "act" else {"facts": []}
        status, out, _ = clew(*arguments)
        by_rules = float(rows("t.csv")[1]["by_rules"])
        assert (status, 0 < by_rules < 1, f" {by_rules:.0%} " in out) == (0, True, True)
        calls = len(server.requests)
        assert clew(*arguments)[0] == 0 and len(server.requests) == calls

        other.script = lambda _: "no idea"
        monkeypatch.setenv("OPENAI_BASE_URL", other.url)
        assert clew(*arguments)[0] == 0
        assert [row["by_rules"] for row in rows("t.csv")] == ["", "1.0"]
    stored = [json.loads(line)["policy"] for line in Path("runs").read_text().splitlines()]
    assert stored == ["planner", "llm", "llm"]


def test_a_server_that_refuses_the_key_fails_the_evaluation(clew):
    with ScriptedServer(lambda _: refusal(401, "no")) as server:
        model = ["--policy", "llm", "--model", "m", "--base-url", server.url]
        status, out, err = clew("eval", "grid", "--policy", "planner", *model, "--workers", "1")
    assert (status, "HTTP 401" in err, "1 calls" in out) == (2, True, True)


WORLD = """
from prize import PRIZE

class World:
    def reset(self, *, seed):
        return "Hall\\nYou are in a hall.", {}

    def step(self, command):
        return "Done.", +PRIZE, True, False, {}
"""


def test_a_users_code_is_played_again_when_it_changes(clew):
    Path("world.py").write_text(WORLD)
    arguments = ["eval", "world.py:World", "--records", "runs", "--json"]
    for prize, lines in (2, 1), (2, 1), (30, 2):
        Path("prize.py").write_text(f"PRIZE = {prize}")
        assert json.loads(clew(*arguments)[1])["score"] == prize
        assert Path("runs").read_text().count("\n") == lines
    Path("prize.py").write_text("PRIZE = None")
    status, _, err = clew(*arguments, "--seed", "1", "--seed", "2", "--workers", "1")
    assert (status, err.count("Traceback"), "world.py:World raised TypeError" in err) == (2, 1, True)


def test_a_resumed_runs_record_tells_how_it_was_played(clew):
    clew("play", "grid", "--memory", "m.db", "--moves", "1", "--no-glance")
    made = json.loads(clew("play", "grid", "--memory", "m.db", "--moves", "2", "--json")[1])
    assert (made["moves"], made["budget"], made["glance"]) == (2, 2, False)


def test_a_stored_run_gets_its_transcript_later_and_earlier_outputs_are_replaced(clew):
    arguments = ["eval", "grid", "--moves", "3", "--no-glance", "--records", "runs", "--json"]
    made = json.loads(clew(*arguments)[1])
    assert (made["budget"], made["glance"], made["stopped"]) == (3, False, "budget")
    for table in ["t.csv", "t.tex", "t.md"] * 2:
        status, out, _ = clew(*arguments, "--transcripts", "out/text", "--table", table, "--report", "r.html")
        assert (status, json.loads(out)) == (0, made)
    [transcript] = Path("out/text").iterdir()
    assert f"3> {made['commands'][2]}\n" in transcript.read_text()
    assert Path("t.csv").read_text().startswith("games,policy,runs,wins,score,")
    assert Path("runs").read_text().count("\n") == 1


def test_the_report_in_a_browser(clew, program):
    chromium, driver = program("chromium"), program("chromedriver")
    shutil.copy(unruly_story(), "<i>#1.z5")
    Path("pages").mkdir()
    outputs = ["--report", "pages/r.html", "--transcripts", "a #b"]
    assert clew("eval", "grid", "<i>#1.z5", *BOTH, "--moves", "7", *outputs)[0] == 0
    with open_browser(chromium, driver) as browser:
        browser.get(Path("pages/r.html").absolute().as_uri())
        assert "Budget: 7 moves" in texts(browser, "p")[0]
        assert {"<i>#1.z5", "planner - explorer", "budget"} <= set(texts(browser, "td"))
        assert max(int(label) for label in texts(browser, "svg text") if label.isdigit()) <= 7
        browser.find_elements("link text", "transcript")[-1].click()
        assert "<i>#1.z5, policy explorer" in texts(browser, "body")[0]


def test_a_policy_that_could_not_play_at_all_fails_the_evaluation(clew):
    Path("mine.py").write_text("def policy(context):\n    raise KeyError('no key')\n")
    policies = "--policy", "planner", "--policy", "mine.py:policy"
    status, out, err = clew("eval", "grid", *policies, "--embedder", "none")
    assert (status, "1/1" in out, "no key" in err) == (2, True, True)
