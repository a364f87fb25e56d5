from tests.support.bench import cable, card, chip

__all__ = ["cable", "card", "chip"]
