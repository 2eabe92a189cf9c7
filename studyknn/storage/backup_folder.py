"""The folder of backups beside a collection: their names, their order and which are kept.

Neither order nor thinning asks the time, so a wrong clock misdates one backup and harms no other.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

MOST_BYTES = 2_000_000_000
_ALWAYS_KEPT = 2  # the newest, whatever their size
_NEWEST_KEPT = 6
_PERIODS_KEPT = {"%Y-%m-%d": 7, "%G week %V": 9, "%Y-%m": 1200}
# The user asked for the first. The second may hold answers that no other file has.
_NEVER_THINNED = ("manual", "before-restore")
# Release 0.1.0 wrote microseconds where the number now stands.
_NAME = re.compile(r"(?P<time>[12]\d{7}-\d{6})-(?:n(?P<number>\d+)|\d{6})-(?P<reason>.+)\.db")


class Backup(NamedTuple):
    number: int  # counts up as they are made
    made: datetime
    path: Path
    reason: str


def folder_of(collection: Path) -> Path:
    return collection.with_name(f"{collection.name}-backups")


def existing(collection: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder_of(collection).glob("*.db"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):  # an impossible date: not ours, so it is left alone
                made = datetime.strptime(name["time"], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
                found.append(Backup(int(name["number"] or 0), made, path, name["reason"]))
    return sorted(found, reverse=True)


def new_path(collection: Path, reason: str, now: datetime) -> Path:
    number = max((each.number for each in existing(collection)), default=0) + 1
    return folder_of(collection) / f"{now.astimezone(UTC):%Y%m%d-%H%M%S}-n{number}-{reason}.db"


def thin(collection: Path) -> None:
    automatic = [each for each in existing(collection) if each.reason not in _NEVER_THINNED]
    wanted, size = _wanted(automatic), 0
    for rank, backup in enumerate(automatic):
        with suppress(FileNotFoundError):  # another process is thinning too
            with_it = size + backup.path.stat().st_size
            if rank < _ALWAYS_KEPT or (backup in wanted and with_it <= MOST_BYTES):
                size = with_it
            else:
                backup.path.unlink()


def _wanted(newest_first: Sequence[Backup]) -> set[Backup]:
    """The newest few, and the first of each of the latest days, weeks and months that have one."""
    wanted = set(newest_first[:_NEWEST_KEPT])
    for period, count in _PERIODS_KEPT.items():
        first_of = {each.made.astimezone().strftime(period): each for each in newest_first}
        wanted.update(list(first_of.values())[:count])
    return wanted
