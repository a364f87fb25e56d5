"""Chance Encounters at the table: its phrases, their handlers, and its replies."""
