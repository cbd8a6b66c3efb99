"""Headless Chromium, for the pages that loopcheck writes."""

import os
import shutil
from pathlib import Path

import pytest

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
         "--window-size=1280,900"]


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    # Imported here, because it is slow and most workers never need it.
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    profile = f"--user-data-dir={tmp_path_factory.mktemp('chromium')}"
    # Chromium will not start as root with its sandbox.
    for flag in [*FLAGS, profile, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture
def open_page(chromium, request):
    """Opens a file and returns the driver. The test fails if the page logs an error. If SCREENSHOTS
    names a directory, the page is saved there as the test left it."""

    def open_file(path):
        chromium.get(Path(path).as_uri())
        return chromium

    yield open_file
    if directory := os.environ.get("SCREENSHOTS"):
        chromium.save_screenshot(f"{directory}/{request.node.originalname}.png")
    assert chromium.get_log("browser") == []
