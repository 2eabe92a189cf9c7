import re

import numpy as np

from studyknn.figures.catalogue import build
from studyknn.services.course import course_files

_TEXTS = {
    file.removesuffix(".md").partition("-")[2]: text.replace("**", "")
    for file, text in course_files.texts(course_files.LESSONS).items()
}


def says(lesson, *quotations):
    """Ties a check to the words that it checks, so that neither changes alone."""
    for words in quotations:
        assert words.replace("**", "") in _TEXTS[lesson], f"{lesson} no longer says: {words}"
    return True


def table(lesson, *rows):
    """The numbers of a drawing, from the first line that begins with each of these names."""
    lines = [line.strip() for line in _TEXTS[lesson].split("\n")]
    found = [next(line for line in lines if line.startswith(f"{row} ")) for row in rows]
    cells = (line.removeprefix(row) for row, line in zip(rows, found, strict=True))
    return np.array([re.findall(r"\d[\d.]*", each) for each in cells], dtype=float)


def shapes(figure, wanted):
    return [each for each in build(figure).plots[0].shapes if isinstance(each, wanted)]
