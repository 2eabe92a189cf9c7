from contextlib import asynccontextmanager

from studyknn.tui.app import StudyApp


class User:
    """Drives the real app, and reads what is on its screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def words(self):
        """The text with its wrapping and borders taken out."""
        return " ".join(self.text.replace("│", " ").split())

    @property
    def notices(self):
        return " ".join(each.message for each in self.app._notifications)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def type(self, text):
        await self.press(
            *({" ": "space", "\n": "enter", "\t": "tab", "−": "-"}.get(key, key) for key in text)
        )

    async def click(self, words, **options):
        row, line = next(
            (row, line) for row, line in enumerate(self.text.split("\n")) if words in line
        )
        await self.pilot.click(offset=(line.index(words), row), **options)
        await self.pilot.pause()

    async def answer_rightly(self):
        await self.type(
            "\t".join(part.shown for part in self.app.screen.exercise.problem.parts) + "\n"
        )

    async def wait_for_work(self):
        await self.app.workers.wait_for_complete()
        await self.pilot.pause()


@asynccontextmanager
async def using(collection, *first, size=(80, 24)):
    async with StudyApp(collection, *first).run_test(size=size) as pilot:
        await pilot.pause()
        yield User(pilot)
