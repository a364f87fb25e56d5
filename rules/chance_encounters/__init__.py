"""Chance Encounters, by Rune Vendler: a story told in scenes, with one challenge in each."""
