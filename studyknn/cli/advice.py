"""What to type next. The layers below give the cause, and know no flags or commands."""

from studyknn.model import errors
from studyknn.model.remarks import Remark
from studyknn.wording import listed

_FOR_ERROR: dict[type, str] = {
    errors.DamagedError: "`studyknn restore` lists the backups.",
    errors.ReadOnlyError: "make it and its folder writable, or name another with --db.",
    errors.CannotCreateError: "name another with --db.",
    errors.TooLateError: "give a later date, or use `studyknn review --cram`.",
    errors.OtherPaperError: "check that, and give the options that the paper states.",
    errors.PackageNeedsFileError: "add -o cards.apkg.",
    errors.EncodingError: "save it as UTF-8, or import it with --encoding.",
    errors.NoCardsError: 'start questions with "Q:" and answers with "A:", or give --separator.',
    errors.OneColumnError: "name what divides its questions from their answers with --separator.",
    errors.WrongSeparatorError: "give --separator.",
    errors.ReviewLogError: "`studyknn optimize --log` can learn from it.",
    errors.NoCoordinatesError: "name them with --x and --y.",
    errors.TooManyLabelsError: "name another with --label.",
}
_LISTED_BY = {"setting": "config", "deck": "decks", "backup": "restore"}  # and the rest by `kinds`
FOR_REMARK: dict[str, str] = {
    Remark.EDIT_KEPT: f"{Remark.EDIT_KEPT}; --overwrite takes the file's",
    Remark.LEFT_DELETED: f"{Remark.LEFT_DELETED}; --overwrite brings it back",
    Remark.MEDIA_LEFT_OUT: f"{Remark.MEDIA_LEFT_OUT.removesuffix('.')}; use -o.",
}


def explain(error: errors.UserError) -> str:
    if isinstance(error, errors.SettingError):
        call = f"studyknn config {error.name} {error.default}"
        return f"{str(error).removesuffix('.')}, as in `{call}`."
    return error.with_advice(_advice(error.__cause__ or error))


def solve_command(kind: str, givens: str) -> str:
    return f"studyknn solve {kind} {givens}"


def _advice(error: BaseException) -> str | None:
    match error:
        case errors.UnknownNameError():
            return f"`studyknn {_LISTED_BY.get(error.what, 'kinds')}` lists them."
        case errors.LostError():
            afresh = f"To start afresh, move {error.backups.name} away."
            return f"`studyknn restore latest` brings it back. {afresh}"
        case errors.GivensError():
            return f"for example: {solve_command(error.kind, error.example)}"
        case errors.UnknownPartError():
            return f"write --answer part=text with {listed(error.parts, 'or')}."
        case errors.FormatError():
            return f"use --format {listed(error.allowed, 'or')}."
    return _FOR_ERROR.get(type(error))
