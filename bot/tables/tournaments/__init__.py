"""Tournaments: rounds of ordinary tables, which are seated, watched and scored from here."""
