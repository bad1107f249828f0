"""Tells a missing file from one that cannot be read."""

from pathlib import Path


def exists(path: Path) -> bool:
    """Whether anything is at the path. Raises `OSError` if that cannot be found out.

    From Python 3.14, `Path.exists` says no in that case, and a host would be told that their file is missing.
    """
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True
