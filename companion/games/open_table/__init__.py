"""The open table: a game with only what every game has, to which a game file adds rules."""
