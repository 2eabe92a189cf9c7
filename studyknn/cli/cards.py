"""Commands for your own cards: add, find and import."""

import os
import signal
from pathlib import Path
from threading import current_thread, main_thread
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperCommand

from studyknn.cli import advice
from studyknn.cli.progress_line import ProgressLine
from studyknn.cli.shared import (
    TAKES_A_SEARCH,
    AsJson,
    as_one_search,
    has_terminal,
    open_collection,
    run_app,
    tell,
    with_wildcards_expanded,
)
from studyknn.model.batches import batches
from studyknn.model.errors import FileError, UserError
from studyknn.model.notes import Note
from studyknn.model.search import Sort
from studyknn.wording import counted, one_line, printable

app = typer.Typer()

CardType = Literal["basic", "reversed", "cloze", "typed", "choice", "formula"]


class _TakesLists(TyperCommand):
    """An answer may start as a list does, with "- [x]", and is then no option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spaced = [f" {each}" if each.startswith(("- ", "-\t", "-[")) else each for each in args]
        return super().parse_args(ctx, spaced)


@app.command(cls=_TakesLists)
def add(
    context: typer.Context,
    front: Annotated[str | None, typer.Argument(metavar="[QUESTION]")] = None,
    back: Annotated[str, typer.Argument(metavar="[ANSWER]", show_default=False)] = "",
    deck: Annotated[
        str, typer.Option("--deck", metavar="DECK", help="Made if it is new.")
    ] = "My cards",
    tags: Annotated[list[str] | None, typer.Option("--tag", "--tags", metavar="TAG")] = None,
    card_type: Annotated[CardType, typer.Option("--type")] = "basic",
    editor: Annotated[bool, typer.Option("--editor", help="Write the card in $EDITOR.")] = False,
) -> None:
    """Add a card. With no question, opens the card editor."""
    from studyknn.services.cards import attachments, editing

    if front is None and not editor and not has_terminal():
        raise UserError(
            'Give a question and an answer, as in `studyknn add "What is k?" "A count."`.'
        )
    collection = open_collection(context)
    deck = collection.deck_name_for(deck) or editing.DEFAULT_DECK
    if front is None and not editor:
        from studyknn.tui.base import places

        run_app(collection, places.Edit(deck=deck))
        return
    notes = [Note(editing.compose(front or "", back, card_type, " ".join(tags or ())), deck)]
    for note in _edited(notes) if editor else notes:
        attached = attachments.gather(collection, note.content)
        duplicate = editing.duplicate(collection, attached.content)
        if duplicate and duplicate.is_same_card:
            tell("That card is already in the collection, so it was not added again.")
            continue
        count = len(editing.save(collection, attached.content, note.deck, files=attached.files))
        if attached.missing:
            tell(attached.warning)
        if duplicate:
            tell(
                f"Another card has the same question, with the answer: {one_line(duplicate.answer)}"
            )
        print(f"Added {counted(count, 'card')} to {collection.deck_name_for(note.deck)}.")


@app.command(context_settings=TAKES_A_SEARCH)
def search(
    context: typer.Context,
    words: Annotated[
        list[str], typer.Argument(metavar="TEXT", help="Words, or, *, deck:, tag:, is:, added:.")
    ],
    sort: Sort = Sort.ADDED,
    as_json: AsJson = False,
) -> None:
    """Find cards."""
    from studyknn.markup.faces import faces
    from studyknn.markup.flat import flat
    from studyknn.services.cards import browsing
    from studyknn.services.transfer import export_tables

    collection = open_collection(context)
    typed = as_one_search(words)
    card_ids = browsing.find(collection, typed, sort)
    if as_json:
        export_tables.write(export_tables.cards_with_ids(collection, card_ids), "json", None)
        return
    for batch in batches(card_ids, 1000):
        for card in browsing.load(collection, batch):
            sides = faces(card.content, card.ordinal)
            question, answer = (
                one_line(flat(each)) for each in (sides.question, sides.answer or sides.revealed)
            )
            print(card.id, card.deck, question, answer, sep="\t")
    hint = "" if card_ids else browsing.why_none(collection, typed)
    tell(f"{counted(len(card_ids), 'card')} found. {hint}".strip())


@app.command("import")
def import_files(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE or FOLDER...", help="- reads what is piped or pasted."),
    ] = None,
    deck: Annotated[
        str | None, typer.Option("--deck", metavar="NAME", help="Put new cards here.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and save nothing.")] = False,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Accept the guess for unmarked notes.")
    ] = False,
    overwrite: Annotated[
        bool,
        typer.Option(
            "--overwrite", help="Let the file win over edits and deletions made in the app."
        ),
    ] = False,
    separator: Annotated[
        str | None, typer.Option(help="What divides a question from its answer.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="For text that is not Unicode or Windows-1252.")
    ] = None,
    follow: Annotated[
        bool, typer.Option("--follow", help="Also take in its changes at each launch.")
    ] = False,
    unfollow: Annotated[
        bool, typer.Option("--unfollow", help="Stop following it. Its cards stay.")
    ] = False,
    following_only: Annotated[
        bool, typer.Option("--following", help="List what is followed.")
    ] = False,
) -> None:
    """Bring in decks, tables, Anki packages or notes."""
    if following_only or unfollow:
        if follow or (following_only and (unfollow or paths)):
            raise UserError(
                "Give one of --follow, --unfollow and --following; the last takes no path."
            )
        if following_only:
            _list_followed(context)
            return
    if not paths:
        raise UserError("Name a FILE or FOLDER, or - for what is piped or pasted.")
    if unfollow:
        _unfollow(context, paths, dry_run)
        return
    from studyknn.services.transfer import following, importing
    from studyknn.services.transfer.import_report import in_brief

    progress = ProgressLine()

    def confirm(path: Path, guessed: list[Note]) -> list[Note]:
        progress.clear()
        return guessed if yes and not dry_run else _confirmed(path, guessed, dry_run)

    def committing() -> None:
        """From here on Ctrl-C could undo nothing, and would only hide what was done."""
        if current_thread() is main_thread():
            before = signal.signal(signal.SIGINT, signal.SIG_IGN)
            context.find_root().call_on_close(lambda: signal.signal(signal.SIGINT, before))

    if separator and separator.lower() in ("tab", "\\t"):
        separator = "\t"
    if separator in ('"', "\n", "\r"):
        raise UserError("--separator cannot be a quotation mark or a line break; name another.")
    paths = with_wildcards_expanded(paths)
    options = importing.Options(deck, dry_run, overwrite, encoding, separator)
    importing.require_a_file(paths)
    collection, failed = open_collection(context), False
    if deck is not None and not collection.deck_name_for(deck):
        raise UserError("--deck is empty; give the deck a name.")
    if Path("-") in paths and has_terminal():
        tell(f"Paste the cards, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'}.")
    with progress:
        bring_in = following.follow if follow else importing.import_all
        results = bring_in(collection, paths, options, confirm, progress, committing)
    for result in in_brief(results):
        if isinstance(result, UserError):
            failed = True
            tell(advice.explain(result))
        elif isinstance(result, str):
            print(result)
        else:
            print(printable("\n".join(result.lines(advice.FOR_REMARK))))
    if dry_run and not failed:
        print("This was a dry run: nothing was saved.")
    for path in paths if follow and not dry_run else ():
        if following.is_followed(collection, path):
            print(printable(f"Following {path}: its changes are taken in at each launch."))
    raise typer.Exit(failed)


def _list_followed(context: typer.Context) -> None:
    from studyknn.services.transfer import following

    all_followed = following.all_followed(open_collection(context))
    for followed in all_followed:
        print(printable(followed.path))
        for fault in followed.faults.values():
            print(printable(f"  {fault}"))
    if not all_followed:
        tell("Nothing is followed; `studyknn import FOLDER --follow` starts.")


def _unfollow(context: typer.Context, paths: list[Path], dry_run: bool) -> None:
    from studyknn.services.transfer import following

    if dry_run:
        raise UserError("--unfollow has no dry run; `studyknn import --following` lists them.")
    collection = open_collection(context)
    for path in paths:
        following.unfollow(collection, path)
        print(printable(f"No longer following {path}. Its cards stay."))


def _confirmed(path: Path, notes: list[Note], dry_run: bool) -> list[Note]:
    from studyknn.services.cards import editing

    if not dry_run and not has_terminal():
        guess = f"where its {counted(len(notes), 'card')} begin is a guess, so nothing was saved"
        raise FileError(str(path), f"{guess}; see it with --dry-run, or accept it with --yes.")
    while True:
        print(printable(editing.as_deck(notes)), end="")
        if dry_run:
            return notes
        guess = f"This split into {counted(len(notes), 'card')} is a guess."
        choice = input(f"{guess} Import it? [y]es, [e]dit, [n]o: ").strip().lower()
        if choice.startswith("y"):
            return notes
        if not choice.startswith("e"):
            raise FileError(str(path), "nothing was saved.")
        notes = _edited(notes)


def _edited(notes: list[Note]) -> list[Note]:
    """The notes after a turn in $EDITOR. Text that cannot be read is never thrown away."""
    from studyknn.services.cards import checking, editing
    from studyknn.tui import launchers

    text = editing.as_deck(notes)
    while True:
        before, text = text, launchers.edit(text)
        try:
            changed = editing.from_deck(text, notes[0].deck)
            for note in changed:
                if fault := checking.fault(note.content):
                    raise fault
        except UserError as error:
            if text == before or not has_terminal():
                print(printable(text))
                raise
            input(printable(f"{advice.explain(error)} Press Enter to edit it again."))
        else:
            return changed
