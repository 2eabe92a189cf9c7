"""What to do next, for someone who is looking at a screen. The layers below give the cause."""

from studyknn.model import errors
from studyknn.model.remarks import Remark
from studyknn.wording import listed

_FOR_ERROR: dict[type, str] = {
    errors.DamagedError: "quit, and run `studyknn restore` to list the backups.",
    errors.LostError: "quit, and run `studyknn restore latest` to bring it back.",
    errors.ReadOnlyError: "make it and its folder writable, then start studyknn again.",
    errors.TooLateError: "give a later date, or cram the deck from the home screen.",
    errors.EncodingError: "save it as UTF-8.",
    errors.NoCardsError: 'start questions with "Q:" and answers with "A:".',
    errors.OneColumnError: "put a tab or a comma between each question and its answer.",
    errors.WrongSeparatorError: "correct its #separator line.",
    errors.ReviewLogError: "in the shell, `studyknn optimize --log` can learn from it.",
}
FOR_REMARK: dict[str, str] = {
    Remark.LEFT_DELETED: f"{Remark.LEFT_DELETED}; search for is:deleted to bring it back",
}


def explain(error: errors.UserError) -> str:
    if isinstance(error, errors.FormatError):
        endings = (".md" if each == "markdown" else f".{each}" for each in error.allowed)
        return error.with_advice(f"end the name with {listed(endings, 'or')}.")
    return error.with_advice(_FOR_ERROR.get(type(error)))
