"""PostgreSQL connections that neither hang nor keep their locks when the network goes silent."""

import ssl
import time
from contextlib import ExitStack
from typing import Any
from urllib.parse import unquote, urlencode
from uuid import uuid4

import asyncpg
from sqlalchemy import URL, event, text
from sqlalchemy.exc import InvalidatePoolError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import SetupError
from bot.store.security import system_tls
from bot.store.url import CERTIFICATES

MARK = 359  # an advisory lock that all this bot's transactions share, to be known by

# Set for each transaction, since a pooler may refuse them at start-up and need not keep a session's.
_LIMIT = text(
    "SELECT set_config('statement_timeout', :busy, true),"
    " set_config('idle_in_transaction_session_timeout', :idle, true),"
    f" pg_advisory_xact_lock_shared({MARK})"
)
_END_ABANDONED = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = current_user"
    " AND xact_start < now() - make_interval(secs => :patience)"
    f" AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND classid = 0 AND objid = {MARK})"
)


class _Connection(asyncpg.Connection):  # type: ignore[misc]
    async def close(self, *, timeout: float | None = None) -> None:  # noqa: ASYNC109
        """Says goodbye, without waiting for an answer that may never come."""
        self.terminate()


class Postgres:
    def __init__(self, url: URL, patience: float, **options: Any) -> None:
        """No transaction is wanted for longer than `patience` seconds."""
        self._patience = patience
        self._url = url
        self._next_sweep = 0.0
        # A lone statement needs no transaction, and so leaves none behind.
        self.engine: AsyncEngine = create_async_engine(
            "postgresql+asyncpg://", async_creator=self._connect, isolation_level="AUTOCOMMIT", **options
        )
        event.listen(self.engine.sync_engine, "checkout", self._ping)

    async def _connect(self) -> Any:
        """asyncpg reads most of libpq's parameters itself, if it is given them in a URL."""
        url, query = self._url, {name: values[0] for name, values in self._url.normalized_query.items()}
        timeout = int(query.pop("connect_timeout", 0))
        parts = {
            "host": url.host and unquote(url.host),
            "port": url.port,
            "user": url.username,
            "password": url.password,
        }
        try:
            return await asyncpg.connect(
                f"postgresql://?{urlencode(query)}",
                **{name: value for name, value in parts.items() if name not in query},  # a parameter overrides its part
                database=query.get("dbname") or url.database or None,
                ssl=system_tls(query) if query.get("sslrootcert") == "system" else None,
                timeout=timeout if timeout > 0 else None,
                command_timeout=self._patience,
                connection_class=_Connection,
            )
        except FileNotFoundError as error:
            named = " or ".join(name for name in CERTIFICATES if query.get(name, "system") != "system")
            raise FileNotFoundError(f"there is no file at {named or 'that socket'}") from error
        except ssl.SSLCertVerificationError as error:
            raise ConnectionError(
                f"its certificate was not accepted: {error.verify_message.rstrip('.')}; "
                "sslrootcert names the file of authorities to trust"
            ) from None
        except (ValueError, IndexError, OverflowError) as error:  # a value that the driver cannot use
            raise ConnectionError(error) from None

    async def check_pooler(self) -> None:
        """Two sessions may use one name for a statement, unless a pooler hands them the same server by turns."""
        name = uuid4().hex
        with ExitStack() as sessions:
            try:
                for _ in range(2):
                    session = await self._connect()
                    sessions.callback(session.terminate)
                    await (await session.prepare("SELECT 1", name=name)).fetch()
            except (asyncpg.DuplicatePreparedStatementError, asyncpg.InvalidSQLStatementNameError):
                raise SetupError(
                    "DATABASE_URL leads to a transaction pooler, which loses prepared statements: "
                    "use the database's direct URL, or a pooler in session mode."
                ) from None

    def _ping(self, connection: Any, *_: object) -> None:
        """SQLAlchemy's own ping would spend a request's whole patience on each dead connection."""
        try:
            connection.run_async(lambda driver: driver.execute("SELECT 1", timeout=self._patience / 5))
        except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError):
            raise InvalidatePoolError("it did not answer") from None

    async def begin(self, connection: AsyncConnection, isolation: str) -> None:
        """Begins a transaction that the server will end by itself if we fall silent."""
        await connection.execution_options(isolation_level=isolation)
        # Half, so that whoever waits for its locks, such as a new process, still gets them in time.
        limits = {"busy": f"{self._patience}s", "idle": f"{self._patience / 2}s"}
        await connection.execute(_LIMIT, limits)
        # Neither limit ends a transaction that was cut off between the messages of one statement.
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + self._patience / 10
            await connection.execute(_END_ABANDONED, {"patience": self._patience})
