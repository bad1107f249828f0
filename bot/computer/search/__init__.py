"""Tries moves in sampled worlds: layouts of the hidden cards that fit all a seat has seen."""
