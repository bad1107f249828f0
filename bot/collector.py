"""Tunes Python's garbage collector, whose look through every table would stall them all."""

import gc


def make_full_collections_rare() -> None:
    """Call it before any table is loaded. Tables hold no reference cycles, so they are freed without a collection."""
    gc.freeze()  # the libraries' own objects
    gc.set_threshold(4000, 2, 1000)  # so that young objects are looked through in short pauses
