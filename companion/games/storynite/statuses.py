"""Statuses coming and going, for players and enemies."""

from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import asking, card_replies, chronicle, naming
from companion.games.storynite.extras import let_lapse
from companion.games.storynite.replies import all_do, all_of, name, names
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
    others: tuple[Fighter, ...] = (),
) -> None:
    unnamed = _UNNAMED[sign] if every_roll and amount else ""
    if not (status := status or naming.status_name(turn, note) or unnamed):
        raise Declined("Say who has a status, then: called, and its name.")
    fighters = asking.living(turn, [fighter, *others])
    rounds = None if rounds is None else within(rounds, 1, LARGEST)
    boon = Boon(duration, status, sign * amount, skill, every_roll=every_roll, rounds=rounds)
    for each in fighters:
        turn.state = belongings.gain(turn.state, each, boon)
    who, lasting = all_of(turn, fighters), duration is Kind.PERMANENT
    effect = card_replies.boon_effect(boon) if amount or lasting or rounds else ""
    # In the table's own words it may be a noun, such as "Sea Legs".
    verb, told = ("has the status", "gained the status") if note else ("is", "became")
    turn.did(f"{who} being {status}")
    turn.say(capital(f"{all_do(turn, fighters, verb)} {status}{effect}."))
    if rounds and not turn.state.open_fight:
        turn.tip("Rounds are counted once a fight begins.")
    elif not (rounds or lasting):
        turn.tip("A status lasts the scenario, unless you say that it wears off.")
    chronicle.tell(turn, capital(f"{who} {told} {status}."))


@handler
def end_status(
    turn: Turn[Adventure],
    status: str,
    fighter: Fighter | None = None,
    others: tuple[Fighter, ...] = (),
) -> None:
    """With nobody named, it is the speaker's, or else it ends for everyone who has it."""
    having = {
        each: index
        for each in (*turn.table.present, *turn.state.enemies)
        if (index := turn.state.card(each).boon_called(status)) is not None
    }
    if fighter:
        meant = asking.all_known(turn, [fighter, *others])
    else:
        meant = (turn.speaker,) if turn.speaker and turn.speaker in having else tuple(having)
    if not (freed := [each for each in meant if each in having]):
        lacks = f"{name(turn, meant[0])} isn't" if len(meant) == 1 else "nobody is"
        raise Declined(capital(f"{lacks} {status}."))
    lost = {each: turn.state.card(each).boons[having[each]].name for each in freed}
    for each in freed:
        turn.state = belongings.lose(turn.state, each, having[each])
    who = names(turn, freed)
    turn.did(f"{who} no longer being {status}")
    everyone = all_of(turn, freed) != who
    said = (
        f"nobody is {status} now" if everyone else f"{all_do(turn, freed, 'is')} no longer {status}"
    )
    turn.say(capital(f"{said}."))
    turn.aside(capital(f"{who} {'were' if freed[1:] else 'was'} no longer {status}."))
    for each, its_name in lost.items():
        let_lapse(turn, each, its_name, Source.BOON)
