"""The map, by its geometry on the screen."""

import random

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

from memory.relations import AT, HAS_EXIT, OPPOSITE, PLAYER, leads
from test.service.talk import do
from test.web.browser import check_map, find, slide_to, texts, wait_for, wait_until

WAYS = [way for way in OPPOSITE if way not in ("left", "right")] + ["climb tree"]
PLACES = """
const place = (room) => [room.dataset.key, room.getAttribute("transform")];
return Object.fromEntries([...rooms.children].map(place));
"""
FITS_LEGIBLY = """
const box = (element) => element.getBoundingClientRect();
const [map, frame] = [box(rooms), box(canvas)];
const smallest = Math.min(...[...rooms.querySelectorAll("tspan")].map((each) => box(each).height));
return map.left >= frame.left && map.right <= frame.right && map.top >= frame.top
  && map.bottom <= frame.bottom && (smallest >= 7 || !callout.hidden)
  && Math.max(map.width / frame.width, map.height / frame.height) > 0.8;
"""
CENTRE = """
const { x, y, width, height } = arguments[0].getBoundingClientRect();
return [x + width / 2, y + height / 2, width];
"""


def believe(session, passages):
    """In place of the map so far."""
    memory = session.agent.memory
    with memory.transaction("told", "a test"):
        memory.beliefs.retract(None, HAS_EXIT)
        for start, way, end in passages:
            for room in start, end:
                memory.set_kind(memory.name(room), "room")
            memory.beliefs.add(end, leads(way), start)


def tangle(seed, size):
    """Passages as a story's author might write them: bent, one way, in loops and between levels."""
    chance, passages = random.Random(seed), {}
    for number in range(1, size + size // 2):
        start = f"room {chance.randrange(min(number, size))}"
        end = f"room {number if number < size else chance.randrange(size)}"
        way = chance.choice([way for way in WAYS if (start, way) not in passages])
        passages[start, way] = end
        if back := chance.choice([OPPOSITE.get(way)] * 4 + [chance.choice(WAYS), None]):
            passages.setdefault((end, back), start)
    return [(start, way, end) for (start, way), end in passages.items()]


def assert_sound(browser):
    found = check_map(browser)
    assert found["lines"]
    assert not any(found["faults"].values()), found
    return found


def grow(browser, session, passages):
    """In stages, at none of which a room may move."""
    places = {}
    for count in 8, 24, len(passages):
        believe(session, passages[:count])
        wait_for(browser, "#map-size", f"{len(session.agent.memory.of_kind('room'))} rooms")
        assert places.items() <= (places := browser.execute_script(PLACES)).items()
        found = assert_sound(browser)
    return found


def test_lines_leave_by_the_compass_and_go_round_rooms_that_hold_still(browser, open_session, show):
    session = show(open_session("grid"))
    find(browser, "#follow").click()
    grown = grow(browser, session, tangle(1, 24))
    find(browser, "#tidy").click()
    assert assert_sound(browser)["roomsOffHeading"] < grown["roomsOffHeading"]


def test_a_tangled_map_holds_still_through_a_run_and_is_tidied_after_it(browser, open_session, show, hold):
    session = show(open_session("grid"))
    hold(session)
    find(browser, "#run").click()
    wait_for(browser, "#position", "step 1 of 1")
    grown = grow(browser, session, tangle(0, 24))
    find(browser, "#stop").click()
    wait_for(browser, "#state", "Ready")
    assert assert_sound(browser)["roomsOffHeading"] < grown["roomsOffHeading"]


def test_a_map_that_can_be_drawn_true_is_and_namesakes_are_told_apart(browser, open_session, show):
    session = open_session("grid")
    memory = session.agent.memory
    with memory.transaction("told", "a test"):
        first, second = memory.name("Maze"), memory.namesake("Maze")
        memory.beliefs.put(PLAYER, AT, second)
    # Its long sides are found last, so that the loop doesn't close where it first seems to.
    loop = [(first, "east", "b"), ("b", "east", "c"), ("c", "south", "d"), ("d", "west", second)]
    believe(session, [*loop, (second, "north", first), ("c", "down", "cellar"), ("cellar", "up", "c")])
    show(session)
    assert assert_sound(browser)["roomsOffHeading"] == 0
    assert {"Maze", "Maze (2)"} <= set(texts(browser, ".room text"))
    assert sorted(texts(browser, "#marks .label text")) == ["D", "U"]
    assert len(texts(browser, "#marks .arrow")) == 5


def test_the_map_pans_zooms_about_the_pointer_and_stays_put_during_a_run(browser, open_session, show, hold):
    session = open_session("grid", size=400)
    do(session, "(gameRun 10)")
    permits = hold(show(session))
    find(browser, "#run").click()
    wait_for(browser, "#position", "step 11 of 11")
    room = find(browser, ".room.here")

    def centre():
        return browser.execute_script(CENTRE, room)

    x, y, width = centre()
    ActionChains(browser, duration=0).drag_and_drop_by_offset(room, 60, 40).perform()
    assert centre() == pytest.approx([x + 60, y + 40, width], abs=1.5)
    assert browser.execute_script("return String(getSelection())") == ""
    ActionChains(browser).scroll_from_origin(ScrollOrigin.from_element(room), 0, -120).perform()
    wait_until(browser, lambda: centre()[2] > width + 5)
    assert centre()[:2] == pytest.approx([x + 60, y + 40], abs=1.5)

    left = centre()
    permits.release(150)
    wait_for(browser, "#position", "step 161 of 161")
    assert centre()[:2] == pytest.approx(left[:2], abs=1.5)
    places = browser.execute_script(PLACES)
    slide_to(browser, 30)
    assert browser.execute_script(PLACES).items() < places.items()
    slide_to(browser, 161)

    find(browser, "#zoom-fit").click()
    wait_until(browser, lambda: find(browser, "#canvas").size["width"] > 1300)
    wait_until(browser, lambda: browser.execute_script(FITS_LEGIBLY))
    ActionChains(browser).send_keys(Keys.ESCAPE).perform()
    assert find(browser, "#transcript").is_displayed()
