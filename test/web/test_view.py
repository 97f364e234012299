import http.client
import json
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import Keys

from memory.atlas import Passage
from pythonian_agents.cli.assembly import Assembly, Settings, open_agent
from pythonian_agents.kqml.facilitator import Facilitator
from pythonian_agents.service.game_agent import GameAgent
from pythonian_agents.service.session import Session
from pythonian_agents.web.layout import Layout
from pythonian_agents.web.server import WebView
from test.inform import compile_inform
from test.service.talk import do
from test.web.browser import open_browser, resize, texts, wait_for

MARKUP = "<img src=x onerror=document.title=1><b>Hall</b>"


@pytest.fixture(scope="module")
def chromium(program):
    with open_browser(program("chromium"), program("chromedriver")) as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    resize(chromium, 1366, 768)
    yield chromium
    chromium.get("about:blank")
    assert [entry for entry in chromium.get_log("browser") if entry["source"] != "network"] == []


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def open_session(stack, game, **settings):
    runs = stack.enter_context(Assembly(str(game), Settings(embedder="none", **settings)))
    return stack.enter_context(Session(runs))


def show(stack, session, **options):
    return stack.enter_context(WebView(session.queries, session=session, **options)).url


def find(browser, selector):
    return browser.find_element("css selector", selector)


def test_a_person_plays_clicks_and_slides(browser, stack):
    session = open_session(stack, "cooking")
    browser.get(show(stack, session))
    wait_for(browser, "#position", "step 0 of 0")
    first_room = texts(browser, ".room.here title")
    find(browser, "#command").send_keys("save", Keys.ENTER)
    wait_for(browser, "#error", "save")
    find(browser, "#command").send_keys("inventory", Keys.ENTER)
    wait_for(browser, "#transcript", "inventory")
    wait_for(browser, "#state", "Ready")
    find(browser, "#step").send_keys(Keys.ENTER)
    wait_for(browser, "#position", "step 2 of 2")
    wait_for(browser, "#state", "Ready")
    assert texts(browser, "#plan li .muted")[0]
    find(browser, "#run").click()
    wait_for(browser, "#state", "Won")
    assert len(texts(browser, ".room")) == len(session.agent.memory.of_kind("room"))
    maximum = session.agent.game.max_score
    assert texts(browser, "#score") == [f"{maximum} of {maximum}"]

    find(browser, "#thing").send_keys("cookbook")
    wait_for(browser, ".node.centre", "cookbook")
    find(browser, "#graph .fact").click()
    wait_for(browser, "#source blockquote", "cookbook")

    find(browser, "#slider").send_keys(Keys.HOME)
    wait_for(browser, "#position", "step 0 of")
    assert texts(browser, ".room title") == first_room
    assert len(texts(browser, "#transcript article")) == 1
    assert f"+ player at {first_room[0]}" in texts(browser, "#changes .added")
    find(browser, "#query").clear()
    find(browser, "#query").send_keys("(gameStatus ?n ?s ?m ?state)", Keys.ENTER)
    wait_for(browser, "#answers", "(gameStatus 0 0 ")
    find(browser, "#query").clear()
    find(browser, "#query").send_keys("(gameAt ?t Game-Kitchn)", Keys.ENTER)
    wait_for(browser, "body", "the nearest is Game-Kitchen")


def test_a_companion_and_a_person_share_one_game(browser, stack):
    session, companion = open_session(stack, "grid", size=400), stack.enter_context(Facilitator())
    agent = stack.enter_context(GameAgent(session, port=companion.port, listener_port=0))
    browser.get(show(stack, session, agent=agent))
    companion.wait_for("GameAgent", 60)
    companion.subscribe("GameAgent", "(gameStatus ?n ?score ?most ?state)", lambda message: None)
    wait_for(browser, "#subscribers", "(gameStatus ?n ?score ?most ?state)")
    session.between_moves.append(lambda: session.agent.context.stop.wait(60))
    find(browser, "#run").click()
    wait_for(browser, "#traffic", "(untell ")
    find(browser, "#stop").click()
    wait_for(browser, "#state", "Ready")
    assert companion.achieve("GameAgent", "(gameRewind 0)")[1] == 0
    wait_for(browser, "#position", "step 0 of 0")


def test_markup_in_a_game_stays_text(browser, stack):
    story = compile_inform(f'The Hall is a room. "{MARKUP}". The printed name of the Hall is "{MARKUP}".')
    browser.get(show(stack, open_session(stack, story, goal=MARKUP)))
    wait_for(browser, "#transcript", MARKUP)
    wait_for(browser, "#plan", MARKUP)
    wait_for(browser, ".room title", "<img src=x")
    assert texts(browser, "main img, main b") == []
    assert browser.title.startswith("Clew")


def test_the_page_catches_up_after_a_lost_connection_and_fits_a_narrow_window(browser, stack):
    session = open_session(stack, "grid", size=100)
    resize(browser, 360, 800, "dark")
    with WebView(session.queries, session=session) as view:
        browser.get(view.url)
        wait_for(browser, "#position", "step 0 of 0")
    wait_for(browser, "#state", "Disconnected")
    do(session, "(gameRun 30)")
    show(stack, session, port=urlsplit(view.url).port)
    wait_for(browser, "#position", "step 30 of 30")
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360


def test_view_opens_a_stored_run(browser, tmp_path):
    with open_agent("grid", Settings(memory=tmp_path / "run.db", size=100)) as agent:
        list(agent.play(9))
    command = [Path(sys.executable).with_name("clew"), "view", tmp_path / "run.db"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as view:
        try:
            browser.get(next(word for word in view.stderr.readline().split() if word.startswith("http")))
            wait_for(browser, "#position", "step 9 of 9")
            assert not find(browser, "#run").is_displayed()
        finally:
            view.terminate()
    assert view.returncode == 0


@pytest.mark.parametrize(
    ("headers", "body", "status"),
    [
        ({}, None, 200),
        ({"Host": "rebound.example"}, None, 403),
        ({"Host": "localhost.example"}, None, 403),
        ({"Origin": "http://other.example"}, None, 403),
        ({"Origin": "http://127.0.0.1:1"}, None, 403),
        ({"Origin": "null"}, None, 403),
        ({"Sec-Fetch-Site": "cross-site"}, None, 403),
        ({"Content-Type": "text/plain"}, None, 415),
        ({"Content-Length": "9999999"}, None, 413),
        ({}, "[1]", 400),
        ({}, "{", 400),
        ({}, '{"action": "(gameStep"}', 400),
    ],
)
def test_only_the_page_itself_drives_the_game(stack, headers, body, status):
    session = open_session(stack, "grid")
    with closing(http.client.HTTPConnection(urlsplit(show(stack, session)).netloc, timeout=60)) as connection:
        body = body or json.dumps({"command": "look"})
        connection.request("POST", "/api/act", body, {"Content-Type": "application/json"} | headers)
        assert connection.getresponse().status == status
    assert session.agent.memory.step == (status == 200)


def test_rooms_lie_by_compass_and_never_on_each_other():
    layout = Layout()
    passages = [Passage("a", "north", "b"), Passage("c", "west", "a"), Passage("a", "up", "d")]
    layout.extend("abcde", passages)
    assert [layout.cells[room] for room in "abc"] == [(0, 0), (0, -1), (1, 0)]
    assert layout.cells["d"][1] < 0
    assert len(set(layout.cells.values())) == 5
