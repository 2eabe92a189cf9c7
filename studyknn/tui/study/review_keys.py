"""The review's keys, and the bars that show them."""

from studyknn.model.cards import Rating
from studyknn.tui.base.page import BACK, HELP
from studyknn.tui.base.study_screen import LAB, SCROLL
from studyknn.tui.widgets.keys import Key

ADVANCE = Key(
    "space,enter", "advance", help="Reveal; then Good, or the automatic grade", priority=True
)
GRADES = {
    rating: Key(str(rating.value), f"grade({rating.value})", help=meaning, priority=True)
    for rating, meaning in {
        Rating.AGAIN: "Again, if you forgot",
        Rating.HARD: "Hard, if you barely recalled it",
        Rating.GOOD: "Good",
        Rating.EASY: "Easy",
    }.items()
}
UNDO = Key(
    "u,ctrl+z",
    "undo",
    "undo",
    "Undo, as many steps as you like",
    ("Undo", "Take back the last answer"),
    priority=True,
)
EDIT = Key("e", "edit", "edit", "Edit the card", ("Edit card", "Its history is kept"))
HISTORY = Key(
    "i", "history", "history", "its history", ("Card history", "Every answer to this card")
)
OPEN = Key(
    "o",
    "open_media",
    "open",
    "open its picture or sound",
    ("Open media", "This card's picture or sound"),
)
BURY = Key("-", "bury", "bury", "Bury until tomorrow", ("Bury", "Put this card off until tomorrow"))
SUSPEND = Key(
    "@",
    "suspend",
    "suspend",
    "suspend until you bring it back",
    ("Suspend", "Stop showing this card"),
)
SET_DUE = Key(
    "w", "set_due", "when", "say when it is due", ("Set due date", "In some days, or on a date")
)
CARD_BAR = [BACK, UNDO, EDIT, HISTORY, BURY, SUSPEND, LAB, SCROLL, HELP]
CHOOSING_BAR = [BACK, UNDO, BURY, SUSPEND, HELP]
MARKED_BAR = [BACK, SCROLL, UNDO, EDIT, HISTORY, SUSPEND, LAB, HELP]
WHILE_TYPING = [UNDO.while_typing, BACK, HELP.while_typing]
