"""Talks to Discord: requests, answers to interactions, rate limits and errors. It knows nothing of tables."""
