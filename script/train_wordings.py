"""Train each game's model on its wordings: `python script/train_wordings.py [GAME...]`."""

import sys

from companion.dialogue.lexicon import focus_for
from companion.games.catalogue import GAMES
from companion.understanding.lessons import PLAYERS
from companion.understanding.training import train

if __name__ == "__main__":
    for game in sys.argv[1:] or GAMES:
        train(focus_for(game, PLAYERS).phrasebook)
