"""Importing from inside the app."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.suggester import Suggester

from studyknn.model.errors import UserError
from studyknn.model.notes import Note
from studyknn.model.progress import Progress
from studyknn.services.cards import editing
from studyknn.services.files import typed_path
from studyknn.services.transfer import following, importing
from studyknn.services.transfer.import_report import in_brief
from studyknn.tui import launchers
from studyknn.tui.advice import FOR_REMARK
from studyknn.tui.base.app import BaseApp
from studyknn.tui.base.dialog import CANCEL, Dialog
from studyknn.tui.dialogs.prompts import COMPLETE, GO, AskText
from studyknn.tui.dialogs.working import Working
from studyknn.tui.widgets.keys import Key
from studyknn.wording import counted, printable

_ADVICE = (
    "A file or a folder: Markdown, Obsidian or Logseq notes, CSV, xlsx or an Anki package. "
    "Importing again updates the cards; one that you follow is updated at each launch."
)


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


_FOLLOW = Key("ctrl+f", "follow", "follow or stop", priority=True)


class Importer(AskText):
    KEYS = [*AskText.KEYS, _FOLLOW]

    def __init__(self) -> None:
        names = _FileNames(use_cache=False, case_sensitive=True)
        super().__init__("Import", _ADVICE, self._start, suggester=names)
        self.key_bar.set([GO, _FOLLOW, COMPLETE, CANCEL])

    def on_mount(self) -> None:
        self._show_followed()

    def action_follow(self) -> None:
        path = self._path(self.typed)
        if following.is_followed(self.app.collection, path):
            following.unfollow(self.app.collection, path)
            self._show_followed()
            self.app.notices.show("It is no longer followed. Its cards stay.", "information")
        else:
            self._start(self.typed, follow=True)

    def _show_followed(self) -> None:
        paths = [each.path for each in following.all_followed(self.app.collection)]
        lines = [Text(printable(f"Following {path}"), "muted") for path in paths]
        self.sheet.show([Text(_ADVICE), *lines, Text()])
        self.sheet.refresh(layout=True)

    def _path(self, typed: str) -> Path:
        path = typed_path(typed)
        return path.absolute() if path == Path("-") else path  # standard input is the keyboard

    def _start(self, typed: str, *, follow: bool = False) -> None:
        path = self._path(typed)
        importing.require_a_file([path])
        self.app.switch_screen(Working("Import", partial(_import, self.app, path, follow, None)))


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
        self.app.switch_screen(
            Working("Import", partial(_import, self.app, self._path, False, notes))
        )


def _import(
    app: BaseApp, path: Path, follow: bool, confirmed: list[Note] | None, progress: Progress
) -> Iterator[str]:
    def confirm(_: Path, guessed: list[Note]) -> list[Note]:
        if follow:
            raise UserError(
                "Where its cards begin is a guess, so it cannot be followed; import it."
            )
        if confirmed is None:
            raise _UnconfirmedError(guessed)
        return confirmed

    try:
        bring_in = following.follow if follow else importing.import_all
        results = bring_in(app.collection, [path], importing.Options(), confirm, progress)
        for result in in_brief(results):
            if isinstance(result, UserError):
                yield app.explain(result)
            elif isinstance(result, str):
                yield result
            else:
                yield from result.lines(FOR_REMARK)
        if follow and following.is_followed(app.collection, path):
            yield "Following it: its changes are taken in at each launch."
    except _UnconfirmedError as guess:
        app.call_later(app.switch_screen, _Guess(path, guess.notes))
