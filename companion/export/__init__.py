"""What outlasts an evening: the list of games, the story written out, and the printed card."""
