"""Who plays. The rules know a player only by a key, which outlasts a change of name or chair."""

Player = str
