"""What the guesses at one utterance come to. Mostly it is talk, and comes to nothing."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.events import Heard, NotUnderstood, Woken
from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.calls import Call, likeliest_call, said_after_call, wake_word_places
from companion.hearing.free_words import with_its_sound
from companion.hearing.known_names import KnownNames, may_lack_a_name
from companion.hearing.letters import with_its_letters
from companion.hearing.pauses import LONG_PAUSE, Pauses, Timed, texts
from companion.hearing.phrases import Finder, Likeliest, only_tells
from companion.hearing.run_ons import FEWEST, opening_phrase
from companion.hearing.second_thoughts import may_be_taken_back
from companion.hearing.voice_activity import CLEAR, is_near
from companion.phrases.focus import Focus
from companion.phrases.words import Words
from companion.understanding.answers import is_bare_answer
from companion.understanding.verdicts import SURE_IF_DRASTIC, understood
from drivers.recogniser import Guess, Recogniser

# How far a phrase may trail the likeliest other words and still count, at each sensitivity.
# More hears more commands through noise, and takes more talk for commands.
LEEWAY = {1: -4.0, 2: -2.0, 3: 0.0, 4: 2.0, 5: 4.0}
# More, when the words were meant for it, and again when nothing else can be made of them.
ADDRESSED = 1.5
CLEAR_OF_A_CLIP = 6.5  # over any other words, when a recording is wanted: "brave" is not "raise"

TRUST = 0.9  # the share of a lead that is believed, as Vosk is surer than it has reason to be
LIKELY = 4  # guesses, in any of which the beginning of a phrase is looked for
MOST_UNDERSTOOD, FAINTEST = 6, 4.0  # guesses, and how far they may trail, as each takes time
AFTER_A_FRAGMENT = 0.9  # seconds of quiet before it asks, as they may be looking for a word

Meant = Heard | NotUnderstood | Woken


@dataclass(frozen=True)
class Decision:
    hearing: Meant | None = None
    start: float = 0.0
    end: float = 0.0
    pause: float = 0.0  # that must follow, or the sentence was not over

    @classmethod
    def about(cls, words: Timed, hearing: Meant | None, pause: float = 0.0) -> "Decision":
        return cls(hearing, words[0].start, words[-1].end, pause)

    @property
    def due(self) -> float:
        return self.end + self.pause


class Judge:
    def __init__(self, recogniser: Recogniser, buffer: AudioBuffer, sensitivity: int) -> None:
        self._recogniser, self._names = recogniser, KnownNames(recogniser, buffer)
        self._buffer, self._pauses = buffer, Pauses(buffer)
        self._leeway = LEEWAY[sensitivity]

    def overheard(self, focus: Focus, guesses: Sequence[Guess], since: float) -> Decision:
        """Words from the table count only as an exact phrase between pauses, or as an answer."""
        finder = Finder(replace(focus, woken=False), self._pauses, self._recogniser.usage)
        said = [[word for word in guess.words if word.start >= since] for guess in guesses]
        found = [finder.between_pauses(words, self._buffer.now) for words in said]
        best = finder.likeliest(guesses, found)
        if best and best.is_answer and not self._is_near(best.words):
            return Decision()  # the room's babble is full of short words
        if best and self._beats_talk(best):
            # After too few faces, a sound that it had no word for may have been the rest.
            is_over = best.pause <= LONG_PAUSE or self._pauses.after(best.words, best.pause)
            return self._exactly(best, is_over and best.is_clear, addressed=False)
        if answer := self._answer_among_small_words(focus, guesses, said):
            return answer
        begun = next(filter(None, found[:LIKELY]), best)
        return Decision.about(begun.words, None, begun.pause) if begun else Decision()

    def addressed(
        self, focus: Focus, guesses: Sequence[Guess], call: Call, *, paused: bool = True
    ) -> Decision:
        """Words that were meant for it: after a call, after a chime, or into a held button."""
        if not call.was_spoken:
            return self._meant(focus, guesses, call, paused=paused)
        _, called = likeliest_call(focus, guesses, self._pauses, 0)
        if not called:
            return Decision()  # spotting was mistaken
        meant = self._meant(focus, called, call, paused=paused)
        # A call that was not the best guess may be talk, unless a plain command bears it out.
        is_plain = isinstance(meant.hearing, Heard) and meant.hearing.sure
        return meant if is_plain or called[0] is guesses[0] else replace(meant, hearing=None)

    def _meant(
        self, focus: Focus, guesses: Sequence[Guess], call: Call, *, paused: bool
    ) -> Decision:
        said = [said_after_call(focus, guess.words, self._pauses, call) for guess in guesses]
        if not (words := said[0]):
            if not wake_word_places(focus, texts(guesses[0].words)):
                return Decision()
            pause = AFTER_A_FRAGMENT if call.in_talk else LONG_PAUSE  # they may wait to be let in
            return Decision(Woken(), call.start, call.end, pause)
        if not (call.was_spoken or self._is_near(words)):
            return Decision()
        whole = self._whole(focus, guesses, said) if paused else Decision.about(words, Woken())
        if not call.in_talk:
            whole = replace(whole, hearing=self._heard_again(focus, call, said, whole.hearing))
        if isinstance(heard := whole.hearing, Heard) and may_be_taken_back(focus, heard, guesses):
            whole = replace(whole, hearing=heard.doubted(), pause=AFTER_A_FRAGMENT)
        return self._in_talk(focus, call, said, whole) if call.in_talk else whole

    def _whole(self, focus: Focus, guesses: Sequence[Guess], said: Sequence[Timed]) -> Decision:
        """As with a typed line: an exact phrase, or else whatever the understanding makes of it."""
        finder = Finder(replace(focus, woken=True), self._pauses, self._recogniser.usage)
        best = finder.likeliest(guesses, list(map(finder.with_any_soft_end, said, guesses)))
        if best and self._beats_talk(best, ADDRESSED):
            if focus.recording and best.margin < CLEAR_OF_A_CLIP:
                return self._exactly(best, False, addressed=True)
            if best.is_clear or best.is_answer:
                return self._exactly(best, best.is_clear, addressed=True)
        meant = self._understood(focus, guesses, said)
        if isinstance(meant, Heard):
            return Decision.about(said[0], meant, LONG_PAUSE if meant.sure else AFTER_A_FRAGMENT)
        if best and self._beats_talk(best, 2 * ADDRESSED):
            sure = best.is_clear and not (meant.is_talk or focus.recording)
            return self._exactly(best, sure, addressed=True)
        return Decision.about(said[0], meant, AFTER_A_FRAGMENT)

    def _heard_again(
        self, focus: Focus, call: Call, said: Sequence[Timed], meant: Meant | None
    ) -> Meant | None:
        """Letters and the table's names are lost among all of English, so each has a listen."""
        if isinstance(meant, Heard):
            book = focus.phrasebook
            meant = with_its_letters(meant, said[0], book, self._recogniser, self._buffer)
        if may_lack_a_name(focus, meant) and not focus.recording:
            return self._names.listen_again(focus, call, said) or meant
        return meant

    def _in_talk(
        self, focus: Focus, call: Call, said: Sequence[Timed], whole: Decision
    ) -> Decision:
        """The last of these words may be somebody else's. If it cannot tell which, it chimes."""
        openings = [(opening_phrase(focus, texts(words)), words) for words in said[:LIKELY]]
        found = [(phrase, words) for phrase, words in openings if phrase]
        heard = whole.hearing if isinstance(whole.hearing, Heard) else None
        if found:
            phrase, words = found[0]
            length = len(phrase.text.split())
            rivals = {other.command.name for other, _ in found if other.command != phrase.command}
            sure = phrase.sure and not any(map(focus.phrasebook.changes_the_game, rivals))
            if sure or not heard:
                return Decision.about(words[:length], replace(phrase, sure=sure))
            if len(words) - length >= FEWEST:
                return replace(whole, hearing=heard.doubted())
        if not heard:  # and if it was not hailed, the pause before may have been a soft "his"
            return replace(whole, hearing=Woken() if call.is_hailed else None)
        return replace(whole, hearing=heard.doubted()) if heard.free_words else whole

    def _answer_among_small_words(
        self, focus: Focus, guesses: Sequence[Guess], said: Sequence[Timed]
    ) -> Decision | None:
        """As in "um, four I think"."""
        if not (focus.answers and focus.bare_answers) or focus.dice_wanted:
            return None
        said = [self._pauses.near(words) for words in said]
        if not (said[0][1:] and is_bare_answer(texts(said[0]), focus.answers)):
            return None
        meant = self._understood(focus, guesses, said)
        if isinstance(meant, Heard) and meant.sure and meant.command.name == "answer":
            return Decision.about(said[0], replace(meant, addressed=False), LONG_PAUSE)
        return None

    def _is_near(self, words: Timed) -> bool:
        return is_near(self._buffer, words[0].start, words[-1].end)

    def _beats_talk(self, best: Likeliest, leeway: float = 0.0) -> bool:
        return best.margin + self._leeway + leeway >= 0

    def _is_drowned(self, words: Timed) -> bool:
        return self._buffer.peak(words[0].start, words[-1].end) < self._buffer.background + CLEAR

    def _exactly(self, best: Likeliest, sure: bool, *, addressed: bool) -> Decision:
        heard = Heard(" ".join(texts(best.words)), best.match.command, sure, addressed, spoken=True)
        # It may yet be put right or taken back: "three ... no, two".
        may_change = addressed and not (only_tells(best.match) or best.is_answer)
        return Decision.about(best.words, heard, max(best.pause, LONG_PAUSE if may_change else 0))

    def _understood(
        self, focus: Focus, guesses: Sequence[Guess], said: Sequence[Timed]
    ) -> Heard | NotUnderstood:
        """Each guess at the words has its say, by how likely it is."""
        if not focus.phrasebook.source:
            return NotUnderstood()
        odds: dict[Words, float] = defaultdict(float)
        for guess, words in zip(guesses, said, strict=True):
            if words and guess.score >= guesses[0].score - FAINTEST:
                odds[texts(words)] += math.exp(TRUST * (guess.score - guesses[0].score))
        kept = sorted(odds, key=lambda words: -odds[words])[:MOST_UNDERSTOOD]
        total = sum(odds[words] for words in kept)
        meant = understood(focus, [(words, odds[words] / total) for words in kept])
        if isinstance(meant, NotUnderstood):
            return replace(meant, text=" ".join(kept[0]))
        heard = replace(meant, spoken=True)
        if self._is_drowned(said[0]) and (heard.chance or 0) < SURE_IF_DRASTIC:
            heard = heard.doubted()
        return heard.with_each_run(lambda run: with_its_sound(run, said, self._buffer))
