"""Compares what a release read from its database with what the bot reads from it now."""

import json

# What the bot no longer keeps, on purpose. Each is a name in `readings.py`, with the reason why nobody loses by it.
RETIRED: dict[str, str] = {}


def differences(then, now, retired=RETIRED):
    """Returns a line for each value that has changed or gone. Values that the release did not have are allowed."""
    return list(_compare(then, json.loads(json.dumps(now)), retired, ""))


def _compare(then, now, retired, path):
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            if name in now:
                yield from _compare(value, now[name], retired, f"{path}/{name}")
            elif name not in retired:
                yield f"{path}/{name}: {value} has gone"
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from _compare(*pair, retired, f"{path}/{index}")
    elif then != now:
        yield f"{path}: {then} is now {now}"
