"""A database of one's own on a PostgreSQL server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import uuid4

from sqlalchemy import make_url, text

from bot.store.database import Database


@asynccontextmanager
async def scratch_database(server_url: str, template_url: str | None = None) -> AsyncIterator[str]:
    """Creates a database, gives its URL, and drops it afterwards. It is empty, or a copy of the template."""
    server, name = Database(server_url), f"test_{uuid4().hex}"
    template = f" TEMPLATE {make_url(template_url).database}" if template_url else ""
    try:
        async with server.engine.connect() as connection:
            await connection.execute(text(f"CREATE DATABASE {name}{template}"))
            try:
                yield server.url.set(drivername="postgres", database=name).render_as_string(hide_password=False)
            finally:
                await connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    finally:
        await server.close()
