"""Setting a dilemma, and taking turns at it."""

from dataclasses import replace

from companion.game_api.free_text import standing_for
from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import asking, card_replies, chronicle, replies
from companion.games.storynite.amending import set_difficulty
from companion.games.storynite.outcomes import (
    announce,
    begin_turn,
    fail_attempt,
    give_up,
    move_on,
    read_success,
)
from companion.games.storynite.replies import company, name
from companion.prose import capital, listed
from rules.players import Player
from rules.storynite import dilemmas, plot, rolls
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Skill
from rules.storynite.checks import Band, Difficulty, Use
from rules.storynite.dilemmas import changed, the_dilemma


@handler
def new_dilemma(turn: Turn[Adventure], band: Band | None = None, note: str = "") -> None:
    begin(turn)
    title = standing_for(note, "a dilemma")
    turn.state = changed(turn.state, difficulty=band and Difficulty.of(band), title=title)
    turn.did("the new dilemma")
    heading = ", ".join(filter(None, ("New dilemma", title, band and capital(band))))
    turn.say(f"{heading}: one turn each.")
    turn.tip("You can list the support skills and the solving skills, or just roll.")
    chronicle.head_dilemma(turn)


@handler
def name_dilemma(turn: Turn[Adventure], note: str = "") -> None:
    """One that has just been solved can still be named."""
    dilemma = turn.state.dilemma or the_dilemma(turn.state)
    if not (title := standing_for(note, "a dilemma")):
        raise Declined("Say: this dilemma is called, and the name.")
    turn.state = replace(turn.state, dilemma=replace(dilemma, title=title))
    turn.did("naming the dilemma")
    turn.say(f"This dilemma is {title}.")
    chronicle.head_dilemma(turn)


@handler
def classify_both(
    turn: Turn[Adventure],
    support: tuple[Skill, ...],
    solving: tuple[Skill, ...],
    begins: bool = False,
    band: Band | None = None,
) -> None:
    if begins := begins or not (turn.state.open_dilemma or turn.state.guide.dilemmas):
        begin(turn)
        turn.say("New dilemma: one turn each.")
        chronicle.head_dilemma(turn)
    classify(turn, Use.SUPPORT, support)
    classify(turn, Use.SOLVING, solving)
    if band:
        set_difficulty(turn, band)
    turn.did("the new dilemma" if begins else "the dilemma's skills")


@handler
def classify(
    turn: Turn[Adventure], use: Use, skills: tuple[Skill, ...], adds: bool = False
) -> None:
    listed_already = getattr(the_dilemma(turn.state), use) if adds else ()
    skills = tuple(dict.fromkeys((*listed_already, *skills)))
    turn.state = changed(turn.state, **{use.value: skills})
    turn.did(f"the {use} skills")
    turn.say(f"{capital(use)}: {listed(skills)}.")


@handler
def allow(turn: Turn[Adventure], skill: Skill, use: Use | None = None) -> None:
    adventure = turn.state
    turn.state = replace(adventure, left_out=tuple(s for s in adventure.left_out if s is not skill))
    turn.did(f"allowing {skill}")
    dilemma = adventure.open_dilemma
    if not dilemma or not (dilemma.support or dilemma.solving):
        return turn.say(f"{capital(skill)} is allowed.")
    if use is None and dilemma.attempt == 1:
        use = asking.a_use(turn)
    use = use or Use.SOLVING
    turn.state = changed(
        turn.state, **{use.value: tuple(dict.fromkeys((*getattr(dilemma, use), skill)))}
    )
    return turn.say(f"{capital(skill)} is a {capital(use)} skill here.")


@handler
def rule_out(turn: Turn[Adventure], skills: tuple[Skill, ...]) -> None:
    dilemma = the_dilemma(turn.state)
    solving = dilemma.solving if dilemma.solving or dilemma.support else tuple(Skill)
    turn.state = changed(
        turn.state,
        support=tuple(skill for skill in dilemma.support if skill not in skills),
        solving=tuple(skill for skill in solving if skill not in skills),
    )
    turn.did(f"ruling out {listed(skills)}")
    turn.say(f"Not Applicable: {listed(skills)}.")


@handler
def help_out(turn: Turn[Adventure], helped: Player, player: Player | None = None) -> None:
    player, dilemma = turn.who(player, "Who helps?"), turn.state.dilemma
    in_time = dilemma and dilemma.unread == helped and all(g.player != player for g in dilemma.goes)
    if not in_time and not begin_turn(turn, player):
        return
    before = turn.state
    turn.state = rolls.help_out(before, player, helped, company(turn))
    said = f"{name(turn, player)} helps {name(turn, helped)}"
    turn.did(f"{name(turn, player)}'s help")
    turn.aside(f"{name(turn, player)} helped {name(turn, helped)}.")
    if turn.state.rolls.get(helped) != before.rolls.get(helped):
        turn.say(f"{said}.")
        announce(turn, turn.state.rolls[helped], fresh=False)
    else:
        turn.say(f"{said}, for plus two on the coming roll.")


@handler
def use_role(turn: Turn[Adventure], player: Player | None = None) -> None:
    player = turn.who(player)
    if move_on(turn) or not begin_turn(turn, player):
        return
    before = turn.state
    turn.state = dilemmas.pass_by_role(before, player, turn.table.present)
    said = f"{name(turn, player)}'s role solves the dilemma, with no roll."
    turn.did(f"{name(turn, player)}'s role")
    turn.say(said)
    turn.say(replies.lapsed(turn, before))
    chronicle.tell(turn, f"{name(turn, player)} knew just what to do, and solved the dilemma.")
    read_success(turn)


@handler
def support_bonus(turn: Turn[Adventure], sign: int, amount: int, skill: Skill) -> None:
    turn.state = dilemmas.grant(turn.state, skill, sign * amount)
    said = f"{card_replies.signed(sign * amount)} to {skill}"
    turn.did(said)
    turn.say(f"{capital(said)}, for this dilemma.")
    turn.aside(f"The party earned {said}.")


@handler
def another_turn(turn: Turn[Adventure], player: Player) -> None:
    others = tuple(go for go in the_dilemma(turn.state).goes if go.player != player)
    turn.state = changed(turn.state, goes=others)
    turn.did(f"{name(turn, player)}'s extra turn")
    turn.say(f"{name(turn, player)} may take another turn.")


@handler
def try_again(turn: Turn[Adventure]) -> None:
    if not move_on(turn):
        fail_attempt(turn)


@handler
def end_dilemma(turn: Turn[Adventure], solved: bool = False) -> None:
    if move_on(turn):
        return
    if turn.state.dilemma and not turn.state.open_dilemma:
        raise Declined(
            f"It's solved already. Say {'next' if plot.open_page(turn.state) else 'new'} dilemma."
        )
    before, ended = turn.state, dilemmas.solve(turn.state)
    turn.did("ending the dilemma")
    if not solved:
        give_up(turn)
        return
    turn.state = ended
    turn.say("The dilemma is solved.")
    turn.say(replies.lapsed(turn, before))
    chronicle.tell(turn, "The party solved the dilemma.")
    read_success(turn)


def begin(turn: Turn[Adventure], page: int | None = None) -> None:
    move_on(turn)
    before = turn.state
    chronicle.tell_if_left_open(turn, before)
    if turn.state.open_dilemma:
        turn.remind("A new dilemma closes the last one, solved or not.")
    if turn.state.open_fight:
        turn.say("The fight is still on, until you say end combat.")
    turn.state = dilemmas.begin(turn.state, page)
    turn.say(replies.lapsed(turn, before))
