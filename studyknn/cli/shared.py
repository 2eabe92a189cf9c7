"""What the commands share: common options, opening the collection, and printing."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from studyknn.cli.progress_line import ProgressLine
from studyknn.model.errors import UserError
from studyknn.wording import one_line, printable, printable_json

# Every command imports what it needs when it runs, so that no command pays for another's.
if TYPE_CHECKING:
    from studyknn.model.notes import Deck
    from studyknn.services.collection import Collection
    from studyknn.tui.base.places import Place

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Output = Annotated[
    Path | None,
    typer.Option(
        "-o", "--output", metavar="FILE", help="Write to this file; its ending sets the format."
    ),
]
# So that -word excludes.
TAKES_A_SEARCH = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
SearchWords = Annotated[
    list[str], typer.Argument(metavar="TEXT", help="Words, or, *, deck:, tag:, is:, added:.")
]
SearchOption = Annotated[
    str | None, typer.Option("--search", metavar="TERMS", help="Only the cards that this finds.")
]
DeckOption = Annotated[str | None, typer.Option("--deck", metavar="DECK", help="Only this deck.")]
DeckArgument = Annotated[
    str | None, typer.Argument(metavar="[DECK]", help="A deck; all if left out.")
]


def format_option(*formats: str) -> Any:
    return typer.Option("--format", metavar="/".join(formats), help=f"Default: {formats[0]}.")


def open_collection(context: typer.Context) -> "Collection":
    from studyknn.services import opening

    with ProgressLine() as progress:
        collection = opening.open_collection(context.find_root().obj, progress=progress)
    return context.with_resource(collection)


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def require_terminal(instead: str) -> None:
    if not has_terminal():
        raise UserError(f"This needs a terminal; run it in one, or use `studyknn {instead}`.")


def run_app(collection: "Collection", first: "Place | None" = None) -> None:
    # Textual reads this on import. It paints on a tick, so at its usual 60 a key waits up to 17 ms.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    from studyknn.tui.app import StudyApp

    app = StudyApp(collection, first)
    app.run()
    if app.return_code:
        raise typer.Exit(app.return_code)


def with_wildcards_expanded(paths: Iterable[Path]) -> list[Path]:
    """The shells of Windows leave `*.csv` to the program.

    Typer can expand arguments there, but does so to all of them, such as a card's `2*x?`.
    """
    from glob import glob

    found = []
    for path in paths:
        pattern = os.path.expanduser(path).replace("[", "[[]")  # noqa: PTH111
        matches = [] if os.path.lexists(path) else sorted(glob(pattern, recursive=True))  # noqa: PTH207
        found += [Path(match) for match in matches] or [path]
    return found


def as_one_search(words: Sequence[str]) -> str:
    """The shell has taken the quotes off `deck:"My cards"`, but also off `"(a or b)"`."""

    def is_a_phrase(word: str) -> bool:
        is_a_group = word.removeprefix("-").startswith("(") and word.endswith(")")
        return len(words) > 1 and " " in word and '"' not in word and not is_a_group

    def quoted(word: str) -> str:
        return f'-"{word[1:]}"' if word[0] == "-" and word[1].isalpha() else f'"{word}"'

    return " ".join(quoted(word) if is_a_phrase(word) else word for word in words)


def found_by(collection: "Collection", typed: str, deck: "Deck | None") -> list[int]:
    """The cards for a `--search` option. Finding none is an error, as there is nothing to do."""
    from studyknn.services.cards import browsing

    if not (card_ids := browsing.find(collection, typed, within=deck)):
        hint = browsing.why_none(collection, typed)
        raise UserError(f'No card matches "{one_line(typed)[:60]}". {hint}'.strip())
    return card_ids


def print_json(value: Any) -> None:
    text = json.dumps(value, ensure_ascii=False)
    print(printable_json(text) if sys.stdout.isatty() else text)


def print_rows(rows: Iterable[Sequence[object]]) -> None:
    """Columns that line up, numbers to the right."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table.grid(padding=(0, 2))
    for row in rows:
        table.add_row(
            *(
                Text(one_line(str(cell)), justify="right" if isinstance(cell, int) else "left")
                for cell in row
            )
        )
    console = Console(width=sys.maxsize, force_terminal=False)  # so that no cell is wrapped or cut
    if table.rows:
        for line in console.render_lines(table, pad=False):
            print("".join(segment.text for segment in line).rstrip())


def tell(message: str) -> None:
    """A word about the work, which is no part of its result."""
    print(printable(message), file=sys.stderr)
