"""Whether the table is on a break. It is saved, so that a restart does not open the microphone."""

from companion.store import BOX, Store

UNTIL_A_HOLD = "The microphone is off until somebody holds a button."


def is_saved(store: Store) -> bool:
    return bool(store.notes(BOX).get("break"))


def save(store: Store, on_a_break: bool) -> None:
    store.save(BOX, None, {"break": "yes" if on_a_break else ""})
