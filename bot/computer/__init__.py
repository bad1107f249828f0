"""The computer players and the coach. They are given a `View`, and cannot reach the game."""
