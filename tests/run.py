"""Installs the test dependencies, then runs pytest. Needs only Python 3.15 with pip.

python tests/run.py                 every test but the long sweeps and those for Firefox and WebKit
python tests/run.py --all-browsers  those too
python tests/run.py -k descent      anything else goes to pytest
"""

import ctypes.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV_DIRECTORY = ROOT / ".venv"
PYTHON = VENV_DIRECTORY / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEBIAN_PACKAGES = {
    "firefox-esr": "firefox-esr",  # it also brings most libraries that Firefox 115 needs
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}

sys.path.insert(0, str(ROOT / "tests"))
from support.programs import HEADLESS_SHELL, find_chromium, get_firefox_115_directory  # noqa: E402


def run_command(*command):
    subprocess.run([str(part) for part in command], cwd=ROOT, check=True)


def can_use_apt():
    return shutil.which("apt-get") and os.geteuid() == 0


def install_apt_packages(packages):
    if not can_use_apt():
        sys.exit(f"Install these, then run this again: {' '.join(packages)}")
    run_command("apt-get", "update", "-qq")
    run_command("apt-get", "install", "-y", "-qq", *packages)


def install_chromium():
    if can_use_apt() and not shutil.which(HEADLESS_SHELL):
        install_apt_packages([HEADLESS_SHELL, "chromium"])  # the benchmark uses the whole browser
    elif not find_chromium():
        run_command(PYTHON, "-m", "playwright", "install", "chromium")


def install_fonts():
    """Install a Bengali font on Linux. Windows and macOS include one."""
    has_font = shutil.which("fc-list") and subprocess.check_output(["fc-list", "Noto Sans Bengali"])
    if sys.platform != "linux" or has_font:
        return
    if can_use_apt():
        install_apt_packages(["fonts-noto-core"])
    else:
        print("The Bengali tests need the font Noto Sans Bengali (fonts-noto-core).")


def install_other_browsers():
    missing = [package for program, package in DEBIAN_PACKAGES.items() if not shutil.which(program)]
    if not ctypes.util.find_library("dbus-glib-1"):
        missing.append("libdbus-glib-1-2")  # for Firefox 115
    if missing:
        install_apt_packages(missing)
    firefox_directory = get_firefox_115_directory(VENV_DIRECTORY)
    if not (firefox_directory / "bin" / "geckodriver").exists():
        if not shutil.which("micromamba"):
            sys.exit("Install micromamba, so that this can fetch Firefox 115 and geckodriver.")
        prefix_options = ["-p", firefox_directory, "-c", "conda-forge"]
        run_command(
            "micromamba", "create", "-y", "-q", *prefix_options, "firefox=115", "geckodriver"
        )


def main():
    arguments = [argument for argument in sys.argv[1:] if argument != "--all-browsers"]
    if not PYTHON.exists():
        venv.create(VENV_DIRECTORY, with_pip=True)
    # A strict editable install links the directories under `regression_lab`, so mypy finds them.
    strict = ["--config-settings", "editable_mode=strict"]
    run_command(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test,lint]", *strict)
    install_chromium()
    install_fonts()
    if "--all-browsers" in sys.argv:
        install_other_browsers()
    else:
        print("Leaving out Firefox, WebKit and the long sweeps. Add --all-browsers to run them.")
        arguments += ["-m", "not other_browsers and not slow"]
    return subprocess.run([PYTHON, "-m", "pytest", "-n", "2", *arguments], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
