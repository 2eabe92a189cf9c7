"""Fills the HTML templates. Everything put into one is escaped."""

from collections.abc import Iterator
from typing import Any


def render(template: str, **values: Any) -> Iterator[str]:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("studyknn.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).generate(**values)
