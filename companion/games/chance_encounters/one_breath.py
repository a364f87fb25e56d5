"""Parts of one sentence that belong together, so that each is placed rightly and read out once."""

from collections.abc import Sequence

from companion.command import OPEN, Command, command, parts_of

_OF_A_PLACE = {"record_traits": "add_location_traits", "record_trait": "add_location_trait"}


def joined(commands: Sequence[Command]) -> list[Command]:
    actions: list[Command] = []
    for given in commands:
        last = actions[-1] if actions else Command("")
        if last.name == "add_location" and given.name in _OF_A_PLACE and len(given.slots) == 1:
            actions.append(Command(_OF_A_PLACE[given.name], given.slots))
        elif last.name == given.name == "add_location_trait":  # the later reads them all
            actions[-1:] = [Command(last.name, {**last.slots, "quietly": True}), given]
        elif (earlier := _verdicts(last)) and (later := _verdicts(given)):
            actions[-1] = command("judge_traits", said=earlier + later)
        else:
            actions.append(given)
    return actions


def _verdicts(given: Command) -> tuple[str, ...]:
    """Each trait and its side, if that is all that the command gives."""
    if given.name == "judge_traits":
        return tuple(map(str, parts_of(given.slots["said"])))
    said = [given.slots.get(slot) for slot in ("named_trait", "verdict")]
    is_whole = given.name == "judge_trait" and not any(each in (None, *OPEN) for each in said)
    return tuple(map(str, said)) if is_whole else ()
