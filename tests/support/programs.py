"""Finds the browser. Imports only the standard library: `run.py` uses it before installing."""

import os
import shutil
import sys
from pathlib import Path

# The headless shell opens a page in half the time of the full browser.
HEADLESS_SHELL = "chromium-headless-shell"
BROWSER_NAMES = [
    HEADLESS_SHELL,
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
]


def get_firefox_115_directory(environment=sys.prefix):
    """Return the directory in which `tests/run.py` installs Firefox 115 and geckodriver."""
    return Path(environment) / "firefox-115"


def find_chromium():
    """Return the path of Chromium, or None to make Playwright use its bundled build."""
    candidates = [os.environ.get("REGRESSION_LAB_BROWSER"), *map(shutil.which, BROWSER_NAMES)]
    return next(filter(None, candidates), None)
