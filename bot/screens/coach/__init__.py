"""What someone sees while learning away from the table: lessons, reviews and second tries."""
