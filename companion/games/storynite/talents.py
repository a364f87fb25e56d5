"""Talents coming onto a card, changing their names, and leaving it."""

from dataclasses import replace

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.question import numbered, one_of
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import asking, card_replies, naming
from companion.games.storynite.cards import offer_to_name, write
from companion.games.storynite.extras import let_lapse
from companion.games.storynite.replies import name
from companion.prose import listed, spell
from rules.players import Player
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Talent
from rules.storynite.checks import Source

STARTING_TALENTS = 2
_AT_THE_START = "By the book, a character starts with two talents, at rank one."


@handler
def give_talent(
    turn: Turn[Adventure],
    player: Player | None = None,
    talent_name: str = "",
    rank: int | None = None,
    note: str = "",
) -> None:
    player, talent_name = turn.who(player), talent_name or naming.talent_name(turn, note)
    card = turn.state.card(player)
    if rank is None:
        had = card.talent_called(talent_name)
        rank = 1 if had is None else card.talents[had].rank
    card = card.with_talent(Talent(talent_name, rank))
    which = f"the talent {talent_name}" if talent_name else "a new talent"
    write(turn, player, card, f"has {which}, at rank {spell(rank)}")
    if turn.state.scenario == 1 and (len(card.talents) > STARTING_TALENTS or rank > 1):
        turn.remind(_AT_THE_START)
    if not talent_name:
        offer_to_name(turn, player, "a talent", among="talents")


@handler
def give_talents(
    turn: Turn[Adventure], talent_names: tuple[str, ...], player: Player | None = None
) -> None:
    player = turn.who(player)
    card = turn.state.card(player)
    for each in talent_names:
        if card.talent_called(each) is None:
            card = card.with_talent(Talent(each))
    known = dict.fromkeys(talent_names)
    write(turn, player, card, f"has the talent{'s' * (len(known) > 1)} {listed(known)}")
    if turn.state.scenario == 1 and len(card.talents) > STARTING_TALENTS:
        turn.remind(_AT_THE_START)


@handler
def drop_talent(
    turn: Turn[Adventure],
    player: Player | None = None,
    talent_name: str | None = None,
    number: int | None = None,
) -> None:
    player = turn.who(player)
    card = turn.state.card(player)
    index = asking.talent_on(card, player, talent_name, number)
    rest = card.talents[:index] + card.talents[index + 1 :]
    lost = card_replies.talent(card.talents[index], index + 1)
    write(turn, player, replace(card, talents=rest), f"loses {lost}")
    let_lapse(turn, player, card.talents[index].name, Source.TALENT, Source.HALF_TALENT)


@handler
def rename_talent(
    turn: Turn[Adventure],
    player: Player | None = None,
    talent_name: str | None = None,
    number: int | None = None,
    note: str = "",
) -> None:
    player = turn.who(player, "Whose talent?")
    card = turn.state.card(player)
    if not card.talents:
        raise Declined(f"{name(turn, player)} has no talent yet.")
    labels = [known.name or f"talent {spell(n)}" for n, known in enumerate(card.talents, 1)]
    if number is None and not talent_name:
        options = {turn.words_in(label): n for n, label in enumerate(labels, 1)}
        question = one_of(f"Which talent? {numbered(labels)}", options, of=player)
        number = int(str(turn.ask(question))) if labels[1:] else 1
    index = asking.talent_on(card, player, talent_name, number)
    if not (new := naming.talent_name(turn, note)):
        again = command("rename_talent", player=player, number=index + 1)
        return turn.offer("Hold and say its new name.", "a talent", again)
    if card.talent_called(new) not in (None, index):
        raise Declined(f"{name(turn, player)} has the talent {new} already.")
    renamed = card.with_talent_at(index, Talent(new, card.talents[index].rank))
    return write(turn, player, renamed, f"has the talent {new}, in place of {labels[index]}")
