"""Driving a game from the page."""

from urllib.parse import urlsplit

from selenium.webdriver import ActionChains, Keys

from pythonian_agents.cli.assembly import Settings, open_agent
from pythonian_agents.web.server import WebView
from test.service.talk import do
from test.web.browser import enter, find, resize, slide_to, texts, wait_for, wait_until

# Holds back every request to act until `release()`, as a slow machine would.
SLOW_ACTIONS = """
const [fetchNow, released] = [fetch, new Promise((resolve) => (window.release = resolve))];
window.fetch = async (path, options) => (path === "api/act" && (await released), fetchNow(path, options));
"""


def value(browser, selector):
    return find(browser, selector).get_property("value")


def full_marks(session):
    return f"{session.agent.game.max_score} of {session.agent.game.max_score}"


def test_a_person_plays_to_the_end_and_is_offered_rewind_and_reset(browser, open_session, show):
    session = show(open_session("cooking"))
    first_room = texts(browser, ".room.here title")
    enter(browser, "#command", "save")
    wait_for(browser, "#error", "save")
    wait_until(browser, lambda: value(browser, "#command") == "save")
    enter(browser, "#command", "inventory")
    wait_for(browser, "#notice", '(gameStep "inventory") is done')
    find(browser, "#step").send_keys(Keys.ENTER)
    wait_for(browser, "#notice", "(gameStep) is done")
    assert texts(browser, "#position") == ["step 2 of 2"]
    find(browser, "#run").click()
    wait_for(browser, "#state", "Won")
    assert len(texts(browser, ".room")) == len(session.agent.memory.of_kind("room"))
    assert texts(browser, "#score") == [full_marks(session)]
    assert texts(browser, "#plan li") == []

    find(browser, "#run").click()
    wait_for(browser, "#notice", "the game is won. To play on, reset the game, or move the slider back")
    slide_to(browser, 0)
    assert texts(browser, ".room title") == first_room
    assert f"+ player at {first_room[0]}" in texts(browser, "#changes .added")
    slide_to(browser, 3)
    wait_for(browser, "#rewind", "Rewind to step 3")
    find(browser, "#rewind").click()
    wait_for(browser, "#notice", "(gameRewind 3) is done")
    assert (texts(browser, "#position"), session.agent.memory.step) == (["step 3 of 3"], 3)
    find(browser, "#reset").click()
    wait_for(browser, "#position", "step 0 of 0")


def test_run_says_why_when_no_move_is_left(browser, open_session, show, tmp_path):
    (tmp_path / "idle.py").write_text("class Idle:\n def __init__(self, _): pass\n def decide(self): pass\n")
    show(open_session("grid", policy=f"{tmp_path}/idle.py:Idle"))
    find(browser, "#run").click()
    wait_for(browser, "#notice", "(gameRun) failed: the agent has no move left to make. To play on, reset")


def test_run_shows_at_once_and_a_stop_ends_it_however_often_it_was_pressed(browser, open_session, show, hold):
    session = show(open_session("grid", size=400))
    hold(session)
    browser.execute_script(SLOW_ACTIONS)
    ActionChains(browser).double_click(find(browser, "#run")).perform()
    assert texts(browser, "#state") == ["Running"]
    find(browser, "#stop").click()
    browser.execute_script("release()")
    wait_for(browser, "#notice", "(gameRun) stopped: gameStop")
    assert texts(browser, "#state") == ["Ready"]
    assert not session.jobs.is_busy
    assert session.agent.memory.step <= 1


def test_commands_typed_during_a_run_are_queued_in_order(browser, open_session, show, hold):
    session = show(open_session("cooking"))
    permits = hold(session)
    find(browser, "#run").click()
    wait_for(browser, "#position", "step 1 of 1")
    # As from a second tab that hasn't yet heard of the run.
    run_again = "return import('./api.js').then(({ post }) => post('act', arguments[0])).catch(String)"
    assert "busy" in browser.execute_script(run_again, {"action": "(gameRun)"})
    for command in "inventory", "save", "look":
        enter(browser, "#command", command)
    queued = ["inventory is queued", "save is queued", "look is queued"]
    wait_until(browser, lambda: len(session.jobs._waiting) == 3 and texts(browser, "#queue p") == queued)
    session.stop().result()
    permits.release(5)
    wait_for(browser, "#notice", '(gameStep "look") is done')
    assert [episode.command for episode in session.agent.memory.episodes.since(2) if episode.sent] == [
        "inventory",
        "look",
    ]
    wait_until(browser, lambda: len(texts(browser, "#queue p")) == 1)
    assert texts(browser, "#queue p")[0].startswith("save was not played: ")


