"""The `sheet` command."""

import sys
from typing import Annotated

import typer

from studyknn.cli.shared import Output, open_collection, tell

app = typer.Typer()


@app.command()
def sheet(
    context: typer.Context,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TOPIC]...", help="Or lessons or kinds; all if left out."),
    ] = None,
    file_format: Annotated[
        str | None,
        typer.Option(
            "--format", metavar="html/markdown", help="Default: html, but markdown on a terminal."
        ),
    ] = None,
    output: Output = None,
) -> None:
    """Write two pages of formulas and your commonest slips."""
    from studyknn.services.course import formula_sheet

    chosen = formula_sheet.select(names or [])
    if not file_format and not output and sys.stdout.isatty():
        file_format = "markdown"
    formula_sheet.write(open_collection(context), chosen, file_format, output)
    if output:
        tell(f"Wrote {output}.")
