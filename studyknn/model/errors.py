"""Errors that reach the user as one sentence, never as a traceback."""

from collections.abc import Iterable


class UserError(Exception):
    """Something the user can put right. The message names the cause and the fix."""


class StaleCardError(UserError):
    """The card changed in another window after this one showed it."""


class FileError(UserError):
    """A fault in a user's file, at a line where one is known."""

    def __init__(self, file: str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{file}, line {line}: {cause}" if line else f"{file}: {cause}")


def unknown(what: str, name: str, known: Iterable[str], otherwise: str) -> UserError:
    """The error for a name that matches nothing, with the closest name if there is one."""
    from difflib import get_close_matches

    by_folded = {each.casefold(): each for each in known}
    close = get_close_matches(name.casefold(), by_folded, n=1)
    fix = f'did you mean "{by_folded[close[0]]}"?' if close else otherwise
    return UserError(f'There is no {what} "{name}"; {fix}')
