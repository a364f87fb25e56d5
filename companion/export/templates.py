"""The HTML templates, in which everything is escaped unless it is marked as markup."""

from collections.abc import Iterator
from typing import Any


def render(template: str, **values: Any) -> Iterator[str]:
    """A piece at a time, so that the page is never all in memory."""
    from jinja2 import Environment, PackageLoader, StrictUndefined  # the daemon seldom needs it

    environment = Environment(
        loader=PackageLoader("companion.export", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(template).generate(values)
