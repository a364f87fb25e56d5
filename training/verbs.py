"""The forms of a verb, given the one that follows a name, such as "takes"."""

import re

from training.material import manners


def base_form(verb: str) -> str:
    irregular = {"has": "have", "goes": "go", "does": "do", "is": "are"}
    return irregular.get(verb) or re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|s$", "", _with_its_y(verb))


def ing_form(verb: str) -> str:
    return f"{_stem(base_form(verb))}ing"


def past_forms(verb: str) -> tuple[str, str]:
    """As in "took" and "taken"."""
    base = base_form(verb)
    if irregular := manners()["irregular"].get(base):
        return irregular.split()[0], irregular.split()[-1]
    past = re.sub(r"(?<=[^aeiou])y$", "i", _stem(base)) + "ed"
    return past, past


def _with_its_y(verb: str) -> str:
    return re.sub(r"(?<=..)ies$", "ys", verb)


def _stem(base: str) -> str:
    """Before an ending, "take" loses its e, and "drop" doubles its p."""
    is_short = re.fullmatch(r"[^aeiou]+[aeiou][^aeiouwxy]", base)
    return base + base[-1] if is_short else re.sub(r"(?<=.[^e])e$", "", base)
