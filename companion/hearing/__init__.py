"""From sound to the commands in it that were meant for the companion."""
