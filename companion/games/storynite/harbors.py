"""The end of a scenario, and what is done at a Safe Harbor."""

from dataclasses import replace
from typing import cast

from companion.game_api.free_text import standing_for
from companion.game_api.game import handler, saved_handler
from companion.game_api.question import how_many
from companion.game_api.turn import Declined, Moment, Part, Turn
from companion.games.storynite import asking, card_replies, chronicle, naming, replies
from companion.games.storynite.cards import offer_to_name
from companion.games.storynite.outcomes import move_on
from companion.games.storynite.replies import name
from companion.prose import capital, counted, sentence, spell
from rules.dice import Faces
from rules.players import Player
from rules.storynite import harbors
from rules.storynite.adventure import Adventure
from rules.storynite.characters import LARGEST, Condition, Kind, Skill, Talent, within
from rules.storynite.guide import Harbor


@handler
def end_scenario(turn: Turn[Adventure]) -> None:
    move_on(turn)
    before = turn.state
    turn.state = harbors.end_scenario(before)
    turn.did("ending the scenario")
    leaving = "The party leaves the harbor. A new scenario begins."
    turn.say(leaving if before.at_harbor else "The scenario is over.")
    say_what_ended(turn, before)
    turn.record(f"Scenario {spell(turn.state.scenario)}", heading=True, part=Part.EPISODE)


@handler
def safe_harbor(turn: Turn[Adventure], note: str = "") -> None:
    title = standing_for(note, "a Safe Harbor")
    if title and turn.state.at_harbor:
        turn.did("naming the harbor")
        turn.say(f"This Safe Harbor is {title}.")
        _head_harbor(turn, title)
        return
    move_on(turn)
    before, players = turn.state, [seat.player for seat in turn.table.seats]
    turn.state = harbors.arrive(before, players)
    written = Harbor() if title else before.guide.harbor  # one that the table names is its own
    title = title or written.name
    living = [p for p in players if turn.state.card(p).condition is not Condition.DEAD]
    points = {player: turn.state.card(player).training_points for player in living}
    turn.did("the Safe Harbor")
    called = f", {title}" * bool(title)
    who = "everyone is" if living == players else "the living are"
    awake = "awake, " * any(not before.card(player).awake for player in living)
    turn.say(f"{'Another ' * before.at_harbor}Safe Harbor{called}: {who} {awake}at full Health.")
    turn.say(written.narration)
    turn.say(replies.tally(turn, "training points", points))
    say_what_ended(turn, before)
    if max(points.values(), default=0) < harbors.SKILL_COST:
        turn.tip("Training costs two, so save up.")
    else:
        turn.tip("Two train a skill or Health, and three a talent.")
    turn.guide("Ask what is for sale." if harbors.for_sale(turn.state) else "")
    _head_harbor(turn, title)
    chronicle.tell(turn, written.narration)
    chronicle.tell(turn, "The party rested and healed.", aside=True)


@handler
def leave_harbor(turn: Turn[Adventure]) -> None:
    if not turn.state.at_harbor:
        raise Declined("The party isn't at a Safe Harbor.")
    end_scenario(turn)


@handler
def train_skill(turn: Turn[Adventure], skill: Skill, player: Player | None = None) -> None:
    player = turn.who(player, "Who trains?")
    harbors.check_can_pay(turn.state, player, harbors.SKILL_COST)
    level = asking.level_in(turn, player, skill)
    turn.state = harbors.train_skill(turn.state, player, skill, level)
    level = turn.state.card(player).skills[skill]
    _trained(turn, player, f"in {skill}", f"is now {card_replies.a_level(level)} in {skill}")


@handler
def train_health(turn: Turn[Adventure], player: Player | None = None) -> None:
    player = turn.who(player, "Who trains?")
    turn.state = harbors.train_health(turn.state, player)
    _trained(
        turn, player, "for Health", f"now has {spell(turn.state.card(player).full_health)} Health"
    )


@handler
def train_talent(
    turn: Turn[Adventure],
    player: Player | None = None,
    talent_name: str = "",
    number: int | None = None,
    note: str = "",
) -> None:
    player = turn.who(player, "Who trains?")
    talent_name = talent_name or naming.talent_name(turn, note)
    card = turn.state.card(player)
    index = card.talent_called(talent_name)
    if number is not None:
        index = asking.talent_on(card, player, None, number)
    which = Talent(talent_name) if index is None else index
    turn.state = harbors.train_talent(turn.state, player, which)
    index = len(card.talents) if index is None else index
    trained = turn.state.card(player).talents[index]
    _trained(
        turn,
        player,
        f"the talent {trained.name}" if trained.name else "a talent",
        f"now has {card_replies.talent(trained, index + 1)}",
    )
    if index == len(card.talents) and not talent_name:
        offer_to_name(turn, player, "a talent", among="talents")


@handler
def save_points(turn: Turn[Adventure], player: Player | None = None) -> None:
    player = turn.who(player)
    who, points = capital(name(turn, player)), turn.state.card(player).training_points
    if points:
        turn.say(f"{who} keeps {counted(points, 'training point')}.")
    else:
        turn.say(f"{who} has no points to save. To take training back, say undo.")


@saved_handler("random_encounter")
def random_encounter(turn: Turn[Adventure], entries: int | None = None) -> None:
    def throw(dice: int) -> Faces:
        return turn.throw(dice, "for the encounter", id="encounter")

    if not turn.state.at_harbor:
        turn.remind("By the book, encounters happen at a Safe Harbor.")
    if turn.state.guide.encounters and entries is None:
        turn.state = harbors.meet(turn.state, throw)
        said = sentence(turn.state.guide.encounters[turn.state.encounters_met[-1]])
    else:
        if entries is None:
            question = how_many("How many encounters are on your list?")
            entries = cast(int, turn.ask(question.saved_as("entries")))
        drawn = harbors.draw(within(entries, 1, LARGEST), throw)
        said = f"Encounter number {spell(drawn + 1)}."
    turn.did("the random encounter")
    turn.say(said)
    chronicle.tell(turn, said, aside=True)


def say_what_ended(turn: Turn[Adventure], before: Adventure) -> None:
    kinds = {s.player: {b.kind for b in before.card(s.player).boons} for s in turn.table.seats}
    if losers := [player for player, held in kinds.items() if Kind.TEMPORARY in held]:
        turn.say(f"Temporary statuses end for {replies.names(turn, losers)}.")
    turn.say(replies.lapsed(turn, before))
    chronicle.tell_if_left_open(turn, before)
    if before.open_fight or before.open_dilemma:
        turn.say(f"The {'fight' if before.open_fight else 'dilemma'} is left behind.")


def _head_harbor(turn: Turn[Adventure], title: str) -> None:
    heading = Moment(title or "A Safe Harbor", heading=True, about=f"harbor {turn.state.harbors}")
    turn.moments.append(replace(heading, part=Part.ENDING, names=(title,) if title else ()))


def _trained(turn: Turn[Adventure], player: Player, what: str, news: str) -> None:
    left = counted(turn.state.card(player).training_points, "point")
    turn.did(f"{name(turn, player)}'s training")
    turn.say(f"{name(turn, player)} {news}, with {left} left.")
    turn.aside(f"{name(turn, player)} trained {what}.")
