"""What the app does by itself, on other threads: the exam's plan, followed folders, the backup."""

import asyncio

from textual.worker import get_current_worker

from studyknn.model.errors import UserError
from studyknn.tui.base.app import BaseApp
from studyknn.tui.base.page import open_pages
from studyknn.tui.base.rerun import Rerun
from studyknn.wording import printable


class Chores:
    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self.plan = Rerun(app, self._plan)

    def start(self) -> None:
        """Neither may delay the first card, so both wait for it."""
        for chore, seconds in ((self.plan.request, 0.3), (self._back_up, 2)):
            self._app.set_timer(seconds, chore)
            self._app.set_interval(600, chore)
        self._app.set_timer(0.4, lambda: self._app.run_worker(self._catch_up, thread=True))
        self._app.set_timer(0.2, self._prepare_for_pictures)

    async def _prepare_for_pictures(self) -> None:
        """So that the first comes as quickly as the rest, and sharp at once."""
        from studyknn.services.cards import pictures

        if pictures.are_shown(self._app.collection):
            await asyncio.to_thread(pictures.load_decoders)
            self._app.gallery()  # which asks the terminal

    async def _plan(self) -> None:
        if await asyncio.to_thread(self._plan_again):
            self._app.call_later(self._tell_the_screens)

    def _plan_again(self) -> bool:
        from studyknn.services.exam import exam_plan

        return exam_plan.plan_again(self._app.collection, _stop_if_quitting)

    def _catch_up(self) -> None:
        from studyknn.services.transfer import following

        app = self._app
        with app.reporting():
            for news in following.catch_up(app.collection, _stop_if_quitting):
                if news.summary:
                    app.call_later(app.notices.show, printable(news.summary), "information")
                if news.warning:
                    app.call_later(app.notices.show, printable(news.warning), "warning")
                if news.changed_cards:
                    app.call_later(self._tell_the_screens)
                    app.call_later(self.plan.request)

    def _tell_the_screens(self) -> None:
        for page in open_pages(self._app):
            page.plan_changed()

    def _back_up(self) -> None:
        def back_up() -> None:
            with self._app.reporting():
                self._app.collection.back_up_daily(_stop_if_quitting)

        self._app.run_worker(back_up, thread=True)


def _stop_if_quitting(doing: str, share: float) -> None:
    if get_current_worker().is_cancelled:
        raise UserError("That was put off until next time.")
