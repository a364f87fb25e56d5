"""The faces of a throw, heard again. Short numbers sound alike, and nothing else tells them apart.

A decoder that knows only one to six hears them twice, the second time slowed. Its mistakes then
seldom agree.
"""

from dataclasses import replace

from companion.hearing.judge import Judge, Read, Verdict
from companion.hearing.pauses import Pauses, Timed
from companion.hearing.replay import Replay
from companion.hearing.voice_activity import voiced_span

BEFORE, AFTER = 0.39, 0.9  # seconds heard either side, for a soft first or last face
CAUTION = 0.5  # off its lead, as a wrong face may go unnoticed, and asking costs only a "yes"


def recounted(replay: Replay, judge: Judge, read: Read, verdict: Verdict, words: Timed) -> Verdict:
    """The same verdict, unless it is a list of faces."""
    found = verdict.reading
    if not (found.is_a_list and words) or replay.focus.dice_wanted < 2:
        return verdict
    near = Pauses(replay.buffer).near(words) or words
    start, end = min(found.start, near[0].start), max(found.end, near[-1].end)
    start, _ = voiced_span(replay.buffer, start - 2 * BEFORE, end) or (start, end)
    again = judge.weigh(read, *replay.as_faces(start - BEFORE, end + AFTER))
    if not (again and again.reading.is_a_list):
        return verdict
    return replace(verdict, reading=again.reading, lead=again.lead - CAUTION)
