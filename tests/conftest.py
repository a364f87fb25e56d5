import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.sitting import sit

__all__ = ["sit"]

# A run keeps many phrasebooks, and searching them for cycles at the usual rate is slow.
gc.set_threshold(50_000, 20, 100)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_settings_of_the_user(monkeypatch):
    monkeypatch.setenv("COMPANION_CONFIG", os.devnull)
    # It is slow to load, so only the tests that name the real one get it.
    monkeypatch.setenv("COMPANION_TRANSCRIBER", os.devnull)
