"""Dice. The rules never throw them: faces are always handed in."""

__all__ = ["Faces", "expressions", "limits", "odds", "rolls"]

Faces = tuple[int, ...]

FACES = range(1, 7)  # of the six-sided dice that the books' games use
