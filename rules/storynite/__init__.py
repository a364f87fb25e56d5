"""StoryNite, by StoryTogether: the game master judges, and these rules keep the numbers."""

__all__ = [
    "adventure",
    "belongings",
    "campaign",
    "characters",
    "checks",
    "claims",
    "combat",
    "dilemmas",
    "effects",
    "guide",
    "harbors",
    "health",
    "initiative",
    "odds",
    "plot",
    "quick_start",
    "reasons",
    "rolls",
]
