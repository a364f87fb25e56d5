"""All that a game is written against."""
