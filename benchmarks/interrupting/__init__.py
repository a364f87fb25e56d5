"""Taking turns: can it be interrupted, does it obey itself, and does it cope when slow?"""
