"""The running program: its loop, and the devices and models around it."""
