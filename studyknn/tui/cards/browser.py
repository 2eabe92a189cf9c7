"""Finding cards, and changing one or many."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial

from rich.text import Text
from textual.containers import Container
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input

from studyknn.markup.faces import question_line
from studyknn.model.cards import Card, State
from studyknn.model.due_days import DueDays
from studyknn.model.errors import UserError
from studyknn.model.notes import deck_title
from studyknn.model.search import Sort
from studyknn.services.cards import browsing, card_facts, due_dates
from studyknn.services.cards.browsing import Change
from studyknn.tui.base import places
from studyknn.tui.base.changes import Changes
from studyknn.tui.base.lesson_key import LESSON, lesson_of
from studyknn.tui.base.page import BACK, HELP, Page
from studyknn.tui.base.rerun import Rerun
from studyknn.tui.dialogs.due_date import ask_due_date
from studyknn.tui.dialogs.prompts import AskText
from studyknn.tui.render.preview import whole_card
from studyknn.tui.render.ratings import days_text
from studyknn.tui.widgets.keys import Key
from studyknn.tui.widgets.rows import Rows
from studyknn.tui.widgets.sheet import Sheet
from studyknn.wording import counted, one_line

_PAGE = 100
_TO_LIST = Key("enter", "to_list", "act on cards", "Go to the list", priority=True)
_TO_SEARCH = Key("/", "to_search", "search", "back to the search")
_MARK = Key("space", "mark", "mark", "Mark a card")
_MARK_ALL = Key(
    "a", "mark_all", "", "mark all that were found", ("Mark all", "Every card that was found")
)
_EDIT = Key("e,enter", "edit", "edit", "Edit")
_MOVE = Key("m", "move", "move", "Move to a deck", ("Move", "To another deck"))
_TAG = Key("t", "tag", "tag", "add or remove tags", ("Tag", "Add or remove tags"))
_SUSPEND = Key("@", "suspend", "suspend", "Suspend or bring back", ("Suspend", "Or bring back"))
_RESET = Key("r", "reset", "reset", "reset to new", ("Reset", "Make new again"))
_DELETE = Key("d,delete", "delete", "delete", "delete or restore", ("Delete", "Or restore"))
_SET_DUE = Key("w", "set_due", "when", "say when it is due", ("Set due date", "Or spread them"))
_REVIEW = Key("v", "study", "review", "Review", ("Review these", "Those that are due or new"))
_CRAM = Key(
    "c", "study(True)", "cram", "cram", ("Cram these", "All, with no effect on the schedule")
)
_EXPORT = Key(
    "x", "export", "export", "export the marked, or all found", ("Export these", "To a file")
)
_UNDO = Key("u,ctrl+z", "undo", "undo", "Undo, as many steps as you like", shown="u")
_SORT = Key("s", "sort", "sort", "Sort by date added, due date, question, deck or lapses")
_SEARCH_KEYS = [Key("↑ ↓", label="choose"), _TO_LIST, BACK, HELP.while_typing]
_LIST_KEYS = [_MARK, _EDIT, _MOVE, _TAG, _SUSPEND, _DELETE, _UNDO, _SORT, _RESET, _TO_SEARCH, HELP]
_MARKED_KEYS = [_MARK, _REVIEW, _SET_DUE, _MOVE, _TAG, _SUSPEND, _DELETE, _CRAM, _EXPORT, HELP]


class Browser(Page):
    ABOUT = (
        'Search for words or "a phrase", with * for any text. Narrow with deck:, tag:, added:7, '
        "front:*word*, is:due, is:new, is:suspended, is:leech or is:deleted. A minus excludes, "
        "and (this or that) takes either."
    )
    AUTO_FOCUS = "Input"
    KEYS = [
        [_TO_LIST, _TO_SEARCH],
        [_MARK, _MARK_ALL],
        [_EDIT, Key("i", "history", help="history"), LESSON._replace(help="its lesson")],
        [_MOVE, _TAG, _SET_DUE],
        [_REVIEW, _CRAM, _EXPORT],
        [_SUSPEND, _RESET, _DELETE],
        _UNDO,
        _SORT,
        [Key("J", "scroll(2)", help="Scroll the preview"), Key("K", "scroll(-2)")],
        [Key("down", "step(1)", priority=True), Key("up", "step(-1)", priority=True)],
    ]

    def __init__(self, query: str = "") -> None:
        super().__init__(classes="wide")
        self._search = Input(
            query,
            placeholder="Search: words, deck:, tag:, is:due",
            compact=True,
            id="search",
            select_on_focus=False,
        )
        self._rows, self._preview = Rows(self._cells, [12, 9]), Sheet(classes="box")
        self._ids: list[int] = []
        self._pages: dict[int, list[Card]] = {}
        self._marked: set[int] = set()
        self._changes = Changes(self._changed)
        self._why_none = Text()
        self._sort = Sort.ADDED
        self._due_days = DueDays(today=0)
        self._finder = Rerun(self, self._find)

    def body(self) -> Iterable[Widget]:
        return self._search, Container(self._rows, self._preview, id="panes")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "to_list" or self.focused is self._search  # in the list, enter edits

    def on_screen_resume(self) -> None:
        self._finder.request()
        self.app.plan_again()

    def plan_changed(self) -> None:
        self._finder.request()

    def on_descendant_focus(self) -> None:
        self._show_keys()

    def on_input_changed(self) -> None:
        self._marked.clear()
        self._rows.cursor = 0
        self._finder.request()

    def on_rows_clicked(self, event: Rows.Clicked) -> None:
        if event.twice:
            self.action_edit()

    def on_rows_moved(self) -> None:
        card = self._card(self._rows.cursor)
        self._preview.show(whole_card(card.content, card.ordinal) if card else [self._why_none])
        place = [deck_title(card.deck), *card.content.tags] if card else []
        self._preview.border_title = Content(one_line(" · ".join(place)))
        status = f"{counted(len(self._ids), 'card')} · by {self._sort}"
        if self._marked:
            status = f"{len(self._marked):,} marked · {status}"
        self.title_bar.set("Browse", Text(status, "muted"))
        self._show_keys()

    def action_to_search(self) -> None:
        self.set_focus(self._search)

    def action_to_list(self) -> None:
        self.set_focus(self._rows)

    def action_step(self, by: int) -> None:
        self._rows.action_move(by)

    def action_mark(self) -> None:
        self._marked ^= set(self._ids[self._rows.cursor : self._rows.cursor + 1])
        self._rows.action_move(1)

    def action_mark_all(self) -> None:
        self._marked = set() if len(self._marked) == len(self._ids) else set(self._ids)
        self._rows.action_move(0)

    def action_sort(self) -> None:
        self._sort = list(Sort)[(list(Sort).index(self._sort) + 1) % len(Sort)]
        self._rows.cursor = 0
        self._finder.request()

    def action_edit(self) -> None:
        if card := self._card(self._rows.cursor):
            self.app.open(places.Edit(card))

    def action_lesson(self) -> None:
        if card := self._card(self._rows.cursor):
            self.app.open(lesson_of(card))

    def action_history(self) -> None:
        if card := self._card(self._rows.cursor):
            self.app.open(places.History(card.id))

    def action_move(self) -> None:
        names = [deck.name for deck in self.app.collection.decks()]
        decks = SuggestFromList(names, case_sensitive=False)
        advice = "The deck to move to. A new name makes a deck, and A::B puts B inside A."
        move = partial(self._apply, browsing.move)
        self.app.push_screen(AskText("Move", advice, move, suggester=decks))

    def action_tag(self) -> None:
        advice = "Tags to add. One written as -tag is removed."
        self.app.push_screen(AskText("Tag", advice, partial(self._apply, browsing.tag)))

    def action_set_due(self) -> None:
        self.app.push_screen(ask_due_date(partial(self._apply, due_dates.set_due)))

    def action_study(self, cram: bool = False) -> None:
        from studyknn.services.study.cram import start_cram
        from studyknn.services.study.review import start_review

        start = start_cram if cram else start_review
        self.app.open(places.Study(start(self.app.collection, only=self._marked_or_found())))

    def action_export(self) -> None:
        from studyknn.services.progress.summary import Scope

        self.app.open(places.Export(Scope(card_ids=self._marked_or_found())))

    def action_suspend(self) -> None:
        self._apply(browsing.suspend, not self._first_chosen().suspended)

    def action_reset(self) -> None:
        self._apply(browsing.reset)

    def action_delete(self) -> None:
        self._apply(browsing.restore if self._first_chosen().removed else browsing.delete)

    def action_undo(self) -> None:
        self._changes.undo(self.app.collection)

    def _show_keys(self) -> None:
        in_list = _MARKED_KEYS if self._marked else _LIST_KEYS
        self.key_bar.set(_SEARCH_KEYS if self.focused is self._search else in_list)

    def _marked_or_found(self) -> list[int]:
        # While a search runs, the list on screen is not its answer yet.
        if self._finder.running or not self._ids:
            raise UserError("No card is chosen.")
        return [each for each in self._ids if each in self._marked] or self._ids

    def _chosen(self) -> list[int]:
        """The marked cards, or the one under the cursor."""
        card_ids = self._marked_or_found()
        return card_ids if card_ids[0] in self._marked else [self._ids[self._rows.cursor]]

    def _first_chosen(self) -> Card:
        return browsing.load(self.app.collection, self._chosen()[:1])[0]

    def _apply(self, action: Callable[..., Change], *arguments: object) -> None:
        self._changes.add(action(self.app.collection, self._chosen(), *arguments))
        self._marked.clear()

    def _changed(self, notice: str) -> None:
        self._rows.border_subtitle = Content(notice)
        self._finder.request()
        self.app.plan_again()

    async def _find(self) -> None:
        collection, typed = self.app.collection, self._search.value
        try:
            self._ids = await asyncio.to_thread(browsing.find, collection, typed, self._sort)
            hint = "" if self._ids else browsing.why_none(collection, typed)
            self._why_none = Text(f"No card matches. {hint}", "muted")
        except UserError as error:
            self._why_none, self._ids = Text(one_line(str(error)), "hard"), []
        self._due_days = card_facts.due_days(self.app.collection)
        self._pages.clear()
        self._rows.set_count(len(self._ids))

    def _card(self, index: int) -> Card | None:
        page, place = divmod(index, _PAGE)
        with self.app.reporting():
            if page not in self._pages:
                self._pages[page] = browsing.load(
                    self.app.collection, self._ids[page * _PAGE : (page + 1) * _PAGE]
                )
            return next(iter(self._pages[page][place : place + 1]), None)
        return None

    def _cells(self, index: int) -> list[Text]:
        if (card := self._card(index)) is None:
            return [Text()]
        question = question_line(card.content, card.ordinal)
        left = Text.assemble(
            ("✓ ", "good.bold") if card.id in self._marked else "",
            (question, "muted" if card.suspended else ""),
        )
        deck = Text(card.deck.rpartition("::")[2], "muted", justify="left")
        return [left, deck, Text(_status(card, self._due_days), "accent")]


def _status(card: Card, due_days: DueDays) -> str:
    today, state = due_days.today, card.schedule.state
    if card.removed:
        return "deleted"
    if card.suspended or card.buried_on == today:
        return "suspended" if card.suspended else "buried"
    day = due_days.day_of(card)
    if card.schedule.due_day is None or day is None:
        return "new" if state is State.NEW else "learning"
    return "due" if day <= today else f"in {days_text(day - today, due_days.is_planned(card))}"
