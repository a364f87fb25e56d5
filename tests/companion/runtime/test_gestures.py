from companion.runtime.gestures import STUCK, Began, Gestures, Held, LetGo, Stuck, Tapped


def gestures(*presses, until=150):
    """Each press is a button, when it went down and when it came up."""
    edges = [(at, n, down) for n, *times in presses for at, down in zip(times, (1, 0), strict=True)]
    ticks = [(step / 50, None, None) for step in range(until * 50)]
    watcher, found = Gestures(stillness=0.6, hold=0.5), []
    for at, button, down in sorted(edges + ticks, key=lambda event: event[0]):
        found += watcher.tick(at) if button is None else watcher.edge(button, bool(down), at)
    return found


def test_stillness_ends_a_run_of_taps():
    found = gestures((1, 0, 0.1), (1, 0.6, 0.7), (1, 1.4, 1.5))
    assert found == [Began(1), Tapped(1, 2), Began(1), Tapped(1, 1)]


def test_eight_players_tapping_at_once_are_counted_apart():
    presses = [(n, t * 0.2 + n / 99, t * 0.2 + n / 99 + 0.1) for n in range(1, 9) for t in range(n)]
    runs = [found for found in gestures(*presses) if isinstance(found, Tapped)]
    assert runs == [Tapped(n, n) for n in range(1, 9)]


def test_a_hold_is_not_also_a_tap():
    assert gestures((2, 1, 3)) == [Began(2), Held(2, 1), LetGo(2)]


def test_bounce_adds_no_tap_and_breaks_no_hold():
    assert gestures((1, 0, 0.004), (1, 0.008, 0.1), (1, 0.11, 0.112)) == [Began(1), Tapped(1, 1)]
    assert gestures((1, 0, 1), (1, 1.01, 2)) == [Began(1), Held(1, 0), LetGo(1)]


def test_a_stuck_button_is_reported_once_and_works_when_it_is_free():
    found = gestures((1, 0, 2 * STUCK), (1, 2 * STUCK + 5, 2 * STUCK + 5.1))
    assert found == [Began(1), Held(1, 0), LetGo(1, True), Stuck(1), Began(1), Tapped(1, 1)]


def test_a_chattering_button_is_reported_once_and_counts_for_nothing():
    assert gestures(*((1, n / 10, n / 10 + 0.05) for n in range(400))) == [Began(1), Stuck(1)]
