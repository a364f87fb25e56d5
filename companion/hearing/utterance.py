"""What one utterance from the table comes to. Mostly it is talk, and comes to nothing."""

from dataclasses import dataclass, replace
from functools import cached_property

from companion.command import UNSAID, is_open
from companion.events import Heard, NotUnderstood
from companion.hearing.calls import PLAUSIBLE
from companion.hearing.candidates import CandidateFinder, Unfinished, said_after, texts
from companion.hearing.faces import throw_in
from companion.hearing.judge import Judge, Verdict
from companion.hearing.long_commands import long_command
from companion.hearing.own_words import meaning_of
from companion.hearing.pauses import BETWEEN_FACES, LONG_PAUSE, SECOND_THOUGHTS, Pauses, Timed
from companion.hearing.replay import Replay
from companion.hearing.running_talk import call_in_talk
from companion.hearing.voice_activity import is_near
from companion.understanding.answers import is_bare_answer
from drivers.recogniser import Guess

# Seconds.
LEAD_IN = 0.36  # decoded before a voice is noticed, for a soft first sound
AT_A_COMMA = 0.69  # of quiet before own words change the game: "a goblin, ... six health"
AFTER_A_FRAGMENT = 0.9  # of quiet before it asks about one, as they may be looking for a word
LONGEST_SECOND_LISTEN = 5.0  # a longer one would keep the table waiting

A_SENTENCE = 6  # words; fewer after a phrase are taken to be the same speaker's


@dataclass(frozen=True)
class OwnWords:
    meaning: Heard | NotUnderstood
    start: float
    pause: float  # that must follow, or the sentence was not over
    is_bare: bool = False  # an answer with no wake word


