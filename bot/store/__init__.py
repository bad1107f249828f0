"""Everything that is kept: SQLAlchemy Core on SQLite or PostgreSQL."""
