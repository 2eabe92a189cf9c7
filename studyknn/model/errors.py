"""Errors that reach the user as one sentence, never as a traceback.

Where the fix is a flag, a command or a key, the message gives only the cause. The error's type
then tells each front end which advice to add, in its own `advice.py`.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path


class UserError(Exception):
    """Something the user can put right. The message names the cause and the fix."""

    line: int | None = None  # for a fault in a card's answer: where in it, counting from 0

    def with_advice(self, advice: str | None) -> str:
        return f"{str(self).removesuffix('.')}; {advice}" if advice else str(self)


class StaleCardError(UserError):
    """The card changed in another window after this one showed it."""


class TimeUpError(UserError):
    def __init__(self) -> None:
        super().__init__("The time is up.")


class PaperGoneError(UserError):
    """Another window has taken up, handed in or discarded the mock exam. Nothing was written."""


class OtherPaperError(UserError):
    """A file's answers do not fit the paper, which may have been printed with other options."""


class BusyError(UserError):
    """Another program holds the collection's write lock. Nothing was written."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is in use by another program; let that finish, then try again.")


class DamagedError(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged or is not a studyknn collection.")


class LostError(UserError):
    def __init__(self, path: Path, problem: str, backups: Path) -> None:
        super().__init__(f"{path} {problem}, but has backups.")
        self.backups = backups


class ReadOnlyError(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is read-only.")


class CannotCreateError(UserError):
    """No collection can be made at the path."""


class ReplacedError(UserError):
    """What was read from the collection no longer holds, as after a restore."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was replaced while it was open, so this was not done; try again.")


class TooLateError(UserError):
    """No day is left before the exam."""


class SettingError(UserError):
    def __init__(self, name: str, text: str, expected: str, default: str) -> None:
        super().__init__(f'{name} cannot be "{text}": give {expected}.')
        self.name, self.default = name, default


class GivensError(UserError):
    def __init__(self, kind: str, cause: str, example: str) -> None:
        super().__init__(f"For {kind}, {cause}.")
        self.kind, self.example = kind, example


class UnknownPartError(UserError):
    def __init__(self, kind: str, part: str, parts: Sequence[str]) -> None:
        super().__init__(f'{kind} has no part "{part}".')
        self.parts = parts


class FormatError(UserError):
    def __init__(self, name: str, allowed: Sequence[str]) -> None:
        super().__init__(f'"{name}" is not a format for this.')
        self.allowed = allowed


class PackageNeedsFileError(UserError):
    """An Anki package cannot go to standard output."""


class FileError(UserError):
    """A fault in a user's file, at a line where one is known."""

    def __init__(self, file: str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{file}, line {line}: {cause}" if line else f"{file}: {cause}")


class EncodingError(FileError):
    """The bytes are not text in the encodings that were tried."""


class NoCardsError(FileError):
    """Nothing in the text marks a card."""


class OneColumnError(FileError):
    """No separator was found in a table of cards."""


class WrongSeparatorError(FileError):
    """An Anki text file does not use the separator that it declares."""


class ReviewLogError(FileError):
    """A log of reviews was given where cards were wanted."""


class NoCoordinatesError(FileError):
    """The lab found no two columns to plot."""


class TooManyLabelsError(FileError):
    """The lab has too few symbols for the column of labels."""


class UnknownNameError(UserError):
    def __init__(self, what: str, name: str) -> None:
        super().__init__(f'There is no {what} "{name}".')
        self.what = what


def unknown(what: str, name: str, known: Iterable[str], otherwise: str = "") -> UserError:
    """The error for a name that matches nothing, with the closest name if there is one."""
    from difflib import get_close_matches

    by_folded = {each.casefold(): each for each in known}
    close = get_close_matches(name.casefold(), by_folded, n=1)
    fix = f'did you mean "{by_folded[close[0]]}"?' if close else otherwise
    error = UnknownNameError(what, name)
    return UserError(error.with_advice(fix)) if fix else error


class PictureError(UserError):
    """Why a picture is not drawn, in words that follow its name."""
