"""Saved games: an append-only journal of opaque text that outlasts power cuts and bad disks."""

from companion.store.records import BOX, Entry, SavedGame
from companion.store.store import Snapshot, Store

__all__ = ["BOX", "Entry", "SavedGame", "Snapshot", "Store"]
