"""`go.py`, run in a tiny project that needs nothing from the network."""

import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and process groups")

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
from zipfile import ZipFile

def build_editable(folder, *_, **__):
    with ZipFile(f"{folder}/tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\n")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return "tiny-1-py3-none-any.whl"
"""
SLOW_TO_STOP = """
import sys, time
try:
    print("started", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(1)
    sys.exit(7)
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    shutil.copy(Path(__file__).parents[1] / "go.py", tmp_path)
    files = {"pyproject.toml": PYPROJECT, "backend.py": BACKEND, "requirements.txt": "", "bot.py": "print('ran')"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    return tmp_path


def go():
    return subprocess.run([sys.executable, "go.py"], capture_output=True, text=True)


def test_it_links_to_python_installs_once_and_recovers_when_that_python_has_gone(project):
    python = project / ".venv" / "bin" / "python"
    first, second = go(), go()
    assert (first.stdout, "Installing" in first.stderr) == ("ran\n", True)
    assert (second.stdout, second.stderr) == ("ran\n", "")
    assert python.is_symlink()

    python.unlink()
    python.symlink_to(project / "uninstalled")
    assert go().stdout == "ran\n"


def test_an_environment_left_without_pip_is_completed_and_not_emptied(project):
    venv.create(project / ".venv")
    (project / ".venv" / "mine").touch()
    assert go().stdout == "ran\n"
    assert (project / ".venv" / "mine").exists()


def test_an_environment_whose_python_aborts_is_made_again(project):
    python = project / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text("#!/bin/sh\nexit 134\n")
    python.chmod(0o755)
    assert go().stdout == "ran\n"


def test_an_environment_that_cannot_be_made_gets_a_sentence(project):
    (project / ".venv").write_text("a file in the way")
    result = go()
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert ".venv could not be made" in result.stderr


def test_where_there_is_no_exec_ctrl_c_leaves_the_bot_time_to_stop(project):
    """Takes Windows's branch on this system. A terminal sends Ctrl-C to every process in it, as this does."""
    (project / "bot.py").write_text(SLOW_TO_STOP)
    as_on_windows = "import go, sys; go.WINDOWS = True; go.run([sys.executable, '-m', 'bot'])"
    command = [sys.executable, "-c", as_on_windows]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as process:
        assert process.stdout.readline() == b"started\n"
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 7)
