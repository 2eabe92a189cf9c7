"""Importing from inside the app."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.suggester import Suggester

from studyknn.model.errors import UserError
from studyknn.model.notes import Note
from studyknn.model.transfer import Progress
from studyknn.services.cards import editing
from studyknn.services.files import typed_path
from studyknn.services.transfer import importing
from studyknn.services.transfer.import_report import in_brief
from studyknn.tui import launchers
from studyknn.tui.advice import FOR_REMARK
from studyknn.tui.base.app import BaseApp
from studyknn.tui.base.dialog import CANCEL, Dialog
from studyknn.tui.dialogs.prompts import AskText
from studyknn.tui.dialogs.working import Working
from studyknn.tui.widgets.keys import Key
from studyknn.wording import counted, printable


class _FileNames(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        folder, slash, start = value.rpartition("/")
        try:
            paths = typed_path(folder + slash or ".").iterdir()
            names = [f"{path.name}/" if path.is_dir() else path.name for path in paths]
        except (OSError, ValueError, UserError):  # a NUL in a name is a ValueError
            return None
        matches = [name for name in names if start and name.startswith(start)]
        return folder + slash + min(matches) if matches else None


class _UnconfirmedError(Exception):
    """Stops an import whose cards were guessed, so that the guess can be shown."""

    def __init__(self, notes: list[Note]) -> None:
        self.notes = notes


class Importer(AskText):
    def __init__(self) -> None:
        advice = (
            "A file or a folder: Markdown, CSV, xlsx, an Anki package or plain notes. "
            "Importing again updates the cards."
        )
        names = _FileNames(use_cache=False, case_sensitive=True)
        super().__init__("Import", advice, self._start, suggester=names)

    def _start(self, typed: str) -> None:
        path = typed_path(typed)
        if path == Path("-"):  # standard input is the keyboard here
            path = path.absolute()
        importing.require_a_file([path])
        self.app.switch_screen(Working("Import", partial(_import, self.app, path, None)))


class _Guess(Dialog[None]):
    KEYS = [
        Key("y", "accept", "import"),
        Key("e", "edit", "edit in $EDITOR"),
        Key("j k", label="scroll"),
        CANCEL,
    ]

    def __init__(self, path: Path, notes: list[Note]) -> None:
        self._path, self._deck, self._text = path, notes[0].deck, editing.as_deck(notes)
        cards = counted(len(notes), "card")
        title = f"These notes are unmarked: is this split into {cards} right?"
        super().__init__(title, self._shown())

    def _shown(self) -> list[Text]:
        text = Text(printable(self._text.split("---\n\n", 1)[-1]))
        text.highlight_regex(r"(?m)^Q:.*", "heading")
        return [text]

    def action_edit(self) -> None:
        self._text = self.app.outside(partial(launchers.edit, self._text))
        self.sheet.show(self._shown())

    def action_accept(self) -> None:
        notes = editing.from_deck(self._text, self._deck)
        self.app.switch_screen(Working("Import", partial(_import, self.app, self._path, notes)))


def _import(
    app: BaseApp, path: Path, confirmed: list[Note] | None, progress: Progress
) -> Iterator[str]:
    def confirm(_: Path, guessed: list[Note]) -> list[Note]:
        if confirmed is None:
            raise _UnconfirmedError(guessed)
        return confirmed

    try:
        results = importing.import_all(
            app.collection, [path], importing.Options(), confirm, progress
        )
        for result in in_brief(results):
            if isinstance(result, UserError):
                yield app.explain(result)
            elif isinstance(result, str):
                yield result
            else:
                yield from result.lines(FOR_REMARK)
    except _UnconfirmedError as guess:
        app.call_later(app.switch_screen, _Guess(path, guess.notes))
