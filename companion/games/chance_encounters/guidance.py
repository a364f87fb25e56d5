"""Where we are, what comes next, and what the story holds."""

from collections.abc import Iterator

from companion.game_api.game import Page, handler
from companion.game_api.turn import Turn, View
from companion.games.chance_encounters import replies
from companion.games.chance_encounters.names import name
from companion.games.chance_encounters.setting_up import STEPS, list_characters
from companion.games.chance_encounters.walk import is_walking, resume_walk
from companion.prose import capital, sentence, spell
from rules.chance_encounters import scenes
from rules.chance_encounters.chart import RELATIONSHIPS, Purchase
from rules.chance_encounters.story import Phase, Story

MOST_READ = 8  # of a long list, only the latest are read aloud

LESSONS = {
    Phase.PREMISE: (
        "Chance Encounters is a story about ordinary people whose paths cross, and nobody runs it. "
        "Start by choosing where and when it happens; somewhere you all know is easiest. "
        "Agree how serious or silly it will be, and perhaps an event in the background. "
        "If the tone ever bothers you, say time out."
    ),
    Phase.LOCATIONS: (
        "Think up a few places together, where your characters could run into each other. "
        "Give each one to three traits. A trait is how a place feels, like: tempers run short. "
        "Traits will add dice to the challenges that happen there."
    ),
    Phase.CHARACTERS: (
        "Your character has four traits of personality, some good and some bad, and all different. "
        "One of them they hide, and the way they hide it is their mask. "
        "Their issue is a long struggle with themselves, and their problem is the trouble it has "
        "got them into today. Tell each other all of it."
    ),
    Phase.INTRODUCTIONS: (
        "In turn, tell a minute or two of your character's life, so that we get to know them. "
        "No other main character appears, nobody interrupts, and there are no dice."
    ),
    Phase.STORY: (
        "The storyteller says what the scene is about, and the others choose a hard dilemma for "
        "the storyteller's character. Set the place, the time and who is there, and play until the "
        "choice can't wait. Then say walk the traits, roll, and play out the result. "
        "Meanwhile the others may spend story dice to add people and facts."
    ),
    Phase.EPILOGUES: (
        "In turn, give us a last short look at your character, and where they go from here. "
        "Nobody interrupts, and there are no dice."
    ),
    Phase.OVER: "The story is told. On a computer, companion export writes it out for you to keep.",
}
CHALLENGE_LESSON = (
    "Name the two ways the character could go: those are the first and second sides. "
    "Every trait that pulls one way gives that side a die; if you can't agree, leave it out. "
    "Each player may add a story die. The side that rolls most of a kind wins, "
    "and the character does that."
)
IDEAS = (
    "Everyone in the room agrees, and they think it's wrong. Speak up, or go along?",
    "Somebody else is getting the blame for what they did. Own up, or keep quiet?",
    "A person who once let them down now needs a favour. Help, or turn away?",
    "The truth would hurt someone they love. Tell it, or lie?",
    "They overhear trouble that is none of their business. Step in, or walk on?",
    "They know what they ought to do, and it would cost them dearly. Do it, or duck it?",
    "The only way through is to let the mask slip. Show it, or keep hiding?",
    "Two people need them at once, and it's their call. Who loses out?",
    "They are offered what they've always wanted, by the wrong person. Take it, or refuse?",
    "An old promise falls due at the worst moment. Keep it, or break it?",
    "Someone asks them, sincerely, to stay. Stay, or go?",
    "An apology would end the quarrel, but they weren't in the wrong. Say sorry, or stand firm?",
)


@handler
def where_are_we(turn: Turn[Story]) -> None:
    story = turn.state
    if story.phase is Phase.OVER:
        turn.say("The story is over.")
    elif story.storyteller is None:
        turn.say(_between_scenes(turn))
    elif story.phase.is_solo:
        turn.say(f"{turn.name(story.storyteller)}'s {story.phase.removesuffix('s')}.")
    else:
        at = "" if story.location is None else f", at {replies.location(story, story.location)}"
        turn.say(
            sentence(f"Round {spell(story.round)}, {turn.name(story.storyteller)}'s scene{at}")
        )
    turn.say(open_challenge(turn))
    resume_walk(turn)


@handler
def my_count(turn: Turn[Story]) -> None:
    turn.say(replies.count(turn, turn.who(None, "Who is asking?")))
    turn.say(open_challenge(turn))
    resume_walk(turn)


@handler
def teach_me(turn: Turn[Story]) -> None:
    turn.say(CHALLENGE_LESSON if turn.state.challenge else LESSONS[turn.state.phase])
    if turn.state.phase.is_setup and not turn.state.challenge:
        turn.say("When you're ready, say: next step.")


@handler
def suggest_challenge(turn: Turn[Story]) -> None:
    story = turn.state
    turn.say_one_of(IDEAS)
    if story.storyteller and (issue := story.character_of(story.storyteller).issue):
        turn.tip("The best ones press on the character's issue.")
        turn.guide(sentence(f"{name(turn, story.storyteller)}'s issue is: {issue}"))


@handler
def list_lore(turn: Turn[Story], lore: str) -> None:
    lines = next(page.lines for page in lore_pages(turn) if lore in page.title.lower())
    if lore == "cast" and not lines and any(c.name for c in turn.state.characters.values()):
        turn.say("There are no side characters yet.")
        list_characters(turn)
        return
    if len(lines) > MOST_READ:
        turn.say(f"The latest {spell(MOST_READ)} of {spell(len(lines))}.")
    turn.say(" ".join(map(sentence, lines[-MOST_READ:])) or "There's nothing recorded yet.")


def lore_pages(view: View[Story]) -> Iterator[Page]:
    story = view.state

    def line(number: int, text: str, *, numbered: bool = True) -> str:
        return capital(f"{spell(number)}, " * numbered + text)

    def things(*kinds: Purchase) -> list[str]:
        return [replies.thing(view, k, t) for k in kinds for t in story.standing(k).values()]

    places = enumerate(story.standing(Purchase.LOCATION).items(), 1)
    cast = enumerate(story.standing(Purchase.NEW_CHARACTER).values(), 1)
    yield Page("The premise", replies.premise(story), foreword=True)
    yield Page(
        "Locations",
        [
            line(n, replies.location_in_full(story, i), numbered=bool(it.note))
            for n, (i, it) in places
        ],
    )
    yield Page(
        "The cast",
        [line(n, replies.thing(view, Purchase.NEW_CHARACTER, who)) for n, who in cast],
    )
    yield Page("Facts and twists", list(map(capital, things(Purchase.FACT, Purchase.NARRATED))))
    yield Page("Relationships", list(map(capital, things(*RELATIONSHIPS))))


def _between_scenes(view: View[Story]) -> str:
    story = view.state
    if story.phase.is_setup:
        return f"Setting up: the {story.phase}. {STEPS[story.phase]}"
    if story.told and not scenes.yet_to_tell(story, view.table.present):
        done = f"Round {spell(story.round)} is" if story.phase is Phase.STORY else "They are all"
        return f"{done} over. Say next scene, or start the epilogues."
    return "Between scenes. Say next scene."


def open_challenge(view: View[Story]) -> str:
    challenge = view.state.challenge
    if not challenge or view.throw_wanted:
        return ""
    if challenge.to_judge:
        return f"Walking the traits. {replies.pools(view, challenge)}"
    if is_walking(view.state):
        return "Say roll challenge, or a name and: is involved."
    return f"A challenge is open. {replies.pools(view, challenge)}"
