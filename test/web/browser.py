"""Headless Chromium that talks to nothing but the page."""

import os
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

QUIET = (
    "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
)


def open_browser(chromium, driver):
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in [*QUIET.split(), "disable-sync", "disable-dev-shm-usage", "window-size=1440,900"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)"
    return browser.execute_script(script, selector)


def find(browser, selector):
    return browser.find_element("css selector", selector)


def enter(browser, selector, text):
    find(browser, selector).clear()
    find(browser, selector).send_keys(text, Keys.ENTER)


def wait_until(browser, condition, message=""):
    return WebDriverWait(browser, 60, 0.02).until(lambda _: condition(), message)


def wait_for(browser, selector, text):
    def is_shown():
        return any(text in each for each in texts(browser, selector))

    wait_until(browser, is_shown, f"{selector} never showed {text!r}")


def slide_to(browser, step):
    script = "slider.value = arguments[0]; slider.dispatchEvent(new Event('input'))"
    browser.execute_script(script, step)
    wait_for(browser, "#position", f"step {step} of")


def check_map(browser):
    return browser.execute_script(Path(__file__).with_name("map_faults.js").read_text())


def resize(browser, width, height, scheme="light"):
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    browser.execute_cdp_cmd(
        "Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
    )
