"""Announces a change that has been committed."""

import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


def tell(listeners: Iterable[Callable[[T], None]], changed: T, kind: str, number: int) -> None:
    """Calls each listener with what has changed, and logs any that fails. `kind` and `number` are for that log."""
    for listener in listeners:
        try:
            listener(changed)
        except Exception:  # the change is saved, and must not look as if it had failed
            log.exception("A listener of %s %d failed", kind, number)
