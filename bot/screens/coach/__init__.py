"""What someone sees while learning: lessons, hints, reviews and second tries."""
