"""Chance Encounters, by Rune Vendler: a story told in scenes, with one challenge in each."""

__all__ = [
    "challenges",
    "chart",
    "counters",
    "lore",
    "odds",
    "reasons",
    "scenes",
    "sets",
    "story",
    "story_dice",
    "traits",
]
