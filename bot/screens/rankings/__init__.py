"""What people see of past results: leaderboards, stats, history and the daily deal's ranking."""
