"""A second listen, at a spelling. Among all of English, "R, I" is "alright" and "E, N" is "and"."""

from itertools import product

from companion.events import Heard
from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.grammar import written
from companion.hearing.known_names import MARGIN
from companion.hearing.listening import Listen
from companion.hearing.pauses import Timed, texts
from companion.phrases.phrasebook import Phrasebook
from drivers.recogniser import Recogniser

LETTER = "letter"  # a list


def with_its_letters(
    heard: Heard, said: Timed, book: Phrasebook, recogniser: Recogniser, buffer: AudioBuffer
) -> Heard:
    """Any other command is left as it is. The letters are read back before they are used."""
    slots = book.slots_of(heard.command.name).values()
    if heard.then or not any(slot.choices == LETTER for found in slots for slot in found):
        return heard
    letters, words = list(book.lists[LETTER].values), texts(said)
    openings = (words[:length] for length in range(1, len(words)))
    if not (opening := next((o for o in openings if book.match((*o, *letters[0] * 2))), None)):
        return heard
    sentences = (opening + one + other for one, other in product(letters, repeat=2))
    decoder = recogniser.decoder(written(sentences, recogniser))
    for guess in Listen(decoder, buffer, said[0].start - MARGIN).finish(said[-1].end + MARGIN):
        spelt = tuple(word for word in texts(guess.words) if word != "[unk]")
        if match := book.match(spelt):
            is_plain = heard.sure or len(opening) > 1  # "that's" opens much else
            return Heard(" ".join(spelt), match.command, is_plain, addressed=True, spoken=True)
    return heard
