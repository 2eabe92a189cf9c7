"""Sitting a paper: one question at a time, or the overview of all of them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from studyknn.model.days import MINUTE
from studyknn.model.errors import PaperGoneError, TimeUpError, UserError
from studyknn.questions import choice_reader
from studyknn.questions.choice import PART, written
from studyknn.services.mock.sitting import Sitting, hand_in
from studyknn.tui.base.choice_sheet import CHOICE_KEYS, ChoiceSheet, choice_bar
from studyknn.tui.base.input_line import this_moment
from studyknn.tui.base.page import HELP, QUIT, Page
from studyknn.tui.dialogs.prompts import Confirm
from studyknn.tui.mock import paper_text
from studyknn.tui.mock.result import ResultScreen
from studyknn.tui.render import problem_text
from studyknn.tui.widgets.answer_panel import AnswerPanel, Field
from studyknn.tui.widgets.keys import Key
from studyknn.tui.widgets.rows import Rows
from studyknn.wording import counted, printable

_HURRY_FROM = 5 * MINUTE
_DEAF_SECONDS = 1.0  # once the time is up, for keys that were meant for a question

_ON = Key("enter", label="next", help="Go on to the next part, or the next question")
_SKIP = Key("ctrl+n,f4", "move(1)", "skip", "Next question", priority=True)
_RETURN = Key("ctrl+r,f3", "move(-1)", "return", "Previous question", priority=True)
_FLAG = Key("ctrl+f,f2", "flag", "flag", "Flag the question, or take its flag off", priority=True)
_OVERVIEW = Key(
    "escape", "back", "overview", "The overview; from there, leave with the clock stopped"
)
_OPEN = Key("enter", "open", "open", priority=True)
_MEDIA = Key("ctrl+o", "open_media", help="Open a picture or sound of your own card", priority=True)
_HAND_IN = Key("h", "hand_in", "hand in", "In the overview: hand the paper in")
_FLAG_ROW = Key("f", "flag_row", "flag", "flag")
_ANSWERING_BAR = [_ON, _SKIP, _RETURN, _FLAG, _OVERVIEW]
_OVERVIEW_BAR = [
    _OPEN,
    _FLAG_ROW,
    _HAND_IN,
    _OVERVIEW._replace(label="pause and leave"),
    QUIT,
    HELP,
]


class PaperScreen(Page):
    ABOUT = (
        "What you type or pick is saved at once, and can be changed until you hand in. Type a "
        "number or arithmetic, such as sqrt(13). Each part earns its own marks, also where it "
        "follows from an earlier error. In a select-all, wrong ticks cost marks."
    )
    KEYS = [
        _ON,
        CHOICE_KEYS,
        _SKIP,
        _RETURN,
        _FLAG,
        _MEDIA,
        _OVERVIEW,
        [_HAND_IN, _FLAG_ROW],
        _OPEN,
        Key("right", "move(1)"),
        Key("left", "move(-1)"),
        [
            Key("pageup", "scroll(-6)", help="Scroll a long question", priority=True),
            Key("pagedown", "scroll(6)", priority=True),
        ],
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting, self.session = sitting, sitting.session
        self._sheet = ChoiceSheet(classes="box roomy")
        self._sheet.pick_confirms = False  # the pick stays in view, and can be changed
        self._panel = AnswerPanel()
        self._rows = Rows(lambda at: paper_text.row(at, sitting.questions[at]), paper_text.WIDTHS)
        self._panel.display = self._rows.display = False

    def body(self) -> Iterable[Widget]:
        return self._sheet, self._panel, self._rows

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("open", "hand_in", "flag_row"):
            return self._rows.display
        return not (self._rows.display and action in ("move", "scroll", "open_media"))

    async def on_mount(self) -> None:
        self.set_interval(0.25, partial(self.app.attempt, self.tick))
        await self.app.attempt(partial(self._show_question, self.sitting.position))

    def tick(self) -> None:
        if not self.is_active and not self.sitting.time_left:
            return  # a dialog is answered first
        try:
            self.sitting.tick()
        except PaperGoneError:
            if self.is_active:
                self.app.go_back()
                raise
        self._show_clock()
        if self.is_active and not self.sitting.time_left:
            self._hand_in()

    def leave(self, go: Callable[[], None]) -> None:
        try:
            self.sitting.pause()
        except UserError as error:
            text = f"Your last answer is not saved. {self.app.explain(error)}"
            self.app.push_screen(Confirm("Leave?", text, go, "leave without it", "stay"))
        else:
            go()

    def action_back(self) -> None:
        if self._rows.display:
            super().action_back()
        else:
            self._show_overview()

    def action_move(self, by: int) -> None:
        position = self.sitting.position + by
        if position == len(self.sitting.questions):
            self._show_overview()
        elif position >= 0:
            self._show_question(position)

    def action_open(self) -> None:
        self._show_question(self._rows.cursor)

    def on_rows_clicked(self) -> None:
        self.action_open()

    def action_flag(self) -> None:
        self.sitting.flag(self._rows.cursor if self._rows.display else self.sitting.position)
        self._rows.refresh()
        self._show_borders()

    def action_flag_row(self) -> None:
        self.action_flag()

    def action_open_media(self) -> None:
        from studyknn.services.cards import media
        from studyknn.tui import launchers

        question = self.sitting.question
        choice = question.choice
        text = choice.card_text(marked=False) if choice else question.problem.question
        for file in media.unpack(self.app.collection, text):
            launchers.view(file)

    def action_hand_in(self) -> None:
        text = paper_text.before_handing_in(self.sitting.questions)
        self.app.push_screen(Confirm("Hand in?", text, self._hand_in, "hand in", "go on working"))

    def on_answer_panel_edited(self) -> None:
        if not self._panel.display:
            return
        self._write(self._panel.typed)
        if not self.sitting.question.unreadable:  # what is half typed is not pointed out yet
            self._panel.advise(Text())
            self._show_borders()

    def on_answer_panel_submitted(self) -> None:
        if not self._panel.display:
            return
        self._write(self._panel.typed)
        if not self._point_out_unreadable():
            self.action_move(1)

    def on_choice_sheet_changed(self, event: ChoiceSheet.Changed) -> None:
        self._write({} if event.picked is None else {PART: written(event.picked)})

    def on_choice_sheet_confirmed(self) -> None:
        self.action_move(1)

    def _write(self, typed: dict[str, str]) -> None:
        with suppress(TimeUpError):
            self.session.write(typed)

    def _show_question(self, position: int) -> None:
        self.sitting.turn_to(position)
        if not self.session.next():
            return  # the time is up, and the next tick hands the paper in
        question = self.sitting.question
        typed, marks = question.stored.typed, question.part_marks
        self._rows.display, self._sheet.display = False, True
        if choice := question.choice:
            self._panel.put_away()
            self._sheet.ask(choice, choice_reader.read(choice, typed[PART]) if typed else None)
            self.key_bar.set([choice_bar(choice)[0], *_ANSWERING_BAR, HELP])
        else:
            self._sheet.show(problem_text.question(question.problem))
            self._sheet.shrink_to_content()
            fields = [
                Field(
                    part.name,
                    f"{part.label} [{marks[part.name]}]" if len(marks) > 1 else part.label,
                    part.form.expects,
                    partial(problem_text.echo, part),
                )
                for part in question.problem.parts
            ]
            self._panel.ask(fields, typed)
            self._point_out_unreadable()
            self.key_bar.set([*_ANSWERING_BAR, HELP.while_typing])
        self._show_borders()
        self._show_clock()

    def _point_out_unreadable(self) -> bool:
        for name, why in self.sitting.question.unreadable.items():
            self._panel.advise(Text(printable(why), "hard"))
            self._panel.flag({}, focus=name)
            return True
        return False

    def _show_overview(self) -> None:
        self.sitting.look_over()
        self._panel.put_away()
        self._sheet.show([])
        self._rows.display, self._sheet.display = True, False
        self.set_focus(self._rows)
        self._rows.set_count(len(self.sitting.questions))
        self._rows.move_to(self.sitting.position)
        self._rows.call_after_refresh(self._rows.action_move, 0)  # it has a size only then
        self._show_borders()
        self.key_bar.set(_OVERVIEW_BAR)

    def _show_borders(self) -> None:
        questions, position = self.sitting.questions, self.sitting.position
        stored = questions[position].stored
        facts = [f"Question {position + 1} of {len(questions)}", counted(stored.marks, "mark")]
        self._sheet.border_title = Content(
            " · ".join([*facts, "⚑ flagged"] if stored.flagged else facts)
        )
        self._sheet.border_subtitle = Content(paper_text.unreadable(questions))
        self._rows.border_title = Content("Overview")
        self._rows.border_subtitle = self._sheet.border_subtitle

    def _show_clock(self) -> None:
        sitting, left = self.sitting, self.sitting.time_left
        answered = sum(question.is_complete for question in sitting.questions)
        status = Text.assemble(
            ("not saved yet · " if sitting.has_unsaved_work else "", "hard"),
            (f"{answered} of {len(sitting.questions)} answered · ", "muted"),
            (f"{paper_text.clock(left)} left", "bad.bold" if left <= _HURRY_FROM else "bold"),
        )
        self.title_bar.set("Mock exam", status, 1 - left / (sitting.options.minutes * MINUTE))

    def _hand_in(self) -> None:
        result = ResultScreen(hand_in(self.sitting), time_ran_out=not self.sitting.time_left)
        if not self.sitting.time_left:
            result.shown_at = this_moment() + _DEAF_SECONDS
        self.app.switch_screen(result)
