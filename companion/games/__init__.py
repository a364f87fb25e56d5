"""The games: a package each, with its phrases, handlers and replies."""
