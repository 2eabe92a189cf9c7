"""What the notebook's two screens share: the keys that ask a missed question again."""

from studyknn.services.mistakes import retry
from studyknn.services.mistakes.reading import Missed
from studyknn.tui.base import places
from studyknn.tui.base.lesson_key import LESSON, lesson_of
from studyknn.tui.base.page import Page
from studyknn.tui.widgets.keys import Key

ABOUT = (
    "A miss is put right once you get the same question right, or a new one like it and as hard "
    "with no help. Retries count as practice."
)
RETRY_KEYS = [
    Key("r", "retry", "retry", "Try it again, with the same numbers or options"),
    Key("n", "retry_anew", "new numbers", "Try one like it, with new numbers or options"),
    LESSON,
]


class RetryPage(Page):
    def chosen(self) -> Missed:
        raise NotImplementedError

    def action_lesson(self) -> None:
        self.app.open(lesson_of(self.chosen().miss.card))

    def action_retry(self) -> None:
        self.app.open(places.Quiz(retry.with_same_numbers(self.app.collection, self.chosen())))

    def action_retry_anew(self) -> None:
        self.app.open(places.Quiz(retry.with_new_numbers(self.app.collection, self.chosen())))
