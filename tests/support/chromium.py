"""Finding a Chromium for the browser tests, wherever this computer keeps one."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from playwright.sync_api import Error

# Chromium would build the first five for each test's window, which costs more than most tests. The rest are among
# those that Playwright turns off, in a flag that this one replaces.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,Translate"
)
ARGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", f"--disable-features={_UNWANTED}"]
ARGS += ["--use-fake-ui-for-media-stream"]  # the headless shell has no other way to allow a camera
TWO_CAMERAS = "--use-fake-device-for-media-stream=device-count=2,fps=5"  # test cards, so no real one is opened


def launch(playwright, flags=(TWO_CAMERAS,)):
    """One on the path, an installed Chrome or Edge, or else Playwright's own, downloaded once. None if all fail."""
    if path := _on_path("chromium-headless-shell"):  # which is the least work
        return playwright.chromium.launch(executable_path=path, args=[*ARGS, *flags])
    for channel in ("chrome", "msedge", None):
        with suppress(Error, subprocess.SubprocessError):
            if channel is None:
                _download("--only-shell")
            return playwright.chromium.launch(channel=channel, args=[*ARGS, *flags])
    return None


def with_warning_pages(browser_type):
    """The path of a whole Chromium, or None. The headless shell has no page that warns of a certificate."""
    if path := _on_path():
        return path
    with suppress(subprocess.SubprocessError):
        _download("--no-shell")
        return browser_type.executable_path
    return None


def give_up(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{reason} Put one on PATH, or name it in CHROMIUM.")


def _on_path(*preferred):
    names = (os.environ.get("CHROMIUM", ""), *preferred, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def _download(which):
    subprocess.run([sys.executable, "-m", "playwright", "install", which, "chromium"], check=True, timeout=300)
