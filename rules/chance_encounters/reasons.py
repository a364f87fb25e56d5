"""Why Chance Encounters refuses an action."""

from enum import Enum, auto


class Reason(Enum):
    TOO_FEW_PLAYERS = auto()
    STORY_IS_OVER = auto()
    PAST_THAT_STEP = auto()
    NO_SCENE = auto()
    SOLO_SCENE = auto()
    CANNOT_AFFORD = auto()
    COUNT_OUT_OF_RANGE = auto()
    NOTHING_SPENT = auto()
    NO_NEW_LOCATION = auto()
    TOO_MANY_LOCATION_TRAITS = auto()
    NO_SUCH_LOCATION = auto()
    NO_SUCH_CHARACTER = auto()
    NO_SUCH_TRAIT = auto()
    FACT_ABOUT_MAIN_CHARACTER = auto()
    NOT_THE_STORYTELLER = auto()
    NO_CHALLENGE = auto()
    TOO_MANY_DICE = auto()
    NO_DICE = auto()
    ALREADY_SWAYED = auto()
    NOT_BACKING = auto()
    ALREADY_WALKED = auto()
    NOTHING_TO_COUNTER = auto()
    FREE_ACTION = auto()
    OWN_SPEND = auto()
    ALREADY_COUNTERED = auto()
    NO_ESCALATION = auto()
    NOTHING_TO_RAISE = auto()