def test_the_page_starts_afresh_when_clew_comes_back_with_another_game(browser, stack, open_session):
    first = open_session("grid", size=100)
    do(first, "(gameRun 9)")
    resize(browser, 360, 800, "dark")
    with WebView(first.queries, session=first) as view:
        browser.get(view.url)
        wait_for(browser, "#position", "step 9 of 9")
        slide_to(browser, 2)
        enter(browser, "#query", "(gameLocation ?room)")
        wait_for(browser, "#answers", "at step 2")
        enter(browser, "#thing", "player")
        wait_for(browser, ".node.centre", "player")
    wait_for(browser, "#state", "Disconnected")
    enter(browser, "#command", "look")
    wait_for(browser, "#error", "Clew is not answering")
    wait_until(browser, lambda: value(browser, "#command") == "look")
    find(browser, "#slider").send_keys(Keys.HOME)

    second = open_session("cooking")
    do(second, "(gameRun 5)")
    stack.enter_context(WebView(second.queries, urlsplit(view.url).port, session=second))
    wait_for(browser, "#position", "step 5 of 5")
    assert texts(browser, "#title, #state, #error, #answers") == ["cooking", "Ready", "", ""]
    assert [value(browser, each) for each in ("#slider", "#thing", "#command")] == ["5", "", "look"]
    assert len(texts(browser, ".room")) == len(second.agent.memory.of_kind("room"))
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360


def test_the_keyboard_reaches_the_command_box_the_steps_and_the_rooms(browser, open_session, show):
    session = open_session("grid", size=100)
    do(session, "(gameRun 12)")
    show(session)

    def press(*keys):
        ActionChains(browser).send_keys(*keys).perform()
        return browser.switch_to.active_element

    def tab_to(container):
        inside = "return document.activeElement.closest(arguments[0])"
        assert any(press(Keys.TAB) and browser.execute_script(inside, container) for _ in range(16))

    assert press(Keys.TAB, Keys.ENTER).get_attribute("id") == "command"
    browser.refresh()
    wait_for(browser, "#position", "step 12 of 12")
    tab_to("#rooms")
    arrows = Keys.UP, Keys.LEFT, Keys.DOWN, Keys.RIGHT
    here = texts(browser, ".room.here title")[0]
    other = next(name for arrow in arrows if (name := press(arrow).get_attribute("aria-label")) != here)
    press(Keys.ENTER)
    wait_for(browser, ".node.centre", other)
    tab_to("#transcript")
    press(Keys.UP, Keys.UP, Keys.ENTER)
    wait_for(browser, "#position", "step 10 of 12")
    assert press("/").get_attribute("id") == "command"
    assert value(browser, "#command") == ""


def test_view_says_that_a_run_is_stored_and_offers_the_others(browser, open_session, clew, tmp_path):
    with open_agent("cooking", Settings(memory=tmp_path / "runs.db", embedder="none")) as agent:
        list(agent.play(100))
    session = open_session("cooking", memory=tmp_path / "runs.db")
    for action in "(gameReset)", "(gameRun 2)":
        do(session, action)
    view = clew("view", tmp_path / "runs.db")
    wait_for(browser, "#position", "step 2 of 2")
    assert "stored run" in texts(browser, "#notice")[0]
    assert not find(browser, "#run").is_displayed()
    assert texts(browser, "#runs option") == ["Run 1: cooking, seed 1", "Run 2: cooking, seed 1"]
    find(browser, "#runs option").click()
    wait_for(browser, "#score", full_marks(session))
    assert texts(browser, "#state") == ["Won"]
    view.terminate()
    assert view.wait(60) == 0
