"""Folders and files whose changes are taken in at each launch. They are only ever read."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from studyknn.formats.source import STANDARD_INPUT
from studyknn.model.errors import FileError, UserError
from studyknn.model.notes import Note
from studyknn.model.progress import Progress, no_progress
from studyknn.model.transfer import Followed
from studyknn.services.collection import Collection
from studyknn.services.transfer import followed_files
from studyknn.services.transfer.import_report import Report
from studyknn.storage import followed as followed_store
from studyknn.storage import imported_files
from studyknn.wording import counted, listed

# The readers load only once a file has changed.
if TYPE_CHECKING:
    from studyknn.services.transfer.import_reading import Confirm, Found
    from studyknn.services.transfer.importing import Options, Result


class News(NamedTuple):
    """What a look at one followed path found."""

    summary: str = ""
    warning: str = ""
    changed_cards: bool = False


def all_followed(collection: Collection) -> list[Followed]:
    with collection.database.read() as connection:
        return followed_store.load(connection)


def is_followed(collection: Collection, path: Path) -> bool:
    return any(each.path == _key(path) for each in all_followed(collection))


def follow(
    collection: Collection,
    paths: Sequence[Path],
    options: "Options",
    confirm: "Confirm",
    progress: Progress = no_progress,
    committing: Callable[[], None] = lambda: None,
) -> list["Result"]:
    """Import the paths, and follow each but a lone file that could not be imported."""
    from studyknn.services.transfer import import_reading, importing

    for path in paths:
        is_a_stream = os.path.exists(path) and not (os.path.isdir(path) or os.path.isfile(path))  # noqa: PTH110, PTH112, PTH113
        if path == STANDARD_INPUT or is_a_stream or not _key(path).isprintable():
            raise UserError(
                f"{path} cannot be followed; name a folder or a file with a plain name."
            )
    # Before they are read, so that a change in between is seen next time.
    scans = {path: followed_files.scan(path.expanduser()) for path in paths if _exists(path)}
    found = import_reading.find(paths)
    results = importing.import_found(collection, found, options, confirm, progress, committing)
    deck = options.deck and collection.deck_name_for(options.deck)
    with collection.database.write() as connection:
        for path, scan in scans.items():
            faults = _faults(path.expanduser(), found, results)
            if not options.dry_run and "" not in faults:
                how = deck, options.encoding, options.separator
                followed_store.add(connection, Followed(_key(path), *how, scan.stamps, faults))
    return results


def unfollow(collection: Collection, path: Path) -> None:
    """Its cards stay."""
    with collection.database.write() as connection:
        if not followed_store.remove(connection, _key(path)):
            raise UserError(f"{path} is not being followed.")


def catch_up(collection: Collection, progress: Progress = no_progress) -> Iterator[News]:
    for followed in all_followed(collection) if collection.database.writable else ():
        if not _exists(Path(followed.path)):
            yield News(
                warning=f"{followed.path} is followed, but is not there. Its cards are kept."
            )
            continue
        try:
            news = _catch_up(collection, followed, progress)
        except FileError as error:
            news = News(warning=str(error))
        if news != News():
            yield news


def _catch_up(collection: Collection, followed: Followed, progress: Progress) -> News:
    scan = followed_files.settled_scan(followed)
    reports: list[Report] = []
    faults: dict[str, str] = {}
    if names := followed_files.to_read(followed, scan.stamps):
        reports, faults = _import(collection, followed, names, progress)
    faults |= {str(error): str(error) for error in scan.unreadable}
    seen = followed._replace(stamps=scan.stamps, faults=faults)
    if seen != followed:
        with collection.database.write() as connection:
            followed_store.save_state(connection, seen)
    vanished = _with_cards(collection, followed, followed.stamps.keys() - scan.stamps.keys())
    # A fault is told once for each version of its file.
    new = [
        fault
        for name, fault in faults.items()
        if followed.faults.get(name) != fault or followed.stamps.get(name) != scan.stamps.get(name)
    ]
    warning = new[0] if new else ""
    if len(new) > 1:
        warning += f" {counted(len(new) - 1, 'other file')} could not be read either."
    changed_cards = any(report.added or report.updated or report.media for report in reports)
    return News(_summary(Path(followed.path).name, reports, vanished), warning, changed_cards)


def _import(
    collection: Collection, followed: Followed, names: set[str], progress: Progress
) -> tuple[list[Report], dict[str, str]]:
    from studyknn.services.transfer import import_reading, importing

    def refuse_a_guess(path: Path, notes: list[Note]) -> list[Note]:
        raise FileError(str(path), "where its cards begin is a guess; import it to see the guess.")

    root = Path(followed.path)
    found = import_reading.find([root]) if "" in names else import_reading.named_in(root, names)
    options = importing.Options(
        followed.deck, encoding=followed.encoding, separator=followed.separator, unasked=True
    )
    results = importing.import_found(collection, found, options, refuse_a_guess, progress)
    reports = [each for each in results if isinstance(each, Report) and not each.passed_over]
    return reports, _faults(root, found, results)


def _faults(
    root: Path, found: Sequence["Found | FileError"], results: Sequence["Result"]
) -> dict[str, str]:
    """By the names that stamps have."""
    faults = {}
    for file, result in zip(found, results, strict=True):
        if isinstance(result, FileError) and not isinstance(file, FileError):
            path = file.source.path
            if path.is_relative_to(root):
                name = "" if path == root else str(path.relative_to(root))
                faults[name] = str(result).replace(str(path), name or path.name, 1)
    return faults


def _with_cards(collection: Collection, followed: Followed, names: set[str]) -> int:
    """How many of these files gave cards that no other has taken over."""
    if not names:
        return 0
    with collection.database.read() as connection:
        known = {file.path for file in imported_files.load(connection).values()}
    return sum(str(Path(followed.path, name)) in known for name in names)


def _summary(name: str, reports: list[Report], vanished: int) -> str:
    counts = {
        ("card", "added"): sum(report.added for report in reports),
        ("card", "updated"): sum(report.updated for report in reports),
        ("card", "skipped"): sum(len(report.skipped) for report in reports),
        ("media file", "added"): sum(report.media for report in reports),
        ("card", "taken out but kept here"): sum(report.newly_gone for report in reports),
        ("file", "gone, whose cards are kept"): vanished,
    }
    told = [f"{counted(count, noun)} {what}" for (noun, what), count in counts.items() if count]
    return f"{name}: {listed(told)}." if told else ""


def _exists(path: Path) -> bool:
    return os.path.exists(os.path.expanduser(path))  # noqa: PTH110, PTH111


def _key(path: Path) -> str:
    return os.path.realpath(os.path.expanduser(path))  # noqa: PTH111
