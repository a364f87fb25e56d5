"""Takes the companion's own voice out of what the microphone hears, so it can be interrupted.

`playback` knows what was played, `delay` finds when it arrived, `room` learns how it sounds by
then, `suppressor` turns down what is left, `trust` judges the result, and `canceller` joins them.
"""

from companion.hearing.echo.canceller import Canceller, Frame

__all__ = ["Canceller", "Frame"]
