"""Listening to the whole table, with no button held: which sound to decode, and when to decide."""

from dataclasses import dataclass

from companion.events import Hearing, NotUnderstood
from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.candidates import WORDS_OF_TALK, CandidateFinder
from companion.hearing.decoders import Decoders
from companion.hearing.decoding import Decoding
from companion.hearing.judge import Judge, Verdict
from companion.hearing.pauses import Pauses
from companion.hearing.replay import Replay
from companion.hearing.running_talk import USUAL_CALL
from companion.hearing.utterance import LEAD_IN, LONGEST_SECOND_LISTEN, OwnWords, Utterance
from companion.hearing.voice_activity import VoiceActivity
from companion.phrases.focus import Focus
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from drivers.recogniser import Guess

# Seconds.
LONGEST_UTTERANCE = 14.0  # talk with no pause is cut here, which bounds the decoder's memory
OVERLAP = 2.0  # and this much is decoded again, for a command that the cut went through
BETWEEN_CUTS = 1.5  # or a wake word that led to nothing would cut it again at once
LONGEST_SENTENCE = 7.0  # after the wake word; anything longer is a command and then talk
LONGEST_CALL = 5.4  # in running talk; until then, one that it is unsure of is heard again
LULL = 0.9  # of quiet, after which there is time for slow work

MOST_WORDS = 9  # words of running talk, from the wake word, after which any command is over

_NOTHING = Focus(Phrasebook((), {}))


@dataclass(frozen=True)
class _Waiting:
    """Guesses at an utterance that has paused, but may not be over."""

    guesses: list[Guess]
    start: float
    due: float
    own_words: OwnWords | None = None
    in_talk: bool = False


