"""The games, as pure functions: no I/O, clock, threads, wording or global randomness."""
