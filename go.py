"""Runs the project from a clone with nothing but Python and pip.

    python go.py             runs the bot; any arguments go to `sergeant-major`, as in `python go.py demo`
    python go.py test        runs the tests; any more arguments go to pytest

The first run installs what is needed into .venv, beside this file.
"""

from __future__ import annotations  # so that an old Python gets as far as being told that it is too old

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
EXTRAS = {"test": "test", "demo": "demo"}


def succeeds(*arguments: str) -> bool:
    """Whether the environment's Python runs with these arguments and exits with 0."""
    try:
        return subprocess.run([PYTHON, *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def prepare_environment() -> None:
    """Makes .venv with pip in it, or repairs what a failed attempt or a removed Python has left."""
    if not succeeds("-c", ""):
        try:
            # Linked, as by `python -m venv`: some builds of Python cannot find their libraries once copied.
            venv.create(VENV, clear=True, symlinks=not WINDOWS)
        except (OSError, ValueError) as error:
            sys.exit(f"{VENV} could not be made: {error}")
    if not succeeds("-m", "pip", "--version") and not succeeds("-m", "ensurepip", "--default-pip"):
        sys.exit(f"pip could not be put into {VENV}. On Debian or Ubuntu, install python3-venv and try again.")


def install(extra: str | None) -> None:
    """Installs the requirements into .venv, unless the same ones are there already."""
    wanted = (ROOT / "requirements.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    wanted += sys.implementation.cache_tag.encode()  # a linked Python that is upgraded no longer sees the packages
    receipt = VENV / f"installed-{extra or 'bot'}"
    if PYTHON.exists() and receipt.exists() and receipt.read_bytes() == wanted:
        return
    print("Installing into .venv. This takes a minute or two, once.", file=sys.stderr)
    prepare_environment()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", "requirements.txt", "-e", f".[{extra}]" if extra else "."], cwd=ROOT):
        sys.exit("The installation failed; pip's reason is above. docs/setup.md lists the supported platforms.")
    receipt.write_bytes(wanted)


def run(command: list[str]) -> None:
    """Runs the command in place of this process, so that signals reach it and its exit status is ours."""
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches both, and if this one were interrupted it would kill the other.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Sergeant Major needs Python 3.11 or newer.")
    first = arguments[0] if arguments else ""
    install(EXTRAS.get(first))
    module = ["pytest", "-n", "auto", *arguments[1:]] if first == "test" else ["bot", *arguments]
    run([str(PYTHON), "-m", *module])


if __name__ == "__main__":
    main(sys.argv[1:])
