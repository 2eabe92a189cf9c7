"""Reads and fits pictures on another thread, one at a time, which bounds the memory they take."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from studyknn.model.errors import PictureError
from studyknn.services.cards import pictures

_PATIENCE_SECONDS = 0.1  # a slower picture follows its card
_MOST_KEPT_PIXELS = 15_000_000


class Wanted(NamedTuple):
    name: str
    version: int  # tells apart the files that have had the name
    box: tuple[int, int]  # in pixels
    most_zoom: float


class Loader:
    def __init__(
        self, read: Callable[[str, int], "pictures.Picture"], on_late: Callable[[], object]
    ) -> None:
        """`read` takes a name and a version. Both functions are called on the other thread."""
        self._read = lru_cache(2)(read)  # since a question's picture is fitted again for its answer
        self._on_late = on_late
        self._worker = ThreadPoolExecutor(1)
        self._jobs: dict[Wanted, Future[Image.Image | str]] = {}  # the last used comes last
        self._failures: dict[tuple[str, int], str] = {}

    def fitted(self, wanted: Wanted) -> Image.Image | str | None:
        """The pixels, or why there are none. None means that `on_late` will be called."""
        if (job := self._jobs.pop(wanted, None)) is None:
            is_busy = not all(each.done() for each in self._jobs.values())
            self._forget_oldest()
            job = self._worker.submit(self._fit, wanted)
            if not wait([job], 0 if is_busy else _PATIENCE_SECONDS).done:
                job.add_done_callback(lambda _: self._on_late())
        self._jobs[wanted] = job
        return job.result() if job.done() else None

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _fit(self, wanted: Wanted) -> Image.Image | str:
        file = wanted.name, wanted.version
        if file in self._failures:
            return self._failures[file]
        try:
            pixels, own_width = self._read(*file)
        except PictureError as error:
            return self._failures.setdefault(file, str(error))
        across, down = wanted.box
        scale = min(across, own_width * wanted.most_zoom) / pixels.width
        scale = min(scale, down / pixels.height)
        size = max(1, round(pixels.width * scale)), max(1, round(pixels.height * scale))
        return pixels.resize(size, Image.Resampling.BICUBIC, reducing_gap=1.5)

    def _forget_oldest(self) -> None:
        kept = 0
        for wanted, job in reversed(list(self._jobs.items())):
            if job.done():
                pixels = None if job.exception() else job.result()
                kept += pixels.width * pixels.height if isinstance(pixels, Image.Image) else 0
                if kept > _MOST_KEPT_PIXELS or job.exception():
                    del self._jobs[wanted]
