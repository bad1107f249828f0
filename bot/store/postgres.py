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
from bot.store.url import CERTIFICATE_PARAMETERS

MARKER_LOCK = 359  # an advisory lock that all this bot's transactions share, so that they can be told from others

# Set for each transaction, since a pooler may refuse them at start-up and need not keep a session's.
_SET_TIMEOUTS = text(
    "SELECT set_config('statement_timeout', :busy, true),"
    " set_config('idle_in_transaction_session_timeout', :idle, true),"
    f" pg_advisory_xact_lock_shared({MARKER_LOCK})"
)
_END_ABANDONED = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = current_user"
    " AND xact_start < now() - make_interval(secs => :timeout)"
    f" AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND classid = 0 AND objid = {MARKER_LOCK})"
)


class _Connection(asyncpg.Connection):  # type: ignore[misc]
    async def close(self, *, timeout: float | None = None) -> None:  # noqa: ASYNC109
        """Closes the connection without waiting for the server's answer, which may never come."""
        self.terminate()


class Postgres:
    def __init__(self, url: URL, timeout: float, **options: Any) -> None:
        """Creates an engine on which no statement or transaction may take more than `timeout` seconds."""
        self._timeout = timeout
        self._url = url
        self._next_sweep = 0.0
        # A lone statement needs no transaction, and so leaves none behind.
        self.engine: AsyncEngine = create_async_engine(
            "postgresql+asyncpg://", async_creator=self._connect, isolation_level="AUTOCOMMIT", **options
        )
        event.listen(self.engine.sync_engine, "checkout", self._ping)

    async def _connect(self) -> Any:
        """Opens a connection. Parameters go to asyncpg in a URL, from which it reads most of libpq's by itself."""
        url = self._url
        query = {name: values[0] for name, values in url.normalized_query.items()}
        connect_timeout = int(query.pop("connect_timeout", 0))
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
                timeout=connect_timeout if connect_timeout > 0 else None,
                command_timeout=self._timeout,
                connection_class=_Connection,
            )
        except FileNotFoundError as error:
            named = " or ".join(name for name in CERTIFICATE_PARAMETERS if query.get(name, "system") != "system")
            raise FileNotFoundError(f"there is no file at {named or 'that socket'}") from error
        except ssl.SSLCertVerificationError as error:
            raise ConnectionError(
                f"its certificate was not accepted: {error.verify_message.rstrip('.')}; "
                "sslrootcert names the file of authorities to trust"
            ) from None
        except (ValueError, IndexError, OverflowError) as error:  # a value that the driver cannot use
            raise ConnectionError(error) from None

    async def check_pooler(self) -> None:
        """Raises `SetupError` if the URL leads to a transaction pooler.

        Two sessions may use one name for a statement, unless a pooler hands them the same server by turns.
        """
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
        """Checks a pooled connection quickly. SQLAlchemy's own ping would spend a whole timeout on each dead one."""
        try:
            connection.run_async(lambda driver: driver.execute("SELECT 1", timeout=self._timeout / 5))
        except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError):
            raise InvalidatePoolError("it did not answer") from None

    async def begin(self, connection: AsyncConnection, isolation: str) -> None:
        """Begins a transaction that the server will end by itself if we fall silent."""
        await connection.execution_options(isolation_level=isolation)
        # The idle limit is half, so that whoever waits for its locks, such as a new process, still gets them in time.
        limits = {"busy": f"{self._timeout}s", "idle": f"{self._timeout / 2}s"}
        await connection.execute(_SET_TIMEOUTS, limits)
        # Neither limit ends a transaction that was cut off between the messages of one statement.
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + self._timeout / 10
            await connection.execute(_END_ABANDONED, {"timeout": self._timeout})
