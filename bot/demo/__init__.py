"""The real bot on simcord's simulated Discord."""
