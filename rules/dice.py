"""Six-sided dice. The rules never throw them: faces are always handed in."""

Faces = tuple[int, ...]

FACES = range(1, 7)
