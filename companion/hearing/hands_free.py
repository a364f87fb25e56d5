"""Listening to the whole table, with no button held: which sound to decode, and when to decide."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from companion.command import UNSAID, is_open
from companion.events import Heard, Hearing, NotUnderstood
from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.candidates import WORDS_OF_TALK, Candidate, CandidateFinder
from companion.hearing.decoders import Decoders
from companion.hearing.decoding import Decoding, decode_again
from companion.hearing.judge import Judge, Verdict
from companion.hearing.own_words import listen_to, meaning_of, takes_own_words
from companion.hearing.pauses import SECOND_THOUGHTS, Timed
from companion.hearing.voice_activity import VoiceActivity, is_near
from companion.phrases.focus import Focus
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from drivers.recogniser import Guess, Word

# Seconds.
LEAD_IN = 0.36  # decoded before a voice is noticed, for a soft first sound
LONGEST_UTTERANCE = 12.0  # talk with no pause is cut here, which bounds the decoder's memory
OVERLAP = 3.0  # and this much is decoded again, for a command that the cut went through
BETWEEN_CUTS = 1.5  # or a wake word that led to nothing would cut it again at once
AFTER_A_CALL = 1.8  # of the talk that follows a command, for the second listen
LONGEST_SENTENCE = 7.0  # after the wake word; anything longer is a command and then talk
AFTER_A_FRAGMENT = 0.9  # of quiet before it asks about one, as they may be looking for a word
LONGEST_SECOND_LISTEN = 5.0  # a longer one would keep the table waiting

PLAUSIBLE = 3.0  # guesses this close to the best may make it wait, or keep it from complaining

_NOTHING = Focus(Phrasebook((), {}))


@dataclass(frozen=True)
class _Waiting:
    """Guesses at an utterance that has paused, but may not be over."""

    guesses: list[Guess]
    start: float
    due: float
    meaning: Heard | NotUnderstood | None = None  # of a sentence in their own words


class HandsFree:
    def __init__(self, tape: AudioBuffer, decoders: Decoders, judge: Judge) -> None:
        self._buffer, self._decoders, self._judge = tape, decoders, judge
        self._focus = _NOTHING
        self._voices = VoiceActivity(tape)
        self._decoding: Decoding | None = None
        self._waiting: _Waiting | None = None
        self._settled = tape.now  # nothing before this may be a command, or be one again
        self._answers_from = self.last_command_ended = tape.now
        self._next_cut = tape.now

    def attend(self, focus: Focus) -> None:
        """An utterance under way is heard again from its start, with the new vocabulary."""
        before, self._focus = self._focus, focus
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
            if decoding.keep_up() and (
                decoding.seconds > LONGEST_UTTERANCE or self._was_called(decoding)
            ):
                return self._cut(decoding)
        elif speaking:
            self._begin((self._waiting.start if self._waiting else tape.now) - LEAD_IN)
        elif self._waiting and tape.has_reached(self._waiting.due):
            waiting, self._waiting = self._waiting, None
            return (
                self._settle(waiting.meaning)
                if waiting.meaning
                else self._at_pause(waiting.guesses)
            )
        return []

    def _begin(self, start: float) -> None:
        start = max(start, self._settled - LEAD_IN / 2)
        self._decoding, self._waiting = (
            Decoding(self._decoders.use(self._focus), self._buffer, start),
            None,
        )

    def _at_pause(self, guesses: list[Guess]) -> list[Hearing]:
        finder, self._waiting = CandidateFinder(self._focus, self._buffer, self._settled), None
        plausible = [g.words for g in guesses if g.score >= guesses[0].score - PLAUSIBLE]
        command = next((g.words for g in guesses if finder.overheard(g.words)), ())
        if unfinished := list(filter(None, map(finder.unfinished, [command, *plausible]))):
            start = min(found.start for found in unfinished)
            self._waiting = _Waiting(guesses, start, unfinished[0].due)
            return []
        if waiting := self._in_own_words(finder, guesses):
            self._waiting = waiting
            return []
        self._voices.forget()
        if heard := self._decide(finder, guesses):
            return heard
        if all(map(finder.calls, plausible)):
            return [NotUnderstood()]
        self._prepare()
        return []

    def _in_own_words(self, finder: CandidateFinder, guesses: list[Guess]) -> _Waiting | None:
        """What an addressed sentence means, unless it is plainly an exact phrase."""
        focus, buffer = self._focus, self._buffer
        if not (takes_own_words(focus) and (said := self._addressed(finder, guesses))):
            return None
        exact = self._judge.weigh(finder.overheard, guesses)
        if exact and not exact.reading.match and exact.accepted:
            return None  # the wake word alone
        if exact and exact.is_best_guess and exact.reading.apart and not exact.doubtful:
            return None
        start = said[0].start
        again = listen_to(self._decoders, buffer, focus, start - LEAD_IN, buffer.now)
        meaning = meaning_of(self._decoders, buffer, focus, again)
        is_plain = (
            isinstance(meaning, Heard) and meaning.sure and not is_open(meaning.command, (UNSAID,))
        )
        if exact and exact.accepted and not is_plain and _outranks(exact, meaning):
            return None
        pause = SECOND_THOUGHTS if is_plain else AFTER_A_FRAGMENT
        return _Waiting(guesses, start, self._voices.last_heard + pause, meaning)

    def _addressed(self, finder: CandidateFinder, guesses: list[Guess]) -> Timed:
        """The words from where it was spoken to, if it surely was."""
        plausible = [g.words for g in guesses if g.score >= guesses[0].score - PLAUSIBLE]
        if all(calls := list(map(finder.call_in, plausible))):
            return calls[0]
        words = [word for word in guesses[0].words if word.end > self._settled]
        near = [w for w in words if is_near(self._buffer, w.start, w.end)]
        return words if self._focus.woken and near else ()

    def _settle(self, meaning: Heard | NotUnderstood) -> list[Hearing]:
        self._voices.forget()
        self._settled = self.last_command_ended = self._voices.last_heard
        return [meaning]

    def _prepare(self) -> None:
        self._decoders.prepare(self._focus)
        self._decoders.prepare_to_be_addressed(self._focus)

    def _cut(self, decoding: Decoding) -> list[Hearing]:
        """Decide in the middle of talk, and carry on."""
        now = self._buffer.now
        finder = CandidateFinder(self._focus, self._buffer, self._settled, paused=False)
        guesses = decoding.finish(now)
        heard = self._decide(finder, guesses)
        self._next_cut = now if heard else now + BETWEEN_CUTS
        start = now - OVERLAP
        for word in guesses[0].words:
            if word.text == self._focus.wake_word[0] and word.start > now - LONGEST_SECOND_LISTEN:
                start = min(start, word.start - 2 * LEAD_IN)  # with the word before it
        self._begin(max(decoding.start, start))
        return heard

    def _was_called(self, decoding: Decoding) -> bool:
        """Whether the wake word and a command have gone by, and talk has run on."""
        if not self._buffer.has_reached(self._next_cut):
            return False
        words, focus = decoding.so_far(), self._focus
        calls = [words[n:] for n in range(len(words)) if focus.after_wake_word(words[n:])]
        opens = bool(calls) and len(words) - len(calls[0]) <= 1
        if opens and takes_own_words(focus) and decoding.seconds < LONGEST_SENTENCE:
            return False  # it may be one sentence, and its end may change everything
        return any(self._is_over(call) for call in calls)

    def _is_over(self, call: Words) -> bool:
        heads = (call[:length] for length in range(len(call) - WORDS_OF_TALK + 1))
        going = self._focus.could_go_on(call[: len(call) - WORDS_OF_TALK + 1])
        return not going and any(map(self._focus.overheard, heads))

    def _decide(self, finder: CandidateFinder, guesses: list[Guess]) -> list[Hearing]:
        again = partial(self._listen_again, finder, guesses[0].words)
        if not (verdict := self._judge.decide(finder.overheard, guesses, again)):
            return []
        candidate = verdict.reading
        if not candidate.apart and not self._is_confirmed(finder, candidate):
            return self._decide(finder.after(candidate), guesses)
        if candidate.is_answer and candidate.start < self._answers_from - LEAD_IN:
            return []
        self._settled = self.last_command_ended = candidate.end
        return [candidate.hearing(verdict.sure)]

    def _listen_again(
        self, finder: CandidateFinder, words: Sequence[Word], verdict: Verdict | None
    ) -> list[Guess] | None:
        """For a close call, or for words that were surely meant for it and made no sense."""
        focus = self._focus
        was_called = focus.woken or finder.calls(words)
        if verdict and verdict.reading.apart:
            start, end = verdict.reading.start, verdict.reading.end
            expected = verdict.reading.is_answer or was_called
        elif (words and was_called) or (len(words) == 1 and focus.answers):
            start, end, expected = words[0].start, words[-1].end, True
        else:
            return None
        if end - start > LONGEST_SECOND_LISTEN:
            return None
        decoder = self._decoders.use(focus, held=expected)
        return decode_again(decoder, self._buffer, start - LEAD_IN, end + LEAD_IN)

    def _is_confirmed(self, finder: CandidateFinder, candidate: Candidate) -> bool:
        """The guesses at long talk differ in too few places to show a doubt about any one."""
        decoder, start = self._decoders.use(self._focus), candidate.start - 2 * LEAD_IN
        again = decode_again(decoder, self._buffer, start, candidate.end + AFTER_A_CALL)
        verdict = self._judge.weigh(finder.overheard, again)
        return bool(verdict and verdict.accepted and verdict.reading.command == candidate.command)


def _outranks(exact: Verdict, meaning: Heard | NotUnderstood) -> bool:
    """Whether an exact phrase stands, when the whole sentence is not plainly anything."""
    agrees = isinstance(meaning, Heard) and meaning.command == exact.reading.command
    return agrees or (exact.reading.apart and exact.is_best_guess)
