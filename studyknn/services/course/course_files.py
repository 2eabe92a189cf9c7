"""The Markdown files that come with the program."""

from functools import cache
from importlib.resources import files

DECKS, LESSONS = "cards", "cards/lessons"


@cache
def texts(folder: str) -> dict[str, str]:
    """By file name, in order."""
    found = sorted((files("studyknn_data") / folder).iterdir(), key=lambda file: file.name)
    return {file.name: file.read_text("utf-8") for file in found if file.name.endswith(".md")}
