"""Commands that look after the collection."""

from typing import Annotated

import typer

from studyknn.cli.shared import open_collection, print_rows
from studyknn.model.settings import RULES, setting_name, show_setting

app = typer.Typer()


@app.command(context_settings={"ignore_unknown_options": True})  # so that -1 is refused as a value
def config(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    value: Annotated[list[str] | None, typer.Argument(metavar="[VALUE]")] = None,
) -> None:
    """List the settings, print one, or change one."""
    name = name and setting_name(name)
    collection = open_collection(context)
    if not name:
        shown = {each: show_setting(each, collection.settings) for each in RULES}
        print_rows(
            (each, shown[each] if len(shown[each]) < 20 else "(long)", rule.meaning)
            for each, rule in RULES.items()
        )
    elif value:
        print(f"{name} = {collection.set(name, ' '.join(value))}")
    else:
        print(show_setting(name, collection.settings))
