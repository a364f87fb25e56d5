"""StoryNite, by StoryTogether: the game master judges, and these rules keep the numbers."""
