"""The `export` commands."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from studyknn.cli import advice
from studyknn.cli.progress_line import ProgressLine
from studyknn.cli.shared import (
    DeckArgument,
    DeckOption,
    Output,
    SearchOption,
    format_option,
    found_by,
    open_collection,
    tell,
)
from studyknn.model.errors import UserError
from studyknn.model.progress import no_progress

app = typer.Typer(name="export", help="Write your progress, answers or cards to a file.")

Since = Annotated[str | None, typer.Option(metavar="DATE", help="From this study day on.")]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="Up to and including this day.")]
Grouping = Literal["day", "deck", "card", "kind"]


@app.command()
def stats(
    context: typer.Context,
    by: Annotated[Grouping, typer.Option(help="What each row stands for.")] = "day",
    file_format: Annotated[str | None, format_option("csv", "json", "html")] = None,
    output: Output = None,
    deck: DeckOption = None,
    since: Since = None,
    until: Until = None,
) -> None:
    """Your progress, as a table or as a report in HTML."""
    _export(context, f"by-{by}", file_format, output, deck, since, until)


@app.command()
def reviews(
    context: typer.Context,
    file_format: Annotated[str | None, format_option("csv", "json")] = None,
    output: Output = None,
    deck: DeckOption = None,
    since: Since = None,
    until: Until = None,
) -> None:
    """Every answer."""
    _export(context, "reviews", file_format, output, deck, since, until)


@app.command()
def cards(
    context: typer.Context,
    deck: DeckArgument = None,
    file_format: Annotated[str | None, format_option("csv", "json", "markdown", "apkg")] = None,
    output: Output = None,
    search: SearchOption = None,
) -> None:
    """Your cards."""
    _export(context, "cards", file_format, output, deck, search=search)


def _export(
    context: typer.Context,
    what: str,
    file_format: str | None,
    output: Path | None,
    deck: str | None,
    since: str | None = None,
    until: str | None = None,
    search: str | None = None,
) -> None:
    from studyknn.services.progress.summary import Scope, read_day
    from studyknn.services.transfer import exporting

    first, last = (None if each is None else read_day(each) for each in (since, until))
    if first is not None and last is not None and first > last:
        raise UserError(f"--since {since} is after --until {until}; swap them.")
    collection = open_collection(context)
    scope = Scope(collection.find_deck(deck), first, last)
    if search is not None:
        scope = Scope(card_ids=found_by(collection, search, scope.deck))
    with ProgressLine() as progress:
        remarks = exporting.export(
            collection, what, scope, file_format, output, progress if output else no_progress
        )
    for line in remarks:
        tell(advice.FOR_REMARK.get(line, line))
