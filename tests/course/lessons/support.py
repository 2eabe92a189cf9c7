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