class HandsFree:
    def __init__(self, tape: AudioBuffer, decoders: Decoders, judge: Judge) -> None:
        self._buffer, self._decoders, self._judge = tape, decoders, judge
        self._focus = _NOTHING
        self._voices = VoiceActivity(tape)
        self._decoding: Decoding | None = None
        self._began_in_talk = False  # so a wake word near its start opens no sentence
        self._waiting: _Waiting | None = None
        self._settled = tape.now  # nothing before this may be a command, or be one again
        self._answers_from = self.last_command_ended = tape.now
        self._next_cut = tape.now
        self._is_ready = False  # to be addressed
        self._caller = 0.0  # the level of the last wake word that was said alone

    def attend(self, focus: Focus) -> None:
        """An utterance under way is heard again from its start, with the new vocabulary."""
        before, self._focus, self._is_ready = self._focus, focus, False
        if focus.answers != before.answers:
            self._answers_from = self._buffer.now  # what was begun before a question is no answer
        if self._decoding:
            self._decoding.abandon()
            self._begin(max(self._decoding.start, self._buffer.now - LONGEST_SECOND_LISTEN))
        else:
            self._decoders.prepare(focus)

    def restart(self, after: float = 0.0) -> None:
        """Forget any utterance under way, and take no command that begins within these seconds."""
        if self._decoding:
            self._decoding.abandon()
        self._decoding = self._waiting = None
        self._settled = self._buffer.now + after
        self._voices.forget()

    def step(self) -> list[Hearing]:
        """Follow the buffer's latest frame."""
        tape, speaking = self._buffer, self._voices.follow()
        if decoding := self._decoding:
            if self._voices.paused:
                self._decoding = None
                return self._at_pause(decoding.finish(tape.now))
            if self._voices.drowns(decoding.start):
                decoding.abandon()  # or the murmur would pass for the first words
                self._begin(tape.now - 2 * LEAD_IN)
            elif decoding.keep_up() and (
                decoding.seconds > LONGEST_UTTERANCE or self._was_called(decoding)
            ):
                return self._cut(decoding)
        elif speaking and self._waiting:
            self._begin(self._waiting.start - LEAD_IN, in_talk=self._waiting.in_talk)
        elif speaking and self._voices.is_clear:
            self._begin(self._voices.began - LEAD_IN)
        elif (waiting := self._waiting) and tape.has_reached(waiting.due):
            if waiting.own_words:
                return self._settle(waiting.own_words, waiting.guesses)
            return self._at_pause(waiting.guesses)
        elif (
            not waiting and not self._is_ready and tape.has_reached(self._voices.last_heard + LULL)
        ):
            self._is_ready = True
            self._decoders.prepare_to_be_addressed(self._focus)
        return []

    def _begin(self, start: float, *, in_talk: bool = False) -> None:
        start, self._began_in_talk = max(start, self._settled - LEAD_IN / 2), in_talk
        self._decoding = Decoding(self._decoders.use(self._focus), self._buffer, start)
        self._waiting, self._is_ready = None, False

    def _utterance(self, guesses: list[Guess], *, paused: bool = True) -> Utterance:
        finder = CandidateFinder(self._focus, self._buffer, self._settled, paused=paused)
        replay = Replay(self._decoders, self._buffer, self._focus)
        return Utterance(guesses, finder, replay, self._judge, self._caller)

    def _at_pause(self, guesses: list[Guess]) -> list[Hearing]:
        utterance, self._waiting = self._utterance(guesses), None
        if unfinished := utterance.unfinished():
            was_called = utterance.has_a_call_before(unfinished.start)
            if was_called and (heard := self._accept(utterance.phrase())):
                return heard
            self._waiting = _Waiting(
                guesses, unfinished.start, unfinished.due, in_talk=unfinished.in_talk
            )
            return []
        if own := utterance.own_words():
            self._waiting = _Waiting(guesses, own.start, self._voices.last_heard + own.pause, own)
            return []
        self._voices.forget()
        if heard := self._accept(utterance.phrase()):
            return heard
        if utterance.is_a_call:
            return [NotUnderstood()]
        self._decoders.prepare(self._focus)
        return []

    def _settle(self, own: OwnWords, guesses: list[Guess]) -> list[Hearing]:
        self._voices.forget()
        self._waiting = None
        if own.is_bare and self._is_too_early(own.start):
            return []
        if heard := self._accept(self._utterance(guesses).phrase_instead_of(own)):
            return heard
        self._settled = self.last_command_ended = self._voices.last_heard
        return [own.meaning]

    def _cut(self, decoding: Decoding) -> list[Hearing]:
        """Decide in the middle of talk, and carry on."""
        now = self._buffer.now
        guesses = decoding.finish(now)
        verdict, start = self._utterance(guesses, paused=False).phrase(), now - OVERLAP
        if verdict and not verdict.sure and verdict.reading.start > now - LONGEST_CALL:
            start, verdict = verdict.reading.start - 2 * LEAD_IN, None  # its end may be yet to come
        heard = self._accept(verdict)
        self._next_cut = now if heard else now + BETWEEN_CUTS
        lately = (word for word in guesses[0].words if word.start > now - USUAL_CALL)
        call = [word for word in lately if word.text == self._focus.wake_word[0]][:1]
        if call:
            start = min(start, call[0].start - 2 * LEAD_IN)  # with the word before it
        in_talk = bool(call) and not Pauses(self._buffer).before(call)
        self._begin(max(decoding.start, start), in_talk=in_talk)
        return heard

    def _was_called(self, decoding: Decoding) -> bool:
        """Whether the wake word and a command have gone by, and talk has run on."""
        if not self._buffer.has_reached(self._next_cut):
            return False
        words, focus = decoding.so_far(), self._focus
        calls = [words[n:] for n in range(len(words)) if focus.after_wake_word(words[n:])]
        opens = bool(calls) and len(words) - len(calls[0]) <= 1 and not self._began_in_talk
        if opens and decoding.seconds < LONGEST_SENTENCE:
            return False  # it may be one sentence, and its end may change everything
        return any(self._is_over(call) for call in calls)

    def _is_over(self, call: Words) -> bool:
        heads = (call[:length] for length in range(len(call) - WORDS_OF_TALK))
        going = self._focus.could_go_on(call[: len(call) - WORDS_OF_TALK])
        return not going and (len(call) > MOST_WORDS or any(map(self._focus.overheard, heads)))

    def _accept(self, verdict: Verdict | None) -> list[Hearing]:
        if not verdict:
            return []
        found = verdict.reading
        if found.is_answer and self._is_too_early(found.start):
            return []
        if not found.match:
            self._caller = self._buffer.peak(found.start, found.end)
        self._settled = self.last_command_ended = found.end
        return [found.hearing(verdict.sure)]

    def _is_too_early(self, start: float) -> bool:
        """For an answer, which cannot begin before its question."""
        return start < self._answers_from - LEAD_IN
