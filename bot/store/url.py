"""Reads DATABASE_URL, as hosts hand it out and as people type it. No message here quotes a password."""

import re
from pathlib import Path
from urllib.parse import unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import SetupError
from bot.store.paths import exists
from bot.store.security import SECURITY_PARAMETERS, tls_parameters

CERTIFICATE_PARAMETERS = ("sslcert", "sslcrl", "sslkey", "sslrootcert")
_USED = {
    *("application_name", "connect_timeout", "dbname", "gsslib", "host", "krbsrvname", "options", "passfile"),
    *("password", "port", "service", "sslnegotiation", "target_session_attrs", "user"),
}
_STANDS_IN_FOR = {"hostaddr": "host", "fallback_application_name": "application_name"}
_IGNORED = {
    # libpq's, which asyncpg lacks. None of them makes a connection safer.
    *("client_encoding", "gssdelegation", "keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
    *("load_balance_hosts", "max_protocol_version", "sslcompression", "tcp_user_timeout"),
    # meant for other clients
    *("connection_limit", "pgbouncer", "pool_timeout", "prepared_statement_cache_size", "schema"),
    *("statement_cache_size", "supa", "uselibpqcompat"),
}
_KNOWN = {*_USED, *_STANDS_IN_FOR, *_IGNORED, *SECURITY_PARAMETERS, "ssl"}


def database_url(text: str) -> URL:
    """Returns the URL to give SQLAlchemy. Raises `SetupError`, with the cure, for one that the bot cannot use."""
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = URL.create("unreadable")
    match url.get_backend_name():
        case "sqlite" if url.host or url.database not in (None, "", ":memory:"):
            return URL.create("sqlite+aiosqlite", database=str(_sqlite_file(url)))
        case "postgres" | "postgresql":
            if _has_second_at_sign(text):
                raise SetupError("DATABASE_URL has more than one @: in a password, write it as %40.")
            url = url.set(drivername="postgresql+asyncpg", query=_postgres_parameters(url))
            _check_server(url)
            return url
    raise SetupError(
        "DATABASE_URL must look like sqlite:///data/sergeant-major.db or postgres://user:password@host/db."
    )


def _has_second_at_sign(text: str) -> bool:
    """Whether the password has an unescaped @. The rest of it would be taken for the host, which messages name."""
    known_parameter = rf"\?(?:{'|'.join(_KNOWN)})="
    before_parameters = re.split(known_parameter, text)[0]
    return re.match(r"[^/]*//[^:/]*:[^@]*@.*@", before_parameters) is not None


def _sqlite_file(url: URL) -> Path:
    if url.password or "cipher" in url.drivername or url.query.keys() & {"cipher", "key", "password"}:
        raise SetupError("The bot cannot encrypt a SQLite file: give DATABASE_URL a plain path, on an encrypted disk.")
    if url.host or not url.database:
        raise SetupError("DATABASE_URL needs three slashes before a SQLite path, as in sqlite:///data/bot.db.")
    if "uri" in url.query:
        raise SetupError("DATABASE_URL takes a plain path for SQLite, as in sqlite:///data/bot.db.")
    as_written = Path(url.database)
    try:
        path = as_written.expanduser() if url.database.startswith("~") else as_written
        exists(path)  # only to raise now for a path that cannot be read, so that nothing later need check
        stranded = as_written.resolve().exists() and as_written.resolve() != path.resolve()
    except (OSError, RuntimeError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
        raise SetupError(f"The database in DATABASE_URL cannot be opened ({cause}): choose another path.") from None
    if stranded:  # 1.0.0 took ~ for a folder's name. Starting afresh at home would look like losing every game.
        raise SetupError(
            f"An earlier release kept its games in {as_written.absolute()}, but ~ in DATABASE_URL now means the home "
            f"folder: stop that release, and move the file, with any -wal and -shm files beside it, to {path}."
        )
    return path


def _postgres_parameters(url: URL) -> dict[str, str]:
    """Returns the URL's parameters as asyncpg needs them, without the harmless ones that it lacks."""
    given = {name: values[-1] for name, values in url.normalized_query.items()}
    if unknown := given.keys() - _KNOWN:
        raise SetupError(f"DATABASE_URL has the parameter {min(unknown)}, which is not libpq's: correct or remove it.")
    if not re.fullmatch(r"-?[0-9]{1,9}", given.get("connect_timeout", "0")):
        raise SetupError("connect_timeout in DATABASE_URL must be a whole number of seconds.")
    if url.host:
        given.pop("hostaddr", None)  # a certificate, and Neon's routing, go by the name
    used = {_STANDS_IN_FOR[name]: value for name, value in given.items() if name in _STANDS_IN_FOR}
    used |= {name: value for name, value in given.items() if name in _USED}
    return used | tls_parameters(given, host=used.get("host") or unquote(url.host or ""))


def _check_server(url: URL) -> None:
    """Refuses a bad port, and two mistakes that are easily made in copying a URL from Supabase."""
    ports = str(url.query.get("port", 5432 if url.port is None else url.port)).split(",")
    if not all(re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 65536 for port in ports):
        raise SetupError("The port in DATABASE_URL must be a number from 1 to 65535; PostgreSQL's usual one is 5432.")
    if url.password == "[YOUR-PASSWORD]":
        raise SetupError("DATABASE_URL still says [YOUR-PASSWORD]: put the database's own password there.")
    if url.port == 6543 and (url.host or "").lower().endswith((".supabase.com", ".supabase.co")):
        raise SetupError(
            "DATABASE_URL is Supabase's transaction pooler, which loses prepared statements: change port 6543 to 5432."
        )
