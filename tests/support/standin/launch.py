"""Runs the bot's own command line against the stand-in: `python launch.py PORT [OPTION...] [ARGUMENT...]`.

It imports nothing from `tests`, so that any environment with the bot installed can run it.
The bot is unchanged but for these options:

--quick       shortens its pauses, lifts its pacing of requests, and never leaves out a picture.
--no-warm-up  builds the search and the sprites only as they are needed, which spares each start much CPU.
--one-deal    gives a tournament's games one deal each.
--forking     imports the bot, and then forks a new one for each line of standard input. It prints each one's pid.

The environment variable SHORTENED may hold a JSON object of constants to change, by their dotted names. They are
changed in order, before the rest of the bot is imported.
"""

import gc
import json
import os
import sys
from functools import partial
from importlib import import_module

import discord
from yarl import URL


def hurry() -> None:
    from bot import client
    from bot.delivery.api.backlog import Backlog

    Backlog.allows = lambda *_: True
    client.Timings = partial(client.Timings, 0, 0, 0, 0, 0)
    lifted = dict.fromkeys(("taps_in_ten_seconds", "dms_opened_a_minute", "follow_ups_a_minute"), 10_000)
    client.Throttles = partial(client.Throttles, 0.2, 0.5, requests_a_second=5000, standings_rest=0.5, **lifted)


def skip_warm_up() -> None:
    from bot.computer import players
    from bot.tables.computers import ComputerPool

    players.warm_up, warm_up = lambda: None, ComputerPool.warm_up
    ComputerPool.warm_up = lambda computers, *pictures: warm_up(computers)


def shorten_tournaments() -> None:
    from bot.tables import registry

    registry.TableLimits = partial(registry.TableLimits, tournament_deals=1)


def fork_on_request() -> None:
    """Returns in each child. The parent has no settings, event loop, thread or connection for a child to inherit."""
    from bot.pictures import drawing

    for module in ("bot.cli", "bot.serving", "bot.store.postgres", "aiosqlite", "sqlalchemy.dialects.sqlite.aiosqlite"):
        import_module(module)
    drawing.warm_up()
    gc.freeze()  # or each child's collector would copy every page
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


def main() -> None:
    address = f"127.0.0.1:{int(sys.argv.pop(1))}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{address}/")
    for dotted, value in json.loads(os.environ.get("SHORTENED", "{}")).items():
        module, name = dotted.rsplit(".", 1)
        assert hasattr(import_module(module), name)
        setattr(import_module(module), name, value)
    options = {"--quick": hurry, "--no-warm-up": skip_warm_up, "--one-deal": shorten_tournaments}
    for option, apply in (options | {"--forking": fork_on_request}).items():
        if option in sys.argv:
            sys.argv.remove(option)
            apply()

    from bot import cli

    cli.main()


if __name__ == "__main__":
    main()
