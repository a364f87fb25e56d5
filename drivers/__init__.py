"""The hardware: one small protocol a device, with its real adapter and its mock."""
