"""Statuses coming and going, for players and enemies."""

from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import asking, card_wording, naming, story
from companion.games.storynite.extras import let_lapse
from companion.games.storynite.wording import name, names
from companion.prose import capital
from rules.storynite import belongings
from rules.storynite.adventure import Adventure
from rules.storynite.characters import LARGEST, Boon, Kind, Skill, within
from rules.storynite.checks import Fighter, Source

_UNNAMED = {1: "boosted", -1: "hindered"}  # by its sign; with a name, it can be ended by name


@handler
def set_status(
    turn: Turn[Adventure],
    status: str = "",
    fighter: Fighter | None = None,
    duration: Kind = Kind.TEMPORARY,
    sign: int = 1,
    amount: int = 0,
    skill: Skill | None = None,
    note: str = "",
    every_roll: bool = False,
    rounds: int | None = None,
) -> None:
    unnamed = _UNNAMED[sign] if every_roll and amount else ""
    if not (status := status or naming.status_name(turn, note) or unnamed):
        raise Declined("Say who has a status, then: called, and its name.")
    fighters = asking.all_known(turn, [fighter])
    rounds = None if rounds is None else within(rounds, 1, LARGEST)
    boon = Boon(duration, status, sign * amount, skill, every_roll=every_roll, rounds=rounds)
    for each in fighters:
        turn.state = belongings.gain(turn.state, each, boon)
    who, lasting, several = names(turn, fighters), duration is Kind.PERMANENT, len(fighters) > 1
    effect = card_wording.boon_effect(boon) if amount or lasting or rounds else ""
    if note:  # it may be a noun, such as "Sea Legs"
        verb, told = f"{'have' if several else 'has'} the status", "gained the status"
    else:
        verb, told = "are" if several else "is", "became"
    turn.did(f"{who} being {status}")
    turn.say(capital(f"{who} {verb} {status}{effect}."))
    if rounds and not turn.state.open_fight:
        turn.tip("Rounds are counted once a fight begins.")
    elif not (rounds or lasting):
        turn.tip("A status lasts the scenario, or until you say: no longer.")
    story.tell(turn, capital(f"{who} {told} {status}."))


@handler
def end_status(turn: Turn[Adventure], status: str, fighter: Fighter | None = None) -> None:
    fighter = asking.known(turn, fighter)
    who, card = capital(name(turn, fighter)), turn.state.card(fighter)
    if (index := card.boon_called(status)) is None:
        raise Declined(f"{who} isn't {status}.")
    turn.state = belongings.lose(turn.state, fighter, index)
    turn.did(f"{name(turn, fighter)} no longer being {status}")
    turn.say(f"{who} is no longer {status}.")
    turn.aside(f"{who} was no longer {status}.")
    let_lapse(turn, fighter, card.boons[index].name, Source.BOON)
