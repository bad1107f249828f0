"""Runs the project from a clone with nothing but Python and pip.

    python go.py             runs the bot; any arguments go to `sergeant-major`, as in `python go.py demo`
    python go.py test        runs the tests; any more arguments go to pytest

The first run installs what is needed into .venv, beside this file.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"test": "test", "demo": "demo"}


def install(extra: str | None) -> None:
    """Installs again only when the requirements have changed."""
    wanted = (ROOT / "requirements.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    receipt = VENV / f"installed-{extra or 'bot'}"
    if receipt.exists() and receipt.read_bytes() == wanted:
        return
    print("Installing into .venv. This takes a minute or two, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", "requirements.txt", "-e", f".[{extra}]" if extra else "."], cwd=ROOT):
        sys.exit("The installation failed; pip's reason is above.")
    receipt.write_bytes(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Sergeant Major needs Python 3.11 or newer.")
    first = arguments[0] if arguments else ""
    install(EXTRAS.get(first))
    command = [
        str(PYTHON),
        "-m",
        *(["pytest", "-n", "auto", *arguments[1:]] if first == "test" else ["bot", *arguments]),
    ]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)  # so that signals reach the bot itself


if __name__ == "__main__":
    main(sys.argv[1:])
