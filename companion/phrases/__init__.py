"""What can be said: phrase files, and the matching of words to commands."""
