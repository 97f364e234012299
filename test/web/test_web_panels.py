"""What the panels show, and the boxes that ask."""

from pythonian_agents.kqml.facilitator import Facilitator
from pythonian_agents.kqml.terms import read
from test.inform import compile_inform
from test.scripted_server import ScriptedServer, choice, kind_of
from test.service.talk import do
from test.web.browser import enter, find, slide_to, texts, wait_for, wait_until

MARKUP = "<img src=x onerror=document.title=1><b>Hall</b>"
LATE_FRAMES_AND_NO_PLANS = """
const [fetchNow, released] = [fetch, new Promise((resolve) => (window.release = resolve))];
window.fetch = (path, options) =>
  path.startsWith("api/plan") ? new Promise(() => {}) : released.then(() => fetchNow(path, options));
return import("./timeline.js").then(({ want }) => want({}));
"""
OVERFLOWING = """
const sticksOut = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1
  || inner.top < outer.top - 3 || inner.bottom > outer.bottom + 3;
const box = (shape, part) => shape.querySelector(part).getBoundingClientRect();
return [...document.querySelectorAll(".room, .node")]
  .filter((each) => sticksOut(box(each, "text"), box(each, "rect"))).map((each) => each.textContent);
"""


def test_the_boxes_name_what_is_unknown_and_find_what_is_known(browser, open_session, show):
    session = open_session("cooking")
    do(session, "(gameRun)")
    show(session)
    for query, message in {
        "(gameCaries Game-Player ?x)": "the nearest is gameCarries",
        "(gameAt ?t Game-Kitchn)": "the nearest is Game-Kitchen",
        "(gameAt ?t)": "wrong number of arguments (missing",
    }.items():
        enter(browser, "#query", query)
        wait_for(browser, "#answers .wrong", message)

    enter(browser, "#thing", "Game-Knife")
    wait_for(browser, ".node.centre", "knife")
    enter(browser, "#thing", "unicorn")
    wait_for(browser, "#thing-fault", '"unicorn" is no name that the agent knows')
    enter(browser, "#thing", "cookbook")
    wait_for(browser, ".node.centre", "cookbook")
    assert texts(browser, "#thing-fault") == [""]
    find(browser, "#graph .fact").click()
    wait_for(browser, "#source blockquote", "cookbook")


def test_answers_are_for_the_step_that_they_name_and_follow_the_slider(browser, open_session, show, hold):
    session = show(open_session("grid", size=400))
    permits = hold(session)
    permits.release(20)
    find(browser, "#run").click()
    enter(browser, "#query", "(gameStatus ?n ?s ?m ?state)")
    wait_for(browser, "#position", "step 21 of 21")
    for step in 21, 7, 8:
        slide_to(browser, step)
        wait_for(browser, "#answers", f"1 answer, at step {step}(gameStatus {step} ")


def test_the_plan_is_the_one_from_the_shown_step_on(browser, open_session, show):
    session = show(open_session("cooking"))

    def shows_the_planners_plan():
        (answer,) = session.queries.answer(read("(gamePlan ?g ?s)"))
        return texts(browser, "#plan li") == [what + why for _, what, why in answer[read("?s")][1:]]

    wait_until(browser, shows_the_planners_plan)
    before = texts(browser, "#plan li")
    do(session, "(gameRun 6)")
    do(session, '(gameStep "inventory")')
    wait_for(browser, "#position", "step 7 of 7")
    wait_until(browser, shows_the_planners_plan)
    assert texts(browser, "#plan li") != before


def test_a_plan_does_not_outlast_a_run_that_the_page_never_saw_under_way(browser, open_session, show):
    session = show(open_session("cooking"))
    wait_for(browser, "#plan li", "read cookbook")
    browser.execute_script(LATE_FRAMES_AND_NO_PLANS)
    do(session, "(gameRun)")
    wait_until(browser, lambda: not session.jobs.is_busy)
    browser.execute_script("release()")
    wait_for(browser, "#state", "Won")
    assert texts(browser, "#plan li") == []


