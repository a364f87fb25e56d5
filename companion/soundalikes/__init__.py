"""Finds words that the recogniser has, which sound like a name that it lacks or may mishear."""
