"""Errors that reach the user as one sentence, never as a traceback."""

from collections.abc import Iterable
from pathlib import Path


class UserError(Exception):
    """Something the user can put right. The message names the cause and the fix."""


class StaleCardError(UserError):
    """The card changed in another window after this one showed it."""


class BusyError(UserError):
    """Another program holds the collection's write lock. Nothing was written."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is in use by another program; let that finish, then try again.")


class DamagedError(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged or is not a studyknn collection; "
            "`studyknn restore` lists the backups."
        )


class ReplacedError(UserError):
    """What was read from the collection no longer holds, as after a restore."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was replaced while it was open, so this was not done; try again.")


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
