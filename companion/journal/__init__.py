"""A game as the list of what happened in it."""
