"""StoryNite, by StoryTogether: the game master judges, and these rules keep the numbers."""

__all__ = [
    "adventure",
    "characters",
    "checks",
    "claims",
    "combat",
    "dilemmas",
    "guide",
    "harbors",
    "health",
    "initiative",
    "odds",
    "quick_start",
    "reasons",
    "rolls",
]
