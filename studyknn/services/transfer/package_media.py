"""The files that go into a package, each under the name that its notes give it there."""

from collections.abc import Iterable, Iterator, Mapping
from zlib import crc32

from studyknn.formats.anki import media_names
from studyknn.formats.anki.html_writer import flat_name
from studyknn.model.errors import UserError
from studyknn.model.notes import Content
from studyknn.model.progress import Progress
from studyknn.services.cards.media import names_in
from studyknn.storage import media as media_store
from studyknn.storage.database import Connection
from studyknn.wording import a_few, counted


class PackageMedia:
    def __init__(self) -> None:
        self._stored: dict[str, str] = {}  # our names, by the package's
        self._figures: dict[str, bytes] = {}
        self._displaced: dict[str, None] = {}

    def figure_file(self, line: str) -> str:
        name = f"studyknn-figure-{crc32(line.encode()):08x}.svg"
        try:
            self._figures[name] = self._figures.get(name) or _figure(line)
        except UserError:
            return ""  # its line goes out as text, as the review shows it
        return name

    def add_type_files(self, stored: Mapping[str, str]) -> None:
        self._stored = {**stored, **self._stored}

    def for_own(self, fields: str, content: Content) -> str:
        return self._add(fields, {flat_name(name): name for name in names_in(content)})

    def for_original(
        self, fields: str, renamed: Mapping[str, str], edited: Iterable[Content]
    ) -> str:
        """With the files of fields that no card shows."""
        if "<" not in fields and "[" not in fields:
            return fields
        names = media_names.in_markup(fields)
        stored = {flat_name(name): name for content in edited for name in names_in(content)}
        stored |= renamed
        plain = (name for name in names if "/" not in name and "\\" not in name)
        return self._add(fields, {name: stored.get(name, name) for name in plain})

    def files(self, connection: Connection, progress: Progress) -> Iterator[tuple[str, bytes]]:
        for index, (name, stored) in enumerate(self._stored.items()):
            progress("Writing media", index / len(self._stored))
            if (
                name not in self._figures
                and (data := media_store.load(connection, stored)) is not None
            ):
                yield name, data
        yield from self._figures.items()

    def remarks(self) -> list[str]:
        remarks = []
        if self._figures:
            remarks.append(f"{counted(len(self._figures), 'figure')} went out as pictures.")
        if self._displaced:
            remarks.append(
                f"{counted(len(self._displaced), 'media file')} went out renamed, as another has "
                f"the name: {a_few(list(self._displaced))}."
            )
        return remarks

    def _add(self, fields: str, stored: Mapping[str, str]) -> str:
        """Returns the fields, which name a file otherwise if its name was taken."""
        new_names = {}
        for name, ours in stored.items():
            if self._stored.setdefault(name, ours) != ours:
                stem, dot, suffix = name.rpartition(".")
                new_names[name] = flat_name(f"{stem}-{crc32(ours.encode()):08x}{dot}{suffix}")
                self._stored[new_names[name]] = ours
                self._displaced[new_names[name]] = None
        return media_names.renamed(fields, new_names) if new_names else fields


def _figure(line: str) -> bytes:
    from studyknn.figures import catalogue
    from studyknn.pages import svg

    figure = catalogue.build(line)
    return svg.as_file(figure, 300 if len(figure.plots) > 1 else 480, 280)
