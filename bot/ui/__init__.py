"""Everything a player sees, and how it reaches Discord."""
