"""The HTML report in headless Chromium. With NOTAKTO_SCREENSHOTS=DIR, it also saves pictures."""

import os
import shutil
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from harness import SOURCE


class Browser(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in [
            "headless",
            "disable-gpu",
            "disable-quic",
            "no-first-run",
            "disable-background-networking",
            "disable-component-update",
            "disable-sync",
            "disable-dev-shm-usage",
            *(["no-sandbox"] if os.geteuid() == 0 else []),
        ]:
            options.add_argument("--" + flag)
        cls.page = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.page.quit)

    def open(self, width=1200, media="screen", scheme="light"):
        self.page.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False},
        )
        self.page.execute_cdp_cmd(
            "Emulation.setEmulatedMedia",
            {"media": media, "features": [{"name": "prefers-color-scheme", "value": scheme}]},
        )
        self.page.get((SOURCE / "reports" / "generated" / "report.html").as_uri())

    def tearDown(self):
        self.assertEqual(self.page.get_log("browser"), [])

    def find(self, selector):
        return self.page.find_element(By.CSS_SELECTOR, selector)

    def visible(self, selector):
        return [
            each.text
            for each in self.page.find_elements(By.CSS_SELECTOR, selector)
            if each.is_displayed()
        ]

    def press(self, within, label):
        self.find(within).find_element(By.XPATH, f".//button[starts-with(., '{label}')]").click()

    def photograph(self, name, selector="h1"):
        if folder := os.environ.get("NOTAKTO_SCREENSHOTS"):
            self.page.execute_script("arguments[0].scrollIntoView()", self.find(selector))
            self.page.save_screenshot(f"{folder}/{name}.png")

    def test_it_opens_with_the_verdicts_and_loads_nothing(self):
        self.open()
        self.assertIn("second seat: refuted", self.visible(".card")[2])
        self.assertEqual(
            self.page.execute_script("return performance.getEntriesByType('resource').length"), 0
        )
        self.photograph("verdicts")
        self.photograph("differences", "#differences")

    def test_a_game_steps_by_mouse_and_keyboard(self):
        self.open()
        self.assertEqual(self.visible("#s2c1 .frame figcaption"), ["3. A0 opponent"])
        self.press("#s2c1", "Next")
        self.assertEqual(self.visible("#s2c1 .frame figcaption"), ["4. A6 strategy the fault"])
        self.find("#s2c1 .game").send_keys(Keys.ARROW_LEFT, Keys.ARROW_LEFT)
        self.assertEqual(self.visible("#s2c1 .frame figcaption"), ["2. A1 strategy"])
        self.press("#s2c1", "All")
        self.assertEqual(len(self.visible("#s2c1 .frame")), 7)
        self.photograph("game", "#s2c1")

    def test_the_tree_leads_to_the_fault(self):
        self.open()
        for label in ["It moves second", "A4", "A1", "A0"]:
            self.press("#s2 .tree", label)
        self.assertRegex(
            self.find("#s2 .status").text, "After A4 A1 A0.*wins by A3.*fault: blunder"
        )
        self.assertEqual(self.visible("#s2 .branches button"), ["A6"])
        self.photograph("tree", "#s2 .tree")

    def test_it_fits_a_phone_in_the_dark(self):
        self.open(width=360, scheme="dark")
        self.assertLessEqual(
            self.page.execute_script("return document.documentElement.scrollWidth"), 360
        )
        self.assertEqual(
            self.find("body").value_of_css_property("background-color"), "rgba(15, 19, 24, 1)"
        )
        self.photograph("phone", "#s2c1")

    def test_print_shows_whole_games_and_no_buttons(self):
        self.open(width=760, media="print", scheme="dark")
        self.assertEqual(len(self.visible("#s2c1 .frame")), 7)
        self.assertEqual(self.visible("button"), [])
        self.assertEqual(
            self.find("body").value_of_css_property("background-color"), "rgba(255, 255, 255, 1)"
        )
        self.photograph("print", "#s2c1")
