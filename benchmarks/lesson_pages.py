"""Prints lessons as an 80 by 24 screen shows them: `python -m benchmarks.lesson_pages NAME ...`."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.events import key_event
from studyknn.services.opening import open_collection
from studyknn.tui.app import StudyApp
from studyknn.tui.base import places


class View(NamedTuple):
    page: int
    step: int
    hidden_rows: int
    text: str


async def views(collection, name):
    """Each page, and each step of a worked example."""
    app = StudyApp(collection, places.Lesson(name, to_look_up=True))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        screen = app.screen
        while app.screen is screen:
            text = "\n".join(strip.text for strip in screen._compositor.render_strips())
            hidden = screen.sheet.virtual_size.height - screen.sheet.size.height
            assert not app.faults, app.faults
            yield View(screen.page_index + 1, screen.steps_shown, hidden, text)
            event = key_event("space")
            event.set_sender(app)
            app.post_message(event)
            await pilot.pause(0)
            await app.inputs.all_done()
            await pilot.pause(0)


async def main(names):
    with TemporaryDirectory() as folder, open_collection(Path(folder) / "c.db") as collection:
        for name in names:
            async for view in views(collection, name):
                print(view.text)
                if view.hidden_rows:
                    print(f"TOO LONG by {view.hidden_rows} rows")
                print()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
