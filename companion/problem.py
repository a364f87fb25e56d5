"""The one error that users see."""


class Problem(Exception):
    """Something the user can put right, in a sentence that names the cause."""
