"""Finds the machine's own Chromium, Chrome or Edge, so that no browser has to be downloaded."""

import os
import shutil
from pathlib import Path

COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"]
WINDOWS_ROOTS = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]
WINDOWS_PROGRAMS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"]

TEAM_HOST = "research.team.test"
# The browser itself must not call out, and a page that tries to cannot resolve the name.
OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {TEAM_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_chromium():
    on_path = [Path(found) for name in COMMANDS if (found := shutil.which(name))]
    on_mac = [Path(f"/Applications/{name}.app/Contents/MacOS/{name}") for name in MAC_APPS]
    on_windows = [
        Path(os.environ[root], program)
        for program in WINDOWS_PROGRAMS
        for root in WINDOWS_ROOTS
        if root in os.environ
    ]
    return next((path for path in (*on_path, *on_mac, *on_windows) if path.is_file()), None)
