"""Live games: seats, turns, clocks and computers. Nothing here knows Discord."""
