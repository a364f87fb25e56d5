"""What most games have in common: counters, clocks, random tables and rolls that have names."""

__all__ = ["ledger", "outcomes"]