def test_a_goal_is_read_before_it_is_pursued(browser, open_session, show):
    session = show(open_session("cooking"))
    enter(browser, "#goal", "frobnicate the zorkmid sideways")
    wait_for(browser, "#meaning .wrong", "frobnicate")
    find(browser, "#goal").clear()
    find(browser, "#goal").send_keys("take the knife")
    find(browser, "#read").click()
    wait_for(browser, "#meaning .code", "(gameCarries Game-Player Game-Knife)")
    assert session.agent.memory.step == 0
    find(browser, "#pursue").click()
    wait_for(browser, "#notice", "is done: the goal was reached")
    assert session.agent.memory.beliefs.holds("player", "carries", "knife")


def test_the_banner_keeps_its_columns_and_the_chart_its_type(browser, open_session, show):
    show(open_session("cooking"))
    banner = find(browser, "#transcript pre")
    assert "$$" in banner.text
    assert "hungry" not in banner.text
    assert banner.get_property("scrollWidth") <= banner.get_property("clientWidth")
    wait_for(browser, "#chart text", "step 0")
    assert find(browser, "#chart text").size["height"] >= 11


def test_markup_stays_text_and_long_names_are_whole(browser, open_session, show):
    name = "Antechamber of the Lord High Chancellor"
    story = compile_inform(
        f'The Hall is a room. "{MARKUP}". The printed name of the Hall is "{MARKUP}".'
        f' The Annexe is north of the Hall. The printed name of the Annexe is "{name}".'
    )
    session = show(open_session(story, goal=MARKUP, policy="explorer"))
    wait_for(browser, "#transcript", MARKUP)
    wait_for(browser, "#plan", MARKUP)
    wait_for(browser, ".room title", "<img src=x")
    enter(browser, "#goal", MARKUP)
    wait_for(browser, "#meaning", "img")
    enter(browser, "#thing", "<b>unicorn</b>")
    wait_for(browser, "#thing-fault", "<b>unicorn</b>")
    do(session, '(gameStep "north")')
    enter(browser, "#thing", "")
    wait_for(browser, ".room.here text", name)
    wait_for(browser, ".node.centre", name)
    assert browser.execute_script(OVERFLOWING) == []
    assert texts(browser, "main img, main b") == []
    assert browser.title.startswith("Clew")


def test_clew_serve_shows_its_model_and_its_companion(browser, stack, clew):
    def script(prompt):
        emotion = {"what": "hopeful", "why": MARKUP}
        return choice("inventory", emotion=emotion) if kind_of(prompt) == "act" else {"facts": []}

    model, companion = stack.enter_context(ScriptedServer(script)), stack.enter_context(Facilitator())
    connection = "-p", companion.port, "-l", 0, "--web", 0
    clew("serve", "cooking", *connection, "--policy", "llm", "--model", "scripted", "--base-url", model.url)
    companion.wait_for("GameAgent", 60)
    companion.subscribe("GameAgent", "(gameStatus ?n ?score ?most ?state)", lambda message: None)
    wait_for(browser, "#subscribers", "(gameStatus ?n ?score ?most ?state)")
    wait_for(browser, "#state", "Ready")
    find(browser, "#step").click()
    wait_for(browser, "#notice", "(gameStep) is done")
    assert texts(browser, "#plan .emotion") == [f"Feels hopeful{MARKUP}"]
    assert texts(browser, "#plan li") == ["inventoryit is next"]
    calls = len(model.requests)
    assert f"calls {calls}" in texts(browser, "#costs")[0]
    assert f"tokens {100 * calls}" in texts(browser, "#costs")[0]
    wait_for(browser, "#traffic .out", "(untell ")
    assert companion.achieve("GameAgent", "(gameRewind 0)")[1] == 0
    wait_for(browser, "#position", "step 0 of 0")
    wait_for(browser, "#traffic .in", "(gameRewind 0)")
    assert texts(browser, "main img") == []
