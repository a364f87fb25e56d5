"""Where a handler's secrets go: to the earpiece, or with none, to the speaker."""

from typing import Any

from companion.dialogue.current_game import CurrentGame
from companion.dialogue.reply import Effect, Reply
from companion.game_api.turn import Turn, Weight

UNPLUGGED = "That is for the earpiece, which isn't working. Check it, or say: no earpiece."


def lines_as_reply(turn: Turn[Any], current: CurrentGame[Any]) -> Reply:
    secrets = [line for line in turn.lines if line.weight is Weight.SECRET]
    if not (secrets and turn.has_earpiece):
        effect = Effect.TOLD_A_SECRET if secrets else Effect.NONE
        return Reply(current.tips.worth_saying(turn.lines), effect=effect)
    aloud = Reply(current.tips.worth_saying([line for line in turn.lines if line not in secrets]))
    if not current.situation.earpiece_works:
        return aloud.followed_by("" if turn.speaker else UNPLUGGED)
    return aloud.followed_by(Reply(secret=" ".join(line.text for line in secrets)))


def briefing(before: object, current: CurrentGame[Any]) -> Reply:
    view = current.view
    if not view.has_earpiece or view.state is before:
        return Reply()
    return Reply(secret=current.journal.game.briefing(before, view))
