import pytest

from tests.support.bench import cable, card, chip

__all__ = ["cable", "card", "chip"]


@pytest.fixture
def opened():
    """Opens a device, and closes it after the test."""
    devices = []

    def open_(device):
        devices.append(device)
        device.open()
        return device

    yield open_
    for device in devices:
        device.close()
