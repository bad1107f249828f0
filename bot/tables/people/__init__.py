"""What is remembered about a person from table to table: their name, their language and their experience."""
