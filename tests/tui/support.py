import asyncio
from contextlib import asynccontextmanager

from benchmarks.events import key_event
from studyknn.questions.walk import step_part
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
        """One key after another, each once the last has had its effect."""
        for key in keys:
            await self.burst(key)

    async def burst(self, *keys):
        """All at once, as from a slow link or a frozen window."""
        for key in keys:
            self.send(key_event(key))
        await self.settle()

    def send(self, event):
        event.set_sender(self.app)
        self.app.post_message(event)

    async def settle(self):
        await self.pilot.pause(0)
        await self.app.inputs.all_done()
        await self.pilot.pause(0)  # which lays the screen out
        await self.pilot.pause(0)  # and then the widgets answer their new sizes

    async def type(self, text):
        await self.press(
            *({" ": "space", "\n": "enter", "\t": "tab", "−": "-"}.get(key, key) for key in text)
        )

    async def click(self, words, **options):
        row, line = next(
            (row, line) for row, line in enumerate(self.text.split("\n")) if words in line
        )
        await self.pilot.click(offset=(line.index(words), row), **options)
        await self.settle()

    async def answer_rightly(self):
        await self.type(
            "\t".join(part.shown for part in self.app.screen.session.exercise.problem.parts) + "\n"
        )

    async def walk_rightly(self):
        session = self.app.screen.session
        while not session.exercise.rating:
            exercise = session.exercise
            await self.type(step_part(exercise.problem, exercise.walk.at).shown + "\n")

    async def wait_for_work(self):
        while self.app.workers:
            await asyncio.sleep(0.005)
        await self.pilot.pause()
        await self.settle()

    async def wait_until_free(self):
        while "Waiting" in self.text:
            await asyncio.sleep(0.01)
        await self.settle()


@asynccontextmanager
async def using(collection, first=None, size=(80, 24)):
    async with StudyApp(collection, first).run_test(size=size) as pilot:
        await pilot.pause()
        yield User(pilot)
        assert not pilot.app.faults
