"""A USB stick: table files come in on it, and every game's story goes out."""
