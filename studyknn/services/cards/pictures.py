"""The collection's pictures, for a screen or a page. Pillow is loaded with the first of them."""

from importlib import import_module
from typing import TYPE_CHECKING

from studyknn.model.errors import PictureError
from studyknn.services.collection import Collection
from studyknn.storage import media as media_store

if TYPE_CHECKING:
    from studyknn.formats.pictures import Picture as Picture

_LARGEST_ON_A_PAGE = 5_000_000  # bytes, which it holds again for each question that shows them


def are_shown(collection: Collection) -> bool:
    with collection.database.read() as connection:
        has_media = media_store.has_any(connection)
    return has_media and collection.settings.pictures != "off"


def load_decoders() -> None:
    import_module("studyknn.formats.pictures")


def for_a_page(collection: Collection, name: str) -> bytes | None:
    with collection.database.read() as connection:
        fits = (media_store.size(connection, name) or 0) <= _LARGEST_ON_A_PAGE
        return media_store.load(connection, name) if fits else None


def size(collection: Collection, name: str) -> int | None:
    with collection.database.read() as connection:
        return media_store.size(connection, name)


def load(collection: Collection, name: str) -> "Picture":
    from studyknn.formats import pictures

    with collection.database.read() as connection:
        if (media_store.size(connection, name) or 0) > pictures.MAX_BYTES:
            raise PictureError(pictures.TOO_LARGE)
        data = media_store.load(connection, name)
    return read(data or b"")


def read(data: bytes) -> "Picture":
    from studyknn.formats import pictures

    return pictures.read(data)
