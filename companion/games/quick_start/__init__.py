"""StoryNite's Quick Start at the table."""
