"""Says a clause in other manners that mean the same, or that turn it into talk."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.phrases.choices import FREE_WORDS
from companion.understanding.mentions import DICE, NUMBER, PLAYER
from companion.understanding.tagger import EXCEPTED, HALVES, PLAIN, REPLACED
from companion.understanding.wordings import TALK, Blank, Intent, glossary_of, parsed
from training.material import manners
from training.speaker import REMARK, Piece, Pieces, Said, Speaker, plain, unexplained
from training.verbs import base_form, ing_form, past_forms

ORDER, STATEMENT, STATE = "order", "statement", "state"  # "roll it", "Tom rolls", "Tom is next"
VERB_BLANKS = ("do", "doing", "did", "done")
ROLLED = "rolled"  # the slot for dice that stand for an amount


def shape_of(said: Said, speaker: Speaker) -> str:
    first, second, *_ = *said.pieces, Piece(("",))
    if first.part == PLAIN and first.words[0] in manners()["verbs"].split():
        return ORDER
    verb = second.words[0] if second.part == PLAIN else ""
    if not is_a_name(first, speaker) or verb in ("'s", "was"):
        return ""
    return STATE if verb == "is" else STATEMENT if verb.endswith("s") else ""


def has_a_doer(said: Said, speaker: Speaker) -> bool:
    return shape_of(said, speaker) in (STATEMENT, STATE)


def is_a_name(piece: Piece, speaker: Speaker) -> bool:
    """Of somebody who fills a slot."""
    is_listed = piece.choices in speaker.people and not piece.part.startswith("(")
    return is_listed and piece.words in speaker.book.lists[piece.choices].values


def framed(said: Said, frames: Sequence[str], speaker: Speaker, **given: Pieces) -> Said:
    """`manners.toml` says what may be in a frame."""
    who, *rest = said.pieces
    verb = rest[0].words[0] if rest else ""
    forms = (base_form(verb), ing_form(verb), *past_forms(verb))
    known = {name: (*plain(form), *rest[1:]) for name, form in zip(VERB_BLANKS, forms, strict=True)}
    known |= {"all": said.pieces, "who": (who,), "rest": tuple(rest[1:])} | given

    def pieces(frame: str) -> Iterator[Piece]:
        for part in parsed(frame):
            if isinstance(part, str):
                yield Piece((part,))
            elif part.words:
                yield replace(who, words=part.words)
            else:
                yield from known[part.slot] if part.slot in known else speaker.in_words((part,))

    return said.with_pieces(*pieces(speaker.chance.choice(frames)))


def politely(said: Said, speaker: Speaker) -> Said:
    """As a request, in the first person, or to the player's face."""
    shape, frames = shape_of(said, speaker), manners()["frames"]
    slots = speaker.slots_for_people(said.intent.command)
    if not shape:
        return said
    if shape == ORDER and PLAYER in slots and speaker.happens(0.4):
        if not any(piece.part in slots for piece in said.pieces):
            return framed(
                said, frames["to_somebody"], speaker, who=(speaker.one_of(PLAYER, PLAYER),)
            )
    elif shape == STATE or (shape == STATEMENT and speaker.happens(0.35)):
        return framed(said, frames[f"{shape}_to_them"], speaker)
    return _keeping_free_words(said, framed(said, frames[shape], speaker))


def with_small_words(said: Said, speaker: Speaker) -> Said:
    return _keeping_free_words(said, framed(said, manners()["frames"]["anything"], speaker))


def with_a_remark(said: Said, speaker: Speaker, where: str) -> Said:
    """`where` is before or after. One may run into another, so that none is learnt by heart."""
    remark, other = (speaker.from_pool(where, REMARK) for _ in range(2))
    remark = remark[:2] + other[2:] if speaker.happens(0.3) else remark
    edge = 0 if where == "before" else -1
    is_a_reason = remark[-1 - edge].words[0] in glossary_of(speaker.book.source).reasons
    is_beside_free_words = said.pieces[edge].choices == FREE_WORDS
    if speaker.tells_a_story(said.intent):  # then the remark might be what it should keep
        if is_beside_free_words or not (is_a_reason or has_free_words(said)):
            return said
    elif is_beside_free_words and not (is_a_reason and where == "after"):
        return said
    return said.with_pieces(*((*remark, *said.pieces) if edge == 0 else (*said.pieces, *remark)))


