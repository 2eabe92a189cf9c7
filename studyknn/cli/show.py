"""The `show` command."""

import sys
from typing import Annotated

import typer

from studyknn.cli.shared import TAKES_A_SEARCH, SearchWords, as_one_search, open_collection, tell
from studyknn.model.batches import batches
from studyknn.model.search import Sort
from studyknn.wording import counted

app = typer.Typer()

_MOST_CARDS = 50
_PIPED_WIDTH, _WIDEST = 80, 100
_ROWS = 20  # that a figure may take


@app.command(context_settings=TAKES_A_SEARCH)
def show(
    context: typer.Context,
    words: SearchWords,
    sort: Sort = Sort.ADDED,
    limit: Annotated[
        int, typer.Option(min=0, metavar="N", help="At most this many cards; 0 for all.")
    ] = _MOST_CARDS,
) -> None:
    """Print both sides of the cards that a search finds."""
    from rich.console import Console

    from studyknn.services.cards import browsing
    from studyknn.tui.render.printed_card import printed_lines
    from studyknn.tui.theme import rich_theme

    collection, typed = open_collection(context), as_one_search(words)
    card_ids = browsing.find(collection, typed, sort)
    shown = card_ids[: limit or None]
    on_terminal = sys.stdout.isatty()
    console = Console(force_terminal=on_terminal, highlight=False, markup=False, emoji=False)
    console.size = min(console.width, _WIDEST) if on_terminal else _PIPED_WIDTH, _ROWS
    colour = on_terminal and not console.no_color
    console.push_theme(rich_theme(collection.settings.theme, colour=colour))
    for batch in batches(shown, 1000):
        for card in browsing.load(collection, batch):
            console.print(printed_lines(console, card), crop=False)
    found = f"{counted(len(card_ids), 'card')} found."
    if len(shown) < len(card_ids):
        found = f"Showed {len(shown):,} of {len(card_ids):,} cards; --limit 0 shows all."
    hint = "" if card_ids else browsing.why_none(collection, typed)
    tell(f"{found} {hint}".strip())
