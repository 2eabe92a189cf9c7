"""Adding a note or editing one, beside a preview of its cards."""

from collections.abc import Callable, Iterable
from functools import partial

from rich.text import Text
from textual.containers import Horizontal, Vertical
from textual.content import Content as TextualContent
from textual.suggester import SuggestFromList
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Input, Label, TextArea

from studyknn.model.cards import Card
from studyknn.model.errors import UserError
from studyknn.model.notes import Content, Note
from studyknn.services.cards import attachments, checking, editing
from studyknn.tui import launchers
from studyknn.tui.base.page import BACK, HELP, Page
from studyknn.tui.cards.clash import ClashDialog
from studyknn.tui.cards.note_preview import preview
from studyknn.tui.dialogs.prompts import Confirm
from studyknn.tui.widgets.keys import Key
from studyknn.tui.widgets.lines import Lines
from studyknn.tui.widgets.sheet import Sheet
from studyknn.tui.widgets.tabs import TabBar
from studyknn.wording import counted, one_line, printable

_TITLES = {
    "cloze": ("Text, with [parts] to hide", "Extra, shown with the answer"),
    "choice": ("Question", "Options: - [x] right, - [ ] wrong"),
    "formula": ("Question, using {{a}}", "a = 1..9, then answer = …"),
}
_TYPES_IN_WORDS = "basic, reversed, cloze, typed, choice or formula"


