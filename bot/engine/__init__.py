"""The rules: pure and immutable, with no I/O, clock or randomness."""
