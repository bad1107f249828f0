"""Decides which messages a table or a tournament should have, and keeps each of them up to date."""