class Editor(Page):
    ABOUT = (
        "Text is shown as you write it, but for `code`, **bold**, $LaTeX$ and fenced code. "
        "An edit keeps the card's history."
    )
    KEYS = [
        Key("ctrl+s,f2", "save", "save", "Save", priority=True),
        Key("tab", "app.focus_next", "next field", "Next field", priority=True),
        Key("ctrl+t,f7", "next_type", "type", f"Type: {_TYPES_IN_WORDS}", priority=True),
        Key("ctrl+o,f4", "outside", "$EDITOR", "Write in $EDITOR", priority=True),
        BACK._replace(priority=True),
        HELP.while_typing,
    ]

    def __init__(
        self, card: Card | None, deck: str | None, earlier: "Editor | None" = None
    ) -> None:
        """`earlier` is the editor whose unsaved text this one carries on."""
        super().__init__(classes="wide")
        self._card, self._earlier = card, earlier
        self._type = "basic"
        self._front, self._back = TextArea(classes="box"), TextArea(classes="box")
        self._deck, self._tags = Input(compact=True), Input(compact=True, placeholder="none")
        self._types = TabBar(editing.TYPES, "type")
        self._kind = Label(id="kind", markup=False)  # in the types' place, for a skill
        self._status, self._preview = Lines(classes="note"), Sheet(classes="box")
        self._draft: str | None = None  # from $EDITOR, kept while it cannot be read
        self._pause: Timer | None = None
        self._start = Note(Content(""), deck or editing.DEFAULT_DECK)
        if card:
            self._start = Note(card.content, card.deck)
        self._saved: tuple[str, ...] = ()
        self._shown_front: str | None = None
        self._shown_back: str | None = None

    def body(self) -> Iterable[Widget]:
        yield Horizontal(Label("Type"), self._types, self._kind, classes="fields")
        yield Horizontal(Label("Deck"), self._deck, Label("Tags"), self._tags, classes="fields")
        yield Horizontal(Vertical(self._front, self._back), self._preview)
        yield self._status

    def on_mount(self) -> None:
        names = [deck.name for deck in self.app.collection.decks()]
        self._deck.suggester = SuggestFromList(names, case_sensitive=False)
        if self._card and not self._earlier:  # it may have changed since it was listed or asked
            self._card = editing.find_again(self.app.collection, self._card) or self._card
            self._start = Note(self._card.content, self._card.deck)
        self._fill(self._start)
        self._saved = self._typed
        self._shown_front, self._shown_back = self._front.text, self._back.text
        if self._earlier:
            self._fill(Note(self._earlier._content, self._earlier._deck.value))
            self._draft = self._earlier._draft
        self.title_bar.set("Edit" if self._card else "Add")
        self.key_bar.set(self.labelled_keys())

    def on_text_area_changed(self) -> None:
        if self._pause:
            self._pause.stop()
        self._pause = self.set_timer(0.1, self._update)

    def action_next_type(self) -> None:
        if self._type in editing.TYPES:
            self.action_type((editing.TYPES.index(self._type) + 1) % len(editing.TYPES))

    def action_type(self, index: int) -> None:
        self._type = editing.TYPES[index]
        self._update()

    def action_save(self) -> None:
        content, files, _ = self._attached()
        duplicate = None if self._card else editing.duplicate(self.app.collection, content)
        if duplicate and duplicate.is_same_card:
            raise UserError("This very card is already in the collection.")
        self._save(content, self._card, files)

    def _attached(self) -> attachments.Attached:
        return attachments.gather(self.app.collection, self._content, self._start.content)

    def _save(self, content: Content, card: Card | None, files: dict[str, bytes]) -> None:
        try:
            count = len(editing.save(self.app.collection, content, self._deck.value, card, files))
        except editing.EditClashError as clash:
            self.app.push_screen(ClashDialog(clash), partial(self._settle, clash.card, files))
            return
        self._draft = None
        if self._card:
            self.app.go_back()
            return
        self._fill(Note(content._replace(front="", back=""), self._deck.value), self._type)
        self._saved = self._typed
        self.title_bar.set("Add", Text(f"Added {counted(count, 'card')}", "good"))

    async def _settle(self, card: Card, files: dict[str, bytes], chosen: Content | None) -> None:
        if chosen:
            await self.app.attempt(partial(self._save, chosen, card, files))

    def action_outside(self) -> None:
        text = self._draft or editing.as_deck([Note(self._content, self._deck.value)])
        self._draft = self.app.outside(partial(launchers.edit, text))
        notes = editing.from_deck(self._draft, self._deck.value)
        if len(notes) != 1:
            raise UserError(f"That is {counted(len(notes), 'card')}; press ctrl+o and leave one.")
        self._draft = None
        self._fill(notes[0])

    def reopened(self) -> "Editor | None":
        """For a collection that was replaced. If the card is not in it, the text is a new card."""
        if not self._has_unsaved_text:
            return None
        card = self._card and editing.find_again(self.app.collection, self._card)
        if card:
            card = card._replace(content=self._start.content, deck=self._start.deck)
        return Editor(card, self._deck.value, self)

    @property
    def _has_unsaved_text(self) -> bool:
        blank = not self._card and not (self._front.text + self._back.text).strip()
        return bool(self._draft) or (self._typed != self._saved and not blank)

    def leave(self, go: Callable[[], None]) -> None:
        if not self._has_unsaved_text:
            go()
        else:
            text = "What you wrote is not saved."
            self.app.push_screen(Confirm("Unsaved text", text, go, "discard it", "go on writing"))

    @property
    def _typed(self) -> tuple[str, ...]:
        return self._front.text, self._back.text, self._type, self._tags.value, self._deck.value

    @property
    def _content(self) -> Content:
        content = editing.compose(self._front.text, self._back.text, self._type, self._tags.value)
        if self._card is None or content.type is not self._card.content.type:
            return content
        # A field cannot hold every character, so a side that was not touched is not read back.
        if self._front.text == self._shown_front:
            content = content._replace(front=self._card.content.front)
        if self._back.text == self._shown_back:
            content = content._replace(back=self._card.content.back)
        return content

    def _fill(self, note: Note, type_name: str = "") -> None:
        content = note.content
        self._front.text, self._back.text = printable(content.front), printable(content.back)
        self._deck.value, self._tags.value = note.deck, one_line(" ".join(content.tags))
        self._type = type_name or content.kind or content.type
        self._update()
        self.set_focus(self._front)

    def _update(self) -> None:
        attached = attachments.Attached(self._content, {}, [])
        with self.app.reporting():
            attached = self._attached()
        content = attached.content
        if attached.files:
            self.app.gallery().unsaved = attached.files
        can_change = self._type in editing.TYPES
        self._types.display, self._kind.display = can_change, not can_change
        if can_change:
            self._types.select(editing.TYPES.index(self._type))
        else:
            self._kind.update(printable(self._type))
        titles = _TITLES.get(self._type, ("Question", "Answer"))
        self._front.border_title, self._back.border_title = map(TextualContent, titles)
        fault = checking.fault(content) if content.front else None
        self._preview.border_title = "Preview"
        can_preview = content.front and not (fault and content.kind)
        self._preview.show(preview(content) if can_preview else [])
        self._status.show(Text(printable(str(fault or attached.warning)), "muted"))
        if not content.front:
            return
        note_id = self._card.note_id if self._card else None
        with self.app.reporting():
            if duplicate := editing.duplicate(self.app.collection, content, note_id):
                answer = one_line(duplicate.answer)
                warning = f"Another card has this question, with the answer: {answer}"
                self._status.show(Text(warning, "hard"))