def has_free_words(said: Said) -> bool:
    return any(piece.choices == FREE_WORDS for piece in said.pieces)


def with_its_words(said: Said, speaker: Speaker) -> Said:
    """As in "I'll buy a fact, the priest can't swim", or the other way about."""
    if has_free_words(said) or not speaker.tells_a_story(said.intent):
        return said
    words = speaker.say(said.intent, (Blank(speaker.book.free_slot_of(said.intent.command)),))
    return framed(said, manners()["frames"]["with_words"], speaker, words=words.pieces)


def with_a_story(said: Said, speaker: Speaker) -> Said:
    """As in "Tom slips on the ice and takes two damage"."""
    if shape_of(said, speaker) != STATEMENT:
        return said
    verb, *rest = speaker.from_pool("mishap", REMARK)
    told = {"story": (verb, *rest), "your_story": (*plain(base_form(verb.words[0])), *rest)}
    return framed(said, manners()["frames"]["story"], speaker, does=said.pieces[1:], **told)


def with_pronouns(said: Said, speaker: Speaker) -> Said:
    pieces = list(said.pieces)
    if places := [at for at, piece in enumerate(pieces) if is_a_name(piece, speaker)]:
        at = speaker.chance.choice(places)
        owns = pieces[at + 1 : at + 2] == [Piece(("'s",))]
        pronouns = "my my her his" if owns else "me me her him" if at else "i i she he"
        pronoun = replace(pieces[at], words=(speaker.chance.choice(pronouns.split()),))
        pieces[at : at + 1 + owns] = [pronoun]
    return said.with_pieces(*pieces)


def for_several(said: Said, speaker: Speaker) -> Said:
    """With a list of people, or everyone, or all but some, in place of one."""
    places = [at for at, piece in enumerate(said.pieces) if is_a_name(piece, speaker)]
    if len(places) != 1:
        return said
    if said.pieces[places[0] + 1 :][:1] == (Piece(("'s",)),):
        everyone = (speaker.chance.choice(("everyone", "everybody")),)
        pieces = list(said.pieces)
        pieces[places[0]] = replace(pieces[places[0]], words=everyone)
        return said.with_pieces(*pieces) if speaker.happens(0.4) else said
    at, shape, frames = places[0], shape_of(said, speaker), manners()["several"]
    one, link = said.pieces[at], said.pieces[at - 1 : at]

    def names(part: str, least: int) -> Pieces:
        chosen = [
            speaker.one_of(one.choices, part)
            for _ in range(speaker.chance.choice((least, least, 2, 3, 4)))
        ]
        joint = link if link and len(link[0].words[0]) < 4 and speaker.happens(0.35) else ()
        last = plain("and") * (len(chosen) > 1 and speaker.happens(0.5 if joint else 0.85))
        gaps = [(), *[joint] * (len(chosen) - 2), last + joint]
        return tuple(p for gap, name in zip(gaps, chosen, strict=False) for p in (*gap, name))

    everyone = speaker.chance.choice(frames["everyone"])
    given = {
        "names": names(one.part, 2),
        "everyone": (replace(one, words=tuple(everyone.split())),),
        "but": (*plain(speaker.chance.choice(frames["but"])), *names(EXCEPTED, 1)),
        "some": unexplained(
            framed(said, frames["some"], speaker, story=speaker.from_pool("mishap")).pieces
        ),
        "before": said.pieces[:at],
        "after": said.pieces[at + 1 :],
    }
    is_doer = shape in (STATEMENT, STATE)
    return _as_a_group(
        framed(said, frames["doers" if is_doer else "others"], speaker, **given), one.part, speaker
    )


def _as_a_group(said: Said, slot: str, speaker: Speaker) -> Said:
    """Under the command that several people give in its place, if there is one."""
    if not (group := glossary_of(speaker.book.source).together.get(said.intent.command)):
        return said
    theirs = speaker.slots_for_people(group)[0]
    pieces = tuple(replace(p, part=theirs) if p.part == slot else p for p in said.pieces)
    slots = {piece.part for piece in pieces if not piece.part.startswith("(")}
    fits = slots <= speaker.book.slots_of(group).keys() and speaker.has(
        replace(said.intent, command=group)
    )
    return Said(replace(said.intent, command=group), pieces) if fits else said


