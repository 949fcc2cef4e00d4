"""Finding a Chromium for the browser tests, wherever this computer keeps one."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress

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
    names = (os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome")
    if path := next(filter(None, map(shutil.which, names)), None):
        return playwright.chromium.launch(executable_path=path, args=[*ARGS, *flags])
    for channel in ("chrome", "msedge", None):
        with suppress(Error, subprocess.SubprocessError):
            if channel is None:
                download = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
                subprocess.run(download, check=True, timeout=300)
            return playwright.chromium.launch(channel=channel, args=[*ARGS, *flags])
    return None
