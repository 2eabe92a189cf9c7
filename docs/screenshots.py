"""Makes the README's pictures from the real interface: `python -m docs.screenshots`."""

import asyncio
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from studyknn.model.cards import Rating
from studyknn.services.opening import open_collection
from studyknn.services.study.review import start_review
from studyknn.tui.app import StudyApp
from studyknn.tui.base import places

IMAGES = Path(__file__).with_name("images")


async def take(name, app, *keys):
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*keys)
        await pilot.pause(0.3)
        # Without the web font, so that looking at the picture fetches nothing.
        picture = re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)
    (IMAGES / f"{name}.svg").write_text(picture, "utf-8")


async def main():
    IMAGES.mkdir(exist_ok=True)
    with (
        TemporaryDirectory() as folder,
        open_collection(Path(folder) / "pictures.db") as collection,
    ):
        await take("lesson", StudyApp(collection, places.Lesson("neighbours")), "space")
        collection.set("lessons", "off")
        review = start_review(collection, collection.find_deck("KNN"))
        review.next()
        review.reveal()
        review.grade(Rating.GOOD)
        await take("review", StudyApp(collection, places.Study(review)), "space")
        await take(
            "lab",
            StudyApp(collection, places.Lab()),
            "plus",
            "plus",
            "right",
            "right",
            "right",
        )


if __name__ == "__main__":
    asyncio.run(main())
