"""Firefox and WebKit as phones, through Selenium: Playwright cannot drive Debian's builds."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.host_process import WAIT_LIMIT

REDRAWN = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
NOTE_FAULTS = """
    window.faults = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(type, (event) =>
            faults.push(String(event.message ?? event.reason ?? event.violatedDirective)));
"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    # geckodriver turns off the delay after a failed WebSocket, which a guest's Firefox has.
    options.set_preference("network.websocket.delay-failed-reconnects", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    no_gpu = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=no_gpu)
    return webdriver.WebKitGTK(options, service)


class Page:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(500, 850)

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(NOTE_FAULTS)

    def reload(self):
        assert self.faults() == []
        self.driver.refresh()
        self.driver.execute_script(NOTE_FAULTS)

    def faults(self):
        """Script errors and policy violations since the page was loaded."""
        return self.driver.execute_script("return faults")

    def wait(self, condition, patience=WAIT_LIMIT):
        waiting = WebDriverWait(self.driver, patience, 0.1, ignored_exceptions=REDRAWN)
        try:
            return waiting.until(lambda _: condition())
        except TimeoutException:
            pytest.fail(f"Waited in vain. The page reads:\n{self.find('body').text}")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def has(self, selector):
        return bool(self.driver.find_elements(By.CSS_SELECTOR, selector))
