"""The words that speech takes for a skill, a level and the like, so that a file takes them too."""

import tomllib
from functools import cache
from pathlib import Path

from companion.phrases.phrase_file import read_phrases
from companion.phrases.words import Words, words_of

FOLDER = Path(__file__).parent


def meaning(written: object, list_name: str) -> str | None:
    """`Stealth`, in the list `skill`, is `subterfuge`."""
    return _meanings(list_name).get(words_of(str(written)))


def keys_for(statistic: str) -> list[str]:
    """Its own name first: `defense`, `defence`, `armor` and so on."""
    return ["_".join(words) for words, it in _meanings("statistic").items() if it == statistic]


@cache
def _meanings(list_name: str) -> dict[Words, str]:
    choices = read_phrases(FOLDER / "phrases.toml").lists[list_name].values
    meanings = {words: str(value) for words, value in choices.items()}
    for choice, others in _synonyms().get(list_name, {}).items():
        for other in others.split(","):
            meanings.setdefault(words_of(other), meanings[words_of(choice)])
    return meanings


@cache
def _synonyms() -> dict[str, dict[str, str]]:
    return dict(tomllib.loads((FOLDER / "wordings.toml").read_text("utf-8"))["synonyms"])
