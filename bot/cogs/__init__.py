"""Slash commands and taps. Each handler reads its arguments, calls one thing, and replies."""