def with_colour(said: Said, speaker: Speaker) -> Said:
    """As "six points of fire damage" is "six damage"."""
    measures = manners()["colour"]
    for at, (number, word) in enumerate(zip(said.pieces, said.pieces[1:], strict=False), 1):
        if number.choices == NUMBER and (frames := measures.get(word.words[0])):
            is_new = speaker.happens(0.25)
            colour = plain(speaker.strange_word("ing")) if is_new else speaker.from_pool("colour")
            frames = [frame for frame in frames if not (is_new and frame.endswith("}"))]
            words = framed(said, frames, speaker, colour=colour).pieces
            return said.with_pieces(*said.pieces[:at], *words, *said.pieces[at + 1 :])
    return said


def with_a_new_amount(said: Said, speaker: Speaker) -> Said:
    """As in "eight damage, reduced to three", or "half of eight"."""
    at = next((at for at, piece in enumerate(said.pieces) if piece.part == "amount"), None)
    if at is None or len(said.pieces[at].words[0]) < 3 or said.pieces[-1].choices == FREE_WORDS:
        return said
    given = {
        "before": said.pieces[:at],
        "after": said.pieces[at + 1 :],
        "amount": (said.pieces[at],),
        "old": (speaker.one_of(NUMBER, REPLACED),),
        "half": plain("half", HALVES),
        "halved": plain("halved", HALVES),
    }
    return framed(said, manners()["frames"]["amount"], speaker, **given)


def with_dice_for_the_amount(said: Said, speaker: Speaker) -> Said:
    dice = speaker.one_of(DICE, ROLLED)
    if "d" not in dice.words or ROLLED not in speaker.book.slots_of(said.intent.command):
        return said
    return said.with_pieces(*(dice if piece.part == "amount" else piece for piece in said.pieces))


def misheard(said: Said, speaker: Speaker) -> Said:
    """With a word that sounds the same, or one that it does not know, or without a small one."""
    pieces, at = list(said.pieces), speaker.chance.randrange(len(said.pieces))
    word, own = pieces[at].words[0], [piece for piece in pieces if piece.part == PLAIN]
    if pieces[at].part not in (PLAIN, REMARK) or pieces[at].choices or word.startswith("'"):
        return said
    alike = next((s.split() for s in manners()["sounds_alike"] if word in s.split()), None)
    if word in manners()["negatives"].split():
        return said
    if alike and speaker.happens(0.5):
        pieces[at] = replace(pieces[at], words=(speaker.chance.choice(alike),))
    elif len(word) <= 3 and len(pieces) > 3:
        del pieces[at]
    elif len(own) > 1 and len(pieces) > 3 and (at == 0 or pieces[at - 1].choices != NUMBER):
        pieces[at] = replace(pieces[at], words=(speaker.strange_word(word),))
    return said.with_pieces(*pieces)


def as_talk(said: Said, speaker: Speaker) -> Said | None:
    """A denial, a what-if, a memory, or something asked of a friend."""
    shape, negatives = shape_of(said, speaker), manners()["negatives"].split()
    if not shape or any(piece.words[0] in negatives for piece in said.pieces):
        return None
    kinds = dict(manners()["talk"][shape])
    if speaker.slots_for_people(said.intent.command):
        kinds.pop("to_a_friend", None)
    frames = speaker.chance.choice(list(kinds.values()))
    return replace(framed(said, frames, speaker), intent=Intent(TALK))


def _keeping_free_words(said: Said, changed: Said) -> Said:
    """Free words run to either end of a sentence, but for a "please"."""
    after = changed.pieces[::-1].index(said.pieces[-1]) if said.pieces[-1] in changed.pieces else 0
    is_polite = after == 1 and changed.pieces[-1].words[0] in ("please", "thanks")
    return said if said.pieces[-1].choices == FREE_WORDS and after and not is_polite else changed
