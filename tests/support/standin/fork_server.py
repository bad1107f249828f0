"""Starts bots in a fraction of a second, by forking a process that has imported the bot and drawn its sprites."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

CAN_FORK = sys.platform == "linux"  # Windows has no fork, and macOS's system libraries do not survive one


class ForkServer:
    """A running `launch.py --fork-server`, which answers each line of JSON with another."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process = process

    def fork(self, arguments: list[str], folder: Path, environment: dict[str, str], log: Path) -> "Fork":
        """Starts a process that behaves as if `launch.py` had been run with these arguments."""
        request = {"arguments": arguments, "folder": str(folder), "environment": environment, "log": str(log)}
        return Fork(self, self._ask(request))

    def exit_status(self, pid: int) -> int | None:
        """Returns a fork's exit status, or None while it runs. A status can be collected only once."""
        return self._ask({"poll": pid})

    def _ask(self, request: dict[str, object]) -> int | None:
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        answer = self._process.stdout.readline()
        if not answer:
            raise RuntimeError("The fork server has stopped. Its reason is on standard error.")
        return json.loads(answer)


@dataclass
class Fork:
    """One forked bot, with as much of `subprocess.Popen`'s interface as `Bot` uses."""

    server: ForkServer
    pid: int
    returncode: int | None = None

    def poll(self) -> int | None:
        if self.returncode is None:
            self.returncode = self.server.exit_status(self.pid)
        return self.returncode

    def terminate(self) -> None:
        self._send(signal.SIGTERM)

    def kill(self) -> None:
        self._send(signal.SIGKILL)

    def _send(self, number: int) -> None:
        if self.poll() is None:  # once its status is collected, the pid may be another process's
            os.kill(self.pid, number)
