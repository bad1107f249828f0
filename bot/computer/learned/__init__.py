"""The learned player, and the fast simulator that it plays in. `python -m training` makes its weights."""