@dataclass(frozen=True)
class Utterance:
    guesses: list[Guess]
    finder: CandidateFinder
    replay: Replay
    judge: Judge
    caller: float = 0.0  # how loudly the wake word was said, if it has just been said alone

    @property
    def is_a_call(self) -> bool:
        """Whether it surely opens with the wake word."""
        return all(map(self.finder.calls, self._plausible))

    def unfinished(self) -> Unfinished | None:
        finder = self.finder
        command = next((g.words for g in self.guesses if finder.overheard(g.words)), ())
        found = list(filter(None, map(finder.unfinished, [command, *self._plausible])))
        if found and self.replay.focus.dice_wanted:  # the first faces may have been misheard
            found += [Unfinished(word.start, found[0].due) for word in self._near[:1]]
        if found:
            return replace(min(found, key=lambda f: f.start), due=found[0].due)
        if self._throw and not self._throw.reading.fills_the_throw:
            start, due = self._throw.reading.start, self._throw.reading.end + BETWEEN_FACES
            return None if self.replay.buffer.has_reached(due) else Unfinished(start, due)
        return None

    def has_a_call_before(self, moment: float) -> bool:
        """In running talk, where it has no more to wait for."""
        words = self.guesses[0].words
        call = next(self.finder.calls_in_talk(words), ())
        is_earlier = bool(call) and call[0].start < moment - LEAD_IN
        return is_earlier and not self.finder.call_in(words)

    def phrase(self) -> Verdict | None:
        """The exact phrase in it, if one is accepted."""
        read, words = self.finder.overheard, self.guesses[0].words
        verdict = self._throw or self.judge.decide(read, self.guesses, self._listen_again)
        if verdict and verdict.reading.is_faces and not verdict.reading.addressed:
            verdict = self._throw  # the first listen alone takes too many remarks for faces
        if not (verdict and verdict.sure):
            verdict = long_command(self.replay, self.judge, read, words) or verdict
        if not (verdict and verdict.reading.apart):
            return call_in_talk(self.replay, self.judge, self.finder, self.guesses)
        found = verdict.reading
        is_murmur = self.replay.focus.woken and not self._is_near(found.start, found.end)
        return None if is_murmur else verdict

    def phrase_instead_of(self, own: OwnWords) -> Verdict | None:
        """Words that made little sense may be a phrase, which somebody's talk followed at once."""
        said = self._addressed()
        was_talking = bool(said) and not Pauses(self.replay.buffer).lull_before(said)
        if isinstance(own.meaning, NotUnderstood):
            verdict = self.phrase()
            if not verdict or verdict.reading.apart or was_talking:
                return verdict
        elif was_talking and not (own.meaning.sure or own.meaning.then):
            verdict = call_in_talk(self.replay, self.judge, self.finder, self.guesses)
            if not (verdict and verdict.sure and len(verdict.reading.words) > 1):
                return None
        else:
            return None
        rest = texts([word for word in said if word.start >= verdict.reading.end])
        return verdict if len(rest) >= A_SENTENCE else None

    def own_words(self) -> OwnWords | None:
        """What an addressed sentence means, unless it is plainly an exact phrase."""
        replay = self.replay
        if self._throw:
            return None
        if not (said := self._addressed()):
            return self._bare_answer()
        exact = self.judge.weigh(self.finder.overheard, self.guesses)
        if exact and not exact.reading.match and exact.accepted:
            return None  # the wake word alone
        if exact and exact.is_best_guess and exact.reading.apart and not exact.doubtful:
            return None
        guesses = replay.as_own_words(said[0].start - LEAD_IN, replay.buffer.now)
        if replay.focus.after_wake_word(texts(said)):
            # This grammar is worse at the wake word, and would make other words of it.
            called = said[len(replay.focus.wake_word) - 1].end
            guesses = [said_after(called, guess) for guess in guesses]
        meaning = meaning_of(replay, guesses)
        if isinstance(meaning, Heard) and meaning.sure and not is_open(meaning.command, (UNSAID,)):
            is_a_deed = replay.focus.phrasebook.changes_the_game(meaning.command.name)
            return OwnWords(meaning, said[0].start, AT_A_COMMA if is_a_deed else SECOND_THOUGHTS)
        if exact and exact.accepted and _outranks(exact, meaning):
            return None
        return OwnWords(meaning, said[0].start, AFTER_A_FRAGMENT)

    @cached_property
    def _throw(self) -> Verdict | None:
        focus, finder = self.replay.focus, self.finder
        if not (focus.dice_wanted and finder.paused):
            return None
        if (exact := finder.overheard(self.guesses[0].words)) and not exact.is_answer:
            return None
        said = self._addressed()
        words = said or (self._near if focus.bare_answers else ())
        return throw_in(self.replay, self.judge, words, finder.not_before, addressed=bool(said))

    @property
    def _plausible(self) -> list[Timed]:
        return [g.words for g in self.guesses if g.score >= self.guesses[0].score - PLAUSIBLE]

    @property
    def _near(self) -> Timed:
        return Pauses(self.replay.buffer).near(self.finder.unsettled(self.guesses[0].words))

    def _addressed(self) -> Timed:
        """The words from where it was spoken to, if it surely was."""
        if all(calls := list(map(self.finder.call_in, self._plausible))):
            return calls[0]
        words = self.finder.unsettled(self.guesses[0].words)
        is_called = self.replay.focus.woken and any(self._is_near(w.start, w.end) for w in words)
        return words if is_called else ()

    def _bare_answer(self) -> OwnWords | None:
        """One with small words around it: "um, four I think"."""
        focus, near, quiet = self.replay.focus, self._near, Pauses(self.replay.buffer)
        if not (focus.answers and focus.bare_answers and near[1:] and quiet.before(near)):
            return None
        if focus.dice_wanted or focus.overheard(texts(near)):
            return None
        if not is_bare_answer(texts(near), focus.answers):
            return None
        again = self.replay.as_addressed(near[0].start - LEAD_IN, near[-1].end + LEAD_IN)
        meaning = meaning_of(self.replay, self.guesses, again)
        if isinstance(meaning, Heard) and meaning.sure and meaning.command.name == "answer":
            return OwnWords(replace(meaning, addressed=False), near[0].start, LONG_PAUSE, True)
        return None

    def _is_near(self, start: float, end: float) -> bool:
        return is_near(self.replay.buffer, start, end, self.caller)

    def _listen_again(self, verdict: Verdict | None) -> list[Guess] | None:
        """For a close call, or for words that were surely meant for it and made no sense."""
        focus, words = self.replay.focus, self.guesses[0].words
        was_called = focus.woken or self.finder.calls(words)
        if verdict and verdict.reading.apart:
            start, end = verdict.reading.start, verdict.reading.end
            expected = verdict.reading.is_answer or was_called
        elif (words and was_called) or (len(words) == 1 and focus.answers):
            start, end, expected = words[0].start, words[-1].end, True
        else:
            return None
        if end - start > LONGEST_SECOND_LISTEN:
            return None
        listen = self.replay.as_addressed if expected else self.replay.as_overheard
        return listen(start - LEAD_IN, end + LEAD_IN)


def _outranks(exact: Verdict, meaning: Heard | NotUnderstood) -> bool:
    """Whether an exact phrase stands, when the whole sentence is not plainly anything."""
    if exact.reading.apart and exact.is_best_guess:
        return True
    if not isinstance(meaning, Heard) or meaning.command != exact.reading.command:
        return False
    # What followed may have been a second thought, or a condition.
    return exact.reading.apart or not (meaning.rivals or meaning.unexplained)
