"""What people see of a tournament: its sign-ups, its standings and its podium."""
