"""The games, as pure functions: no I/O, clock, threads, replies or global randomness."""

__all__ = ["any_game", "chance_encounters", "dice", "players", "refusal", "storynite"]
