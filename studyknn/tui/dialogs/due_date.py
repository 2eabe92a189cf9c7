"""Asks when cards are to be due."""

from collections.abc import Callable

from studyknn.tui.dialogs.prompts import AskText

_ADVICE = (
    "In how many days: 0 is today, and 3-7 spreads cards over those days. Or a date: Friday, "
    "23 Jan, YYYY-MM-DD. What is known of your memory stays as it is."
)


def ask_due_date(act: Callable[[str], None]) -> AskText:
    return AskText("Set due date", _ADVICE, act)
