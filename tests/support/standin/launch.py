"""Runs the bot's own command line against the stand-in: `python launch.py PORT [OPTION...] [ARGUMENT...]`.

It imports nothing from `tests`, so that any environment with the bot installed can run it.
The bot is unchanged but for these options:

--quick       shortens its pauses, lifts its pacing of requests, and never leaves out a picture.
--no-warm-up  builds the search and the sprites only as they are needed, which spares each start much CPU.
--no-splitting  leaves deals in the queue for luck and skill. `--no-warm-up` does too, or it would build the search.
--one-deal    gives a tournament's games one deal each.
--forking     imports the bot, and then forks a new one for each line of standard input. It prints each one's pid.

`python launch.py --fork-server` runs no bot itself, but forks any that `fork_server.ForkServer` asks for.

The environment variable SHORTENED may hold a JSON object of constants to change, by their dotted names. They are
changed in order, before the rest of the bot is imported.
"""

import gc
import json
import os
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

import discord
from yarl import URL


def hurry() -> None:
    from bot import client
    from bot.delivery.api.backlog import Backlog

    Backlog.allows = lambda *_: True
    client.Timings = partial(client.Timings, 0, 0, 0, 0, 0)
    lifted = dict.fromkeys(("taps_in_ten_seconds", "dms_opened_a_minute", "follow_ups_a_minute"), 10_000)
    client.Throttles = partial(client.Throttles, 0.2, 0.5, requests_a_second=5000, standings_rest=0.5, **lifted)


def skip_splitting() -> None:
    from bot import client

    client.Timings = partial(client.Timings, splits_deals=False)


def skip_warm_up() -> None:
    from bot.computer import players
    from bot.tables.computers import ComputerPool

    players.warm_up, warm_up = lambda: None, ComputerPool.warm_up
    ComputerPool.warm_up = lambda computers, *pictures: warm_up(computers)
    skip_splitting()


def shorten_tournaments() -> None:
    from bot.tables import registry

    registry.TableLimits = partial(registry.TableLimits, tournament_deals=1)


def prepare_to_fork() -> None:
    """Imports the bot and draws its sprites. This leaves no settings, event loop, thread or connection to inherit."""
    from bot.pictures import drawing

    loaded_late = ("aiosqlite", "alembic.command", "sqlalchemy.dialects.sqlite.aiosqlite")
    for module in ("bot.cli", "bot.serving", "bot.store.postgres", *loaded_late):
        import_module(module)
    drawing.warm_up()
    gc.freeze()  # or each child's collector would copy every page


def fork_on_request() -> None:
    """Forks the same bot again for each line of standard input, and returns in each child."""
    prepare_to_fork()
    asked = sys.stdin.readline()
    while asked:
        # The log goes through a pipe, so that a limit on the size of the child's files loses none of it.
        log, output = os.pipe()
        if not (child := os.fork()):
            for stream in (1, 2):
                os.dup2(output, stream)
            sys.stdout = sys.stderr = os.fdopen(output, "w", buffering=1)
            return
        os.close(output)
        sys.stdout.write(f"{child}\n")
        while written := os.read(log, 1 << 16):
            os.write(2, written)
        os.close(log)
        asked = sys.stdin.readline()
        os.waitpid(child, 0)  # only now, so that its pid was never free while anyone might signal it
    sys.exit()


def serve_forks() -> None:
    """Answers a `ForkServer`'s requests until standard input ends. Returns in each child, set up as it was asked."""
    prepare_to_fork()
    while line := sys.stdin.readline():
        request = json.loads(line)
        if "poll" in request:
            has_ended, status = os.waitpid(request["poll"], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if has_ended else None
        else:
            answer = os.fork()
            if answer == 0:
                set_up_fork(**request)
                return
        sys.stdout.write(json.dumps(answer) + "\n")
    sys.exit()


def set_up_fork(arguments: list[str], folder: str, environment: dict[str, str], log: str) -> None:
    """Gives a forked process what a launched one would have been started with."""
    sys.argv[1:] = arguments
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with Path(os.devnull).open("rb") as nothing, Path(log).open("ab") as output:
        os.dup2(nothing.fileno(), 0)
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    # The streams that were opened on the server's pipes would not follow the end of a file.
    sys.stdout = sys.stderr = os.fdopen(1, "w", buffering=1, closefd=False)
    if shortened := json.loads(environment["SHORTENED"]):
        forget_imports(list(shortened))


def forget_imports(constants: list[str]) -> None:
    """Has the bot's modules imported afresh, since some copy a constant as they load. The libraries stay loaded.

    So do the sprites and the layers below them, unless one of the constants is there.
    """
    kept = ("bot.pictures", "bot.model", "bot.engine", "bot.settings", "bot.errors")
    if any(constant.startswith(kept) for constant in constants):
        kept = ()
    for module in [name for name in sys.modules if name.startswith("bot.") and not name.startswith(kept)]:
        del sys.modules[module]
        vars(sys.modules["bot"]).pop(module.removeprefix("bot."), None)


def main() -> None:
    if sys.argv[1] == "--fork-server":
        serve_forks()
    address = f"127.0.0.1:{int(sys.argv.pop(1))}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{address}/")
    for dotted, value in json.loads(os.environ.get("SHORTENED", "{}")).items():
        module, name = dotted.rsplit(".", 1)
        assert hasattr(import_module(module), name)
        setattr(import_module(module), name, value)
    options = {
        "--quick": hurry,
        "--no-warm-up": skip_warm_up,
        "--no-splitting": skip_splitting,
        "--one-deal": shorten_tournaments,
        "--forking": fork_on_request,
    }
    for option, apply in options.items():
        if option in sys.argv:
            sys.argv.remove(option)
            apply()

    from bot import cli

    cli.main()


if __name__ == "__main__":
    main()
