"""Card players that exist only to measure the computers against."""
